/* The usual way from what is given to the point of a fluid: ask the saturation curve first, and
 * otherwise take Newton's steps from a guess that the plan has prepared. fluid_scan.h has what is
 * done when that fails, or when there may be several roots. */
#ifndef EOS_DETAIL_SOLVE_FLUID_H
#define EOS_DETAIL_SOLVE_FLUID_H

#include "../model/two_phase.h"

/* How far a given variable may be off, as a part of its grain: in a root that is aimed at, in one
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
    return dir == EOS_DETAIL_ALONG_RHO ? eos_lane_max(low, place->fluid->least_density) : low;
}

/* Applies the policies to place->target. Returns whether the point can be answered. */
EOS_DETAIL_FLUID_STEP(eos_detail_admit_fluid) {
    place->flags = place->stop = place->is_mixed = 0;
    EOS_DETAIL_REPEAT(c, dir, 2, {
        double x = eos_detail_screen(c, place->target[dir]);
        x = eos_detail_is_solved(place->fluid, dir)
                ? eos_detail_admit(x, 1, &place->flags)
                : eos_detail_confine(&c->grid->axes[dir], x, &place->flags);
        x = eos_detail_clamp(x, -EOS_DETAIL_FLUID_REACH, EOS_DETAIL_FLUID_REACH);
        if (dir == EOS_DETAIL_ALONG_RHO && !eos_detail_is_solved(place->fluid, dir))
            x = eos_lane_max(x, place->fluid->least_density);
        place->x[dir] = place->target[dir] = x;
    });
    return !(place->flags & EOS_DETAIL_LOST);
}

/* Sets the given variables that are not stored fields. Returns whether neither is in a hole. */
EOS_DETAIL_FLUID_STEP(eos_detail_read_own_keys) {
    double sum = 0;
    EOS_DETAIL_REPEAT(c, dir, 2, {
        const eos_detail_source *given = &place->fluid->given[dir];
        if ((c->scope.always & EOS_USES_HOLES) || !eos_detail_is_stored_field(given))
            place->key[dir] = eos_detail_fluid_variable(place, given);
        sum += place->key[dir].value + (place->key[dir].slope[0] + place->key[dir].slope[1]);
    });
    return !eos_lane_is_nan(sum);
}

EOS_INLINE int eos_detail_read_keys(eos_detail_fluid_place *place, int quick) {
    EOS_UNROLL
    for (uint32_t dir = 0; dir < 2; dir++)
        if (!quick && eos_detail_is_stored_field(&place->fluid->given[dir])) {
            eos_detail_read_field(place, 3 + dir);
            eos_detail_finish_fields(place, 3 + dir);
        }
    return eos_detail_read_own_keys(place, quick);
}

EOS_INLINE double eos_detail_fluid_miss(const eos_detail_fluid_place *place, uint32_t dir) {
    return place->key[dir].value - place->target[dir];
}

/* A variable's grain is its size, and what it changes by with the last bits of T and density. */
EOS_INLINE int eos_detail_fluid_hits(const eos_detail_fluid_place *place, uint32_t dir,
                                     double rounding) {
    const double *slope = place->key[dir].slope;
    const double size_T = eos_detail_abs(place->x[0]) - place->fluid->absolute_zero;
    const double grain = eos_lane_fma(
        eos_detail_abs(slope[0]), size_T,
        eos_lane_fma(eos_detail_abs(slope[1]), place->x[1], eos_detail_abs(place->target[dir])));
    return eos_detail_abs(eos_detail_fluid_miss(place, dir)) <= rounding * grain;
}

EOS_INLINE double eos_detail_rounding_after(uint32_t turns) {
    return turns < EOS_DETAIL_FLUID_TIGHT_TURNS ? EOS_DETAIL_FLUID_TIGHT : EOS_DETAIL_FLUID_NOISY;
}

EOS_DETAIL_FLUID_STEP(eos_detail_is_fluid_root) {
    (void)c;
    return eos_detail_fluid_hits(place, 0, EOS_DETAIL_FLUID_LOOSE) &&
           eos_detail_fluid_hits(place, 1, EOS_DETAIL_FLUID_LOOSE);
}

EOS_INLINE double eos_detail_key_jacobian(const eos_detail_fluid_place *place) {
    return eos_lane_fma(place->key[0].slope[0], place->key[1].slope[1],
                        -(place->key[0].slope[1] * place->key[1].slope[0]));
}

/* Moves the coordinates that are solved for to the plan's guess, and keeps that. Returns whether a
 * root that is found from there is the only one. */
