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
constexpr size_t usual_shared_memory = 47 << 10;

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

/* A thread's point p of a trip is point first + p * threads of the batch. */
template <class Shape>
__device__ __forceinline__ double read_input(const eos_array &array, size_t first, int p) {
    if constexpr (Shape::plain)
        return load_once(static_cast<const double *>(array.data) + first + p * Shape::threads);
    else
        return eos_array_get(&array, first + p * Shape::threads);
}

template <class Shape>
__device__ __forceinline__ void write_output(const eos_array &array, size_t first, int p,
                                             double value) {
    if constexpr (Shape::plain)
        __stcs(static_cast<double *>(const_cast<void *>(array.data)) + first + p * Shape::threads,
               value);
    else
        eos_array_set(&array, first + p * Shape::threads, value);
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

/* A thread's points in one trip. */
template <class Shape>
struct trip {
    size_t first;
    int count; /* of those that the batch has; the others are 1, and are not written */
    double given[Shape::points * EOS_MAX_RANK];

    __device__ __forceinline__ void read(const arguments<Shape> &a, size_t start) {
        first = start;
        count = Shape::points;
        if (EOS_SELDOM(first + (Shape::points - 1) * Shape::threads >= a.batch.count))
            count = first < a.batch.count
                        ? static_cast<int>(a.batch.count - first - 1) / Shape::threads + 1
                        : 0;
#pragma unroll
        for (int p = 0; p < Shape::points; p++)
#pragma unroll
            for (uint32_t i = 0; i < EOS_MAX_RANK; i++) {
                const bool exists = Shape::rank ? i < Shape::rank : a.in[i].data != nullptr;
                given[EOS_MAX_RANK * p + i] =
                    exists && p < count ? read_input<Shape>(a.in[i], first, p) : 1;
            }
    }
};

template <class Shape>
__device__ __forceinline__ void answer_output(const arguments<Shape> &a,
                                              const eos_detail_context &c, const trip<Shape> &t,
                                              uint32_t i, eos_detail_place *places) {
    const eos_detail_output *output =
        Shape::rank && !Shape::materials ? &a.outputs[i] : eos_detail_outputs(&c) + i;
    double values[Shape::points];
    if (output->kind == EOS_DETAIL_VALUE && output->sources[0].kind == EOS_DETAIL_FIELD) {
        /* The usual output, with no branch between its points' loads. */
#pragma unroll
        for (int p = 0; p < Shape::points; p++)
            values[p] = eos_detail_deliver(
                &c, eos_detail_interpolate(&c, &places[p], output->sources[0].where).value,
                &places[p].flags);
    } else {
#pragma unroll
        for (int p = 0; p < Shape::points; p++)
            values[p] = eos_detail_answer(&c, output, &places[p]);
    }
#pragma unroll
    for (int p = 0; p < Shape::points; p++)
        if (p < t.count)
            write_output<Shape>(a.out[i], t.first, p, values[p]);
}

template <class Shape>
__device__ __forceinline__ void answer(const arguments<Shape> &a, const eos_detail_context &c,
                                       const trip<Shape> &t, uint32_t *flags) {
    eos_detail_place places[Shape::points];
    eos_detail_place_points(&c, Shape::points, t.given, places);
    /* Where the code is small, the first outputs get their own, which needs no index. */
    constexpr uint32_t unrolled = Shape::plain && !(Shape::must & EOS_USES_CUBIC) ? 3 : 0;
    if constexpr (unrolled > 0) {
#pragma unroll
        for (uint32_t i = 0; i < unrolled; i++)
            if (i == 0 || i < a.view.outputs)
                answer_output(a, c, t, i, places);
    }
#pragma unroll 1
    for (uint32_t i = unrolled; i < a.view.outputs; i++)
        answer_output(a, c, t, i, places);
#pragma unroll
    for (int p = 0; p < Shape::points; p++)
        flags[p] = places[p].flags & EOS_DETAIL_PUBLIC_FLAGS;
}

template <class Shape>
__device__ __forceinline__ void answer_material(const arguments<Shape> &a, const trip<Shape> &t,
                                                uint32_t *flags) {
    static_assert(Shape::points == 1);
    const eos_detail_grid *grid =
        eos_detail_find_material(&a.view, eos_batch_material(&a.batch, t.first));
    if (!grid) {
        for (uint32_t i = 0; i < a.view.outputs; i++)
            write_output<Shape>(a.out[i], t.first, 0, eos_detail_nan_where(1, 0));
        *flags = EOS_FLAG_UNKNOWN_MATERIAL;
        return;
    }
    trip<Shape> by_slot = t;
#pragma unroll
    for (int slot = 0; slot < EOS_MAX_RANK; slot++) {
        const uint32_t i = grid->axes[slot].input;
        by_slot.given[slot] = i == 0 ? t.given[0] : i == 1 ? t.given[1] : t.given[2];
    }
    answer(a, eos_detail_context_of(a.view.block, grid, Shape::rank, Shape::may, Shape::must),
           by_slot, flags);
}

/* Copies the axes' arrays to shared memory, and returns where. */
template <class Shape>
__device__ __forceinline__ const unsigned char *share_tables(const eos_detail_context &c) {
    extern __shared__ uint4 tables[];
#pragma unroll 2
    for (uint32_t i = threadIdx.x; i < c.grid->tables_size / sizeof(uint4); i += Shape::threads)
        tables[i] = reinterpret_cast<const uint4 *>(c.tables)[i];
    /* Hidden from the compiler, which would work the address out again at every use. */
    auto address = static_cast<uint32_t>(__cvta_generic_to_shared(tables));
    asm volatile("" : "+r"(address));
    return static_cast<const unsigned char *>(__cvta_shared_to_generic(address));
}

template <class Shape>
__global__ void __launch_bounds__(Shape::threads, Shape::blocks)
    lookup(const __grid_constant__ arguments<Shape> a) {
    __shared__ block_counts counts;
    constexpr size_t span = size_t{Shape::threads} * Shape::points;
    trip<Shape> next;
    next.read(a, blockIdx.x * span + threadIdx.x);

    eos_detail_context c =
        eos_detail_context_of(a.view.block, &a.view.grid, Shape::rank, Shape::may, Shape::must);
    if constexpr (Shape::shared)
        c.tables = share_tables<Shape>(c);
    const bool counting = !Shape::plain && (a.batch.counts || a.tally);
    if (counting && threadIdx.x <= 32)
        counts.sums[threadIdx.x] = 0;
    __syncthreads();

    while (next.count > 0) {
        /* The next trip's loads are under way while this one is worked out. */
        const trip<Shape> now = next;
        next.read(a, now.first + gridDim.x * span);
        uint32_t flags[Shape::points];
        if constexpr (Shape::materials)
            answer_material(a, now, flags);
        else
            answer(a, c, now, flags);
        if (!a.batch.flags && !counting)
            continue;
#pragma unroll
        for (int p = 0; p < Shape::points; p++) {
            if (a.batch.flags && p < now.count)
                __stcs(eos_batch_flags(&a.batch, now.first + p * Shape::threads), flags[p]);
            if (counting && p < now.count)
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
        (Shape::shared && view.grid.tables_size * Shape::blocks > plan.cuda->shared_memory))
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
    if (Shape::shared && view.grid.tables_size > usual_shared_memory)
        check(cudaFuncSetAttribute(lookup<Shape>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                   static_cast<int>(plan.cuda->shared_memory)),
              "asking for shared memory");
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
