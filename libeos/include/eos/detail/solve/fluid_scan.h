/* The sure way to the point of a fluid.
 *
 * One coordinate, the outer, moves along its axis. The inner one follows, so that the variable that
 * is given in its place keeps its value. That leaves a function of one variable. If the plan knows
 * that it has one root at most, a bracket closes on that. Otherwise it is read at every node, and
 * each cell is searched in which it changes sign, or turns back from its target. */
#ifndef EOS_DETAIL_SOLVE_FLUID_SCAN_H
#define EOS_DETAIL_SOLVE_FLUID_SCAN_H

#include "fluid.h"
#include "newton.h"

/* Roots that differ by less than this part of their T and density count as one. */
#define EOS_DETAIL_SAME_STATE 1e-7

/* To find where a contour leaves the table, or turns. */
enum { EOS_DETAIL_FLUID_HALVINGS = 52, EOS_DETAIL_QUINTIC_PARTS = 4 };

/* A point of the contour. */
typedef struct eos_detail_trial {
    double x, value, slope; /* of the outer coordinate and its variable */
    uint32_t is_valid;      /* the inner variable has its value there */
    uint32_t is_root;
} eos_detail_trial;

typedef struct eos_detail_scan {
    eos_detail_fluid_place place, *caller;
    eos_detail_newton brackets[2]; /* by direction */
    eos_detail_trial trial, ends[2], last_node, turn;
    double next, miss;
    double sense;     /* of the outer variable, in its bracket */
    double halves[2]; /* what is left of a cell that is being halved */
    double best[2];   /* the root that the plan prefers, or else the nearest point */
    double best_value, best_inner_miss;
    uint32_t way, outer, node, halvings, part;
    uint32_t roots; /* up to 2 */
    uint32_t is_whole, has_best, met_hole, sides_met;
} eos_detail_scan;

/* Sets the given variables. Returns whether neither is in a hole. */
EOS_INLINE int eos_detail_read_keys(eos_detail_fluid_place *place) {
    EOS_UNROLL
    for (uint32_t dir = 0; dir < 2; dir++)
        if (eos_detail_is_stored_field(&place->fluid->given[dir])) {
            eos_detail_read_field(place, 3 + dir);
            eos_detail_finish_fields(place, 3 + dir);
        }
    return eos_detail_read_own_keys(place, 0);
}

/* A bracket that is one double wider than the table, so that the ends can be tried. */
EOS_OUTLINE void eos_detail_open_axis(eos_detail_scan *s, uint32_t dir) {
    eos_detail_newton_begin(
        &s->brackets[dir],
        eos_detail_from_ordinal(eos_detail_ordinal(eos_detail_fluid_low(&s->place, dir)) - 1),
        eos_detail_from_ordinal(eos_detail_ordinal(s->place.grid->axes[dir].high) + 1));
}

/* Works out Newton's step for a coordinate, and returns whether it needs one. */
EOS_OUTLINE int eos_detail_aim_along(eos_detail_scan *s, uint32_t dir) {
    eos_detail_fluid_place *place = &s->place;
    /* An outer coordinate that has lost the contour looks for that first. */
    const uint32_t is_off = dir == s->outer && !s->trial.is_valid, key = dir ^ is_off;
    if (eos_detail_fluid_hits(place, key, eos_detail_rounding_after(s->brackets[dir].turns)))
        return 0;
    const double sense = is_off            ? (place->key[key].slope[dir] < 0 ? -1 : 1)
                         : dir == s->outer ? s->sense
                                           : place->fluid->senses[dir];
    const double slope =
        sense * (dir == s->outer && !is_off ? s->trial.slope : place->key[key].slope[dir]);
    const double miss = eos_lane_product(sense, eos_detail_fluid_miss(place, key));
    double next = eos_detail_newton_guess(place->x[dir], miss, slope);
    if (dir == EOS_DETAIL_ALONG_RHO && place->is_mixed && slope == 0)
        next = (miss < 0 ? 1 + EOS_DETAIL_FLUID_TIGHT : 1 - EOS_DETAIL_FLUID_TIGHT) /
               place->saturated[miss < 0 ? EOS_DETAIL_LIQUID_VOLUME : EOS_DETAIL_VAPOUR_VOLUME][0];
    next = eos_detail_clamp(next, eos_detail_fluid_low(place, dir), place->grid->axes[dir].high);
    s->next = next, s->miss = miss;
    return 1;
}

EOS_OUTLINE int eos_detail_take_aim(eos_detail_scan *s, uint32_t dir) {
    return eos_detail_newton_step(&s->brackets[dir], &s->place.x[dir], s->miss, s->next);
}

/* Moves a coordinate on within its bracket, and returns whether it has. */
EOS_INLINE int eos_detail_step_along(eos_detail_scan *s, uint32_t is_inner) {
    return eos_detail_aim_along(s, s->outer ^ is_inner) &&
           eos_detail_take_aim(s, s->outer ^ is_inner);
}

