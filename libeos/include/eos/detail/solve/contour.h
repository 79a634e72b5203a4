/* The roots of a pair in one cell.
 *
 * The held variable is monotone along each edge, so the signs at the corners show where its contour
 * enters and leaves the cell. Each arc of that contour is followed in stretches over which the
 * sought variable is monotone, and a stretch whose ends lie on both sides of the target is closed
 * by Newton's method inside a bracket. Neighbouring cells find the same point on their common edge,
 * so no root is lost between them. */
#ifndef EOS_DETAIL_SOLVE_CONTOUR_H
#define EOS_DETAIL_SOLVE_CONTOUR_H

#include "probe.h"

/* Roots that are closer than this part of a cell count as one. */
#define EOS_DETAIL_SAME_ROOT 1e-6

/* In cells. */
#define EOS_DETAIL_LONG_STRETCH 0.2

/* Of one arc. Isolating a turn to the distance above takes about twenty. */
#define EOS_DETAIL_MOST_SPLITS 64

EOS_INLINE int eos_detail_is_between(double x, double a, double b) {
    return a < b ? a < x && x < b : b < x && x < a;
}

EOS_OUTLINE int eos_detail_is_on_contour(const eos_detail_pair_search *s) {
    return eos_detail_hits(s, &s->probes[EOS_DETAIL_TRIAL], EOS_DETAIL_HELD, EOS_DETAIL_LOOSE);
}

enum { EOS_DETAIL_GOING, EOS_DETAIL_ARRIVED, EOS_DETAIL_STUCK };

/* One step of Newton's method. Until it has seen both sides, a step that fails tries an end. */
EOS_OUTLINE int eos_detail_step_to_contour(eos_detail_pair_search *s) {
    eos_detail_probe *p = &s->probes[EOS_DETAIL_TRIAL];
    const eos_detail_arc *arc = &s->arc;
    eos_detail_line *line = &s->line;
    const uint32_t dir = line->dir;
    if (eos_detail_hits(s, p, EOS_DETAIL_HELD, EOS_DETAIL_TIGHT))
        return EOS_DETAIL_ARRIVED;
    const double miss = eos_detail_miss_of(s, p, EOS_DETAIL_HELD);
    line->side[miss > 0] = p->t[dir];
    line->sides_met |= 1U << (miss > 0);
    double t = p->t[dir] + eos_detail_step_to_zero(miss, p->key[EOS_DETAIL_HELD].slope[dir]);
    if (++line->steps > EOS_DETAIL_MOST_ITERATIONS)
        return EOS_DETAIL_STUCK;
    if (line->sides_met == 3) {
        if (!eos_detail_is_between(t, line->side[0], line->side[1]))
            t = (line->side[0] + line->side[1]) * 0.5;
        if (!eos_detail_is_between(t, line->side[0], line->side[1]))
            return EOS_DETAIL_ARRIVED;
    } else if (line->steps > 8 || !eos_detail_is_between(t, arc->low[dir], arc->high[dir])) {
        if (line->ends_tried == 3)
            return EOS_DETAIL_STUCK;
        const int upper = line->ends_tried ? line->ends_tried == 1 : t > p->t[dir];
        line->ends_tried |= 1U << upper;
        t = upper ? arc->high[dir] : arc->low[dir];
    }
    p->t[dir] = t;
    return EOS_DETAIL_GOING;
}

/* Moves the trial along a direction onto the contour, and returns whether that is there. */
EOS_OUTLINE int eos_detail_meet_contour(eos_detail_pair_search *s, int dir) {
    const eos_detail_line line = {
        s->probes[EOS_DETAIL_TRIAL].t[dir], {0, 0}, (uint32_t)dir, 0, 0, 0};
    s->line = line;
    int outcome;
    do {
        eos_detail_probe_held(s);
        outcome = eos_detail_step_to_contour(s);
    } while (outcome == EOS_DETAIL_GOING);
    if (outcome == EOS_DETAIL_ARRIVED)
        return 1;
    s->probes[EOS_DETAIL_TRIAL].t[s->line.dir] = s->line.start;
    eos_detail_probe_held(s);
    return eos_detail_is_on_contour(s);
}

/* Keeps the trial in *kept, if that is empty or the plan prefers the point.
 * Returns whether the two differ. */
