add_library(eos_test_allocator OBJECT allocator.c)
eos_configure_target(eos_test_allocator)
file(STRINGS allocator.c wrapped REGEX "^(TAKES|GIVES)\\(")
list(TRANSFORM wrapped REPLACE "^[A-Z]+\\(([A-Za-z0-9_]+).*" "LINKER:--wrap=\\1")
target_link_options(eos_test_allocator INTERFACE ${wrapped})

add_library(eos_test_scenes STATIC scene_files.c scenes.c)
eos_configure_target(eos_test_scenes)
target_link_libraries(eos_test_scenes PUBLIC eos_test_backend eos_test_fixtures)

eos_add_test(hosts INTERNAL
  SOURCES files.c hdf5.c hosts.c inline.c lookups.c physics.c samples.c step.c support.c threads.c
  VARIANTS memory arithmetic inline locale threads team fork hdf5)
target_compile_definitions(test-hosts PRIVATE EOS_TEST_LOCALES="${PROJECT_BINARY_DIR}/tests/text/locales"
  EOS_HAVE_CUDA=$<BOOL:${EOS_HAVE_CUDA}> EOS_HAVE_HDF5=$<BOOL:${EOS_HAVE_HDF5}>
  EOS_HAVE_OPENMP=$<BOOL:${EOS_HAVE_OPENMP}>)
# The static library comes first, so the helpers find nothing left to take from the shared one.
target_link_libraries(test-hosts PRIVATE eos_test_allocator eos_test_mixture_call eos_test_scenes
  "$<$<BOOL:${EOS_HAVE_HDF5}>:${eos_hdf5_targets}>"
  $<$<BOOL:${EOS_HAVE_OPENMP}>:OpenMP::OpenMP_C>)

if(EOS_HAVE_CUDA AND NOT EOS_SANITIZE)
  target_sources(test-hosts PRIVATE new.cpp)
  target_link_options(test-hosts PRIVATE LINKER:--wrap=_Znwm,--wrap=_ZdlPv,--wrap=_ZdlPvm)
endif()

if(EOS_BUILD_TOOLS)
  eos_add_pytest(hosts-pipes test_pipes.py)
endif()
