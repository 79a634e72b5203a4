/* Equations of state that are formulas. Each is a pressure P(rho, e) and a cold energy, with
 * e = e_cold(rho) + cv T. All but Tillotson's are linear in the heat cv T:
 *
 *     P = P_cold(rho) + dP_de(rho) cv T,    s = cv ln(T / T_isentrope(rho)).
 *
 * docs/formulas.md states them. They are worked in the table's units of rho, T and e, with P in
 * those of rho times e. This is scalar code, on every back end. */
#ifndef EOS_DETAIL_MODEL_FORMULA_H
#define EOS_DETAIL_MODEL_FORMULA_H

#include "../grid/context.h"
#include "../lane/elementary.h"

/* A user's kernel reserves registers for the hungriest code that it could reach, so there the parts
 * of a formula are calls. */
#if defined(__CUDACC__) || EOS_DETAIL_ON_GPU
#define EOS_DETAIL_PART_OF_FORMULA EOS_OUTLINE
#else
#define EOS_DETAIL_PART_OF_FORMULA EOS_INLINE
#endif

enum { EOS_DETAIL_GAS, EOS_DETAIL_US_UP, EOS_DETAIL_JWL, EOS_DETAIL_TILLOTSON };

/* An isentrope is fitted in a variable v from 1 up, by a Chebyshev series on each eighth of an
 * octave. What is fitted is e / (v - 1)^2, which keeps the relative error small next to rho0. */
enum { EOS_DETAIL_FIT_SHIFT = 49, EOS_DETAIL_FIT_TERMS = 9, EOS_DETAIL_FIT_MOST_PIECES = 256 };

typedef struct eos_detail_fit_piece {
    double terms[EOS_DETAIL_FIT_TERMS];
    double ceiling; /* which the series does not reach */
} eos_detail_fit_piece;

enum { EOS_DETAIL_POWERS = 64 };

/* What a formula's grid has in place of values. The pieces of its isentrope follow it. */
typedef struct eos_detail_formula {
    uint32_t family;
    uint32_t given[2];                /* the members of a state that the inputs are */
    uint32_t pieces;                  /* of the isentrope */
    double rho_low, rho_high, T_high; /* where it holds; T starts at 0 */
    double pressure_unit;             /* rho times e, in the units of P */
    double entropy_unit;              /* e over T, in the units of s */
    double least_cs2;                 /* of safe:cs */
    double cv, rho0, per_rho0, T0;
    double T_entropy; /* s is 0 here, at rho0 */
    double gruneisen; /* also a gas's gamma - 1, and JWL's omega */
    double gamma, P_inf, q;
    double c0_squared, s, heat0; /* cv T0 */
    double A, B, R1, R2, per_R1_rho0, per_R2_rho0;
    double a, b, e0, e_iv, e_cv, alpha, beta;
    double powers[EOS_DETAIL_POWERS]; /* of 1/2, evenly from 0 to below 1 */
} eos_detail_formula;

typedef struct eos_detail_formula_point {
    double rho, T, P, e;
    double dP_drho, dP_de; /* at fixed e, and at fixed rho */
    double de_drho;        /* at fixed T */
    double cs2;
    double z, w, mu, minus_dz, fade, bond, hot, hot_by_e; /* of Tillotson's expansion */
} eos_detail_formula_point;

EOS_INLINE const eos_detail_formula *eos_detail_formula_of(const unsigned char *block,
                                                           const eos_detail_grid *grid) {
    return (const eos_detail_formula *)(const void *)(block + grid->values);
}

/* exp(-x) for x >= 0, or 0 where that is below 1e-304. Code built for plain x86-64 has to ask
 * before each fused step of eos_detail_exp, with which JWL takes half as long again. */
