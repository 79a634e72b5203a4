/* One output at a located point, in physical units. */
#ifndef EOS_DETAIL_ANSWER_OUTPUT_H
#define EOS_DETAIL_ANSWER_OUTPUT_H

#include "../model/seam.h"
#include "../solve/walk.h"
#include "limit.h"
#include "thermo.h"

/* samples: F; K, which is given in direction 0; X, which is given in the direction to move along.
 * To hold K while X moves, the main coordinate has to move too, unless it is clamped. */
EOS_INLINE eos_lane eos_detail_differentiate(uint32_t dir, const eos_detail_sample *samples,
                                             eos_lane_index flags) {
    const eos_lane zero = eos_lane_of(0);
    eos_lane rise = eos_detail_slope_in(&samples[0], dir);
    if (dir != 0) {
        const eos_lane drift = eos_detail_slope_in(&samples[1], dir);
        const eos_lane_mask follows = (drift != 0.0) & ((flags & EOS_DETAIL_CLAMPED(0)) == 0);
        const eos_lane per_key = eos_detail_ratio(samples[0].slope[0], samples[1].slope[0]);
        rise -= eos_lane_product(eos_lane_select(follows, per_key, zero),
                                 eos_lane_select(follows, drift, zero));
    }
    const eos_lane slope = eos_detail_ratio(rise, eos_detail_slope_in(&samples[2], dir));
    /* Adding 0 turns the -0 that a mirror cell can give into 0. */
    return eos_lane_select((flags & EOS_DETAIL_CLAMPED(dir)) != 0, zero, slope + 0.0);
}

/* Derived quantities divide by density. At a node where it is 0, they take their limit. */
EOS_INLINE void eos_detail_leave_vacuum(const eos_detail_context *c,
                                        const eos_detail_source *density, eos_detail_place *place) {
    EOS_UNROLL
    for (int dir = 0; dir < 3; dir++) {
        eos_detail_coordinate *at = &place->at[dir];
        if ((uint32_t)dir >= eos_detail_rank(c) || density->kind != EOS_DETAIL_AXIS ||
            (uint32_t)dir != density->where)
            continue;
        const eos_lane_mask empty = (at->x == 0.0) & (at->t == 0.0);
        if (eos_lane_any(empty)) {
            at->t = eos_lane_select(empty, eos_lane_of(EOS_DETAIL_NEAR_VACUUM), at->t);
            at->x = eos_lane_select(empty, at->t * eos_detail_width(c, dir, at), at->x);
        }
    }
}

/* rho, P, e and T, on a table whose directions are T and rho. */
EOS_INLINE void eos_detail_sample_isochores(const eos_detail_context *c,
                                            const eos_detail_place *place,
                                            const eos_detail_source *P, const eos_detail_source *e,
                                            eos_detail_sample *samples) {
    const eos_detail_source density = {EOS_DETAIL_AXIS, 1, 0};
    eos_detail_place moved = *place;
    eos_detail_leave_vacuum(c, &density, &moved);
    samples[0] = eos_detail_sample_axis(c, &moved, 1);
    samples[1] = eos_detail_sample_field(c, &moved, P);
    samples[2] = eos_detail_sample_field(c, &moved, e);
    samples[3] = eos_detail_sample_axis(c, &moved, 0);
}

/* An output's sources, whatever they are. */
EOS_INLINE void eos_detail_sample_sources(const eos_detail_context *c,
                                          const eos_detail_output *output,
                                          const eos_detail_place *place,
                                          eos_detail_sample *samples) {
    eos_detail_place moved = *place;
    if (output->kind != EOS_DETAIL_DERIVATIVE)
        eos_detail_leave_vacuum(c, &output->sources[0], &moved);
    samples[0] = samples[1] = samples[2] = samples[3] = eos_detail_sample_of(eos_lane_of(0));
    if (c->lean || (c->scope.rank == 2 && !eos_detail_may_use(c, EOS_USES_CUBIC | EOS_USES_LOG))) {
        EOS_DETAIL_REPEAT(c, i, 4, {
            if (i < output->source_count)
                samples[i] = eos_detail_sample_source(c, &moved, &output->sources[i]);
        });
    } else {
        /* Too long to repeat. Shifted along, not indexed, so that they stay in registers. */
        EOS_KEEP_LOOP
        for (uint32_t i = output->source_count; i-- > 0;) {
            samples[3] = samples[2];
            samples[2] = samples[1];
            samples[1] = samples[0];
            samples[0] = eos_detail_sample_source(c, &moved, &output->sources[i]);
        }
    }
    if (EOS_SELDOM(eos_detail_uses(c, EOS_DETAIL_RARE_AXES)))
        eos_detail_bridge_seams(c, &moved, output, samples);
}

EOS_INLINE eos_lane eos_detail_from_slopes(const eos_detail_context *c,
                                           const eos_detail_output *output,
                                           eos_detail_place *place) {
    eos_detail_sample samples[4];
    if (c->scope.always & EOS_DETAIL_ISOCHORES) {
        eos_detail_sample_isochores(c, place, &output->sources[1], &output->sources[2], samples);
    } else {
        eos_detail_sample_sources(c, output, place, samples);
        if (output->kind == EOS_DETAIL_DERIVATIVE)
            return eos_detail_differentiate(output->dirs[0], samples, place->flags);
    }
    eos_lane_index flags = eos_lane_index_of(0);
    const eos_lane result = eos_detail_derive(c, output->kind, output, samples, &flags);
    place->flags |=
        eos_lane_select_index((place->flags & EOS_DETAIL_LOST) != 0, eos_lane_index_of(0), flags);
    return result;
}

