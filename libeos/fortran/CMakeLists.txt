set(modules "${CMAKE_CURRENT_BINARY_DIR}/modules")
set(installed_modules "${CMAKE_INSTALL_INCLUDEDIR}/eos/fortran")
file(MAKE_DIRECTORY "${modules}")

# The calls of <eos/state.h>. Each becomes an elemental function in model.f90, over one in state.h.
set(state_calls
  "from_rho_e(rho,e)"
  "from_rho_T(rho,T)"
  "from_rho_P(rho,P)"
  "from_rho_s(rho,s)"
  "from_P_T(P,T)" "from_P_h(P,h)" "from_P_s(P,s)"
  "coldest(rho)"
  "from_rho_e_Ye(rho,e,Ye)"
  "from_rho_T_Ye(rho,T,Ye)"
  "from_rho_P_Ye(rho,P,Ye)"
  "coldest_Ye(rho,Ye)")
include(state_calls.cmake)
eos_write_state_calls(${state_calls})

add_library(eos_fortran_objects OBJECT
  c.f90 text.f90 table.f90 plan_options.f90 plan.f90 model.f90 arrays.f90 eval.f90 path.f90
  libeos.f90
  point.c point_shapes.c state.c state_fast.c)
eos_configure_target(eos_fortran_objects)
eos_build_quickly(eos_fortran_objects)
set_target_properties(eos_fortran_objects PROPERTIES Fortran_MODULE_DIRECTORY "${modules}")
target_include_directories(eos_fortran_objects PRIVATE ../include "${CMAKE_CURRENT_BINARY_DIR}")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set_source_files_properties(point_shapes.c state_fast.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
endif()

eos_add_libraries(eos_fortran eos_fortran_objects Fortran)
target_link_libraries(eos_fortran PUBLIC libeos::eos)
target_link_libraries(eos_fortran_static PUBLIC libeos::eos_static)
foreach(library eos_fortran eos_fortran_static)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${modules}> $<INSTALL_INTERFACE:${installed_modules}>)
endforeach()

if(EOS_INSTALL)
  install(DIRECTORY "${modules}/" DESTINATION "${installed_modules}" COMPONENT libeos_development)
  eos_install_pkg_config(libeos-fortran REQUIRES libeos CFLAGS "-I\${includedir}/eos/fortran"
                         LIBS "-L\${libdir} -leos_fortran")
endif()
