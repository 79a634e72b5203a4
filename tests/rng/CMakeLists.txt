eos_add_test(rng-philox SOURCES test_philox.c)
eos_add_test(rng-fill SOURCES test_fill.c
             VARIANTS philox-cpu philox-cuda mtgp32-cpu mtgp32-cuda)
if(TARGET CUDA::curand)
  eos_add_test(rng-curand SOURCES test_curand.c VARIANTS cpu cuda)
  target_link_libraries(test-rng-curand PRIVATE CUDA::curand)
  # The second variant breaks the rule about barriers on purpose: keep it from compute-sanitizer.
  eos_add_test(rng-device SOURCES test_device.cu VARIANTS cuda cuda-early-return)
  target_link_libraries(test-rng-device PRIVATE CUDA::curand)
endif()
