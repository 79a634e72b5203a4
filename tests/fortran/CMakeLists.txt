if(NOT EOS_HAVE_FORTRAN)
  return()
endif()

foreach(name test-fortran time-fortran)
  string(REPLACE "-" "_" source ${name})
  add_executable(${name} ${source}.f90)
  eos_configure_target(${name})
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  # The expected values are exact.
  target_compile_options(${name} PRIVATE $<$<Fortran_COMPILER_ID:GNU>:-O1 -Wno-compare-reals>)
  target_link_libraries(${name} PRIVATE libeos::eos_fortran)
endforeach()
add_test(NAME fortran/module COMMAND test-fortran "${PROJECT_SOURCE_DIR}/tables")

eos_add_pytest(fortran/layout test_layout.py)
if(TEST fortran/layout)
  set_property(TEST fortran/layout APPEND PROPERTY ENVIRONMENT "FC=${CMAKE_Fortran_COMPILER}")
endif()
