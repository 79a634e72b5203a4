/* The usual way from what is given to the point of a fluid: ask the saturation curve first, and
 * otherwise take Newton's steps from a guess that the plan has prepared. fluid_scan.h has what is
 * done when that fails, or when there may be several roots. */
#ifndef EOS_DETAIL_SOLVE_FLUID_H
#define EOS_DETAIL_SOLVE_FLUID_H

#include "../model/fluid_point.h"

/* How far a given variable may be off, as a part of its scale: in a root that is aimed at, in one
 * whose steps have stopped shrinking, and beside the saturation curve, which is a fit. */
#define EOS_DETAIL_FLUID_TIGHT (8 * EOS_DETAIL_EPSILON)
#define EOS_DETAIL_FLUID_NOISY (256 * EOS_DETAIL_EPSILON)
#define EOS_DETAIL_FLUID_LOOSE 1e-11

/* Stands for any greater input, so that no product overflows. */
#define EOS_DETAIL_FLUID_REACH 1e140

enum { EOS_DETAIL_FLUID_TIGHT_TURNS = 4, EOS_DETAIL_FLUID_TURNS = 10 };

/* The absolute T and the density at one pair of given values. A negative density says that the
 * square from here to the next pair may hold values with several roots, and a negative T that it
 * may hold mixtures. */
typedef struct eos_detail_guess {
    float T, rho;
} eos_detail_guess;

EOS_INLINE int eos_detail_is_solved(const eos_detail_fluid *f, uint32_t dir) {
    return f->given[dir].kind != EOS_DETAIL_AXIS;
}

EOS_INLINE int eos_detail_is_given(const eos_detail_fluid *f, uint32_t dir, uint32_t variable) {
    return f->given[dir].kind == EOS_DETAIL_FLUID_VARIABLE && f->given[dir].where == variable;
}

EOS_INLINE void eos_detail_go_to_kept(eos_detail_fluid_place *place) {
    place->x[0] = place->kept[0], place->x[1] = place->kept[1];
}

/* The least coordinate that the table has. */
EOS_INLINE double eos_detail_fluid_low(const eos_detail_fluid_place *place, uint32_t dir) {
    const double low = place->grid->axes[dir].low;
    return dir == EOS_DETAIL_ALONG_RHO && low <= 0 ? place->fluid->least_density : low;
}

/* Whether a plan's points can take the two ways that end this file. */
EOS_INLINE int eos_detail_starts_on_isobar(const eos_detail_fluid *f) {
    return eos_detail_is_given(f, 1, EOS_DETAIL_FLUID_P) &&
           f->given[0].kind == EOS_DETAIL_FLUID_VARIABLE &&
           f->given[0].where != EOS_DETAIL_FLUID_QUALITY;
}

/* Applies the policies to place->target. Returns whether the point can be answered. */
EOS_DETAIL_FLUID_STEP(eos_detail_admit_fluid) {
    place->flags = eos_lane_index_of(0);
    place->stop = place->is_mixed = 0;
    EOS_DETAIL_REPEAT(c, dir, 2, {
        eos_lane x = eos_detail_reject_infinity(c, place->target[dir]);
        x = eos_detail_is_solved(place->fluid, dir)
                ? eos_detail_admit(x, 1, &place->flags)
                : eos_detail_confine(&c->grid->axes[dir], x, &place->flags);
        x = eos_detail_clamp(x, -EOS_DETAIL_FLUID_REACH, EOS_DETAIL_FLUID_REACH);
        if (dir == EOS_DETAIL_ALONG_RHO && !eos_detail_is_solved(place->fluid, dir))
            x = eos_lane_max(x, eos_lane_of(place->fluid->least_density));
        place->x[dir] = place->target[dir] = x;
    });
    return (place->flags & EOS_DETAIL_LOST) == 0;
}

