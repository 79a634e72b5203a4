/* The point at which two given variables both take their values, where no single axis leads to it.
 *
 * The index names the cells that can hold a root, and each is searched. With no root, a second
 * search keeps the held variable and finds where the sought one comes nearest. If the table does
 * not reach the held value, a third does the same at the nearest that it does reach.
 *
 * Under the cubic method, a cell in which the held variable turns is searched in 8 x 8 parts. A
 * root on a loop of its contour that fits between their corners is missed. A cell with a hole is
 * not searched, so a line of nodes between holes has no roots unless it lies along a given axis.
 *
 * With no root, a derivative by the value that is out of reach is 0, and any other is taken
 * along the edge. The policy `extrapolate` continues both axes by Newton's method, and clamps if
 * that finds no root, or one on a side that is clamped. */
#ifndef EOS_DETAIL_SOLVE_PAIR_H
#define EOS_DETAIL_SOLVE_PAIR_H

#include "arcs.h"
#include "axis.h"

/* Of an extrapolation, each of which may move on by one cell of the table's edge. */
#define EOS_DETAIL_MOST_OUTWARD_STEPS 64

/* A direction whose axis is given. */
EOS_OUTLINE void eos_detail_locate_given(const eos_detail_pair_search *s, int dir) {
    eos_detail_context c = eos_detail_any_context(s->block, s->grid);
    const eos_detail_axis *axis = &s->grid->axes[dir];
    s->place->at[dir].x = s->in[axis->input];
    s->place->at[dir].cell = eos_detail_search(&c, axis, axis->search == EOS_DETAIL_FLAT,
                                               eos_detail_bring_in(&c, dir, s->place));
    eos_detail_keep_in_memory(&c, s->place);
    eos_detail_find_weight(&c, dir, axis->is_log ? EOS_DETAIL_BY_LOG : EOS_DETAIL_BY_LENGTH,
                           s->place);
}

/* A given field, or h, as it is stored. */
EOS_OUTLINE void eos_detail_set_target(eos_detail_pair_search *s, int key) {
    eos_detail_context c = eos_detail_any_context(s->block, s->grid);
    const eos_detail_source *source = &s->pair->operands[1 - key];
    double value = eos_detail_admit(eos_detail_reject_infinity(&c, s->in[s->grid->axes[key].input]),
                                    1, &s->place->flags);
    value = eos_detail_clamp(value, -EOS_DETAIL_HUGE / 2, EOS_DETAIL_HUGE / 2);
    s->target[key] = value;
    s->size[key] = eos_detail_abs(value);
    if (source->kind != EOS_DETAIL_LOG_FIELD ||
        (key == EOS_DETAIL_SOUGHT && s->pair->operand_count > 2))
        return;
    const double shifted = value + source->shift;
    s->target[key] = shifted > 0 ? eos_detail_log(shifted) : EOS_DETAIL_LOG_OF_ZERO;
    s->size[key] = eos_detail_abs(s->target[key]) + 1;
    if (shifted > 0)
        s->size[key] += eos_detail_abs(source->shift) / shifted;
}

EOS_INLINE uint32_t eos_detail_slab(const eos_detail_pair_search *s) {
    return s->grid->rank > 2 ? eos_detail_min_index(s->place->at[2].cell, s->grid->axes[2].last - 1)
                             : 0;
}

/* Only a root counts in the first search, and any point of the contour in a later one. The index
 * knows nothing of what is extrapolated along a given axis. */
