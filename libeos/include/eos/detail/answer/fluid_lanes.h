/* What is worked out from a fluid's P, e and s, for one point or a vector of them. */
#ifndef EOS_DETAIL_ANSWER_FLUID_LANES_H
#define EOS_DETAIL_ANSWER_FLUID_LANES_H

#include "../solve/fluid.h"
#include "output.h"

typedef struct eos_detail_fluid_answer {
    eos_lane value;
    eos_lane_index flags;
} eos_detail_fluid_answer;

/* The inputs are in the plan's order. */
EOS_INLINE void eos_detail_begin_fluid(const unsigned char *block, const eos_detail_grid *grid,
                                       eos_lane first, eos_lane second,
                                       eos_detail_fluid_place *place) {
    place->block = block, place->grid = grid, place->fluid = eos_detail_fluid_of(block, grid);
    EOS_UNROLL
    for (uint32_t dir = 0; dir < 2; dir++)
        place->target[dir] = grid->axes[dir].input == 0 ? first : second;
}

/* Whether the inlined steps can answer a plan's usual points. */
EOS_INLINE int eos_detail_is_quick(const eos_detail_fluid *f) {
    return f->free_energy && !f->reads_fields && eos_detail_starts_on_isobar(f);
}

EOS_INLINE const eos_detail_output *eos_detail_fluid_outputs(const eos_detail_fluid_place *place) {
    return (const eos_detail_output *)(const void *)(place->block + place->grid->outputs);
}

/* cs^2 times de/dT, in the units of P over density. */
EOS_INLINE eos_lane eos_detail_stiffness(const eos_detail_fluid_place *place) {
    const eos_detail_local *P = &place->own[EOS_DETAIL_FLUID_P],
                           *e = &place->own[EOS_DETAIL_FLUID_E];
    const eos_lane flow = P->value * place->volume * place->fluid->pressure_scale;
    return eos_lane_fma(eos_lane_fma(flow, place->volume, -e->slope[1]), P->slope[0],
                        P->slope[1] * e->slope[0]);
}

/* Rough data can leave a free energy whose heat capacity or sound speed is not positive. Its other
 * slopes are then of no use either, so the point is flagged whatever is asked for. */
EOS_DETAIL_FLUID_STEP(eos_detail_check_stability) {
    const eos_lane stiffness = eos_detail_stiffness(place), zero = eos_lane_of(0);
    const eos_lane_mask hole = eos_lane_is_nan(stiffness);
    const eos_lane least =
        eos_lane_min(eos_lane_select(hole, zero, stiffness),
                     eos_lane_select(hole, zero, place->own[EOS_DETAIL_FLUID_E].slope[0]));
    place->flags |= eos_lane_when(least < 0.0, EOS_FLAG_UNSTABLE);
    (void)c;
    return eos_detail_no_lane();
}

/* Where a fluid is unstable, its disturbances grow at a rate that the size of cs2 still sets. Where
 * e is level in T, the speed is that along the isotherm. */
EOS_INLINE eos_lane eos_detail_fluid_safe_cs(const eos_detail_fluid_place *place) {
    const eos_detail_fluid *f = place->fluid;
    const eos_detail_local *P = &place->own[EOS_DETAIL_FLUID_P],
                           *e = &place->own[EOS_DETAIL_FLUID_E];
    const eos_lane signed_square =
        eos_lane_select(e->slope[0] == 0.0, P->slope[1],
                        eos_detail_ratio(eos_detail_stiffness(place), e->slope[0]));
    const eos_lane_mask hole = eos_lane_is_nan(signed_square);
    eos_lane squared =
        eos_detail_abs(eos_lane_select(hole, eos_lane_of(0), signed_square)) * f->pressure_scale;
    if (f->light_squared > 0) {
        const eos_lane h = eos_lane_fma(P->value, place->volume * f->pressure_scale, e->value);
        squared /= eos_lane_max(1 + eos_lane_select(hole, eos_lane_of(0), h) / f->light_squared,
                                eos_lane_of(EOS_DETAIL_EPSILON));
    }
    const eos_lane speed =
        eos_lane_sqrt(eos_lane_max(squared, eos_lane_of(1e-200))) * f->speed_scale;
    return eos_detail_nan_where(hole, eos_lane_min(speed, eos_lane_of(f->fastest)));
}

EOS_INLINE eos_detail_sample eos_detail_sample_from(eos_detail_local x) {
    eos_detail_sample sample = eos_detail_sample_of(x.value);
    sample.slope[0] = x.slope[0], sample.slope[1] = x.slope[1];
    return sample;
}

/* An output from the identities. Its kind comes apart, so that it can be a constant. */
EOS_INLINE eos_detail_fluid_answer eos_detail_derive_fluid(const eos_detail_fluid_place *place,
                                                           uint32_t kind,
                                                           const eos_detail_output *output) {
    eos_detail_context c = eos_detail_fluid_context(place, 1);
    c.scope.always |= EOS_DETAIL_ISOCHORES;
    const eos_lane zero = eos_lane_of(0), one = eos_lane_of(1);
    const eos_detail_sample samples[4] = {
        eos_detail_sample_from(eos_detail_local_of(place->x[1], zero, one)),
        eos_detail_sample_from(place->own[EOS_DETAIL_FLUID_P]),
        eos_detail_sample_from(place->own[EOS_DETAIL_FLUID_E]),
        eos_detail_sample_from(eos_detail_local_of(place->x[0], one, zero))};
    eos_detail_fluid_answer result = {zero, eos_lane_index_of(0)};
    result.value = eos_detail_derive(&c, kind, output, samples, &result.flags);
    /* In a mixture these are infinite and 0, with a sign that means nothing. */
    if (place->is_mixed && kind >= EOS_DETAIL_CP)
        result.value = eos_detail_abs(result.value);
    return result;
}

/* Output k of a point that the inlined steps have placed, which adds to its flags. */
EOS_INLINE eos_lane eos_detail_quick_output(eos_detail_fluid_place *place, uint32_t k) {
    const eos_detail_output *output = eos_detail_fluid_outputs(place) + k;
    eos_detail_fluid_answer result = {
        eos_detail_nan_where(eos_lane_not(eos_detail_no_lane()), eos_lane_of(0)),
        eos_lane_index_of(0)};
    if (output->kind == EOS_DETAIL_VALUE)
        result.value = eos_detail_fluid_variable(place, output->sources).value;
    else if (output->kind == EOS_DETAIL_SAFE_CS)
        result.value = eos_detail_fluid_safe_cs(place);
    else if (output->kind != EOS_DETAIL_ABSENT)
        result = eos_detail_derive_fluid(place, output->kind, output);
    place->flags |= result.flags;
    return eos_detail_limit(&output->limits, result.value, &place->flags);
}

#endif