EOS_OUTLINE int eos_detail_keep_point(const eos_detail_pair_search *s, int empty,
                                      eos_detail_grid_point *kept) {
    const eos_detail_probe *p = &s->probes[EOS_DETAIL_TRIAL];
    double ahead = 0;
    for (int dir = 0; dir < 2 && !empty && ahead == 0; dir++) {
        ahead = eos_lane_from_index(s->place->at[dir].cell - kept->cell[dir]) +
                (p->t[dir] - kept->t[dir]);
        ahead = eos_detail_abs(ahead) > EOS_DETAIL_SAME_ROOT ? ahead : 0;
    }
    if (empty || (s->grid->high_root ? ahead > 0 : ahead < 0))
        for (int dir = 0; dir < 2; dir++)
            kept->cell[dir] = s->place->at[dir].cell, kept->t[dir] = p->t[dir];
    return ahead != 0;
}

/* Takes note of a trial that is on the contour, and returns whether it is a root. */
EOS_OUTLINE int eos_detail_note_point(eos_detail_pair_search *s) {
    const eos_detail_probe *p = &s->probes[EOS_DETAIL_TRIAL];
    if (eos_detail_hits(s, p, EOS_DETAIL_SOUGHT, EOS_DETAIL_LOOSE)) {
        const int another = eos_detail_keep_point(s, s->roots == 0, &s->root);
        s->roots = another || s->roots == 2 ? 2 : 1;
        return 1;
    }
    const double value = p->key[EOS_DETAIL_SOUGHT].value;
    if (value >= s->nearest[0] && value <= s->nearest[1]) {
        const int side = value > s->target[EOS_DETAIL_SOUGHT];
        eos_detail_keep_point(s, value != s->nearest[side] || !(s->sides_met >> side & 1),
                              &s->nearest_at[side]);
        s->nearest[side] = value;
        s->sides_met |= 1U << side;
    }
    return 0;
}

/* A point that is free: before an arc is followed, or once a stretch is closed. */
EOS_INLINE int eos_detail_spare_probe(int ends_arc) {
    return ends_arc ? EOS_DETAIL_NEXT : EOS_DETAIL_HERE;
}

/* Where the held variable is all but level, rounding leaves its contour a band. This puts the trial
 * one step along a direction from the spare point, at the sought value, and returns whether that
 * may still be in the band. A point that ends an arc stays on its edge. */
EOS_OUTLINE int eos_detail_slide(eos_detail_pair_search *s, int dir, int ends_arc) {
    const eos_detail_probe *p = &s->probes[eos_detail_spare_probe(ends_arc)];
    double *t = s->probes[EOS_DETAIL_TRIAL].t;
    if ((dir == 1 && eos_detail_holds_axis(s->pair)) ||
        (ends_arc && p->t[1 - dir] != 0 && p->t[1 - dir] != 1))
        return 0;
    const double step = eos_detail_step_to_zero(eos_detail_miss_of(s, p, EOS_DETAIL_SOUGHT),
                                                p->key[EOS_DETAIL_SOUGHT].slope[dir]);
    t[1 - dir] = p->t[1 - dir];
    t[dir] = eos_detail_clamp(p->t[dir] + step, 0, 1);
    const double drift = p->key[EOS_DETAIL_HELD].slope[dir] * (t[dir] - p->t[dir]);
    return t[dir] != p->t[dir] &&
           eos_detail_abs(drift) <=
               2 * EOS_DETAIL_LOOSE * eos_detail_rounding_scale(s, p, EOS_DETAIL_HELD);
}

/* Notes the trial, and any root that rounding hides beside it. */
EOS_INLINE void eos_detail_note_roots_near(eos_detail_pair_search *s, int ends_arc) {
    if (eos_detail_note_point(s))
        return;
    eos_detail_copy_probe(s, eos_detail_spare_probe(ends_arc), EOS_DETAIL_TRIAL);
    EOS_KEEP_LOOP
    for (int dir = 0; dir < 2; dir++) {
        if (!eos_detail_slide(s, dir, ends_arc))
            continue;
        eos_detail_probe_held(s);
        eos_detail_probe_sought(s);
        if (eos_detail_is_on_contour(s) && eos_detail_note_point(s))
            return;
    }
}

/* The contour's tangent at a point, as long as the chord from a to b, and pointing the same way.
 * Returns how much the sought variable changes along it. */
EOS_OUTLINE double eos_detail_follow_tangent(const eos_detail_probe *p, const double *a,
                                             const double *b, double *tangent) {
    const double *held = p->key[EOS_DETAIL_HELD].slope, *sought = p->key[EOS_DETAIL_SOUGHT].slope;
    const double steepness = eos_detail_abs(held[0]) + eos_detail_abs(held[1]);
    tangent[0] = b[0] - a[0], tangent[1] = b[1] - a[1];
    if (steepness >= EOS_DETAIL_TINY) {
        double scale = (eos_detail_abs(tangent[0]) + eos_detail_abs(tangent[1])) / steepness;
        if (eos_lane_product(held[0], tangent[1]) < eos_lane_product(held[1], tangent[0]))
            scale = -scale;
        tangent[0] = -held[1] * scale, tangent[1] = held[0] * scale;
    }
    return eos_lane_fma(sought[0], tangent[0], sought[1] * tangent[1]);
}

