# Build options, and the search for optional parts. Each part is AUTO (used when found), ON
# (required) or OFF; the outcome is in EOS_HAVE_<PART>.

option(EOS_BUILD_TOOLS "Build the command-line tools" ${PROJECT_IS_TOP_LEVEL})
option(EOS_BUILD_TESTS "Build the tests, if Check is installed" ${PROJECT_IS_TOP_LEVEL})
option(EOS_INSTALL "Add libeos to what is installed" ${PROJECT_IS_TOP_LEVEL})
option(EOS_WERROR "Treat compiler warnings as errors" OFF)
option(EOS_QUICK_BUILD "Compile sooner into slower code, for testing only" OFF)
set(EOS_SANITIZE "" CACHE STRING "Sanitizers for host code, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  elseif(NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
    # The build type is the parent's to choose, but unoptimised lookups are many times slower.
    add_compile_options(-O2)
  endif()
endif()

macro(eos_optional_part part description)
  set(EOS_${part} AUTO CACHE STRING "${description}: AUTO, ON or OFF")
  set_property(CACHE EOS_${part} PROPERTY STRINGS AUTO ON OFF)
endmacro()

# Where a part is there but cannot be used, eos_obstacle_<PART> says why.
macro(eos_conclude_part part found)
  set(reason "")
  if(EOS_${part} AND eos_obstacle_${part})
    set(reason ": ${eos_obstacle_${part}}")
  endif()
  if(EOS_${part} AND ${found} AND NOT reason)
    set(EOS_HAVE_${part} ON)
  elseif(EOS_${part} AND NOT EOS_${part} STREQUAL "AUTO" AND reason)
    message(FATAL_ERROR "EOS_${part} is ON, but ${eos_obstacle_${part}}")
  elseif(EOS_${part} AND NOT EOS_${part} STREQUAL "AUTO")
    message(FATAL_ERROR "EOS_${part} is ON, but ${part} was not found")
  else()
    set(EOS_HAVE_${part} OFF)
  endif()
  message(STATUS "libeos: ${part} ${EOS_HAVE_${part}}${reason}")
endmacro()

find_package(Threads REQUIRED)

eos_optional_part(ZLIB "Text that is packed with gzip")
if(EOS_ZLIB)
  find_package(ZLIB QUIET)
endif()
eos_conclude_part(ZLIB ZLIB_FOUND)

eos_optional_part(OPENMP "Threads in batch calls")
if(EOS_OPENMP)
  find_package(OpenMP QUIET COMPONENTS C)
endif()
eos_conclude_part(OPENMP OpenMP_C_FOUND)

# Enabling a language writes its compiler and flags to the cache, which a parent project shares. So
# there, AUTO means: if the parent has enabled the language.
macro(eos_conclude_language part language)
  set(compiler_found OFF)
  if(eos_obstacle_${part})
    # Not even tried, so that another compiler can be named without clearing the cache.
  elseif(EOS_${part} AND (PROJECT_IS_TOP_LEVEL OR NOT EOS_${part} STREQUAL "AUTO"))
    include(CheckLanguage)
    check_language(${language})
    set(compiler_found "${CMAKE_${language}_COMPILER}")
  elseif(CMAKE_${language}_COMPILER_LOADED)
    set(compiler_found ON)
  endif()
  eos_conclude_part(${part} compiler_found)
endmacro()

# Machine code for Hopper, and PTX that the driver compiles for any other card: from Volta on with
# CUDA 12, and from Turing on with CUDA 13, which dropped Volta.
function(eos_choose_cuda_architectures)
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-arch OUTPUT_VARIABLE known ERROR_QUIET)
  set(oldest 75)
  if(known MATCHES "compute_70")
    set(oldest 70)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${oldest}-virtual 90-real PARENT_SCOPE)
endfunction()

# Asks nvcc itself: an old one often fails CMake's own test, which would not tell why.
function(eos_check_cuda_version least)
  if(CMAKE_CUDA_COMPILER)
    list(GET CMAKE_CUDA_COMPILER 0 eos_nvcc)
  elseif(NOT "$ENV{CUDACXX}" STREQUAL "")
    get_filename_component(eos_nvcc "$ENV{CUDACXX}" PROGRAM PROGRAM_ARGS arguments)
  else()
    find_program(eos_nvcc nvcc PATHS "$ENV{CUDA_PATH}/bin" NO_CACHE)
  endif()
  execute_process(COMMAND "${eos_nvcc}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
  if(banner MATCHES "Cuda compilation tools, release ([0-9.]+)" AND CMAKE_MATCH_1 VERSION_LESS least)
    string(CONCAT obstacle "${eos_nvcc} is CUDA ${CMAKE_MATCH_1}, and libeos needs ${least} or "
                  "later; name a newer nvcc with CMAKE_CUDA_COMPILER")
    set(eos_obstacle_CUDA "${obstacle}" PARENT_SCOPE)
  endif()
endfunction()

eos_optional_part(CUDA "The CUDA back end and the Thrust path")
if(EOS_CUDA)
  eos_check_cuda_version(12.0)
endif()
eos_conclude_language(CUDA CUDA)
if(EOS_HAVE_CUDA)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    eos_choose_cuda_architectures()
  endif()
  enable_language(CXX CUDA)
  find_package(CUDAToolkit REQUIRED)
endif()

eos_optional_part(FORTRAN "The Fortran module")
if(CMAKE_CROSSCOMPILING AND EOS_FORTRAN STREQUAL "AUTO" AND NOT CMAKE_Fortran_COMPILER)
  # The search would find the build machine's compiler.
  set(EOS_FORTRAN OFF)
endif()
eos_conclude_language(FORTRAN Fortran)
if(EOS_HAVE_FORTRAN)
  enable_language(Fortran)
endif()

eos_optional_part(MPI "The library that shares plans between MPI ranks")
if(EOS_MPI AND (NOT EOS_MPI STREQUAL "AUTO" OR MPI_FOUND
                OR (PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)))
  find_package(MPI 3 QUIET COMPONENTS C)
endif()
eos_conclude_part(MPI MPI_C_FOUND)

# After MPI, so that finding it for HDF5's sake does not turn that part on.
eos_optional_part(HDF5 "HDF5 files")
if(EOS_HDF5)
  find_package(HDF5 1.10.5 QUIET COMPONENTS C HL)
endif()
set(eos_hdf5_targets hdf5::hdf5 hdf5::hdf5_hl) # link these to use HDF5
if(EOS_HDF5 AND HDF5_FOUND AND HDF5_IS_PARALLEL)
  # Its hdf5.h includes mpi.h, and its static library calls MPI.
  find_package(MPI QUIET COMPONENTS C)
  list(APPEND eos_hdf5_targets MPI::MPI_C)
  if(NOT MPI_C_FOUND)
    string(CONCAT eos_obstacle_HDF5 "the HDF5 that was found is built with MPI, which was not found; "
                  "name its mpicc with MPI_C_COMPILER, or a serial HDF5 with HDF5_ROOT")
  endif()
endif()
eos_conclude_part(HDF5 HDF5_FOUND)
