/* The coordinate on the main axis at which the interpolant takes a given value.
 *
 * The guide names the few cells that can hold a root. Where those all rise or all fall there is at
 * most one, and bisection finds it. Only other points pay for a walk. The bracket is opened,
 * narrowed and closed in separate steps, so that each can be taken for many points in turn. */
#ifndef EOS_DETAIL_SOLVE_AXIS_H
#define EOS_DETAIL_SOLVE_AXIS_H

#include "walk.h"

/* Stands for the logarithm of a value that has none. */
#define EOS_DETAIL_LOG_OF_ZERO (-1e30)

typedef struct eos_detail_bracket {
    eos_lane target; /* as the field is stored */
    eos_lane_index entry, cell;
    eos_lane_index stride; /* of the next bisection; 0 when none is left */
} eos_detail_bracket;

EOS_INLINE int eos_detail_key_is_log(const eos_detail_context *c) {
    return eos_detail_uses(c, EOS_USES_LOG) && c->grid->key.kind == EOS_DETAIL_LOG_FIELD;
}

EOS_INLINE void eos_detail_open_bracket(const eos_detail_context *c, eos_lane value,
                                        eos_detail_place *place, eos_detail_bracket *b) {
    const eos_detail_grid *grid = c->grid;
    b->target = eos_detail_admit(eos_detail_reject_infinity(c, value), 1, &place->flags);
    if (eos_detail_key_is_log(c)) {
        const eos_lane shifted = b->target + grid->key.shift;
        const eos_lane_mask positive = shifted > 0.0;
        b->target = eos_lane_select(
            positive, eos_detail_log(eos_lane_select(positive, shifted, eos_lane_of(1))),
            eos_lane_of(EOS_DETAIL_LOG_OF_ZERO));
    }
    b->entry = eos_detail_guide_entry(c, place, b->target);
    b->cell = b->entry & EOS_DETAIL_GUIDE_FIRST;
    b->stride = eos_lane_select_index(
        (b->entry & EOS_DETAIL_GUIDE_UNORDERED) != 0, eos_lane_index_of(0),
        eos_lane_shift(eos_detail_guide_span(b->entry), eos_lane_index_of(1)));
}

/* Whether the root comes after this value of the field, or on a rising one at it. */
EOS_INLINE eos_lane_mask eos_detail_is_before(const eos_detail_bracket *b, eos_lane value) {
    return (value <= b->target) ^ ((b->entry & EOS_DETAIL_GUIDE_FALLING) != 0);
}

EOS_INLINE void eos_detail_narrow_bracket(const eos_detail_context *c,
                                          const eos_detail_place *place, eos_detail_bracket *b) {
    const eos_lane_index probe = eos_detail_min_index(b->cell + b->stride, c->grid->axes[0].last);
    const eos_lane value = eos_detail_stop_at(c, place, c->grid->key.where, probe).value;
    b->cell = eos_lane_select_index(eos_detail_is_before(b, value), probe, b->cell);
    b->stride = eos_lane_shift(b->stride, eos_lane_index_of(1));
}

/* The weight of a root that lies from `from` to `to`, given the field's values at the cell's ends.
 */
EOS_INLINE eos_lane eos_detail_solve_cell(const eos_detail_context *c,
                                          const eos_detail_coordinate *at, const eos_detail_ends *e,
                                          eos_lane target, eos_lane from, eos_lane to) {
    const eos_lane_mask open = from < to;
    const eos_lane zero = eos_lane_of(0);
    const eos_lane start = eos_lane_select(open, e->at[EOS_DETAIL_START].value, zero);
    const eos_lane end = eos_lane_select(open, e->at[EOS_DETAIL_END].value, eos_lane_of(1));
    target = eos_lane_select(open, target, zero);
    eos_lane t;
    if (eos_detail_uses(c, EOS_USES_CUBIC)) {
        const eos_detail_cubic cubic = eos_detail_hermite(
            at, start, end, eos_lane_select(open, e->at[EOS_DETAIL_START_SLOPE].value, zero),
            eos_lane_select(open, e->at[EOS_DETAIL_END_SLOPE].value, zero));
        t = eos_detail_solve_cubic(c, &cubic, target, from, to);
    } else {
        t = (target - start) / (end - start);
    }
    return eos_lane_min(eos_lane_select(open, t, from), eos_lane_of(EOS_DETAIL_BELOW_ONE));
}

/* Through the guide's cells, or the whole of a column that is extrapolated. In log space, the way
 * out and back in may have rounded the value, that of a plateau too. */
