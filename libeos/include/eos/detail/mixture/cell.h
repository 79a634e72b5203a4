/* A cell that holds several materials, and how the whole responds to a change of its volume or
 * temperature. Volumes and energies are per unit mass of the whole. */
#ifndef EOS_DETAIL_MIXTURE_CELL_H
#define EOS_DETAIL_MIXTURE_CELL_H

#include "ingredient.h"

/* Relative errors: what every iteration aims at, and the most that rounding is allowed. */
#define EOS_DETAIL_MIX_AIM 4e-15
#define EOS_DETAIL_MIX_ROUNDING 1e-13

/* The parts are the materials that are present. */
typedef struct eos_detail_cell {
    const unsigned char *block;
    const eos_detail_ingredient *ingredients;
    uint32_t count;
    uint32_t by_energy;    /* otherwise T is given */
    uint32_t is_plain;     /* every part is a plain table */
    uint32_t needs_slopes; /* for its outputs */
    uint32_t high_root;
    uint32_t held;         /* the part whose density is being held, or `count` */
    int32_t lookups;       /* how many more may be made */
    uint32_t met;          /* the flags of all lookups so far */
    double volume, energy; /* that are wanted */
    double P, T, T_low, T_high;
    double kept_P[EOS_DETAIL_KEPT_STATES], kept_T[EOS_DETAIL_KEPT_STATES];
    eos_detail_part parts[EOS_DETAIL_MOST_MIXED];
} eos_detail_cell;

/* A statement for each part; unrolled if `fixed`, a constant, is their number and not 0. */
#define EOS_DETAIL_EACH_PART(cell, fixed, i, statement)                                            \
    do {                                                                                           \
        if (fixed) {                                                                               \
            EOS_UNROLL for (uint32_t i = 0; (i) < (fixed); (i)++) statement; /* NOLINT */          \
        } else {                                                                                   \
            EOS_KEEP_LOOP for (uint32_t i = 0; (i) < (cell)->count; (i)++) statement; /* NOLINT */ \
        }                                                                                          \
    } while (0)

EOS_INLINE const eos_detail_ingredient *eos_detail_ingredient_of(const eos_detail_cell *cell,
                                                                 uint32_t i) {
    return cell->ingredients + cell->parts[i].index;
}

EOS_INLINE void eos_detail_set_density(eos_detail_cell *cell, uint32_t i, double rho) {
    cell->parts[i].rho = rho;
    eos_detail_part_at_density(cell->block, eos_detail_ingredient_of(cell, i), cell->T,
                               &cell->parts[i]);
    cell->met |= cell->parts[i].flags;
    cell->lookups--;
}

/* The same, with the lookup in line for a plain table. */
EOS_INLINE void eos_detail_move_part(eos_detail_cell *cell, uint32_t is_plain, uint32_t i,
                                     double rho) {
    if (!is_plain) {
        eos_detail_set_density(cell, i, rho);
        return;
    }
    const eos_detail_ingredient *ingredient = eos_detail_ingredient_of(cell, i);
    eos_detail_part *part = &cell->parts[i];
    part->rho = eos_detail_clamp(rho, ingredient->rho_low, ingredient->rho_high);
    part->flags = 0;
    eos_detail_look_up_part(cell->block, ingredient, eos_detail_plain_ingredient_scope(), cell->T,
                            part);
}

/* Brings every part but the one that is held to the cell's P and T. Returns their flags. */
EOS_OUTLINE uint32_t eos_detail_set_pressure(eos_detail_cell *cell) {
    uint32_t flags = 0;
    for (uint32_t i = 0; i < cell->count; i++) {
        if (i == cell->held)
            continue;
        eos_detail_part_at_pressure(cell->block, eos_detail_ingredient_of(cell, i), cell->high_root,
                                    cell->P, cell->T, &cell->parts[i]);
        flags |= cell->parts[i].flags;
        cell->lookups--;
    }
    cell->met |= flags;
    return flags;
}

/* The whole's volume V and energy E, and the slopes of its P and E by V and T. */
typedef struct eos_detail_response {
    double V, E;
    double P_V, P_T, E_V, E_T;
    double E_size; /* what the rounding of E is in proportion to */
    uint32_t softest;
} eos_detail_response;

/* The double next below x, for a bracket that is to include x. */
EOS_INLINE double eos_detail_next_below(double x) {
    return eos_detail_from_ordinal(eos_detail_ordinal(x) - 1);
}

/* A denominator whose size is at least `least`. */
EOS_INLINE double eos_detail_off_zero(double x, double least) {
    return eos_detail_abs(x) < least ? least : x;
}

