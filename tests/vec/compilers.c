/* Uses both inline headers in the subset of C that is also C++ and CUDA, for test_compilers.py. */
#include <eos/rng.h>
#include <eos/vec.h>

EOS_INLINE uint64_t mix(uint64_t sum, double value) {
    return sum * 31 + eos_lane_to_bits(value);
}

/* A checksum of results that must not depend on the compiler or its options. */
EOS_INLINE uint64_t fingerprint(uint64_t seed) {
    eos_philox philox = eos_philox_make(seed, 1, 2);
    uint64_t sum = 0;
    for (int i = 0; i < 1000; i++) {
        const eos_double2 pair = eos_philox_normal_pair(&philox);
        const eos_float2 floats = eos_philox_normal_pair_float(&philox);
        const double spread = eos_philox_log_uniform(&philox, 1e-3, 1e3);
        const eos_double3 a = {pair.x, pair.y, spread}, b = {spread, 1, pair.x};
        const eos_float4 c = {floats.x, floats.y, eos_philox_uniform_float(&philox), 1};
        sum = mix(sum, eos_double3_cos_angle(a, b));
        sum = mix(sum, eos_double3_cross(a, b).z);
        sum = mix(sum, eos_double3_norm(a));
        sum = mix(sum, (double)eos_float4_normalize(c).x);
    }
    return sum;
}

#ifdef __CUDACC__
__global__ void kernel(eos_mtgp32 twister, const double3 *in, double3 *out, uint64_t *sum) {
    *out = eos_double3_scale(*in, eos_mtgp32_normal(twister));
    *sum = fingerprint(eos_mtgp32_uint32(twister));
}
#else
#include <stdio.h>

int main(void) {
    printf("%llx\n", (unsigned long long)fingerprint(3));
    return 0;
}
#endif
