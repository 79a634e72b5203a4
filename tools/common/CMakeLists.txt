# What the programs share. Link it with target_link_libraries(NAME PRIVATE eos_cli) and include
# "common/NAME.h".
add_library(eos_cli STATIC
  cli.c interpolation.c list.c output.c progress.c reading.c signals.c tables.c)
eos_configure_target(eos_cli)
target_include_directories(eos_cli PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_link_libraries(eos_cli PUBLIC libeos::eos)

# The library's own number printer, CSV writer and staged files, as "digits.h", "csv.h", "staged.h".
set(output "${PROJECT_SOURCE_DIR}/libeos/src/output")
target_sources(eos_cli PRIVATE "${output}/csv.c" "${output}/digits.c" "${output}/staged.c")
target_include_directories(eos_cli PUBLIC "${output}")
target_link_libraries(eos_cli PRIVATE Threads::Threads)

# Programs find the bundled tables from their own place, in the build tree as when installed.
file(RELATIVE_PATH to_tables "${CMAKE_INSTALL_FULL_BINDIR}"
     "${CMAKE_INSTALL_FULL_DATADIR}/libeos/tables")
target_compile_definitions(eos_cli PRIVATE EOS_INSTALLED_TABLES="${to_tables}")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/libeos")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/tables" "${PROJECT_BINARY_DIR}/share/libeos/tables"
     RESULT linked SYMBOLIC)
if(NOT linked EQUAL 0)
  file(COPY "${PROJECT_SOURCE_DIR}/tables" DESTINATION "${PROJECT_BINARY_DIR}/share/libeos")
endif()

# Making a man page runs the program, which is not possible for another machine, nor safe to rely on
# under every sanitizer.
if(NOT CMAKE_CROSSCOMPILING AND NOT EOS_SANITIZE AND NOT SKBUILD)
  add_executable(eos_make_manual make_manual.c)
  eos_configure_target(eos_make_manual)
  set_target_properties(eos_make_manual PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endif()
