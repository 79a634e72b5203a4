/* The two given variables at a point of a cell, and how near they are to their targets. */
#ifndef EOS_DETAIL_SOLVE_PROBE_H
#define EOS_DETAIL_SOLVE_PROBE_H

#include "pair_search.h"

/* What rounding may do to a value of size 1: in a root that is accepted, and in one aimed at. */
#define EOS_DETAIL_LOOSE (8 * EOS_DETAIL_EPSILON)
#define EOS_DETAIL_TIGHT (2 * EOS_DETAIL_EPSILON)

/* A step, in cells, that stands for any longer one. */
#define EOS_DETAIL_FAR 1e9

/* -miss / slope, or EOS_DETAIL_FAR with that sign. */
EOS_INLINE double eos_detail_step_to_zero(double miss, double slope) {
    if (eos_detail_abs(miss) * (1 / EOS_DETAIL_FAR) < eos_detail_abs(slope))
        return -miss / slope;
    return (miss < 0) == (slope < 0) ? -EOS_DETAIL_FAR : EOS_DETAIL_FAR;
}

EOS_INLINE double eos_detail_miss_of(const eos_detail_pair_search *s, const eos_detail_probe *p,
                                     int key) {
    return p->key[key].value - s->target[key];
}

/* What a key's rounding is in proportion to: its size, and its change with the last bit of a
 * weight. The weights 0 and 1 are exact, so a wild node beside a point adds nothing. */
EOS_INLINE double eos_detail_rounding_scale(const eos_detail_pair_search *s,
                                            const eos_detail_probe *p, int key) {
    double scale = key == EOS_DETAIL_SOUGHT ? p->size : s->size[key];
    EOS_UNROLL
    for (int dir = 0; dir < 2; dir++)
        if (p->t[dir] != 1)
            scale += eos_detail_abs(eos_lane_product(p->key[key].slope[dir], p->t[dir]));
    return scale;
}

EOS_INLINE int eos_detail_hits(const eos_detail_pair_search *s, const eos_detail_probe *p, int key,
                               double rounding) {
    return eos_detail_abs(eos_detail_miss_of(s, p, key)) <=
           rounding * eos_detail_rounding_scale(s, p, key);
}

/* Returns whether the operand has no hole in the place's cell. */
EOS_OUTLINE int eos_detail_load_operand(eos_detail_pair_search *s, uint32_t k) {
    eos_detail_context c = eos_detail_any_context(s->block, s->grid);
    const eos_detail_coordinate *row = &s->place->at[1];
    const int on_row = eos_detail_holds_axis(s->pair) && row->t == 0 && row->x != 0;
    if (c.lean || s->grid->rank > 2 || eos_detail_uses(&c, EOS_USES_CUBIC | EOS_USES_FLOAT))
        return eos_detail_load_patch(&c, s->place, on_row, &s->pair->operands[k], &s->patches[k]);
    c.scope = eos_detail_scope_of(2, 0, 0);
    return eos_detail_load_patch(&c, s->place, on_row, &s->pair->operands[k], &s->patches[k]);
}

EOS_OUTLINE void eos_detail_field_at(const eos_detail_pair_search *s, uint32_t k, const double *t,
                                     eos_detail_tangent *out) {
    eos_detail_context c = eos_detail_any_context(s->block, s->grid);
    c.scope.maybe &= ~EOS_USES_HOLES; /* a cell with one is never probed */
    if (c.lean || eos_detail_uses(&c, EOS_USES_CUBIC)) {
        eos_detail_patch_at(&c, s->place, &s->patches[k], t, out);
    } else {
        c.scope.maybe = 0;
        eos_detail_patch_at(&c, s->place, &s->patches[k], t, out);
    }
}

/* A held axis is measured by its weight. */
EOS_OUTLINE void eos_detail_probe_held(eos_detail_pair_search *s) {
    eos_detail_probe *p = &s->probes[EOS_DETAIL_TRIAL];
    eos_detail_tangent *held = &p->key[EOS_DETAIL_HELD];
    if (eos_detail_holds_axis(s->pair))
        held->value = p->t[1], held->slope[0] = 0, held->slope[1] = 1;
    else
        eos_detail_field_at(s, 0, p->t, held);
}

