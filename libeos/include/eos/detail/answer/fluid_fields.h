/* The forward lookup of a fluid's P, e, s, sound speed and stored fields, for a fixed shape that
 * solves for nothing and derives nothing. Any such shape may meet a table that is in equilibrium by
 * default. Through fluid.h its kernel would reserve 66 registers, where this takes 40. */
#ifndef EOS_DETAIL_ANSWER_FLUID_FIELDS_H
#define EOS_DETAIL_ANSWER_FLUID_FIELDS_H

#include "fluid.h"

#define EOS_DETAIL_BEYOND_FIELDS                                                                   \
    (EOS_USES_INVERSE | EOS_USES_PAIR | EOS_USES_BOUNDS | EOS_USES_DERIVATIVES)

EOS_INLINE double eos_detail_single_phase_field(eos_detail_context *c,
                                                eos_detail_fluid_place *place,
                                                const eos_detail_output *output) {
    const eos_detail_source *source = output->sources;
    if (source->kind == EOS_DETAIL_AXIS)
        return place->x[source->where];
    eos_detail_place cell = eos_detail_place_point(c, place->x);
    const double value =
        source->kind != EOS_DETAIL_FLUID_VARIABLE
            ? eos_detail_plain_output(c, output, &cell)
            : eos_detail_sample_source(c, &cell, &place->fluid->fields[source->where % 3]).value;
    return eos_detail_nan_where((cell.flags & EOS_DETAIL_LOST) != 0, value);
}

/* c has the shape's scope, and the grid in the block. */
EOS_INLINE uint32_t eos_detail_eval_fluid_fields(eos_detail_context *c, uint32_t count,
                                                 const double *in, double *out) {
    eos_detail_fluid_place place;
    eos_detail_begin_fluid(c->block, c->grid, in[0], in[1], &place);
    /* The steps are lean, but not calls, each of which would keep registers of its own. */
    eos_detail_context lean = eos_detail_fluid_context(&place, 0);
    eos_detail_keep_in_memory(&lean, &place);
    if (eos_detail_admit_fluid_body(&lean, &place) &&
        eos_detail_is_inside_curve_body(&lean, &place)) {
        place.is_mixed = 1;
        eos_detail_keep_in_memory(&lean, &place);
        eos_detail_read_phases_body(&lean, &place);
        eos_detail_keep_in_memory(&lean, &place);
        eos_detail_mix_phases_body(&lean, &place);
    }
    eos_detail_keep_in_memory(&lean, &place);
    for (uint32_t k = 0; k < count; k++) {
        eos_detail_context own = eos_detail_context_of(place.block, place.grid, c->scope);
        const eos_detail_output *output = eos_detail_fluid_outputs(&place) + k;
        eos_detail_fluid_answer result = {0, 0};
        if (place.flags & EOS_DETAIL_LOST)
            result.value = eos_detail_nan_where(1, 0);
        else if (!place.is_mixed || (output->kind == EOS_DETAIL_VALUE &&
                                     output->sources[0].kind != EOS_DETAIL_FLUID_VARIABLE))
            result.value = eos_detail_single_phase_field(&own, &place, output);
        else if (output->kind == EOS_DETAIL_VALUE)
            result.value = place.own[output->sources[0].where % 3].value;
        else if (output->kind == EOS_DETAIL_SAFE_CS)
            result.value = eos_detail_fluid_safe_cs(&place);
        else
            result = eos_detail_derive_fluid(&place, EOS_DETAIL_CS, output);
        if (eos_lane_is_nan(result.value) && !(place.flags & EOS_DETAIL_LOST))
            result.value = eos_detail_nan_where(1, 0), result.flags = output->hole_flag;
        place.flags |= result.flags;
        out[k] = eos_detail_limit(&output->limits, result.value, &place.flags);
    }
    return place.flags & EOS_DETAIL_PUBLIC_FLAGS;
}

/* A processor has registers to spare, and one copy for every shape keeps their loops short. */
EOS_OUTLINE uint32_t eos_detail_any_fluid_fields(const unsigned char *block,
                                                 const eos_detail_grid *grid, uint32_t count,
                                                 const double *in, double *out) {
    eos_detail_context c =
        eos_detail_context_of(block, grid, eos_detail_scope_of(2, 0, ~EOS_DETAIL_BEYOND_FIELDS));
    return eos_detail_eval_fluid_fields(&c, count, in, out);
}

#endif
