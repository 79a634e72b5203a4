target_sources(eos_objects PRIVATE general.cu plan.cpp specialised.cu staging.cpp)
