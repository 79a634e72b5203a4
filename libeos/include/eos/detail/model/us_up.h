/* The Mie-Grueneisen form on the Hugoniot Us = c0 + s up, with a constant product of density and
 * Grueneisen parameter, rho0 G. With x = 1 - rho0 / rho,
 *
 *     P_H = rho0 c0^2 x / (1 - s x)^2,    e_H = P_H x / (2 rho0),
 *     P = P_H + rho0 G (e - e_H),         e = e_s(rho) + cv (T - T0 exp(G x)).
 *
 * In tension s counts as 0. e_s is the isentrope through (rho0, 0), which src/formula/isentrope.c
 * fits. So P(rho, e) is exact and T is as good as that fit. It holds while s x < 1. */
#ifndef EOS_DETAIL_MODEL_US_UP_H
#define EOS_DETAIL_MODEL_US_UP_H

#include "formula_parts.h"

/* The Hugoniot at a density. Its pressure is over rho0, and Us is over c0. */
typedef struct eos_detail_hugoniot {
    double V, x, Us, P, e;
} eos_detail_hugoniot;

EOS_INLINE eos_detail_hugoniot eos_detail_us_up_hugoniot(const eos_detail_formula *f, double rho) {
    const double per_rho = 1 / rho;
    eos_detail_hugoniot H;
    H.V = f->rho0 * per_rho;
    H.x = (rho - f->rho0) * per_rho;
    H.Us = rho / (rho - eos_lane_product(f->s, eos_lane_max(rho, f->rho0) - f->rho0));
    H.P = eos_lane_product(f->c0_squared * H.Us * H.Us, H.x);
    H.e = eos_lane_product(H.P, H.x / 2);
    return H;
}

/* The variable of its fit is 1 + this times up / c0. */
EOS_INLINE double eos_detail_us_up_stretch(const eos_detail_formula *f) {
    return eos_lane_max(f->s, 1);
}

/* Sets e and de_drho at the point's rho and T = 0. */
EOS_DETAIL_PART_OF_FORMULA void eos_detail_us_up_cold(const eos_detail_formula *f,
                                                      eos_detail_formula_point *p) {
    const eos_detail_hugoniot H = eos_detail_us_up_hugoniot(f, p->rho);
    const double v = 1 + eos_lane_product(eos_detail_us_up_stretch(f), H.x * H.Us);
    p->e = (H.x > 0 ? eos_lane_min(eos_detail_fitted_energy(f, v), H.e) : H.e) -
           eos_lane_product(f->heat0, eos_detail_exp(eos_lane_product(f->gruneisen, H.x)));
    p->de_drho = (H.P + eos_lane_product(f->gruneisen, p->e - H.e)) * H.V / p->rho;
}

/* Sets P, its slopes and cs2 at the point's rho and e. Returns an energy that is not below the cold
 * one, and cheaper: the isentrope lies below the Hugoniot, and an exponential above its tangent. */
EOS_INLINE double eos_detail_us_up_pressure(const eos_detail_formula *f,
                                            eos_detail_formula_point *p) {
    const eos_detail_hugoniot H = eos_detail_us_up_hugoniot(f, p->rho);
    const double P = H.P + eos_lane_product(f->gruneisen, p->e - H.e);
    const double growth = eos_lane_product(f->gruneisen, H.x);
    const double stiffness =
        eos_lane_product(f->c0_squared * H.Us * H.Us, eos_lane_product(H.Us, 2 - growth) - 1);
    p->P = eos_lane_product(f->rho0, P);
    p->dP_de = f->rho0 * f->gruneisen;
    p->dP_drho = eos_lane_product(stiffness, H.V * H.V);
    p->cs2 = (stiffness + eos_lane_product(f->gruneisen, P)) * (H.V * H.V);
    return H.e - eos_lane_product(f->heat0, 0.999999 + growth);
}

#endif