EOS_DETAIL_FLUID_STEP(eos_detail_take_guess) {
    const eos_detail_fluid *f = place->fluid;
    const double *keys = eos_detail_fluid_array(place, f->guess_keys);
    uint32_t first = 0;
    EOS_DETAIL_REPEAT(c, dir, 2, {
        const uint32_t k =
            eos_detail_find_interval(keys, f->guess_counts[dir] - 1, place->target[dir]);
        place->key[dir].value =
            eos_detail_clamp((place->target[dir] - keys[k]) / (keys[k + 1] - keys[k]), 0, 1);
        first = first * f->guess_counts[dir] + k;
        keys += f->guess_counts[dir];
    });
    const eos_detail_guess *near =
        (const eos_detail_guess *)(const void *)(place->block + f->guesses) + first;
    const eos_detail_guess *far = near + f->guess_counts[1];
    EOS_DETAIL_REPEAT(c, dir, 2, {
        double sides[2];
        EOS_UNROLL
        for (int side = 0; side < 2; side++) {
            const eos_detail_guess *g = side ? far : near;
            sides[side] = eos_detail_lerp(eos_detail_abs((double)(dir ? g[0].rho : g[0].T)),
                                          eos_detail_abs((double)(dir ? g[1].rho : g[1].T)),
                                          place->key[1].value);
        }
        const double x = eos_detail_lerp(sides[0], sides[1], place->key[0].value);
        place->x[dir] =
            eos_detail_is_solved(f, dir)
                ? eos_detail_clamp(dir ? x : x + f->absolute_zero, eos_detail_fluid_low(place, dir),
                                   c->grid->axes[dir].high)
                : place->target[dir];
    });
    place->kept[0] = place->x[0], place->kept[1] = place->x[1];
    place->may_boil = near->T < 0 && f->piece_count;
    return near->rho > 0;
}

enum { EOS_DETAIL_FLUID_GOING, EOS_DETAIL_FLUID_ARRIVED, EOS_DETAIL_FLUID_STUCK };

/* One step of Newton's method in T and density, of at most half of either. It stays in the table
 * until a search has found no root there. */
EOS_DETAIL_FLUID_STEP(eos_detail_step_fluid) {
    const double rounding = eos_detail_rounding_after(place->turns++);
    if (eos_detail_fluid_hits(place, 0, rounding) & eos_detail_fluid_hits(place, 1, rounding))
        return EOS_DETAIL_FLUID_ARRIVED;
    const int is_outside = (place->flags & EOS_FLAG_NO_ROOT) != 0;
    const double jacobian = eos_detail_key_jacobian(place);
    if (eos_detail_abs(jacobian) < 1e-150 ||
        place->turns > (is_outside ? 8U : 1U) * EOS_DETAIL_FLUID_TURNS)
        return EOS_DETAIL_FLUID_STUCK;
    const double per_jacobian = 1 / jacobian;
    int outcome = EOS_DETAIL_FLUID_STUCK;
    EOS_DETAIL_REPEAT(c, dir, 2, {
        const eos_detail_axis *axis = &c->grid->axes[dir];
        const uint32_t other = 1 - dir;
        const double step = eos_lane_product(
            eos_lane_fma(place->key[dir].slope[other], eos_detail_fluid_miss(place, other),
                         -(place->key[other].slope[other] * eos_detail_fluid_miss(place, dir))),
            per_jacobian);
        const double size = dir ? place->x[1]
                                : eos_lane_max(place->x[0], eos_detail_doubles(c, axis->nodes)[2]) -
                                      place->fluid->absolute_zero;
        double x = place->x[dir] + eos_detail_clamp(step, eos_lane_product(size, -0.5), size);
        if (dir && place->is_mixed) /* which is linear in its volume */
            x = size / eos_lane_max(eos_lane_fma(-step, place->volume, 1), 0.25);
        x = eos_detail_clamp(x, is_outside ? axis->reach_low : axis->low,
                             is_outside ? axis->reach_high : axis->high);
        x = dir ? eos_lane_max(x, place->fluid->least_density) : x;
        outcome = x != place->x[dir] ? EOS_DETAIL_FLUID_GOING : outcome;
        place->x[dir] = x;
    });
    return outcome;
}

/* Sets T to the boiling point of the given P, or to the nearer end of the curve. Returns whether it
 * has one. */
