# Every source is compiled once, into eos_objects, for both the shared and the static library.
add_library(eos_objects OBJECT)
eos_configure_target(eos_objects)
target_include_directories(eos_objects PRIVATE include src)
target_compile_definitions(eos_objects PRIVATE
  EOS_VERSION_TEXT="${PROJECT_VERSION}"
  EOS_HAVE_CUDA=$<BOOL:${EOS_HAVE_CUDA}>
  EOS_HAVE_HDF5=$<BOOL:${EOS_HAVE_HDF5}>)

set(dependencies Threads::Threads)
if(EOS_HAVE_HDF5)
  list(APPEND dependencies hdf5::hdf5 hdf5::hdf5_hl)
endif()
if(EOS_HAVE_OPENMP)
  list(APPEND dependencies OpenMP::OpenMP_C)
endif()
if(EOS_HAVE_CUDA)
  list(APPEND dependencies CUDA::cudart_static)
endif()
target_link_libraries(eos_objects PRIVATE ${dependencies})

add_subdirectory(src)

add_library(eos SHARED $<TARGET_OBJECTS:eos_objects>)
add_library(eos_static STATIC $<TARGET_OBJECTS:eos_objects>)
foreach(library eos eos_static)
  add_library(libeos::${library} ALIAS ${library})
  eos_configure_target(${library})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME eos LINKER_LANGUAGE C)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PUBLIC m PRIVATE ${dependencies})
  if(EOS_HAVE_CUDA)
    target_link_libraries(${library} PRIVATE stdc++)
  endif()
endforeach()
set_target_properties(eos PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
target_link_options(eos PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
