/* The outputs of a fluid, and the steps of its lookup. */
#ifndef EOS_DETAIL_ANSWER_FLUID_H
#define EOS_DETAIL_ANSWER_FLUID_H

#include "../solve/fluid_place.h"
#include "fluid_lanes.h"

EOS_OUTLINE EOS_DETAIL_PURE double eos_detail_derived_safe_cs(const eos_detail_fluid_place *place) {
    return eos_detail_fluid_safe_cs(place);
}

EOS_OUTLINE EOS_DETAIL_PURE eos_detail_fluid_answer
eos_detail_fluid_identity(const eos_detail_fluid_place *place, const eos_detail_output *output) {
    return eos_detail_derive_fluid(place, output->kind, output);
}

EOS_OUTLINE void eos_detail_any_fluid_variable(const eos_detail_fluid_place *place,
                                               const eos_detail_source *source,
                                               eos_detail_local *out) {
    *out = eos_detail_fluid_variable(place, source);
}

EOS_OUTLINE void eos_detail_any_fluid_field(const eos_detail_fluid_place *place,
                                            const eos_detail_source *source,
                                            eos_detail_local *out) {
    *out = eos_detail_fluid_field(place, source);
}

/* Nothing changes with a given value that is out of reach, and any other moves along the edge. */
EOS_OUTLINE EOS_DETAIL_PURE double eos_detail_fluid_derivative(const eos_detail_fluid_place *place,
                                                               const eos_detail_output *output,
                                                               eos_detail_local of) {
    const uint32_t by = output->dirs[0];
    if (place->flags & EOS_DETAIL_CLAMPED(by))
        return 0;
    if (eos_detail_is_stored_field(output->sources))
        eos_detail_divide_by_widths(place, &of, 1);
    double held[2] = {0, 0}, moved[2] = {0, 0};
    held[1 - by] = moved[by] = 1;
    if (eos_detail_is_solved(place->fluid, by))
        moved[0] = place->key[by].slope[0], moved[1] = place->key[by].slope[1];
    if (eos_detail_is_solved(place->fluid, 1 - by)) {
        const int is_stopped = (place->flags & EOS_DETAIL_CLAMPED(1 - by)) != 0;
        held[0] = is_stopped ? place->stop == 0 : place->key[1 - by].slope[0];
        held[1] = is_stopped ? place->stop == 1 : place->key[1 - by].slope[1];
    }
    return eos_detail_ratio(eos_lane_fma(of.slope[0], held[1], -(of.slope[1] * held[0])),
                            eos_lane_fma(moved[0], held[1], -(moved[1] * held[0]))) +
           0.0;
}

/* A quantity that the table stores is read from it in a single phase, and derived in a mixture. */
EOS_INLINE int eos_detail_is_derived(const eos_detail_fluid_place *place,
                                     const eos_detail_output *output) {
    return (output->kind == EOS_DETAIL_SAFE_CS || output->kind >= EOS_DETAIL_CS) &&
           (place->is_mixed || !eos_detail_is_stored_field(&output->sources[0]));
}

EOS_INLINE double eos_detail_any_safe_cs(const eos_detail_fluid_place *place, uint32_t k) {
    return eos_detail_is_derived(place, eos_detail_fluid_outputs(place) + k)
               ? eos_detail_derived_safe_cs(place)
               : eos_detail_any_value(place->block, place->grid, k, &place->cell);
}

/* Output k, before its floor; NaN for a bound. */
EOS_OUTLINE EOS_DETAIL_PURE eos_detail_fluid_answer
eos_detail_fluid_output(const eos_detail_fluid_place *place, uint32_t k) {
    const eos_detail_output *output = eos_detail_fluid_outputs(place) + k;
    eos_detail_fluid_answer result = {eos_detail_nan_where(1, 0), 0};
    if ((place->flags & EOS_DETAIL_LOST) || output->kind == EOS_DETAIL_ABSENT ||
        eos_detail_is_bound(output->kind))
        return result;
    if (output->kind == EOS_DETAIL_SAFE_CS) {
        result.value = eos_detail_any_safe_cs(place, k);
    } else if (eos_detail_is_derived(place, output)) {
        result = eos_detail_fluid_identity(place, output);
    } else {
        eos_detail_local x;
        if (!eos_detail_is_stored_field(output->sources))
            eos_detail_any_fluid_variable(place, output->sources, &x);
        else
            eos_detail_any_fluid_field(place, output->sources, &x);
        result.value = output->kind == EOS_DETAIL_DERIVATIVE
                           ? eos_detail_fluid_derivative(place, output, x)
                           : x.value;
    }
    if (eos_lane_is_nan(result.value))
        result.value = eos_detail_nan_where(1, 0), result.flags = output->hole_flag;
    return result;
}

