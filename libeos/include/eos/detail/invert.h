/* The coordinate on the main axis at which the interpolant takes a given value.
 *
 * A guide, indexed by the column of cells and by the bits of the value, names the few cells that
 * can hold a root. Where those all rise or all fall there is at most one, and bisection finds it.
 * Only other points pay for a scan. The three steps are apart so that a CPU can take each for many
 * points in turn. */
#ifndef EOS_DETAIL_INVERT_H
#define EOS_DETAIL_INVERT_H

#include "scan.h"

/* Newton's method needs about five; one that starts beside a level end needs up to sixty. */
#define EOS_DETAIL_MOST_ITERATIONS 128

typedef struct eos_detail_bracket {
    eos_lane target; /* as the field is stored */
    eos_lane_index entry, cell;
    eos_lane_index stride; /* of the next bisection; 0 when none is left */
} eos_detail_bracket;

EOS_INLINE eos_lane_index eos_detail_guide_bucket(const eos_detail_guide *guide, eos_lane height) {
    const eos_lane key = eos_detail_clamp(height, guide->low, guide->high);
    return eos_lane_top(eos_lane_to_bits(key), eos_lane_index_of(guide->shift)) - guide->first_key;
}

EOS_INLINE eos_lane eos_detail_upper_half(eos_lane x) {
    return eos_lane_from_bits(eos_lane_to_bits(x) & 0xffffffff00000000U);
}

EOS_INLINE eos_lane eos_detail_floor_edge(const eos_detail_context *c,
                                          const eos_detail_place *place, uint32_t end,
                                          eos_lane_index *row) {
    eos_lane start, rise;
    eos_lane_load_pair(c->arrays.floors + (end ? 2 : 0), 0, eos_detail_guide_column(c, place),
                       eos_detail_floor_size(eos_detail_rank(c)), &start, &rise);
    *row = (eos_lane_index)(eos_lane_to_bits(rise) & 0xffffffffU);
    if (eos_detail_rank(c) == 1)
        return start;
    return start + eos_lane_product(place->at[1].t, eos_detail_upper_half(rise));
}

/* The guide's entry for a value in the point's column. */
EOS_INLINE eos_lane_index eos_detail_guide_entry(const eos_detail_context *c,
                                                 const eos_detail_place *place, eos_lane value) {
    const eos_detail_guide *guide = &c->grid->guide;
    eos_lane_index row, unused;
    eos_lane base = eos_detail_floor_edge(c, place, 0, &row);
    if (eos_detail_rank(c) > 2)
        base = eos_detail_lerp(base, eos_detail_floor_edge(c, place, 1, &unused), place->at[2].t);
    return eos_lane_load_index(c->arrays.entries,
                               row + eos_detail_guide_bucket(guide, value - base));
}

EOS_INLINE eos_lane_index eos_detail_guide_span(eos_lane_index entry) {
    return eos_lane_index_of(1)
           << (eos_lane_shift(entry, eos_lane_index_of(EOS_DETAIL_GUIDE_STEPS_SHIFT)) & 31);
}

EOS_INLINE void eos_detail_open_bracket(const eos_detail_context *c, eos_lane value,
                                        eos_detail_place *place, eos_detail_bracket *b) {
    const eos_detail_grid *grid = c->grid;
    b->target = eos_detail_admit(value, 1, &place->flags);
    if (eos_detail_uses(c, EOS_USES_LOG) && grid->key.kind == EOS_DETAIL_LOG_FIELD) {
        const eos_lane shifted = b->target + grid->key.shift;
        const eos_lane_mask positive = shifted > 0.0;
        b->target = eos_lane_select(
            positive, eos_detail_log(eos_lane_select(positive, shifted, eos_lane_of(1))),
            eos_lane_of(-1e30));
    }
    b->entry = eos_detail_guide_entry(c, place, b->target);
    b->cell = b->entry & EOS_DETAIL_GUIDE_FIRST;
    b->stride = eos_lane_select_index(
        (b->entry & EOS_DETAIL_GUIDE_DIRTY) != 0, eos_lane_index_of(0),
        eos_lane_shift(eos_detail_guide_span(b->entry), eos_lane_index_of(1)));
}

