/* A variable over one cell of directions 0 and 1, at a fixed place in direction 2. It is loaded
 * once, and then gives its value and slopes anywhere in the cell. That is all that the solver for a
 * pair asks of a model.
 *
 * Weights may be 1 here, and outside [0, 1] to extrapolate. On an edge the value depends on that
 * edge's nodes alone, so two cells agree on it to the bit. */
#ifndef EOS_DETAIL_MODEL_PATCH_H
#define EOS_DETAIL_MODEL_PATCH_H

#include "variable.h"

typedef struct eos_detail_tangent {
    double value;
    double slope[2]; /* by the weights */
} eos_detail_tangent;

typedef struct eos_detail_patch {
    /* A field as it is stored, by its ends along direction 0 and then along direction 1. For an
     * axis, at[0] holds its node, 1 / width and its next node. */
    double at[4][4];
} eos_detail_patch;

EOS_INLINE uint32_t eos_detail_cell_offset(const eos_detail_context *c,
                                           const eos_detail_place *place) {
    const eos_detail_axis *axes = c->grid->axes;
    return place->at[0].cell * axes[0].stride + place->at[1].cell * axes[1].stride +
           place->at[2].cell * axes[2].stride;
}

/* The place needs its cells, and in direction 2 its weight. Returns whether there is no hole.
 * on_row says that the weight in direction 1 will be 0, so that a hole beyond does not count. */
EOS_INLINE int eos_detail_load_patch(const eos_detail_context *c, const eos_detail_place *place,
                                     int on_row, const eos_detail_source *source,
                                     eos_detail_patch *patch) {
    if (source->kind == EOS_DETAIL_AXIS) {
        const double *nodes = eos_detail_doubles(c, c->grid->axes[source->where].nodes);
        for (uint32_t k = 0; k < 3; k++)
            patch->at[0][k] = nodes[2 * place->at[source->where].cell + k];
        return 1;
    }
    const uint32_t offset = eos_detail_cell_offset(c, place);
    const uint32_t ends = eos_detail_uses(c, EOS_USES_CUBIC) ? 4 : 2;
    int whole = 1;
    EOS_KEEP_LOOP
    for (uint32_t i = 0; i < ends; i++) {
        EOS_KEEP_LOOP
        for (uint32_t j = 0; j < ends; j++) {
            const uint32_t where =
                source->where + eos_detail_end_offset(c, 0, i) + eos_detail_end_offset(c, 1, j);
            double e[4] = {eos_detail_load_value(c, where, offset), 0, 0, 0}, unused;
            if (eos_detail_rank(c) > 2) {
                EOS_UNROLL
                for (uint32_t k = 1; k < 4; k++)
                    if (k < ends)
                        e[k] = eos_detail_load_value(c, where + eos_detail_end_offset(c, 2, k),
                                                     offset);
                e[0] = eos_detail_across(c, &place->at[2], e[0], e[1], e[2], e[3], &unused);
            }
            if (on_row && (j & 1) && eos_lane_is_nan(e[0]))
                e[0] = patch->at[i][j - 1];
            patch->at[i][j] = e[0];
            whole &= !eos_lane_is_nan(e[0]);
        }
    }
    return whole;
}

/* A field's stored value at a corner, which is 0 or 1 along each direction. */
EOS_INLINE double eos_detail_patch_corner(const eos_detail_patch *patch, uint32_t i, uint32_t j) {
    return patch->at[i][j];
}

/* One of the four ends of an edge. The edges 0 and 2 run along direction 0. */
EOS_INLINE double eos_detail_edge_end(const eos_detail_patch *p, uint32_t edge, uint32_t end) {
    return edge & 1 ? p->at[edge >> 1][end] : p->at[end][edge >> 1];
}

/* Whether the signs at the corners show the whole of any contour: the field is monotone along each
 * edge, and throughout along a direction whose edges agree. */
EOS_INLINE int eos_detail_is_monotone_patch(const eos_detail_context *c,
                                            const eos_detail_patch *p) {
    if (!eos_detail_uses(c, EOS_USES_CUBIC))
        return 1;
    int trends[2] = {0, 0}, turns = 0;
    EOS_DETAIL_REPEAT(c, edge, 4, {
        const uint32_t dir = edge & 1;
        int signs = 0;
        for (uint32_t k = 0; k < 3; k++) {
            const double x = k == 0
                                 ? eos_detail_edge_end(p, edge, 1) - eos_detail_edge_end(p, edge, 0)
                                 : eos_detail_edge_end(p, edge, k + 1);
            signs |= (x > 0) | (x < 0) << 1;
        }
        turns |= signs == 3;
        trends[0] |= dir ? 0 : signs;
        trends[1] |= dir ? signs : 0;
    });
    return !turns && (trends[0] != 3 || trends[1] != 3);
}

