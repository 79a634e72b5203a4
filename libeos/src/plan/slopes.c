/* Slopes for a tensor-product cubic Hermite interpolant that keeps the shape of its data.
 *
 * The conditions are those of Fritsch and Carlson (SIAM J. Numer. Anal. 17, 238, 1980) and their
 * bicubic extension (Carlson and Fritsch, 22, 386, 1985), put as conditions on each cell's Bezier
 * control points, in which form they hold in any rank:
 *
 *   - every control point lies within the range of the corners of its face, and
 *   - where all of a cell's edges along an axis rise (or fall), so does each row of control points,
 *     in the sense of Fritsch and Carlson's box.
 *
 * Slopes start as those of the parabola through three nodes and are only ever shrunk towards 0,
 * where every condition holds: first the plain slopes, then the mixed ones, each given a share of
 * the room that the lower orders leave. On smooth, strictly monotone data on a fine grid nothing is
 * shrunk, and the error is of third order. Slopes belong to nodes, so the result is C1 regardless.
 * Beside an extreme or a kink the order is lower, and second derivatives are not continuous.
 *
 * A level stretch ties together the slopes of all its nodes, so it has effects many cells away.
 * A plan stores 2, 4 or 8 numbers for each value, in rank 1, 2 or 3. */
#include "prepare.h"

#include "error.h"
#include "pages.h"

#include <eos/detail/lane/platform.h>

#include <math.h>
#include <stdlib.h>

enum { CORNERS = 1 << EOS_MAX_RANK };

/* The most that a slope may be, in thirds of the secant beside it. What is left of the whole is for
 * the change of the other axes' slopes along the same edge. */
static const double slope_share[] = {0, 1, 2.0 / 3, 1.0 / 2};

/* How far one plane may rise and fall along each edge, by axis and by the edge's lower node. */
typedef struct limits {
    double *rise[EOS_MAX_RANK], *fall[EOS_MAX_RANK];
} limits;

typedef struct cell {
    size_t node[CORNERS];
    double value[CORNERS];
    /* From a corner's stored slope to the move of its control point into the cell. */
    double reach[CORNERS][CORNERS];
    /* control[c][s] is one step from corner c along each axis in s, from the finished planes. */
    double control[CORNERS][CORNERS];
} cell;

EOS_INLINE unsigned order_of(unsigned axes) {
    return (axes & 1) + (axes >> 1 & 1) + (axes >> 2 & 1);
}

EOS_INLINE unsigned last_axis_of(unsigned axes) {
    return axes >= 4 ? 2 : axes >= 2;
}

EOS_INLINE double choose(unsigned n, unsigned k) {
    return k > n ? 0 : k == 0 || k == n ? 1 : n;
}

EOS_INLINE double least(double a, double b) {
    return a < b ? a : b;
}

EOS_INLINE double greatest(double a, double b) {
    return a > b ? a : b;
}

/* The secant of a plane over a cell, in the stored units of the node at position i; NaN if the cell
 * is missing. *width is the cell's in the same units. `node` is the cell's lower node. */
EOS_INLINE double secant(const eos_field_grid *f, const double *plane, size_t axis, size_t i,
                         ptrdiff_t offset, size_t at, double *width) {
    const ptrdiff_t index = (ptrdiff_t)i + offset, stride = (ptrdiff_t)f->strides[axis];
    if (index < 0 || index + 1 >= (ptrdiff_t)f->counts[axis])
        return NAN;
    const ptrdiff_t node = (ptrdiff_t)at + offset * stride;
    const double *factors = f->factors[axis] + 2 * index;
    *width = offset == -2  ? factors[1] / factors[2] * factors[3]
             : offset == 1 ? factors[0] / factors[-1] * factors[-2]
                           : factors[-offset];
    if (isnan(f->planes[0][node]) || isnan(f->planes[0][node + stride]))
        return NAN;
    return (plane[node + stride] - plane[node]) / *width;
}

