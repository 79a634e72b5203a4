/* A fluid at one point, under any method and in either phase or both. */
#ifndef EOS_DETAIL_MODEL_FLUID_POINT_H
#define EOS_DETAIL_MODEL_FLUID_POINT_H

#include "two_phase.h"

#if EOS_LANES == 1
/* A stored field in the cell that has been found, with its slopes by the weights. */
EOS_INLINE eos_detail_local eos_detail_fluid_field(const eos_detail_fluid_place *place,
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
        eos_detail_keep_in_memory(&c, &ends);
        sample = eos_detail_along(&c, &place->cell, &place->cell.at[0], &ends);
        if (eos_detail_is_log_field(&c, source))
            eos_detail_leave_log(&c, source, &sample);
    } else {
        sample = eos_detail_sample_of(source->kind == EOS_DETAIL_AXIS
                                          ? 0
                                          : eos_detail_nearest(&c, &place->cell, source->where));
    }
    return eos_detail_local_of(
        eos_detail_nan_where((place->cell.flags & EOS_DETAIL_LOST) != 0, sample.value),
        sample.slope[0], sample.slope[1]);
}

/* Turns the slopes of these locals into slopes by T and by density. */
EOS_INLINE void eos_detail_divide_by_widths(const eos_detail_fluid_place *place,
                                            eos_detail_local *locals, uint32_t count) {
    eos_detail_context c = eos_detail_fluid_context(place, 0);
    EOS_DETAIL_REPEAT(&c, dir, 2, {
        const double per_width =
            eos_detail_ratio(1, eos_detail_width(&c, (int)dir, &place->cell.at[dir]));
        EOS_KEEP_LOOP
        for (uint32_t k = 0; k < count; k++)
            locals[k].slope[dir] = eos_lane_product(locals[k].slope[dir], per_width);
    });
}

/* These two take P, e and s as 0 to 2, and a given variable as 3 plus its direction. */
EOS_OUTLINE void eos_detail_read_field(eos_detail_fluid_place *place, uint32_t k) {
    const eos_detail_local x = eos_detail_fluid_field(place, k < 3 ? &place->fluid->fields[k]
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

#endif

/* The table's own surface at place->x, by whichever method, even where that is metastable. */
EOS_INLINE void eos_detail_single_phase_at(eos_detail_fluid_place *place, int quick) {
    place->volume = 1 / place->x[EOS_DETAIL_ALONG_RHO];
    eos_detail_locate_fluid(place, quick);
#if EOS_LANES == 1
    if (!quick && !place->fluid->free_energy) {
        eos_detail_read_single_phase(place);
        return;
    }
#endif
    eos_detail_differentiate_free_energy(place, quick);
}

#if EOS_LANES == 1
/* Returns whether the place is mixed, and otherwise sets its quality. */
EOS_INLINE int eos_detail_find_phase(eos_detail_fluid_place *place) {
    const int is_inside = eos_detail_is_inside_curve(place, 0);
    place->is_mixed = is_inside ? 1 : 0;
    return is_inside;
}

/* The fluid at place->x. */
EOS_INLINE void eos_detail_fluid_at(eos_detail_fluid_place *place) {
    if (!eos_detail_find_phase(place)) {
        eos_detail_single_phase_at(place, 0);
        return;
    }
    eos_detail_read_phases(place, 0);
    eos_detail_mix_phases(place, 0);
    if (place->fluid->reads_fields)
        eos_detail_locate_fluid(place, 0);
}
#endif

#endif
