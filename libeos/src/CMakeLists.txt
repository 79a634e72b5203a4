target_sources(eos_objects PRIVATE device.c error.c names.c pages.c table.c table_build.c)
eos_add_subfolders()