/* Sets the given variables that are not stored fields. Returns whether neither is in a hole. */
EOS_DETAIL_FLUID_STEP(eos_detail_read_own_keys) {
    eos_lane sum = eos_lane_of(0);
    EOS_DETAIL_REPEAT(c, dir, 2, {
        const eos_detail_source *given = &place->fluid->given[dir];
        if (eos_detail_is_inlined(c) || !eos_detail_is_stored_field(given))
            place->key[dir] = eos_detail_fluid_variable(place, given);
        sum += place->key[dir].value + (place->key[dir].slope[0] + place->key[dir].slope[1]);
    });
    return eos_lane_not(eos_lane_is_nan(sum));
}

EOS_INLINE eos_lane eos_detail_fluid_miss(const eos_detail_fluid_place *place, uint32_t dir) {
    return place->key[dir].value - place->target[dir];
}

/* A variable's scale is its size, and what it changes by with the last bits of T and density. */
EOS_INLINE eos_lane_mask eos_detail_fluid_hits(const eos_detail_fluid_place *place, uint32_t dir,
                                               double rounding) {
    const eos_lane *slope = place->key[dir].slope;
    const eos_lane size_T = eos_detail_abs(place->x[0]) - place->fluid->absolute_zero;
    const eos_lane scale = eos_lane_fma(
        eos_detail_abs(slope[0]), size_T,
        eos_lane_fma(eos_detail_abs(slope[1]), place->x[1], eos_detail_abs(place->target[dir])));
    return eos_detail_abs(eos_detail_fluid_miss(place, dir)) <= rounding * scale;
}

EOS_INLINE double eos_detail_rounding_after(uint32_t turns) {
    return turns < EOS_DETAIL_FLUID_TIGHT_TURNS ? EOS_DETAIL_FLUID_TIGHT : EOS_DETAIL_FLUID_NOISY;
}

EOS_INLINE eos_lane eos_detail_key_jacobian(const eos_detail_fluid_place *place) {
    return eos_lane_fma(place->key[0].slope[0], place->key[1].slope[1],
                        -(place->key[0].slope[1] * place->key[1].slope[0]));
}

/* Moves the coordinates that are solved for to the plan's guess, and keeps that. Returns whether a
 * root that is found from there is the only one. */
EOS_DETAIL_FLUID_STEP(eos_detail_take_guess) {
    const eos_detail_fluid *f = place->fluid;
    const double *keys = eos_detail_fluid_array(place, f->guess_keys);
    eos_lane_index first = eos_lane_index_of(0);
    EOS_DETAIL_REPEAT(c, dir, 2, {
        const eos_lane_index k =
            eos_detail_find_interval(keys, f->guess_counts[dir] - 1, place->target[dir]);
        const eos_lane low = eos_lane_load(keys, 0, k, 1);
        const eos_lane high = eos_lane_load(keys, 1, k, 1);
        place->key[dir].value = eos_detail_clamp((place->target[dir] - low) / (high - low), 0, 1);
        first = eos_lane_times(first, f->guess_counts[dir]) + k;
        keys += f->guess_counts[dir];
    });
    const float *guesses = (const float *)(const void *)(place->block + f->guesses);
    first += first;
    EOS_DETAIL_REPEAT(c, dir, 2, {
        eos_lane sides[2];
        EOS_UNROLL
        for (uint32_t side = 0; side < 2; side++) {
            const uint32_t at = 2 * side * f->guess_counts[1] + dir;
            sides[side] = eos_detail_lerp(
                eos_detail_abs(eos_lane_load_float(guesses, at, first)),
                eos_detail_abs(eos_lane_load_float(guesses, at + 2, first)), place->key[1].value);
        }
        const eos_lane x = eos_detail_lerp(sides[0], sides[1], place->key[0].value);
        place->x[dir] =
            eos_detail_is_solved(f, dir)
                ? eos_detail_clamp(dir ? x : x + f->absolute_zero, eos_detail_fluid_low(place, dir),
                                   c->grid->axes[dir].high)
                : place->target[dir];
    });
    place->kept[0] = place->x[0], place->kept[1] = place->x[1];
    place->may_boil =
        f->piece_count ? eos_lane_load_float(guesses, 0, first) < 0.0 : eos_detail_no_lane();
    return eos_lane_load_float(guesses, 1, first) > 0.0;
}

