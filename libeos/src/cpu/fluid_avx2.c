/* The same kernel where a fused multiply and add needs no test for the instruction. */
#include "fluid_kernel.h"

const eos_cpu_kernel eos_cpu_fluid_avx2 = {"fluid", NULL, run_fluid};
