/* The members of a formula's state. From rho and e, which is what a simulation asks most, P and cs
 * cost about what they would by hand. T needs the cold energy, and so is a call that is dropped if
 * T is not read; a cheaper bound shows that it is not below 0. */
#ifndef EOS_DETAIL_ANSWER_FORMULA_STATE_H
#define EOS_DETAIL_ANSWER_FORMULA_STATE_H

#include "formula.h"

EOS_OUTLINE EOS_DETAIL_PURE double eos_detail_formula_least_energy(const eos_detail_formula *f,
                                                                   double rho) {
    eos_detail_formula_point p;
    p.rho = eos_lane_is_nan(rho) ? f->rho0 : eos_detail_clamp(rho, f->rho_low, f->rho_high);
    if (f->family == EOS_DETAIL_US_UP)
        eos_detail_us_up_cold(f, &p);
    else if (f->family == EOS_DETAIL_TILLOTSON)
        eos_detail_tillotson_cold(f, &p);
    else if (f->family == EOS_DETAIL_JWL)
        eos_detail_jwl_part(f, 0, 0, &p);
    else
        p.e = f->q + eos_detail_gas_cold_energy(f, p.rho);
    return p.e;
}

/* A function of its own, or GCC would share one call between the test and T, and always make it. */
EOS_OUTLINE EOS_DETAIL_PURE int eos_detail_is_below_cold(const eos_detail_formula *f, double rho,
                                                         double e) {
    return e < eos_detail_formula_least_energy(f, rho);
}

/* For a plain formula, whose units need no factors. */
EOS_INLINE void eos_detail_formula_members(const eos_detail_formula *f,
                                           const eos_detail_formula_point *p, double cs,
                                           double *m) {
    m[EOS_DETAIL_MEMBER_RHO] = p->rho;
    m[EOS_DETAIL_MEMBER_T] = p->T;
    m[EOS_DETAIL_MEMBER_P] = p->P;
    m[EOS_DETAIL_MEMBER_E] = p->e;
    m[EOS_DETAIL_MEMBER_S] = f->family == EOS_DETAIL_TILLOTSON
                                 ? eos_detail_nan_where(1, 0)
                                 : eos_detail_formula_member(f, p, EOS_DETAIL_MEMBER_S);
    m[EOS_DETAIL_MEMBER_H] = eos_detail_formula_derived(f, p, EOS_DETAIL_ENTHALPY);
    m[EOS_DETAIL_MEMBER_CS] = cs;
    m[EOS_DETAIL_MEMBER_GRUNEISEN] = eos_detail_formula_derived(f, p, EOS_DETAIL_GRUNEISEN);
    m[EOS_DETAIL_MEMBER_CV] = f->cv;
    m[EOS_DETAIL_MEMBER_DP_DRHO] = p->dP_drho;
    m[EOS_DETAIL_MEMBER_DP_DE] = p->dP_de;
}

/* A gas takes no longer than its square root, so that even the tests of its inputs count: as
 * comparisons of doubles, they add a third. A NaN is in no window. */
EOS_INLINE int eos_detail_is_in_window(const eos_detail_window *window, double x) {
    return eos_lane_to_bits(x) - window->low < window->width;
}

/* This and the next return 0 for a point that is outside, or near that. */
EOS_INLINE int eos_detail_try_gas(const struct eos_model_view *view, int by_energy, double rho,
                                  double value, double *members) {
    const eos_detail_formula *f = (const eos_detail_formula *)view->arrays.values;
    const double bound = eos_detail_gas_cold_energy(f, rho);
    if (EOS_SELDOM(!(by_energy
                         ? eos_detail_is_in_window(&view->formula_heat, value - (f->q + bound))
                         : eos_detail_is_in_window(&view->formula_T, value))))
        return 0;
    eos_detail_formula_point p;
    eos_detail_gas_point(f, rho, bound, by_energy, value, &p);
    eos_detail_formula_members(f, &p, eos_lane_sqrt(p.cs2), members);
    return 1;
}

EOS_INLINE int eos_detail_try_formula(const struct eos_model_view *view, int by_energy, double rho,
                                      double value, double *members) {
    const eos_detail_formula *f = (const eos_detail_formula *)view->arrays.values;
    if (EOS_SELDOM(!(by_energy ? eos_detail_is_in_window(&view->formula_heat, eos_detail_abs(value))
                               : eos_detail_is_in_window(&view->formula_T, value))))
        return 0;
    eos_detail_formula_point p;
    p.rho = rho, p.e = value, p.de_drho = 0;
    if (by_energy && f->family == EOS_DETAIL_US_UP) {
        if (EOS_SELDOM(value < eos_detail_us_up_pressure(f, &p)) &&
            (EOS_DETAIL_ON_GPU || eos_detail_is_below_cold(f, rho, value)))
            return 0;
        p.T = (value - eos_detail_formula_least_energy(f, rho)) / f->cv;
    } else if (by_energy && f->family == EOS_DETAIL_TILLOTSON &&
               !eos_detail_tillotson_is_expanded(f, rho, value)) {
        if (EOS_SELDOM(value < eos_detail_tillotson_ceiling(f, rho)) &&
            (EOS_DETAIL_ON_GPU || eos_detail_is_below_cold(f, rho, value)))
            return 0;
        eos_detail_tillotson_condensed(f, &p);
        p.T = (value - eos_detail_formula_least_energy(f, rho)) / f->cv;
    } else if (by_energy && f->family == EOS_DETAIL_JWL) {
        if (EOS_SELDOM(eos_detail_jwl_point(f, 1, value, &p) < 0))
            return 0;
    } else if (EOS_DETAIL_ON_GPU) { /* a kernel has no registers to keep the inputs over a call */
        return 0;
    } else {
        eos_detail_formula_point in_memory; /* so that the others' can stay in registers */
        eos_detail_formula_at(f, rho, by_energy, value, &in_memory);
        p = in_memory;
        if (EOS_SELDOM(p.T < 0))
            return 0;
    }
    eos_detail_formula_members(f, &p, eos_detail_formula_safe_cs(f, &p), members);
    return 1;
}

/* Returns whether it has written the members, with no flags. question is a constant. */
EOS_INLINE int eos_detail_quick_formula_state(const struct eos_model_view *view, uint32_t question,
                                              const double *in, double *members) {
    const int by_energy = question == EOS_DETAIL_FROM_RHO_E;
    if ((!by_energy && question != EOS_DETAIL_FROM_RHO_T) ||
        !eos_detail_is_in_window(&view->formula_rho, in[0]))
        return 0;
    return ((const eos_detail_formula *)view->arrays.values)->family == EOS_DETAIL_GAS
               ? eos_detail_try_gas(view, by_energy, in[0], in[1], members)
               : eos_detail_try_formula(view, by_energy, in[0], in[1], members);
}

/* Any other state. Returns the flags. */
EOS_INLINE uint32_t eos_detail_formula_state(const unsigned char *block,
                                             const eos_detail_grid *grid, const double *in,
                                             double *members) {
    const double copy[2] = {in[0], in[1]}; /* so that the caller's stay in registers */
    eos_detail_formula_place place;
    eos_detail_place_formula(block, grid, copy, &place);
    EOS_UNROLL
    for (uint32_t k = 0; k < EOS_DETAIL_MEMBERS; k++)
        members[k] = k < EOS_DETAIL_MEMBER_DP_DRHO
                         ? eos_detail_formula_output(block, grid, k, &place)
                         : eos_detail_formula_answer(block, grid, k, &place);
    return place.flags & EOS_DETAIL_PUBLIC_FLAGS;
}

#endif
