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

/* Takes each step for a few points, a constant number, so that their loads overlap. given holds
 * three values for each, by slot. */
EOS_INLINE void eos_detail_place_points(const eos_detail_context *c, int count,
                                        const eos_lane *given, eos_detail_place *places) {
    EOS_UNROLL
    for (int p = 0; p < count; p++) {
        eos_detail_place_clear(&places[p]);
        EOS_UNROLL
        for (int slot = 0; slot < 3; slot++)
            if (eos_detail_is_located(c, slot))
                eos_detail_find_cell(c, slot, given[3 * p + slot], &places[p]);
    }
    EOS_UNROLL
    for (int k = 3 * count - 1; k >= 0; k--)
        if (eos_detail_is_located(c, k % 3))
            eos_detail_find_weight(c, k % 3, &places[k / 3]);
    if (!eos_detail_uses(c, EOS_USES_INVERSE))
        return;
    eos_detail_bracket brackets[EOS_DETAIL_MOST_POINTS];
    eos_lane_index strides = eos_lane_index_of(0);
    EOS_UNROLL
    for (int p = 0; p < count; p++) {
        eos_detail_open_bracket(c, given[3 * p], &places[p], &brackets[p]);
        strides |= brackets[p].stride;
    }
    EOS_KEEP_LOOP
    for (; eos_lane_any(strides != 0); strides >>= 1) {
        EOS_UNROLL
        for (int p = 0; p < count; p++)
            eos_detail_narrow_bracket(c, &places[p], &brackets[p]);
    }
    EOS_UNROLL
    for (int p = 0; p < count; p++)
        eos_detail_close_bracket(c, &brackets[p], &places[p]);
}

#endif
