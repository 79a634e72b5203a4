/* The steps of a lookup, in order: search, weigh, solve. The inline call, the SIMD batch and the
 * CUDA batch all place their points with eos_detail_place_points, and then ask output.h for each
 * answer.
 *
 * Each step is taken for several points in turn, with the branches outside the loop over them. The
 * loads of the points then overlap, and they share their constants. */
#ifndef EOS_DETAIL_ANSWER_STEPS_H
#define EOS_DETAIL_ANSWER_STEPS_H

#include "../solve/axis.h"
#include "output.h"

/* The loop over `count` points. A back end with long tiles of them defines its own. */
#ifndef EOS_DETAIL_EACH
#define EOS_DETAIL_MOST_POINTS 4
#define EOS_DETAIL_EACH(p) EOS_UNROLL for (size_t p = 0; (p) < count; (p)++) /* NOLINT */
#endif

/* The inputs of the points, as an array for each direction. */
typedef struct eos_detail_given {
    const double *along[3];
} eos_detail_given;

/* Whether a coordinate is given: the main one is not for an inverse, or for bounds alone. */
EOS_INLINE int eos_detail_is_located(const eos_detail_context *c, int dir) {
    if (dir > 0)
        return (uint32_t)dir < eos_detail_rank(c);
    return !eos_detail_uses(c, EOS_USES_INVERSE) &&
           (!eos_detail_uses(c, EOS_USES_BOUNDS) || c->grid->inputs == c->grid->rank);
}

/* Each direction that has a coordinate, the main one last. */
#define EOS_DETAIL_EACH_GIVEN(dir)                                                                 \
    EOS_UNROLL for (int dir = 2; (dir) >= 0; (dir)--) /* NOLINT */                                 \
        if (eos_detail_is_located(c, dir))

/* Applies the outside policies, under one branch for all points, and writes what to search for.
 * Returns whether every coordinate was usual. */
EOS_INLINE int eos_detail_admit_points(const eos_detail_context *c, size_t count,
                                       const eos_detail_given *given,
                                       eos_lane sought[][EOS_DETAIL_MOST_POINTS],
                                       eos_detail_place *places) {
    int usual = 1;
    EOS_DETAIL_EACH(p) {
        sought[0][p] = sought[1][p] = sought[2][p] = eos_lane_of(0);
        EOS_DETAIL_EACH_GIVEN(dir) {
            sought[dir][p] = places[p].at[dir].x = eos_lane_read(given->along[dir], p);
            usual &= eos_detail_is_usual(c, dir, sought[dir][p]);
        }
    }
    if (EOS_SELDOM(!usual))
        EOS_DETAIL_EACH(p) {
            EOS_DETAIL_EACH_GIVEN(dir) {
                sought[dir][p] = eos_detail_bring_in(c, dir, &places[p]);
            }
        }
    return usual;
}

/* One of a tile's many vectors is nearly always unusual, so each is admitted by itself, here.
 * Returns whether all were usual. is_flat is a constant. */
EOS_INLINE int eos_detail_search_points(const eos_detail_context *c, int dir, int is_flat,
                                        size_t count, const double *sought,
                                        eos_detail_place *places) {
    int usual = 1;
    EOS_DETAIL_EACH(p) {
        eos_lane x = eos_lane_read(sought, p);
        if (EOS_LANES > 1)
            places[p].at[dir].x = x;
        if (EOS_LANES > 1 && EOS_SELDOM(!eos_detail_is_usual(c, dir, x))) {
            x = eos_detail_bring_in(c, dir, &places[p]);
            usual = 0;
        }
        places[p].at[dir].cell = eos_detail_search(c, &c->grid->axes[dir], is_flat, x);
    }
    return usual;
}

/* A vector loads lane by lane, so it gains by finding its cells on an even axis with arithmetic. */
EOS_INLINE int eos_detail_is_even(const eos_detail_context *c, int dir) {
    return EOS_LANES > 1 && c->scope.rank && c->grid->axes[dir].cells_per_unit > 0 &&
           !eos_detail_is_log(c, &c->grid->axes[dir]);
}

/* Arithmetic nearly always names the cell, and the weight shows whether it has. The last cell runs
 * backwards, and so is left to the search. */
EOS_INLINE int eos_detail_weigh_evenly(const eos_detail_context *c, int dir, size_t count,
                                       const double *given, eos_detail_place *places) {
    const eos_detail_axis *axis = &c->grid->axes[dir];
    const double last_cell = axis->last - 1;
    int usual = 1;
    EOS_DETAIL_EACH(p) {
        eos_detail_coordinate *at = &places[p].at[dir];
        const eos_lane_index column = places[p].column;
        at->x = eos_lane_read(given, p);
        at->cell = eos_lane_to_index(
            eos_detail_clamp((at->x - axis->low) * axis->cells_per_unit, 0, last_cell));
        eos_detail_find_weight(c, dir, EOS_DETAIL_BY_LENGTH, &places[p]);
        if (EOS_SELDOM(!eos_lane_all_within(at->t, EOS_DETAIL_TINY, 1 - 1e-12))) {
            places[p].column = column;
            usual &= eos_detail_search_points(c, dir, axis->search == EOS_DETAIL_FLAT, 1,
                                              given + p * EOS_LANES, &places[p]);
            eos_detail_find_weight(c, dir, EOS_DETAIL_BY_LENGTH, &places[p]);
        }
    }
    return usual;
}

