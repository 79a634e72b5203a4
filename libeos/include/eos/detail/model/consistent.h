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
    eos_lane a, u, t, ut, uu, tt;
} eos_detail_free_energy;

/* Takes a quintic in t, whose terms lie `step` apart, into a turn of Horner's rule in u. */
EOS_INLINE void eos_detail_add_power(const eos_lane *terms, uint32_t step, eos_lane u, eos_lane t,
                                     eos_detail_free_energy *sum) {
    eos_lane y = eos_lane_fma(terms[5 * step], t, terms[4 * step]);
    eos_lane slope = eos_lane_fma(terms[5 * step], t, y), bend = terms[5 * step];
    y = eos_lane_fma(y, t, terms[3 * step]);
    EOS_UNROLL
    for (uint32_t k = 3; k-- > 0;) {
        bend = eos_lane_fma(bend, t, slope);
        slope = eos_lane_fma(slope, t, y);
        y = eos_lane_fma(y, t, terms[k * step]);
    }
    sum->uu = eos_lane_fma(sum->uu, u, sum->u);
    sum->u = eos_lane_fma(sum->u, u, sum->a);
    sum->a = eos_lane_fma(sum->a, u, y);
    sum->ut = eos_lane_fma(sum->ut, u, sum->t);
    sum->t = eos_lane_fma(sum->t, u, slope);
    sum->tt = eos_lane_fma(sum->tt, u, bend);
}

/* A negative weight extrapolates, by a parabola; but towards a vacuum as an ideal gas. */
EOS_INLINE eos_detail_free_energy eos_detail_free_energy_in(const eos_detail_context *c,
                                                            eos_detail_record patch, eos_lane u,
                                                            eos_lane t, eos_lane_mask is_thin) {
    const eos_lane zero = eos_lane_of(0);
    eos_detail_free_energy sum = {zero, zero, zero, zero, zero, zero};
    eos_lane terms[2 * EOS_DETAIL_QUINTIC_TERMS];
    if (c->lean || EOS_SELDOM(eos_lane_any(eos_lane_min(u, t) < 0.0))) {
        EOS_KEEP_LOOP
        for (uint32_t power = EOS_DETAIL_QUINTIC_TERMS; power-- > 0;) {
            const eos_lane_mask cut = (u < 0.0) & (power > 2    ? u < 0.0
                                                   : power == 2 ? is_thin
                                                                : eos_detail_no_lane());
            EOS_UNROLL
            for (uint32_t k = 0; k < EOS_DETAIL_QUINTIC_TERMS; k++)
                terms[k] =
                    eos_lane_select(k > 2 ? cut | (t < 0.0) : cut, zero,
                                    eos_lane_load(patch.base, k * EOS_DETAIL_QUINTIC_TERMS + power,
                                                  patch.offset, 1));
            eos_detail_add_power(terms, 1, u, t, &sum);
        }
        return sum;
    }
    EOS_UNROLL
    for (uint32_t pair = 3; pair-- > 0;) {
        EOS_UNROLL
        for (uint32_t k = 0; k < EOS_DETAIL_QUINTIC_TERMS; k++)
            eos_detail_read_two(patch, k * EOS_DETAIL_QUINTIC_TERMS + 2 * pair, &terms[2 * k]);
        eos_detail_add_power(terms + 1, 2, u, t, &sum);
        eos_detail_add_power(terms, 2, u, t, &sum);
    }
    return sum;
}

/* P, e and s in the cell that has been found. A first cell that begins at a density of 0 has no
 * logarithm, and continues the second. */
EOS_DETAIL_FLUID_STEP(eos_detail_differentiate_free_energy) {
    const eos_detail_fluid *f = place->fluid;
    const eos_detail_axis *axes = c->grid->axes;
    const double *densities = eos_detail_doubles(c, axes[EOS_DETAIL_ALONG_RHO].nodes);
    eos_lane_index row = place->cell.at[EOS_DETAIL_ALONG_RHO].cell;
    eos_lane u = place->cell.at[EOS_DETAIL_ALONG_RHO].t;
    if (EOS_SELDOM(densities[0] == 0 && eos_lane_any(row == 0))) {
        const eos_lane x =
            eos_detail_log_ratio(place->x[1], eos_lane_of(densities[2]), eos_lane_index_of(0));
        u = eos_lane_select(row == 0, x * densities[3], u);
        row += eos_lane_when(row == 0, 1);
    }
    const eos_detail_free_energy y = eos_detail_free_energy_in(
        c,
        eos_detail_record_of(eos_detail_fluid_array(place, f->free_energy),
                             eos_lane_times(row, axes[0].last + 1) + place->cell.at[0].cell,
                             sizeof(eos_detail_quintic_patch) / sizeof(double)),
        u, place->cell.at[0].t, row < eos_lane_index_of(axes[1].last));
    const eos_lane per_x = eos_lane_load(densities, 1, row, 2);
    eos_detail_keep_in_memory(c, place);
    const eos_lane per_T =
        eos_lane_load(eos_detail_doubles(c, axes[0].nodes), 1, place->cell.at[0].cell, 2);
    /* x is ln rho. */
    const eos_lane a_x = eos_lane_product(y.u, per_x), a_T = y.t * per_T,
                   a_xT = y.ut * (per_x * per_T), a_TT = y.tt * (2 * per_T * per_T);
    const eos_lane T = eos_detail_absolute_T(place), per_P = eos_lane_of(f->per_pressure_scale),
                   per_s = eos_lane_of(-f->per_entropy_scale), rho = place->x[1] * per_P;
    place->own[EOS_DETAIL_FLUID_P] =
        eos_detail_local_of(eos_lane_product(rho, a_x), eos_lane_product(rho, a_xT),
                            eos_lane_product(eos_lane_fma(y.uu, 2 * per_x * per_x, a_x), per_P));
    place->own[EOS_DETAIL_FLUID_E] =
        eos_detail_local_of(eos_lane_fma(-T, a_T, y.a), eos_lane_product(-T, a_TT),
                            eos_lane_product(eos_lane_fma(-T, a_xT, a_x), place->volume));
    place->own[EOS_DETAIL_FLUID_S] =
        eos_detail_local_of(eos_lane_product(a_T, per_s), eos_lane_product(a_TT, per_s),
                            eos_lane_product(a_xT * place->volume, per_s));
    return eos_detail_no_lane();
}

#endif
