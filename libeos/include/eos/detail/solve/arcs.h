/* The arcs in which the held variable's contour meets a cell, from the signs at its corners.
 * There may be one along each edge or at its first corner, and then two through the cell. */
#ifndef EOS_DETAIL_SOLVE_ARCS_H
#define EOS_DETAIL_SOLVE_ARCS_H

#include "contour.h"
#include "sieve.h"

/* Along each direction, of a cell whose corners may not show its contour. */
#define EOS_DETAIL_CUTS 8

/* Of the part at hand. */
EOS_INLINE void eos_detail_go_to_corner(const eos_detail_outline *o, uint32_t corner, double *t) {
    const double width = o->cuts == 1 ? 1 : 1.0 / EOS_DETAIL_CUTS;
    t[0] = eos_lane_product(
        eos_lane_from_index(o->part % EOS_DETAIL_CUTS + ((corner + 1) >> 1 & 1)), width);
    t[1] = eos_lane_product(eos_lane_from_index(o->part / EOS_DETAIL_CUTS + (corner >> 1)), width);
}

EOS_INLINE void eos_detail_take_whole_part(eos_detail_pair_search *s) {
    eos_detail_go_to_corner(&s->outline, 0, s->arc.low);
    eos_detail_go_to_corner(&s->outline, 2, s->arc.high);
}

EOS_OUTLINE void eos_detail_choose_cuts(eos_detail_pair_search *s) {
    eos_detail_context c = eos_detail_any_context(s->block, s->grid);
    s->outline.cuts = eos_detail_is_monotone_patch(&c, &s->patches[0]) ? 1 : EOS_DETAIL_CUTS;
    s->outline.part = 0;
}

/* Returns whether the contour meets the part at all. */
EOS_OUTLINE int eos_detail_weigh_corners(eos_detail_pair_search *s) {
    eos_detail_outline *o = &s->outline;
    eos_detail_probe *p = &s->probes[EOS_DETAIL_TRIAL];
    int above = 0, below = 0;
    for (uint32_t k = 0; k < 4; k++) {
        if (o->cuts == 1) {
            p->key[EOS_DETAIL_HELD].value =
                eos_detail_patch_corner(&s->patches[0], (k + 1) >> 1 & 1, k >> 1);
        } else {
            eos_detail_go_to_corner(o, k, p->t);
            eos_detail_probe_held(s);
        }
        const double miss = eos_detail_miss_of(s, p, EOS_DETAIL_HELD);
        const double rounding = EOS_DETAIL_LOOSE * s->size[EOS_DETAIL_HELD];
        o->miss[k] = eos_detail_abs(miss) > rounding ? miss : 0;
        above += miss > rounding;
        below += miss < -rounding;
    }
    return above < 4 && below < 4;
}

/* The contour of an axis is straight. */
EOS_OUTLINE void eos_detail_outline_axis(eos_detail_pair_search *s) {
    eos_detail_outline *o = &s->outline;
    o->miss[0] = o->miss[1] = o->miss[2] = o->miss[3] = 1;
    o->crossing_count = 2;
    o->cuts = 1, o->part = 0;
    o->points[0][0] = 0, o->points[1][0] = 1;
    o->points[0][1] = o->points[1][1] = s->target[EOS_DETAIL_HELD];
}

/* How many corners on the sign is next known, if it has changed by then; otherwise 0. */
EOS_INLINE uint32_t eos_detail_gap_to_change(const eos_detail_outline *o) {
    const uint32_t k = o->corner;
    const uint32_t gap = o->miss[(k + 1) & 3] != 0 ? 1 : o->miss[(k + 2) & 3] != 0 ? 2 : 3;
    const double first = o->miss[k], later = o->miss[(k + gap) & 3];
    return (first < 0 && later > 0) || (first > 0 && later < 0) ? gap : 0;
}

/* If the sign changes along an edge, or across a level one, puts the trial on the secant and
 * returns the direction of that edge; otherwise -1. It starts from the lower end, as the cell
 * beside does. */
EOS_OUTLINE int eos_detail_cut_edge(eos_detail_pair_search *s) {
    const eos_detail_outline *o = &s->outline;
    const uint32_t gap = eos_detail_gap_to_change(o);
    if (!(gap & 1))
        return -1;
    const uint32_t edge = gap == 1 ? o->corner : (o->corner + 3) & 3;
    const uint32_t lower = edge < 2 ? edge : (edge + 1) & 3, upper = edge < 2 ? edge + 1 : edge;
    double *t = s->probes[EOS_DETAIL_TRIAL].t;
    eos_detail_take_whole_part(s);
    eos_detail_go_to_corner(o, lower, t);
    t[edge & 1] = eos_detail_lerp(t[edge & 1], s->arc.high[edge & 1],
                                  o->miss[lower] / (o->miss[lower] - o->miss[upper]));
    return (int)(edge & 1);
}

