/* One point at a time, inside your own loop or kernel: C11, C++11, CUDA, HIP, SYCL or OpenMP.
 *
 * Get a view with eos_plan_view and pass it by value. Nothing else here calls the library. Inputs
 * and outputs are in the plan's order and units, and any number of threads may use one view. Each
 * lookup returns the point's flags. Under the policy `error`, a point outside gives NaN and
 * EOS_FLAG_ERROR, and acting on that is up to you.
 *
 * Results have the bits of the batch call, whether or not the compiler fuses multiplies and adds.
 * Under -ffast-math they differ by rounding, so node values may not come back exactly, and flags
 * may differ at a singular derivative or an extrapolation that overflows. NaN, infinite and outside
 * inputs and holes are still flagged. NVRTC needs only --std=c++17 and the include path.
 *
 * The functions are qualified by EOS_INLINE, and a few large ones that must not be inlined by
 * EOS_OUTLINE. To use other qualifiers, define these before the first libeos header. In C both must
 * include `static`. Let EOS_INLINE force inlining, since that is what removes unused code. */
#ifndef EOS_INLINE_H
#define EOS_INLINE_H

#include "detail/answer/any.h"
#include "detail/answer/fluid_fields.h"

#ifdef __CUDACC_RTC__
typedef struct eos_view eos_view;
#else
#include "plan.h"

/* Fills a view, which may be copied freely and lasts as long as the plan. It fails if this header
 * does not belong to the library that is loaded. After any other failure, lookups in the view give
 * EOS_FLAG_WRONG_VIEW. */
static inline eos_status eos_plan_view(const eos_plan *plan, eos_view *view) {
    return eos_plan_view_for_layout(plan, view, EOS_VIEW_LAYOUT);
}

/* Fills a view of a block that you keep in the memory of any device. `block` is the size bytes that
 * a plan for the device "external" exported, in host memory; it is checked as by eos_plan_attach.
 * `copy` is the device's address of the same bytes, and is not read. Both must be aligned to
 * EOS_BLOCK_ALIGNMENT. The view lasts as long as the copy, and needs neither the plan nor `block`.
 * If a block is refused, lookups in the view give EOS_FLAG_WRONG_VIEW. */
static inline eos_status eos_plan_attach_view(eos_view *view, const void *block, size_t size,
                                              const void *copy) {
    return eos_plan_attach_view_for_layout(view, block, size, copy, EOS_VIEW_LAYOUT);
}
#endif

#define EOS_DETAIL_EXACT_USES (EOS_USES_INVERSE | EOS_USES_CUBIC)

EOS_INLINE eos_detail_scope eos_detail_shape_scope(eos_shape shape) {
    return eos_detail_scope_of(shape.rank, shape.uses & EOS_DETAIL_EXACT_USES,
                               shape.uses | EOS_DETAIL_LAYOUT_USES);
}

/* The least shape that a view fits. None fits a set whose materials are not all forward or all
 * inverse. */
EOS_INLINE eos_shape eos_view_shape(const eos_view *view) {
    const eos_shape shape = {view->grid.rank, view->outputs,
                             view->uses & ~(EOS_DETAIL_LAYOUT_USES | EOS_DETAIL_FLUID)};
    return shape;
}

/* Whether a view has this rank and this many outputs, is inverse or cubic exactly when the shape
 * says so, and uses nothing that the shape leaves out. */
EOS_INLINE int eos_view_fits(const eos_view *view, eos_shape shape) {
    /* A fluid reads fields that were not asked for, so their logarithms and holes do not count. */
    const uint32_t waived =
        EOS_DETAIL_FLUID | (view->uses_all & EOS_DETAIL_FLUID ? EOS_USES_LOG | EOS_USES_HOLES : 0);
    return view->layout == EOS_VIEW_LAYOUT && view->grid.rank == shape.rank &&
           view->outputs == shape.outputs && !(view->uses & EOS_DETAIL_MIXTURE) &&
           eos_detail_scope_fits(eos_detail_shape_scope(shape), shape.rank, view->uses & ~waived,
                                 view->uses_all);
}

EOS_INLINE uint32_t eos_detail_refuse(uint32_t flags, uint32_t outputs, double *out) {
    uint32_t k = 0;
    do
        out[k] = eos_detail_nan_where(1, 0);
    while (++k < outputs);
    return flags;
}

EOS_INLINE uint32_t eos_detail_eval(const eos_detail_context *c, uint32_t outputs, const double *in,
                                    double *out) {
    eos_detail_place place = eos_detail_place_inputs(c, in);
    uint32_t k = 0;
    do
        out[k] = eos_detail_answer(c, eos_detail_outputs(c) + k, &place);
    while (++k < outputs);
    return place.flags & EOS_DETAIL_PUBLIC_FLAGS;
}

EOS_INLINE uint32_t eos_detail_eval_as(const eos_view *view, const eos_detail_grid *grid,
                                       eos_shape shape, const double *in, double *out) {
    if (shape.uses & grid->uses & EOS_USES_FORMULA)
        return eos_detail_eval_formula(view->block, view->materials ? grid : eos_detail_grids(view),
                                       shape.outputs, in, out);
    if (shape.rank == 2 && EOS_SELDOM(grid->uses & EOS_DETAIL_FLUID)) {
        const double given[2] = {in[0],
                                 shape.uses & EOS_USES_BOUNDS && view->inputs < 2 ? 0 : in[1]};
        eos_detail_context c =
            eos_detail_context_of(view->block, view->materials ? grid : eos_detail_grids(view),
                                  eos_detail_shape_scope(shape));
        return shape.uses & EOS_DETAIL_BEYOND_FIELDS
                   ? eos_detail_eval_fluid(c.block, c.grid, shape.outputs, given, out)
               : EOS_DETAIL_ON_GPU
                   ? eos_detail_eval_fluid_fields(&c, shape.outputs, given, out)
                   : eos_detail_any_fluid_fields(c.block, c.grid, shape.outputs, given, out);
    }
    if (shape.uses & grid->uses & EOS_USES_PAIR)
        return eos_detail_eval_any(view->block, view->materials ? grid : eos_detail_grids(view),
                                   shape.outputs, in, out);
    eos_detail_context c = eos_detail_context_of(view->block, grid, eos_detail_shape_scope(shape));
    return eos_detail_eval(&c, shape.outputs, in, out);
}

