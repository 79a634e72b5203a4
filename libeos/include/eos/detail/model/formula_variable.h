/* A variable at a point of a formula, and its slopes. Variables go by the numbers of a state's
 * members, up to h, and by two more. */
#ifndef EOS_DETAIL_MODEL_FORMULA_VARIABLE_H
#define EOS_DETAIL_MODEL_FORMULA_VARIABLE_H

#include "formula.h"

enum { EOS_DETAIL_FORMULA_A = EOS_DETAIL_MEMBERS + 1, EOS_DETAIL_FORMULA_G };

/* Along rho at fixed e, and along e at fixed rho. */
typedef struct eos_detail_formula_slopes {
    double by_rho, by_e;
} eos_detail_formula_slopes;

EOS_INLINE int eos_detail_has_flow_work(uint32_t member) {
    return member == EOS_DETAIL_MEMBER_H || member == EOS_DETAIL_FORMULA_G;
}

/* In a stiffened gas, e and P / rho would cancel at low densities. */
EOS_INLINE double eos_detail_formula_enthalpy(const eos_detail_formula *f,
                                              const eos_detail_formula_point *p) {
    return f->family == EOS_DETAIL_GAS ? f->q + eos_lane_product(f->gamma * f->cv, p->T)
                                       : p->e + p->P / p->rho;
}

/* The entropy in a and g, in the units of e over T; 0 for any other variable. */
EOS_INLINE double eos_detail_potential_entropy(const eos_detail_formula *f,
                                               const eos_detail_formula_point *p, uint32_t member) {
    return member < EOS_DETAIL_FORMULA_A
               ? 0
               : eos_detail_formula_entropy(f, p->rho, p->T) / f->entropy_unit;
}

EOS_INLINE double eos_detail_formula_value(const eos_detail_formula *f,
                                           const eos_detail_formula_point *p, uint32_t member) {
    if (member <= EOS_DETAIL_MEMBER_S)
        return member == EOS_DETAIL_MEMBER_RHO ? p->rho
               : member == EOS_DETAIL_MEMBER_T ? p->T
               : member == EOS_DETAIL_MEMBER_P ? eos_lane_product(p->P, f->pressure_unit)
               : member == EOS_DETAIL_MEMBER_E ? p->e
                                               : eos_detail_formula_entropy(f, p->rho, p->T);
    const double entropy = eos_detail_potential_entropy(f, p, member);
    return (eos_detail_has_flow_work(member) ? eos_detail_formula_enthalpy(f, p) : p->e) -
           eos_lane_product(p->T, entropy);
}

EOS_OUTLINE EOS_DETAIL_PURE eos_detail_formula_slopes eos_detail_formula_slopes_of(
    const eos_detail_formula *f, const eos_detail_formula_point *p, uint32_t member) {
    eos_detail_formula_slopes slopes = {0, 1};
    if (member == EOS_DETAIL_MEMBER_RHO) {
        slopes.by_e = 0;
        slopes.by_rho = 1;
    } else if (member == EOS_DETAIL_MEMBER_T) {
        slopes.by_e = 1 / f->cv;
        slopes.by_rho = eos_lane_product(-p->de_drho, slopes.by_e);
    } else if (member == EOS_DETAIL_MEMBER_P) {
        slopes.by_e = p->dP_de * f->pressure_unit;
        slopes.by_rho = eos_lane_product(p->dP_drho, f->pressure_unit);
    } else if (member == EOS_DETAIL_MEMBER_S) {
        slopes.by_e = f->entropy_unit / eos_lane_max(p->T, 1e-60);
        slopes.by_rho = eos_lane_product(-p->P / (p->rho * p->rho), slopes.by_e);
    } else if (member >= EOS_DETAIL_FORMULA_A) {
        slopes.by_e = -eos_detail_potential_entropy(f, p, member) / f->cv;
        slopes.by_rho = p->P / (p->rho * p->rho) - eos_lane_product(slopes.by_e, p->de_drho);
    }
    if (eos_detail_has_flow_work(member)) {
        slopes.by_e += p->dP_de / p->rho;
        slopes.by_rho += (p->dP_drho - p->P / p->rho) / p->rho;
    }
    return slopes;
}

EOS_INLINE double eos_detail_formula_jacobian(eos_detail_formula_slopes a,
                                              eos_detail_formula_slopes b) {
    return eos_lane_product(a.by_rho, b.by_e) - eos_lane_product(a.by_e, b.by_rho);
}

/* The T at which an isochore has this entropy. */
EOS_INLINE double eos_detail_isentrope_temperature(const eos_detail_formula *f, double rho,
                                                   double s) {
    const double rise =
        (s - eos_detail_formula_entropy(f, rho, f->T_entropy)) / (f->cv * f->entropy_unit);
    return f->T_entropy * eos_detail_exp(eos_lane_min(rise, 300));
}

#endif
