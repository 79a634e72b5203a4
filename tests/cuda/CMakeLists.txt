if(NOT EOS_HAVE_CUDA)
  add_test(NAME cuda COMMAND sh -c "echo skipped: this build has no CUDA; exit 77")
  set_tests_properties(cuda PROPERTIES SKIP_RETURN_CODE 77)
  return()
endif()

eos_add_test(cuda-lookup SOURCES calls.cpp kernels.cu VARIANTS cuda)
target_link_libraries(test-cuda-lookup PRIVATE eos_test_backend CUDA::cudart_static)
# The kernels here stand for a user's, which nvcc compiles with fused multiplies and adds.
get_target_property(options test-cuda-lookup COMPILE_OPTIONS)
string(REPLACE "--fmad=false" "--fmad=true" options "${options}")
set_target_properties(test-cuda-lookup PROPERTIES COMPILE_OPTIONS "${options}")