/* Whether the root comes after this value of the field, or on a rising one at it. */
EOS_INLINE eos_lane_mask eos_detail_is_before(const eos_detail_bracket *b, eos_lane value) {
    return (value <= b->target) ^ ((b->entry & EOS_DETAIL_GUIDE_FALLING) != 0);
}

EOS_INLINE void eos_detail_narrow_bracket(const eos_detail_context *c,
                                          const eos_detail_place *place, eos_detail_bracket *b) {
    const eos_lane_index probe = eos_detail_min_index(b->cell + b->stride, c->grid->axes[0].last);
    const eos_lane_index offset = eos_detail_offset(c, place, probe);
    const eos_lane value = eos_detail_unless_hole(
        c, eos_detail_at_node(c, place, c->grid->key.where, offset, EOS_DETAIL_START).value);
    b->cell = eos_lane_select_index(eos_detail_is_before(b, value), probe, b->cell);
    b->stride = eos_lane_shift(b->stride, eos_lane_index_of(1));
}

/* Newton's method on a monotone piece of a cubic, kept inside a bracket. Each lane stops by its own
 * test, so that its result does not depend on its neighbours. */
EOS_INLINE eos_lane eos_detail_solve_cubic(const eos_detail_cubic *cubic, eos_lane target,
                                           eos_lane from, eos_lane to) {
    const eos_lane rise = target - cubic->start;
    const eos_lane before = eos_lane_fma(eos_detail_cubic_chord(cubic, from), from, -rise);
    const eos_lane after = eos_lane_fma(eos_detail_cubic_chord(cubic, to), to, -rise);
    const eos_lane_mask rising = after > before;
    const eos_lane secant = eos_detail_clamp(eos_detail_ratio(before, before - after), 0, 1);
    eos_lane t = eos_lane_min(eos_lane_fma(secant, to - from, from), to);
    eos_lane_mask active = from < to;
    EOS_KEEP_LOOP
    for (int i = 0; i < EOS_DETAIL_MOST_ITERATIONS && eos_lane_any(active); i++) {
        const eos_lane miss = eos_lane_fma(eos_detail_cubic_chord(cubic, t), t, -rise);
        const eos_lane_mask past = (miss > 0.0) == rising;
        from = eos_lane_select(past, from, t);
        to = eos_lane_select(past, t, to);
        const eos_lane newton = t - eos_detail_ratio(miss, eos_detail_cubic_slope(cubic, t));
        const eos_lane middle = (from + to) * 0.5;
        active &= (eos_detail_abs(miss) > eos_detail_abs(rise) * 0x1p-52) & (newton != t) &
                  (middle > from) & (middle < to);
        t = eos_lane_select(active,
                            eos_lane_select((newton > from) & (newton < to), newton, middle), t);
    }
    return t;
}

/* The weight of a root, given the field's values at the ends of its cell. */
EOS_INLINE eos_lane eos_detail_solve_cell(const eos_detail_context *c,
                                          const eos_detail_coordinate *at, const eos_detail_ends *e,
                                          eos_lane target, const eos_detail_root *root) {
    const eos_lane_mask open = root->from < root->to;
    const eos_lane zero = eos_lane_of(0);
    const eos_lane start = eos_lane_select(open, e->at[EOS_DETAIL_START].value, zero);
    const eos_lane end = eos_lane_select(open, e->at[EOS_DETAIL_END].value, eos_lane_of(1));
    target = eos_lane_select(open, target, zero);
    eos_lane t;
    if (eos_detail_uses(c, EOS_USES_CUBIC)) {
        const eos_detail_cubic cubic = eos_detail_hermite(
            at, start, end, eos_lane_select(open, e->at[EOS_DETAIL_START_SLOPE].value, zero),
            eos_lane_select(open, e->at[EOS_DETAIL_END_SLOPE].value, zero));
        t = eos_detail_solve_cubic(&cubic, target, root->from, root->to);
    } else {
        t = (target - start) / (end - start);
    }
    return eos_lane_min(eos_lane_select(open, t, root->from), eos_lane_of(EOS_DETAIL_BELOW_ONE));
}

