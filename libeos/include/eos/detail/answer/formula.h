/* The outputs of a formula. An output's sources name members of a state. */
#ifndef EOS_DETAIL_ANSWER_FORMULA_H
#define EOS_DETAIL_ANSWER_FORMULA_H

#include "../solve/formula.h"
#include "limit.h"
#include "thermo.h"

/* Where a formula is unstable, its disturbances grow at a rate that the size of cs2 still sets. */
EOS_INLINE double eos_detail_formula_safe_cs(const eos_detail_formula *f,
                                             const eos_detail_formula_point *p) {
    return eos_lane_sqrt(eos_lane_max(eos_lane_max(p->cs2, -p->cs2), f->least_cs2));
}

/* Before the output's scale. */
EOS_INLINE double eos_detail_formula_derived(const eos_detail_formula *f,
                                             const eos_detail_formula_point *p, uint32_t kind) {
    const double along_isotherm = p->dP_drho + eos_lane_product(p->dP_de, p->de_drho);
    switch (kind) {
    case EOS_DETAIL_SAFE_CS:
        return eos_detail_formula_safe_cs(f, p);
    case EOS_DETAIL_CS:
    case EOS_DETAIL_RELATIVISTIC_CS: /* which eos_detail_eval_formula finishes */
        return eos_lane_sqrt(eos_lane_max(p->cs2, 0));
    case EOS_DETAIL_CS2:
        return p->cs2;
    case EOS_DETAIL_KS:
        return p->rho * p->cs2;
    case EOS_DETAIL_GAMMA:
        return eos_detail_ratio(p->rho * p->cs2, p->P);
    case EOS_DETAIL_GRUNEISEN:
        return p->dP_de / p->rho;
    case EOS_DETAIL_ENTHALPY:
        return eos_detail_formula_enthalpy(f, p);
    case EOS_DETAIL_DP_DRHO:
        return p->dP_drho;
    case EOS_DETAIL_DP_DE:
        return p->dP_de;
    case EOS_DETAIL_CV:
        return f->cv;
    case EOS_DETAIL_CP:
        return f->cv *
               (f->family == EOS_DETAIL_GAS ? f->gamma : eos_detail_ratio(p->cs2, along_isotherm));
    default:
        return p->rho * along_isotherm;
    }
}

/* As for a table, nothing changes with a coordinate that is clamped. */
EOS_OUTLINE EOS_DETAIL_PURE double
eos_detail_formula_derivative(const eos_detail_formula *f, const eos_detail_grid *grid,
                              const eos_detail_output *output,
                              const eos_detail_formula_place *place) {
    const uint32_t dir = output->dirs[0];
    if (place->flags & EOS_DETAIL_CLAMPED(dir))
        return 0;
    uint32_t held = f->given[grid->axes[1 - dir].input];
    if (place->flags & EOS_DETAIL_CLAMPED(1 - dir)) {
        /* What stays fixed is then the coordinate that stopped the other input. */
        const int is_sought = held == place->line.key;
        held = is_sought != eos_detail_is_isochore(&place->line) ? EOS_DETAIL_MEMBER_RHO
                                                                 : EOS_DETAIL_MEMBER_T;
    }
    const eos_detail_formula_point *p = &place->point;
    const eos_detail_formula_slopes fixed = eos_detail_formula_slopes_of(f, p, held);
    const double rise = eos_detail_formula_jacobian(
        eos_detail_formula_slopes_of(f, p, output->sources[0].where), fixed);
    const double run = eos_detail_formula_jacobian(
        eos_detail_formula_slopes_of(f, p, f->given[grid->axes[dir].input]), fixed);
    return eos_detail_ratio(rise, run) + 0.0;
}

/* A member's value. Entropy is minus infinity at T = 0, and neither it nor a nor g exists below. */
EOS_INLINE double eos_detail_formula_member(const eos_detail_formula *f,
                                            const eos_detail_formula_point *p, uint32_t member) {
    if (member == EOS_DETAIL_MEMBER_S && p->T <= 0)
        return eos_lane_from_bits(p->T < 0 ? EOS_DETAIL_NAN
                                           : EOS_DETAIL_SIGN | EOS_DETAIL_INFINITY);
    if (member >= EOS_DETAIL_FORMULA_A && p->T < 0)
        return eos_detail_nan_where(1, 0);
    return eos_detail_formula_value(f, p, member);
}

