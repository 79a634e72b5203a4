/* Dalton's rule: every part fills the cell at one temperature, and their pressures add. */
#ifndef EOS_DETAIL_MIXTURE_PARTIAL_PRESSURE_H
#define EOS_DETAIL_MIXTURE_PARTIAL_PRESSURE_H

#include "cell.h"

/* Sets the parts, the cell's P and the response. Returns what the rounding of P is in proportion
 * to. */
EOS_OUTLINE double eos_detail_add_pressures(eos_detail_cell *cell, double rho,
                                            eos_detail_response *r) {
    double size = 0;
    r->V = 1 / rho;
    cell->P = r->E = r->P_V = r->P_T = r->E_V = r->E_T = r->E_size = 0;
    for (uint32_t i = 0; i < cell->count; i++) {
        const eos_detail_part *part = &cell->parts[i];
        const double own = part->X * rho;
        eos_detail_set_density(cell, i, own);
        const double rho_V = part->rho == own ? -own * rho : 0;
        cell->P += part->P;
        r->E += eos_lane_product(part->X, part->e);
        r->P_V += eos_lane_product(part->P_rho, rho_V);
        r->P_T += part->P_T;
        r->E_V += eos_lane_product(part->X * part->e_rho, rho_V);
        r->E_T += eos_lane_product(part->X, part->e_T);
        r->E_size += eos_lane_product(part->X, eos_detail_abs(part->e) +
                                                   eos_detail_abs(part->e_T * cell->T));
        size += eos_detail_pressure_size(part, cell->T);
    }
    return size;
}

/* Solves for T if the energy is given, and for rho if P is. Returns the flags. */
EOS_OUTLINE uint32_t eos_detail_find_partial_state(eos_detail_cell *cell, int by_pressure,
                                                   double *rho, eos_detail_response *r) {
    const double P = cell->P;
    double low = cell->T_low, high = cell->T_high;
    if (by_pressure) {
        low = 1e-40, high = 1e40;
        for (uint32_t i = 0; i < cell->count; i++)
            high = eos_lane_min(high, eos_detail_ingredient_of(cell, i)->rho_high /
                                          eos_lane_max(cell->parts[i].X, 1e-100));
        *rho = eos_lane_min(1, high);
    }
    double *x = by_pressure ? rho : &cell->T;
    eos_detail_newton bracket;
    eos_detail_newton_begin(&bracket, eos_detail_next_below(low), -eos_detail_next_below(-high));
    EOS_KEEP_LOOP
    for (;;) {
        const double P_size = eos_detail_add_pressures(cell, *rho, r);
        const double excess = by_pressure ? cell->P - P : cell->by_energy ? r->E - cell->energy : 0;
        const double size = by_pressure ? P_size : r->E_size;
        const double slope = by_pressure ? -r->P_V * r->V * r->V : r->E_T;
        const double next = eos_detail_clamp(eos_detail_newton_guess(*x, excess, slope), low, high);
        if (eos_detail_abs(excess) <= EOS_DETAIL_MIX_AIM / 4 * size ||
            !eos_detail_newton_step(&bracket, x, excess, next))
            return eos_detail_abs(excess) <= EOS_DETAIL_MIX_ROUNDING * size ? 0 : EOS_FLAG_NO_ROOT;
    }
}

#endif
