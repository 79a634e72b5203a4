# Build options, and the search for optional parts. Each part is AUTO (used when found), ON
# (required) or OFF; the outcome is in EOS_HAVE_<PART>.

option(EOS_BUILD_TOOLS "Build the command-line tools" ${PROJECT_IS_TOP_LEVEL})
option(EOS_BUILD_TESTS "Build the tests, if Check is installed" ${PROJECT_IS_TOP_LEVEL})
option(EOS_WERROR "Treat compiler warnings as errors" OFF)
set(EOS_SANITIZE "" CACHE STRING "Sanitizers for host code, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

macro(eos_optional_part part description)
  set(EOS_${part} AUTO CACHE STRING "${description}: AUTO, ON or OFF")
  set_property(CACHE EOS_${part} PROPERTY STRINGS AUTO ON OFF)
endmacro()

macro(eos_conclude_part part found)
  if(EOS_${part} AND ${found})
    set(EOS_HAVE_${part} ON)
  elseif(EOS_${part} AND NOT EOS_${part} STREQUAL "AUTO")
    message(FATAL_ERROR "EOS_${part} is ON, but ${part} was not found")
  else()
    set(EOS_HAVE_${part} OFF)
  endif()
  message(STATUS "libeos: ${part} ${EOS_HAVE_${part}}")
endmacro()

find_package(Threads REQUIRED)

eos_optional_part(HDF5 "HDF5 files")
if(EOS_HDF5)
  find_package(HDF5 QUIET COMPONENTS C HL)
endif()
eos_conclude_part(HDF5 HDF5_FOUND)

eos_optional_part(OPENMP "Threads in batch calls")
if(EOS_OPENMP)
  find_package(OpenMP QUIET COMPONENTS C)
endif()
eos_conclude_part(OPENMP OpenMP_C_FOUND)

eos_optional_part(CUDA "The CUDA back end and the Thrust path")
if(EOS_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
endif()
eos_conclude_part(CUDA CMAKE_CUDA_COMPILER)
if(EOS_HAVE_CUDA)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    # Machine code for Hopper; the driver compiles the PTX for any other card from Turing on.
    set(CMAKE_CUDA_ARCHITECTURES 75-virtual 90-real)
  endif()
  enable_language(CXX CUDA)
  find_package(CUDAToolkit REQUIRED)
endif()
