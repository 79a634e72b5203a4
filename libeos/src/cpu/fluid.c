#include "fluid_kernel.h"

const eos_cpu_kernel eos_cpu_fluid = {"fluid", NULL, run_fluid};
