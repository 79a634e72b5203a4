/* Liquid and vapour in equilibrium. Inside the saturation curve they have one P and one T, and
 * their volumes, energies and entropies add by the lever rule.
 *
 * The curve is made of pieces in T, each a polynomial for everything that the two phases have.
 * src/fluid/saturation.c fits them to the single-phase surface, so that the two meet to rounding
 * wherever the curve cuts a cell. */
#ifndef EOS_DETAIL_MODEL_TWO_PHASE_H
#define EOS_DETAIL_MODEL_TWO_PHASE_H

#include "consistent.h"

enum { EOS_DETAIL_PIECE_TERMS = 8 };

/* In t = (T - middle) per_half, which runs from -1 to 1. */
typedef struct eos_detail_piece {
    double middle, per_half;
    double terms[EOS_DETAIL_SATURATED_COUNT][EOS_DETAIL_PIECE_TERMS];
} eos_detail_piece;

EOS_INLINE const eos_detail_piece *eos_detail_piece_of(const eos_detail_fluid_place *place) {
    return (const eos_detail_piece *)(const void *)(place->block + place->fluid->pieces) +
           place->piece;
}

EOS_INLINE double eos_detail_piece_polynomial(const eos_detail_context *c, const double *terms,
                                              double t, double *slope) {
    double rise = terms[EOS_DETAIL_PIECE_TERMS - 1];
    double value = eos_lane_fma(rise, t, terms[EOS_DETAIL_PIECE_TERMS - 2]);
    EOS_DETAIL_REPEAT(c, k, EOS_DETAIL_PIECE_TERMS - 2, {
        rise = eos_lane_fma(rise, t, value);
        value = eos_lane_fma(value, t, terms[EOS_DETAIL_PIECE_TERMS - 3 - k]);
    });
    *slope = rise;
    return value;
}

/* Below its first knot, the curve goes straight on. */
EOS_INLINE void eos_detail_read_saturated(const eos_detail_context *c,
                                          eos_detail_fluid_place *place, uint32_t which) {
    const eos_detail_piece *piece = eos_detail_piece_of(place);
    const double t = eos_lane_product(place->x[0] - piece->middle, piece->per_half);
    const double inside = eos_lane_max(t, -1);
    double slope, value = eos_detail_piece_polynomial(c, piece->terms[which], inside, &slope);
    value = eos_lane_fma(t - inside, slope, value);
    slope = eos_lane_product(slope, piece->per_half);
    if (which <= EOS_DETAIL_VAPOUR_VOLUME) {
        value = eos_detail_exp(eos_detail_clamp(value, -320, 320));
        slope = eos_lane_product(slope, value);
    }
    place->saturated[which][0] = value, place->saturated[which][1] = slope;
}

/* Sets the quality at place->x, and returns whether both phases are there. */
EOS_DETAIL_FLUID_STEP(eos_detail_find_phase) {
    const eos_detail_fluid *f = place->fluid;
    place->is_mixed = 0;
    place->quality = eos_detail_tangent_of(eos_detail_nan_where(1, 0), 0, 0);
    if (f->piece_count == 0 || place->x[0] >= f->critical_T)
        return 0;
    place->piece = eos_detail_find_interval(eos_detail_fluid_array(place, f->knots), f->piece_count,
                                            place->x[0]);
    EOS_DETAIL_REPEAT(c, k, 2, {
        const uint32_t which = EOS_DETAIL_LIQUID_VOLUME - k;
        eos_detail_read_saturated(c, place, which);
        const double fill = place->x[1] * place->saturated[which][0];
        place->quality.value = eos_lane_from_index(k);
        if (k == 0 ? fill >= 1 : fill <= 1)
            return 0;
    });
    const double liquid = place->saturated[EOS_DETAIL_LIQUID_VOLUME][0];
    place->volume = 1 / place->x[1];
    place->quality.value = eos_detail_clamp(
        (place->volume - liquid) / (place->saturated[EOS_DETAIL_VAPOUR_VOLUME][0] - liquid), 0, 1);
    place->is_mixed = 1;
    return 1;
}

