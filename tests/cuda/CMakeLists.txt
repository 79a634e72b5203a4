if(NOT EOS_HAVE_CUDA)
  add_test(NAME cuda COMMAND sh -c "echo skipped: this build has no CUDA; exit 77")
  set_tests_properties(cuda PROPERTIES SKIP_RETURN_CODE 77)
  return()
endif()

eos_add_test(cuda-lookup SOURCES calls.cpp kernels.cu streams.cpp VARIANTS cuda)
eos_add_test(cuda-large SOURCES large.cpp VARIANTS cuda)
eos_add_test(cuda-routes SOURCES routes.cpp VARIANTS cuda)
eos_add_test(cuda-agreement SOURCES agreement.cpp kinds.cpp VARIANTS cuda)
eos_add_test(cuda-resources SOURCES resources.cpp watch.cpp VARIANTS cuda INTERNAL)
eos_add_test(cuda-states SOURCES states.cpp VARIANTS cuda)
foreach(name lookup large routes agreement resources states)
  target_link_libraries(test-cuda-${name} PRIVATE eos_test_backend CUDA::cudart_static)
endforeach()
# Again, because eos_test_backend calls the library and comes later on the linker's line.
target_link_libraries(test-cuda-resources PRIVATE libeos::eos_static)

add_library(eos_test_state_kernel OBJECT state_kernel.cu)
eos_configure_target(eos_test_state_kernel)
target_link_libraries(eos_test_state_kernel PRIVATE eos_test_support)
foreach(name agreement states)
  target_link_libraries(test-cuda-${name} PRIVATE eos_test_state_kernel libeos::eos)
endforeach()

file(STRINGS watch.cpp wrapped REGEX "^(TAKES|GIVES)\\(")
list(TRANSFORM wrapped REPLACE "^[A-Z]+\\(([A-Za-z]+).*" "LINKER:--wrap=\\1")
target_link_options(test-cuda-resources PRIVATE ${wrapped})

# The kernels here stand for a user's, which nvcc compiles with fused multiplies and adds.
get_target_property(options test-cuda-lookup COMPILE_OPTIONS)
string(REPLACE "--fmad=false" "--fmad=true" options "${options}")
set_target_properties(test-cuda-lookup eos_test_state_kernel PROPERTIES COMPILE_OPTIONS "${options}")

eos_add_test(cuda-staging SOURCES staging.cpp VARIANTS cuda)
target_link_libraries(test-cuda-staging PRIVATE eos_test_backend CUDA::cudart_static)
# It fills the card.
set_tests_properties(cuda-staging/cuda PROPERTIES RUN_SERIAL ON)

eos_add_test(cuda-mixtures SOURCES mixtures.cu VARIANTS cuda)
target_link_libraries(test-cuda-mixtures PRIVATE eos_test_backend CUDA::cudart_static)
set_target_properties(test-cuda-mixtures PROPERTIES COMPILE_OPTIONS "${options}")

get_directory_property(programs BUILDSYSTEM_TARGETS)
foreach(program IN LISTS programs)
  eos_build_quickly(${program})
endforeach()
