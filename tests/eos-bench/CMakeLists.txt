if(EOS_BUILD_TOOLS)
  add_library(bench-peer MODULE peer.c)
  eos_configure_target(bench-peer)
  set_target_properties(bench-peer PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/lib")
  target_include_directories(bench-peer PRIVATE "${PROJECT_SOURCE_DIR}/tools")
  eos_add_pytest(eos-bench .)
endif()
