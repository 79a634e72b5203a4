/* The patches of the consistent method; see detail/model/consistent.h.
 *
 * A node needs the nine derivatives of a up to the second in both x = ln rho and T. P, e and s give
 * three. The others are taken from the table if it stores them, and otherwise from polynomials
 * through neighbouring nodes, which are of the fourth order or more on any grid.
 *
 * The table is never refitted to make it stable: a convex fit would move P at the nodes of real
 * tables by up to tens of per cent. */
#include "fluid.h"

#include "backend/tuning.h"
#include "error.h"
#include "thermo/thermo.h"

#include <eos/detail/model/consistent.h>

#include <math.h>
#include <stdlib.h>

enum { STENCIL = 7, DOUBLE_STENCIL = 4, TERMS = EOS_DETAIL_QUINTIC_TERMS };

/* by[i][j] is differentiated i times by x and j times by T. */
typedef struct node {
    double by[3][3];
    int sort; /* a stencil keeps to nodes of one sort */
} node;

enum { HOLE, STORED, CONTINUED };

typedef struct work {
    const eos_fluid_work *fluid;
    size_t counts[2], steps[2]; /* by direction, among the nodes here */
    node *nodes;
    const double *x[2]; /* T and ln rho */
} work;

/* From node `from` to node `to`, in T or in x. */
static double distance(const work *w, size_t dir, size_t from, size_t to) {
    const double *x = w->fluid->axes[dir]->values;
    return dir == EOS_DETAIL_ALONG_T ? x[to] - x[from] : eos_detail_log_ratio(x[to], x[from], 0);
}

static size_t table_node(const work *w, size_t k) {
    return k % w->counts[0] * w->fluid->strides[0] + k / w->counts[0] * w->fluid->strides[1];
}

static void read_nodes(const work *w) {
    const eos_fluid_work *f = w->fluid;
    for (size_t k = 0; k < w->counts[0] * w->counts[1]; k++) {
        const size_t at = table_node(w, k);
        const double T = f->axes[0]->values[k % w->counts[0]] - f->fluid->absolute_zero,
                     rho = f->axes[1]->values[k / w->counts[0]],
                     s = f->s->values[at] * f->fluid->entropy_scale;
        node *n = &w->nodes[k];
        *n = (node){{{NAN, NAN, NAN}, {NAN, NAN, NAN}, {NAN, NAN, NAN}}, HOLE};
        if (rho <= 0 || !isfinite(f->P->values[at]) || !isfinite(f->e->values[at]) || !isfinite(s))
            continue;
        n->by[0][0] = f->e->values[at] - T * s;
        n->by[0][1] = -s;
        n->by[1][0] = f->P->values[at] * f->fluid->pressure_scale / rho;
        n->sort = f->single_phase && f->single_phase->is_continued[at] ? CONTINUED : STORED;
    }
}

/* The factor from a field's units to those of e over these powers of density and T, or NaN. */
static double stored_scale(const eos_fluid_work *f, const eos_variable *field, int by_rho,
                           int by_T) {
    eos_unit own, e, rho, T;
    if (!*field->units && !*f->e->units)
        return 1;
    if (!eos_unit_parse(&own, field->units, NULL) || !eos_unit_parse(&e, f->e->units, "e") ||
        !eos_unit_parse(&rho, f->axes[1]->units, "rho") ||
        !eos_unit_parse(&T, f->axes[0]->units, "T") || own.temperature != -by_T ||
        own.mass != e.mass - by_rho * rho.mass || own.length != e.length - by_rho * rho.length)
        return NAN;
    return own.factor * pow(rho.factor, by_rho) * pow(T.factor, by_T) / e.factor;
}

