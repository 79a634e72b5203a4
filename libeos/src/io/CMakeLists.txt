target_sources(eos_objects PRIVATE materials.c open.c probe.c)

# Readers: each also has a line in readers.def.

eos_add_subfolders()
