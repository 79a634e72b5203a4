/* The fused kernel: read, locate, solve, contract and write, over a grid that stays resident.
 *
 * A Shape says what is fixed at compile time:
 *   rank, may, must   as in eos_detail_context
 *   threads, points   for each block, and for each thread in one trip
 *   outputs           the most that it takes
 *   plain             arrays are dense doubles, and there are no counts
 *   shared            the axes' arrays fit in shared memory
 *   materials         each point names its own grid */
#ifndef EOS_CUDA_LOOKUP_KERNEL_CUH
#define EOS_CUDA_LOOKUP_KERNEL_CUH

#include "lookup.cuh"

#include <eos/detail/point.h>

#include <algorithm>

namespace eos {

/* What a kernel can have without asking, less room for its counts. */
constexpr size_t most_shared_tables = 47 << 10;

template <class Shape>
struct arguments {
    eos_view view;
    eos_batch batch;            /* but for its lists of arrays, which are here: */
    eos_array in[EOS_MAX_RANK]; /* by slot, unless each point has its own grid */
    eos_array out[Shape::outputs];
    eos_detail_output outputs[Shape::rank ? Shape::outputs : 1];
    eos_counts *tally;
};

/* Points pass through once, and must not push the table out of the first-level cache. */
__device__ __forceinline__ double load_once(const double *address) {
    double value;
    asm volatile("ld.global.L1::no_allocate.f64 %0, [%1];" : "=d"(value) : "l"(address));
    return value;
}

template <class Shape>
__device__ __forceinline__ double read_input(const eos_array &array, size_t k) {
    if constexpr (Shape::plain)
        return load_once(static_cast<const double *>(array.data) + k);
    else
        return eos_array_get(&array, k);
}

template <class Shape>
__device__ __forceinline__ void write_output(const eos_array &array, size_t k, double value) {
    if constexpr (Shape::plain)
        __stcs(static_cast<double *>(const_cast<void *>(array.data)) + k, value);
    else
        eos_array_set(&array, k, value);
}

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

/* A thread's points in one trip. Past the end of the batch they are 0, and are not written. */
template <class Shape>
struct trip {
    double given[Shape::points][EOS_MAX_RANK];