/* The least or greatest value in the point's column, apart from holes. */
EOS_INLINE eos_lane eos_detail_bound(const eos_detail_context *c, const eos_detail_source *source,
                                     int least, const eos_detail_place *place) {
    const eos_detail_axis *axis = &c->grid->axes[0];
    if (source->kind == EOS_DETAIL_AXIS)
        return eos_lane_of(least ? axis->low : axis->high);
    const eos_detail_extremes s = eos_detail_find_extremes(c, place, source->where);
    const eos_lane_mask empty = s.least > s.greatest;
    eos_detail_sample bound =
        eos_detail_sample_of(eos_lane_select(empty, eos_lane_of(0), least ? s.least : s.greatest));
    if (eos_detail_is_log_field(c, source))
        eos_detail_leave_log(c, source, &bound);
    return eos_detail_nan_where(empty, bound.value);
}

/* Beyond the table a wave may be faster than at its edge, but it is not taken to be slower. */
EOS_INLINE eos_lane eos_detail_safe_sound_speed(const eos_detail_context *c, uint32_t where,
                                                const double *fastest,
                                                const eos_detail_place *place) {
    const eos_lane zero = eos_lane_of(0);
    const eos_lane beyond = eos_detail_interpolate(c, place, where).value;
    if (!eos_detail_uses(c, EOS_USES_EXTRAPOLATE) ||
        !eos_lane_any(eos_detail_is_beside(c, place) | (place->at[0].t < 0.0)))
        return beyond;
    eos_detail_place edge = *place;
    EOS_UNROLL
    for (uint32_t dir = 0; dir < 3; dir++)
        if (dir < eos_detail_rank(c))
            edge.at[dir].t = eos_lane_max(edge.at[dir].t, zero);
    const eos_lane held = eos_detail_interpolate(c, &edge, where).value;
    const eos_lane_mask known = eos_lane_not(eos_lane_is_nan(held) | eos_lane_is_nan(beyond));
    const eos_lane raised =
        eos_lane_max(eos_lane_select(known, beyond, zero), eos_lane_select(known, held, zero));
    return eos_lane_select(known, eos_lane_min(raised, eos_lane_of(*fastest)), held);
}

/* Turns a value into an output: NaN if the point is lost, and flagged if a hole made it NaN. */
EOS_INLINE eos_lane eos_detail_deliver(const eos_detail_context *c, eos_lane value,
                                       uint32_t hole_flag, eos_lane_index *flags) {
    eos_lane_mask missing = (*flags & EOS_DETAIL_LOST) != 0;
    if (eos_detail_uses(c, EOS_USES_HOLES)) {
        const eos_lane_mask hole = eos_lane_is_nan(value) & eos_lane_not(missing);
        *flags |= eos_lane_when(hole, hole_flag);
        missing |= hole;
    }
    return eos_detail_nan_where(missing, value);
}

/* An output that needs neither slopes nor a walk. */
EOS_INLINE eos_lane eos_detail_plain_output(const eos_detail_context *c,
                                            const eos_detail_output *output,
                                            const eos_detail_place *place) {
    if (eos_detail_uses(c, EOS_DETAIL_STATES) && output->kind == EOS_DETAIL_ABSENT)
        return eos_lane_from_bits(eos_lane_to_bits(eos_lane_of(0)) | EOS_DETAIL_NAN);
    if (eos_detail_uses(c, EOS_USES_EXTRAPOLATE) && output->kind == EOS_DETAIL_SAFE_CS)
        return eos_detail_safe_sound_speed(c, output->sources[0].where, &output->scale, place);
    return eos_detail_sample_source(c, place, &output->sources[0]).value;
}

EOS_INLINE eos_lane eos_detail_answer(const eos_detail_context *c, const eos_detail_output *output,
                                      eos_detail_place *place) {
    eos_lane value;
    if (eos_detail_uses(c, EOS_USES_DERIVATIVES) && output->kind >= EOS_DETAIL_DERIVATIVE)
        value = eos_detail_from_slopes(c, output, place);
    else if (eos_detail_uses(c, EOS_USES_BOUNDS) && output->kind >= EOS_DETAIL_LEAST)
        value = eos_detail_bound(c, &output->sources[0], output->kind == EOS_DETAIL_LEAST, place);
    else
        value = eos_detail_plain_output(c, output, place);
    value = eos_detail_deliver(c, value, output->hole_flag, &place->flags);
    if (EOS_SELDOM(eos_detail_has_limits(c)))
        value = eos_detail_limit(&output->limits, value, &place->flags);
    return value;
}

#if EOS_LANES == 1
/* For any plan at all. An output that needs no slopes has this call of its own, which needs fewer
 * registers. */
EOS_OUTLINE EOS_DETAIL_PURE double eos_detail_any_value(const unsigned char *block,
                                                        const eos_detail_grid *grid, uint32_t k,
                                                        const eos_detail_place *place) {
    eos_detail_context c = eos_detail_any_context(block, grid);
    c.scope.maybe &= ~(EOS_USES_DERIVATIVES | EOS_USES_BOUNDS);
    uint32_t flags = place->flags;
    const eos_detail_output *output = eos_detail_outputs(&c) + k;
    return eos_detail_deliver(&c, eos_detail_plain_output(&c, output, place), 0, &flags);
}
#endif

#endif
