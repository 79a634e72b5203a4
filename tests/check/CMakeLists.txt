eos_add_test(check SOURCES test_check.c)
eos_add_test(repair SOURCES test_repair.c)
