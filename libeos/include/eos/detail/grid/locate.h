/* From a coordinate to its flags, its cell and its weight. */
#ifndef EOS_DETAIL_GRID_LOCATE_H
#define EOS_DETAIL_GRID_LOCATE_H

#include "search.h"

typedef struct eos_detail_coordinate {
    eos_lane x; /* after the outside policy */
    eos_lane t; /* the weight of the cell's other node: in [0, 1), or negative to extrapolate */
    eos_lane_index cell;
    eos_lane factor[2]; /* cubic only */
} eos_detail_coordinate;

/* Where a point is, by direction. */
typedef struct eos_detail_place {
    eos_detail_coordinate at[3];
    eos_lane_index column; /* the offset of its cell, apart from the main axis */
    eos_lane_index offset; /* with the main axis, which is weighed last */
    eos_lane_index flags;
} eos_detail_place;

EOS_INLINE void eos_detail_place_clear(eos_detail_place *place) {
    EOS_UNROLL
    for (int dir = 0; dir < 3; dir++) {
        eos_detail_coordinate *at = &place->at[dir];
        at->x = at->t = at->factor[0] = at->factor[1] = eos_lane_of(0);
        at->cell = eos_lane_index_of(0);
    }
    place->column = place->offset = place->flags = eos_lane_index_of(0);
}

/* To a model, an infinite input is as bad as a NaN. */
EOS_INLINE eos_lane eos_detail_reject_infinity(const eos_detail_context *c, eos_lane x) {
    if (!eos_detail_uses(c, EOS_DETAIL_STATES))
        return x;
    return eos_detail_nan_where(
        (eos_lane_mask)(eos_lane_to_bits(x) << 1 == EOS_DETAIL_INFINITY << 1), x);
}

/* Flags a NaN and puts a harmless value in its place, so that no comparison meets it. */
EOS_INLINE eos_lane eos_detail_admit(eos_lane x, double harmless, eos_lane_index *flags) {
    const eos_lane_mask bad = eos_lane_is_nan(x);
    *flags |= eos_lane_when(bad, EOS_FLAG_BAD_INPUT | EOS_DETAIL_LOST);
    return eos_lane_from_bits(
        eos_lane_select_bits(bad, eos_lane_to_bits(eos_lane_of(harmless)), eos_lane_to_bits(x)));
}

/* Applies the outside policy. A point between an end and its limit is at that end. */
EOS_INLINE eos_lane eos_detail_confine(const eos_detail_axis *axis, eos_lane x,
                                       eos_lane_index *flags) {
    x = eos_detail_admit(x, axis->low, flags);
    const eos_lane_mask below = x < axis->limit_low;
    const eos_lane_mask above = x > axis->limit_high;
    *flags |= eos_lane_when(below, axis->below) | eos_lane_when(above, axis->above);
    const eos_lane inside = eos_detail_clamp(x, axis->low, axis->high);
    x = eos_lane_select(below | above | (x == inside), x, inside); /* -0 keeps its sign */
    return eos_detail_clamp(x, axis->reach_low, axis->reach_high);
}

/* How distance is measured in a cell. In a narrow one, the two logarithms give the same bits. */
enum { EOS_DETAIL_BY_LENGTH, EOS_DETAIL_BY_NEAR_LOG, EOS_DETAIL_BY_LOG };

/* The weight of x in the cell that starts at node. On a log axis, a cell that starts at the
 * origin is linear, and elsewhere nothing can be extrapolated to the origin or beyond. */
EOS_INLINE eos_lane eos_detail_weigh(int measure, double origin, eos_lane x, eos_lane node,
                                     eos_lane per_width, eos_lane_index *flags) {
    eos_lane distance = x - node;
    if (measure == EOS_DETAIL_BY_NEAR_LOG) {
        distance = eos_detail_log_near(x, node, eos_lane_of(0));
    } else if (measure == EOS_DETAIL_BY_LOG) {
        x -= origin;
        node -= origin;
        const eos_lane_mask curved = node != 0.0, reachable = x >= EOS_DETAIL_TINY;
        const eos_lane one = eos_lane_of(1);
        *flags |= eos_lane_when(curved & eos_lane_not(reachable), EOS_DETAIL_LOST);
        const eos_lane logarithm =
            eos_detail_log_ratio(eos_lane_select(reachable, x, one),
                                 eos_lane_select(curved, node, one), eos_lane_index_of(0));
        distance = eos_lane_select(curved, logarithm, distance);
    }
    return eos_lane_min(distance * per_width, eos_lane_of(EOS_DETAIL_BELOW_ONE));
}

#if EOS_LANES == 1
/* The width of the cell from node to next, as eos_detail_weigh measures distance. */
EOS_INLINE double eos_detail_span(const eos_detail_axis *axis, double node, double next) {
    const double from = node - axis->origin, to = next - axis->origin;
    if (!axis->is_log || from == 0 || to == 0)
        return next - node;
    /* Nodes that differ in degC may be the same double in K. */
    return from == to ? (next - node) / from : eos_detail_log_ratio(to, from, 0);
}

EOS_INLINE double eos_detail_per_width(const eos_detail_axis *axis, double node, double next) {
    return eos_detail_clamp(1.0 / eos_detail_span(axis, node, next), -EOS_DETAIL_HUGE,
                            EOS_DETAIL_HUGE);
}
#endif

