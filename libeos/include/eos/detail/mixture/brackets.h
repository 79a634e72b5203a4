/* Nested brackets for the equilibrium of a cell: on P, around that on T, and around both on the
 * density of one part. */
#ifndef EOS_DETAIL_MIXTURE_BRACKETS_H
#define EOS_DETAIL_MIXTURE_BRACKETS_H

#include "newton.h"

/* Puts the parts between their densities on the two sides of a jump, so that the volumes add up. */
EOS_INLINE void eos_detail_bridge_jump(eos_detail_cell *cell, double thin, double dense) {
    const double share = (cell->volume - dense) / (thin - dense);
    for (uint32_t i = 0; i < cell->count; i++) {
        const eos_detail_part *part = &cell->parts[i];
        const double gap = 1 / part->thin - 1 / part->dense;
        if (i != cell->held)
            eos_detail_set_density(
                cell, i, 1 / eos_lane_max(1 / part->dense + eos_lane_product(share, gap), 1e-100));
    }
}

/* Gives what volume is missing to the part that differs most between the bracket's ends, and
 * returns it. If that is on a plateau, its pressure is then the root. */
EOS_OUTLINE const eos_detail_part *eos_detail_try_plateau(eos_detail_cell *cell) {
    uint32_t widest = 0;
    double most = -1;
    for (uint32_t i = 0; i < cell->count; i++) {
        const eos_detail_part *part = &cell->parts[i];
        const double gap = i == cell->held ? -1 : part->X / part->thin - part->X / part->dense;
        widest = gap > most ? i : widest;
        most = eos_lane_max(gap, most);
    }
    const eos_detail_part *part = &cell->parts[widest];
    double V = 0;
    for (uint32_t i = 0; i < cell->count; i++)
        V += i == widest ? 0 : cell->parts[i].X / cell->parts[i].rho;
    const double rho = part->X / eos_lane_max(cell->volume - V, 1e-200);
    if (widest == cell->held || !(rho > part->thin && rho < part->dense))
        return NULL;
    eos_detail_set_density(cell, widest, rho);
    return part;
}

/* At the cell's T, the pressure at which the parts that are not held fill the rest of it. */
EOS_OUTLINE void eos_detail_fill_volume(eos_detail_cell *cell, eos_detail_response *r) {
    double least = -EOS_DETAIL_MIX_MOST_P, room = cell->volume;
    if (cell->held < cell->count) {
        eos_detail_set_density(cell, cell->held, cell->parts[cell->held].rho);
        room -= cell->parts[cell->held].X / cell->parts[cell->held].rho;
    }
    if (cell->held < cell->count && cell->count == 2) {
        const uint32_t other = 1 - cell->held;
        eos_detail_set_density(cell, other, cell->parts[other].X / eos_lane_max(room, 1e-200));
        cell->P = cell->parts[other].P;
        eos_detail_respond(cell, r);
        return;
    }
    for (uint32_t i = 0; i < cell->count; i++)
        if (i != cell->held)
            least = eos_lane_max(least, eos_detail_ingredient_of(cell, i)->P_low);
    eos_detail_newton bracket;
    eos_detail_newton_begin(&bracket, least, EOS_DETAIL_MIX_MOST_P);
    if (!(cell->P > least && cell->P < EOS_DETAIL_MIX_MOST_P))
        cell->P = 1;
    double thin = 0, dense = 0, next;
    do {
        eos_detail_set_pressure(cell);
        eos_detail_respond(cell, r);
        if (eos_detail_abs(r->V - cell->volume) <= EOS_DETAIL_MIX_AIM * cell->volume)
            return;
        const int is_thin = r->V > cell->volume;
        *(is_thin ? &thin : &dense) = r->V;
        /* Clang 14's OpenMP optimiser drops a store here through a chosen pointer. */
        for (uint32_t i = 0; is_thin && i < cell->count; i++)
            cell->parts[i].thin = cell->parts[i].rho;
        for (uint32_t i = 0; !is_thin && i < cell->count; i++)
            cell->parts[i].dense = cell->parts[i].rho;
        next = eos_detail_pressure_after(cell, r, cell->T);
        const int is_stuck = bracket.turns > 4 || !(next > bracket.low && next < bracket.high);
        const eos_detail_part *level =
            is_stuck && thin > 0 && dense > 0 ? eos_detail_try_plateau(cell) : NULL;
        if (level && !level->flags &&
            eos_detail_abs(level->P - cell->P) <=
                EOS_DETAIL_MIX_AIM * eos_detail_pressure_size(level, cell->T)) {
            eos_detail_respond(cell, r);
            return;
        }
        if (level && level->P > bracket.low && level->P < bracket.high)
            next = level->P;
        /* A step too small to take goes just past the root, for the bracket to close. */
        const double least_step = eos_lane_product(2 * EOS_DETAIL_EPSILON, eos_detail_abs(cell->P));
        if (eos_detail_abs(next - cell->P) < least_step)
            next = cell->P + (is_thin ? least_step : -least_step);
    } while (cell->lookups > 0 &&
             eos_detail_newton_step(&bracket, &cell->P, cell->volume - r->V, next));
    if (thin > 0 && dense > 0) {
        eos_detail_bridge_jump(cell, thin, dense);
        eos_detail_respond(cell, r);
    }
}

