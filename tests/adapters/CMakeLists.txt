# These tests run users' compilers, to which a build with sanitizers has nothing to add.
if(NOT EOS_SANITIZE)
  eos_add_pytest(adapters .)
endif()
