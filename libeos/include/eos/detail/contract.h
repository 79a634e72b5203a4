/* From the corners of a cell to a value and its slopes, one axis at a time: slot 1, slot 2, then
 * the main axis. The inverse searches the same faces that the forward lookup blends.
 *
 * A cubic field is stored as 2^rank planes. Plane k holds the slope, or mixed slope, along each
 * slot whose bit is set in k. */
#ifndef EOS_DETAIL_CONTRACT_H
#define EOS_DETAIL_CONTRACT_H

#include "locate.h"

/* A value, its slopes by each slot's weight, and the range of the corners that it depends on.
 * Whatever a caller does not read is compiled away. */
typedef struct eos_detail_sample {
    eos_lane value;
    eos_lane slope[3];
    eos_lane low, high;
} eos_detail_sample;

/* The two ends of a cell along one axis, and, for the cubic method only, the slopes there. */
enum { EOS_DETAIL_START, EOS_DETAIL_END, EOS_DETAIL_START_SLOPE, EOS_DETAIL_END_SLOPE };
typedef struct eos_detail_ends {
    eos_detail_sample at[4];
} eos_detail_ends;

/* start + t (c1 + t (c2 + t c3)), continued below t = 0 by its tangent. */
typedef struct eos_detail_cubic {
    eos_lane start, c1, c2, c3;
} eos_detail_cubic;

EOS_INLINE eos_detail_sample eos_detail_sample_of(eos_lane value) {
    const eos_lane zero = eos_lane_of(0);
    const eos_detail_sample sample = {value, {zero, zero, zero}, value, value};
    return sample;
}

EOS_INLINE eos_detail_cubic eos_detail_hermite(const eos_detail_coordinate *at, eos_lane start,
                                               eos_lane end, eos_lane start_slope,
                                               eos_lane end_slope) {
    const eos_lane rise = end - start;
    const eos_lane c1 = eos_lane_product(start_slope, at->factor[0]);
    const eos_lane c3 = eos_lane_fma(end_slope, at->factor[1], c1 - rise) - rise;
    const eos_detail_cubic cubic = {start, c1, (rise - c1) - c3, c3};
    return cubic;
}

/* The cubic's value less its start, over t. */
EOS_INLINE eos_lane eos_detail_cubic_chord(const eos_detail_cubic *cubic, eos_lane t) {
    t = eos_lane_max(t, eos_lane_of(0));
    return eos_lane_fma(eos_lane_fma(cubic->c3, t, cubic->c2), t, cubic->c1);
}

EOS_INLINE eos_lane eos_detail_cubic_slope(const eos_detail_cubic *cubic, eos_lane t) {
    t = eos_lane_max(t, eos_lane_of(0));
    return eos_lane_fma(eos_lane_fma(cubic->c3 * 3.0, t, cubic->c2 * 2.0), t, cubic->c1);
}

/* Between start and end, exactly, for t in [0, 1), and it never steps back as t rises. */
EOS_INLINE eos_lane eos_detail_lerp(eos_lane start, eos_lane end, eos_lane t) {
    return start + eos_lane_product(t, end - start);
}

/* One quantity across a cell. A hole at the far end does not count while it has no weight. */
EOS_INLINE eos_lane eos_detail_across(const eos_detail_context *c, const eos_detail_coordinate *at,
                                      eos_lane start, eos_lane end, eos_lane start_slope,
                                      eos_lane end_slope, eos_lane *slope) {
    eos_lane value;
    if (eos_detail_uses(c, EOS_USES_CUBIC)) {
        const eos_detail_cubic cubic = eos_detail_hermite(at, start, end, start_slope, end_slope);
        value = eos_lane_fma(eos_detail_cubic_chord(&cubic, at->t), at->t, start);
        *slope = eos_detail_cubic_slope(&cubic, at->t);
    } else {
        value = eos_detail_lerp(start, end, at->t);
        *slope = end - start;
    }
    return eos_detail_uses(c, EOS_USES_HOLES) ? eos_lane_select(at->t == 0.0, start, value) : value;
}

/* A value that stands in for a hole's in comparisons. */
EOS_INLINE eos_lane eos_detail_unless_hole(const eos_detail_context *c, eos_lane x) {
    if (!eos_detail_uses(c, EOS_USES_HOLES))
        return x;
    return eos_lane_select(eos_lane_is_nan(x), eos_lane_of(0), x);
}

