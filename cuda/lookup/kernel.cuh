/* The fused kernel: read, locate, solve, contract and write. */
#ifndef EOS_CUDA_LOOKUP_KERNEL_CUH
#define EOS_CUDA_LOOKUP_KERNEL_CUH

#include "answer.cuh"

namespace eos {

/* Hides an address from the compiler, which would work it out again at every use. */
template <class T>
__device__ __forceinline__ T *pin_shared(T *pointer) {
    auto address = static_cast<uint32_t>(__cvta_generic_to_shared(pointer));
    asm volatile("" : "+r"(address));
    return static_cast<T *>(__cvta_shared_to_generic(address));
}

/* Whether most threads' first points are far from their neighbours'. */
template <class Shape>
__device__ __forceinline__ bool is_scattered(const eos_detail_context &c, const trip<Shape> &t) {
    const eos_detail_axis &axis = c.grid->axes[1];
    const uint32_t cell =
        eos_detail_search(&c, &axis, axis.search == EOS_DETAIL_FLAT,
                          eos_detail_clamp(t.given[1], axis.search_low, axis.high));
    return __syncthreads_count(cell - __shfl_xor_sync(~0U, cell, 1) + 1 > 2) > Shape::threads / 2;
}

/* Scattered points are bound by their requests to the second-level cache. Shared memory holds each
 * value once, not in pairs, and so has room for twice as much of a table as the first level. */
template <class Shape>
__device__ __forceinline__ void hold_values(const arguments<Shape> &a, double *held,
                                            eos_detail_context &c) {
#pragma unroll 8
    for (uint32_t i = threadIdx.x; i < a.held_count; i += Shape::threads)
        held[i] = static_cast<const double *>(c.arrays.values)[2 * i];
    c.held_end = a.held_end;
    __syncthreads();
}

/* The resident blocks take turns at the points before the split. They do not finish together, so
 * the rest go in short chunks to the blocks that replace them. Returns the step between trips. */
template <class Shape>
__device__ __forceinline__ uint32_t share_of_points(const arguments<Shape> &a, trip<Shape> &t) {
    constexpr uint32_t span = Shape::threads * Shape::points;
    const bool resident = blockIdx.x < a.residents;
    const uint32_t start =
        resident ? blockIdx.x * span : a.split + (blockIdx.x - a.residents) * chunk<Shape>;
    t.first = start + threadIdx.x;
    t.end = resident ? a.split : min(start + chunk<Shape>, a.count);
    return resident ? a.residents * span : span;
}

/* The next trip's loads are under way while one is worked out. Long work leaves too few of them
 * under way to fill the bus, and prefetching makes up for that. It would only get in the way of
 * scattered points' own requests. */
template <class Shape>
__device__ __forceinline__ void walk(const arguments<Shape> &a, const eos_detail_context &c,
                                     trip<Shape> next, uint32_t step, bool scattered,
                                     block_counts *counts) {
    const uint32_t prefetch_end = !scattered && next.end > step ? next.end - step : 0;
    /* A scattered point of rank 3 touches so many cache lines that a whole block's would push each
     * other out. Half of its threads then do all the work. */
    constexpr bool may_halve = Shape::prefetches && Shape::rank == 3;
    const bool halved = may_halve && scattered;
    if (halved && threadIdx.x >= Shape::threads / 2)
        return;
    uint32_t hop = halved ? Shape::threads / 2 : step;
    const uint32_t two_hops = halved ? step : 2 * step;
    while (Shape::pairs_up ? next.warp_has_any() : next.has(0)) {
        const trip<Shape> now = next;
        next.first += hop;
        if constexpr (may_halve)
            hop = two_hops - hop;
        next.read(a);
        if constexpr (Shape::prefetches)
            if (next.first < prefetch_end)
                next.prefetch(a, next.first + step);
        uint32_t flags[Shape::points];
        if constexpr (Shape::materials)
            answer_material(a, now, flags);
        else
            answer(a, c, now, flags);
        report(a, now, flags, counts);
    }
}

/* One slow point of an inverse holds up its whole warp. So a warp sets such points aside, unless
 * they are most of a trip, and gives them a trip of their own when it has enough. */
template <class Shape>
__device__ __forceinline__ void walk_deferring(const arguments<Shape> &a,
                                               const eos_detail_context &c, trip<Shape> next,
                                               uint32_t step, block_counts *counts) {
    constexpr uint32_t warp = 32;
    __shared__ uint32_t lists[Shape::threads / warp][warp + warp / 2];
    uint32_t *list = lists[threadIdx.x / warp], waiting = 0;
    const uint32_t lane = threadIdx.x % warp;
    for (;;) {
        const bool fresh = waiting < warp && next.warp_has_any();
        if (!fresh && waiting == 0)
            return;
        trip<Shape> now = next;
        if (fresh) {
            next.first += step;
            next.read(a);
        } else {
            __syncwarp();
            now.first = lane < waiting ? list[waiting - 1 - lane] : now.end;
            waiting -= min(waiting, warp);
            now.read(a);
            __syncwarp();
        }
        eos_detail_place place;
        eos_detail_bracket bracket;
        eos_detail_place_given(&c, 1, now.given, &place);
        eos_detail_open_bracket(&c, now.given[0], &place, &bracket);
        const bool slow = fresh && now.has(0) && (bracket.entry & EOS_DETAIL_GUIDE_DIRTY);
        const uint32_t lanes = __ballot_sync(~0U, slow);
        if (lanes && __popc(lanes) <= warp / 2) {
            if (slow) {
                list[waiting + __popc(lanes & ((1U << lane) - 1))] = now.first;
                now.first = now.end;
            }
            waiting += __popc(lanes);
        }
        if (now.has(0)) {
            uint32_t flags;
            eos_detail_solve_points(&c, 1, &bracket, &place);
            answer_places(a, c, now, &place, &flags);
            report(a, now, &flags, counts);
        }
    }
}

template <class Shape>
__global__ void __launch_bounds__(Shape::threads, Shape::blocks)
    lookup(const __grid_constant__ arguments<Shape> a) {
    extern __shared__ uint4 shared[];
    __shared__ block_counts counts;
    trip<Shape> next;
    const uint32_t step = share_of_points(a, next);
    for (double &value : next.given)
        value = 1;
    next.read(a);

    eos_detail_context c =
        eos_detail_context_of(a.view.block, &a.view.grid, Shape::rank, Shape::may, Shape::must);
    if constexpr (!Shape::materials)
        c.arrays = a.arrays;
    const uint32_t table_words = c.grid->tables_size / sizeof(uint4);
    if constexpr (Shape::shared) {
#pragma unroll 2
        for (uint32_t i = threadIdx.x; i < table_words; i += Shape::threads)
            shared[i] = reinterpret_cast<const uint4 *>(c.arrays.tables)[i];
        c.arrays.tables = reinterpret_cast<const unsigned char *>(pin_shared(shared));
    }
    const bool counting = !Shape::plain && (a.batch.counts || a.tally);
    if (counting && threadIdx.x <= 32)
        counts.sums[threadIdx.x] = 0;
    __syncthreads();
    bool scattered = false;
    if constexpr (Shape::holds || Shape::prefetches || Shape::defers)
        scattered = a.count > a.residents * Shape::threads * Shape::points && is_scattered(c, next);
    if constexpr (Shape::holds) {
        auto *held = reinterpret_cast<double *>(shared + table_words);
        c.held = pin_shared(held);
        if (scattered && a.held_count > 0 && blockIdx.x < a.residents)
            hold_values(a, held, c);
    }
    if constexpr (Shape::defers)
        if (scattered) {
            walk_deferring(a, c, next, step, counting ? &counts : nullptr);
            next.end = 0;
        }
    walk(a, c, next, step, scattered, counting ? &counts : nullptr);
    if (counting) {
        __syncthreads();
        counts.hand_over(a.batch.counts);
        counts.hand_over(a.tally);
    }
}

} // namespace eos
#endif
