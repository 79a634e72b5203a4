/* A walk along the main axis in the point's column, in stretches over which a field is monotone.
 * It finds the roots of an inverse where the data are out of order, and a column's extremes.
 *
 * Whatever a forward lookup or a bound returns must have a root. So a value that lies beyond a
 * column's extreme by no more than that lookup's rounding counts as the extreme, and in log
 * space a value within rounding of a plateau counts as on it. */
#ifndef EOS_DETAIL_SOLVE_WALK_H
#define EOS_DETAIL_SOLVE_WALK_H

#include "guide.h"

/* Where one stretch ends and the next begins: a node, or the turn of a cubic inside a cell. */
typedef struct eos_detail_stop {
    eos_lane_index cell;
    eos_lane t, value; /* the value is 0 at a hole */
    eos_lane size;     /* of the largest corner that went into it */
    eos_lane_mask known;
} eos_detail_stop;

EOS_INLINE eos_detail_stop eos_detail_stop_at(const eos_detail_context *c,
                                              const eos_detail_place *place, uint32_t where,
                                              eos_lane_index node) {
    const eos_detail_sample face =
        eos_detail_at_node(c, place, where, eos_detail_offset(c, place, node), EOS_DETAIL_START);
    const eos_lane tested = eos_detail_uses(c, EOS_USES_HOLES) ? face.value : eos_lane_of(0);
    const eos_detail_stop stop = {node, eos_lane_of(0), eos_detail_unless_hole(c, face.value),
                                  eos_lane_max(-face.low, face.high),
                                  eos_lane_not(eos_lane_is_nan(tested))};
    return stop;
}

/* Where a cubic turns before it reaches the next node, puts that turn in the node's place. */
EOS_INLINE void eos_detail_stop_at_turn(const eos_detail_context *c, const eos_detail_place *place,
                                        uint32_t where, const eos_detail_stop *here,
                                        eos_lane_mask adjacent, eos_detail_stop *next) {
    eos_detail_coordinate at = place->at[0];
    eos_detail_enter_cell(c, 0, here->cell, &at);
    eos_detail_ends e =
        eos_detail_cell_ends(c, place, where, eos_detail_offset(c, place, here->cell));
    EOS_UNROLL
    for (int end = 0; end < 4; end++)
        e.at[end].value = eos_detail_unless_hole(c, e.at[end].value);
    eos_detail_keep_in_memory(c, &e);
    eos_detail_keep_in_memory(c, &at);
    const eos_detail_cubic cubic =
        eos_detail_hermite(&at, e.at[0].value, e.at[1].value, e.at[2].value, e.at[3].value);
    eos_lane first, second;
    eos_detail_turns(&cubic, e.at[EOS_DETAIL_END].value, &first, &second);
    eos_detail_keep_in_memory(c, &e);
    at.t = eos_lane_select(first > here->t, first, second);
    const eos_lane_mask turns = adjacent & (at.t > here->t) & (at.t < 1.0);
    next->cell = eos_lane_select_index(turns, here->cell, next->cell);
    next->t = eos_lane_select(turns, at.t, next->t);
    next->value = eos_lane_select(turns, eos_detail_along(c, place, &at, &e).value, next->value);
}

/* The next stop, no farther than the node `last`. Along an inverse's key it leaps whole runs. */
EOS_INLINE eos_detail_stop eos_detail_next_stop(const eos_detail_context *c,
                                                const eos_detail_place *place, uint32_t where,
                                                int leaps, const eos_detail_stop *here,
                                                eos_lane_index last) {
    const eos_lane_index node =
        here->cell + (leaps ? eos_detail_run_length(c, place, here->cell) : eos_lane_index_of(1));
    eos_detail_stop next =
        eos_detail_stop_at(c, place, where, eos_lane_select_index(node < last, node, last));
    eos_detail_keep_in_memory(c, &next);
    const eos_lane_mask adjacent = (next.cell == here->cell + 1) & here->known & next.known;
    if (eos_detail_uses(c, EOS_USES_CUBIC) && eos_lane_any(adjacent))
        eos_detail_stop_at_turn(c, place, where, here, adjacent, &next);
    return next;
}

/* A root lies in one of `cells` cells from this one on, at a weight from `from` to `to`. */
typedef struct eos_detail_root {
    eos_lane_index cell, cells;
    eos_lane from, to;
    eos_lane_mask falling;
} eos_detail_root;

/* A search for the key's roots as far as the node `last`. A stop is a root if it lies from low to
 * high, give or take `rounding` times its size. */
typedef struct eos_detail_root_search {
    eos_lane low, high;
    double rounding;
    eos_lane_index last;
    eos_lane_index count; /* of roots so far, which is only known to be 0, 1 or more */
    eos_detail_stop here;
} eos_detail_root_search;

/* A cubic rounds by the size of the stops on either side too. No size counts for more than 1024
 * times the value, so that a wild neighbour cannot turn a miss into a root. */
