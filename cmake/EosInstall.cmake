# What is installed and packaged, in the components libeos_runtime (shared libraries),
# libeos_headers, libeos_development (all else that linking needs) and libeos_tools (programs and
# tables). Every path is relative, so an installed tree can be moved.

# These write to the cache, where they would change a parent project's destinations.
if(EOS_INSTALL OR EOS_BUILD_TOOLS)
  include(GNUInstallDirs)
endif()
set(eos_package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/libeos")

function(eos_install_libraries name)
  install(TARGETS ${ARGN} EXPORT ${name}
          LIBRARY COMPONENT libeos_runtime NAMELINK_COMPONENT libeos_development
          ARCHIVE COMPONENT libeos_development)
  install(EXPORT ${name} NAMESPACE libeos:: FILE ${name}.cmake
          DESTINATION "${eos_package_folder}" COMPONENT libeos_development)
endfunction()

# eos_install_pkg_config(name [REQUIRES text] [CFLAGS text] [LIBS text] [LIBS_PRIVATE text])
function(eos_install_pkg_config name)
  cmake_parse_arguments(PARSE_ARGV 1 pc "" "REQUIRES;CFLAGS;LIBS;LIBS_PRIVATE" "")
  file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  file(RELATIVE_PATH to_data "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_DATADIR}")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/libeos.pc.in" "${PROJECT_BINARY_DIR}/${name}.pc" @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc"
          DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT libeos_development)
endfunction()

# What the static library needs, as files and names. Searching for the packages again would need the
# C language in the user's project, and could find another HDF5 than the one compiled against.
function(eos_static_dependencies result)
  set(libraries)
  if(EOS_HAVE_HDF5)
    foreach(library IN LISTS HDF5_C_HL_LIBRARIES HDF5_C_LIBRARIES)
      if(TARGET "${library}")
        get_target_property(library ${library} LOCATION)
      endif()
      list(APPEND libraries "${library}")
    endforeach()
    # A shared HDF5 brings its own dependencies.
    if(libraries MATCHES "hdf5[^/;]*\\.so")
      list(FILTER libraries INCLUDE REGEX "hdf5[^/]*$")
    endif()
    if(HDF5_IS_PARALLEL)
      list(APPEND libraries ${MPI_C_LIBRARIES})
    endif()
  endif()
  if(EOS_HAVE_ZLIB)
    list(APPEND libraries ${ZLIB_LIBRARIES})
    list(FILTER libraries EXCLUDE REGEX "^(optimized|debug)$")
  endif()
  if(EOS_HAVE_OPENMP)
    list(APPEND libraries ${OpenMP_C_LIBRARIES})
  endif()
  if(EOS_HAVE_CUDA)
    get_target_property(runtime CUDA::cudart_static LOCATION)
    list(APPEND libraries "${runtime}" stdc++ rt dl)
  endif()
  list(FILTER libraries EXCLUDE REGEX "/lib(m|pthread)\\.[^/]*$")
  set(${result} ${libraries} pthread PARENT_SCOPE)
endfunction()

function(eos_linker_flags result)
  set(flags)
  foreach(library IN LISTS ARGN)
    if(library MATCHES "^(.*)/lib([^/]*)\\.(so|a)$")
      if(NOT CMAKE_MATCH_1 IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
        list(APPEND flags "-L${CMAKE_MATCH_1}")
      endif()
      list(APPEND flags "-l${CMAKE_MATCH_2}")
    elseif(library MATCHES "^[-/]")
      list(APPEND flags "${library}")
    else()
      list(APPEND flags "-l${library}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES flags)
  list(JOIN flags " " flags)
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

function(eos_install_package)
  install(DIRECTORY libeos/include/eos TYPE INCLUDE COMPONENT libeos_headers)
  install(DIRECTORY libeos/adapters DESTINATION "${CMAKE_INSTALL_DATADIR}/libeos"
          COMPONENT libeos_development)
  file(GLOB tables CONFIGURE_DEPENDS tables/*.csv tables/*.h5 tables/*.md)
  install(FILES ${tables} DESTINATION "${CMAKE_INSTALL_DATADIR}/libeos/tables"
          COMPONENT libeos_tools)

  eos_static_dependencies(static_dependencies)
  eos_linker_flags(flags ${static_dependencies})
  eos_install_pkg_config(libeos CFLAGS "-I\${includedir}" LIBS "-L\${libdir} -leos -lm"
                         LIBS_PRIVATE "${flags}")
  # Given -leos, a linker prefers the shared library.
  eos_install_pkg_config(libeos-static CFLAGS "-I\${includedir}"
                         LIBS "-L\${libdir} -l:libeos.a ${flags} -lm")

  include(CMakePackageConfigHelpers)
  list(JOIN static_dependencies "\" \"" static_dependencies_quoted)
  set(tables_folder "${CMAKE_INSTALL_DATADIR}/libeos/tables")
  set(config "${PROJECT_BINARY_DIR}/package/libeos-config")
  configure_package_config_file(cmake/libeos-config.cmake.in "${config}.cmake"
    INSTALL_DESTINATION "${eos_package_folder}" PATH_VARS tables_folder
    NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
  write_basic_package_version_file("${config}-version.cmake" COMPATIBILITY AnyNewerVersion)
  install(FILES "${config}.cmake" "${config}-version.cmake"
          DESTINATION "${eos_package_folder}" COMPONENT libeos_development)

  if(PROJECT_IS_TOP_LEVEL)
    include(EosPack)
  endif()
endfunction()
