/* A fluid is a table on (rho, T) under the consistent method, or with its phases in equilibrium.
 * Its P, e and s are then no longer fields that can be looked up one by one, and are found
 * together. Direction 0 is always T, and direction 1 the density. */
#ifndef EOS_DETAIL_MODEL_FLUID_H
#define EOS_DETAIL_MODEL_FLUID_H

#include "variable.h"

enum { EOS_DETAIL_ALONG_T, EOS_DETAIL_ALONG_RHO };

/* The `where` of a source of the kind EOS_DETAIL_FLUID_VARIABLE, whose `shift` is a factor. */
enum {
    EOS_DETAIL_FLUID_P,
    EOS_DETAIL_FLUID_E,
    EOS_DETAIL_FLUID_S,
    EOS_DETAIL_FLUID_H,
    EOS_DETAIL_FLUID_A,
    EOS_DETAIL_FLUID_G,
    EOS_DETAIL_FLUID_QUALITY
};

/* What the saturation curve gives at a temperature. The first two are fitted by their logarithms.
 */
enum {
    EOS_DETAIL_SATURATED_P,
    EOS_DETAIL_VAPOUR_VOLUME,
    EOS_DETAIL_LIQUID_VOLUME,
    EOS_DETAIL_VAPOUR_E,
    EOS_DETAIL_LIQUID_E,
    EOS_DETAIL_VAPOUR_S,
    EOS_DETAIL_LIQUID_S,
    EOS_DETAIL_SATURATED_COUNT
};

typedef struct eos_detail_fluid {
    eos_detail_source given[2];  /* each direction's axis, or what is given in its place */
    eos_detail_source fields[3]; /* P, e and s as they are stored; an axis stands for none */
    /* From the units of P to those of density times e, and from those of s to those of e / T. */
    double pressure_scale, entropy_scale, per_pressure_scale, per_entropy_scale;
    double absolute_zero, least_density;
    /* For safe:cs: its units, its limit, and 0 unless it is relativistic. */
    double speed_scale, fastest, light_squared;
    double critical_T; /* where the saturation curve ends */
    /* The usual signs of each given variable's slope in its own direction, and of their Jacobian.
     */
    double senses[2], jacobian_sense;
    uint64_t free_energy; /* offset of a patch for each cell, or 0; see consistent.h */
    uint64_t knots;       /* offset of T at each end of a piece, and then of ln P there */
    uint64_t pieces;      /* offset; see two_phase.h */
    uint64_t spans;       /* offset of the least and greatest mixed density in each row of cells */
    uint64_t guess_keys;  /* offset of the values of each given variable that span the guesses */
    uint64_t guesses;     /* offset; see solve/fluid.h */
    uint32_t piece_count; /* 0 if the phases are as given */
    uint32_t guess_counts[2];
    uint32_t reads_fields; /* whether a stored field is given or asked for, or a derivative */
} eos_detail_fluid;

/* A variable at a point, with its slopes by T and by density. */
typedef struct eos_detail_local {
    eos_lane value, slope[2];
} eos_detail_local;

typedef struct eos_detail_fluid_place {
    const unsigned char *block;
    const eos_detail_grid *grid;
    const eos_detail_fluid *fluid;
    eos_lane x[2], volume;
    eos_detail_local own[3], quality;                  /* P, e and s */
    eos_lane saturated[EOS_DETAIL_SATURATED_COUNT][2]; /* each with its slope by T */
    eos_detail_place cell;
    eos_lane target[2], kept[2];
    eos_detail_local key[2]; /* the given variables */
    eos_lane_index piece;
    eos_lane_mask may_boil, has_arrived;
    uint32_t is_mixed, turns; /* the same in every lane */
    /* Here, EOS_DETAIL_CLAMPED means that what was given for a direction is out of reach. The point
     * is then held by the axis `stop`. */
    eos_lane_index flags;
    uint32_t stop;
} eos_detail_fluid_place;