/* Where a log axis is measured from. Subtracting a constant 0 is compiled away; adding is not. */
EOS_INLINE double eos_detail_origin(const eos_detail_context *c, const eos_detail_axis *axis) {
    return eos_detail_may_use(c, EOS_DETAIL_RARE_AXES) ? axis->origin : 0;
}

EOS_INLINE int eos_detail_is_log(const eos_detail_context *c, const eos_detail_axis *axis) {
    return eos_detail_uses(c, EOS_USES_LOG) && axis->is_log;
}

/* How a plan's log axes measure distance. */
EOS_INLINE int eos_detail_log_measure(const eos_detail_context *c) {
    return c->scope.rank == 0 ||
                   eos_detail_may_use(c, EOS_DETAIL_GENERAL_AXES | EOS_USES_EXTRAPOLATE)
               ? EOS_DETAIL_BY_LOG
               : EOS_DETAIL_BY_NEAR_LOG;
}

EOS_INLINE void eos_detail_enter_cell(const eos_detail_context *c, int dir, eos_lane_index cell,
                                      eos_detail_coordinate *at) {
    at->cell = cell;
    if (eos_detail_uses(c, EOS_USES_CUBIC))
        eos_lane_load_pair(eos_detail_doubles(c, c->grid->axes[dir].factors), 0, at->cell, 2,
                           &at->factor[0], &at->factor[1]);
}

/* Most coordinates are inside the table and past its first cell, and are searched for as they are.
 */
EOS_INLINE int eos_detail_is_usual(const eos_detail_context *c, int dir, eos_lane x) {
    return eos_lane_all_within(x, c->grid->axes[dir].search_low, c->grid->axes[dir].high);
}

/* Applies the policy to any other, and returns what to search for. */
EOS_INLINE eos_lane eos_detail_bring_in(const eos_detail_context *c, int dir,
                                        eos_detail_place *place) {
    const eos_detail_axis *axis = &c->grid->axes[dir];
    place->at[dir].x =
        eos_detail_confine(axis, eos_detail_reject_infinity(c, place->at[dir].x), &place->flags);
    return eos_detail_clamp(place->at[dir].x, axis->search_low, axis->high);
}

/* For a coordinate whose cell has been found. The main axis comes last. */
EOS_INLINE void eos_detail_find_weight(const eos_detail_context *c, int dir, int measure,
                                       eos_detail_place *place) {
    const eos_detail_axis *axis = &c->grid->axes[dir];
    eos_detail_coordinate *at = &place->at[dir];
    eos_lane node, per_width;
    eos_lane_load_pair(eos_detail_doubles(c, axis->nodes), 0, at->cell, 2, &node, &per_width);
    at->t = eos_detail_weigh(measure, eos_detail_origin(c, axis), at->x, node, per_width,
                             &place->flags);
    eos_detail_enter_cell(c, dir, at->cell, at);
    *(dir > 0 ? &place->column : &place->offset) =
        place->column + eos_lane_times(at->cell, axis->stride);
}

/* dx/dt at a coordinate. */
EOS_INLINE eos_lane eos_detail_width(const eos_detail_context *c, int dir,
                                     const eos_detail_coordinate *at) {
    const eos_detail_axis *axis = &c->grid->axes[dir];
    const double *nodes = eos_detail_doubles(c, axis->nodes);
    eos_lane node, per_width;
    eos_lane_load_pair(nodes, 0, at->cell, 2, &node, &per_width);
    const eos_lane width = eos_lane_load(nodes, 2, at->cell, 2) - node;
    if (!eos_detail_is_log(c, axis))
        return width;
    const double origin = eos_detail_origin(c, axis);
    return eos_lane_select(node != origin, (at->x - origin) / per_width, width);
}

/* The coordinate that has this cell and weight: the inverse of the two steps above. */
EOS_INLINE eos_lane eos_detail_position(const eos_detail_context *c, int dir,
                                        const eos_detail_coordinate *at) {
    const eos_detail_axis *axis = &c->grid->axes[dir];
    const double *nodes = eos_detail_doubles(c, axis->nodes);
    const eos_lane node = eos_lane_load(nodes, 0, at->cell, 2),
                   next = eos_lane_load(nodes, 2, at->cell, 2);
    const eos_lane x = node + eos_lane_product(at->t, next - node);
    if (!eos_detail_is_log(c, axis))
        return x;
    const double origin = eos_detail_origin(c, axis);
    eos_lane curved = eos_lane_product(
        node - origin, eos_detail_exp(at->t / eos_lane_load(nodes, 1, at->cell, 2)));
    if (origin != 0) /* in this order, a weight of 0 gives the node itself */
        curved = node + (curved - (node - origin));
    const eos_lane kept = eos_lane_select(at->t > 0.0, eos_lane_min(curved, next), curved);
    return eos_lane_select(node != origin, kept, x);
}

/* Whether any axis but the main one is being extrapolated. */
EOS_INLINE eos_lane_mask eos_detail_is_beside(const eos_detail_context *c,
                                              const eos_detail_place *place) {
    eos_lane least = eos_lane_of(0);
    if (eos_detail_uses(c, EOS_USES_EXTRAPOLATE) && eos_detail_rank(c) > 1) {
        least = place->at[1].t;
        if (eos_detail_rank(c) > 2)
            least = eos_lane_min(least, place->at[2].t);
    }
    return least < 0.0;
}

#endif
