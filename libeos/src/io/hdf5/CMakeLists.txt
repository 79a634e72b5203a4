target_sources(eos_objects PRIVATE signature.c)
if(EOS_HAVE_HDF5)
  target_sources(eos_objects PRIVATE attribute.c dataset.c h5.c)
endif()
