/* Slopes at a seam: a cell whose two nodes are only a rounding error apart, as where two grids were
 * joined. Unless a field jumps there, its own slope is one rounding error over another, so it takes
 * that of the cell beside.
 *
 * An axis with seams has a pair for each cell: the cell beside it, and its own width over that
 * cell's, which is 0 unless it is a seam. */
#ifndef EOS_DETAIL_MODEL_SEAM_H
#define EOS_DETAIL_MODEL_SEAM_H

#include "variable.h"

/* How far apart two values may be, relative to their size, and not be a jump. A stored logarithm
 * is itself rounded, by up to 512 epsilons. */
#define EOS_DETAIL_SEAM_ROUNDING (64 * EOS_DETAIL_EPSILON)
#define EOS_DETAIL_SEAM_LOG_ROUNDING (1024 * EOS_DETAIL_EPSILON)

/* |x|, and 0 for a NaN. */
EOS_INLINE eos_lane eos_detail_size(eos_lane x) {
    return eos_detail_abs(eos_lane_select(eos_lane_is_nan(x), eos_lane_of(0), x));
}

/* Moves a place in a seam to the near end of the cell beside. Returns the ratio of the widths. */
EOS_INLINE eos_lane eos_detail_leave_seam(const eos_detail_context *c, int dir,
                                          eos_detail_place *place) {
    const eos_detail_axis *axis = &c->grid->axes[dir];
    eos_detail_coordinate *at = &place->at[dir];
    eos_lane beside, ratio;
    eos_lane_load_pair(eos_detail_doubles(c, axis->seams), 0, at->cell, 2, &beside, &ratio);
    const eos_lane_index cell = eos_lane_to_index(beside);
    const eos_lane end =
        eos_lane_select(cell < at->cell, eos_lane_of(EOS_DETAIL_BELOW_ONE), eos_lane_of(0));
    ratio = eos_lane_select(at->t < 0.0, eos_lane_of(0), ratio);
    at->t = eos_lane_select(ratio != 0.0, end, at->t);
    place->offset += eos_lane_times(cell, axis->stride) - eos_lane_times(at->cell, axis->stride);
    eos_detail_enter_cell(c, dir, cell, at);
    return ratio;
}

/* Mends one field's slope along one direction. Directions are selected, not indexed, so that a
 * kernel keeps the place in registers. */
EOS_INLINE void eos_detail_bridge_seam(const eos_detail_context *c, eos_detail_place place,
                                       const eos_detail_source *source, uint32_t along,
                                       eos_detail_sample *sample) {
    eos_lane ratio = eos_lane_of(0);
    EOS_UNROLL
    for (int dir = 0; dir < 3; dir++)
        if ((uint32_t)dir < eos_detail_rank(c) && (uint32_t)dir == along &&
            c->grid->axes[dir].seams)
            ratio = eos_detail_leave_seam(c, dir, &place);
    if (source->kind == EOS_DETAIL_AXIS || !eos_lane_any(ratio != 0.0))
        return;
    const eos_detail_sample beside = eos_detail_sample_field(c, &place, source);
    eos_detail_keep_in_memory(c, sample);
    const eos_lane own = eos_detail_slope_in(sample, along);
    const eos_lane bridged = eos_lane_product(eos_detail_slope_in(&beside, along), ratio);
    /* Where a field passes through 0, its rounding is that of the values around. */
    const eos_lane size = eos_detail_size(sample->value + source->shift) +
                          eos_detail_size(beside.slope[0]) + eos_detail_size(beside.slope[1]) +
                          eos_detail_size(beside.slope[2]);
    const double rounding = eos_detail_is_log_field(c, source) ? EOS_DETAIL_SEAM_LOG_ROUNDING
                                                               : EOS_DETAIL_SEAM_ROUNDING;
    const eos_lane allowed =
        eos_lane_fma(size, eos_lane_of(rounding), eos_detail_size(bridged) * 4.0);
    const eos_lane change =
        eos_lane_max(eos_detail_size(own), eos_detail_size(beside.value - sample->value));
    const eos_lane_mask joined = (ratio != 0.0) & (change <= allowed);
    EOS_UNROLL
    for (uint32_t dir = 0; dir < 3; dir++)
        if (dir == along)
            sample->slope[dir] = eos_lane_select(joined, bridged, own);
}

/* Mends the samples of an output's sources, which go once round through the first place, unless
 * lean code has them in memory. */
EOS_INLINE void eos_detail_bridge_seams(const eos_detail_context *c, const eos_detail_place *place,
                                        const eos_detail_output *output,
                                        eos_detail_sample *samples) {
    EOS_KEEP_LOOP
    for (uint32_t i = 0; i < 4; i++) {
        eos_detail_keep_in_memory(c, samples);
        eos_detail_sample sample = samples[0];
        EOS_KEEP_LOOP
        for (uint32_t dir = 0; i < output->source_count && dir < eos_detail_rank(c); dir++)
            eos_detail_bridge_seam(c, *place, &output->sources[i], dir,
                                   c->lean ? &samples[i] : &sample);
        if (c->lean)
            continue;
        samples[0] = samples[1];
        samples[1] = samples[2];
        samples[2] = samples[3];
        samples[3] = sample;
    }
}

#endif
