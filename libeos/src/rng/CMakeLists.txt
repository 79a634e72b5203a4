target_sources(eos_objects PRIVATE cpu.c fill.c rng.c state.c)
