/* The steps for any plan at all, as calls, for inline code that has met a case that it was not
 * compiled for. They take the grid in the block: the address of a view's own copy would move a
 * kernel's whole view into local memory. */
#ifndef EOS_DETAIL_ANSWER_ANY_H
#define EOS_DETAIL_ANSWER_ANY_H

#include "../solve/pair.h"
#include "fluid.h"
#include "formula.h"
#include "pair_slopes.h"
#include "steps.h"

/* With a constant rank, a choice among registers rather than an index into memory. */
EOS_INLINE double eos_detail_input(const eos_detail_context *c, const double *in, int dir) {
    const uint32_t k = c->grid->axes[dir].input;
    if (c->scope.rank == 0 || eos_detail_may_use(c, EOS_USES_BOUNDS))
        return k < c->grid->inputs ? in[k] : 0;
    return c->scope.rank > 2 && k == 2 ? in[2] : c->scope.rank > 1 && k == 1 ? in[1] : in[0];
}

/* Places a point whose inputs are in the plan's order. */
EOS_INLINE eos_detail_place eos_detail_place_inputs(const eos_detail_context *c, const double *in) {
    const double given[3] = {eos_detail_input(c, in, 0), eos_detail_input(c, in, 1),
                             eos_detail_input(c, in, 2)};
    return eos_detail_place_point(c, given);
}

EOS_OUTLINE void eos_detail_place_by_axes(const unsigned char *block, const eos_detail_grid *grid,
                                          const double *in, eos_detail_place *place) {
    eos_detail_context c = eos_detail_any_context(block, grid);
    const double given[3] = {eos_detail_input(&c, in, 0), eos_detail_input(&c, in, 1),
                             eos_detail_input(&c, in, 2)};
    const eos_detail_given along = {{given, given + 1, given + 2}};
    eos_detail_place_points(&c, 1, &along, place);
}

EOS_INLINE void eos_detail_any_place(const unsigned char *block, const eos_detail_grid *grid,
                                     const double *in, eos_detail_place *place) {
    if (grid->uses & EOS_USES_PAIR)
        eos_detail_place_pair(block, grid, in, place);
    else
        eos_detail_place_by_axes(block, grid, in, place);
}

EOS_OUTLINE double eos_detail_answer_by_axes(const unsigned char *block,
                                             const eos_detail_grid *grid, uint32_t k,
                                             eos_detail_place *place) {
    eos_detail_context c = eos_detail_any_context(block, grid);
    return eos_detail_answer(&c, eos_detail_outputs(&c) + k, place);
}

/* Output k, which adds to the place's flags. */
EOS_INLINE double eos_detail_any_answer(const unsigned char *block, const eos_detail_grid *grid,
                                        uint32_t k, eos_detail_place *place) {
    eos_detail_context c = eos_detail_any_context(block, grid);
    const eos_detail_output *output = eos_detail_outputs(&c) + k;
    if (!(grid->uses & EOS_USES_PAIR) || output->kind != EOS_DETAIL_DERIVATIVE)
        return eos_detail_answer_by_axes(block, grid, k, place);
    const double slope =
        eos_detail_deliver(&c, eos_detail_pair_derivative(block, grid, output, place),
                           output->hole_flag, &place->flags);
    return eos_detail_limit(&output->limits, slope, &place->flags);
}

EOS_OUTLINE uint32_t eos_detail_eval_any(const unsigned char *block, const eos_detail_grid *grid,
                                         uint32_t outputs, const double *in, double *out) {
    eos_detail_place place;
    eos_detail_any_place(block, grid, in, &place);
    EOS_KEEP_LOOP
    for (uint32_t k = 0; k < outputs; k++)
        out[k] = eos_detail_any_answer(block, grid, k, &place);
    return place.flags & EOS_DETAIL_PUBLIC_FLAGS;
}

EOS_INLINE uint32_t eos_detail_eval_grid(const unsigned char *block, const eos_detail_grid *grid,
                                         uint32_t outputs, const double *in, double *out) {
    if (grid->uses & EOS_USES_FORMULA)
        return eos_detail_eval_formula(block, grid, outputs, in, out);
    if (grid->uses & EOS_DETAIL_FLUID)
        return eos_detail_eval_fluid(block, grid, outputs, in, out);
    return eos_detail_eval_any(block, grid, outputs, in, out);
}

#endif