/* Sets the quality, if the densities that the curve spans in the place's row of cells show it. */
EOS_DETAIL_FLUID_STEP(eos_detail_is_clear_of_curve) {
    const eos_detail_fluid *f = place->fluid;
    place->quality = eos_detail_tangent_of(eos_detail_nan_where(1, 0), 0, 0);
    if (f->piece_count == 0 || place->x[0] >= f->critical_T)
        return 1;
    const double *span =
        eos_detail_fluid_array(place, f->spans) + 2 * (size_t)place->cell.at[0].cell;
    place->quality.value = place->x[1] < span[0];
    (void)c;
    return (place->x[1] < span[0]) | (place->x[1] > span[1]);
}

/* For a place in the table whose cell has been found. Sets the quality. */
EOS_INLINE int eos_detail_is_single_phase(eos_detail_fluid_place *place, int quick) {
    return eos_detail_is_clear_of_curve(place, quick) || !eos_detail_find_phase(place, quick);
}

/* Both phases at the place's T, in its piece. Their volumes are known if it is mixed. */
EOS_DETAIL_FLUID_STEP(eos_detail_read_phases) {
    EOS_DETAIL_REPEAT(c, which, EOS_DETAIL_SATURATED_COUNT, {
        if (!place->is_mixed ||
            (which != EOS_DETAIL_VAPOUR_VOLUME && which != EOS_DETAIL_LIQUID_VOLUME))
            eos_detail_read_saturated(c, place, which);
    });
    return 0;
}

/* What the vapour has, and then what the liquid has, mixed at the place's quality. */
EOS_INLINE eos_detail_tangent eos_detail_lever(const eos_detail_fluid_place *place,
                                               uint32_t of_vapour) {
    const double *vapour = place->saturated[of_vapour], *liquid = place->saturated[of_vapour + 1];
    const double quality = place->quality.value, gap = vapour[0] - liquid[0];
    return eos_detail_tangent_of(
        eos_lane_fma(quality, gap, liquid[0]),
        eos_lane_fma(place->quality.slope[0], gap,
                     eos_lane_fma(quality, vapour[1] - liquid[1], liquid[1])),
        eos_lane_product(place->quality.slope[1], gap));
}

/* The mixture, from its quality and the two phases. Its density follows, unless it was known. */
EOS_DETAIL_FLUID_STEP(eos_detail_mix_phases) {
    place->quality.slope[0] = place->quality.slope[1] = 0;
    const eos_detail_tangent volume = eos_detail_lever(place, EOS_DETAIL_VAPOUR_VOLUME);
    if (!place->is_mixed) {
        place->volume = volume.value;
        place->x[1] = 1 / volume.value;
    }
    const double per_gap = -1 / eos_lane_max(place->saturated[EOS_DETAIL_VAPOUR_VOLUME][0] -
                                                 place->saturated[EOS_DETAIL_LIQUID_VOLUME][0],
                                             place->volume * EOS_DETAIL_EPSILON);
    place->quality.slope[0] = eos_lane_product(volume.slope[0], per_gap);
    place->quality.slope[1] = eos_lane_product(place->volume * per_gap, place->volume);
    place->own[EOS_DETAIL_FLUID_P] =
        eos_detail_tangent_of(place->saturated[EOS_DETAIL_SATURATED_P][0],
                              place->saturated[EOS_DETAIL_SATURATED_P][1], 0);
    eos_detail_stow(c, place);
    place->own[EOS_DETAIL_FLUID_E] = eos_detail_lever(place, EOS_DETAIL_VAPOUR_E);
    eos_detail_stow(c, place);
    place->own[EOS_DETAIL_FLUID_S] = eos_detail_lever(place, EOS_DETAIL_VAPOUR_S);
    place->is_mixed = 1;
    return 0;
}

/* The fluid at place->x. */
EOS_INLINE void eos_detail_fluid_at(eos_detail_fluid_place *place) {
    if (!eos_detail_find_phase(place, 0)) {
        eos_detail_single_phase_at(place, 0);
        return;
    }
    eos_detail_read_phases(place, 0);
    eos_detail_mix_phases(place, 0);
    if (place->fluid->reads_fields)
        eos_detail_locate_fluid(place, 0);
}

#endif