/* Defines a step, name(place, quick), that returns a mask. A user's kernel reserves the registers
 * of all that it could reach, so a step is a call that keeps the place in memory. With the constant
 * `quick` it is inlined instead, for a plan that is consistent and reads no stored field; vectors
 * take only that way. Its body sees `place`, and a context `c`. */
#define EOS_DETAIL_FLUID_STEP(name)                                                                \
    EOS_INLINE eos_lane_mask name##_body(const eos_detail_context *c,                              \
                                         eos_detail_fluid_place *place);                           \
    EOS_OUTLINE eos_lane_mask name##_call(eos_detail_fluid_place *place) {                         \
        eos_detail_context c = eos_detail_fluid_context(place, 0);                                 \
        return name##_body(&c, place);                                                             \
    }                                                                                              \
    EOS_INLINE eos_lane_mask name(eos_detail_fluid_place *place, int quick) {                      \
        eos_detail_context c = eos_detail_fluid_context(place, 1);                                 \
        return quick ? name##_body(&c, place) : name##_call(place);                                \
    }                                                                                              \
    EOS_INLINE eos_lane_mask name##_body(const eos_detail_context *c, eos_detail_fluid_place *place)

/* What a step returns that has nothing to tell. */
EOS_INLINE eos_lane_mask eos_detail_no_lane(void) {
    return eos_lane_index_of(0) != 0;
}

EOS_INLINE eos_detail_context eos_detail_fluid_context(const eos_detail_fluid_place *place,
                                                       int quick) {
    eos_detail_context c = eos_detail_any_context(place->block, place->grid);
    c.scope = quick ? eos_detail_scope_of(2, EOS_USES_HOLES, ~EOS_USES_CUBIC)
                    : eos_detail_scope_of(2, 0, ~0U);
    c.lean = c.lean && !quick;
    return c;
}

EOS_INLINE int eos_detail_is_inlined(const eos_detail_context *c) {
    return c->scope.always != 0;
}

EOS_INLINE const eos_detail_fluid *eos_detail_fluid_of(const unsigned char *block,
                                                       const eos_detail_grid *grid) {
    return (const eos_detail_fluid *)(const void *)(block + grid->fluid);
}

EOS_INLINE const double *eos_detail_fluid_array(const eos_detail_fluid_place *place,
                                                uint64_t offset) {
    return (const double *)(const void *)(place->block + offset);
}

EOS_INLINE eos_lane eos_detail_absolute_T(const eos_detail_fluid_place *place) {
    return place->x[EOS_DETAIL_ALONG_T] - place->fluid->absolute_zero;
}

EOS_INLINE eos_detail_local eos_detail_local_of(eos_lane value, eos_lane by_T, eos_lane by_rho) {
    const eos_detail_local local = {value, {by_T, by_rho}};
    return local;
}

/* Each lane's own record in an array of them. */
typedef struct eos_detail_record {
    const double *base;
    eos_lane_index offset;
} eos_detail_record;

EOS_INLINE eos_detail_record eos_detail_record_of(const double *array, eos_lane_index number,
                                                  uint32_t doubles) {
#if EOS_LANES == 1
    const eos_detail_record record = {array + (size_t)number * doubles, 0};
#else
    const eos_detail_record record = {array, eos_lane_times(number, doubles)};
#endif
    return record;
}

/* Its members k and k + 1, for an even k. */
EOS_INLINE void eos_detail_read_two(eos_detail_record record, uint32_t k, eos_lane *two) {
    eos_lane_load_pair(record.base, k, record.offset, 1, &two[0], &two[1]);
}

/* The last of count rising values that is not above x, or else the first. */
EOS_INLINE eos_lane_index eos_detail_find_interval(const double *values, uint32_t count,
                                                   eos_lane x) {
    eos_lane_index found = eos_lane_index_of(0);
    EOS_KEEP_LOOP
    for (uint32_t left = count; left > 1; left -= left / 2)
        found += eos_lane_when(eos_lane_load(values, left / 2, found, 1) <= x, left / 2);
    return found;
}