static double limit_slope(double slope, double secant_beside, double most) {
    if (isnan(secant_beside))
        return slope;
    const double bound = most * secant_beside;
    return least(greatest(slope, least(bound, 0)), greatest(bound, 0));
}

/* The slope of the parabola through a node and its neighbours, or the two on one side. The node is
 * at position i on the axis. */
static double estimate(const eos_field_grid *f, unsigned axes, size_t axis, size_t i, size_t node) {
    const double *plane = f->planes[axes ^ 1U << axis];
    double left_width = 1, right_width = 1, far_width = 1;
    const double left = secant(f, plane, axis, i, -1, node, &left_width);
    const double right = secant(f, plane, axis, i, 0, node, &right_width);
    double slope;
    if (isnan(left) && isnan(right))
        return 0;
    if (isnan(left) || isnan(right)) {
        const double near = isnan(left) ? right : left,
                     width = isnan(left) ? right_width : left_width;
        const double far = secant(f, plane, axis, i, isnan(left) ? 1 : -2, node, &far_width);
        slope = isnan(far) ? near : near + (near - far) * (width / (width + far_width));
    } else {
        slope = left + (right - left) * (left_width / (left_width + right_width));
    }
    if (order_of(axes) > 1)
        return slope;
    const double most = 3 * slope_share[f->rank];
    return limit_slope(limit_slope(slope, left, most), right, most);
}

static void estimate_plane(const eos_field_grid *f, unsigned axes) {
    const size_t axis = last_axis_of(axes);
    for (size_t node = 0; node < f->node_count;)
        for (size_t i = 0; i < f->counts[axis]; i++)
            for (size_t k = 0; k < f->strides[axis]; k++, node++)
                f->planes[axes][node] = estimate(f, axes, axis, i, node);
}

/* From here to constrain_plane, `rank` and `axes` are constants and the loops over corners unroll,
 * which leaves only the arithmetic. */

/* False for a cell with a hole, which has no conditions to meet. */
EOS_INLINE bool load_cell(const eos_field_grid *f, unsigned rank, const size_t *index,
                          unsigned order, cell *c) {
    const unsigned corners = 1U << rank;
    double thirds[EOS_MAX_RANK][2];
    EOS_UNROLL
    for (unsigned a = 0; a < rank; a++) {
        thirds[a][0] = f->factors[a][2 * index[a]] / 3;
        thirds[a][1] = f->factors[a][2 * index[a] + 1] / -3;
    }
    EOS_UNROLL
    for (unsigned k = 0; k < corners; k++) {
        double *reach = c->reach[k], *control = c->control[k];
        c->node[k] = 0;
        EOS_UNROLL
        for (unsigned a = 0; a < rank; a++)
            c->node[k] += (index[a] + (k >> a & 1)) * f->strides[a];
        c->value[k] = f->planes[0][c->node[k]];
        if (isnan(c->value[k]))
            return false;
        reach[0] = 1;
        /* Relative to one corner, so that an offset in the field costs no precision. */
        control[0] = c->value[k] - c->value[0];
        EOS_UNROLL
        for (unsigned s = 1; s < corners; s++) {
            const unsigned a = last_axis_of(s);
            reach[s] = reach[s ^ 1U << a] * thirds[a][k >> a & 1];
            control[s] = order_of(s) < order ? reach[s] * f->planes[s][c->node[k]] : 0;
        }
        EOS_UNROLL
        for (unsigned a = 0; a < rank; a++) {
            EOS_UNROLL
            for (unsigned s = 1; s < corners; s++)
                if (order > 1 && s >> a & 1)
                    control[s] += control[s ^ 1U << a];
        }
    }
    return true;
}

/* Shrinks *slope until weight * slope >= -room. */
EOS_INLINE void keep_above(double *slope, double weight, double room) {
    const double move = weight * *slope;
    if (EOS_SELDOM(!(move >= -room)) && move < 0)
        *slope = -greatest(room, 0) / weight;
}