/* Returns whether the inlined steps have placed the point. */
EOS_INLINE int eos_detail_place_quickly(eos_detail_fluid_place *place) {
    int is_usual = eos_detail_admit_fluid(place, 1);
    is_usual &= eos_detail_take_guess(place, 1);
    const int is_mixed = eos_detail_try_two_phases(place, is_usual, 1);
    return is_mixed || eos_detail_try_single_phase(place, is_usual, 1);
}

/* Leaves the place as it was, unless it succeeds. */
EOS_OUTLINE int eos_detail_try_quickly(eos_detail_fluid_place *place) {
    const double first = place->target[0], second = place->target[1];
    if (eos_detail_place_quickly(place)) {
        eos_detail_check_stability(place, 1);
        return 1;
    }
    place->target[0] = first, place->target[1] = second;
    return 0;
}

/* Places a point whose targets have been set. may_solve is a constant. */
EOS_INLINE void eos_detail_place_fluid(eos_detail_fluid_place *place, int may_solve) {
    if (!eos_detail_admit_fluid(place, 0) || place->grid->inputs < 2)
        return;
    if (!may_solve || !(place->grid->uses & (EOS_USES_INVERSE | EOS_USES_PAIR)))
        eos_detail_fluid_at(place);
    else if (!eos_detail_try_fluid(place))
        eos_detail_stand_at_best(place, eos_detail_find_fluid_roots(place));
    if (place->fluid->free_energy && !(place->flags & EOS_DETAIL_LOST))
        eos_detail_check_stability(place, 0);
}

/* Whether a given quality is 0 or 1. The point then has the sound speed and the other derived
 * quantities of that one phase, but its derivatives follow the curve. */
EOS_INLINE int eos_detail_is_saturated(const eos_detail_fluid_place *place) {
    return !(place->flags & EOS_DETAIL_LOST) && place->is_mixed &&
           (eos_detail_is_given(place->fluid, 0, EOS_DETAIL_FLUID_QUALITY) ||
            eos_detail_is_given(place->fluid, 1, EOS_DETAIL_FLUID_QUALITY)) &&
           (place->quality.value == 0 || place->quality.value == 1);
}

EOS_INLINE void eos_detail_take_output(eos_detail_fluid_place *place, uint32_t k, double *out) {
    const eos_detail_fluid_answer result = eos_detail_fluid_output(place, k);
    out[k] = result.value;
    place->flags |= result.flags;
}

/* What comes after the other outputs, since the first moves the place, and the second is long. */
EOS_INLINE void eos_detail_finish_solved(eos_detail_fluid_place *place, uint32_t count,
                                         double *out) {
    if (eos_detail_is_saturated(place)) {
        eos_detail_single_phase_at(place, 0);
        place->is_mixed = 0;
        place->flags &= ~EOS_FLAG_UNSTABLE;
        EOS_KEEP_LOOP
        for (uint32_t k = 0; k < count; k++)
            if (eos_detail_fluid_outputs(place)[k].kind == EOS_DETAIL_SAFE_CS ||
                eos_detail_fluid_outputs(place)[k].kind >= EOS_DETAIL_CS)
                eos_detail_take_output(place, k, out);
    }
    EOS_KEEP_LOOP
    for (uint32_t k = 0; (place->grid->uses & EOS_USES_BOUNDS) && k < count; k++) {
        const eos_detail_output *output = eos_detail_fluid_outputs(place) + k;
        if (!eos_detail_is_bound(output->kind) || (place->flags & EOS_DETAIL_LOST))
            continue;
        out[k] = eos_detail_fluid_bound(place, output->sources, output->kind == EOS_DETAIL_LEAST);
        place->flags |= eos_lane_is_nan(out[k]) ? EOS_FLAG_HOLE : 0;
    }
}

