target_sources(eos_objects PRIVATE runtime.cpp scope.cpp)
# So that every folder here can include "runtime/runtime.cuh".
target_include_directories(eos_objects PRIVATE "${PROJECT_SOURCE_DIR}/cuda")
