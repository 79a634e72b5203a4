target_sources(eos_objects PRIVATE materials.c open.c probe.c)

# What several readers share.
target_sources(eos_objects PRIVATE compose_fields.c steps.c)

# Readers: each also has a line in readers.def.
target_sources(eos_objects PRIVATE swift.c)

eos_add_subfolders()
