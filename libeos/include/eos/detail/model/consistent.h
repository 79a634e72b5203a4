/* The consistent method: a biquintic Hermite interpolant of the Helmholtz free energy a, from which
 *
 *     P = rho^2 da/drho,    s = -da/dT,    e = a + T s.
 *
 * It is that of F. D. Swesty, J. Comput. Phys. 127, 118 (1996), and of F. X. Timmes and F. D.
 * Swesty, Astrophys. J. Suppl. 126, 501 (2000), but in ln rho, in which an ideal gas is linear.
 * The first and second laws hold everywhere, P, e and s have their values at the nodes, and their
 * slopes are continuous. It does not promise that they are monotone.
 *
 * src/fluid/free_energy.c makes each cell's polynomial. */
#ifndef EOS_DETAIL_MODEL_CONSISTENT_H
#define EOS_DETAIL_MODEL_CONSISTENT_H

#include "fluid.h"

enum { EOS_DETAIL_QUINTIC_TERMS = 6 };

/* By the powers of the weight of T, t, and then by those of the weight of density, u. */
typedef struct eos_detail_quintic_patch {
    double terms[EOS_DETAIL_QUINTIC_TERMS][EOS_DETAIL_QUINTIC_TERMS];
} eos_detail_quintic_patch;

/* a and its derivatives by the weights; the last two are halved. */
typedef struct eos_detail_free_energy {
    double a, u, t, ut, uu, tt;
} eos_detail_free_energy;

/* What multiplies a power of u: its value at t, its slope and half its bend. `whole` is 0 to leave
 * out the powers of t above the second. */
EOS_INLINE void eos_detail_quintic_in_T(const eos_detail_quintic_patch *patch, int power, int whole,
                                        double t, double *value, double *slope, double *bend) {
    double y = patch->terms[2][power], dy = 0, ddy = 0;
    if (whole) {
        const double top = patch->terms[5][power];
        y = eos_lane_fma(top, t, patch->terms[4][power]);
        dy = eos_lane_fma(top, t, y);
        y = eos_lane_fma(y, t, patch->terms[3][power]);
        ddy = eos_lane_fma(top, t, dy);
        dy = eos_lane_fma(dy, t, y);
        y = eos_lane_fma(y, t, patch->terms[2][power]);
    }
    EOS_UNROLL
    for (int k = 1; k >= 0; k--) {
        ddy = eos_lane_fma(ddy, t, dy);
        dy = eos_lane_fma(dy, t, y);
        y = eos_lane_fma(y, t, patch->terms[k][power]);
    }
    *value = y, *slope = dy, *bend = ddy;
}

/* One turn of Horner's rule in u. */
EOS_INLINE void eos_detail_add_power(double u, double value, double slope, double bend,
                                     eos_detail_free_energy *sum) {
    sum->uu = eos_lane_fma(sum->uu, u, sum->u);
    sum->u = eos_lane_fma(sum->u, u, sum->a);
    sum->a = eos_lane_fma(sum->a, u, value);
    sum->ut = eos_lane_fma(sum->ut, u, sum->t);
    sum->t = eos_lane_fma(sum->t, u, slope);
    sum->tt = eos_lane_fma(sum->tt, u, bend);
}

/* A negative weight extrapolates, by a parabola; but towards a vacuum as an ideal gas. */
EOS_INLINE eos_detail_free_energy eos_detail_free_energy_in(const eos_detail_context *c,
                                                            const eos_detail_quintic_patch *patch,
                                                            double u, double t, int is_thin) {
    eos_detail_free_energy sum = {0, 0, 0, 0, 0, 0};
    if (c->lean || EOS_SELDOM(eos_lane_min(u, t) < 0)) {
        EOS_KEEP_LOOP
        for (int power = u >= 0 ? 5 : is_thin ? 1 : 2; power >= 0; power--) {
            double value, slope, bend;
            eos_detail_quintic_in_T(patch, power, t >= 0, t, &value, &slope, &bend);
            eos_detail_add_power(u, value, slope, bend, &sum);
        }
        return sum;
    }
    /* In this order a compiler takes several powers at once. */
    double values[6], slopes[6], bends[6];
    for (int power = 0; power < 6; power++)
        eos_detail_quintic_in_T(patch, power, 1, t, &values[power], &slopes[power], &bends[power]);
    sum.a = values[5], sum.t = slopes[5], sum.tt = bends[5];
    EOS_UNROLL
    for (int power = 4; power >= 0; power--)
        eos_detail_add_power(u, values[power], slopes[power], bends[power], &sum);
    return sum;
}