    __device__ __forceinline__ void read(const arguments<Shape> &a, size_t first) {
#pragma unroll
        for (int p = 0; p < Shape::points; p++) {
            const size_t k = first + p * Shape::threads;
#pragma unroll
            for (uint32_t i = 0; i < EOS_MAX_RANK; i++) {
                const bool exists = Shape::rank ? i < Shape::rank : a.in[i].data != nullptr;
                given[p][i] = exists && k < a.batch.count ? read_input<Shape>(a.in[i], k) : 0;
            }
        }
    }
};

template <class Shape>
__device__ __forceinline__ void answer(const arguments<Shape> &a, const eos_detail_context &c,
                                       const trip<Shape> &t, size_t first, uint32_t *flags) {
    eos_detail_place places[Shape::points];
#pragma unroll
    for (int p = 0; p < Shape::points; p++)
        eos_detail_place_point(&c, t.given[p], &places[p]);
#pragma unroll 1
    for (uint32_t i = 0; i < a.view.outputs; i++) {
        const eos_detail_output *output = Shape::rank ? &a.outputs[i] : eos_detail_outputs(&c) + i;
        double values[Shape::points];
#pragma unroll
        for (int p = 0; p < Shape::points; p++)
            values[p] = eos_detail_answer(&c, output, &places[p]);
#pragma unroll
        for (int p = 0; p < Shape::points; p++)
            if (first + p * Shape::threads < a.batch.count)
                write_output<Shape>(a.out[i], first + p * Shape::threads, values[p]);
    }
#pragma unroll
    for (int p = 0; p < Shape::points; p++)
        flags[p] = places[p].flags & EOS_DETAIL_PUBLIC_FLAGS;
}

template <class Shape>
__device__ __forceinline__ void answer_material(const arguments<Shape> &a, const trip<Shape> &t,
                                                size_t k, uint32_t *flags) {
    static_assert(Shape::points == 1);
    const eos_detail_grid *grid =
        eos_detail_find_material(&a.view, eos_batch_material(&a.batch, k));
    if (!grid) {
        for (uint32_t i = 0; i < a.view.outputs; i++)
            write_output<Shape>(a.out[i], k, eos_detail_nan_where(1, 0));
        *flags = EOS_FLAG_UNKNOWN_MATERIAL;
        return;
    }
    trip<Shape> by_slot;
#pragma unroll
    for (int slot = 0; slot < EOS_MAX_RANK; slot++) {
        const uint32_t i = grid->axes[slot].input;
        by_slot.given[0][slot] = i == 0 ? t.given[0][0] : i == 1 ? t.given[0][1] : t.given[0][2];
    }
    answer(a, eos_detail_context_of(a.view.block, grid, Shape::rank, Shape::may, Shape::must),
           by_slot, k, flags);
}

template <class Shape>
__global__ void __launch_bounds__(Shape::threads, Shape::blocks)
    lookup(const __grid_constant__ arguments<Shape> a) {
    extern __shared__ uint4 tables[];
    __shared__ block_counts counts;
    constexpr size_t span = size_t{Shape::threads} * Shape::points;
    size_t first = blockIdx.x * span + threadIdx.x;
    trip<Shape> next;
    next.read(a, first);

    eos_detail_context c =
        eos_detail_context_of(a.view.block, &a.view.grid, Shape::rank, Shape::may, Shape::must);
    if constexpr (Shape::shared) {
        for (uint32_t i = threadIdx.x; i < c.grid->tables_size / sizeof(uint4); i += Shape::threads)
            tables[i] = reinterpret_cast<const uint4 *>(c.tables)[i];
        c.tables = reinterpret_cast<const unsigned char *>(tables);
    }
    const bool counting = !Shape::plain && (a.batch.counts || a.tally);
    if (counting && threadIdx.x <= 32)
        counts.sums[threadIdx.x] = 0;
    __syncthreads();

    for (; first < a.batch.count; first += gridDim.x * span) {
        /* The next trip's loads are under way while this one is worked out. */
        const trip<Shape> now = next;
        next.read(a, first + gridDim.x * span);
        uint32_t flags[Shape::points];
        if constexpr (Shape::materials)
            answer_material(a, now, first, flags);
        else
            answer(a, c, now, first, flags);
#pragma unroll
        for (int p = 0; p < Shape::points; p++) {
            const size_t k = first + p * Shape::threads;
            if (a.batch.flags && k < a.batch.count)
                __stcs(eos_batch_flags(&a.batch, k), flags[p]);
            if (counting && k < a.batch.count)
                counts.add(flags[p]);
        }
    }
    if (counting) {
        __syncthreads();
        counts.hand_over(a.batch.counts);
        counts.hand_over(a.tally);
    }
}

template <class Shape>
bool fits(const eos_plan &plan, const device_batch &work) {
    const eos_view &view = plan.view;
    if ((Shape::rank && view.grid.rank != Shape::rank) || view.outputs > Shape::outputs ||
        (view.uses & ~(Shape::may | Shape::must)) || (Shape::must & ~view.uses_all) ||
        (view.materials > 0) != Shape::materials ||
        (Shape::shared && view.grid.tables_size > most_shared_tables))
        return false;
    const eos_batch &b = work.batch;
    const auto plain = [](const eos_array &array) { return eos_array_is_plain(&array); };
    return !Shape::plain ||
           (!b.counts && !work.tally && std::all_of(b.in, b.in + view.inputs, plain) &&
            std::all_of(b.out, b.out + view.outputs, plain));
}

template <class Shape>
bool try_launch(const eos_plan &plan, const device_batch &work) {
    if (!fits<Shape>(plan, work))
        return false;
    const eos_view &view = plan.view;
    arguments<Shape> a{view, work.batch, {}, {}, {}, work.tally};
    for (uint32_t i = 0; i < view.grid.rank; i++) {
        const uint32_t input = Shape::materials ? i : view.grid.axes[i].input;
        if (input < view.inputs)
            a.in[i] = work.batch.in[input];
    }
    std::copy_n(work.batch.out, view.outputs, a.out);
    std::copy_n(plan.outputs, Shape::rank ? view.outputs : 0, a.outputs);

    /* No block may take so many points that its counts overflow. */
    constexpr size_t span = size_t{Shape::threads} * Shape::points;
    const size_t count = work.batch.count, resident = plan.cuda->multiprocessors * Shape::blocks;
    const size_t blocks = std::max(std::min((count + span - 1) / span, resident), count >> 31);
    void *list[] = {&a};
    check(cudaLaunchKernel(lookup<Shape>, static_cast<unsigned>(blocks), Shape::threads, list,
                           Shape::shared ? view.grid.tables_size : 0, work.stream()),
          "launching the lookup");
    return true;
}

/* Launches the first of the shapes that fits. */
template <class... Shapes>
bool launch_first(const eos_plan &plan, const device_batch &work) {
    return (try_launch<Shapes>(plan, work) || ...);
}

} // namespace eos
#endif
