# The benchmark's section on <eos/vec.h> and <eos/rng.h>. It measures GPUs only.
if(NOT EOS_HAVE_CUDA OR NOT TARGET CUDA::curand)
  return()
endif()

add_library(eos_bench_support STATIC support.cu)
eos_configure_target(eos_bench_support)
target_include_directories(eos_bench_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(eos_bench_support PRIVATE CURAND_PATH="${CUDA_curand_LIBRARY}")
target_link_libraries(eos_bench_support PRIVATE libeos::eos ${CMAKE_DL_LIBS})