EOS_INLINE const eos_detail_quintic_patch *eos_detail_patch_of(const eos_detail_fluid_place *place,
                                                               uint32_t row) {
    return (const eos_detail_quintic_patch *)(const void *)(place->block +
                                                            place->fluid->free_energy) +
           ((size_t)row * (place->grid->axes[0].last + 1) + place->cell.at[0].cell);
}

/* P, e and s in the cell that has been found. A first cell that begins at a density of 0 has no
 * logarithm, and continues the second. */
EOS_DETAIL_FLUID_STEP(eos_detail_differentiate_free_energy) {
    const eos_detail_fluid *f = place->fluid;
    const double *densities = eos_detail_doubles(c, c->grid->axes[EOS_DETAIL_ALONG_RHO].nodes);
    uint32_t row = place->cell.at[EOS_DETAIL_ALONG_RHO].cell;
    double u = place->cell.at[EOS_DETAIL_ALONG_RHO].t;
    if (EOS_SELDOM(row == 0 && densities[0] == 0))
        row = 1, u = eos_detail_log_ratio(place->x[1], densities[2], 0) * densities[3];
    const eos_detail_free_energy y = eos_detail_free_energy_in(
        c, eos_detail_patch_of(place, row), u, place->cell.at[0].t, row < c->grid->axes[1].last);
    const double per_x = densities[2 * row + 1];
    eos_detail_stow(c, place);
    const double per_T =
        eos_detail_doubles(c, c->grid->axes[0].nodes)[2 * place->cell.at[0].cell + 1];
    /* x is ln rho. */
    const double a_x = eos_lane_product(y.u, per_x), a_T = y.t * per_T,
                 a_xT = y.ut * (per_x * per_T), a_TT = y.tt * (2 * per_T * per_T);
    const double T = eos_detail_absolute_T(place), rho = place->x[1] * f->per_pressure_scale;
    place->own[EOS_DETAIL_FLUID_P] = eos_detail_tangent_of(
        eos_lane_product(rho, a_x), eos_lane_product(rho, a_xT),
        eos_lane_product(eos_lane_fma(y.uu, 2 * per_x * per_x, a_x), f->per_pressure_scale));
    place->own[EOS_DETAIL_FLUID_E] =
        eos_detail_tangent_of(eos_lane_fma(-T, a_T, y.a), eos_lane_product(-T, a_TT),
                              eos_lane_product(eos_lane_fma(-T, a_xT, a_x), place->volume));
    place->own[EOS_DETAIL_FLUID_S] = eos_detail_tangent_of(
        eos_lane_product(-a_T, f->per_entropy_scale), eos_lane_product(-a_TT, f->per_entropy_scale),
        eos_lane_product(-a_xT * place->volume, f->per_entropy_scale));
    return 0;
}

EOS_INLINE void eos_detail_enter_single_phase(eos_detail_fluid_place *place, int quick) {
    place->volume = 1 / place->x[EOS_DETAIL_ALONG_RHO];
    eos_detail_locate_fluid(place, quick);
}

/* The table's own surface at place->x, by whichever method, even where that is metastable. */
EOS_INLINE void eos_detail_single_phase_at(eos_detail_fluid_place *place, int quick) {
    eos_detail_enter_single_phase(place, quick);
    if (quick || place->fluid->free_energy)
        eos_detail_differentiate_free_energy(place, quick);
    else
        eos_detail_read_single_phase(place);
}

#endif
