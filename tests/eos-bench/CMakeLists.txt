if(EOS_BUILD_TOOLS)
  eos_add_pytest(eos-bench .)
endif()
