/* From what is given to the point of a fluid and its flags, by whichever way it takes. */
#ifndef EOS_DETAIL_SOLVE_FLUID_PLACE_H
#define EOS_DETAIL_SOLVE_FLUID_PLACE_H

#include "fluid_scan.h"

EOS_OUTLINE int eos_detail_is_at_end(const eos_detail_fluid_place *place, uint32_t dir) {
    const double margin = eos_lane_product(eos_detail_abs(place->x[dir]), 1e-9);
    return eos_detail_is_solved(place->fluid, dir) &&
           (place->x[dir] - margin <= eos_detail_fluid_low(place, dir) ||
            place->x[dir] + margin >= place->grid->axes[dir].high);
}

/* For a place with no root: applies the policy of the axis that stops it, on the nearer side.
 * Returns whether that is to extrapolate. */
EOS_OUTLINE int eos_detail_miss_fluid(eos_detail_fluid_place *place, uint32_t outer) {
    const eos_detail_fluid *f = place->fluid;
    place->stop = eos_detail_is_at_end(place, 1 - outer) && !eos_detail_is_at_end(place, outer)
                      ? 1 - outer
                      : outer;
    const eos_detail_axis *axis = &place->grid->axes[place->stop];
    const uint32_t cell = place->cell.at[place->stop].cell;
    const uint32_t policy = cell + cell < axis->last ? axis->below : axis->above;
    place->flags |= (policy & ~EOS_DETAIL_CLAMPED(place->stop)) | EOS_DETAIL_CLAMPED(outer);
    if (eos_detail_is_solved(f, 1 - outer) &&
        !eos_detail_fluid_hits(place, 1 - outer, EOS_DETAIL_FLUID_LOOSE))
        place->flags |= EOS_DETAIL_CLAMPED(1 - outer);
    return policy == EOS_FLAG_NO_ROOT;
}

/* Newton's method on the whole fluid. Returns whether it arrives. */
EOS_INLINE int eos_detail_try_whole_fluid(eos_detail_fluid_place *place) {
    place->turns = 0;
    EOS_KEEP_LOOP
    do {
        eos_detail_fluid_at(place);
        if (!eos_detail_read_keys(place))
            return 0;
    } while (eos_detail_step_fluid(place, 0));
    return place->has_arrived;
}

/* Stands at place->x, with its cell. Returns whether the given variables are in no hole. */
EOS_INLINE int eos_detail_stand_in_fluid(eos_detail_fluid_place *place) {
    eos_detail_fluid_at(place);
    eos_detail_locate_fluid(place, 0);
    return eos_detail_read_keys(place);
}

/* The mixture at the place's T, or at the curve's end, whose quality has been set. Returns whether
 * the table has it. */
EOS_INLINE int eos_detail_mix_at_T(eos_detail_fluid_place *place) {
    const double T = place->x[0];
    place->x[0] = eos_lane_min(T, place->fluid->critical_T);
    place->piece = eos_detail_find_interval(eos_detail_fluid_array(place, place->fluid->knots),
                                            place->fluid->piece_count, place->x[0]);
    place->kept[0] = T;
    place->is_mixed = 0;
    eos_detail_read_phases(place, 0);
    eos_detail_mix_phases(place, 0);
    place->x[0] = place->kept[0];
    return place->x[0] < place->fluid->critical_T && eos_detail_has_density(place);
}

EOS_INLINE void eos_detail_enter_table(eos_detail_fluid_place *place) {
    place->x[1] =
        eos_detail_clamp(place->x[1], eos_detail_fluid_low(place, 1), place->grid->axes[1].high);
}

/* The quality is given, with P or T. A mixture that does not exist is never extrapolated to. */
EOS_INLINE void eos_detail_place_by_quality(eos_detail_fluid_place *place) {
    const uint32_t dir = !eos_detail_is_solved(place->fluid, 0);
    const int boils = dir == 1 || eos_detail_find_boiling_point(place, 0);
    place->quality.value = eos_detail_clamp(place->target[dir], 0, 1) + 0.0;
    const int exists = eos_detail_mix_at_T(place) && boils;
    eos_detail_locate_fluid(place, 0);
    eos_detail_read_own_keys(place, 0);
    if (exists && place->quality.value == place->target[dir])
        return;
    if (!exists) {
        eos_detail_enter_table(place);
        eos_detail_stand_in_fluid(place);
        place->key[dir] = eos_detail_local_of(0, 0, 0);
    }
    eos_detail_miss_fluid(place, dir);
}

/* P and T are given. Returns whether they are on the curve, where every quality has them. */
EOS_INLINE int eos_detail_try_saturated(eos_detail_fluid_place *place) {
    if (place->x[0] >= place->fluid->critical_T)
        return 0;
    place->quality.value = place->grid->high_root ? 0 : 1;
    const int exists = eos_detail_mix_at_T(place);
    eos_detail_read_own_keys(place, 0);
    if (!eos_detail_fluid_hits(place, 1, EOS_DETAIL_FLUID_TIGHT))
        return 0;
    place->flags |= EOS_FLAG_MULTIPLE_ROOTS;
    eos_detail_locate_fluid(place, 0);
    if (!exists) {
        eos_detail_enter_table(place);
        eos_detail_stand_in_fluid(place);
    }
    return 1;
}

/* The direction whose variable gives way when there is no root. P never does to another field. */
EOS_INLINE uint32_t eos_detail_yielding_direction(const eos_detail_fluid *f) {
    return eos_detail_is_solved(f, 1) &&
           !(eos_detail_is_solved(f, 0) && eos_detail_is_given(f, 1, EOS_DETAIL_FLUID_P));
}

/* The ways to look for a root, in the order in which they are tried. Along an isochore, e, s and h
 * rise even on a table with loops, so a pair is first scanned with T as its inner coordinate. */