/* Cells, then weights. Returns whether every vector was usual. */
EOS_INLINE int eos_detail_locate_points(const eos_detail_context *c, size_t count,
                                        const eos_detail_given *sought, eos_detail_place *places) {
    int usual = 1;
    EOS_DETAIL_EACH_GIVEN(dir) {
        if (!eos_detail_is_even(c, dir))
            usual &= c->grid->axes[dir].search == EOS_DETAIL_FLAT
                         ? eos_detail_search_points(c, dir, 1, count, sought->along[dir], places)
                         : eos_detail_search_points(c, dir, 0, count, sought->along[dir], places);
    }
    EOS_DETAIL_EACH_GIVEN(dir) {
        if (eos_detail_is_even(c, dir))
            usual &= eos_detail_weigh_evenly(c, dir, count, sought->along[dir], places);
        else if (eos_detail_is_log(c, &c->grid->axes[dir]))
            EOS_DETAIL_EACH(p) {
                eos_detail_find_weight(c, dir, eos_detail_log_measure(c), &places[p]);
            }
        else
            EOS_DETAIL_EACH(p) {
                eos_detail_find_weight(c, dir, EOS_DETAIL_BY_LENGTH, &places[p]);
            }
    }
    return usual;
}

/* One lane that has to walk holds up its whole vector. So, if the back end asks for it and they are
 * few, such lanes go on as lost points, which cost nothing, and the back end comes back to them. */
EOS_INLINE void eos_detail_defer(eos_detail_place *place, const eos_detail_bracket *bracket) {
    const eos_lane_mask slow = (bracket->entry & EOS_DETAIL_GUIDE_UNORDERED) != 0;
    if (eos_lane_few(slow))
        place->flags |= eos_lane_when(slow, EOS_DETAIL_LOST | EOS_DETAIL_DEFERRED);
}

EOS_INLINE void eos_detail_solve_points(const eos_detail_context *c, size_t count,
                                        const double *given, eos_detail_place *places) {
    eos_detail_bracket brackets[EOS_DETAIL_MOST_POINTS];
    eos_lane_index strides = eos_lane_index_of(0);
    eos_detail_keep_in_memory(c, brackets);
    EOS_DETAIL_EACH(p) {
        eos_detail_open_bracket(c, eos_lane_read(given, p), &places[p], &brackets[p]);
    }
    EOS_DETAIL_EACH(p) {
        if (c->defers)
            eos_detail_defer(&places[p], &brackets[p]);
        strides |= brackets[p].stride;
    }
    EOS_KEEP_LOOP
    for (int step = 0; eos_lane_any(strides != 0); strides >>= 1, step++)
        EOS_DETAIL_EACH(p) {
            /* Nearly every vector needs the first two. */
            if (EOS_LANES == 1 || step < 2 || eos_lane_any(brackets[p].stride != 0))
                eos_detail_narrow_bracket(c, &places[p], &brackets[p]);
        }
    EOS_DETAIL_EACH(p) {
        eos_detail_close_bracket(c, &brackets[p], &places[p]);
    }
}

/* Returns whether the points are known to have no flag so far. */
EOS_INLINE int eos_detail_place_points(const eos_detail_context *c, size_t count,
                                       const eos_detail_given *given, eos_detail_place *places) {
    EOS_DETAIL_EACH(p) {
        if (EOS_LANES == 1 || c->scope.rank == 0)
            eos_detail_place_clear(&places[p]);
        places[p].flags = places[p].column = eos_lane_index_of(0);
    }
    eos_lane admitted[3][EOS_DETAIL_MOST_POINTS];
    const eos_detail_given sought = {
        {(const double *)admitted[0], (const double *)admitted[1], (const double *)admitted[2]}};
    int usual = EOS_LANES > 1 || eos_detail_admit_points(c, count, given, admitted, places);
    usual &= eos_detail_locate_points(c, count, EOS_LANES > 1 ? given : &sought, places);
    if (!eos_detail_uses(c, EOS_USES_INVERSE))
        return usual;
    eos_detail_solve_points(c, count, given->along[0], places);
    return 0;
}

#if EOS_LANES == 1
/* The same for one point, whose inputs are listed by direction. */
EOS_INLINE eos_detail_place eos_detail_place_point(const eos_detail_context *c, const double *in) {
    const eos_detail_given given = {{in, in + 1, in + 2}};
    eos_detail_place place;
    eos_detail_place_points(c, 1, &given, &place);
    return place;
}
#endif

#endif
