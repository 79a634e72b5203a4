target_sources(eos_objects PRIVATE device.c error.c names.c table.c table_build.c)
eos_add_subfolders()
