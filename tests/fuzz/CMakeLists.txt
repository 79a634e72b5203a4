add_library(eos_fuzz_targets STATIC
  common.c formats.c lookups.c physics.c plans.c points.c rng.c units.c)
eos_configure_target(eos_fuzz_targets)
target_compile_definitions(eos_fuzz_targets PRIVATE _GNU_SOURCE)
target_include_directories(eos_fuzz_targets PRIVATE "${PROJECT_SOURCE_DIR}/libeos/src")
target_link_libraries(eos_fuzz_targets PUBLIC eos_test_scenes libeos::eos_static)

eos_add_test(fuzz SOURCES seeded.c INTERNAL VARIANTS
  swift hm80 sesame-binary sesame-ascii sesame-ascii2 aneos compose athtab ionmix perplex matrix
  columns points units plan attach model attach-model rng
  physics attach-physics model-open path
  chabrier fpeos gadget hefesto helmholtz hyades isale lorene militzer multi nist opal rgp rns scvh
  athena-text athena-binary)
target_link_libraries(test-fuzz PRIVATE eos_fuzz_targets)

if(EOS_SANITIZE MATCHES fuzzer-no-link)
  # No target runs this file, which clang 14 takes over ten minutes to optimise once instrumented.
  set_source_files_properties("${PROJECT_SOURCE_DIR}/libeos/src/cpu/vec.c"
    TARGET_DIRECTORY eos_objects PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
  add_executable(fuzz libfuzzer.c)
  eos_configure_target(fuzz)
  set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  target_link_libraries(fuzz PRIVATE eos_fuzz_targets)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer LINKER:--wrap=_mark_point)
endif()
