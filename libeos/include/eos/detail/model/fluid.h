/* A fluid is a table on (rho, T) under the consistent method, or with its phases in equilibrium.
 * Its P, e and s are then no longer fields that can be looked up one by one, and are found
 * together. Direction 0 is always T, and direction 1 the density. */
#ifndef EOS_DETAIL_MODEL_FLUID_H
#define EOS_DETAIL_MODEL_FLUID_H

#include "patch.h"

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

typedef struct eos_detail_fluid_place {
    const unsigned char *block;
    const eos_detail_grid *grid;
    const eos_detail_fluid *fluid;
    double x[2], volume;
    eos_detail_tangent own[3], quality; /* P, e and s; all with slopes by T and by density */
    double saturated[EOS_DETAIL_SATURATED_COUNT][2]; /* each with its slope by T */
    eos_detail_place cell;
    double target[2], kept[2];
    eos_detail_tangent key[2]; /* the given variables */
    uint32_t is_mixed, may_boil, piece, turns;
    /* Here, EOS_DETAIL_CLAMPED means that what was given for a direction is out of reach. The point
     * is then held by the axis `stop`. */
    uint32_t flags, stop;
} eos_detail_fluid_place;

/* Defines a step, name(place, quick), that returns an int. A user's kernel reserves the registers
 * of all that it could reach, so a step is a call that keeps the place in memory. With the constant
 * `quick` it is inlined instead, for a plan that is consistent and reads no stored field. Its body
 * sees `place`, and a context `c`. */
#define EOS_DETAIL_FLUID_STEP(name)                                                                \
    EOS_INLINE int name##_body(const eos_detail_context *c, eos_detail_fluid_place *place);        \
    EOS_OUTLINE int name##_call(eos_detail_fluid_place *place) {                                   \
        eos_detail_context c = eos_detail_fluid_context(place, 0);                                 \
        return name##_body(&c, place);                                                             \
    }                                                                                              \
    EOS_INLINE int name(eos_detail_fluid_place *place, int quick) {                                \
        eos_detail_context c = eos_detail_fluid_context(place, 1);                                 \
        return quick ? name##_body(&c, place) : name##_call(place);                                \
    }                                                                                              \
    EOS_INLINE int name##_body(const eos_detail_context *c, eos_detail_fluid_place *place)

EOS_INLINE eos_detail_context eos_detail_fluid_context(const eos_detail_fluid_place *place,
                                                       int quick) {
    eos_detail_context c = eos_detail_any_context(place->block, place->grid);
    c.scope = quick ? eos_detail_scope_of(2, EOS_USES_HOLES, ~EOS_USES_CUBIC)
                    : eos_detail_scope_of(2, 0, ~0U);
    c.lean = c.lean && !quick;
    return c;
}

EOS_INLINE const eos_detail_fluid *eos_detail_fluid_of(const unsigned char *block,
                                                       const eos_detail_grid *grid) {
    return (const eos_detail_fluid *)(const void *)(block + grid->fluid);
}

EOS_INLINE const double *eos_detail_fluid_array(const eos_detail_fluid_place *place,
                                                uint64_t offset) {
    return (const double *)(const void *)(place->block + offset);
}

EOS_INLINE double eos_detail_absolute_T(const eos_detail_fluid_place *place) {
    return place->x[EOS_DETAIL_ALONG_T] - place->fluid->absolute_zero;
}

EOS_INLINE eos_detail_tangent eos_detail_tangent_of(double value, double by_T, double by_rho) {
    const eos_detail_tangent tangent = {value, {by_T, by_rho}};
    return tangent;
}

/* The last of count rising values that is not above x, or else the first. */
EOS_INLINE uint32_t eos_detail_find_interval(const double *values, uint32_t count, double x) {
    uint32_t found = 0;
    EOS_KEEP_LOOP
    for (uint32_t left = count; left > 1; left -= left / 2)
        found += values[found + left / 2] <= x ? left / 2 : 0;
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
    place->cell.column = place->cell.flags = 0;
    return 0;
}