/* Where the inner variable is out of reach, the trial runs along the table's edge. */
EOS_OUTLINE void eos_detail_make_trial(eos_detail_scan *s) {
    const int is_whole = (int)s->is_whole;
    const eos_detail_fluid_place *place = &s->place;
    const uint32_t outer = s->outer, inner = 1 - outer;
    eos_detail_trial *trial = &s->trial;
    trial->x = place->x[outer];
    trial->value = eos_detail_nan_where(!is_whole, place->key[outer].value);
    trial->is_root = 0;
    trial->is_valid = is_whole && eos_detail_fluid_hits(place, inner, EOS_DETAIL_FLUID_LOOSE);
    s->met_hole |= (uint32_t)!is_whole;
    trial->slope = place->key[outer].slope[outer];
    if (trial->is_valid && place->key[inner].slope[inner] != 0)
        trial->slope = eos_detail_key_jacobian(place) / place->key[inner].slope[inner];
}

/* Puts the inner coordinate on the contour. Returns whether it is in no hole there. */
EOS_INLINE int eos_detail_follow_contour(eos_detail_scan *s) {
    eos_detail_open_axis(s, 1 - s->outer);
    EOS_KEEP_LOOP
    do {
        eos_detail_fluid_at(&s->place);
        s->is_whole = (uint32_t)eos_detail_read_keys(&s->place);
    } while (s->is_whole && eos_detail_step_along(s, 1));
    eos_detail_make_trial(s);
    return (int)s->is_whole;
}

/* 1 if the place comes after the best point, by T and then by density; -1 before; 0 if the same. */
EOS_INLINE int eos_detail_compare_with_best(const eos_detail_scan *s) {
    EOS_KEEP_LOOP
    for (uint32_t dir = 0; dir < 2; dir++) {
        const double ahead = s->place.x[dir] - s->best[dir];
        const double size = dir ? s->place.x[1] : eos_detail_absolute_T(&s->place);
        if (eos_detail_abs(ahead) > EOS_DETAIL_SAME_STATE * eos_detail_abs(size))
            return ahead > 0 ? 1 : -1;
    }
    return 0;
}

/* Keeps the trial if it is the root that the plan prefers, or the nearest to being one. */
EOS_OUTLINE void eos_detail_note_trial(eos_detail_scan *s, int ends_bracket) {
    const eos_detail_fluid_place *place = &s->place;
    const double value = s->trial.value, target = place->target[s->outer];
    if (eos_lane_is_nan(value))
        return;
    s->trial.is_root =
        s->trial.is_valid &&
        eos_detail_fluid_hits(place, s->outer,
                              ends_bracket ? EOS_DETAIL_FLUID_LOOSE : EOS_DETAIL_FLUID_NOISY);
    const double inner_miss =
        s->trial.is_valid ? 0 : eos_detail_abs(eos_detail_fluid_miss(place, 1 - s->outer));
    s->sides_met |= s->trial.is_valid << (value > target);
    int is_better = !s->has_best;
    if (s->trial.is_root) {
        const int order = s->roots ? eos_detail_compare_with_best(s) : 0;
        is_better = s->roots == 0 || order == (place->grid->high_root ? 1 : -1);
        s->roots = order != 0 || s->roots == 2 ? 2 : 1;
    } else if (s->roots == 0 && s->has_best && inner_miss != s->best_inner_miss) {
        is_better = inner_miss < s->best_inner_miss;
    } else if (s->roots == 0 && s->has_best) {
        /* On one side the values are compared, since a far target would swallow their difference.
         */
        const double mirrored =
            (value > target) == (s->best_value > target) ? value : (target - value) + target;
        is_better = s->best_value > target ? mirrored < s->best_value : mirrored > s->best_value;
    }
    if (!is_better)
        return;
    s->best[0] = place->x[0], s->best[1] = place->x[1];
    s->best_value = value, s->best_inner_miss = inner_miss;
    s->has_best = 1;
}

EOS_INLINE void eos_detail_close_outer_bracket(eos_detail_scan *s) {
    EOS_KEEP_LOOP
    while (eos_detail_follow_contour(s) && eos_detail_step_along(s, 0)) {
    }
    eos_detail_note_trial(s, 1);
}

EOS_INLINE int eos_detail_is_above(const eos_detail_scan *s, const eos_detail_trial *trial) {
    return trial->value > s->place.target[s->outer];
}

/* Whether the outer variable comes nearer to its target as its coordinate rises. */
EOS_INLINE int eos_detail_approaches(const eos_detail_scan *s, const eos_detail_trial *trial) {
    return eos_detail_is_above(s, trial) ? trial->slope < 0 : trial->slope > 0;
}

/* The parts of the search of one cell. */
enum { EOS_DETAIL_FIND_EDGE, EOS_DETAIL_FIND_TURN, EOS_DETAIL_FIRST_ROOT, EOS_DETAIL_SECOND_ROOT };

