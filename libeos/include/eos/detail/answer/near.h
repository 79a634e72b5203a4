/* A state that is probably in the same cell of the table as the one before it.
 *
 * One lookup is a chain of loads, each of which waits for the last: the column, the guide's entry,
 * the bisection, the cell. With a hint the processor starts on the cell at once, and the rest only
 * confirms it. These are the steps of solve/axis.h, so the bits are the same. */
#ifndef EOS_DETAIL_ANSWER_NEAR_H
#define EOS_DETAIL_ANSWER_NEAR_H

#include "state.h"

/* Whether the root is strictly inside the bracket's cell, whose ends it gives. */
EOS_INLINE int eos_detail_cell_holds(const eos_detail_context *c, const eos_detail_place *place,
                                     const eos_detail_bracket *b, eos_detail_ends *e) {
    *e = eos_detail_cell_ends(c, place, c->grid->key.where, eos_detail_offset(c, place, b->cell));
    const double start = e->at[EOS_DETAIL_START].value, end = e->at[EOS_DETAIL_END].value;
    return (start < b->target && b->target < end) || (end < b->target && b->target < start);
}

/* Places a point that is inside the table and has one root, and returns whether it is one. cells
 * is the hint, by direction: any numbers at all. */
EOS_INLINE int eos_detail_place_near(const eos_detail_context *c, double rho, double value,
                                     uint32_t *cells, eos_detail_place *place) {
    const eos_detail_axis *axes = c->grid->axes;
    if (EOS_SELDOM(!eos_detail_is_usual(c, 1, rho)))
        return 0;
    eos_detail_place_clear(place);
    place->at[1].x = rho;
    uint32_t cell = cells[0], column = cells[1];
    const double *nodes = eos_detail_doubles(c, axes[1].nodes);
    if (column >= axes[1].last || rho < eos_lane_load(nodes, 0, column, 2) ||
        rho >= eos_lane_load(nodes, 2, column, 2)) {
        cells[1] = column = eos_detail_search(c, &axes[1], axes[1].search == EOS_DETAIL_FLAT, rho);
        cell = axes[0].last; /* scattered points would pay for a second wrong guess */
    }
    place->at[1].cell = column;
    eos_detail_find_weight(c, 1, EOS_DETAIL_BY_LENGTH, place);

    eos_detail_bracket b;
    eos_detail_open_bracket(c, value, place, &b);
    if (EOS_SELDOM(place->flags || (b.entry & EOS_DETAIL_GUIDE_UNORDERED)))
        return 0;
    /* The cells that can hold a root all rise or all fall, so only one of them does. */
    eos_detail_bracket hinted = b;
    hinted.cell = cell;
    eos_detail_ends e;
    if (hinted.cell >= axes[0].last || !eos_detail_cell_holds(c, place, &hinted, &e)) {
        while (b.stride)
            eos_detail_narrow_bracket(c, place, &b);
        if (EOS_SELDOM(!eos_detail_cell_holds(c, place, &b, &e)))
            return 0;
        cells[0] = hinted.cell = b.cell;
    }
    eos_detail_coordinate *at = &place->at[0];
    at->cell = hinted.cell;
    at->t = eos_detail_solve_cell(c, at, &e, b.target, 0, 1);
    at->x = eos_detail_position(c, 0, at);
    place->offset = eos_detail_offset(c, place, at->cell);
    return 1;
}

/* Writes every member and returns 1, or leaves the point to eos_detail_find_state. Inside the table
 * it makes no difference whether the plan extrapolates. */
EOS_INLINE int eos_detail_find_state_near(const struct eos_model_view *view, uint32_t question,
                                          double rho, double value, uint32_t *cells,
                                          double *members) {
    if (EOS_SELDOM(!(view->inline_calls & eos_detail_call_bit(question, 2))))
        return 0;
    const eos_detail_grid *grid =
        question == EOS_DETAIL_FROM_RHO_E ? &view->grid : eos_detail_question_grid(view, question);
    eos_detail_scope scope = eos_detail_state_scope(question, 2, 1);
    scope.maybe = EOS_DETAIL_GENERAL_AXES;
    if (!eos_detail_scope_fits(scope, 2, grid->uses & ~EOS_USES_EXTRAPOLATE, grid->uses))
        return 0;
    eos_detail_context c = eos_detail_context_of(view->block, grid, scope);
    eos_detail_place place;
    if (!eos_detail_place_near(&c, rho, value, cells, &place))
        return 0;
    eos_detail_members_on_isochores(&c, question, view->fields, &place, members);
    return 1;
}

#endif
