# Check and pytest suites. A subfolder that has a CMakeLists.txt is picked up by itself, as it is in
# libeos/src, cuda and tools. These variables of the environment change what runs:
#
#   EOS_REAL_TABLES  A folder with published tables in tables/ and reference values in expected/.
#                    They belong to others, and their tests are skipped without it.
#   EOS_LONG_TESTS   Tries the inline calls under more compiler options, compiles device code to the
#                    end even without a GPU, runs more random points, refuses every allocation of a
#                    long call in turn, and has the scripts in .ci/ leave nothing out for time.
#   EOS_SHORT_TESTS  Shortens the GPU suite, and leaves out the tests that fill the card or need
#                    kernels to overlap, as compute-sanitizer requires.
#   EOS_LOOKUPS      How many random lookups of each kind are compared between CPU and GPU.
#   EOS_CHANGES      How many damaged HDF5 files store/test_field_formats.py tries for each format.
#
# With EOS_INSTALL_PACKAGES=no, the scripts that run the tests install no Debian packages.
#
# The core suites take the back end as their argument, so a build with CUDA runs them on the GPU too.
# cuda/ adds device arrays, streams, graphs, users' kernels, contexts and failed allocations:
#
#   ctest --test-dir build -R cuda --output-on-failure
#   EOS_SHORT_TESTS=1 compute-sanitizer build/tests/bin/test-cuda-lookup cuda
#   EOS_LOOKUPS=1e9 build/tests/bin/test-cuda-agreement cuda

find_path(CHECK_INCLUDE_DIR check.h)
# Static, so that the test programs also run on a GPU machine that lacks Check.
find_library(CHECK_LIBRARY NAMES check_pic check)
find_library(SUBUNIT_LIBRARY NAMES libsubunit.a subunit)
if(NOT CHECK_INCLUDE_DIR OR NOT CHECK_LIBRARY)
  message(STATUS "libeos: Check was not found, so the tests are skipped")
  return()
endif()

add_library(eos_test_support STATIC support/main.c support/test.c)
eos_configure_target(eos_test_support)
target_include_directories(eos_test_support PUBLIC
  "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/libeos/include")
target_include_directories(eos_test_support SYSTEM PUBLIC "${CHECK_INCLUDE_DIR}")
target_compile_definitions(eos_test_support PUBLIC EOS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(eos_test_support PUBLIC "${CHECK_LIBRARY}" Threads::Threads m rt
                      "$<$<BOOL:${SUBUNIT_LIBRARY}>:${SUBUNIT_LIBRARY}>")

# eos_add_test(name SOURCES ... [VARIANTS ...] [INTERNAL])
# Builds the Check program test-<name> and runs it once, or once for each variant with the variant
# as its argument. INTERNAL links the static library and opens the private headers.
function(eos_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test INTERNAL "" "SOURCES;VARIANTS")
  add_executable(test-${name} ${test_SOURCES})
  eos_configure_target(test-${name})
  set_target_properties(test-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  target_link_libraries(test-${name} PRIVATE eos_test_support)
  if(test_INTERNAL)
    target_include_directories(test-${name} PRIVATE "${PROJECT_SOURCE_DIR}/libeos/src")
    target_link_libraries(test-${name} PRIVATE libeos::eos_static)
  else()
    target_link_libraries(test-${name} PRIVATE libeos::eos)
  endif()
  if(NOT test_VARIANTS)
    add_test(NAME ${name} COMMAND test-${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
  foreach(variant IN LISTS test_VARIANTS)
    add_test(NAME ${name}/${variant} COMMAND test-${name} ${variant})
    set_tests_properties(${name}/${variant} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

function(eos_python_has_pytest result candidate)
  execute_process(COMMAND "${candidate}" -c "import pytest, numpy, scipy"
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(EOS_TEST_PYTHON python3 VALIDATOR eos_python_has_pytest
             DOC "A Python with pytest, NumPy and SciPy")

# eos_add_pytest(name path): runs pytest on a file or folder, with EOS_BUILD_DIR set.
function(eos_add_pytest name path)
  if(NOT EOS_TEST_PYTHON OR CMAKE_CROSSCOMPILING)
    add_test(NAME ${name} COMMAND sh -c "echo skipped: needs pytest, NumPy and SciPy; exit 77")
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
    return()
  endif()
  add_test(NAME ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
           COMMAND "${EOS_TEST_PYTHON}" -B -m pytest -q -rs -p no:cacheprovider "${path}")
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "EOS_BUILD_DIR=${PROJECT_BINARY_DIR}" LABELS python)
endfunction()

eos_add_subfolders()