EOS_INLINE int eos_detail_weigh_fluid(const eos_detail_context *c, int dir,
                                      eos_detail_fluid_place *place) {
    eos_detail_find_weight(
        c, dir, c->grid->axes[dir].is_log ? EOS_DETAIL_BY_LOG : EOS_DETAIL_BY_LENGTH, &place->cell);
    return 0;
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

/* A stored field in the cell that has been found, with its slopes by the weights. */
EOS_INLINE eos_detail_tangent eos_detail_fluid_field(const eos_detail_fluid_place *place,
                                                     const eos_detail_source *source) {
    eos_detail_context c = eos_detail_fluid_context(place, 0);
    eos_detail_sample sample;
    if (!c.lean) {
        sample = eos_detail_sample_source(&c, &place->cell, source);
    } else if (source->kind == EOS_DETAIL_FIELD || source->kind == EOS_DETAIL_LOG_FIELD) {
        /* The same steps, without the calls that lean code would make of them. */
        eos_detail_ends ends;
        c.lean = 0;
        EOS_KEEP_LOOP
        for (uint32_t end = 0; end < 4; end++)
            ends.at[end] =
                eos_detail_needs_end(&c, end)
                    ? eos_detail_at_node(&c, &place->cell, source->where, place->cell.offset, end)
                    : eos_detail_sample_of(0);
        c.lean = 1;
        eos_detail_stow(&c, &ends);
        sample = eos_detail_along(&c, &place->cell, &place->cell.at[0], &ends);
        if (eos_detail_is_log_field(&c, source))
            eos_detail_leave_log(&c, source, &sample);
    } else {
        sample = eos_detail_sample_of(source->kind == EOS_DETAIL_AXIS
                                          ? 0
                                          : eos_detail_nearest(&c, &place->cell, source->where));
    }
    return eos_detail_tangent_of(
        eos_detail_nan_where((place->cell.flags & EOS_DETAIL_LOST) != 0, sample.value),
        sample.slope[0], sample.slope[1]);
}

/* Turns the slopes of these tangents into slopes by T and by density. */
EOS_INLINE void eos_detail_divide_by_widths(const eos_detail_fluid_place *place,
                                            eos_detail_tangent *tangents, uint32_t count) {
    eos_detail_context c = eos_detail_fluid_context(place, 0);
    EOS_DETAIL_REPEAT(&c, dir, 2, {
        const double per_width =
            eos_detail_ratio(1, eos_detail_width(&c, (int)dir, &place->cell.at[dir]));
        EOS_KEEP_LOOP
        for (uint32_t k = 0; k < count; k++)
            tangents[k].slope[dir] = eos_lane_product(tangents[k].slope[dir], per_width);
    });
}

/* These two take P, e and s as 0 to 2, and a given variable as 3 plus its direction. */
EOS_OUTLINE void eos_detail_read_field(eos_detail_fluid_place *place, uint32_t k) {
    const eos_detail_tangent x = eos_detail_fluid_field(place, k < 3 ? &place->fluid->fields[k]
                                                                     : &place->fluid->given[k - 3]);
    *(k < 3 ? &place->own[k] : &place->key[k - 3]) = x;
}

EOS_OUTLINE void eos_detail_finish_fields(eos_detail_fluid_place *place, uint32_t first) {
    eos_detail_divide_by_widths(place, first < 3 ? place->own : &place->key[first - 3],
                                first < 3 ? 3 : 1);
}

/* P, e and s of a single phase, by the linear or the cubic method. */
EOS_INLINE void eos_detail_read_single_phase(eos_detail_fluid_place *place) {
    EOS_UNROLL
    for (uint32_t k = 0; k < 3; k++)
        eos_detail_read_field(place, k);
    eos_detail_finish_fields(place, 0);
}

EOS_INLINE int eos_detail_is_stored_field(const eos_detail_source *source) {
    return source->kind != EOS_DETAIL_AXIS && source->kind != EOS_DETAIL_FLUID_VARIABLE;
}

/* An axis or a variable of the fluid; h = e + P / rho, a = e - T s and g = h - T s. */
EOS_INLINE eos_detail_tangent eos_detail_fluid_variable(const eos_detail_fluid_place *place,
                                                        const eos_detail_source *source) {
    const uint32_t which = source->where;
    if (source->kind == EOS_DETAIL_AXIS)
        return which == EOS_DETAIL_ALONG_T ? eos_detail_tangent_of(place->x[0], 1, 0)
                                           : eos_detail_tangent_of(place->x[1], 0, 1);
    if (which == EOS_DETAIL_FLUID_P)
        return place->own[EOS_DETAIL_FLUID_P];
    if (which == EOS_DETAIL_FLUID_S)
        return place->own[EOS_DETAIL_FLUID_S];
    if (which == EOS_DETAIL_FLUID_QUALITY)
        return place->quality;
    eos_detail_tangent y = place->own[EOS_DETAIL_FLUID_E];
    if (which == EOS_DETAIL_FLUID_H || which == EOS_DETAIL_FLUID_G) {
        const double v = place->volume * place->fluid->pressure_scale;
        y.value = eos_lane_fma(place->own[EOS_DETAIL_FLUID_P].value, v, y.value);
        y.slope[0] = eos_lane_fma(place->own[EOS_DETAIL_FLUID_P].slope[0], v, y.slope[0]);
        y.slope[1] = eos_lane_fma(eos_lane_fma(-place->own[EOS_DETAIL_FLUID_P].value, place->volume,
                                               place->own[EOS_DETAIL_FLUID_P].slope[1]),
                                  v, y.slope[1]);
    }
    if (which == EOS_DETAIL_FLUID_A || which == EOS_DETAIL_FLUID_G) {
        const double scale = -place->fluid->entropy_scale, T = eos_detail_absolute_T(place);
        y.value = eos_lane_fma(T * scale, place->own[EOS_DETAIL_FLUID_S].value, y.value);
        y.slope[0] = eos_lane_fma(scale,
                                  eos_lane_fma(T, place->own[EOS_DETAIL_FLUID_S].slope[0],
                                               place->own[EOS_DETAIL_FLUID_S].value),
                                  y.slope[0]);
        y.slope[1] = eos_lane_fma(T * scale, place->own[EOS_DETAIL_FLUID_S].slope[1], y.slope[1]);
    }
    return eos_detail_tangent_of(eos_lane_product(y.value, source->shift),
                                 eos_lane_product(y.slope[0], source->shift),
                                 eos_lane_product(y.slope[1], source->shift));
}

#endif
