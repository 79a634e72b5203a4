/* From the corners of a cell to a field's value and slopes, one axis at a time: direction 1,
 * direction 2, then the main axis. The inverse searches the same faces that the forward lookup
 * blends.
 *
 * A cubic field is stored as 2^rank planes: its values, its slopes and its mixed slopes. */
#ifndef EOS_DETAIL_MODEL_TABLE_H
#define EOS_DETAIL_MODEL_TABLE_H

#include "cubic.h"
#include "linear.h"
#include "sample.h"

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

EOS_INLINE eos_detail_sample eos_detail_blend(const eos_detail_context *c, int dir,
                                              const eos_detail_coordinate *at,
                                              const eos_detail_ends *ends) {
    const eos_detail_sample *e = ends->at;
    eos_detail_sample sample = eos_detail_sample_of(eos_lane_of(0));
    sample.value = eos_detail_across(c, at, e[0].value, e[1].value, e[2].value, e[3].value,
                                     &sample.slope[dir]);
    EOS_UNROLL
    for (int done = 1; done < 3; done++) {
        eos_lane unused;
        if (dir == 0 || done < dir)
            sample.slope[done] = eos_detail_across(c, at, e[0].slope[done], e[1].slope[done],
                                                   e[2].slope[done], e[3].slope[done], &unused);
    }
    const eos_lane_mask alone = at->t == 0.0;
    sample.low = eos_lane_select(alone, e[0].low, eos_lane_min(e[0].low, e[1].low));
    sample.high = eos_lane_select(alone, e[0].high, eos_lane_max(e[0].high, e[1].high));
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

/* A value and its neighbour in direction 1. */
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

/* The offset of one of the four ends along a direction. */
EOS_INLINE uint32_t eos_detail_end_offset(const eos_detail_context *c, int dir, uint32_t end) {
    return (end & 1) * c->grid->axes[dir].step + (end >> 1) * c->grid->axes[dir].to_slope;
}

/* One plane, blended along direction 1. */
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
    EOS_DETAIL_REPEAT(c, end, 4, {
        e.at[end] = eos_detail_sample_of(eos_lane_of(0));
        if (eos_detail_needs_end(c, end))
            e.at[end] = eos_detail_edge(c, place, where + eos_detail_end_offset(c, 2, end), offset);
        if (end == 0 && eos_detail_rank(c) == 2)
            return e.at[0];
    });
    return eos_detail_blend(c, 2, &place->at[2], &e);
}

EOS_OUTLINE eos_detail_sample eos_detail_any_face(const unsigned char *block,
                                                  const eos_detail_grid *grid,
                                                  const eos_detail_place *place, uint32_t where,
                                                  eos_lane_index offset) {
    eos_detail_context c = eos_detail_any_context(block, grid);
    c.scope.always = c.lean ? 0 : EOS_USES_CUBIC;
    eos_detail_keep_in_memory(&c, place);
    return eos_detail_blend_face(&c, place, where, offset);
}

/* A cubic face of unknown rank is too much code to have at each use. */
EOS_INLINE eos_detail_sample eos_detail_face(const eos_detail_context *c,
                                             const eos_detail_place *place, uint32_t where,
                                             eos_lane_index offset) {
    if (c->lean || (c->scope.rank == 0 && eos_detail_uses(c, EOS_USES_CUBIC)))
        return eos_detail_any_face(c->block, c->grid, place, where, offset);
    return eos_detail_blend_face(c, place, where, offset);
}

/* The offset of a node of the main axis, in the point's column. */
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

/* A field at both ends of the cell of the main axis that has this offset. */
EOS_INLINE eos_detail_ends eos_detail_cell_ends(const eos_detail_context *c,
                                                const eos_detail_place *place, uint32_t where,
                                                eos_lane_index offset) {
    eos_detail_ends e;
    EOS_DETAIL_REPEAT(c, end, 4, {
        e.at[end] = eos_detail_sample_of(eos_lane_of(0));
        if (eos_detail_needs_end(c, end))
            e.at[end] = eos_detail_at_node(c, place, where, offset, end);
    });
    return e;
}

/* Blends those ends. */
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
    const eos_detail_ends e = eos_detail_cell_ends(c, place, where, place->offset);
    return eos_detail_along(c, place, &place->at[0], &e);
}

/* A field at the nearest node; half way, at the upper one. */
EOS_INLINE eos_lane eos_detail_nearest(const eos_detail_context *c, const eos_detail_place *place,
                                       uint32_t where) {
    eos_lane_index offset = place->offset;
    EOS_UNROLL
    for (uint32_t dir = 0; dir < 3; dir++)
        if (dir < eos_detail_rank(c))
            offset += eos_lane_when(place->at[dir].t >= 0.5, c->grid->axes[dir].step);
    return eos_detail_load_value(c, where, offset);
}

#endif
