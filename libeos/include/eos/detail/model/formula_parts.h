/* What the formulas share: their constants, a point with its slopes, an exponential and a fitted
 * isentrope. formula.h says what a formula is. */
#ifndef EOS_DETAIL_MODEL_FORMULA_PARTS_H
#define EOS_DETAIL_MODEL_FORMULA_PARTS_H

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
    /* Of Tillotson's expanded form: z, w and mu as in tillotson.h, -dz/drho, exp(-alpha z^2),
     * A exp(-beta z), and the share of that form with its slope by e. */
    double z, w, mu, minus_dz, fade, bond, hot, hot_by_e;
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

#endif
