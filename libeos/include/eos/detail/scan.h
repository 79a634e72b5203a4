/* A walk along the main axis that meets every root and every extreme of a field in one column.
 * It serves the inverse where the data are not monotone, and the bounds. */
#ifndef EOS_DETAIL_SCAN_H
#define EOS_DETAIL_SCAN_H

#include "contract.h"

/* A root lies in this cell, at a weight from `from` to `to`, and the field is monotone there. */
typedef struct eos_detail_root {
    eos_lane_index cell;
    eos_lane from, to;
} eos_detail_root;

typedef struct eos_detail_survey {
    eos_lane_index root_count;
    eos_detail_root root;     /* the one that the plan prefers */
    eos_lane least, greatest; /* in the wrong order if there are only holes */
    eos_lane least_node_value, greatest_node_value;
    eos_lane_index least_node, greatest_node;
} eos_detail_survey;

EOS_INLINE void eos_detail_meet_root(const eos_detail_context *c, eos_detail_survey *s,
                                     eos_lane_mask met, eos_lane_index cell, eos_lane from,
                                     eos_lane to) {
    const eos_lane_mask kept = c->grid->high_root ? met : met & (s->root_count == 0);
    s->root_count += eos_lane_when(met, 1);
    s->root.cell = eos_lane_select_index(kept, cell, s->root.cell);
    s->root.from = eos_lane_select(kept, from, s->root.from);
    s->root.to = eos_lane_select(kept, to, s->root.to);
}

/* Notes the field's value at a weight in a cell. */
EOS_INLINE void eos_detail_meet_value(const eos_detail_context *c, eos_detail_survey *s,
                                      eos_lane_mask active, eos_lane_index cell, eos_lane t,
                                      eos_lane value, eos_lane target) {
    eos_detail_meet_root(c, s, active & (value == target), cell, t, t);
    s->least = eos_lane_select(active & (value < s->least), value, s->least);
    s->greatest = eos_lane_select(active & (value > s->greatest), value, s->greatest);
}

EOS_INLINE void eos_detail_meet_node(const eos_detail_context *c, eos_detail_survey *s,
                                     eos_lane_mask active, eos_lane_index node, eos_lane value,
                                     eos_lane target) {
    eos_detail_meet_value(c, s, active, node, eos_lane_of(0), value, target);
    const eos_lane least = s->least_node_value, greatest = s->greatest_node_value;
    const eos_lane_mask lower = active & (c->grid->high_root ? value <= least : value < least);
    const eos_lane_mask higher =
        active & (c->grid->high_root ? value >= greatest : value > greatest);
    s->least_node = eos_lane_select_index(lower, node, s->least_node);
    s->least_node_value = eos_lane_select(lower, value, least);
    s->greatest_node = eos_lane_select_index(higher, node, s->greatest_node);
    s->greatest_node_value = eos_lane_select(higher, value, greatest);
}

/* Comparisons, not the sign of a product, which could underflow. */
EOS_INLINE eos_lane_mask eos_detail_crosses(eos_lane a, eos_lane b, eos_lane target) {
    return ((a < target) & (target < b)) | ((b < target) & (target < a));
}

/* The weights at which a cubic turns, in order; one that is not in (0, 1) means no turn. */
EOS_INLINE void eos_detail_turns(const eos_detail_cubic *cubic, eos_lane end, eos_lane *first,
                                 eos_lane *second) {
    /* End slopes from 0 to 3 times the rise mean no turn (Fritsch and Carlson). The margin keeps
     * rounding from making one where the slope is meant to be exactly 0. */
    const eos_lane one = eos_lane_of(1), rise = end - cubic->start;
    const eos_lane sign = eos_lane_select(rise < 0.0, -one, one);
    const eos_lane start_slope = cubic->c1 * sign;
    const eos_lane end_slope = eos_detail_cubic_slope(cubic, one) * sign;
    const eos_lane margin =
        eos_lane_product(eos_detail_abs(cubic->start) + eos_detail_abs(end), eos_lane_of(0x1p-48));
    const eos_lane gentler = eos_lane_min(start_slope, end_slope),
                   steeper = eos_lane_max(start_slope, end_slope);
    const eos_lane steepest = eos_lane_fma(rise, sign * 3.0, margin);
    const eos_lane_mask steady = (gentler >= -margin) & (steeper <= steepest);

    /* The roots of a t^2 + 2 b t + k, scaled so that no square over- or underflows. */
    const eos_lane size = eos_detail_abs(cubic->c1) + eos_detail_abs(cubic->c2) +
                          eos_detail_abs(cubic->c3) + EOS_DETAIL_TINY;
    const eos_lane a = cubic->c3 / size * 3.0, b = cubic->c2 / size, k = cubic->c1 / size;
    const eos_lane discriminant = eos_lane_fma(b, b, -(a * k));
    const eos_lane root = eos_lane_sqrt(eos_lane_max(discriminant, eos_lane_of(0)));
    const eos_lane q = -(b + eos_lane_select(b < 0.0, -root, root));
    const eos_lane_mask turns = eos_lane_not(steady) & (discriminant > 0.0);
    const eos_lane_mask has_far = turns & (eos_detail_abs(q) < eos_detail_abs(a));
    const eos_lane_mask has_near = turns & (eos_detail_abs(k) < eos_detail_abs(q));
    const eos_lane t1 = eos_lane_select(has_far, q, one) / eos_lane_select(has_far, a, one);
    const eos_lane t2 = eos_lane_select(has_near, k, one) / eos_lane_select(has_near, q, one);
    *first = eos_lane_min(t1, t2);
    *second = eos_lane_max(t1, t2);
}

