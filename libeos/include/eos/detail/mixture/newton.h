/* Newton's method for the equilibrium of a cell, in two forms: on (P, T) from afar, and on T and
 * the densities, to polish a state that is nearly right. */
#ifndef EOS_DETAIL_MIXTURE_NEWTON_H
#define EOS_DETAIL_MIXTURE_NEWTON_H

#include "settle.h"

enum { EOS_DETAIL_MIX_NEWTON_STEPS = 16, EOS_DETAIL_MIX_POLISH_STEPS = 10 };

/* ln(to / from), or its first term if that is as good for Newton's method. */
EOS_INLINE double eos_detail_relative_change(double from, double to) {
    const double change = (to - from) / from;
    return eos_detail_abs(change) < 1e-4 ? change : eos_detail_log(eos_lane_max(to / from, 1e-100));
}

/* The pressure after a change of volume and temperature. In a gas it goes as a power of each, and
 * in condensed matter along a line. */
EOS_OUTLINE double eos_detail_pressure_after(const eos_detail_cell *cell,
                                             const eos_detail_response *r, double T) {
    const double P = cell->P, modulus = -r->P_V * r->V;
    if (P < 1e-100 || modulus > 16 * P || modulus < -16 * P)
        return P + (eos_lane_product(r->P_V, cell->volume - r->V) +
                    eos_lane_product(r->P_T, T - cell->T));
    double rise = eos_lane_product(-modulus, eos_detail_relative_change(r->V, cell->volume));
    if (T != cell->T && cell->T > 1e-100)
        rise += eos_lane_product(r->P_T * cell->T, eos_detail_relative_change(cell->T, T));
    if (eos_detail_abs(rise) < 1e-4 * P)
        return P + rise;
    return P * eos_detail_exp(eos_detail_clamp(rise, -30 * P, 30 * P) / P);
}

/* The temperature at which the energy would be right, after this change of volume. */
EOS_INLINE double eos_detail_temperature_after(const eos_detail_cell *cell,
                                               const eos_detail_response *r, double dV) {
    if (!cell->by_energy)
        return cell->T;
    const double excess = r->E + eos_lane_product(r->E_V, dV) - cell->energy;
    const double sign = r->E_T < 0 ? -1 : 1; /* an unstable cell may cool as it is heated */
    return eos_detail_clamp(eos_detail_newton_guess(cell->T, sign * excess, sign * r->E_T),
                            cell->T_low, cell->T_high);
}

/* A first P and T, from every part at the density of the whole. */
EOS_OUTLINE void eos_detail_start_cell(eos_detail_cell *cell) {
    double P = 0, P_T = 0, excess = -cell->energy, cv = 0;
    const double rho = 1 / cell->volume;
    for (uint32_t i = 0; i < cell->count; i++) {
        const eos_detail_part *part = &cell->parts[i];
        eos_detail_move_part(cell, cell->is_plain, i, rho);
        P += eos_lane_product(part->X, eos_lane_max(part->P, 0));
        P_T += eos_lane_product(part->X, part->P_T);
        excess += eos_lane_product(part->X, part->e);
        cv += eos_lane_product(part->X, part->e_T);
    }
    const double T = cell->T;
    if (cell->by_energy)
        cell->T = eos_detail_clamp(eos_lane_max(eos_detail_newton_guess(T, excess, cv), T / 16),
                                   cell->T_low, cell->T_high);
    cell->P = eos_detail_clamp(eos_lane_max(P + eos_lane_product(P_T, cell->T - T), P / 16), 1e-30,
                               EOS_DETAIL_MIX_MOST_P);
}

/* Newton's method on (P, T), with P > 0. Returns whether it has found an equilibrium. */
EOS_OUTLINE int eos_detail_newton_on_pressure(eos_detail_cell *cell, eos_detail_response *r) {
    int may_settle = 1;
    EOS_KEEP_LOOP
    for (int step = 0; step < EOS_DETAIL_MIX_NEWTON_STEPS; step++) {
        if (eos_detail_set_pressure(cell) & (EOS_FLAG_NO_ROOT | EOS_FLAG_HOLE))
            return 0;
        const double own_P = cell->P, own_T = cell->T;
        const int outcome = may_settle ? eos_detail_settle_cell(cell, r) : 0;
        if (outcome > 0)
            return 1;
        if (outcome < 0) {
            cell->P = own_P, cell->T = own_T;
            may_settle = 0;
            continue;
        }
        eos_detail_respond(cell, r);
        if (eos_detail_adds_up(cell, r, EOS_DETAIL_MIX_AIM))
            return 1;
        const double dV = eos_lane_max(cell->volume - r->V, -r->V / 2);
        const double T = eos_lane_max(eos_detail_temperature_after(cell, r, eos_lane_min(dV, r->V)),
                                      cell->T / 8);
        const double P = eos_detail_pressure_after(cell, r, T);
        cell->P = eos_detail_clamp(P > 0 ? P : cell->P / 64, 1e-100, EOS_DETAIL_MIX_MOST_P);
        cell->T = T;
    }
    return 0;
}

