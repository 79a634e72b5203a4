/* Tillotson's formula. With eta = rho / rho0, mu = eta - 1, z = 1 / eta - 1 and
 * w = 1 / (1 + e / (e0 eta^2)), its condensed and expanded forms are
 *
 *     P1 = (a + b w) rho e + A mu + B mu^2,
 *     P2 = a rho e + (b w rho e + A mu exp(-beta z)) exp(-alpha z^2).
 *
 * P is P1 in compression, and wherever e is at most e_iv. In expansion it is P2 from e_cv up, and
 * between the two it moves from P1 to P2 linearly in e. The energy is e_c(rho) + cv T, where e_c is
 * the isentrope through (rho0, 0) in compression, and 0 in expansion.
 *
 * J. H. Tillotson, General Atomic report GA-3216 (1962), in the form of H. J. Melosh, Impact
 * Cratering (1989). P is continuous, but its slopes are not, and cs^2 may be negative. Its P and e
 * belong to no free energy, so it has no entropy. */
#ifndef EOS_DETAIL_MODEL_TILLOTSON_H
#define EOS_DETAIL_MODEL_TILLOTSON_H

#include "formula_parts.h"

EOS_INLINE double eos_detail_tillotson_strain(const eos_detail_formula *f, double rho) {
    return eos_lane_product(rho - f->rho0, f->per_rho0);
}

EOS_INLINE double eos_detail_tillotson_weight(const eos_detail_formula *f,
                                              const eos_detail_formula_point *p) {
    const double eta = p->rho * f->per_rho0, scale = eos_lane_product(f->e0 * eta, eta);
    return scale / (p->e + scale);
}

EOS_INLINE void eos_detail_tillotson_sound_speed(eos_detail_formula_point *p) {
    const double per_rho = 1 / p->rho;
    p->cs2 = p->dP_drho + eos_lane_product(p->P * per_rho, p->dP_de * per_rho);
}

/* The compressed form, with its slopes and cs2, at the point's rho and an e of 0 or more. */
EOS_INLINE void eos_detail_tillotson_condensed(const eos_detail_formula *f,
                                               eos_detail_formula_point *p) {
    const double w = eos_detail_tillotson_weight(f, p), bw = eos_lane_product(f->b, w);
    const double mu = eos_detail_tillotson_strain(f, p->rho), B_mu = eos_lane_product(f->B, mu);
    p->P = eos_lane_product(f->a + bw, p->rho * p->e) + eos_lane_product(f->A + B_mu, mu);
    p->dP_drho = eos_lane_product(f->a + eos_lane_product(bw, 3 - (w + w)), p->e) +
                 eos_lane_product(f->A + B_mu + B_mu, f->per_rho0);
    p->dP_de = eos_lane_product(f->a + eos_lane_product(bw, w), p->rho);
    eos_detail_tillotson_sound_speed(p);
}

EOS_INLINE int eos_detail_tillotson_is_expanded(const eos_detail_formula *f, double rho, double e) {
    return rho < f->rho0 && e > f->e_iv;
}

/* These two add the share of the expanded form, in expansion above e_iv. */
EOS_DETAIL_PART_OF_FORMULA void eos_detail_tillotson_factors(const eos_detail_formula *f,
                                                             eos_detail_formula_point *p) {
    p->z = (f->rho0 - p->rho) / p->rho;
    p->w = eos_detail_tillotson_weight(f, p);
    p->hot = p->e < f->e_cv ? (p->e - f->e_iv) / (f->e_cv - f->e_iv) : 1;
    p->hot_by_e = p->e < f->e_cv ? 1 / (f->e_cv - f->e_iv) : 0;
    p->mu = eos_detail_tillotson_strain(f, p->rho);
    p->minus_dz = f->rho0 / (p->rho * p->rho);
    p->fade = eos_detail_decay(f, eos_lane_product(f->alpha * p->z, p->z));
    p->bond = eos_lane_product(f->A, eos_detail_decay(f, eos_lane_product(f->beta, p->z)));
}

EOS_DETAIL_PART_OF_FORMULA void eos_detail_tillotson_expanded(const eos_detail_formula *f,
                                                              eos_detail_formula_point *p) {
    const double bw = eos_lane_product(f->b, p->w), cool = 1 - p->hot;
    const double fading = eos_lane_product(bw, p->rho * p->e) + eos_lane_product(p->bond, p->mu);
    const double fading_by_rho =
        eos_lane_product(bw * (3 - (p->w + p->w)), p->e) + eos_lane_product(p->bond, f->per_rho0) +
        eos_lane_product(p->minus_dz, eos_lane_product(f->beta * p->bond, p->mu) +
                                          eos_lane_product(2 * f->alpha * p->z, fading));
    const double P = eos_lane_product(f->a, p->rho * p->e) + eos_lane_product(fading, p->fade);
    const double by_rho = eos_lane_product(f->a, p->e) + eos_lane_product(fading_by_rho, p->fade);
    const double by_e = (f->a + eos_lane_product(bw * p->w, p->fade)) * p->rho;
    p->dP_de = eos_lane_product(cool, p->dP_de) + eos_lane_product(p->hot, by_e) +
               eos_lane_product(P - p->P, p->hot_by_e);
    p->dP_drho = eos_lane_product(cool, p->dP_drho) + eos_lane_product(p->hot, by_rho);
    p->P = eos_lane_product(cool, p->P) + eos_lane_product(p->hot, P);
    eos_detail_tillotson_sound_speed(p);
}

/* Sets e and de_drho at the point's rho and T = 0. */
EOS_DETAIL_PART_OF_FORMULA void eos_detail_tillotson_cold(const eos_detail_formula *f,
                                                          eos_detail_formula_point *p) {
    p->e = p->de_drho = 0;
    if (p->rho <= f->rho0)
        return;
    p->e = eos_detail_fitted_energy(f, 1 + eos_detail_tillotson_strain(f, p->rho));
    eos_detail_tillotson_condensed(f, p);
    p->de_drho = p->P / (p->rho * p->rho);
}

/* An energy that is not below that, and cheaper. */
EOS_INLINE double eos_detail_tillotson_ceiling(const eos_detail_formula *f, double rho) {
    const double v = 1 + eos_detail_tillotson_strain(f, eos_lane_max(rho, f->rho0));
    return eos_detail_fit_pieces(f)[eos_detail_fit_index(f, v)].ceiling * ((v - 1) * (v - 1));
}

#endif
