/* The derivative of a variable by one of a pair, or by a third axis, with the other inputs fixed.
 */
#ifndef EOS_DETAIL_ANSWER_PAIR_SLOPES_H
#define EOS_DETAIL_ANSWER_PAIR_SLOPES_H

#include "../solve/probe.h"
#include "output.h"

EOS_OUTLINE void eos_detail_any_sample(const unsigned char *block, const eos_detail_grid *grid,
                                       const eos_detail_place *place,
                                       const eos_detail_source *source, eos_detail_sample *sample) {
    eos_detail_context c = eos_detail_any_context(block, grid);
    *sample = eos_detail_sample_source(&c, place, source);
    EOS_KEEP_LOOP
    for (uint32_t dir = 0; eos_detail_uses(&c, EOS_DETAIL_RARE_AXES) && dir < grid->rank; dir++)
        eos_detail_bridge_seam(&c, *place, source, dir, sample);
}

EOS_INLINE double eos_detail_cross(const double *a, const double *b) {
    return eos_lane_product(a[0], b[1]) - eos_lane_product(a[1], b[0]);
}

/* The slopes of h, in place of those of density, which P and e follow. */
EOS_INLINE void eos_detail_slopes_of_enthalpy(double scale, eos_detail_sample *x) {
    const double flow = eos_detail_per_density(x[1].value * scale, x[0].value);
    EOS_KEEP_LOOP
    for (int dir = 0; dir < 3; dir++)
        x[0].slope[dir] =
            x[2].slope[dir] +
            eos_detail_per_density(eos_lane_fma(-flow, x[0].slope[dir], x[1].slope[dir] * scale),
                                   x[0].value);
}

/* A given value that is out of reach has no effect, and the axis that stops it is fixed instead. */
EOS_OUTLINE double eos_detail_pair_derivative(const unsigned char *block,
                                              const eos_detail_grid *grid,
                                              const eos_detail_output *output,
                                              const eos_detail_place *place) {
    eos_detail_context c = eos_detail_any_context(block, grid);
    const eos_detail_pair *pair = eos_detail_pair_of(block, grid);
    eos_detail_place moved = *place;
    eos_detail_keep_in_memory(&c, &moved);
    if (pair->operand_count > 2)
        eos_detail_leave_vacuum(&c, &pair->operands[1], &moved);
    eos_detail_sample x[EOS_DETAIL_PAIR_OPERANDS + 1];
    EOS_KEEP_LOOP
    for (uint32_t k = 0; k <= pair->operand_count; k++)
        eos_detail_any_sample(block, grid, &moved, k ? &pair->operands[k - 1] : output->sources,
                              &x[k]);
    if (pair->operand_count > 2)
        eos_detail_slopes_of_enthalpy(pair->pressure_scale, &x[2]);

    double *of = x[0].slope, *held = x[1].slope, *sought = x[2].slope;
    const int first = (place->flags & EOS_DETAIL_CLAMPED(0)) != 0,
              second = (place->flags & EOS_DETAIL_CLAMPED(1)) != 0;
    const int axis = eos_detail_holds_axis(pair);
    const int lacks_held = second && (first || axis), lacks_sought = first || (second && !axis);
    if (lacks_held)
        held[0] = held[2] = 0, held[1] = 1;
    if (lacks_sought)
        sought[0] = first, sought[1] = !first, sought[2] = 0;
    const double jacobian = eos_detail_cross(sought, held);
    const uint32_t by = output->dirs[0];
    if (by == EOS_DETAIL_SOUGHT)
        return lacks_sought ? 0 : eos_detail_ratio(eos_detail_cross(of, held), jacobian) + 0.0;
    if (by == EOS_DETAIL_HELD)
        return lacks_held ? 0 : eos_detail_ratio(eos_detail_cross(sought, of), jacobian) + 0.0;
    if (place->flags & EOS_DETAIL_CLAMPED(2))
        return 0;
    const double drift =
        eos_lane_fma(eos_detail_cross(of, held), sought[2], eos_detail_cross(sought, of) * held[2]);
    return eos_detail_ratio(of[2] - eos_detail_ratio(drift, jacobian),
                            eos_detail_width(&c, 2, &place->at[2])) +
           0.0;
}

#endif
