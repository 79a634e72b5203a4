eos_add_subfolders()