EOS_OUTLINE void eos_detail_begin_descent(eos_detail_pair_search *s) {
    const eos_detail_pair *pair = s->pair;
    eos_detail_descent *d = &s->descent;
    const int axis = eos_detail_holds_axis(pair);
    d->pyramid = (const eos_detail_box *)(const void *)(s->block + pair->boxes) +
                 (size_t)eos_detail_slab(s) * pair->pyramid_size;
    if (s->place->at[2].t < 0 || (axis && s->target[EOS_DETAIL_HELD] < 0))
        d->pyramid = NULL;
    for (int dir = 0; dir < 2; dir++) {
        d->at[dir] = d->first[dir] = 0;
        d->last[dir] = s->grid->axes[dir].last - 1;
        s->nearest[dir] = s->pass == 0 ? s->target[EOS_DETAIL_SOUGHT]
                                       : (dir ? EOS_DETAIL_HUGE : -EOS_DETAIL_HUGE);
    }
    if (axis)
        d->first[1] = d->last[1] = eos_detail_min_index(s->place->at[1].cell, d->last[1]);
    d->level = pair->top;
    d->started = s->roots = s->sides_met = 0;
    d->wanted.low[1] = axis ? 0 : eos_detail_coarse_key(s->target[EOS_DETAIL_HELD]);
    d->wanted.high[1] = axis ? ~0U : d->wanted.low[1];
}

/* Narrows the descent to what can still change the result, and takes it to the next such cell. */
EOS_OUTLINE int eos_detail_find_candidate(eos_detail_pair_search *s) {
    eos_detail_descent *d = &s->descent;
    d->wanted.low[0] = eos_detail_coarse_key(s->nearest[0]);
    d->wanted.high[0] = eos_detail_coarse_key(s->nearest[1]);
    if (s->roots > 1 && s->grid->high_root)
        d->first[0] = s->root.cell[0] - (s->root.cell[0] > 0);
    else if (s->roots > 1)
        d->last[0] = eos_detail_min_index(s->root.cell[0] + 1, d->last[0]);
    return eos_detail_next_candidate(s->grid, s->pair, d);
}

EOS_OUTLINE void eos_detail_enter_candidate(const eos_detail_pair_search *s) {
    eos_detail_context c = eos_detail_any_context(s->block, s->grid);
    for (int dir = 0; dir < eos_detail_solved_count(s->pair); dir++)
        eos_detail_enter_cell(&c, dir, s->descent.at[dir], &s->place->at[dir]);
}

/* Takes the nearest held value that the table attains, and returns whether that is another. */
EOS_OUTLINE int eos_detail_yield_held(eos_detail_pair_search *s) {
    const double *limits =
        (const double *)(const void *)(s->block + s->pair->limits) + 2 * (size_t)eos_detail_slab(s);
    double *target = &s->target[EOS_DETAIL_HELD];
    if (eos_detail_holds_axis(s->pair) || (*target >= limits[0] && *target <= limits[1]))
        return 0;
    *target = *target < limits[0] ? limits[0] : limits[1];
    s->size[EOS_DETAIL_HELD] = eos_detail_abs(*target);
    return 1;
}

/* The policy of a solved axis, on the side that a point is nearer to. */
EOS_INLINE uint32_t eos_detail_policy_at(const eos_detail_grid *grid,
                                         const eos_detail_grid_point *point, int dir) {
    const uint32_t node = point->cell[dir] + (point->t[dir] > 0.5);
    return node + node < grid->axes[dir].last ? grid->axes[dir].below : grid->axes[dir].above;
}

/* 2 on the table's edge, 1 on another line of nodes, and otherwise 0. */
EOS_INLINE int eos_detail_edge_rank(const eos_detail_grid *grid, const eos_detail_grid_point *point,
                                    int dir) {
    if (point->t[dir] == 0)
        return point->cell[dir] == 0 ? 2 : 1;
    return point->t[dir] != 1 ? 0 : point->cell[dir] + 1 == grid->axes[dir].last ? 2 : 1;
}

/* With no root, stands at the nearest point and applies the policy of the axis that stops it there,
 * or of both if the held value was not reached. Returns whether a policy is to extrapolate. */