/* Puts the trial on the chord from a to b, and returns the direction across that. */
EOS_INLINE int eos_detail_cut_chord(eos_detail_pair_search *s, const double *a, const double *b,
                                    double share) {
    EOS_UNROLL
    for (int dir = 0; dir < 2; dir++)
        s->probes[EOS_DETAIL_TRIAL].t[dir] = eos_detail_lerp(a[dir], b[dir], share);
    return eos_detail_abs(b[0] - a[0]) >= eos_detail_abs(b[1] - a[1]);
}

/* Whether the signs at the ends of the stretch tell all about its roots: by its slopes there, the
 * sought variable is monotone (Fritsch and Carlson's test), or stays clear of the target. A long
 * stretch of a cubic can hide a fold from those tests, and has to be nearly straight. */
EOS_OUTLINE int eos_detail_is_plain_stretch(const eos_detail_pair_search *s) {
    const eos_detail_probe *a = &s->probes[EOS_DETAIL_HERE], *b = &s->probes[EOS_DETAIL_NEXT];
    const double length = eos_detail_abs(b->t[0] - a->t[0]) + eos_detail_abs(b->t[1] - a->t[1]);
    if (length < EOS_DETAIL_SAME_ROOT / 16 || s->arc.splits == EOS_DETAIL_MOST_SPLITS)
        return 1;
    const int is_long = length > EOS_DETAIL_LONG_STRETCH && (s->grid->uses & EOS_USES_CUBIC);
    double tangent[2], slope[2];
    EOS_KEEP_LOOP
    for (int end = 0; end < 2; end++)
        slope[end] = eos_detail_follow_tangent(end ? b : a, a->t, b->t, tangent);
    const double rise = b->key[EOS_DETAIL_SOUGHT].value - a->key[EOS_DETAIL_SOUGHT].value;
    const double margin = eos_lane_product(a->size + b->size, EOS_DETAIL_LOOSE);
    if (is_long)
        return eos_detail_abs(slope[0] - rise) + eos_detail_abs(slope[1] - rise) <=
               eos_lane_fma(eos_detail_abs(rise), 0.5, margin);
    const double before = eos_detail_miss_of(s, a, EOS_DETAIL_SOUGHT),
                 after = eos_detail_miss_of(s, b, EOS_DETAIL_SOUGHT);
    if (before > 0 ? after > 0 && before > -slope[0] && after > slope[1]
                   : after < 0 && before < -slope[0] && after < slope[1] && before < 0)
        return 1;
    if (rise < 0)
        slope[0] = -slope[0], slope[1] = -slope[1];
    return eos_lane_min(slope[0], slope[1]) >= -margin &&
           eos_lane_max(slope[0], slope[1]) <= eos_lane_fma(eos_detail_abs(rise), 3, margin);
}

/* Narrows the bracket to the trial, and moves that on: along the tangent while the steps
 * shrink and stay inside, and otherwise to the middle. Returns the direction in which the contour
 * is then to be met, or -1 if the point is as good as it can be. */
EOS_OUTLINE int eos_detail_step_to_root(eos_detail_pair_search *s) {
    eos_detail_probe *p = &s->probes[EOS_DETAIL_TRIAL];
    eos_detail_arc *arc = &s->arc;
    if (eos_detail_hits(s, p, EOS_DETAIL_SOUGHT, EOS_DETAIL_TIGHT) ||
        ++arc->steps > EOS_DETAIL_MOST_ITERATIONS)
        return -1;
    const double miss = eos_detail_miss_of(s, p, EOS_DETAIL_SOUGHT);
    const int side =
        (miss > 0) != (eos_detail_miss_of(s, &s->probes[EOS_DETAIL_HERE], EOS_DETAIL_SOUGHT) > 0);
    const double *a = arc->bracket[0], *b = arc->bracket[1];
    arc->bracket[side][0] = p->t[0], arc->bracket[side][1] = p->t[1];

    double tangent[2];
    const double rise = eos_detail_follow_tangent(p, a, b, tangent);
    const double share = eos_detail_step_to_zero(miss, rise);
    int along = eos_detail_abs(tangent[1]) > eos_detail_abs(tangent[0]);
    const double step = eos_lane_product(share, tangent[along]);
    if (eos_detail_abs(step) <= 0.5 * arc->last_step &&
        eos_detail_is_between(p->t[along] + step, a[along], b[along])) {
        const int across = 1 - along;
        arc->last_step = eos_detail_abs(step);
        p->t[along] += step;
        p->t[across] = eos_detail_clamp(eos_lane_fma(share, tangent[across], p->t[across]),
                                        arc->low[across], arc->high[across]);
        return across;
    }
    along = eos_detail_abs(b[1] - a[1]) > eos_detail_abs(b[0] - a[0]);
    if (eos_detail_hits(s, p, EOS_DETAIL_SOUGHT, EOS_DETAIL_LOOSE) ||
        !eos_detail_is_between((a[along] + b[along]) * 0.5, a[along], b[along]))
        return -1;
    arc->last_step = eos_detail_abs(b[along] - a[along]);
    return eos_detail_cut_chord(s, a, b, 0.5);
}