EOS_DETAIL_FLUID_STEP(eos_detail_search_fluid_cell) {
    EOS_DETAIL_REPEAT(c, dir, 2, {
        const eos_detail_axis *axis = &c->grid->axes[dir];
        place->cell.at[dir].x = place->x[dir];
        place->cell.at[dir].cell =
            eos_detail_search(c, axis, axis->search == EOS_DETAIL_FLAT,
                              eos_detail_clamp(place->x[dir], axis->search_low, axis->high));
    });
    place->cell.column = place->cell.flags = eos_lane_index_of(0);
    return eos_detail_no_lane();
}

EOS_INLINE eos_lane_mask eos_detail_weigh_fluid(const eos_detail_context *c, int dir,
                                                eos_detail_fluid_place *place) {
    eos_detail_find_weight(
        c, dir, c->grid->axes[dir].is_log ? EOS_DETAIL_BY_LOG : EOS_DETAIL_BY_LENGTH, &place->cell);
    return eos_detail_no_lane();
}

EOS_DETAIL_FLUID_STEP(eos_detail_weigh_density) {
    return eos_detail_weigh_fluid(c, EOS_DETAIL_ALONG_RHO, place);
}

EOS_DETAIL_FLUID_STEP(eos_detail_weigh_T) {
    return eos_detail_weigh_fluid(c, EOS_DETAIL_ALONG_T, place);
}

/* Finds the table's cell, and the weights in it. */
EOS_INLINE void eos_detail_locate_fluid(eos_detail_fluid_place *place, int quick) {
    eos_detail_search_fluid_cell(place, quick);
    eos_detail_weigh_density(place, quick);
    eos_detail_weigh_T(place, quick);
}

EOS_INLINE int eos_detail_is_stored_field(const eos_detail_source *source) {
    return source->kind != EOS_DETAIL_AXIS && source->kind != EOS_DETAIL_FLUID_VARIABLE;
}

/* An axis or a variable of the fluid; h = e + P / rho, a = e - T s and g = h - T s. */
EOS_INLINE eos_detail_local eos_detail_fluid_variable(const eos_detail_fluid_place *place,
                                                      const eos_detail_source *source) {
    const eos_detail_local *P = &place->own[EOS_DETAIL_FLUID_P],
                           *s = &place->own[EOS_DETAIL_FLUID_S];
    const eos_lane zero = eos_lane_of(0), one = eos_lane_of(1);
    const uint32_t which = source->where;
    if (source->kind == EOS_DETAIL_AXIS)
        return which == EOS_DETAIL_ALONG_T ? eos_detail_local_of(place->x[0], one, zero)
                                           : eos_detail_local_of(place->x[1], zero, one);
    if (which == EOS_DETAIL_FLUID_P)
        return *P;
    if (which == EOS_DETAIL_FLUID_S)
        return *s;
    if (which == EOS_DETAIL_FLUID_QUALITY)
        return place->quality;
    eos_detail_local y = place->own[EOS_DETAIL_FLUID_E];
    if (which == EOS_DETAIL_FLUID_H || which == EOS_DETAIL_FLUID_G) {
        const eos_lane v = place->volume * place->fluid->pressure_scale;
        y.value = eos_lane_fma(P->value, v, y.value);
        y.slope[0] = eos_lane_fma(P->slope[0], v, y.slope[0]);
        y.slope[1] =
            eos_lane_fma(eos_lane_fma(-P->value, place->volume, P->slope[1]), v, y.slope[1]);
    }
    if (which == EOS_DETAIL_FLUID_A || which == EOS_DETAIL_FLUID_G) {
        const eos_lane per = eos_lane_of(-place->fluid->entropy_scale),
                       T = eos_detail_absolute_T(place);
        y.value = eos_lane_fma(T * per, s->value, y.value);
        y.slope[0] = eos_lane_fma(per, eos_lane_fma(T, s->slope[0], s->value), y.slope[0]);
        y.slope[1] = eos_lane_fma(T * per, s->slope[1], y.slope[1]);
    }
    const eos_lane scale = eos_lane_of(source->shift);
    return eos_detail_local_of(eos_lane_product(y.value, scale),
                               eos_lane_product(y.slope[0], scale),
                               eos_lane_product(y.slope[1], scale));
}

#endif