/* Takes a derivative from a stored field, once those of a lower order in x are known. */
static void read_stored(const work *w, const char *name, int by_rho, int by_T) {
    const eos_fluid_work *f = w->fluid;
    const eos_variable *field = eos_table_lookup(f->table, name);
    const double scale = field ? stored_scale(f, field, by_rho, by_T - (*name == 'c')) : NAN;
    /* Inside a stored curve such a field holds the mixture's values. */
    if (isnan(scale) || f->single_phase)
        return;
    for (size_t k = 0; k < w->counts[0] * w->counts[1]; k++) {
        node *n = &w->nodes[k];
        const double T = f->axes[0]->values[k % w->counts[0]] - f->fluid->absolute_zero,
                     rho = f->axes[1]->values[k / w->counts[0]];
        double y = field->values[table_node(w, k)] * scale;
        if (*name == 'c')
            y = T > 0 && isgreater(y, 0) ? -y / T : NAN;
        y = by_rho == 2 ? y * rho * rho + n->by[1][by_T] : by_rho == 1 ? y * rho : y;
        if (n->sort != HOLE && isnan(n->by[by_rho][by_T]) && isfinite(y))
            n->by[by_rho][by_T] = y;
    }
}

/* Nodes that are only a rounding error apart would turn that error into a slope. */
static bool goes_on(const work *w, size_t dir, const node *line, size_t from, size_t to) {
    const double *x = w->fluid->axes[dir]->values;
    return line[to * w->steps[dir]].sort == line[from * w->steps[dir]].sort &&
           fabs(x[to] - x[from]) > 1e-9 * fabs(x[to]);
}

typedef struct estimate {
    double value, error;
} estimate;

/* Lists node k and its nearest neighbours on its line, and returns how many there are. */
static size_t find_stencil(const work *w, size_t dir, size_t k, size_t most, size_t *stencil) {
    const size_t at = dir ? k / w->counts[0] : k % w->counts[0];
    const node *line = w->nodes + (k - at * w->steps[dir]);
    const double *x = w->x[dir];
    size_t first = at, last = at, count = 0;
    for (stencil[count++] = at; count < most; count++) {
        const bool down = first > 0 && goes_on(w, dir, line, first, first - 1),
                   up = last + 1 < w->counts[dir] && goes_on(w, dir, line, last, last + 1);
        if (!down && !up)
            break;
        /* A tie goes down however it is rounded, so that units do not change the stencil. */
        const bool takes_down =
            down && (!up || x[at] - x[first - 1] <= (x[last + 1] - x[at]) * (1 + 1e-9));
        stencil[count] = takes_down ? --first : ++last;
    }
    return count;
}

/* by[i][j] at node k, from Newton's polynomial along a direction through the derivative before it,
 * or with `copies` 2 through the two before it. Its last term tells its error. */
static estimate differentiate(const work *w, size_t k, int i, int j, size_t dir, int copies) {
    size_t stencil[STENCIL];
    const size_t count =
        find_stencil(w, dir, k, copies == 2 ? DOUBLE_STENCIL : STENCIL, stencil) * (size_t)copies;
    const int di = dir == EOS_DETAIL_ALONG_RHO, dj = !di;
    const node *line = w->nodes + (k - stencil[0] * w->steps[dir]), *at[2 * STENCIL];
    double z[2 * STENCIL], differences[2 * STENCIL];
    for (size_t m = 0; m < count; m++) {
        at[m] = line + stencil[m / (size_t)copies] * w->steps[dir];
        z[m] = w->x[dir][stencil[m / (size_t)copies]] - w->x[dir][stencil[0]];
        differences[m] = at[m]->by[i - copies * di][j - copies * dj];
    }
    estimate sum = {0, INFINITY};
    double factor = copies;
    for (size_t order = 1; order < count; order++) {
        for (size_t m = count - 1; m >= order; m--)
            differences[m] = at[m] == at[m - order]
                                 ? at[m]->by[i - di][j - dj]
                                 : (differences[m] - differences[m - 1]) / (z[m] - z[m - order]);
        if (order < (size_t)copies)
            continue;
        sum.error = fabs(factor * differences[order]);
        sum.value += factor * differences[order];
        factor *= -z[order];
    }
    return sum;
}

/* Fills in by[i][j] where the table has not. A mixed derivative can be had along either direction,
 * and is taken along the one that resolves it better. */
static void complete(const work *w, const char *name, int i, int j) {
    read_stored(w, name, i, j);
    for (size_t k = 0; k < w->counts[0] * w->counts[1]; k++) {
        node *n = &w->nodes[k];
        if (n->sort == HOLE || !isnan(n->by[i][j]))
            continue;
        estimate best = differentiate(w, k, i, j, j == 0, i == 0 || j == 0 ? 2 : 1);
        if (i > 0 && j > 0) {
            const estimate other = differentiate(w, k, i, j, EOS_DETAIL_ALONG_RHO, 1);
            best = other.error < best.error ? other : best;
        }
        n->by[i][j] = best.value;
    }
}

