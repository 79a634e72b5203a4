target_sources(eos_objects PRIVATE backend.c batch.c defer.c fluid.c formula.c groups.c isa.c
  mixture.c pair.c rng.c scalar.c vec.c)

# Only these files are built for their instruction set; isa.c picks one when a plan is made.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  target_sources(eos_objects PRIVATE avx2.c avx512.c)
  set_source_files_properties(avx2.c TARGET_DIRECTORY eos_objects
    PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
  set_source_files_properties(avx512.c TARGET_DIRECTORY eos_objects
    PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512dq;-mavx512vl;-mfma")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  target_sources(eos_objects PRIVATE neon.c)
endif()

# Even a quick build compiles avx2.c and neon.c as they are shipped.
eos_build_files_quickly(avx512.c pair.c scalar.c)