/* Turns what eos_detail_field_at gave for operand k into physical units, or gives an axis. Returns
 * what the value rounds by. */
EOS_OUTLINE double eos_detail_make_physical(const eos_detail_pair_search *s, uint32_t k,
                                            const double *t, eos_detail_tangent *x) {
    eos_detail_context c = eos_detail_any_context(s->block, s->grid);
    const eos_detail_source *source = &s->pair->operands[k];
    if (source->kind == EOS_DETAIL_AXIS) {
        const uint32_t dir = source->where;
        if (dir < 2 && ((int)dir < eos_detail_solved_count(s->pair) || s->place->at[dir].x == 0))
            eos_detail_axis_patch_at(&c, dir, &s->patches[k], t, x);
        else
            x->value = s->place->at[dir].x, x->slope[0] = x->slope[1] = 0;
    }
    if (source->kind != EOS_DETAIL_LOG_FIELD)
        return eos_detail_abs(x->value);
    const double stored = x->value, shifted = eos_detail_exp(eos_lane_min(stored, 600));
    x->value = shifted - source->shift;
    x->slope[0] = eos_lane_product(x->slope[0], shifted);
    x->slope[1] = eos_lane_product(x->slope[1], shifted);
    return eos_lane_fma(shifted, eos_detail_abs(stored) + 1, eos_detail_abs(source->shift));
}

/* a / density, kept finite where a table has a density of 0. */
EOS_INLINE double eos_detail_per_density(double a, double density) {
    if (eos_detail_abs(a) * 1e-150 < eos_detail_abs(density))
        return a / density;
    return a == 0 ? 0 : a < 0 ? -1e150 : 1e150;
}

/* h = e + P / rho, from these three and what they round by. */
EOS_OUTLINE void eos_detail_add_enthalpy(double scale, const eos_detail_tangent *x,
                                         const double *sizes, eos_detail_probe *p) {
    eos_detail_tangent *h = &p->key[EOS_DETAIL_SOUGHT];
    const double flow = eos_detail_per_density(x[1].value * scale, x[0].value);
    h->value = x[2].value + flow;
    p->size = sizes[2] +
              eos_detail_per_density(eos_lane_fma(eos_detail_abs(flow), sizes[0], sizes[1] * scale),
                                     eos_detail_abs(x[0].value));
    EOS_KEEP_LOOP
    for (int dir = 0; dir < 2; dir++)
        h->slope[dir] =
            x[2].slope[dir] +
            eos_detail_per_density(eos_lane_fma(-flow, x[0].slope[dir], x[1].slope[dir] * scale),
                                   x[0].value);
}

EOS_OUTLINE void eos_detail_probe_sought(eos_detail_pair_search *s) {
    eos_detail_probe *p = &s->probes[EOS_DETAIL_TRIAL];
    if (s->pair->operand_count == 2) {
        p->size = s->size[EOS_DETAIL_SOUGHT];
        eos_detail_field_at(s, 1, p->t, &p->key[EOS_DETAIL_SOUGHT]);
        return;
    }
    double t[2] = {p->t[0], p->t[1]}, sizes[3];
    eos_detail_tangent x[3];
    /* In a vacuum h takes its limit, as it does in a forward lookup. */
    const eos_detail_source *density = &s->pair->operands[1];
    if (density->kind == EOS_DETAIL_AXIS && density->where < 2 && s->patches[1].at[0][0] == 0 &&
        t[density->where] == 0)
        t[density->where] = EOS_DETAIL_NEAR_VACUUM;
    EOS_KEEP_LOOP
    for (uint32_t k = 1; k < EOS_DETAIL_PAIR_OPERANDS; k++) {
        if (s->pair->operands[k].kind != EOS_DETAIL_AXIS)
            eos_detail_field_at(s, k, t, &x[k - 1]);
        sizes[k - 1] = eos_detail_make_physical(s, k, t, &x[k - 1]);
    }
    eos_detail_add_enthalpy(s->pair->pressure_scale, x, sizes, p);
}

#endif