static void complete_nodes(const work *w) {
    if (!eos_table_lookup(w->fluid->table, "d2a/dT2"))
        read_stored(w, "cv", 0, 2);
    complete(w, "d2a/dT2", 0, 2);
    complete(w, "d2a/drho2", 2, 0);
    complete(w, "d2a/drhodT", 1, 1);
    complete(w, "d3a/drho2dT", 2, 1);
    complete(w, "d3a/drhodT2", 1, 2);
    complete(w, "d4a/drho2dT2", 2, 2);
}

/* The quintic in a weight that has these values and derivatives at the ends of a cell. */
static void fit_quintic(const double *start, const double *end, double width, double *terms) {
    const double slope = start[1] * width, bend = start[2] * width * width / 2;
    const double gap = (end[0] - start[0]) - slope - bend,
                 slope_gap = (end[1] - start[1]) * width - 2 * bend,
                 bend_gap = (end[2] - start[2]) * width * width / 2;
    terms[0] = start[0];
    terms[1] = slope;
    terms[2] = bend;
    terms[3] = 10 * gap - 4 * slope_gap + bend_gap;
    terms[4] = -15 * gap + 7 * slope_gap - 2 * bend_gap;
    terms[5] = 6 * gap - 3 * slope_gap + bend_gap;
}

/* The last node of an axis starts a cell that runs back to the one before. */
static size_t other_end(const work *w, size_t dir, size_t at) {
    return at + 1 < w->counts[dir] ? at + 1 : at - 1;
}

static void make_patch(const work *w, size_t i, size_t j, double height,
                       eos_detail_quintic_patch *patch) {
    const size_t rows[] = {i, other_end(w, 1, i)}, next = other_end(w, 0, j);
    double in_T[2][3][TERMS];
    for (size_t side = 0; side < 2; side++)
        for (size_t order = 0; order < 3; order++)
            fit_quintic(w->nodes[rows[side] * w->steps[1] + j].by[order],
                        w->nodes[rows[side] * w->steps[1] + next].by[order],
                        distance(w, 0, j, next), in_T[side][order]);
    for (size_t power = 0; power < TERMS; power++) {
        double ends[2][3], in_x[TERMS];
        for (size_t k = 0; k < 6; k++)
            ends[k / 3][k % 3] = in_T[k / 3][k % 3][power];
        fit_quintic(ends[0], ends[1], height, in_x);
        for (size_t k = 0; k < TERMS; k++)
            patch->terms[power][k] = isfinite(in_x[TERMS - 1]) ? in_x[k] : NAN;
    }
}

eos_status eos_fluid_add_free_energy(const eos_fluid_work *fluid) {
    const size_t columns = fluid->axes[0]->count, rows = fluid->axes[1]->count;
    EOS_TRY(eos_block_reserve(fluid->block, rows * columns * sizeof(eos_detail_quintic_patch),
                              EOS_TUNE_CACHE_LINE, &fluid->fluid->free_energy));
    node *nodes = calloc(rows, columns * sizeof *nodes + sizeof(double));
    if (!nodes)
        return EOS_FAIL_MEMORY("the free energy");
    double *logs = (double *)(nodes + rows * columns);
    for (size_t i = 0; i < rows; i++)
        logs[i] = eos_detail_log(fmax(fluid->axes[1]->values[i], EOS_DETAIL_TINY));
    const work w = {fluid, {columns, rows}, {1, columns}, nodes, {fluid->axes[0]->values, logs}};
    read_nodes(&w);
    complete_nodes(&w);
    eos_detail_quintic_patch *patch =
        (eos_detail_quintic_patch *)(fluid->block->bytes + fluid->fluid->free_energy);
    for (size_t i = 0; i < rows; i++) {
        const double height =
            fluid->axes[1]->values[i] > 0 ? distance(&w, 1, i, other_end(&w, 1, i)) : NAN;
        for (size_t j = 0; j < columns; j++)
            make_patch(&w, i, j, height, patch++);
    }
    free(w.nodes);
    return EOS_SUCCESS;
}