/* Finds the root of each lane that bisection left open, or else its nearest node. Returns the
 * lanes that have no root. `under` says that the target is on the first node's side of a monotone
 * column. */
EOS_INLINE eos_lane_mask eos_detail_resolve(const eos_detail_context *c, eos_detail_place *place,
                                            const eos_detail_bracket *b, eos_lane_mask open,
                                            eos_lane_mask under, eos_detail_root *root) {
    const eos_detail_axis *axis = &c->grid->axes[0];
    const eos_lane_index zero = eos_lane_index_of(0), top = eos_lane_index_of(axis->last);
    const eos_lane_mask beside = eos_detail_is_beside(c, place);
    const eos_lane_mask monotone =
        ((b->entry & EOS_DETAIL_GUIDE_MONOTONE) != 0) & eos_lane_not(beside);
    const eos_lane_mask dirty = ((b->entry & EOS_DETAIL_GUIDE_DIRTY) != 0) & eos_lane_not(beside);
    root->cell = eos_lane_select_index(open, eos_lane_select_index(under, zero, top), root->cell);
    root->to = eos_lane_select(open, eos_lane_of(0), root->to);

    /* First the guide's cells; then, to find the nearest node, the whole column. */
    eos_lane_index first = b->entry & EOS_DETAIL_GUIDE_FIRST;
    eos_lane_index last = eos_detail_min_index(first + eos_detail_guide_span(b->entry), axis->last);
    eos_lane_mask active = open & dirty;
    EOS_KEEP_LOOP
    for (int pass = 0; pass < 2 && eos_lane_any(active | (open & eos_lane_not(monotone))); pass++) {
        const eos_detail_survey s =
            eos_detail_scan(c, place, c->grid->key.where, 1, b->target, active, first, last);
        const eos_lane_mask found = s.root_count != 0;
        const eos_lane_mask low = b->target < s.least;
        const eos_lane_mask high = b->target > s.greatest;
        const eos_lane_index nearest = eos_lane_select_index(low, s.least_node, s.greatest_node);
        root->cell = eos_lane_select_index(
            active, eos_lane_select_index(found, s.root.cell, nearest), root->cell);
        root->from = eos_lane_select(found, s.root.from, root->from);
        root->to = eos_lane_select(found, s.root.to, root->to);
        place->flags |= eos_lane_when(s.root_count > 1, EOS_FLAG_MULTIPLE_ROOTS);
        open &= eos_lane_not(found);
        if (pass == 1 && eos_detail_uses(c, EOS_USES_HOLES)) {
            /* The column has values on both sides of the target, or none at all. */
            const eos_lane_mask hidden = (low == high) | (s.least > s.greatest);
            place->flags |= eos_lane_when(active & open & hidden, EOS_FLAG_HOLE | EOS_DETAIL_LOST);
        }
        active = open & eos_lane_not(monotone);
        first = zero;
        last = top;
    }
    return open;
}

