/* The last steps to an equilibrium, by Newton's method on T and the densities. They take forward
 * lookups and no logarithm, and so cost a third of a step on (P, T). They are only for a cell that
 * is near its equilibrium, and whose parts are all stable.
 *
 * Two or three plain tables have copies of this code, in which `fixed` is their number, so that a
 * kernel keeps the cell in registers. Otherwise it is 0. The results are the same. */
#ifndef EOS_DETAIL_MIXTURE_SETTLE_H
#define EOS_DETAIL_MIXTURE_SETTLE_H

#include "cell.h"

enum { EOS_DETAIL_MIX_SETTLE_STEPS = 8 };

/* Relative changes of T or of a density: the most that a step may make, and one so small that the
 * next would be lost in rounding, or nearly. */
#define EOS_DETAIL_MIX_NEAR 0.9
#define EOS_DETAIL_MIX_SMALL 1e-6

enum { EOS_DETAIL_STEP_REFUSED, EOS_DETAIL_STEP_TAKEN, EOS_DETAIL_STEP_SMALL };

/* What the volume and the energy lack once every part has the cell's P, and how they grow with P
 * and T. */
typedef struct eos_detail_residuals {
    double V, V_P, V_T, E, E_P, E_T;
} eos_detail_residuals;

/* Returns the slope of the part's ln rho by P. */
EOS_INLINE double eos_detail_add_residuals(const eos_detail_part *part, double P,
                                           eos_detail_residuals *residual) {
    const double softness = 1 / (part->rho * part->P_rho), lag = P - part->P;
    const double volume = eos_lane_product(part->X, softness * part->P_rho);
    const double shrinks = eos_lane_product(volume, softness),
                 gains = eos_lane_product(part->X * part->e_rho, softness * part->rho);
    residual->V += eos_lane_product(shrinks, lag) - volume;
    residual->V_P -= shrinks;
    residual->V_T += eos_lane_product(shrinks, part->P_T);
    residual->E -= eos_lane_product(part->X, part->e) + eos_lane_product(gains, lag);
    residual->E_P += gains;
    residual->E_T += eos_lane_product(part->X, part->e_T) - eos_lane_product(gains, part->P_T);
    return softness;
}

/* Raises ln rho by d, to second order. */
EOS_INLINE void eos_detail_compress_part(eos_detail_cell *cell, uint32_t fixed, uint32_t i,
                                         double d) {
    const double rho = cell->parts[i].rho;
    eos_detail_move_part(cell, fixed, i,
                         rho + eos_lane_product(rho, d + eos_lane_product(d, d / 2)));
}

EOS_INLINE int eos_detail_settle_step(eos_detail_cell *cell, uint32_t fixed) {
    int is_stable = 1;
    EOS_DETAIL_EACH_PART(cell, fixed, i, is_stable &= cell->parts[i].P_rho > 1e-30);
    if (!is_stable)
        return EOS_DETAIL_STEP_REFUSED;
    double d[EOS_DETAIL_MOST_MIXED];
    eos_detail_residuals residual = {cell->volume, 0, 0, cell->energy, 0, 0};
    EOS_DETAIL_EACH_PART(cell, fixed, i,
                         d[i] = eos_detail_add_residuals(&cell->parts[i], cell->P, &residual));
    if (!cell->by_energy)
        residual.E = residual.E_P = 0, residual.E_T = 1;
    const double determinant =
        eos_lane_product(residual.V_T, residual.E_P) - eos_lane_product(residual.V_P, residual.E_T);
    if (!(determinant > 1e-60))
        return EOS_DETAIL_STEP_REFUSED;
    const double per = 1 / determinant;
    const double dP = eos_lane_product(eos_lane_product(residual.V_T, residual.E) -
                                           eos_lane_product(residual.E_T, residual.V),
                                       per),
                 dT = eos_lane_product(eos_lane_product(residual.E_P, residual.V) -
                                           eos_lane_product(residual.V_P, residual.E),
                                       per);
    double most = 0;
    EOS_DETAIL_EACH_PART(cell, fixed, i, {
        const eos_detail_part *part = &cell->parts[i];
        d[i] = eos_lane_product(d[i], (cell->P - part->P) + (dP - eos_lane_product(part->P_T, dT)));
        most = eos_lane_max(most, eos_detail_abs(d[i]));
    });
    const double heating = eos_detail_abs(dT), T = cell->T;
    if (!(most < EOS_DETAIL_MIX_NEAR && heating <= EOS_DETAIL_MIX_NEAR * T))
        return EOS_DETAIL_STEP_REFUSED;
    cell->P += dP;
    cell->T = eos_detail_clamp(T + dT, cell->T_low, cell->T_high);
    EOS_DETAIL_EACH_PART(cell, fixed, i, eos_detail_compress_part(cell, fixed, i, d[i]));
    return most < EOS_DETAIL_MIX_SMALL && heating <= EOS_DETAIL_MIX_SMALL * T
               ? EOS_DETAIL_STEP_SMALL
               : EOS_DETAIL_STEP_TAKEN;
}

