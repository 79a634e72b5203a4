eos_add_test(units SOURCES units.c INTERNAL)