EOS_INLINE eos_detail_sample eos_detail_blend(const eos_detail_context *c, int slot,
                                              const eos_detail_coordinate *at,
                                              const eos_detail_ends *e) {
    eos_detail_sample sample = eos_detail_sample_of(eos_lane_of(0));
    sample.value =
        eos_detail_across(c, at, e->at[EOS_DETAIL_START].value, e->at[EOS_DETAIL_END].value,
                          e->at[EOS_DETAIL_START_SLOPE].value, e->at[EOS_DETAIL_END_SLOPE].value,
                          &sample.slope[slot]);
    EOS_UNROLL
    for (int done = 1; done < 3; done++) {
        eos_lane unused;
        if (slot == 0 || done < slot)
            sample.slope[done] = eos_detail_across(
                c, at, e->at[EOS_DETAIL_START].slope[done], e->at[EOS_DETAIL_END].slope[done],
                e->at[EOS_DETAIL_START_SLOPE].slope[done], e->at[EOS_DETAIL_END_SLOPE].slope[done],
                &unused);
    }
    if (eos_detail_uses(c, EOS_USES_CUBIC)) {
        const eos_lane_mask alone = at->t == 0.0;
        sample.low =
            eos_lane_select(alone, e->at[EOS_DETAIL_START].low,
                            eos_lane_min(e->at[EOS_DETAIL_START].low, e->at[EOS_DETAIL_END].low));
        sample.high =
            eos_lane_select(alone, e->at[EOS_DETAIL_START].high,
                            eos_lane_max(e->at[EOS_DETAIL_START].high, e->at[EOS_DETAIL_END].high));
    }
    return sample;
}

/* A cubic stays within its corners by construction; this makes that survive rounding. */
EOS_INLINE eos_lane eos_detail_within(const eos_detail_context *c, const eos_detail_sample *sample,
                                      eos_lane_mask extrapolated) {
    if (!eos_detail_uses(c, EOS_USES_CUBIC))
        return sample->value;
    const eos_lane kept = eos_lane_min(
        eos_lane_max(eos_detail_unless_hole(c, sample->value), sample->low), sample->high);
    if (eos_detail_uses(c, EOS_USES_HOLES))
        extrapolated |= eos_lane_is_nan(sample->value);
    return eos_lane_select(extrapolated, sample->value, kept);
}

EOS_INLINE eos_lane eos_detail_load_value(const eos_detail_context *c, uint32_t where,
                                          eos_lane_index offset) {
    if (eos_detail_uses(c, EOS_USES_FLOAT))
        return eos_lane_load_float((const float *)c->arrays.values, where, offset);
    return eos_lane_load((const double *)c->arrays.values, where, offset, 1);
}

/* A value and its neighbour in slot 1. */
EOS_INLINE void eos_detail_load_values(const eos_detail_context *c, uint32_t where,
                                       eos_lane_index offset, eos_lane *a, eos_lane *b) {
    const eos_detail_axis *axis = &c->grid->axes[1];
    if (!eos_detail_uses(c, EOS_DETAIL_PAIRED)) {
        *a = eos_detail_load_value(c, where, offset);
        *b = eos_detail_load_value(c, where + axis->step, offset);
    } else if (EOS_LANES > 1 || eos_lane_any(offset >= eos_lane_index_of(c->held_end))) {
        eos_lane_load_pair((const double *)c->arrays.values, where, offset, 1, a, b);
    } else {
        *a = eos_lane_load(c->held, where / 2, offset >> 1, 1);
        *b = eos_lane_load(c->held, where / 2 + axis->stride / 2, offset >> 1, 1);
    }
}

EOS_INLINE eos_detail_sample eos_detail_corner(const eos_detail_context *c, eos_lane value) {
    eos_detail_sample sample = eos_detail_sample_of(value);
    sample.low = sample.high = eos_detail_unless_hole(c, value);
    return sample;
}

/* The loops over ends below are unrolled only after constants are known, which keeps a caller's
 * compile time short. */
EOS_INLINE int eos_detail_needs_end(const eos_detail_context *c, uint32_t end) {
    return end <= EOS_DETAIL_END || eos_detail_uses(c, EOS_USES_CUBIC);
}

/* The offset of one of the four ends along a slot. */
EOS_INLINE uint32_t eos_detail_end_offset(const eos_detail_context *c, int slot, uint32_t end) {
    return (end & 1) * c->grid->axes[slot].step + (end >> 1) * (c->grid->plane << slot);
}

/* One plane, blended along slot 1. */
EOS_INLINE eos_detail_sample eos_detail_edge(const eos_detail_context *c,
                                             const eos_detail_place *place, uint32_t where,
                                             eos_lane_index offset) {
    eos_detail_ends e;
    EOS_UNROLL
    for (uint32_t end = 0; end < 4; end += 2) {
        eos_lane a = eos_lane_of(0), b = a;
        if (eos_detail_needs_end(c, end))
            eos_detail_load_values(c, where + eos_detail_end_offset(c, 1, end), offset, &a, &b);
        e.at[end] = eos_detail_corner(c, a);
        e.at[end + 1] = eos_detail_corner(c, b);
    }
    return eos_detail_blend(c, 1, &place->at[1], &e);
}

