target_sources(eos_objects PRIVATE convert.c parse.c symbols.c)