/* One of Newton's steps on T and every density. Each part stays on its branch. */
EOS_INLINE void eos_detail_polish_step(eos_detail_cell *cell, eos_detail_response *r) {
    const double P = cell->parts[r->softest].P, T = cell->T;
    /* A trace must not be asked to make up for the rounding of the whole volume. */
    double dV = cell->volume - r->V;
    dV = eos_detail_abs(dV) <= EOS_DETAIL_MIX_AIM / 2 * cell->volume ? 0 : dV;
    double left = dV;
    for (uint32_t i = 0; i < cell->count; i++) {
        const eos_detail_part *part = &cell->parts[i];
        const double growth = eos_lane_product(eos_detail_compliance(part), part->P - P);
        dV -= growth;
        r->E += eos_lane_product(eos_detail_energy_by_volume(part), growth);
    }
    cell->T = eos_detail_temperature_after(cell, r, dV);
    const double dT = cell->T - T;
    const double dP = eos_lane_product(r->P_V, dV) + eos_lane_product(r->P_T, dT);
    for (uint32_t k = 1; k <= cell->count; k++) {
        const uint32_t i = (r->softest + k) % cell->count;
        eos_detail_part *part = &cell->parts[i];
        const double volume = eos_lane_max(part->X / part->rho, 1e-300);
        const double push = eos_detail_clamp((part->P - P) + (eos_lane_product(part->P_T, dT) - dP),
                                             -EOS_DETAIL_MIX_MOST_P, EOS_DETAIL_MIX_MOST_P);
        double growth =
            i == r->softest ? left : eos_lane_product(eos_detail_compliance(part), push);
        growth = eos_detail_clamp(growth, -0.75 * volume, 3 * volume);
        left -= growth;
        part->rho /= 1 + growth / volume;
    }
}

/* A part that fills little of the cell, and is on a plateau, has a density that the rounding of the
 * volume leaves open, but the energy does not. Returns whether it was moved to suit that. */
EOS_INLINE int eos_detail_fit_density_to_energy(eos_detail_cell *cell,
                                                const eos_detail_response *r) {
    eos_detail_part *part = &cell->parts[r->softest];
    const double volume = part->X / part->rho, by_volume = eos_detail_energy_by_volume(part);
    const double growth = (cell->energy - r->E) / eos_detail_off_zero(by_volume, 1e-100);
    if (!cell->by_energy || eos_detail_abs(growth) >= volume / 2 ||
        eos_detail_abs(r->V + growth - cell->volume) > EOS_DETAIL_MIX_ROUNDING / 2 * cell->volume ||
        eos_detail_abs(growth / volume * part->rho * part->P_rho) >
            EOS_DETAIL_MIX_ROUNDING / 2 * eos_detail_pressure_size(part, cell->T))
        return 0;
    part->rho /= 1 + growth / volume;
    return 1;
}

/* Returns whether the cell is in equilibrium after a few such steps. */
EOS_OUTLINE int eos_detail_polish(eos_detail_cell *cell, eos_detail_response *r) {
    cell->held = cell->count;
    EOS_KEEP_LOOP
    for (int step = 0;; step++) {
        for (uint32_t i = 0; i < cell->count; i++)
            eos_detail_set_density(cell, i, cell->parts[i].rho);
        eos_detail_respond(cell, r);
        const double error = step == 1 ? 4 * EOS_DETAIL_MIX_AIM
                             : step    ? EOS_DETAIL_MIX_ROUNDING
                                       : EOS_DETAIL_MIX_AIM;
        const int agree = eos_detail_pressures_agree(cell, 0, error);
        if (agree && eos_detail_adds_up(cell, r, error))
            return 1;
        if (step == EOS_DETAIL_MIX_POLISH_STEPS)
            return 0;
        if (!agree || step < 2 || !eos_detail_fit_density_to_energy(cell, r))
            eos_detail_polish_step(cell, r);
    }
}

#endif