/* Applies the main axis's outside policy to lanes that have no root and stand at a node. */
EOS_INLINE void eos_detail_miss(const eos_detail_context *c, eos_detail_place *place,
                                const eos_detail_ends *e, eos_lane target, eos_lane_mask missed) {
    const eos_detail_axis *axis = &c->grid->axes[0];
    eos_detail_coordinate *at = &place->at[0];
    const eos_lane_mask lower_half = at->cell + at->cell < eos_lane_index_of(axis->last);
    const eos_lane_index policy = eos_lane_when(missed & lower_half, axis->below) |
                                  eos_lane_when(missed & eos_lane_not(lower_half), axis->above);
    place->flags |= policy;
    if (!eos_detail_uses(c, EOS_USES_EXTRAPOLATE))
        return;
    const eos_lane_mask wanted = missed & ((policy & EOS_DETAIL_PINNED(0)) == 0);
    const eos_lane slope = eos_detail_unless_hole(c, eos_detail_blend(c, 0, at, e).slope[0]);
    const eos_lane t =
        eos_detail_ratio(target - eos_detail_unless_hole(c, e->at[EOS_DETAIL_START].value), slope);
    const eos_lane_mask at_end = (at->cell == 0) | (at->cell == eos_lane_index_of(axis->last));
    const eos_lane_mask reaches = wanted & at_end & (slope != 0.0) & (t < 0.0);
    at->t = eos_lane_select(reaches, t, at->t);
    place->flags |= eos_lane_when(wanted & eos_lane_not(reaches), EOS_DETAIL_PINNED(0));
}

/* For lanes among which some have no root strictly inside the cell that bisection ended in. */
EOS_INLINE void eos_detail_close_doubtful(const eos_detail_context *c, const eos_detail_bracket *b,
                                          eos_lane_mask trusted, eos_lane_mask inside,
                                          eos_lane start, eos_lane end, eos_detail_place *place) {
    eos_detail_coordinate *at = &place->at[0];
    const eos_lane_mask on_start = trusted & (start == b->target);
    const eos_lane_mask on_end = trusted & (end == b->target) & eos_lane_not(on_start) &
                                 (b->cell < eos_lane_index_of(c->grid->axes[0].last));
    const eos_lane_mask lost = (place->flags & EOS_DETAIL_LOST) != 0;
    eos_detail_root root = {b->cell + eos_lane_when(on_end, 1), eos_lane_of(0),
                            eos_lane_select(inside, eos_lane_of(1), eos_lane_of(0))};
    const eos_lane_mask missed =
        eos_detail_resolve(c, place, b, eos_lane_not(inside | on_start | on_end | lost),
                           eos_lane_not(eos_detail_is_before(b, start)), &root);
    const eos_detail_ends e = eos_detail_cell_ends(c, place, c->grid->key.where, root.cell);
    eos_detail_enter_cell(c, 0, root.cell, at);
    at->t = eos_detail_solve_cell(c, at, &e, b->target, &root);
    if (eos_lane_any(missed))
        eos_detail_miss(c, place, &e, b->target, missed);
}

EOS_INLINE void eos_detail_close_bracket(const eos_detail_context *c, const eos_detail_bracket *b,
                                         eos_detail_place *place) {
    eos_detail_coordinate *at = &place->at[0];
    const eos_detail_ends e = eos_detail_cell_ends(c, place, c->grid->key.where, b->cell);
    const eos_lane start = eos_detail_unless_hole(c, e.at[EOS_DETAIL_START].value);
    const eos_lane end = eos_detail_unless_hole(c, e.at[EOS_DETAIL_END].value);
    const eos_lane_mask trusted =
        ((b->entry & EOS_DETAIL_GUIDE_DIRTY) == 0) & eos_lane_not(eos_detail_is_beside(c, place));
    const eos_lane_mask inside =
        trusted & ((start <= b->target) ^ (end <= b->target)) & (end != b->target);
    if (EOS_SELDOM(eos_lane_any(eos_lane_not(inside)))) {
        eos_detail_close_doubtful(c, b, trusted, inside, start, end, place);
    } else {
        const eos_detail_root root = {b->cell, eos_lane_of(0), eos_lane_of(1)};
        eos_detail_enter_cell(c, 0, b->cell, at);
        at->t = eos_detail_solve_cell(c, at, &e, b->target, &root);
    }
    if (eos_detail_uses(c, EOS_USES_HOLES) || eos_detail_uses(c, EOS_USES_EXTRAPOLATE))
        at->t = eos_lane_select((place->flags & EOS_DETAIL_LOST) != 0, eos_lane_of(0), at->t);
    at->x = eos_detail_position(c, 0, at);
    place->offset = eos_detail_offset(c, place, at->cell);
}

#endif
