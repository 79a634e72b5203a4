add_executable(print-layout print_layout.c)
eos_configure_target(print-layout)
set_target_properties(print-layout PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
target_include_directories(print-layout PRIVATE "${PROJECT_SOURCE_DIR}/libeos/include")
target_link_libraries(print-layout PRIVATE m)
