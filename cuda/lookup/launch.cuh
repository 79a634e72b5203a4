/* Choosing a kernel for a batch, and setting its arguments. */
#ifndef EOS_CUDA_LOOKUP_LAUNCH_CUH
#define EOS_CUDA_LOOKUP_LAUNCH_CUH

#include "kernel.cuh"

#include <algorithm>

namespace eos {

/* What a kernel can have without asking, less room for its counts and its lists. */
constexpr size_t usual_shared_memory = 41 << 10;

/* A launch counts its points in 32 bits. */
constexpr size_t most_points = size_t{1} << 31;

/* Of values, in a table of rank 2 that has them in pairs. */
inline size_t pair_count(const eos_plan &plan) {
    const eos_detail_grid &grid = plan.view.grid;
    return std::min<size_t>(size_t{grid.axes[1].last + 2} * grid.axes[1].stride / 2,
                            (plan.block_size - grid.values) / sizeof(double2));
}

/* Values that shared memory has room for, beside the axes' arrays. */
inline size_t room_to_hold(const eos_plan &plan) {
    return (plan.cuda->shared_memory - plan.view.grid.tables_size) / sizeof(double);
}

template <class Shape>
bool fits(const eos_plan &plan, const device_batch &work) {
    const eos_view &view = plan.view;
    if ((Shape::rank && view.grid.rank != Shape::rank) || view.outputs > Shape::outputs ||
        (view.uses & ~(Shape::may | Shape::must)) || (Shape::must & ~view.uses_all) ||
        (view.materials > 0) != Shape::materials || (Shape::defers && !view.grid.guide.defers) ||
        (Shape::shared && view.grid.tables_size * Shape::blocks > plan.cuda->shared_memory))
        return false;
    /* Pairing up pays for one field that is too large for shared memory to hold half of it. */
    if (Shape::pairs_up && (view.outputs > 1 || pair_count(plan) <= 2 * room_to_hold(plan)))
        return false;
    const eos_batch &b = work.batch;
    const auto plain = [](const eos_array &array) { return eos_array_is_plain(&array); };
    return !Shape::plain ||
           (!b.counts && !work.tally && std::all_of(b.in, b.in + view.inputs, plain) &&
            std::all_of(b.out, b.out + view.outputs, plain));
}

/* Takes the solved axis out of the outputs, and finds the runs of fields among the others. */
template <class Shape>
void route_outputs(const eos_plan &plan, arguments<Shape> &a) {
    const auto is = [&](uint32_t i, uint32_t kind) {
        return a.outputs[i].kind == EOS_DETAIL_VALUE && a.outputs[i].sources[0].kind == kind;
    };
    const auto where = [&](uint32_t i) { return a.outputs[i].sources[0].where; };
    uint32_t &count = a.view.outputs = 0;
    for (uint32_t i = 0; i < plan.view.outputs; i++) {
        a.outputs[count] = plan.outputs[i];
        a.out[count] = a.out[i];
        if ((Shape::must & EOS_USES_INVERSE) && !a.solved.data && is(count, EOS_DETAIL_AXIS) &&
            where(count) == 0)
            a.solved = a.out[i];
        else
            count++;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t kind = a.outputs[i].sources[0].kind;
        uint32_t &run = a.runs[i];
        while ((kind == EOS_DETAIL_FIELD || kind == EOS_DETAIL_LOG_FIELD) && run < Shape::run &&
               i + run < count && is(i + run, kind) &&
               where(i + run) == where(i) + run * field_spacing<Shape>)
            run++;
    }
}

/* Holding values pays for a table that outgrows the first-level cache, but not by far, and for
 * enough points to repay the copy. */
template <class Shape>
void plan_holding(const eos_plan &plan, arguments<Shape> &a) {
    static_assert(!((Shape::may | Shape::must) & EOS_USES_INVERSE));
    const eos_detail_grid &grid = plan.view.grid;
    const size_t room = room_to_hold(plan), pairs = pair_count(plan), held = std::min(pairs, room);
    if (2 * pairs < room * 5 / 4 || pairs > 4 * room || a.count / a.residents < held)
        return;
    size_t farthest = 0;
    for (uint32_t i = 0; i < plan.view.outputs; i++)
        farthest = std::max<size_t>(farthest, a.outputs[i].sources[0].where);
    farthest += size_t{grid.axes[0].step} + grid.axes[1].stride;
    a.held_count = static_cast<uint32_t>(held);
    a.held_end = static_cast<uint32_t>(2 * held > farthest ? 2 * held - farthest : 0);
}

template <class Shape>
void launch_piece(const eos_plan &plan, arguments<Shape> a) {
    constexpr uint32_t span = Shape::threads * Shape::points;
    const uint32_t trips = (a.count + span - 1) / span;
    a.residents = std::min<uint32_t>(trips, plan.cuda->multiprocessors * Shape::blocks);
    const uint32_t rounds = trips / a.residents;
    a.split = rounds < 64 ? a.count : (rounds - rounds / 32) * a.residents * span;
    const uint32_t blocks = a.residents + (a.count - a.split + chunk<Shape> - 1) / chunk<Shape>;
    if constexpr (Shape::holds)
        plan_holding(plan, a);
    const size_t shared =
        Shape::shared ? plan.view.grid.tables_size + a.held_count * sizeof(double) : 0;
    if (shared > usual_shared_memory)
        check(cudaFuncSetAttribute(lookup<Shape>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                   static_cast<int>(plan.cuda->shared_memory)),
              "asking for shared memory");
    void *list[] = {&a};
    check(cudaLaunchKernel(reinterpret_cast<const void *>(lookup<Shape>), blocks, Shape::threads,
                           list, shared, static_cast<cudaStream_t>(a.batch.stream)),
          "launching the lookup");
}

template <class T>
void skip_piece(T *&data, ptrdiff_t stride) {
    if (data)
        data = reinterpret_cast<T *>(eos_element(data, stride, most_points));
}

template <class Shape>
bool try_launch(const eos_plan &plan, const device_batch &work) {
    if (!fits<Shape>(plan, work))
        return false;
    const eos_view &view = plan.view;
    arguments<Shape> a{};
    a.view = view;
    a.batch = work.batch;
    a.tally = work.tally;
    a.arrays = eos_detail_arrays_of(view.block, &view.grid);
    for (uint32_t i = 0; i < view.grid.rank; i++) {
        const uint32_t input = Shape::materials ? i : view.grid.axes[i].input;
        if (input < view.inputs)
            a.in[i] = work.batch.in[input];
    }
    std::copy_n(work.batch.out, view.outputs, a.out);
    if constexpr (Shape::run > 0)
        route_outputs(plan, a);

    for (size_t left = work.batch.count; left > 0; left -= a.count) {
        a.count = static_cast<uint32_t>(std::min(left, most_points));
        launch_piece(plan, a);
        if (left == a.count)
            break;
        for (eos_array &array : a.in)
            skip_piece(array.data, array.stride);
        for (eos_array &array : a.out)
            skip_piece(array.data, array.stride);
        skip_piece(a.solved.data, a.solved.stride);
        skip_piece(a.batch.flags, a.batch.flags_stride);
        skip_piece(a.batch.materials, a.batch.materials_stride);
    }
    return true;
}

/* Launches the first of the shapes that fits. */
template <class... Shapes>
bool launch_first(const eos_plan &plan, const device_batch &work) {
    return (try_launch<Shapes>(plan, work) || ...);
}

} // namespace eos
#endif
