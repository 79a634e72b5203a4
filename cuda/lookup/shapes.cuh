/* What the lists of specialised kernels are written in. */
#ifndef EOS_CUDA_LOOKUP_SHAPES_CUH
#define EOS_CUDA_LOOKUP_SHAPES_CUH

#include "launch.cuh"

namespace eos::shapes {

/* The members of a Shape that are true; see trip.cuh. Arrays may be strided unless they are dense.
 */
enum traits : uint32_t {
    dense = 1,
    holding = 2,
    prefetching = 4,
    deferring = 8,
    by_material = 16,
    pairing = 32
};

/* One block for each multiprocessor, so that it holds one copy of the axes' arrays and has the rest
 * of its first-level cache for the fields. Threads, Points and Run must leave enough registers: one
 * spilled input makes a trip wait for the next one's loads. cuobjdump -res-usage shows a stack. */
template <uint32_t Traits, uint32_t Rank, uint32_t May, uint32_t Must, int Threads, int Points,
          uint32_t Run>
struct shape {
    static constexpr uint32_t rank = Rank, outputs = 8, may = May, must = Must, run = Run;
    static constexpr int threads = Threads, blocks = 1, points = Points;
    static constexpr bool plain = Traits & dense, holds = Traits & holding,
                          prefetches = Traits & prefetching, defers = Traits & deferring,
                          pairs_up = Traits & pairing, materials = Traits & by_material,
                          shared = !materials;
    static_assert(Points == 1 || !(prefetches || defers));
    static_assert(!pairs_up || (Rank == 2 && May == 0 && Must == EOS_DETAIL_PAIRED));
    static_assert(Run <= 1 || !(May & (EOS_DETAIL_PAIRED | EOS_USES_FLOAT)));
};

constexpr uint32_t paired = EOS_DETAIL_PAIRED, awkward = EOS_DETAIL_AWKWARD;
constexpr uint32_t inverse = EOS_USES_INVERSE, in_log = EOS_USES_LOG, cubic = EOS_USES_CUBIC;
constexpr uint32_t linear = ~(cubic | EOS_USES_BOUNDS | EOS_USES_FLOAT);

} // namespace eos::shapes
#endif