/* The same at the T that gives the cell its energy. The bracket reaches past both ends of T, which
 * are then tried like any other. */
EOS_OUTLINE void eos_detail_fill_energy(eos_detail_cell *cell, eos_detail_response *r) {
    eos_detail_newton bracket;
    eos_detail_newton_begin(&bracket, eos_detail_next_below(cell->T_low),
                            -eos_detail_next_below(-cell->T_high));
    EOS_KEEP_LOOP
    for (;;) {
        eos_detail_fill_volume(cell, r);
        const double excess = r->E - cell->energy, T = cell->T;
        if (!cell->by_energy || eos_detail_abs(excess) <= 4 * EOS_DETAIL_MIX_AIM * r->E_size ||
            cell->lookups <= 0 ||
            !eos_detail_newton_step(&bracket, &cell->T, excess,
                                    eos_detail_temperature_after(cell, r, 0)))
            return;
        const double P = cell->P + eos_lane_product(r->P_T, cell->T - T);
        cell->P = P > 0 || cell->P <= 0 ? P : cell->P;
    }
}

/* The same with one part's density free to follow its isotherm wherever that goes: it is moved
 * until its pressure is that of the others. */
EOS_OUTLINE void eos_detail_balance_part(eos_detail_cell *cell, uint32_t i,
                                         eos_detail_response *r) {
    const eos_detail_ingredient *ingredient = eos_detail_ingredient_of(cell, i);
    eos_detail_part *part = &cell->parts[i];
    const double least = eos_lane_max(ingredient->rho_low, part->X / cell->volume);
    eos_detail_newton bracket;
    eos_detail_newton_begin(&bracket, eos_detail_next_below(least),
                            -eos_detail_next_below(-ingredient->rho_high));
    part->rho = eos_detail_clamp(part->rho, least, ingredient->rho_high);
    cell->held = i;
    EOS_KEEP_LOOP
    for (;;) {
        eos_detail_fill_energy(cell, r);
        /* Where the others cannot fill their room, or fit into it, that alone says which way. */
        const int fits = eos_detail_abs(r->V - cell->volume) <= 1e-10 * cell->volume;
        const double excess = fits ? part->P - cell->P : cell->volume - r->V;
        const double slope =
            part->P_rho - eos_lane_product(r->P_V, part->X / (part->rho * part->rho));
        const double next = eos_detail_newton_guess(part->rho, excess, fits ? slope : 0);
        if ((fits && eos_detail_abs(excess) <= 1e-11 * eos_detail_abs(part->P)) ||
            cell->lookups <= 0 || !eos_detail_newton_step(&bracket, &part->rho, excess, next))
            return;
    }
}

#endif
