target_sources(eos_objects PRIVATE load.cpp search.cu)
