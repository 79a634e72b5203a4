if(NOT EOS_HAVE_FORTRAN)
  return()
endif()

# CMake does not see that the modules come from an object library, and would keep stale objects.
file(GLOB module_sources "${PROJECT_SOURCE_DIR}/libeos/fortran/*.f90")
set_source_files_properties(checks.f90 test_fortran.f90 test_states.f90 time_fortran.f90
                            PROPERTIES OBJECT_DEPENDS "${module_sources}")

add_library(eos_fortran_checks STATIC checks.f90)
add_executable(test-fortran test_fortran.f90)
add_executable(test-fortran-states test_states.f90)
add_executable(time-fortran time_fortran.f90)
target_link_libraries(test-fortran PRIVATE eos_fortran_checks)
target_link_libraries(test-fortran-states PRIVATE eos_fortran_checks)
foreach(name eos_fortran_checks test-fortran test-fortran-states time-fortran)
  eos_configure_target(${name})
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  # The expected values are exact.
  target_compile_options(${name} PRIVATE $<$<Fortran_COMPILER_ID:GNU>:-O1 -Wno-compare-reals>)
  target_link_libraries(${name} PRIVATE libeos::eos_fortran)
endforeach()
add_test(NAME fortran/module COMMAND test-fortran "${PROJECT_SOURCE_DIR}/tables")
add_test(NAME fortran/states COMMAND test-fortran-states)

eos_add_pytest(fortran/layout test_layout.py)
if(TEST fortran/layout)
  set_property(TEST fortran/layout APPEND PROPERTY ENVIRONMENT "FC=${CMAKE_Fortran_COMPILER}")
endif()
