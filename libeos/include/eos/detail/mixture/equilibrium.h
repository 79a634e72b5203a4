/* One pressure and one temperature for the parts of a cell, given its volume and its energy or T.
 *
 * Newton's method solves nearly every hot cell. Where it fails, nested brackets take
 * over: T outside, P inside. A part's density jumps with P at a plateau or a loop, and the inner
 * bracket then closes on the jump and bridges it. That is an equilibrium on a plateau but not in a
 * loop, so the last resort is a third bracket, on the density of one part. Whatever a method ends
 * with is polished, and counts only if forward lookups confirm it. */
#ifndef EOS_DETAIL_MIXTURE_EQUILIBRIUM_H
#define EOS_DETAIL_MIXTURE_EQUILIBRIUM_H

#include "brackets.h"

enum {
    EOS_DETAIL_MIX_RESTARTS = 10,
    EOS_DETAIL_MIX_LOOKUPS = 16000 /* for each part, after which one attempt gives up */
};

/* Puts the cell's state by, or takes it back. */
EOS_INLINE void eos_detail_keep_cell(eos_detail_cell *cell, uint32_t which) {
    cell->kept_T[which] = cell->T;
    cell->kept_P[which] = cell->P;
    for (uint32_t i = 0; i < cell->count; i++)
        cell->parts[i].kept[which] = cell->parts[i].rho;
}

EOS_OUTLINE void eos_detail_restore_cell(eos_detail_cell *cell, uint32_t which,
                                         eos_detail_response *r) {
    cell->T = cell->kept_T[which];
    cell->P = cell->kept_P[which];
    for (uint32_t i = 0; i < cell->count; i++)
        eos_detail_set_density(cell, i, cell->parts[i].kept[which]);
    eos_detail_respond(cell, r);
}

/* Returns the flags. Without an equilibrium, the cell is left as the first brackets ended. */
EOS_OUTLINE uint32_t eos_detail_find_equilibrium(eos_detail_cell *cell, eos_detail_response *r) {
    double restart = cell->T / 4;
    cell->high_root = 1;
    eos_detail_start_cell(cell);
    if (eos_detail_newton_on_pressure(cell, r))
        return 0;
    const uint32_t with_thirds = 2 * (cell->count + 1);
    const uint32_t attempts = with_thirds + (cell->by_energy ? 2 * EOS_DETAIL_MIX_RESTARTS : 0);
    int in_tension = 0;
    /* The two brackets; a third for each part from the softest on; and a third for the softest,
     * from ever lower T. Each is tried with the parts at their highest roots and their lowest. */
    EOS_KEEP_LOOP
    for (uint32_t attempt = 0; attempt < (in_tension ? with_thirds : attempts); attempt++) {
        cell->high_root = attempt % 2 == 0;
        cell->lookups = (int32_t)cell->count * EOS_DETAIL_MIX_LOOKUPS;
        if (attempt < 2) {
            cell->P = eos_detail_abs(cell->P);
            eos_detail_fill_energy(cell, r);
            eos_detail_keep_cell(cell, cell->high_root);
        } else if (attempt >= with_thirds) {
            restart *= cell->high_root ? 0.75 : 1;
            cell->T = eos_detail_clamp(restart, cell->T_low, cell->T_high);
            eos_detail_fill_volume(cell, r);
            eos_detail_balance_part(cell, r->softest, r);
        } else {
            eos_detail_restore_cell(cell, cell->high_root, r);
            eos_detail_balance_part(cell, (r->softest + attempt / 2 - 1) % cell->count, r);
        }
        if (!eos_detail_polish(cell, r))
            continue;
        if (cell->P > 0)
            return in_tension ? EOS_FLAG_MULTIPLE_ROOTS : 0;
        if (!in_tension++)
            eos_detail_keep_cell(cell, EOS_DETAIL_KEPT_TENSION);
    }
    eos_detail_restore_cell(cell, in_tension ? EOS_DETAIL_KEPT_TENSION : EOS_DETAIL_KEPT_HIGH, r);
    return in_tension ? 0 : EOS_FLAG_NO_ROOT | (cell->met & EOS_FLAG_HOLE);
}

#endif
