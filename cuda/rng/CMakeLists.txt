# The file that includes cuRAND's tables has no kernels, so the host compiler is enough.
target_sources(eos_objects PRIVATE fill.cu seed.cpp)
