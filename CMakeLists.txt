cmake_minimum_required(VERSION 3.25)

file(STRINGS libeos/include/eos/status.h version_lines REGEX "#define EOS_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts "." version)
project(libeos VERSION ${version} LANGUAGES C
        DESCRIPTION "Equation-of-state table interpolation on CPU and GPU")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(GNUInstallDirs)
include(EosOptions)
include(EosTargets)

add_subdirectory(libeos)
if(EOS_HAVE_CUDA)
  add_subdirectory(cuda)
endif()
if(EOS_BUILD_TOOLS)
  add_subdirectory(tools)
endif()
if(EOS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