/* One step of Newton's method in T and density, which at most halves or doubles either. It stays in
 * the table until a search has found no root there. Sets has_arrived, and returns whether it has
 * moved instead. */
EOS_DETAIL_FLUID_STEP(eos_detail_step_fluid) {
    const double rounding = eos_detail_rounding_after(place->turns++);
    place->has_arrived =
        eos_detail_fluid_hits(place, 0, rounding) & eos_detail_fluid_hits(place, 1, rounding);
    const int is_outside = eos_lane_any((place->flags & EOS_FLAG_NO_ROOT) != 0);
    const eos_lane jacobian = eos_detail_key_jacobian(place);
    const eos_lane_mask goes =
        eos_lane_not(place->has_arrived) & (eos_detail_abs(jacobian) >= 1e-150);
    eos_lane_mask has_moved = eos_detail_no_lane();
    if (!eos_lane_any(goes) || place->turns > (is_outside ? 8U : 1U) * EOS_DETAIL_FLUID_TURNS)
        return has_moved;
    const eos_lane per_jacobian = 1 / jacobian;
    EOS_DETAIL_REPEAT(c, dir, 2, {
        const eos_detail_axis *axis = &c->grid->axes[dir];
        const uint32_t other = 1 - dir;
        const eos_lane step = eos_lane_product(
            eos_lane_fma(place->key[dir].slope[other], eos_detail_fluid_miss(place, other),
                         -(place->key[other].slope[other] * eos_detail_fluid_miss(place, dir))),
            per_jacobian);
        const eos_lane size =
            dir ? place->x[1]
                : eos_lane_max(place->x[0], eos_lane_of(eos_detail_doubles(c, axis->nodes)[2])) -
                      place->fluid->absolute_zero;
        eos_lane x =
            place->x[dir] +
            eos_lane_min(eos_lane_max(step, eos_lane_product(size, eos_lane_of(-0.5))), size);
        if (dir && place->is_mixed) /* which is linear in its volume */
            x = size /
                eos_lane_max(eos_lane_fma(-step, place->volume, eos_lane_of(1)), eos_lane_of(0.25));
        x = eos_detail_clamp(x, is_outside ? axis->reach_low : axis->low,
                             is_outside ? axis->reach_high : axis->high);
        x = dir ? eos_lane_max(x, eos_lane_of(place->fluid->least_density)) : x;
        has_moved |= goes & (x != place->x[dir]);
        place->x[dir] = eos_lane_select(goes, x, place->x[dir]);
    });
    return has_moved;
}

/* Sets T to the boiling point of the given P, or to the nearer end of the curve. Returns whether it
 * has one. */
EOS_DETAIL_FLUID_STEP(eos_detail_find_boiling_point) {
    const uint32_t count = place->fluid->piece_count;
    const double *knots = eos_detail_fluid_array(place, place->fluid->knots),
                 *logs = knots + count + 1;
    const eos_lane wanted =
        eos_detail_log(eos_lane_max(place->target[1], eos_lane_of(EOS_DETAIL_TINY)));
    place->is_mixed = 0;
    place->piece = eos_detail_find_interval(logs, count, wanted);
    const eos_lane low = eos_lane_load(logs, 0, place->piece, 1),
                   high = eos_lane_load(logs, 1, place->piece, 1);
    eos_lane t = eos_detail_ratio((wanted - low) + (wanted - high), high - low), span[2];
    eos_lane_mask goes = eos_detail_abs(t) <= 1.0;
    EOS_KEEP_LOOP
    for (int turn = 0; turn < 8 && eos_lane_any(goes); turn++) {
        eos_lane slope;
        const eos_lane miss = eos_detail_piece_polynomial(c, eos_detail_piece_of(place),
                                                          EOS_DETAIL_SATURATED_P, t, &slope) -
                              wanted;
        const eos_lane step = eos_detail_ratio(miss, slope);
        t = eos_lane_select(goes, eos_detail_clamp(t - step, -1, 1), t);
        goes &= eos_detail_abs(step) >= 1e-7;
    }
    eos_detail_keep_in_memory(c, place);
    eos_detail_read_two(eos_detail_piece_of(place), 0, span);
    place->x[0] =
        eos_lane_min(eos_lane_max(span[0] + t / span[1], eos_lane_load(knots, 0, place->piece, 1)),
                     eos_lane_load(knots, 1, place->piece, 1));
    return (wanted >= logs[0] - EOS_DETAIL_FLUID_NOISY) & (wanted < logs[count]);
}