enum { EOS_DETAIL_BY_BRACKET, EOS_DETAIL_BY_ISOCHORES, EOS_DETAIL_BY_SCAN };

/* Leaves the best point in the scan. */
EOS_INLINE void eos_detail_search_fluid(eos_detail_scan *s, int is_unique) {
    EOS_KEEP_LOOP
    for (s->way = is_unique ? EOS_DETAIL_BY_BRACKET : EOS_DETAIL_BY_ISOCHORES;
         s->way <= EOS_DETAIL_BY_SCAN; s->way++) {
        const eos_detail_fluid *f = s->place.fluid;
        const uint32_t way = s->way, yielding = eos_detail_yielding_direction(f);
        if (way == EOS_DETAIL_BY_ISOCHORES && (yielding == 1 || !eos_detail_is_solved(f, 1)))
            continue;
        eos_detail_begin_scan(s, way == EOS_DETAIL_BY_ISOCHORES ? 1 : yielding);
        if (s->way == EOS_DETAIL_BY_BRACKET) {
            eos_detail_close_outer_bracket(s);
            if (s->trial.is_valid && !s->met_hole &&
                (eos_detail_is_at_end(&s->place, 0) || eos_detail_is_at_end(&s->place, 1)))
                return;
        } else {
            eos_detail_scan_nodes(s);
        }
        if (s->roots)
            return;
    }
}

/* For a place whose targets have been admitted, of a plan that solves for something. Returns
 * whether it has needed no search. */
EOS_OUTLINE int eos_detail_try_fluid(eos_detail_fluid_place *place) {
    if (eos_detail_is_given(place->fluid, 0, EOS_DETAIL_FLUID_QUALITY) ||
        eos_detail_is_given(place->fluid, 1, EOS_DETAIL_FLUID_QUALITY)) {
        eos_detail_place_by_quality(place);
        return 1;
    }
    if (eos_detail_starts_on_isobar(place->fluid)) {
        if (!eos_detail_take_guess(place, 0))
            return 0;
        if (!eos_detail_try_two_phases(place, 1, 0))
            return eos_detail_try_single_phase(place, 1, 0);
        if (place->fluid->reads_fields)
            eos_detail_locate_fluid(place, 0);
        return 1;
    }
    if (place->fluid->piece_count && !eos_detail_is_solved(place->fluid, 0) &&
        eos_detail_is_given(place->fluid, 1, EOS_DETAIL_FLUID_P))
        return eos_detail_try_saturated(place);
    return eos_detail_take_guess(place, 0) && eos_detail_try_whole_fluid(place);
}

/* A scan has a place of its own, so that one address reaches both. */
EOS_INLINE void eos_detail_copy_place_to_scan(eos_detail_scan *s,
                                              const eos_detail_fluid_place *place) {
    s->place.block = place->block, s->place.grid = place->grid, s->place.fluid = place->fluid;
    for (int dir = 0; dir < 2; dir++)
        s->place.x[dir] = s->place.target[dir] = place->target[dir];
}

/* Leaves the best point in place->kept, and the direction that gave way in place->stop. Returns how
 * many roots there are, up to 2, or -1 if a hole hides the answer. */
EOS_OUTLINE int eos_detail_find_fluid_roots(eos_detail_fluid_place *place) {
    eos_detail_scan s;
    s.caller = place;
    eos_detail_copy_place_to_scan(&s, place);
    eos_detail_search_fluid(&s, eos_detail_take_guess(&s.place, 0));
    if (!s.has_best || (!s.roots && s.met_hole && s.sides_met == 3))
        return -1;
    s.caller->kept[0] = s.best[0], s.caller->kept[1] = s.best[1];
    s.caller->stop = s.outer;
    return (int)s.roots;
}

EOS_OUTLINE void eos_detail_stand_at_best(eos_detail_fluid_place *place, int roots) {
    if (roots < 0) {
        place->flags |= EOS_FLAG_NO_ROOT | EOS_FLAG_HOLE | EOS_DETAIL_LOST;
        return;
    }
    place->flags |= roots > 1 ? EOS_FLAG_MULTIPLE_ROOTS : roots == 0 ? EOS_FLAG_NO_ROOT : 0;
    eos_detail_go_to_kept(place);
    eos_detail_stand_in_fluid(place);
    if (!(place->flags & EOS_FLAG_NO_ROOT) || !eos_detail_miss_fluid(place, place->stop))
        return;
    if (!eos_detail_try_whole_fluid(place)) {
        eos_detail_go_to_kept(place);
        eos_detail_stand_in_fluid(place);
        return;
    }
    for (uint32_t dir = 0; dir < 2; dir++)
        place->flags &= eos_detail_is_solved(place->fluid, dir) ? ~EOS_DETAIL_CLAMPED(dir) : ~0U;
}

/* The least or greatest value of a variable along the direction that is not given, which is its
 * nearest approach to a target out of reach. */
EOS_OUTLINE double eos_detail_fluid_bound(const eos_detail_fluid_place *place,
                                          const eos_detail_source *source, int least) {
    const uint32_t along = eos_detail_is_solved(place->fluid, 1) ? 1 : 0;
    eos_detail_fluid asked = *place->fluid;
    asked.given[along] = *source;
    asked.reads_fields = 1;
    eos_detail_scan s;
    eos_detail_copy_place_to_scan(&s, place);
    s.place.fluid = &asked;
    s.place.target[along] = least ? -EOS_DETAIL_FLUID_REACH : EOS_DETAIL_FLUID_REACH;
    eos_detail_begin_scan(&s, along);
    eos_detail_scan_nodes(&s);
    return eos_detail_nan_where(!s.has_best, s.has_best ? s.best_value : 0);
}

#endif