EOS_INLINE eos_lane eos_detail_margin(const eos_detail_context *c, const eos_detail_root_search *q,
                                      eos_detail_stop *next) {
    if (q->rounding == 0)
        return eos_lane_of(0);
    const eos_lane value = eos_detail_abs(q->here.value);
    eos_lane size = q->here.size;
    if (eos_detail_uses(c, EOS_USES_CUBIC)) {
        size = eos_lane_max(size, next->size);
        next->size = eos_lane_max(next->size, value);
    }
    return eos_lane_product(eos_lane_min(size / 1024, value), eos_lane_of(1024 * q->rounding));
}

/* Walks on in the active lanes, and leaves the root that the plan prefers in *root. */
EOS_INLINE void eos_detail_find_roots(const eos_detail_context *c, const eos_detail_place *place,
                                      eos_lane_mask active, eos_detail_root_search *q,
                                      eos_detail_root *root) {
    const eos_detail_stop *here = &q->here;
    EOS_KEEP_LOOP
    while (eos_lane_any(active)) {
        eos_detail_stop next =
            eos_detail_next_stop(c, place, c->grid->key.where, q->rounding == 0, here, q->last);
        const eos_lane margin = eos_detail_margin(c, q, &next);
        /* Comparisons, not the sign of a product, which could underflow. */
        const eos_lane_mask falling = (next.value < q->low) & (q->high < here->value);
        const eos_lane_mask rising = (here->value < q->low) & (q->high < next.value);
        const eos_lane_mask between = (falling | rising) & next.known;
        const eos_lane_mask on =
            (here->value + margin >= q->low) & (here->value - margin <= q->high);
        const eos_lane_mask met = active & here->known & (between | on);
        const eos_lane_index enough = eos_lane_index_of(c->grid->high_root ? 1U << 30 : 1);
        const eos_lane_mask kept = met & (q->count < enough);
        const eos_lane to = eos_lane_select(next.cell == here->cell, next.t, eos_lane_of(1));
        root->cell = eos_lane_select_index(kept, here->cell, root->cell);
        root->cells = eos_lane_select_index(
            kept, (next.cell - here->cell) & eos_lane_when(between, ~0U), root->cells);
        root->from = eos_lane_select(kept, here->t, root->from);
        root->to = eos_lane_select(kept, eos_lane_select(between, to, here->t), root->to);
        root->falling = (kept & falling) | (eos_lane_not(kept) & root->falling);
        q->count += eos_lane_when(met, 1);
        active &= (here->cell < q->last) & (q->count <= enough);
        q->here = next;
    }
}

/* Bisects a root's cells down to one. */
EOS_INLINE void eos_detail_isolate_root(const eos_detail_context *c, const eos_detail_place *place,
                                        eos_lane target, eos_detail_root *root) {
    EOS_KEEP_LOOP
    while (eos_lane_any(root->cells > 1)) {
        const eos_lane_index half = eos_lane_shift(root->cells, eos_lane_index_of(1));
        const eos_detail_stop middle =
            eos_detail_stop_at(c, place, c->grid->key.where, root->cell + half);
        const eos_lane_mask before =
            (middle.value == target) | ((middle.value < target) ^ root->falling);
        root->cell = eos_lane_select_index(before, middle.cell, root->cell);
        root->cells = eos_lane_select_index(before, root->cells - half, half);
    }
}

/* The extremes of a column, apart from holes; in the wrong order if there are only holes. The
 * nodes are those of the extremes among nodes alone, and the option `root` breaks their ties. */
typedef struct eos_detail_extremes {
    eos_lane least, greatest;
    eos_lane_index least_node, greatest_node;
    eos_lane at_least_node, at_greatest_node;
} eos_detail_extremes;

EOS_INLINE eos_detail_extremes eos_detail_find_extremes(const eos_detail_context *c,
                                                        const eos_detail_place *place,
                                                        uint32_t where) {
    const int leaps = eos_detail_uses(c, EOS_USES_INVERSE) && where == c->grid->key.where;
    const int later = c->grid->high_root != 0;
    const eos_lane_index first = eos_lane_index_of(0),
                         last = eos_lane_index_of(c->grid->axes[0].last);
    const eos_lane huge = eos_lane_of(EOS_DETAIL_HUGE);
    eos_detail_extremes found = {huge, -huge, first, first, huge, -huge};
    eos_detail_stop here = eos_detail_stop_at(c, place, where, first);
    eos_detail_keep_in_memory(c, &here);
    eos_detail_keep_in_memory(c, &found);
    EOS_KEEP_LOOP
    for (;;) {
        const eos_lane x = here.value, least = found.at_least_node,
                       greatest = found.at_greatest_node;
        const eos_lane_mask node = here.known & (here.t == 0.0);
        const eos_lane_mask lower = node & (later ? x <= least : x < least);
        const eos_lane_mask higher = node & (later ? x >= greatest : x > greatest);
        found.least_node = eos_lane_select_index(lower, here.cell, found.least_node);
        found.greatest_node = eos_lane_select_index(higher, here.cell, found.greatest_node);
        found.at_least_node = eos_lane_select(lower, x, least);
        found.at_greatest_node = eos_lane_select(higher, x, greatest);
        found.least = eos_lane_select(here.known & (x < found.least), x, found.least);
        found.greatest = eos_lane_select(here.known & (x > found.greatest), x, found.greatest);
        if (!eos_lane_any(here.cell < last))
            return found;
        here = eos_detail_next_stop(c, place, where, leaps, &here, last);
    }
}

#endif
