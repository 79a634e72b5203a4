/* The stiffened gas, and with P_inf = q = 0 the ideal gas:
 *
 *     P = (gamma - 1) rho (e - q) - gamma P_inf,    e = cv T + P_inf / rho + q.
 *
 * F. H. Harlow and A. A. Amsden, Fluid Dynamics, Los Alamos report LA-4700 (1971). It obeys the
 * first and second laws, and cs^2 = gamma (gamma - 1) cv T is positive at every T above 0. */
#ifndef EOS_DETAIL_MODEL_GAS_H
#define EOS_DETAIL_MODEL_GAS_H

#include "formula_parts.h"

/* The cold energy, apart from q. */
EOS_INLINE double eos_detail_gas_cold_energy(const eos_detail_formula *f, double rho) {
    return eos_lane_to_bits(f->P_inf) ? f->P_inf / rho : 0;
}

/* `value` is e or T. */
EOS_INLINE void eos_detail_gas_point(const eos_detail_formula *f, double rho, double bound,
                                     int by_energy, double value, eos_detail_formula_point *p) {
    const double heat = eos_detail_add_heat(f, by_energy, value, f->q + bound, p);
    p->rho = rho;
    p->dP_de = f->gruneisen * rho;
    p->P = eos_lane_product(p->dP_de, heat) - f->P_inf;
    p->dP_drho = f->gruneisen * (heat + bound);
    p->de_drho = 0 - bound / rho;
    p->cs2 = f->gamma * f->gruneisen * heat;
}

#endif
