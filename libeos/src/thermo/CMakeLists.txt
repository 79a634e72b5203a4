target_sources(eos_objects PRIVATE isentrope.c scales.c)
