#include "fills.cuh"
#include "vectors.cuh"

#include <cstdio>

bool support_measure(size_t bytes, support_report *report, void *context) {
    using namespace support;
    try {
        const generator rng = make_generator("philox", "cuda");
        bytes = std::max(bytes / checked_bytes, size_t{1}) * checked_bytes;
        const session s{bytes, allocate(3 * bytes), allocate(bytes), report, context};
        measure_vectors(s, rng.get());
        measure_fills(s, "philox", CURAND_RNG_PSEUDO_PHILOX4_32_10);
        measure_fills(s, "mtgp32", CURAND_RNG_PSEUDO_MTGP32);
        return true;
    } catch (const std::exception &failure) {
        fprintf(stderr, "eos-bench: vectors and random numbers: %s\n", failure.what());
        return false;
    }
}
