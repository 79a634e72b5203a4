# Settings for the project's own targets. None reaches a project that links or embeds libeos.

function(eos_configure_target target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    CXX_STANDARD 17 CXX_EXTENSIONS OFF CUDA_STANDARD 17 CUDA_RUNTIME_LIBRARY Static
    POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
    BUILD_RPATH_USE_ORIGIN ON)
  target_compile_definitions(${target} PRIVATE
    $<$<COMPILE_LANGUAGE:C>:_XOPEN_SOURCE=700> _FILE_OFFSET_BITS=64)

  # Results are the same on every back end only if no compiler fuses or reorders arithmetic.
  set(host -Wall -Wextra -Wshadow -fno-fast-math -ffp-contract=off -fno-math-errno)
  set(cuda --fmad=false)
  if(EOS_WERROR)
    list(APPEND host -Werror)
    list(APPEND cuda -Werror=all-warnings)
  endif()
  if(EOS_SANITIZE)
    string(REPLACE "," ";" sanitizers "${EOS_SANITIZE}")
    list(TRANSFORM sanitizers PREPEND -fsanitize=)
    list(APPEND host ${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PRIVATE ${sanitizers})
  endif()
  set(gfortran -std=f2018 -Wall -Wextra -fno-fast-math -frecursive)
  if(EOS_WERROR)
    list(APPEND gfortran -Werror)
  endif()
  list(JOIN host "," through_nvcc)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:C,CXX>:${host};-Wpedantic>"
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wvla>"
    "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:${gfortran}>"
    "$<$<COMPILE_LANGUAGE:CUDA>:${cuda};-Xcompiler=${through_nvcc}>")
endfunction()

# eos_build_quickly(target [OPTIMISED])
# For callers of the inline code. Inlining every state call takes 50 s in C and 85 s in CUDA;
# under EOS_QUICK_BUILD they take 1 s and 4 s. OPTIMISED keeps the build's level for host code.
function(eos_build_quickly target)
  if(NOT EOS_QUICK_BUILD)
    return()
  endif()
  target_compile_definitions(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:EOS_INLINE=static inline>")
  if(NOT "OPTIMISED" IN_LIST ARGN)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANG_AND_ID:C,GNU>:-Og;-Wno-maybe-uninitialized>")
  endif()
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:--Ofast-compile=max>")
  endif()
endfunction()

# The same for some files of the library. It replaces a CUDA file's own options.
function(eos_build_files_quickly)
  if(NOT EOS_QUICK_BUILD)
    return()
  endif()
  foreach(file IN LISTS ARGN)
    set(source SOURCE ${file} TARGET_DIRECTORY eos_objects)
    if(file MATCHES "[.]c$")
      set_property(${source} APPEND PROPERTY COMPILE_DEFINITIONS "EOS_INLINE=static inline")
    elseif(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
      set_property(${source} PROPERTY COMPILE_OPTIONS --Ofast-compile=max)
    endif()
  endforeach()
endfunction()

# Adds the subfolders that have a CMakeLists.txt.
function(eos_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    get_filename_component(folder "${list}" DIRECTORY)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

# An installed program that uses only the public headers.
function(eos_add_tool name)
  add_executable(${name} ${ARGN})
  eos_configure_target(${name})
  target_link_libraries(${name} PRIVATE libeos::eos)
  if(EOS_INSTALL)
    file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_property(TARGET ${name} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${to_libraries}")
    install(TARGETS ${name} COMPONENT libeos_tools)
  endif()
endfunction()

# eos_add_libraries(name objects language [SHARED_TARGET target])
# Makes libeos::<name> and libeos::<name>_static from one object library.
function(eos_add_libraries name objects language)
  cmake_parse_arguments(PARSE_ARGV 3 library "" SHARED_TARGET "")
  set(shared ${name})
  if(library_SHARED_TARGET)
    set(shared ${library_SHARED_TARGET})
  endif()
  add_library(${shared} SHARED $<TARGET_OBJECTS:${objects}>)
  add_library(${name}_static STATIC $<TARGET_OBJECTS:${objects}>)
  add_library(libeos::${name} ALIAS ${shared})
  add_library(libeos::${name}_static ALIAS ${name}_static)
  foreach(target ${shared} ${name}_static)
    eos_configure_target(${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE ${language})
  endforeach()
  set_target_properties(${shared} PROPERTIES
    EXPORT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION 0)
  set_property(TARGET ${shared} APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
  if(EOS_INSTALL)
    eos_install_libraries(${name} ${shared} ${name}_static)
  endif()
endfunction()