/* One plane, blended over every axis but the main one. */
EOS_INLINE eos_detail_sample eos_detail_blend_face(const eos_detail_context *c,
                                                   const eos_detail_place *place, uint32_t where,
                                                   eos_lane_index offset) {
    if (eos_detail_rank(c) == 1)
        return eos_detail_corner(c, eos_detail_load_value(c, where, offset));
    eos_detail_ends e;
    EOS_UNROLL
    for (uint32_t end = 0; end < 4; end++) {
        e.at[end] = eos_detail_sample_of(eos_lane_of(0));
        if (eos_detail_needs_end(c, end))
            e.at[end] = eos_detail_edge(c, place, where + eos_detail_end_offset(c, 2, end), offset);
        if (end == 0 && eos_detail_rank(c) == 2)
            return e.at[0];
    }
    return eos_detail_blend(c, 2, &place->at[2], &e);
}

EOS_OUTLINE eos_detail_sample eos_detail_any_cubic_face(const unsigned char *block,
                                                        const eos_detail_grid *grid,
                                                        const eos_detail_place *place,
                                                        uint32_t where, eos_lane_index offset) {
    const eos_detail_context c = eos_detail_context_of(block, grid, 0, ~0U, EOS_USES_CUBIC);
    return eos_detail_blend_face(&c, place, where, offset);
}

/* A cubic face of unknown rank is too much code to have at each use. */
EOS_INLINE eos_detail_sample eos_detail_face(const eos_detail_context *c,
                                             const eos_detail_place *place, uint32_t where,
                                             eos_lane_index offset) {
    if (c->rank == 0 && (c->must & EOS_USES_CUBIC))
        return eos_detail_any_cubic_face(c->block, c->grid, place, where, offset);
    return eos_detail_blend_face(c, place, where, offset);
}

EOS_INLINE eos_lane_index eos_detail_offset(const eos_detail_context *c,
                                            const eos_detail_place *place, eos_lane_index node) {
    return place->column + eos_lane_times(node, c->grid->axes[0].stride);
}

/* A field, or with `end` its neighbour or slope, where the point's column meets a node of the main
 * axis. */
EOS_INLINE eos_detail_sample eos_detail_at_node(const eos_detail_context *c,
                                                const eos_detail_place *place, uint32_t where,
                                                eos_lane_index offset, uint32_t end) {
    eos_detail_sample sample =
        eos_detail_face(c, place, where + eos_detail_end_offset(c, 0, end), offset);
    if (end <= EOS_DETAIL_END)
        sample.value = eos_detail_within(c, &sample, eos_detail_is_beside(c, place));
    return sample;
}

/* A field at both ends of a cell of the main axis, in the point's column; or, if it leaps, at the
 * cell's start and at `far`. Both are offsets. */
EOS_INLINE eos_detail_ends eos_detail_span(const eos_detail_context *c,
                                           const eos_detail_place *place, uint32_t where,
                                           eos_lane_index start, eos_lane_index far, int leaps) {
    eos_detail_ends e;
    EOS_UNROLL
    for (uint32_t end = 0; end < 4; end++) {
        const uint32_t at_far = leaps ? end & 1 : 0;
        e.at[end] = eos_detail_sample_of(eos_lane_of(0));
        if (eos_detail_needs_end(c, end))
            e.at[end] = eos_detail_at_node(c, place, where, at_far ? far : start, end - at_far);
    }
    return e;
}

EOS_INLINE eos_detail_ends eos_detail_cell_ends(const eos_detail_context *c,
                                                const eos_detail_place *place, uint32_t where,
                                                eos_lane_index cell) {
    const eos_lane_index offset = eos_detail_offset(c, place, cell);
    return eos_detail_span(c, place, where, offset, offset, 0);
}

EOS_INLINE eos_detail_sample eos_detail_along(const eos_detail_context *c,
                                              const eos_detail_place *place,
                                              const eos_detail_coordinate *at,
                                              const eos_detail_ends *e) {
    eos_detail_sample sample = eos_detail_blend(c, 0, at, e);
    sample.value = eos_detail_within(c, &sample, eos_detail_is_beside(c, place) | (at->t < 0.0));
    return sample;
}

/* A field's stored value, which may be a logarithm, at the point. */
EOS_INLINE eos_detail_sample eos_detail_interpolate(const eos_detail_context *c,
                                                    const eos_detail_place *place, uint32_t where) {
    const eos_detail_ends e = eos_detail_span(c, place, where, place->offset, place->offset, 0);
    return eos_detail_along(c, place, &place->at[0], &e);
}

/* A field at the nearest node; half way, at the upper one. */
EOS_INLINE eos_lane eos_detail_nearest(const eos_detail_context *c, const eos_detail_place *place,
                                       uint32_t where) {
    eos_lane_index offset = place->offset;
    EOS_UNROLL
    for (uint32_t slot = 0; slot < 3; slot++)
        if (slot < eos_detail_rank(c))
            offset += eos_lane_when(place->at[slot].t >= 0.5, c->grid->axes[slot].step);
    return eos_detail_load_value(c, where, offset);
}

#endif