/* If the stretch has a root strictly inside, brackets it and puts the trial on the secant.
 * Returns the direction in which the contour is to be met, or else -1. */
EOS_OUTLINE int eos_detail_open_stretch(eos_detail_pair_search *s) {
    const eos_detail_probe *here = &s->probes[EOS_DETAIL_HERE], *next = &s->probes[EOS_DETAIL_NEXT];
    eos_detail_arc *arc = &s->arc;
    const double before = eos_detail_miss_of(s, here, EOS_DETAIL_SOUGHT),
                 after = eos_detail_miss_of(s, next, EOS_DETAIL_SOUGHT);
    if ((before > 0) == (after > 0) ||
        eos_detail_hits(s, here, EOS_DETAIL_SOUGHT, EOS_DETAIL_LOOSE) ||
        eos_detail_hits(s, next, EOS_DETAIL_SOUGHT, EOS_DETAIL_LOOSE))
        return -1;
    for (int dir = 0; dir < 2; dir++)
        arc->bracket[0][dir] = here->t[dir], arc->bracket[1][dir] = next->t[dir];
    arc->steps = 0;
    arc->last_step = 2;
    return eos_detail_cut_chord(s, here->t, next->t, before / (before - after));
}

EOS_OUTLINE int eos_detail_halve_stretch(eos_detail_pair_search *s) {
    s->arc.splits++;
    return eos_detail_cut_chord(s, s->probes[EOS_DETAIL_HERE].t, s->probes[EOS_DETAIL_NEXT].t, 0.5);
}

/* Halves the stretch until it is plain. */
EOS_INLINE void eos_detail_split_stretch(eos_detail_pair_search *s) {
    while (!eos_detail_is_plain_stretch(s) &&
           eos_detail_meet_contour(s, eos_detail_halve_stretch(s))) {
        eos_detail_probe_sought(s);
        eos_detail_note_point(s);
        s->arc.has_beyond = !s->arc.at_end;
        s->arc.at_end = 0;
        eos_detail_copy_probe(s, EOS_DETAIL_BEYOND, EOS_DETAIL_NEXT);
        eos_detail_copy_probe(s, EOS_DETAIL_NEXT, EOS_DETAIL_TRIAL);
    }
}

EOS_INLINE void eos_detail_close_stretch(eos_detail_pair_search *s) {
    EOS_KEEP_LOOP
    for (int across = eos_detail_open_stretch(s); across >= 0;) {
        if (!eos_detail_meet_contour(s, across))
            return;
        eos_detail_probe_sought(s);
        across = eos_detail_step_to_root(s);
        if (across < 0)
            eos_detail_note_roots_near(s, 0);
    }
}

/* Finds the roots on an arc, given the weights of here and of its end. */
EOS_INLINE void eos_detail_follow_arc(eos_detail_pair_search *s) {
    EOS_KEEP_LOOP
    for (int end = EOS_DETAIL_HERE; end <= EOS_DETAIL_ARC_END;
         end += EOS_DETAIL_ARC_END - EOS_DETAIL_HERE) {
        eos_detail_copy_probe(s, EOS_DETAIL_TRIAL, end);
        eos_detail_probe_held(s);
        eos_detail_probe_sought(s);
        eos_detail_copy_probe(s, end, EOS_DETAIL_TRIAL);
        eos_detail_note_roots_near(s, 1);
    }
    s->arc.splits = s->arc.has_beyond = 0;
    EOS_KEEP_LOOP
    do {
        s->arc.at_end = !s->arc.has_beyond;
        s->arc.has_beyond = 0;
        eos_detail_copy_probe(s, EOS_DETAIL_NEXT,
                              s->arc.at_end ? EOS_DETAIL_ARC_END : EOS_DETAIL_BEYOND);
        eos_detail_split_stretch(s);
        eos_detail_close_stretch(s);
        eos_detail_copy_probe(s, EOS_DETAIL_HERE, EOS_DETAIL_NEXT);
    } while (!s->arc.at_end);
}

#endif
