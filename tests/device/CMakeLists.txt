eos_add_test(device SOURCES test_device.c INTERNAL)