/* Counts its steps. Returns whether the pressures agree after a small one. */
EOS_INLINE int eos_detail_settle_steps(eos_detail_cell *cell, uint32_t fixed, int *steps) {
    int agree = 0, taken = *steps;
    EOS_KEEP_LOOP
    for (; !agree && taken < EOS_DETAIL_MIX_SETTLE_STEPS; taken++) {
        const int step = eos_detail_settle_step(cell, fixed);
        if (step == EOS_DETAIL_STEP_REFUSED)
            break;
        agree = step == EOS_DETAIL_STEP_SMALL &&
                eos_detail_pressures_agree(cell, fixed, 4 * EOS_DETAIL_MIX_AIM);
    }
    *steps = taken;
    return agree;
}

EOS_INLINE void eos_detail_copy_state(eos_detail_cell *to, const eos_detail_cell *from,
                                      uint32_t fixed) {
    to->P = from->P, to->T = from->T;
    EOS_DETAIL_EACH_PART(from, fixed, i, {
        eos_detail_part *a = &to->parts[i];
        const eos_detail_part *b = &from->parts[i];
        a->rho = b->rho;
        a->P = b->P;
        a->e = b->e;
        a->P_rho = b->P_rho;
        a->P_T = b->P_T;
        a->e_rho = b->e_rho;
        a->e_T = b->e_T;
        a->flags = b->flags;
        a->index = b->index;
        a->X = b->X;
    });
}

EOS_INLINE int eos_detail_settle_fixed(eos_detail_cell *cell, uint32_t fixed, int *steps) {
    eos_detail_cell own;
    own.block = cell->block, own.ingredients = cell->ingredients;
    own.count = fixed, own.by_energy = cell->by_energy;
    own.volume = cell->volume, own.energy = cell->energy;
    own.T_low = cell->T_low, own.T_high = cell->T_high;
    eos_detail_copy_state(&own, cell, fixed);
    const int agree = eos_detail_settle_steps(&own, fixed, steps);
    eos_detail_copy_state(cell, &own, fixed);
    return agree;
}

EOS_OUTLINE int eos_detail_settle_any(eos_detail_cell *cell, int *steps) {
    if (cell->is_plain && cell->count == 2)
        return eos_detail_settle_fixed(cell, 2, steps);
    if (cell->is_plain && cell->count == 3)
        return eos_detail_settle_fixed(cell, 3, steps);
    return eos_detail_settle_steps(cell, 0, steps);
}

/* Returns 1 at an equilibrium with P > 0, 0 if it has changed nothing, and -1 if it has failed. */
EOS_INLINE int eos_detail_settle_cell(eos_detail_cell *cell, eos_detail_response *r) {
    int steps = 0;
    EOS_KEEP_LOOP
    while (eos_detail_settle_any(cell, &steps)) {
        if (cell->needs_slopes)
            eos_detail_respond(cell, r);
        else
            eos_detail_add_up(cell, r);
        if (eos_detail_adds_up(cell, r, 4 * EOS_DETAIL_MIX_AIM))
            return cell->P > 0 ? 1 : -1;
    }
    return steps ? -1 : 0;
}

#endif