EOS_INLINE double eos_detail_decay(const eos_detail_formula *f, double x) {
    if (EOS_SELDOM(!(x < 700)))
        return 0;
    const uint32_t steps = eos_lane_to_index(eos_lane_product(x, 92.33248261689366) + 0.5);
    const double k = eos_lane_from_index(steps); /* times log(2) / 64, whose first part is short */
    const double r = (eos_lane_product(k, 0.01083042469326756) - x) +
                     eos_lane_product(k, 2.9815858269852933e-12);
    const double r2 = r * r;
    const double rest = 0.5 + eos_lane_product(r, 1.0 / 6) +
                        eos_lane_product(r2, 1.0 / 24 + eos_lane_product(r, 1.0 / 120));
    const double power = eos_lane_from_bits(eos_lane_to_bits(f->powers[steps % EOS_DETAIL_POWERS]) -
                                            ((uint64_t)(steps / EOS_DETAIL_POWERS) << 52));
    return power + eos_lane_product(power, r + eos_lane_product(r2, rest));
}

/* Sets T from e, or e from T, and returns the heat. */
EOS_INLINE double eos_detail_add_heat(const eos_detail_formula *f, int by_energy, double value,
                                      double e_cold, eos_detail_formula_point *p) {
    const double heat = by_energy ? value - e_cold : eos_lane_product(f->cv, value);
    p->T = by_energy ? heat / f->cv : value;
    p->e = by_energy ? value : e_cold + heat;
    return heat;
}

/* The stiffened gas, of which the ideal gas is a case: its cold energy apart from q. */
EOS_INLINE double eos_detail_gas_binding(const eos_detail_formula *f, double rho) {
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

/* For v >= 1. */
EOS_INLINE uint64_t eos_detail_fit_index(const eos_detail_formula *f, double v) {
    const uint64_t index = (eos_lane_to_bits(v) - eos_lane_to_bits(1)) >> EOS_DETAIL_FIT_SHIFT;
    return index < f->pieces ? index : f->pieces - 1;
}

EOS_INLINE const eos_detail_fit_piece *eos_detail_fit_pieces(const eos_detail_formula *f) {
    return (const eos_detail_fit_piece *)(const void *)(f + 1);
}

EOS_INLINE double eos_detail_fitted_energy(const eos_detail_formula *f, double v) {
    const uint64_t piece = eos_detail_fit_index(f, v), one = eos_lane_to_bits(1);
    const double start = eos_lane_from_bits(one + (piece << EOS_DETAIL_FIT_SHIFT)),
                 end = eos_lane_from_bits(one + ((piece + 1) << EOS_DETAIL_FIT_SHIFT));
    const double t = ((v - start) - (end - v)) / (end - start);
    const double *terms = eos_detail_fit_pieces(f)[piece].terms;
    double sum = 0, later = 0; /* Clenshaw's recurrence */
    EOS_KEEP_LOOP
    for (int k = EOS_DETAIL_FIT_TERMS - 1; k > 0; k--) {
        const double next = eos_lane_product(t + t, sum) + (terms[k] - later);
        later = sum;
        sum = next;
    }
    return eos_lane_product(eos_lane_product(t, sum) + (terms[0] - later), (v - 1) * (v - 1));
}

/* The Hugoniot of us-up at a density. Its pressure is over rho0, and Us is over c0. */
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

/* This and Tillotson's set e and de_drho at the point's rho and T = 0. */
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

EOS_INLINE double eos_detail_tillotson_strain(const eos_detail_formula *f, double rho) {
    return eos_lane_product(rho - f->rho0, f->per_rho0);
}

EOS_INLINE double eos_detail_tillotson_weight(const eos_detail_formula *f,
                                              const eos_detail_formula_point *p) {
    const double eta = p->rho * f->per_rho0, scale = eos_lane_product(f->e0 * eta, eta);
    return scale / (p->e + scale);
}

EOS_INLINE void eos_detail_tillotson_sound(eos_detail_formula_point *p) {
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
    eos_detail_tillotson_sound(p);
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
    eos_detail_tillotson_sound(p);
}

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

/* Any formula, at a density where it holds. Tillotson's has a pole below T = 0, and so gives the
 * pressure at T = 0 there. */
EOS_OUTLINE void eos_detail_formula_at(const eos_detail_formula *f, double rho, int by_energy,
                                       double value, eos_detail_formula_point *p) {
    p->rho = rho;
    if (f->family == EOS_DETAIL_JWL) {
        eos_detail_jwl_part(f, by_energy, value, p);
    } else if (f->family == EOS_DETAIL_GAS) {
        eos_detail_gas_point(f, rho, eos_detail_gas_binding(f, rho), by_energy, value, p);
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
