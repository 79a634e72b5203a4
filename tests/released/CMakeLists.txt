if(NOT EOS_SANITIZE)
  eos_add_pytest(released .)
  set_property(TEST released APPEND PROPERTY ENVIRONMENT "FC=${CMAKE_Fortran_COMPILER}"
               "EOS_HAVE_HDF5=${EOS_HAVE_HDF5}")
endif()
