/* The steps of a lookup in order, for one point at a time. */
#ifndef EOS_DETAIL_POINT_H
#define EOS_DETAIL_POINT_H

#include "answer.h"

/* Whether a slot's coordinate is given: the main one is not for an inverse, or for bounds alone. */
EOS_INLINE int eos_detail_is_located(const eos_detail_context *c, int slot) {
    if (slot > 0)
        return (uint32_t)slot < eos_detail_rank(c);
    return !eos_detail_uses(c, EOS_USES_INVERSE) &&
           (!eos_detail_uses(c, EOS_USES_BOUNDS) || c->grid->inputs == c->grid->rank);
}

#define EOS_DETAIL_MOST_POINTS 4

/* The steps here take a few points at once, a constant number, with every branch outside the loops
 * over them. Their loads then overlap, and they share their constants. */
#define EOS_DETAIL_EACH(p) EOS_UNROLL for (int p = 0; (p) < count; (p)++) /* NOLINT */

EOS_INLINE void eos_detail_search_points(const eos_detail_context *c, int slot, int count,
                                         const eos_lane *sought, eos_detail_place *places) {
    const eos_detail_axis *axis = &c->grid->axes[slot];
    if (axis->search == EOS_DETAIL_FLAT) {
        EOS_DETAIL_EACH(p) {
            places[p].at[slot].cell = eos_detail_search(c, axis, 1, sought[3 * p + slot]);
        }
    } else {
        EOS_DETAIL_EACH(p) {
            places[p].at[slot].cell = eos_detail_search(c, axis, 0, sought[3 * p + slot]);
        }
    }
}

EOS_INLINE void eos_detail_weigh_points(const eos_detail_context *c, int slot, int count,
                                        eos_detail_place *places) {
    if (eos_detail_is_log(c, &c->grid->axes[slot])) {
        EOS_DETAIL_EACH(p) {
            eos_detail_find_weight(c, slot, eos_detail_log_measure(c), &places[p]);
        }
    } else {
        EOS_DETAIL_EACH(p) {
            eos_detail_find_weight(c, slot, EOS_DETAIL_BY_LENGTH, &places[p]);
        }
    }
}

/* given holds three values for each point, by slot; so does sought. */
EOS_INLINE void eos_detail_start_points(const eos_detail_context *c, int count,
                                        const eos_lane *given, eos_detail_place *places) {
    EOS_DETAIL_EACH(p) {
        eos_detail_place_clear(&places[p]);
        EOS_UNROLL
        for (int slot = 0; slot < 3; slot++)
            if (eos_detail_is_located(c, slot))
                places[p].at[slot].x = given[3 * p + slot];
    }
}

EOS_INLINE void eos_detail_locate_points(const eos_detail_context *c, int count,
                                         const eos_lane *sought, eos_detail_place *places) {
    EOS_UNROLL
    for (int slot = 2; slot >= 0; slot--)
        if (eos_detail_is_located(c, slot))
            eos_detail_search_points(c, slot, count, sought, places);
    EOS_UNROLL
    for (int slot = 2; slot >= 0; slot--)
        if (eos_detail_is_located(c, slot))
            eos_detail_weigh_points(c, slot, count, places);
}

/* All that comes before an inverse. */
EOS_INLINE void eos_detail_place_given(const eos_detail_context *c, int count,
                                       const eos_lane *given, eos_detail_place *places) {
    eos_lane sought[3 * EOS_DETAIL_MOST_POINTS];
    int unusual = 0;
    eos_detail_start_points(c, count, given, places);
    EOS_UNROLL
    for (int k = 0; k < 3 * count; k++) {
        sought[k] = given[k];
        unusual |= eos_detail_is_located(c, k % 3) && !eos_detail_is_usual(c, k % 3, given[k]);
    }
    if (EOS_SELDOM(unusual)) {
        EOS_UNROLL
        for (int k = 0; k < 3 * count; k++)
            if (eos_detail_is_located(c, k % 3))
                sought[k] = eos_detail_bring_in(c, k % 3, &places[k / 3]);
    }
    eos_detail_locate_points(c, count, sought, places);
}

/* Takes open brackets to their roots. */
EOS_INLINE void eos_detail_solve_points(const eos_detail_context *c, int count,
                                        eos_detail_bracket *brackets, eos_detail_place *places) {
    eos_lane_index strides = eos_lane_index_of(0);
    EOS_DETAIL_EACH(p) {
        strides |= brackets[p].stride;
    }
    EOS_KEEP_LOOP
    for (; eos_lane_any(strides != 0); strides >>= 1) {
        EOS_DETAIL_EACH(p) {
            eos_detail_narrow_bracket(c, &places[p], &brackets[p]);
        }
    }
    EOS_DETAIL_EACH(p) {
        eos_detail_close_bracket(c, &brackets[p], &places[p]);
    }
}

EOS_INLINE void eos_detail_place_points(const eos_detail_context *c, int count,
                                        const eos_lane *given, eos_detail_place *places) {
    eos_detail_place_given(c, count, given, places);
    if (!eos_detail_uses(c, EOS_USES_INVERSE))
        return;
    eos_detail_bracket brackets[EOS_DETAIL_MOST_POINTS];
    EOS_DETAIL_EACH(p) {
        eos_detail_open_bracket(c, given[3 * p], &places[p], &brackets[p]);
    }
    eos_detail_solve_points(c, count, brackets, places);
}

#endif