EOS_INLINE eos_detail_root_search eos_detail_begin_search(const eos_detail_context *c,
                                                          const eos_detail_place *place,
                                                          const eos_detail_bracket *b) {
    const eos_lane_mask beside = eos_detail_is_beside(c, place);
    const uint32_t top = c->grid->axes[0].last;
    const eos_lane_index first = b->entry & EOS_DETAIL_GUIDE_FIRST;
    const eos_lane_index last = eos_detail_min_index(first + eos_detail_guide_span(b->entry), top);
    eos_lane blur = eos_lane_of(0);
    if (eos_detail_key_is_log(c))
        blur =
            eos_lane_product(eos_detail_abs(b->target) + 1.0, eos_lane_of(8 * EOS_DETAIL_EPSILON));
    const eos_detail_root_search search = {
        b->target - blur,
        b->target + blur,
        0,
        eos_lane_select_index(beside, eos_lane_index_of(top), last),
        eos_lane_index_of(0),
        eos_detail_stop_at(c, place, c->grid->key.where,
                           eos_lane_select_index(beside, eos_lane_index_of(0), first))};
    return search;
}

/* Walks to the roots of the open lanes, and returns those that stay open.
 *
 * The first walk is for lanes of which the guide could not promise order. The second is for a value
 * that a forward lookup has rounded past an extreme: whatever that returns must have a root. */
EOS_INLINE eos_lane_mask eos_detail_walk_to_root(const eos_detail_context *c,
                                                 eos_detail_place *place,
                                                 const eos_detail_bracket *b, eos_lane_mask open,
                                                 eos_lane_mask trusted, eos_detail_root *root) {
    EOS_KEEP_LOOP
    for (int second = 0; second <= (eos_detail_key_is_log(c) || c->grid->guide.rounding > 0);
         second++) {
        const eos_lane_mask walks =
            open & eos_lane_not(second ? eos_detail_is_beside(c, place) : trusted);
        if (!eos_lane_any(walks))
            continue;
        eos_detail_root_search search = eos_detail_begin_search(c, place, b);
        search.rounding = second ? c->grid->guide.rounding : 0;
        eos_detail_keep_in_memory(c, &search);
        eos_detail_find_roots(c, place, walks, &search, root);
        place->flags |= eos_lane_when(search.count > 1, EOS_FLAG_MULTIPLE_ROOTS);
        open &= search.count == 0;
    }
    eos_detail_isolate_root(c, place, b->target, root);
    return open;
}

/* The node whose value is nearest to a target that has no root. `under` says that the target is on
 * the first node's side of a monotone column. */
EOS_INLINE eos_lane_index eos_detail_nearest_node(const eos_detail_context *c,
                                                  eos_detail_place *place,
                                                  const eos_detail_bracket *b, eos_lane_mask missed,
                                                  eos_lane_mask under) {
    const eos_lane_index end = eos_lane_when(eos_lane_not(under), c->grid->axes[0].last);
    const eos_lane_mask searched =
        missed & (((b->entry & EOS_DETAIL_GUIDE_MONOTONE) == 0) | eos_detail_is_beside(c, place));
    if (!eos_lane_any(searched))
        return end;
    const eos_detail_extremes column = eos_detail_find_extremes(c, place, c->grid->key.where);
    const eos_lane_mask low = b->target<column.least, high = b->target> column.greatest;
    /* The column has values on both sides of the target, or none at all. */
    if (eos_detail_uses(c, EOS_USES_HOLES))
        place->flags |= eos_lane_when(searched & ((low == high) | (column.least > column.greatest)),
                                      EOS_FLAG_HOLE | EOS_DETAIL_LOST);
    return eos_lane_select_index(
        searched, eos_lane_select_index(low, column.least_node, column.greatest_node), end);
}

/* Applies the main axis's outside policy to lanes that have no root and stand at a node. */
EOS_INLINE void eos_detail_miss_axis(const eos_detail_context *c, eos_detail_place *place,
                                     const eos_detail_ends *e, eos_lane target,
                                     eos_lane_mask missed) {
    const eos_detail_axis *axis = &c->grid->axes[0];
    eos_detail_coordinate *at = &place->at[0];
    const eos_lane_mask lower_half = at->cell + at->cell < eos_lane_index_of(axis->last);
    const eos_lane_index policy = eos_lane_when(missed & lower_half, axis->below) |
                                  eos_lane_when(missed & eos_lane_not(lower_half), axis->above);
    place->flags |= policy;
    if (!eos_detail_uses(c, EOS_USES_EXTRAPOLATE))
        return;
    const eos_lane_mask wanted = missed & ((policy & EOS_DETAIL_CLAMPED(0)) == 0);
    const eos_lane slope = eos_detail_unless_hole(c, eos_detail_blend(c, 0, at, e).slope[0]);
    const eos_lane t =
        eos_detail_ratio(target - eos_detail_unless_hole(c, e->at[EOS_DETAIL_START].value), slope);
    const eos_lane_mask at_end = (at->cell == 0) | (at->cell == eos_lane_index_of(axis->last));
    eos_lane_mask reaches = wanted & at_end & (slope != 0.0) & (t < 0.0);
    if (eos_detail_key_is_log(c))
        reaches &= target != EOS_DETAIL_LOG_OF_ZERO;
    at->t = eos_lane_select(reaches, t, at->t);
    place->flags |= eos_lane_when(wanted & eos_lane_not(reaches), EOS_DETAIL_CLAMPED(0));
}

