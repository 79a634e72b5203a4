target_sources(eos_objects PRIVATE apply.cu reduce.cu)