EOS_DETAIL_FLUID_STEP(eos_detail_find_boiling_point) {
    const eos_detail_fluid *f = place->fluid;
    const double *knots = eos_detail_fluid_array(place, f->knots),
                 *logs = knots + f->piece_count + 1;
    const double wanted = eos_detail_log(eos_lane_max(place->target[1], EOS_DETAIL_TINY));
    place->is_mixed = 0;
    if (wanted >= logs[f->piece_count]) {
        place->piece = f->piece_count - 1;
        place->x[0] = f->critical_T;
        return 0;
    }
    const uint32_t k = place->piece = eos_detail_find_interval(logs, f->piece_count, wanted);
    double t = eos_detail_ratio((wanted - logs[k]) + (wanted - logs[k + 1]), logs[k + 1] - logs[k]);
    EOS_KEEP_LOOP
    for (int turn = 0; turn < 8; turn++) {
        double slope;
        t = eos_detail_clamp(t, -1, 1);
        const double miss =
            eos_detail_piece_polynomial(
                c, eos_detail_piece_of(place)->terms[EOS_DETAIL_SATURATED_P], t, &slope) -
            wanted;
        const double step = eos_detail_ratio(miss, slope);
        t -= step;
        if (eos_detail_abs(step) < 1e-7)
            break;
    }
    eos_detail_stow(c, place);
    const eos_detail_piece *piece = eos_detail_piece_of(place);
    place->x[0] = eos_detail_clamp(piece->middle + t / piece->per_half, knots[place->piece],
                                   knots[place->piece + 1]);
    return wanted >= logs[0] - EOS_DETAIL_FLUID_NOISY;
}

/* From the saturated liquid, takes the quality at which the variable that is given with P has its
 * value. Returns whether that lies from 0 to 1, but for rounding. */
EOS_DETAIL_FLUID_STEP(eos_detail_find_quality) {
    (void)c;
    const double rise = place->key[0].slope[1] / place->quality.slope[1];
    const double quality = eos_detail_ratio(-eos_detail_fluid_miss(place, 0), rise) + 0.0;
    place->quality.value = eos_detail_clamp(quality, 0, 1);
    place->is_mixed = 0;
    return eos_detail_abs(quality - 0.5) <= 0.5 + EOS_DETAIL_FLUID_LOOSE;
}

EOS_INLINE int eos_detail_has_density(const eos_detail_fluid_place *place) {
    return eos_lane_all_within(place->x[1], place->grid->axes[1].reach_low,
                               place->grid->axes[1].reach_high);
}

/* With the two phases at the given P: returns whether the root is a mixture, at which the place
 * then stands. */
EOS_INLINE int eos_detail_try_mixture(eos_detail_fluid_place *place, int quick) {
    place->quality.value = 0;
    eos_detail_mix_phases(place, quick);
    if (!eos_detail_read_own_keys(place, quick) || !eos_detail_find_quality(place, quick))
        return 0;
    eos_detail_mix_phases(place, quick);
    eos_detail_read_own_keys(place, quick);
    if (!eos_detail_has_density(place) || !eos_detail_is_fluid_root(place, quick))
        return 0;
    /* Over a cold solid there is so little vapour that its volume leaves no trace. */
    if (eos_detail_abs(place->key[0].slope[1] * place->x[1]) <
        EOS_DETAIL_FLUID_NOISY * eos_detail_abs(place->target[0]))
        place->flags |= EOS_FLAG_MULTIPLE_ROOTS;
    return 1;
}

EOS_INLINE int eos_detail_step_if_whole(eos_detail_fluid_place *place, int quick) {
    return eos_detail_read_keys(place, quick) ? eos_detail_step_fluid(place, quick)
                                              : EOS_DETAIL_FLUID_STUCK;
}

/* From the guess that was kept. */
EOS_INLINE void eos_detail_begin_single_phase(eos_detail_fluid_place *place) {
    eos_detail_go_to_kept(place);
    place->turns = place->is_mixed = 0;
}

/* Whether a plan's points can begin with eos_detail_try_isobar. */
EOS_INLINE int eos_detail_starts_on_isobar(const eos_detail_fluid *f) {
    return eos_detail_is_given(f, 1, EOS_DETAIL_FLUID_P) &&
           f->given[0].kind == EOS_DETAIL_FLUID_VARIABLE &&
           f->given[0].where != EOS_DETAIL_FLUID_QUALITY;
}

/* The whole way for nearly every point from (P, h), (P, s) or (P, e). Returns whether it was. */
EOS_INLINE int eos_detail_try_isobar(eos_detail_fluid_place *place, int quick) {
    if (!eos_detail_take_guess(place, quick))
        return 0;
    if (place->may_boil && eos_detail_find_boiling_point(place, quick)) {
        eos_detail_read_phases(place, quick);
        if (eos_detail_try_mixture(place, quick))
            return 1;
    }
    int outcome;
    eos_detail_begin_single_phase(place);
    EOS_KEEP_LOOP
    do {
        eos_detail_single_phase_at(place, quick);
        outcome = eos_detail_step_if_whole(place, quick);
    } while (outcome == EOS_DETAIL_FLUID_GOING);
    return outcome == EOS_DETAIL_FLUID_ARRIVED && eos_detail_is_single_phase(place, quick);
}

#endif