EOS_INLINE void keep_in_range(const eos_field_grid *f, unsigned rank, unsigned axes,
                              const cell *c) {
    const unsigned corners = 1U << rank;
    EOS_UNROLL
    for (unsigned face = axes; face < corners; face++) {
        if ((face & axes) != axes)
            continue;
        /* The range of the face through each corner, grown one axis at a time. */
        double low[CORNERS] = {0}, high[CORNERS] = {0};
        EOS_UNROLL
        for (unsigned k = 0; k < corners; k++)
            low[k] = high[k] = c->control[k][0];
        EOS_UNROLL
        for (unsigned a = 0; a < rank; a++) {
            EOS_UNROLL
            for (unsigned k = 0; k < corners; k++)
                if (face & k & 1U << a) {
                    const unsigned other = k ^ 1U << a;
                    low[k] = low[other] = least(low[k], low[other]);
                    high[k] = high[other] = greatest(high[k], high[other]);
                }
        }
        const double share = 1 / choose(order_of(face), order_of(axes));
        EOS_UNROLL
        for (unsigned k = 0; k < corners; k++) {
            double *slope = &f->planes[axes][c->node[k]];
            keep_above(slope, c->reach[k][axes], share * (c->control[k][face] - low[k]));
            keep_above(slope, -c->reach[k][axes], share * (high[k] - c->control[k][face]));
        }
    }
}

/* The conditions on one plane for the rows along an axis, in a cell that rises (sign 1) or falls.
 * Seen from either end of a row, the next control point must lie between the two ends. */
EOS_INLINE void keep_monotone(const eos_field_grid *f, unsigned rank, unsigned axes, unsigned axis,
                              double sign, const cell *c, const limits *l) {
    const unsigned corners = 1U << rank, along = 1U << axis, order = order_of(axes);
    const unsigned across = axes & ~along;
    EOS_UNROLL
    for (unsigned k = 0; k < corners; k++) {
        const double onwards = k & along ? -sign : sign, weight = onwards * c->reach[k][axes];
        if (order == 1) {
            const double room = onwards * (c->control[k ^ along][0] - c->control[k][0]) *
                                (1 - slope_share[rank]) / (double)(rank - 1);
            double *limit = (weight > 0 ? l->fall : l->rise)[axis] + c->node[k];
            if (!(k & along))
                *limit = least(*limit, room / fabs(weight));
            continue;
        }
        EOS_UNROLL
        for (unsigned row = 0; row < corners; row++) {
            if ((row & (across | along)) != across)
                continue;
            const double next = c->control[k][row | along];
            const double behind = onwards * (next - c->control[k][row]);
            const double ahead = onwards * (c->control[k ^ along][row] - next);
            const double own_terms = choose(order_of(row), order - 1);
            const double share = greatest(ahead, 0) / (own_terms + choose(order_of(row), order));
            if (axes & along) {
                keep_above(&f->planes[axes][c->node[k]], weight, behind / own_terms);
                keep_above(&f->planes[axes][c->node[k]], -weight, share);
            } else {
                const bool falls = sign * c->reach[k][axes] > 0;
                double *limit = (falls ? l->fall : l->rise)[axis] + c->node[k & ~along];
                *limit = least(*limit, share / fabs(weight));
            }
        }
    }
}

EOS_INLINE void constrain_cell(const eos_field_grid *f, unsigned rank, unsigned axes, const cell *c,
                               const limits *l) {
    if (order_of(axes) > 1)
        keep_in_range(f, rank, axes, c);
    EOS_UNROLL
    for (unsigned axis = 0; axis < rank; axis++) {
        const unsigned along = 1U << axis;
        /* A plain slope along this very axis was limited when it was estimated. */
        if (axes == along)
            continue;
        bool rises = true, falls = true;
        const unsigned corners = 1U << rank;
        EOS_UNROLL
        for (unsigned k = 0; k < corners; k++)
            if (k & along) {
                rises &= c->value[k] >= c->value[k ^ along];
                falls &= c->value[k] <= c->value[k ^ along];
            }
        EOS_KEEP_LOOP
        for (int sign = rises ? 1 : -1; sign >= (falls ? -1 : 1); sign -= 2)
            keep_monotone(f, rank, axes, axis, sign, c, l);
    }
}

