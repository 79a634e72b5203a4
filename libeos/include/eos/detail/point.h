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

/* given holds the inputs by slot. */
EOS_INLINE void eos_detail_place_point(const eos_detail_context *c, const eos_lane *given,
                                       eos_detail_place *place) {
    eos_detail_place_clear(place);
    EOS_UNROLL
    for (int slot = 0; slot < 3; slot++)
        if (eos_detail_is_located(c, slot)) {
            eos_detail_find_cell(c, slot, given[slot], place);
            eos_detail_find_weight(c, slot, place);
        }
    if (!eos_detail_uses(c, EOS_USES_INVERSE))
        return;
    eos_detail_bracket bracket;
    eos_detail_open_bracket(c, given[0], place, &bracket);
    EOS_KEEP_LOOP
    while (eos_lane_any(bracket.stride != 0))
        eos_detail_narrow_bracket(c, place, &bracket);
    eos_detail_close_bracket(c, &bracket, place);
}

#endif
