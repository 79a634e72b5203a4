"""Usage: python3 cupy_kernel.py. Lookups, vectors and random numbers in one CuPy kernel.

Each parcel of air draws a velocity, turns its kinetic energy into heat, and asks for the
temperature that results.
"""

import cupy
import numpy as np

import libeos

SOURCE = r"""
#include <eos/inline.h>
#include <eos/rng.h>
#include <eos/vec.h>

extern "C" __global__ void heat(eos_view view, double rho, double e, double spread, uint64_t count,
                                double *T, uint32_t *flags) {
    const uint64_t i = (uint64_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    eos_philox philox = eos_philox_make(42, i, 0);
    const eos_double2 across = eos_philox_normal_pair(&philox);
    const eos_double3 draw = eos_double3_make(across.x, across.y, eos_philox_normal(&philox));
    const eos_double3 velocity = eos_double3_scale(draw, spread);
    const double in[] = {rho, e + eos_double3_dot(velocity, velocity) / 2};
    flags[i] = eos_view_eval(&view, in, &T[i]);
}
"""

air = libeos.open("ideal-gas")
rho, spread, count = 1.2, 200.0, 1_000_000
e = air.plan(get="e")(rho=rho, T=300)["e"]
plan = air.plan(given="rho,e", get="T", device="cuda")

kernel = cupy.RawKernel(SOURCE, "heat", options=("--std=c++17", f"-I{libeos.include_dir()}"))
T, flags = cupy.empty(count), cupy.empty(count, np.uint32)
kernel(((count + 255) // 256,), (256,), (plan.view, rho, e, spread, np.uint64(count), T, flags))
print(f"mean T = {libeos.vec.sum(T) / count:.2f} K, {int(cupy.count_nonzero(flags))} flagged")