/* The volume that a part gives up for a unit of pressure. One that stands at an end is rigid. */
EOS_INLINE double eos_detail_compliance(const eos_detail_part *part) {
    if (part->flags & (EOS_FLAG_NO_ROOT | EOS_FLAG_HOLE))
        return 0;
    return part->X / eos_detail_off_zero(part->rho * part->rho * part->P_rho, 1e-100);
}

/* The slope of the whole's energy by a part's volume. */
EOS_INLINE double eos_detail_energy_by_volume(const eos_detail_part *part) {
    return eos_lane_product(-part->rho * part->rho, part->e_rho);
}

/* V, E and E_size. */
EOS_INLINE void eos_detail_add_up(const eos_detail_cell *cell, eos_detail_response *r) {
    double V = 0, E = 0, size = 0;
    for (uint32_t i = 0; i < cell->count; i++) {
        const eos_detail_part *part = &cell->parts[i];
        V += part->X / part->rho;
        E += eos_lane_product(part->X, part->e);
        size += eos_lane_product(part->X, eos_detail_abs(part->e) +
                                              eos_detail_abs(part->e_T * cell->T) +
                                              eos_detail_abs(part->e_rho * part->rho));
    }
    r->V = V, r->E = E, r->E_size = size;
}

/* For parts that keep one pressure, apart from one that is held. The softest takes up whatever
 * volume the others leave, which stays well conditioned when it is on a plateau. */
EOS_OUTLINE void eos_detail_respond(const eos_detail_cell *cell, eos_detail_response *r) {
    double compliances[EOS_DETAIL_MOST_MIXED], most = -1;
    compliances[0] = 0;
    eos_detail_add_up(cell, r);
    r->E_T = 0;
    r->softest = 0;
    for (uint32_t i = 0; i < cell->count; i++) {
        const eos_detail_part *part = &cell->parts[i];
        r->E_T += eos_lane_product(part->X, part->e_T);
        compliances[i] = i == cell->held ? 0 : eos_detail_compliance(part);
        if (i != cell->held && eos_detail_abs(compliances[i]) > most) {
            most = eos_detail_abs(compliances[i]);
            r->softest = i;
        }
    }
    const eos_detail_part *soft = &cell->parts[r->softest];
    const double soft_E_V = eos_detail_energy_by_volume(soft);
    double whole = compliances[r->softest], swelling = 0, E_P = 0, E_T = 0;
    for (uint32_t i = 0; i < cell->count; i++) {
        if (i == r->softest)
            continue;
        const double exchange = eos_detail_energy_by_volume(&cell->parts[i]) - soft_E_V;
        const double growth = eos_lane_product(compliances[i], cell->parts[i].P_T - soft->P_T);
        whole += compliances[i];
        swelling += growth;
        E_P -= eos_lane_product(exchange, compliances[i]);
        E_T += eos_lane_product(exchange, growth);
    }
    r->P_V = -1 / eos_detail_off_zero(whole, 1e-100);
    const double faster = eos_lane_product(-swelling, r->P_V);
    r->P_T = soft->P_T + faster;
    r->E_V = soft_E_V + eos_lane_product(E_P, r->P_V);
    r->E_T += E_T + eos_lane_product(E_P, faster);
}

/* What the rounding of a part's pressure is in proportion to. */
EOS_INLINE double eos_detail_pressure_size(const eos_detail_part *part, double T) {
    return eos_detail_abs(part->P) + eos_detail_abs(part->P_rho * part->rho) +
           eos_detail_abs(part->P_T * T);
}

/* Whether every part has the pressure that is known best, which the cell then takes. */
EOS_INLINE int eos_detail_pressures_agree(eos_detail_cell *cell, uint32_t fixed, double error) {
    double least = EOS_DETAIL_HUGE;
    EOS_DETAIL_EACH_PART(cell, fixed, i, {
        const double size = eos_detail_pressure_size(&cell->parts[i], cell->T);
        cell->P = size < least ? cell->parts[i].P : cell->P;
        least = eos_lane_min(size, least);
    });
    int agree = 1;
    EOS_DETAIL_EACH_PART(cell, fixed, i, {
        const eos_detail_part *part = &cell->parts[i];
        agree &= !part->flags && eos_detail_abs(part->P - cell->P) <=
                                     error * eos_detail_pressure_size(part, cell->T);
    });
    return agree;
}

/* Whether the volume and the energy are those wanted, to this relative error. */
EOS_INLINE int eos_detail_adds_up(const eos_detail_cell *cell, const eos_detail_response *r,
                                  double error) {
    return eos_detail_abs(r->V - cell->volume) <= error * cell->volume &&
           (!cell->by_energy || eos_detail_abs(r->E - cell->energy) <= error * r->E_size);
}

#endif