EOS_OUTLINE int eos_detail_miss_pair(eos_detail_pair_search *s) {
    const eos_detail_grid *grid = s->grid;
    uint32_t *flags = &s->place->flags;
    if (s->roots == 0 && s->sides_met != 0) {
        const double target = s->target[EOS_DETAIL_SOUGHT];
        const int side =
            s->sides_met == 3 ? s->nearest[1] - target < target - s->nearest[0] : s->sides_met == 2;
        s->root = s->nearest_at[side];
    }
    if (s->roots == 0 &&
        (s->sides_met == 0 || (s->sides_met == 3 && (grid->uses & EOS_USES_HOLES))))
        *flags |= EOS_FLAG_HOLE | EOS_DETAIL_LOST;
    const int stopped =
        !eos_detail_holds_axis(s->pair) &&
        eos_detail_edge_rank(grid, &s->root, 1) > eos_detail_edge_rank(grid, &s->root, 0);
    int extrapolates = 0;
    for (int dir = 0; dir < 2; dir++)
        if (dir == stopped || s->pass == 2) {
            const uint32_t policy = eos_detail_policy_at(grid, &s->root, dir);
            /* An axis along which the point could still move has no say. */
            if (dir == stopped || eos_detail_edge_rank(grid, &s->root, dir) == 2) {
                extrapolates |= policy == EOS_FLAG_NO_ROOT;
                *flags |= policy;
            }
            *flags |= EOS_DETAIL_CLAMPED(dir);
        }
    return extrapolates && !(*flags & EOS_DETAIL_LOST);
}

/* One step of Newton's method in both weights, which goes at most into the next cell. */
EOS_OUTLINE int eos_detail_step_outward(eos_detail_pair_search *s) {
    eos_detail_probe *p = &s->probes[EOS_DETAIL_TRIAL];
    uint32_t *cell = s->descent.at;
    if (eos_lane_to_bits(eos_detail_abs(p->key[EOS_DETAIL_SOUGHT].value)) >= EOS_DETAIL_INFINITY)
        return EOS_DETAIL_STUCK;
    if (eos_detail_hits(s, p, EOS_DETAIL_HELD, EOS_DETAIL_LOOSE) &&
        eos_detail_hits(s, p, EOS_DETAIL_SOUGHT, EOS_DETAIL_LOOSE))
        return EOS_DETAIL_ARRIVED;
    for (int key = 0; key < 2; key++) {
        /* Scaled, so that no product overflows. */
        eos_detail_tangent *x = &p->key[key];
        const double steepness = eos_detail_abs(x->slope[0]) + eos_detail_abs(x->slope[1]);
        x->value = eos_detail_step_to_zero(eos_detail_miss_of(s, p, key), steepness);
        if (steepness == 0 || eos_detail_abs(x->value) == EOS_DETAIL_FAR)
            return EOS_DETAIL_STUCK;
        x->slope[0] /= steepness, x->slope[1] /= steepness;
    }
    const eos_detail_tangent *a = &p->key[0], *b = &p->key[1];
    EOS_KEEP_LOOP
    for (int dir = 0; dir < eos_detail_solved_count(s->pair); dir++) {
        const double *u = a->slope, *v = b->slope, reach = 4 + 4 * eos_detail_abs(p->t[dir]);
        const double step = eos_detail_step_to_zero(
            eos_lane_product(b->value, u[1 - dir]) - eos_lane_product(a->value, v[1 - dir]),
            eos_lane_product(u[dir], v[1 - dir]) - eos_lane_product(u[1 - dir], v[dir]));
        double t = p->t[dir] + eos_detail_clamp(step, -reach, reach);
        if (eos_detail_abs(t) >= EOS_DETAIL_FAR)
            return EOS_DETAIL_STUCK;
        if (t < 0 && cell[dir] > 0)
            cell[dir]--, t = eos_lane_max(t + 1, 0);
        else if (t > 1 && cell[dir] + 1 < s->grid->axes[dir].last)
            cell[dir]++, t = eos_lane_min(t - 1, 1);
        p->t[dir] = t;
    }
    return EOS_DETAIL_GOING;
}

/* Takes a root beyond the table, if the policy of each side that it passes allows that. */
EOS_OUTLINE void eos_detail_accept_outside(eos_detail_pair_search *s) {
    const eos_detail_probe *p = &s->probes[EOS_DETAIL_TRIAL];
    uint32_t clamped = 0, policies = 0;
    for (int dir = 0; dir < eos_detail_solved_count(s->pair); dir++) {
        const eos_detail_axis *axis = &s->grid->axes[dir];
        policies |= p->t[dir] < 0 ? axis->below : p->t[dir] > 1 ? axis->above : 0;
        clamped |= EOS_DETAIL_CLAMPED(dir);
    }
    s->place->flags |= policies & ~clamped;
    if (policies & ~EOS_FLAG_NO_ROOT)
        return;
    eos_detail_keep_point(s, 1, &s->root);
    s->place->flags &= ~clamped;
}

