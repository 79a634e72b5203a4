# The examples, as a project of their own that uses an installed libeos:
#   cmake -S docs/examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.25)
project(libeos_examples LANGUAGES C)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(libeos REQUIRED OPTIONAL_COMPONENTS MPI)

include(CheckLanguage)
foreach(language CXX CUDA Fortran)
  check_language(${language})
  if(CMAKE_${language}_COMPILER)
    enable_language(${language})
  endif()
endforeach()

function(add_example name library)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE libeos::${library})
  set_target_properties(${name} PROPERTIES CXX_STANDARD 17 CUDA_STANDARD 17)
  # Only so that the examples' own arithmetic gives the same bits everywhere.
  target_compile_options(${name} PRIVATE
    $<$<COMPILE_LANG_AND_ID:C,GNU,Clang>:-ffp-contract=off> $<$<COMPILE_LANGUAGE:CUDA>:--fmad=false>)
endfunction()

add_example(minimal-c eos minimal.c)
add_example(shock-tube eos shock-tube/cpu.c shock-tube/problem.c)
if(CMAKE_CXX_COMPILER)
  add_example(minimal-cpp eos minimal.cpp)
endif()
if(CMAKE_CUDA_COMPILER)
  add_example(minimal-cuda eos minimal.cu)
  add_example(monte-carlo eos monte_carlo.cu)
  add_example(shock-tube-cuda eos shock-tube/gpu.cu shock-tube/problem.c)
endif()
if(CMAKE_Fortran_COMPILER AND libeos_Fortran_FOUND)
  add_example(minimal-fortran eos_fortran minimal.f90)
endif()
if(libeos_MPI_FOUND)
  add_example(minimal-mpi eos_mpi minimal_mpi.c)
  add_example(shock-tube-mpi eos_mpi shock-tube/ranks.c shock-tube/problem.c)
endif()