/* Returns whether the cell needs this part. */
EOS_OUTLINE int eos_detail_begin_part(eos_detail_scan *s) {
    const eos_detail_trial *a = s->part == EOS_DETAIL_SECOND_ROOT ? &s->turn : &s->ends[0];
    const eos_detail_trial *b = s->part == EOS_DETAIL_FIRST_ROOT ? &s->turn : &s->ends[1];
    s->halves[0] = a->x, s->halves[1] = b->x;
    s->halvings = 0;
    if (s->part == EOS_DETAIL_FIND_EDGE)
        return a->is_valid != b->is_valid;
    if (s->part == EOS_DETAIL_FIND_TURN)
        s->turn = *b;
    if (!a->is_valid || !b->is_valid || a->is_root || b->is_root)
        return 0;
    const int crosses = eos_detail_is_above(s, a) != eos_detail_is_above(s, b);
    if (s->part == EOS_DETAIL_FIND_TURN)
        return !crosses && eos_detail_approaches(s, a) && !eos_detail_approaches(s, b);
    if (!crosses)
        return 0;
    s->sense = eos_detail_is_above(s, a) ? -1 : 1;
    eos_detail_newton_begin(&s->brackets[s->outer], a->x, b->x);
    s->place.x[s->outer] =
        eos_detail_lerp(a->x, b->x, (s->place.target[s->outer] - a->value) / (b->value - a->value));
    return 1;
}

/* Takes in the last trial, and moves to the middle of what is left. Returns whether any is. */
EOS_OUTLINE int eos_detail_halve_cell(eos_detail_scan *s) {
    const eos_detail_trial *trial = &s->trial;
    if (s->halvings > 0 && s->part == EOS_DETAIL_FIND_EDGE) {
        const uint32_t begins_inside = !s->last_node.is_valid;
        s->halves[trial->is_valid != begins_inside] = trial->x;
        if (trial->is_valid)
            s->ends[begins_inside] = *trial;
    } else if (s->halvings > 0) {
        if (!trial->is_valid || trial->is_root)
            return 0;
        if (eos_detail_is_above(s, trial) != eos_detail_is_above(s, &s->ends[0])) {
            s->turn = *trial;
            return 0;
        }
        s->halves[!eos_detail_approaches(s, trial)] = trial->x;
    }
    s->place.x[s->outer] = eos_detail_lerp(s->halves[0], s->halves[1], 0.5);
    return ++s->halvings <= EOS_DETAIL_FLUID_HALVINGS;
}

/* A quintic can fold within a cell, which is then scanned in parts. */
EOS_OUTLINE int eos_detail_go_to_node(eos_detail_scan *s) {
    eos_detail_context c = eos_detail_fluid_context(&s->place, 0);
    const eos_detail_axis *axis = &c.grid->axes[s->outer];
    const uint32_t parts = s->place.fluid->free_energy ? EOS_DETAIL_QUINTIC_PARTS : 1;
    if (s->node > axis->last * parts)
        return 0;
    const double *nodes = eos_detail_doubles(&c, axis->nodes) + 2 * (size_t)(s->node / parts);
    const double x =
        eos_detail_lerp(nodes[0], nodes[2], eos_lane_from_index(s->node % parts) / parts);
    s->place.x[s->outer] = eos_lane_max(x, eos_detail_fluid_low(&s->place, s->outer));
    return 1;
}

EOS_OUTLINE void eos_detail_enter_scanned_cell(eos_detail_scan *s) {
    s->ends[0] = s->node ? s->last_node : s->trial;
    s->ends[1] = s->last_node = s->trial;
}

EOS_OUTLINE void eos_detail_begin_scan(eos_detail_scan *s, uint32_t outer) {
    s->outer = outer;
    s->node = s->roots = s->has_best = s->met_hole = s->sides_met = 0;
    s->sense = s->place.fluid->jacobian_sense * s->place.fluid->senses[1 - outer];
    eos_detail_open_axis(s, outer);
}

EOS_INLINE void eos_detail_scan_nodes(eos_detail_scan *s) {
    EOS_KEEP_LOOP
    for (; eos_detail_go_to_node(s); s->node++) {
        eos_detail_follow_contour(s);
        eos_detail_note_trial(s, 0);
        eos_detail_enter_scanned_cell(s);
        EOS_KEEP_LOOP
        for (s->part = 0; s->node > 0 && s->part <= EOS_DETAIL_SECOND_ROOT; s->part++) {
            if (!eos_detail_begin_part(s))
                continue;
            if (s->part >= EOS_DETAIL_FIRST_ROOT)
                eos_detail_close_outer_bracket(s);
            EOS_KEEP_LOOP
            while (s->part < EOS_DETAIL_FIRST_ROOT && eos_detail_halve_cell(s)) {
                eos_detail_follow_contour(s);
                eos_detail_note_trial(s, 0);
            }
        }
    }
}

#endif