/* The commonest lookup is so short that asking what else it might be would double its cost: fields
 * of a table of rank 2, by its axes in their order, at a point inside. Returns whether it was. */
EOS_INLINE int eos_detail_try_plain(const eos_view *view, uint32_t outputs, const double *in,
                                    double *out) {
#if defined(__GNUC__) && !defined(__CUDACC__)
    /* The compiler would warn of reading a second input where it can see that there is none. */
    if (__builtin_object_size(in, 0) < 2 * sizeof *in)
        return 0;
#endif
    eos_detail_context c =
        eos_detail_context_of(view->block, &view->grid,
                              eos_detail_scope_of(2, EOS_DETAIL_PAIRED, EOS_DETAIL_GENERAL_AXES));
    if (EOS_SELDOM(view->layout != EOS_VIEW_LAYOUT || view->plain != outputs || outputs == 0 ||
                   !eos_detail_is_usual(&c, 1, in[0]) || !eos_detail_is_usual(&c, 0, in[1])))
        return 0;
    const eos_detail_given given = {{in + 1, in, NULL}};
    eos_detail_place place;
    eos_detail_place_clear(&place);
    place.at[0].x = in[1];
    place.at[1].x = in[0];
    eos_detail_locate_points(&c, 1, &given, &place);
    out[0] = eos_detail_interpolate(&c, &place, 0).value;
    for (uint32_t k = 1; EOS_SELDOM(k < outputs); k++)
        out[k] = eos_detail_interpolate(&c, &place, k * view->grid.plane).value;
    return 1;
}

/* Evaluates one point of a plan made by eos_plan_create. The view of a set gives NaN and
 * EOS_FLAG_UNKNOWN_MATERIAL. */
EOS_INLINE uint32_t eos_view_eval(const eos_view *view, const double *in, double *out) {
    if (eos_detail_try_plain(view, view->plain, in, out))
        return 0;
    if (view->layout != EOS_VIEW_LAYOUT)
        return eos_detail_refuse(EOS_FLAG_WRONG_VIEW, 1, out);
    if (view->materials || (view->uses & EOS_DETAIL_MIXTURE))
        return eos_detail_refuse(view->materials ? EOS_FLAG_UNKNOWN_MATERIAL : EOS_FLAG_WRONG_VIEW,
                                 view->outputs, out);
#if EOS_DETAIL_ON_GPU
    /* A copy, so that the caller's own array can stay in registers. */
    const double given[3] = {view->inputs > 0 ? in[0] : 0, view->inputs > 1 ? in[1] : 0,
                             view->inputs > 2 ? in[2] : 0};
    in = given;
#endif
    return eos_detail_eval_grid(view->block, eos_detail_grids(view), view->outputs, in, out);
}

/* Evaluates one point of a plan made by eos_plan_create_set. An unknown id gives NaN and
 * EOS_FLAG_UNKNOWN_MATERIAL. */
EOS_INLINE uint32_t eos_view_eval_material(const eos_view *view, int32_t material, const double *in,
                                           double *out) {
    if (view->layout != EOS_VIEW_LAYOUT)
        return eos_detail_refuse(EOS_FLAG_WRONG_VIEW, 1, out);
    const eos_detail_grid *grid = eos_detail_find_material(view, material);
    if (!grid)
        return eos_detail_refuse(EOS_FLAG_UNKNOWN_MATERIAL, view->outputs, out);
    return eos_detail_eval_grid(view->block, grid, view->outputs, in, out);
}

/* The same two for a shape that is a constant: smaller and faster, with the same results. A view
 * that does not fit gives NaN and EOS_FLAG_WRONG_VIEW. */
EOS_INLINE uint32_t eos_view_eval_as(const eos_view *view, eos_shape shape, const double *in,
                                     double *out) {
    if (shape.rank == 2 && !(shape.uses & EOS_DETAIL_EXACT_USES) &&
        eos_detail_try_plain(view, shape.outputs, in, out))
        return 0;
    if (!eos_view_fits(view, shape))
        return eos_detail_refuse(EOS_FLAG_WRONG_VIEW, shape.outputs, out);
    if (view->materials)
        return eos_detail_refuse(EOS_FLAG_UNKNOWN_MATERIAL, shape.outputs, out);
    return eos_detail_eval_as(view, &view->grid, shape, in, out);
}

EOS_INLINE uint32_t eos_view_eval_material_as(const eos_view *view, eos_shape shape,
                                              int32_t material, const double *in, double *out) {
    if (!eos_view_fits(view, shape))
        return eos_detail_refuse(EOS_FLAG_WRONG_VIEW, shape.outputs, out);
    const eos_detail_grid *grid = eos_detail_find_material(view, material);
    if (!grid)
        return eos_detail_refuse(EOS_FLAG_UNKNOWN_MATERIAL, shape.outputs, out);
    return eos_detail_eval_as(view, grid, shape, in, out);
}

#endif
