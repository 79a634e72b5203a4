if(PROJECT_IS_TOP_LEVEL)
  eos_add_pytest(python-wheel test_wheel.py)
endif()
