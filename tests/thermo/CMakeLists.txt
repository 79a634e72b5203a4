eos_add_test(isentrope SOURCES test_isentrope.c)
