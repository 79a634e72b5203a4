target_sources(eos_objects PRIVATE axis.c block.c)