/* Output k, unless it is a derivative or a bound. */
EOS_OUTLINE EOS_DETAIL_PURE double
eos_detail_formula_output(const unsigned char *block, const eos_detail_grid *grid, uint32_t k,
                          const eos_detail_formula_place *place) {
    const eos_detail_formula *f = eos_detail_formula_of(block, grid);
    const eos_detail_output *output = eos_detail_outputs_of(block, grid) + k;
    if ((place->flags & EOS_DETAIL_LOST) || output->kind == EOS_DETAIL_ABSENT ||
        eos_detail_is_bound(output->kind))
        return eos_detail_nan_where(1, 0);
    if (output->kind == EOS_DETAIL_VALUE)
        return eos_detail_formula_member(f, &place->point, output->sources[0].where);
    return eos_detail_formula_derived(f, &place->point, output->kind) * output->scale;
}

/* Output k; NaN for a bound. */
EOS_INLINE double eos_detail_formula_answer(const unsigned char *block, const eos_detail_grid *grid,
                                            uint32_t k, const eos_detail_formula_place *place) {
    const eos_detail_output *output = eos_detail_outputs_of(block, grid) + k;
    if (output->kind != EOS_DETAIL_DERIVATIVE || (place->flags & EOS_DETAIL_LOST))
        return eos_detail_formula_output(block, grid, k, place);
    return eos_detail_formula_derivative(eos_detail_formula_of(block, grid), grid, output, place);
}

/* Every output of a plan, and the flags. A bound is the nearest approach to a value out of reach,
 * and its walk moves the point, so bounds come last. */
EOS_INLINE uint32_t eos_detail_eval_formula(const unsigned char *block, const eos_detail_grid *grid,
                                            uint32_t count, const double *in, double *out) {
    const eos_detail_output *outputs = eos_detail_outputs_of(block, grid);
    eos_detail_formula_place place;
    eos_detail_place_formula(block, grid, in, &place);
    const int is_lost = (place.flags & EOS_DETAIL_LOST) != 0;
    EOS_KEEP_LOOP
    for (uint32_t k = 0; k < count; k++) {
        const uint32_t kind = outputs[k].kind;
        out[k] = eos_detail_formula_answer(block, grid, k, &place);
        if (!is_lost && !eos_detail_is_bound(kind) && eos_lane_is_nan(out[k]))
            place.flags |= outputs[k].hole_flag;
        if (!is_lost && kind >= EOS_DETAIL_CS && kind <= EOS_DETAIL_GAMMA && place.point.cs2 <= 0)
            place.flags |= EOS_FLAG_UNSTABLE;
        if (!is_lost && kind == EOS_DETAIL_RELATIVISTIC_CS)
            out[k] = eos_detail_make_relativistic(
                &outputs[k], place.point.e + place.point.P / place.point.rho, out[k], &place.flags);
        if (kind >= EOS_DETAIL_CS && kind <= EOS_DETAIL_RELATIVISTIC_CS)
            place.flags |= eos_detail_flag_superluminal(&outputs[k], out[k]);
    }
    EOS_KEEP_LOOP
    for (uint32_t k = 0; !is_lost && (grid->uses & EOS_USES_BOUNDS) && k < count; k++) {
        if (!eos_detail_is_bound(outputs[k].kind))
            continue;
        const eos_detail_formula *f = eos_detail_formula_of(block, grid);
        place.line.key = outputs[k].sources[0].where;
        place.line.target = outputs[k].kind == EOS_DETAIL_LEAST ? -1e300 : 1e300;
        eos_detail_begin_walk(f, &place.line);
        eos_detail_follow_formula(block, grid, &place);
        out[k] = eos_detail_formula_member(f, &place.point, place.line.key);
    }
    EOS_KEEP_LOOP
    for (uint32_t k = 0; (grid->uses & EOS_DETAIL_LIMITS) && k < count; k++)
        out[k] = eos_detail_limit(&outputs[k].limits, out[k], &place.flags);
    return place.flags & EOS_DETAIL_PUBLIC_FLAGS;
}

#endif
