target_sources(eos_objects PRIVATE cpu.c vec.c)