/* An arc that ends on a level edge does so opposite to where it begins. */
EOS_OUTLINE void eos_detail_add_crossing(eos_detail_pair_search *s) {
    eos_detail_outline *o = &s->outline;
    const uint32_t gap = eos_detail_gap_to_change(o);
    if (gap == 0)
        return;
    double *t = o->points[o->crossing_count++];
    if (gap == 2) {
        eos_detail_go_to_corner(o, (o->corner + 1) & 3, t);
        return;
    }
    t[0] = s->probes[EOS_DETAIL_TRIAL].t[0], t[1] = s->probes[EOS_DETAIL_TRIAL].t[1];
    if (gap == 3)
        t[o->corner & 1] =
            s->arc.low[o->corner & 1] + s->arc.high[o->corner & 1] - t[o->corner & 1];
}

/* Lists the points at which the sign changes on the way round: none, two or four. */
EOS_INLINE void eos_detail_find_crossings(eos_detail_pair_search *s) {
    s->outline.crossing_count = 0;
    EOS_KEEP_LOOP
    for (s->outline.corner = 0; s->outline.corner < 4; s->outline.corner++) {
        const int along = eos_detail_cut_edge(s);
        if (along >= 0)
            eos_detail_meet_contour(s, along);
        eos_detail_add_crossing(s);
    }
}

/* Sets the ends of the next arc, and returns whether there is one. */
EOS_OUTLINE int eos_detail_next_arc(eos_detail_pair_search *s) {
    const eos_detail_outline *o = &s->outline;
    double *here = s->probes[EOS_DETAIL_HERE].t, *end = s->probes[EOS_DETAIL_ARC_END].t;
    uint32_t k = s->arc.number;
    while (k < 4 && o->miss[k] != 0)
        k++;
    s->arc.number = k + 1;
    eos_detail_take_whole_part(s);
    if (k < 4) {
        eos_detail_go_to_corner(o, k, here);
        eos_detail_go_to_corner(o, o->miss[(k + 1) & 3] == 0 ? (k + 1) & 3 : k, end);
        return 1;
    }
    const uint32_t from = 2 * (k - 4);
    if (from + 2 > o->crossing_count)
        return 0;
    /* At a saddle, the arcs from edges 0 and 2 each go to the side that they are nearer to. */
    const int saddle = o->crossing_count == 4;
    const uint32_t to = (from + (saddle && o->points[0][0] < o->points[2][0] ? 3 : 1)) & 3;
    for (int dir = 0; dir < 2; dir++) {
        const double a = here[dir] = o->points[from][dir], b = end[dir] = o->points[to][dir];
        if (saddle || eos_detail_holds_axis(s->pair))
            s->arc.low[dir] = eos_lane_min(a, b), s->arc.high[dir] = eos_lane_max(a, b);
    }
    return 1;
}

/* Loads the operands from this one on, and returns whether none has a hole. */
EOS_INLINE int eos_detail_load_operands(eos_detail_pair_search *s, uint32_t first) {
    EOS_KEEP_LOOP
    for (uint32_t k = first; k < s->pair->operand_count; k++)
        if (!eos_detail_load_operand(s, k))
            return 0;
    return 1;
}

/* Notes the roots in the cell of the search's place, and the points that come nearest. */
EOS_INLINE void eos_detail_search_cell(eos_detail_pair_search *s) {
    if (eos_detail_holds_axis(s->pair)) {
        eos_detail_outline_axis(s);
    } else {
        if (!eos_detail_load_operand(s, 0))
            return;
        eos_detail_choose_cuts(s);
        if (s->outline.cuts == 1 && !eos_detail_weigh_corners(s))
            return;
    }
    if (!eos_detail_load_operands(s, 1) ||
        (!eos_detail_holds_axis(s->pair) && !eos_detail_passes_sieve(s)))
        return;
    EOS_KEEP_LOOP
    for (; s->outline.part < s->outline.cuts * s->outline.cuts; s->outline.part++) {
        if (s->outline.cuts > 1 && !eos_detail_weigh_corners(s))
            continue;
        if (!eos_detail_holds_axis(s->pair))
            eos_detail_find_crossings(s);
        EOS_KEEP_LOOP
        for (s->arc.number = 0; eos_detail_next_arc(s);)
            eos_detail_follow_arc(s);
    }
}

#endif
