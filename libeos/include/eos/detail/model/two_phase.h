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

EOS_INLINE eos_detail_record eos_detail_piece_of(const eos_detail_fluid_place *place) {
    return eos_detail_record_of(eos_detail_fluid_array(place, place->fluid->pieces), place->piece,
                                sizeof(eos_detail_piece) / sizeof(double));
}

EOS_INLINE eos_lane eos_detail_piece_polynomial(const eos_detail_context *c,
                                                eos_detail_record piece, uint32_t which, eos_lane t,
                                                eos_lane *slope) {
    const uint32_t top =
        (which + 1) * EOS_DETAIL_PIECE_TERMS; /* the record begins with two others */
    eos_lane terms[2];
    eos_detail_read_two(piece, top, terms);
    eos_lane rise = terms[1], value = eos_lane_fma(rise, t, terms[0]);
    EOS_DETAIL_REPEAT(c, k, EOS_DETAIL_PIECE_TERMS / 2 - 1, {
        eos_detail_read_two(piece, top - 2 - 2 * k, terms);
        rise = eos_lane_fma(rise, t, value);
        value = eos_lane_fma(value, t, terms[1]);
        rise = eos_lane_fma(rise, t, value);
        value = eos_lane_fma(value, t, terms[0]);
    });
    *slope = rise;
    return value;
}

/* Below its first knot, the curve goes straight on. */
EOS_INLINE void eos_detail_read_saturated(const eos_detail_context *c,
                                          eos_detail_fluid_place *place, uint32_t which) {
    const eos_detail_record piece = eos_detail_piece_of(place);
    eos_lane span[2], slope; /* its middle, and per_half */
    eos_detail_read_two(piece, 0, span);
    const eos_lane t = eos_lane_product(place->x[0] - span[0], span[1]);
    const eos_lane inside = eos_lane_max(t, eos_lane_of(-1));
    eos_lane value = eos_detail_piece_polynomial(c, piece, which, inside, &slope);
    value = eos_lane_fma(t - inside, slope, value);
    slope = eos_lane_product(slope, span[1]);
    if (which <= EOS_DETAIL_VAPOUR_VOLUME) {
        value = eos_detail_exp(eos_detail_clamp(value, -320, 320));
        slope = eos_lane_product(slope, value);
    }
    place->saturated[which][0] = value, place->saturated[which][1] = slope;
}

/* Returns whether T is below the critical one. Elsewhere the quality is NaN. */
EOS_INLINE eos_lane_mask eos_detail_is_subcritical(eos_detail_fluid_place *place) {
    const eos_lane zero = eos_lane_of(0);
    const eos_lane_mask below =
        place->fluid->piece_count ? place->x[0] < place->fluid->critical_T : eos_detail_no_lane();
    place->quality =
        eos_detail_local_of(eos_detail_nan_where(eos_lane_not(below), zero), zero, zero);
    return below;
}

/* Returns whether both phases are at place->x, and sets the quality where they are not. */
EOS_DETAIL_FLUID_STEP(eos_detail_is_inside_curve) {
    eos_lane_mask inside = eos_detail_is_subcritical(place);
    if (!eos_lane_any(inside))
        return inside;
    place->piece = eos_detail_find_interval(eos_detail_fluid_array(place, place->fluid->knots),
                                            place->fluid->piece_count, place->x[0]);
    EOS_DETAIL_REPEAT(c, k, 2, {
        const uint32_t which = EOS_DETAIL_LIQUID_VOLUME - k;
        if (!eos_lane_any(inside))
            continue;
        eos_detail_read_saturated(c, place, which);
        const eos_lane fill = place->x[1] * place->saturated[which][0];
        place->quality.value = eos_lane_select(inside, eos_lane_of(k), place->quality.value);
        inside &= k == 0 ? fill < 1.0 : fill > 1.0;
    });
    return inside;
}

