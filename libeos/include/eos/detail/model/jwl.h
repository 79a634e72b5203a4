/* The Jones-Wilkins-Lee products of an explosive. With V = rho0 / rho,
 *
 *     P = A (1 - omega / (R1 V)) exp(-R1 V) + B (1 - omega / (R2 V)) exp(-R2 V) + omega rho e,
 *     e = (A / R1 exp(-R1 V) + B / R2 exp(-R2 V)) / rho0 + cv T.
 *
 * E. L. Lee, H. C. Hornig and J. W. Kury, Livermore report UCRL-50422 (1968). It obeys the first
 * and second laws, and neither P nor cs^2 is negative at any T from 0 up. */
#ifndef EOS_DETAIL_MODEL_JWL_H
#define EOS_DETAIL_MODEL_JWL_H

#include "formula_parts.h"

/* Returns the heat. */
EOS_INLINE double eos_detail_jwl_point(const eos_detail_formula *f, int by_energy, double value,
                                       eos_detail_formula_point *p) {
    const double per_rho = 1 / p->rho, V = f->rho0 * per_rho;
    const double first = eos_lane_product(f->A, eos_detail_decay(f, eos_lane_product(f->R1, V))),
                 second = eos_lane_product(f->B, eos_detail_decay(f, eos_lane_product(f->R2, V)));
    const double P = first + second, flow = eos_lane_product(P, per_rho);
    const double stiffness = eos_lane_product(
        eos_lane_product(first, f->R1) + eos_lane_product(second, f->R2), V * per_rho);
    const double heat = eos_detail_add_heat(
        f, by_energy, value,
        eos_lane_product(first, f->per_R1_rho0) + eos_lane_product(second, f->per_R2_rho0), p);
    p->de_drho = flow * per_rho;
    p->dP_de = f->gruneisen * p->rho;
    p->P = P + eos_lane_product(p->dP_de, heat);
    p->dP_drho = stiffness + eos_lane_product(f->gruneisen, heat - flow);
    p->cs2 = stiffness + eos_lane_product(f->gruneisen * (1 + f->gruneisen), heat);
    return heat;
}

EOS_DETAIL_PART_OF_FORMULA void eos_detail_jwl_part(const eos_detail_formula *f, int by_energy,
                                                    double value, eos_detail_formula_point *p) {
    eos_detail_jwl_point(f, by_energy, value, p);
}

#endif
