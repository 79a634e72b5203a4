/* Equations of state that are formulas. Each is a pressure P(rho, e) and a cold energy, with
 * e = e_cold(rho) + cv T. All but Tillotson's are linear in the heat cv T:
 *
 *     P = P_cold(rho) + dP_de(rho) cv T,    s = cv ln(T / T_isentrope(rho)).
 *
 * Each family has a file, which states it. They are worked in the table's units of rho, T and e,
 * with P in those of rho times e. This is scalar code, on every back end. */
#ifndef EOS_DETAIL_MODEL_FORMULA_H
#define EOS_DETAIL_MODEL_FORMULA_H

#include "gas.h"
#include "jwl.h"
#include "tillotson.h"
#include "us_up.h"

/* Any formula, at a density where it holds. Tillotson's has a pole below T = 0, and so gives the
 * pressure at T = 0 there. */
EOS_OUTLINE void eos_detail_formula_at(const eos_detail_formula *f, double rho, int by_energy,
                                       double value, eos_detail_formula_point *p) {
    p->rho = rho;
    if (f->family == EOS_DETAIL_JWL) {
        eos_detail_jwl_part(f, by_energy, value, p);
    } else if (f->family == EOS_DETAIL_GAS) {
        eos_detail_gas_point(f, rho, eos_detail_gas_cold_energy(f, rho), by_energy, value, p);
    } else if (f->family == EOS_DETAIL_US_UP) {
        eos_detail_us_up_cold(f, p);
        eos_detail_add_heat(f, by_energy, value, p->e, p);
        eos_detail_us_up_pressure(f, p);
    } else {
        eos_detail_tillotson_cold(f, p);
        const double e_cold = p->e;
        eos_detail_add_heat(f, by_energy, value, e_cold, p);
        p->e = eos_lane_max(e_cold, p->e);
        eos_detail_tillotson_condensed(f, p);
        if (eos_detail_tillotson_is_expanded(f, p->rho, p->e)) {
            eos_detail_tillotson_factors(f, p);
            eos_detail_tillotson_expanded(f, p);
        }
    }
}

/* For T > 0. Tillotson's P and e belong to no entropy. */
EOS_OUTLINE EOS_DETAIL_PURE double eos_detail_formula_entropy(const eos_detail_formula *f,
                                                              double rho, double T) {
    const double compression =
        f->family == EOS_DETAIL_US_UP ? (rho - f->rho0) / rho : eos_detail_log(rho / f->rho0);
    return eos_lane_product(f->cv * f->entropy_unit,
                            eos_detail_log(eos_lane_max(T / f->T_entropy, EOS_DETAIL_TINY)) -
                                eos_lane_product(f->gruneisen, compression));
}

#endif
