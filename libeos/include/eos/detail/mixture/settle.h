/* The last steps to an equilibrium, by Newton's method on T and the densities. They take forward
 * lookups and no logarithm, and so cost a third of a step on (P, T). They are only for a cell that
 * is near its equilibrium, and whose parts are all stiff and stable. */
#ifndef EOS_DETAIL_MIXTURE_SETTLE_H
#define EOS_DETAIL_MIXTURE_SETTLE_H

#include "cell.h"

enum { EOS_DETAIL_MIX_SETTLE_STEPS = 8 };

/* The greatest relative change of T or of a density in one step. */
#define EOS_DETAIL_MIX_NEAR 0.5

/* Returns the size of the step, or 1 if it has taken none. */
EOS_INLINE double eos_detail_settle_step(eos_detail_cell *cell) {
    double softness[EOS_DETAIL_MOST_MIXED]; /* ln rho by P */
    /* What the volume and the energy lack at the cell's P, and how they grow with P and T. */
    double V = cell->volume, V_P = 0, V_T = 0, E = cell->energy, E_P = 0, E_T = 0;
    for (uint32_t i = 0; i < cell->count; i++) {
        const eos_detail_part *part = &cell->parts[i];
        if (!(part->P_rho > 1e-60))
            return 1;
        const double per_rho = 1 / part->rho, per_slope = 1 / part->P_rho;
        const double volume = eos_lane_product(part->X, per_rho), lag = cell->P - part->P;
        softness[i] = per_rho * per_slope;
        const double shrinks = eos_lane_product(volume, softness[i]),
                     gains = eos_lane_product(part->X * part->e_rho, per_slope);
        V += eos_lane_product(shrinks, lag) - volume;
        V_P -= shrinks;
        V_T += eos_lane_product(shrinks, part->P_T);
        E -= eos_lane_product(part->X, part->e) + eos_lane_product(gains, lag);
        E_P += gains;
        E_T += eos_lane_product(part->X, part->e_T) - eos_lane_product(gains, part->P_T);
    }
    if (!cell->by_energy)
        E = E_P = 0, E_T = 1;
    const double determinant = eos_lane_product(V_T, E_P) - eos_lane_product(V_P, E_T);
    if (!(determinant > 1e-150))
        return 1;
    const double dP = (eos_lane_product(V_T, E) - eos_lane_product(E_T, V)) / determinant,
                 dT = (eos_lane_product(E_P, V) - eos_lane_product(V_P, E)) / determinant;
    double size = eos_detail_abs(dT) / eos_lane_max(cell->T, 1e-30);
    for (uint32_t i = 0; i < cell->count; i++) {
        const eos_detail_part *part = &cell->parts[i];
        softness[i] = eos_lane_product(softness[i], (cell->P - part->P) +
                                                        (dP - eos_lane_product(part->P_T, dT)));
        size = eos_lane_max(eos_detail_abs(softness[i]), size);
    }
    if (!(size < EOS_DETAIL_MIX_NEAR))
        return 1;
    cell->P += dP;
    cell->T = eos_detail_clamp(cell->T + dT, cell->T_low, cell->T_high);
    for (uint32_t i = 0; i < cell->count; i++) {
        const double d = softness[i], rho = cell->parts[i].rho;
        eos_detail_set_density(cell, i,
                               rho + eos_lane_product(rho, d + eos_lane_product(d, d / 2)));
    }
    return size;
}

/* Returns 1 at an equilibrium with P > 0, 0 if it has changed nothing, and -1 if it has failed. */
EOS_OUTLINE int eos_detail_settle_cell(eos_detail_cell *cell, eos_detail_response *r) {
    EOS_KEEP_LOOP
    for (int step = 0; step < EOS_DETAIL_MIX_SETTLE_STEPS; step++) {
        const double size = eos_detail_settle_step(cell);
        if (size == 1)
            return step ? -1 : 0;
        if (size < 1e-6 && eos_detail_pressures_agree(cell, 4 * EOS_DETAIL_MIX_AIM)) {
            eos_detail_respond(cell, r);
            if (eos_detail_adds_up(cell, r, 4 * EOS_DETAIL_MIX_AIM))
                return cell->P > 0 ? 1 : -1;
        }
    }
    return -1;
}

#endif