/* For lanes among which some have no root strictly inside the cell that bisection ended in. */
EOS_INLINE void eos_detail_close_doubtful(const eos_detail_context *c, const eos_detail_bracket *b,
                                          eos_lane_mask trusted, eos_lane_mask inside,
                                          eos_lane start, eos_lane end, eos_detail_place *place) {
    eos_detail_coordinate *at = &place->at[0];
    const eos_lane zero = eos_lane_of(0);
    const eos_lane_mask on_start = trusted & (start == b->target);
    const eos_lane_mask on_end = trusted & (end == b->target) & eos_lane_not(on_start) &
                                 (b->cell < eos_lane_index_of(c->grid->axes[0].last));
    const eos_lane_mask lost = (place->flags & EOS_DETAIL_LOST) != 0;
    const eos_lane_mask under = eos_lane_not(eos_detail_is_before(b, start));
    eos_detail_root root = {b->cell + eos_lane_when(on_end, 1), eos_lane_index_of(0), zero,
                            eos_lane_select(inside, eos_lane_of(1), zero), lost};
    eos_detail_keep_in_memory(c, &root);
    const eos_lane_mask missed = eos_detail_walk_to_root(
        c, place, b, eos_lane_not(inside | on_start | on_end | lost), trusted, &root);
    if (eos_lane_any(missed))
        root.cell = eos_lane_select_index(
            missed, eos_detail_nearest_node(c, place, b, missed, under), root.cell);

    const eos_detail_ends e =
        eos_detail_cell_ends(c, place, c->grid->key.where, eos_detail_offset(c, place, root.cell));
    eos_detail_keep_in_memory(c, &e);
    const eos_lane_mask on_node = (root.from == 0.0) & (e.at[EOS_DETAIL_START].value == b->target);
    eos_detail_enter_cell(c, 0, root.cell, at);
    at->t = eos_detail_solve_cell(c, at, &e, b->target, root.from,
                                  eos_lane_select(on_node, zero, root.to));
    if (eos_lane_any(missed))
        eos_detail_miss_axis(c, place, &e, b->target, missed);
}

EOS_INLINE void eos_detail_close_bracket(const eos_detail_context *c, const eos_detail_bracket *b,
                                         eos_detail_place *place) {
    eos_detail_coordinate *at = &place->at[0];
    const eos_detail_ends e =
        eos_detail_cell_ends(c, place, c->grid->key.where, eos_detail_offset(c, place, b->cell));
    eos_detail_keep_in_memory(c, &e);
    const eos_lane start = eos_detail_unless_hole(c, e.at[EOS_DETAIL_START].value);
    const eos_lane end = eos_detail_unless_hole(c, e.at[EOS_DETAIL_END].value);
    const eos_lane_mask trusted = ((b->entry & EOS_DETAIL_GUIDE_UNORDERED) == 0) &
                                  eos_lane_not(eos_detail_is_beside(c, place));
    const eos_lane_mask inside =
        trusted & ((start <= b->target) ^ (end <= b->target)) & (end != b->target);
    if (EOS_SELDOM(eos_lane_any(eos_lane_not(inside)))) {
        eos_detail_close_doubtful(c, b, trusted, inside, start, end, place);
    } else {
        eos_detail_enter_cell(c, 0, b->cell, at);
        at->t = eos_detail_solve_cell(c, at, &e, b->target, eos_lane_of(0), eos_lane_of(1));
    }
    if (eos_detail_uses(c, EOS_USES_HOLES | EOS_USES_EXTRAPOLATE))
        at->t = eos_lane_select((place->flags & EOS_DETAIL_LOST) != 0, eos_lane_of(0), at->t);
    at->x = eos_detail_position(c, 0, at);
    place->offset = eos_detail_offset(c, place, at->cell);
}

#endif
