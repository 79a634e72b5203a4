if(NOT EOS_HAVE_MPI)
  return()
endif()

add_executable(test-mpi test_share.c)
eos_configure_target(test-mpi)
set_target_properties(test-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
target_link_libraries(test-mpi PRIVATE eos_test_support eos_test_allocator libeos::eos_mpi_static)

# The variant "large" shares a block of over 2 GB. It needs 10 GB, so it is run by hand.
foreach(variant one-node two-nodes cuda)
  add_test(NAME mpi/${variant}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/launch.sh" 4 $<TARGET_FILE:test-mpi> ${variant})
  set_tests_properties(mpi/${variant} PROPERTIES
    ENVIRONMENT "MPIEXEC=${MPIEXEC_EXECUTABLE}" SKIP_REGULAR_EXPRESSION "skipped: " TIMEOUT 120)
endforeach()