/* Visits the cells in the order in which they are stored. */
EOS_INLINE void constrain_cells(const eos_field_grid *f, unsigned rank, unsigned axes,
                                const limits *l) {
    const bool last_is_fastest = f->strides[rank - 1] == 1;
    size_t index[EOS_MAX_RANK] = {0};
    for (unsigned carries = 0; carries < rank;) {
        cell c;
        if (load_cell(f, rank, index, order_of(axes), &c))
            constrain_cell(f, rank, axes, &c, l);
        for (carries = 0; carries < rank; carries++) {
            const unsigned a = last_is_fastest ? rank - 1 - carries : carries;
            if (++index[a] + 1 < f->counts[a])
                break;
            index[a] = 0;
        }
    }
}

static void constrain_plane(const eos_field_grid *f, unsigned axes, const limits *l) {
    EOS_UNROLL
    for (unsigned rank = 2; rank <= EOS_MAX_RANK; rank++) {
        EOS_UNROLL
        for (unsigned each = 1; each < CORNERS; each++)
            if (each < 1U << rank && f->rank == rank && axes == each)
                constrain_cells(f, rank, each, l);
    }
}

/* Shrinks two slopes as little as it takes for *high - *low <= limit. */
static bool relax(double *low, double *high, double limit) {
    if (*high - *low <= limit + 0x1p-50 * greatest(fabs(*low), fabs(*high)))
        return false;
    const double was = *high - *low;
    if (*low >= 0) {
        *high = *low + limit;
    } else if (*high <= 0) {
        *low = *high - limit;
    } else {
        *low *= limit / was;
        *high *= limit / was;
    }
    return *high - *low < was;
}

/* Sweeps up and down each axis until every edge is within its limits. One round is enough when
 * only one axis has any. */
static void relax_plane(const eos_field_grid *f, unsigned axes, const limits *l) {
    double *plane = f->planes[axes];
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t axis = 0; axis < f->rank; axis++) {
            if (!l->rise[axis])
                continue;
            const size_t stride = f->strides[axis], edges = f->node_count - stride;
            for (size_t step = 0; step < 2 * edges; step++) {
                const size_t node = step < edges ? step : 2 * edges - 1 - step;
                changed |= relax(&plane[node], &plane[node + stride], l->rise[axis][node]);
                changed |= relax(&plane[node + stride], &plane[node], l->fall[axis][node]);
            }
        }
    }
}

static void finish_plane(const eos_field_grid *f, unsigned axes, double *scratch) {
    estimate_plane(f, axes);
    if (f->rank == 1)
        return;

    limits l = {{NULL}, {NULL}};
    for (size_t axis = 0; axis < f->rank; axis++) {
        if (axes >> axis & 1)
            continue;
        for (size_t i = 0; i < 2 * f->node_count; i++)
            scratch[i] = INFINITY;
        l.rise[axis] = scratch;
        l.fall[axis] = scratch + f->node_count;
        scratch += 2 * f->node_count;
    }
    constrain_plane(f, axes, &l);
    relax_plane(f, axes, &l);
}

eos_status eos_prepare_slopes(const eos_field_grid *field) {
    const size_t count = 2 * (field->rank - 1) * field->node_count + 1;
    double *scratch = calloc(count, sizeof *scratch);
    if (!scratch)
        return EOS_FAIL_MEMORY("preparing slopes");
    eos_pages_prefer_huge(scratch, count * sizeof *scratch);
    for (unsigned order = 1; order <= field->rank; order++)
        for (unsigned axes = 1; axes < 1U << field->rank; axes++)
            if (order_of(axes) == order)
                finish_plane(field, axes, scratch);
    free(scratch);
    return EOS_SUCCESS;
}
