add_library(eos_mpi_objects OBJECT share.c)
eos_configure_target(eos_mpi_objects)
target_include_directories(eos_mpi_objects PRIVATE include ../include)
target_link_libraries(eos_mpi_objects PRIVATE MPI::MPI_C)

eos_add_libraries(eos_mpi eos_mpi_objects C)
target_link_libraries(eos_mpi PUBLIC libeos::eos)
target_link_libraries(eos_mpi_static PUBLIC libeos::eos_static)
foreach(library eos_mpi eos_mpi_static)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  # Once installed, the package adds MPI for a language that the user's project has enabled.
  target_link_libraries(${library} PUBLIC $<BUILD_INTERFACE:MPI::MPI_C>)
endforeach()

if(EOS_INSTALL)
  install(DIRECTORY include/eos TYPE INCLUDE COMPONENT libeos_development)
  eos_install_pkg_config(libeos-mpi REQUIRES libeos LIBS "-L\${libdir} -leos_mpi")
endif()