/* Bounds a + weight b over the cell, by the control points of its Bezier form. Returns the size of
 * the terms. */
EOS_INLINE double eos_detail_bound_patches(const eos_detail_context *c,
                                           const eos_detail_place *place, const eos_detail_patch *a,
                                           double weight, const eos_detail_patch *b,
                                           double *range) {
    double low = EOS_DETAIL_HUGE, high = -EOS_DETAIL_HUGE, size = 0;
    EOS_DETAIL_REPEAT(c, corner, 4, {
        const uint32_t i = corner & 1;
        const uint32_t j = corner >> 1;
        const double value = eos_lane_fma(weight, b->at[i][j], a->at[i][j]);
        size = eos_lane_max(size, eos_detail_abs(a->at[i][j]) + eos_detail_abs(value));
        low = eos_lane_min(low, value);
        high = eos_lane_max(high, value);
        if (!eos_detail_uses(c, EOS_USES_CUBIC))
            continue;
        const double u = place->at[0].factor[i] * (i ? -1 / 3.0 : 1 / 3.0);
        const double v = place->at[1].factor[j] * (j ? -1 / 3.0 : 1 / 3.0);
        const double along_u =
            eos_lane_fma(u, eos_lane_fma(weight, b->at[i + 2][j], a->at[i + 2][j]), value);
        const double slope = eos_lane_fma(weight, b->at[i][j + 2], a->at[i][j + 2]);
        const double along_v = eos_lane_fma(v, slope, value);
        const double twist = eos_lane_fma(weight, b->at[i + 2][j + 2], a->at[i + 2][j + 2]);
        const double inner = eos_lane_fma(v, eos_lane_fma(u, twist, slope), along_u);
        low = eos_lane_min(low, eos_lane_min(inner, eos_lane_min(along_u, along_v)));
        high = eos_lane_max(high, eos_lane_max(inner, eos_lane_max(along_u, along_v)));
    });
    range[0] = low, range[1] = high;
    return size;
}

/* As eos_detail_across, but exact at a weight of 1, and continued from there. */
EOS_INLINE double eos_detail_across_closed(const eos_detail_context *c,
                                           const eos_detail_coordinate *at, double t,
                                           const double *ends, double *slope) {
    const int cubic = eos_detail_uses(c, EOS_USES_CUBIC);
    if (t >= 1) {
        *slope = cubic ? eos_lane_product(ends[3], at->factor[1]) : ends[1] - ends[0];
        return eos_lane_fma(t - 1, *slope, ends[1]);
    }
    const eos_detail_coordinate here = {0, t, 0, {at->factor[0], at->factor[1]}};
    return eos_detail_across(c, &here, ends[0], ends[1], cubic ? ends[2] : 0, cubic ? ends[3] : 0,
                             slope);
}

/* A field's stored value, which may be a logarithm, at the weights t. */
EOS_INLINE void eos_detail_patch_at(const eos_detail_context *c, const eos_detail_place *place,
                                    const eos_detail_patch *patch, const double *t,
                                    eos_detail_tangent *out) {
    double values[4] = {0, 0, 0, 0}, slopes[4] = {0, 0, 0, 0}, unused;
    eos_detail_keep_in_memory(c, values);
    eos_detail_keep_in_memory(c, slopes);
    EOS_DETAIL_REPEAT(c, i, 4, {
        if (eos_detail_needs_end(c, i))
            values[i] = eos_detail_across_closed(c, &place->at[1], t[1], patch->at[i], &slopes[i]);
    });
    out->value = eos_detail_across_closed(c, &place->at[0], t[0], values, &out->slope[0]);
    eos_detail_keep_in_memory(c, slopes);
    out->slope[1] = eos_detail_across_closed(c, &place->at[0], t[0], slopes, &unused);
}

/* An axis at the weights t. */
EOS_INLINE void eos_detail_axis_patch_at(const eos_detail_context *c, uint32_t dir,
                                         const eos_detail_patch *patch, const double *t,
                                         eos_detail_tangent *out) {
    const double node = patch->at[0][0], per_width = patch->at[0][1], next = patch->at[0][2];
    out->slope[1 - dir] = 0;
    const double origin = c->grid->axes[dir].origin;
    if (eos_detail_is_log(c, &c->grid->axes[dir]) && node != origin) {
        const double height =
            eos_lane_product(node - origin, eos_detail_exp(eos_lane_min(t[dir] / per_width, 300)));
        out->value = t[dir] == 1 ? next : height + origin;
        out->slope[dir] = height / per_width;
    } else {
        out->value = t[dir] == 1 ? next : eos_detail_lerp(node, next, t[dir]);
        out->slope[dir] = next - node;
    }
}

#endif
