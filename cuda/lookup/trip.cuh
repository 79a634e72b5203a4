/* What a lookup kernel is given, and how its points come in and go out.
 *
 * A Shape says what is fixed at compile time:
 *   rank, may, must   as in eos_detail_context
 *   threads, blocks   for each block, and for each multiprocessor
 *   points            for each thread in one trip
 *   outputs           the most that it takes
 *   run               the most fields that it loads at once
 *   plain             arrays are dense doubles, and there are no counts
 *   shared            the axes' arrays fit in shared memory
 *   holds             so may a part of the fields, for scattered points
 *   prefetches        inputs are asked for two trips ahead, for points that are not scattered
 *   pairs_up          neighbouring threads share their loads, in a plain linear lookup of rank 2
 *   defers            an inverse sets its slow points aside
 *   materials         each point names its own grid */
#ifndef EOS_CUDA_LOOKUP_TRIP_CUH
#define EOS_CUDA_LOOKUP_TRIP_CUH

#include "lookup.cuh"

#include <eos/detail/point.h>

namespace eos {

/* Values from a field to the next in one node. */
template <class Shape>
constexpr uint32_t field_spacing = Shape::must &EOS_DETAIL_PAIRED ? 2 : 1;

/* Points for a block that is not resident from the start. */
template <class Shape>
constexpr uint32_t chunk = 2 * Shape::threads *Shape::points;

template <class Shape>
struct arguments {
    eos_view view;
    eos_batch batch;            /* but for its count and its lists of arrays, which are here: */
    eos_array in[EOS_MAX_RANK]; /* by slot, unless each point has its own grid */
    eos_array solved;           /* for an inverse's main axis, which is then not among the rest */
    eos_array out[Shape::outputs];
    eos_detail_output outputs[Shape::run ? Shape::outputs : 1];
    uint32_t runs[Shape::run ? Shape::outputs : 1]; /* of fields side by side, from each output */
    eos_detail_arrays arrays;
    eos_counts *tally;
    uint32_t count;
    uint32_t residents, split;     /* see share_of_points */
    uint32_t held_count, held_end; /* see hold_values */
};

/* Points pass through once, and must not push the table out of the first-level cache. */
template <class Shape>
__device__ __forceinline__ double read_input(const eos_array &array, uint32_t first, int p) {
    if constexpr (Shape::plain) {
        double value;
        asm volatile("ld.global.L1::no_allocate.f64 %0, [%1];"
                     : "=d"(value)
                     : "l"(static_cast<const double *>(array.data) + first + p * Shape::threads));
        return value;
    } else {
        return eos_array_get(&array, first + p * Shape::threads);
    }
}

/* A thread's points in one trip: point p is point first + p * threads of the batch. Those from
 * `end` on keep the values that they had, and are not written. */
template <class Shape>
struct trip {
    uint32_t first, end;
    double given[Shape::points * EOS_MAX_RANK];

    __device__ __forceinline__ bool has(int p) const {
        return first + p * Shape::threads < end;
    }

    __device__ __forceinline__ bool warp_has_any() const {
        return first - threadIdx.x % 32 < end;
    }

    __device__ __forceinline__ void read(const arguments<Shape> &a) {
#pragma unroll
        for (int p = 0; p < Shape::points; p++)
#pragma unroll
            for (uint32_t i = 0; i < EOS_MAX_RANK; i++)
                if ((Shape::rank ? i < Shape::rank : a.in[i].data != nullptr) && has(p))
                    given[EOS_MAX_RANK * p + i] = read_input<Shape>(a.in[i], first, p);
    }

    __device__ __forceinline__ void prefetch(const arguments<Shape> &a, uint32_t point) const {
#pragma unroll
        for (uint32_t i = 0; i < Shape::rank; i++)
            asm volatile("prefetch.global.L2 [%0];" ::"l"(
                static_cast<const double *>(a.in[i].data) + point));
    }

    __device__ __forceinline__ void write(const eos_array &array, int p, double value) const {
        if ((p > 0 || Shape::pairs_up) && !has(p))
            return;
        if constexpr (Shape::plain)
            __stcs(static_cast<double *>(const_cast<void *>(array.data)) + first +
                       p * Shape::threads,
                   value);
        else
            eos_array_set(&array, first + p * Shape::threads, value);
    }
};

/* A block's flag counts: one for each bit, then the points with any. */
struct block_counts {
    uint32_t sums[33];

    __device__ void add(uint32_t flags) {
        if (flags)
            atomicAdd(&sums[32], 1);
        for (; flags; flags &= flags - 1)
            atomicAdd(&sums[__ffs(static_cast<int>(flags)) - 1], 1);
    }

    __device__ void hand_over(eos_counts *counts) const {
        const uint32_t i = threadIdx.x;
        if (counts && i <= 32 && sums[i])
            atomicAdd(reinterpret_cast<unsigned long long *>(i < 32 ? &counts->by_bit[i]
                                                                    : &counts->flagged),
                      sums[i]);
    }
};

} // namespace eos
#endif