/* Every output of a plan, and the flags. */
EOS_OUTLINE uint32_t eos_detail_eval_fluid(const unsigned char *block, const eos_detail_grid *grid,
                                           uint32_t count, const double *in, double *out) {
    eos_detail_fluid_place place;
    eos_detail_begin_fluid(block, grid, in[0], grid->inputs > 1 ? in[1] : 0, &place);
    eos_detail_place_fluid(&place, 1);
    EOS_KEEP_LOOP
    for (uint32_t k = 0; k < count; k++)
        eos_detail_take_output(&place, k, out);
    eos_detail_finish_solved(&place, count, out);
    EOS_KEEP_LOOP
    for (uint32_t k = 0; (place.grid->uses & EOS_DETAIL_LIMITS) && k < count; k++)
        out[k] =
            eos_detail_limit(&eos_detail_fluid_outputs(&place)[k].limits, out[k], &place.flags);
    return place.flags & EOS_DETAIL_PUBLIC_FLAGS;
}

/* Writes every member of a state, unless all are NaN, and returns the flags. question is a
 * constant. */
EOS_INLINE uint32_t eos_detail_fluid_state(const unsigned char *block, const eos_detail_grid *grid,
                                           uint32_t question, const double *in, double *members) {
    eos_detail_fluid_place place;
    eos_detail_begin_fluid(block, grid, in[0], in[1], &place);
    /* The inlined steps take seconds to compile, so only the calls that gain by them have them. */
    if (EOS_DETAIL_ON_GPU || question < EOS_DETAIL_FROM_P_H || !eos_detail_is_quick(place.fluid) ||
        !eos_detail_try_quickly(&place))
        eos_detail_place_fluid(&place, question != EOS_DETAIL_FROM_RHO_T);
    if (place.flags & EOS_DETAIL_LOST)
        return place.flags & EOS_DETAIL_PUBLIC_FLAGS;
    EOS_UNROLL
    for (uint32_t k = 0; k < EOS_DETAIL_MEMBERS; k++) {
        if (!eos_detail_is_flagged_member(k))
            members[k] = eos_detail_fluid_output(&place, k).value;
    }
    /* The commonest take no call, or one that needs few registers. */
    members[EOS_DETAIL_MEMBER_CS] = eos_detail_any_safe_cs(&place, EOS_DETAIL_MEMBER_CS);
    members[EOS_DETAIL_MEMBER_RHO] = place.x[EOS_DETAIL_ALONG_RHO];
    members[EOS_DETAIL_MEMBER_T] = place.x[EOS_DETAIL_ALONG_T];
    members[EOS_DETAIL_MEMBER_P] = place.own[EOS_DETAIL_FLUID_P].value;
    members[EOS_DETAIL_MEMBER_E] = place.own[EOS_DETAIL_FLUID_E].value;
    const int has_hole =
        eos_lane_is_nan(place.own[EOS_DETAIL_FLUID_P].value + place.own[EOS_DETAIL_FLUID_E].value +
                        members[EOS_DETAIL_MEMBER_CS]);
    return (place.flags | (has_hole ? EOS_FLAG_HOLE : 0)) & EOS_DETAIL_PUBLIC_FLAGS;
}

/* What min(e) is at this density, for the grid that is given rho and e. */
EOS_OUTLINE EOS_DETAIL_PURE double
eos_detail_fluid_least_energy(const unsigned char *block, const eos_detail_grid *grid, double rho) {
    eos_detail_fluid_place place;
    eos_detail_begin_fluid(block, grid, rho, 0, &place);
    if (!eos_detail_admit_fluid(&place, 0))
        return 0;
    const double least = eos_detail_fluid_bound(&place, &place.fluid->given[0], 1);
    return eos_lane_is_nan(least) ? 0 : least;
}

#endif
