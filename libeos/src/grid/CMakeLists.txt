target_sources(eos_objects PRIVATE grid.c labels.c merge.c)