EOS_INLINE void eos_detail_extrapolate_pair(eos_detail_pair_search *s) {
    if (s->pass == 2)
        eos_detail_set_target(s, EOS_DETAIL_HELD);
    for (int dir = 0; dir < 2; dir++)
        s->descent.at[dir] = s->root.cell[dir], s->probes[EOS_DETAIL_TRIAL].t[dir] = s->root.t[dir];
    EOS_KEEP_LOOP
    for (s->arc.steps = 0; s->arc.steps < EOS_DETAIL_MOST_OUTWARD_STEPS; s->arc.steps++) {
        eos_detail_enter_candidate(s);
        if (!eos_detail_load_operands(s, 0))
            return;
        eos_detail_probe_held(s);
        eos_detail_probe_sought(s);
        const int outcome = eos_detail_step_outward(s);
        if (outcome == EOS_DETAIL_ARRIVED)
            eos_detail_accept_outside(s);
        if (outcome != EOS_DETAIL_GOING)
            return;
    }
}

/* Makes the place that of the root, with weights as a forward lookup has them. */
EOS_OUTLINE void eos_detail_stand_at_root(const eos_detail_pair_search *s) {
    eos_detail_context c = eos_detail_any_context(s->block, s->grid);
    eos_detail_place *place = s->place;
    EOS_KEEP_LOOP
    for (int dir = 0; dir < 2 && dir < eos_detail_solved_count(s->pair); dir++) {
        const double t = s->root.t[dir];
        eos_detail_enter_cell(&c, dir, s->root.cell[dir] + (t >= 1), &place->at[dir]);
        place->at[dir].t = t >= 1 ? 1 - t : t;
        place->at[dir].x = eos_detail_position(&c, dir, &place->at[dir]);
    }
    place->offset = eos_detail_cell_offset(&c, place);
    place->column = place->offset - place->at[0].cell * s->grid->axes[0].stride;
}

EOS_INLINE void eos_detail_find_pair(eos_detail_pair_search *s) {
    EOS_KEEP_LOOP
    for (s->pass = 0;; s->pass++) {
        eos_detail_begin_descent(s);
        while (eos_detail_find_candidate(s)) {
            eos_detail_enter_candidate(s);
            eos_detail_search_cell(s);
        }
        if (s->roots || s->pass == 2 ||
            (s->pass == 1 && (s->sides_met || !eos_detail_yield_held(s))))
            break;
    }
    if (s->roots && s->pass < 2)
        s->place->flags |= s->roots > 1 ? EOS_FLAG_MULTIPLE_ROOTS : 0;
    else if (eos_detail_miss_pair(s))
        eos_detail_extrapolate_pair(s);
}

/* Places a point whose inputs are in the plan's order. */
EOS_OUTLINE void eos_detail_place_pair(const unsigned char *block, const eos_detail_grid *grid,
                                       const double *in, eos_detail_place *place) {
    eos_detail_pair_search s;
    s.block = block, s.grid = grid, s.pair = eos_detail_pair_of(block, grid);
    s.in = in, s.place = place;
    s.root.cell[0] = s.root.cell[1] = 0;
    s.root.t[0] = s.root.t[1] = 0;
    eos_detail_place_clear(place);
    EOS_KEEP_LOOP
    for (int dir = (int)grid->rank; dir-- > 0;)
        if (dir < eos_detail_solved_count(s.pair))
            eos_detail_set_target(&s, dir);
        else
            eos_detail_locate_given(&s, dir);
    if (eos_detail_holds_axis(s.pair))
        s.target[EOS_DETAIL_HELD] = s.place->at[1].t, s.size[EOS_DETAIL_HELD] = 0;
    if (!(s.place->flags & EOS_DETAIL_LOST))
        eos_detail_find_pair(&s);
    eos_detail_stand_at_root(&s);
}

#endif