/* From the saturated liquid, takes the quality at which the variable that is given with P has its
 * value. Returns whether that lies from 0 to 1, but for rounding. */
EOS_DETAIL_FLUID_STEP(eos_detail_find_quality) {
    (void)c;
    const eos_lane rise = place->key[0].slope[1] / place->quality.slope[1];
    const eos_lane quality = eos_detail_ratio(-eos_detail_fluid_miss(place, 0), rise) + 0.0;
    place->quality.value = eos_detail_clamp(quality, 0, 1);
    place->is_mixed = 0;
    return eos_detail_abs(quality - 0.5) <= 0.5 + EOS_DETAIL_FLUID_LOOSE;
}

EOS_INLINE eos_lane_mask eos_detail_has_density(const eos_detail_fluid_place *place) {
    const eos_detail_axis *axis = &place->grid->axes[EOS_DETAIL_ALONG_RHO];
    return (place->x[1] >= axis->reach_low) & (place->x[1] <= axis->reach_high);
}

/* Returns whether the mixture is a root. Over a cold solid there is so little vapour that its
 * volume leaves no trace, and has_arrived then tells that any density would be one. */
EOS_DETAIL_FLUID_STEP(eos_detail_is_mixed_root) {
    (void)c;
    place->has_arrived = eos_detail_abs(place->key[0].slope[1] * place->x[1]) <
                         EOS_DETAIL_FLUID_NOISY * eos_detail_abs(place->target[0]);
    return eos_detail_has_density(place) & eos_detail_fluid_hits(place, 0, EOS_DETAIL_FLUID_LOOSE) &
           eos_detail_fluid_hits(place, 1, EOS_DETAIL_FLUID_LOOSE);
}

/* The two ways to nearly every point from (P, h), (P, s) or (P, e), once the guess is taken. Each
 * returns those of the lanes that it has placed. */
EOS_INLINE eos_lane_mask eos_detail_try_two_phases(eos_detail_fluid_place *place,
                                                   eos_lane_mask lanes, int quick) {
    lanes &= place->may_boil;
    if (!eos_lane_any(lanes) || !eos_lane_any(lanes &= eos_detail_find_boiling_point(place, quick)))
        return lanes;
    eos_detail_read_phases(place, quick);
    place->quality.value = eos_lane_of(0);
    eos_detail_mix_phases(place, quick);
    if (!eos_lane_any(lanes &= eos_detail_read_own_keys(place, quick)) ||
        !eos_lane_any(lanes &= eos_detail_find_quality(place, quick)))
        return lanes;
    eos_detail_mix_phases(place, quick);
    eos_detail_read_own_keys(place, quick);
    lanes &= eos_detail_is_mixed_root(place, quick);
    place->flags |= eos_lane_when(lanes & place->has_arrived, EOS_FLAG_MULTIPLE_ROOTS);
    return lanes;
}

EOS_INLINE eos_lane_mask eos_detail_try_single_phase(eos_detail_fluid_place *place,
                                                     eos_lane_mask lanes, int quick) {
    eos_detail_go_to_kept(place);
    place->turns = place->is_mixed = 0;
    EOS_KEEP_LOOP
    for (eos_lane_mask going = lanes; eos_lane_any(going);) {
        eos_detail_single_phase_at(place, quick);
        if (!eos_lane_any(lanes &= eos_detail_read_own_keys(place, quick)))
            break;
        going = lanes & eos_detail_step_fluid(place, quick);
        lanes &= going | place->has_arrived;
    }
    return eos_detail_keep_single_phase(place, lanes, quick);
}

#endif