/* The same, as far as the densities that the curve spans in the place's row of cells tell. */
EOS_DETAIL_FLUID_STEP(eos_detail_is_near_curve) {
    const eos_lane_mask below = eos_detail_is_subcritical(place);
    if (!eos_lane_any(below))
        return below;
    eos_lane span[2];
    eos_detail_read_two(eos_detail_record_of(eos_detail_fluid_array(place, place->fluid->spans),
                                             place->cell.at[0].cell, 2),
                        0, span);
    place->quality.value =
        eos_lane_select(below & (place->x[1] < span[0]), eos_lane_of(1), place->quality.value);
    (void)c;
    return below & (place->x[1] >= span[0]) & (place->x[1] <= span[1]);
}

/* Of these lanes, whose cells have been found, those that hold one phase. Sets their quality. */
EOS_INLINE eos_lane_mask eos_detail_keep_single_phase(eos_detail_fluid_place *place,
                                                      eos_lane_mask lanes, int quick) {
    if (!eos_lane_any(lanes) || !eos_lane_any(lanes & eos_detail_is_near_curve(place, quick)))
        return lanes;
    return lanes & eos_lane_not(eos_detail_is_inside_curve(place, quick));
}

/* Both phases at the place's T, in its piece. Their volumes are known if it is mixed. */
EOS_DETAIL_FLUID_STEP(eos_detail_read_phases) {
    EOS_DETAIL_REPEAT(c, which, EOS_DETAIL_SATURATED_COUNT, {
        if (!place->is_mixed ||
            (which != EOS_DETAIL_VAPOUR_VOLUME && which != EOS_DETAIL_LIQUID_VOLUME))
            eos_detail_read_saturated(c, place, which);
    });
    return eos_detail_no_lane();
}

/* What the vapour has, and then what the liquid has, mixed at the place's quality. */
EOS_INLINE eos_detail_local eos_detail_lever(const eos_detail_fluid_place *place,
                                             uint32_t of_vapour) {
    const eos_lane *vapour = place->saturated[of_vapour], *liquid = place->saturated[of_vapour + 1];
    const eos_lane quality = place->quality.value, gap = vapour[0] - liquid[0];
    return eos_detail_local_of(
        eos_lane_fma(quality, gap, liquid[0]),
        eos_lane_fma(place->quality.slope[0], gap,
                     eos_lane_fma(quality, vapour[1] - liquid[1], liquid[1])),
        eos_lane_product(place->quality.slope[1], gap));
}

/* The mixture of the two phases. If the place is mixed, its quality follows from its density, and
 * otherwise its density from its quality. */
EOS_DETAIL_FLUID_STEP(eos_detail_mix_phases) {
    const eos_lane liquid = place->saturated[EOS_DETAIL_LIQUID_VOLUME][0], zero = eos_lane_of(0);
    const eos_lane per_gap =
        1 / eos_lane_max(place->saturated[EOS_DETAIL_VAPOUR_VOLUME][0] - liquid,
                         eos_detail_abs(liquid) * EOS_DETAIL_EPSILON);
    if (place->is_mixed) {
        place->volume = 1 / place->x[1];
        place->quality.value = eos_detail_clamp((place->volume - liquid) * per_gap, 0, 1);
    }
    place->quality.slope[0] = place->quality.slope[1] = zero;
    const eos_detail_local volume = eos_detail_lever(place, EOS_DETAIL_VAPOUR_VOLUME);
    if (!place->is_mixed) {
        place->volume = volume.value;
        place->x[1] = 1 / volume.value;
    }
    place->quality.slope[0] = eos_lane_product(volume.slope[0], -per_gap);
    place->quality.slope[1] = eos_lane_product(place->volume * -per_gap, place->volume);
    place->own[EOS_DETAIL_FLUID_P] =
        eos_detail_local_of(place->saturated[EOS_DETAIL_SATURATED_P][0],
                            place->saturated[EOS_DETAIL_SATURATED_P][1], zero);
    eos_detail_keep_in_memory(c, place);
    place->own[EOS_DETAIL_FLUID_E] = eos_detail_lever(place, EOS_DETAIL_VAPOUR_E);
    eos_detail_keep_in_memory(c, place);
    place->own[EOS_DETAIL_FLUID_S] = eos_detail_lever(place, EOS_DETAIL_VAPOUR_S);
    place->is_mixed = 1;
    return eos_detail_no_lane();
}

#endif