/* Meets the turns of a cubic cell, and moves *from and *value to the last of them. */
EOS_INLINE void eos_detail_meet_turns(const eos_detail_context *c, const eos_detail_place *place,
                                      eos_detail_survey *s, eos_lane_mask active,
                                      eos_lane_index cell, const eos_detail_ends *e,
                                      eos_lane target, eos_lane *from, eos_lane *value) {
    eos_detail_coordinate at = place->at[0];
    eos_detail_enter_cell(c, 0, cell, &at);
    const eos_detail_cubic cubic =
        eos_detail_hermite(&at, e->at[EOS_DETAIL_START].value, e->at[EOS_DETAIL_END].value,
                           eos_detail_unless_hole(c, e->at[EOS_DETAIL_START_SLOPE].value),
                           eos_detail_unless_hole(c, e->at[EOS_DETAIL_END_SLOPE].value));
    eos_lane second;
    eos_detail_turns(&cubic, e->at[EOS_DETAIL_END].value, &at.t, &second);
    EOS_KEEP_LOOP
    for (int turn = 0; turn < 2; turn++, at.t = second) {
        const eos_lane_mask inside = active & (at.t > *from) & (at.t < 1.0);
        const eos_lane peak = eos_detail_unless_hole(c, eos_detail_along(c, place, &at, e).value);
        eos_detail_meet_root(c, s, inside & eos_detail_crosses(*value, peak, target), cell, *from,
                             at.t);
        eos_detail_meet_value(c, s, inside, cell, at.t, peak, target);
        *from = eos_lane_select(inside, at.t, *from);
        *value = eos_lane_select(inside, peak, *value);
    }
}

/* The number of the point's column, in an inverse's guide. */
EOS_INLINE eos_lane_index eos_detail_guide_column(const eos_detail_context *c,
                                                  const eos_detail_place *place) {
    eos_lane_index column = eos_detail_rank(c) > 1 ? place->at[1].cell : eos_lane_index_of(0);
    if (eos_detail_rank(c) > 2)
        column += eos_lane_times(place->at[2].cell, c->grid->axes[2].column_stride);
    return column;
}

/* How many cells from this one on the key is known to be monotone in. */
EOS_INLINE eos_lane_index eos_detail_run_length(const eos_detail_context *c,
                                                const eos_detail_place *place,
                                                eos_lane_index cell) {
    const eos_lane_index one = eos_lane_index_of(1);
    if (!c->grid->guide.runs)
        return one;
    const eos_lane_index byte =
        eos_lane_times(eos_detail_guide_column(c, place), c->grid->axes[0].last + 1) + cell;
    const eos_lane_index word =
        eos_lane_load_index((const uint32_t *)(const void *)(c->block + c->grid->guide.runs),
                            eos_lane_shift(byte, eos_lane_index_of(2)));
    const eos_lane_index length = eos_lane_shift(word, (byte & 3) << 3) & 255;
    return eos_lane_select_index(eos_detail_is_beside(c, place) | (length == 0), one, length);
}

/* Surveys a stored field from node `first` to node `last`, in the active lanes. Along an inverse's
 * key it leaps over monotone runs, and halves the leap while that would pass a root. */
EOS_INLINE eos_detail_survey eos_detail_scan(const eos_detail_context *c,
                                             const eos_detail_place *place, uint32_t where,
                                             int is_key, eos_lane target, eos_lane_mask active,
                                             eos_lane_index first, eos_lane_index last) {
    const eos_lane zero = eos_lane_of(0), huge = eos_lane_of(EOS_DETAIL_HUGE);
    const eos_lane_index one = eos_lane_index_of(1), unlimited = eos_lane_index_of(255);
    eos_detail_survey s = {
        eos_lane_index_of(0), {first, zero, zero}, huge, -huge, huge, -huge, first, first};
    eos_lane_index cell = first, longest = unlimited;
    EOS_KEEP_LOOP
    while (eos_lane_any(active)) {
        eos_lane_index leap = is_key ? eos_detail_run_length(c, place, cell) : one;
        leap = eos_lane_select_index(leap < longest, leap, longest);
        leap = eos_lane_select_index(cell + leap > last, last - cell, leap);
        const eos_lane_index near = eos_detail_offset(c, place, cell),
                             far = eos_detail_offset(c, place, cell + leap);
        eos_detail_ends e = eos_detail_span(c, place, where, near, far, 1);
        eos_lane *start = &e.at[EOS_DETAIL_START].value, *end = &e.at[EOS_DETAIL_END].value;
        eos_lane_mask has_start = active, whole = active & (leap != 0);
        if (eos_detail_uses(c, EOS_USES_HOLES)) {
            has_start &= eos_lane_not(eos_lane_is_nan(*start));
            whole &= has_start & eos_lane_not(eos_lane_is_nan(*end));
            *start = eos_detail_unless_hole(c, *start);
            *end = eos_detail_unless_hole(c, *end);
        }
        const eos_lane_mask too_far = (leap > one) & eos_detail_crosses(*start, *end, target);
        const eos_lane_index roots_before = s.root_count;
        eos_lane from = zero, value = *start;
        whole &= leap == one;
        eos_detail_meet_node(c, &s, has_start & eos_lane_not(too_far), cell, value, target);
        if (eos_detail_uses(c, EOS_USES_CUBIC))
            eos_detail_meet_turns(c, place, &s, whole, cell, &e, target, &from, &value);
        eos_detail_meet_root(c, &s, whole & eos_detail_crosses(value, *end, target), cell, from,
                             eos_lane_of(1));
        longest = eos_lane_select_index(s.root_count != roots_before, unlimited, longest);
        longest = eos_lane_select_index(too_far, eos_lane_shift(leap + 1, one), longest);
        active &= leap != 0;
        cell = eos_lane_select_index(active & eos_lane_not(too_far), cell + leap, cell);
    }
    return s;
}

#endif
