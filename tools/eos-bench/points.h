/* The per-point code that the benchmark runs on both a CPU and a GPU: drawing points, and the
 * baselines that do without libeos. */
#ifndef EOS_BENCH_POINTS_H
#define EOS_BENCH_POINTS_H

#include <eos/plan.h>
#include <eos/rng.h>

#include <math.h>

typedef enum bench_order {
    ORDER_LOG_UNIFORM,
    ORDER_UNIFORM,
    ORDER_ANY_CELL,
    ORDER_NOWHERE /* NaN, so that a result that nothing wrote shows */
} bench_order;

typedef struct bench_draw {
    bench_order order;
    int coherent;
    uint32_t axis, node_count;
    const double *nodes;
} bench_draw;

EOS_INLINE double bench_coordinate(const bench_draw *draw, size_t k) {
    if (draw->order == ORDER_NOWHERE)
        return NAN;
    const uint32_t counter[4] = {(uint32_t)k, (uint32_t)(k >> 32), draw->axis, 0}, key[2] = {1, 0};
    uint32_t words[4];
    eos_philox4x32(counter, key, words);
    const double rate = draw->axis == 0 ? 0.001 : draw->axis == 1 ? 0.0007 : 0.0004;
    const double part = draw->coherent ? 0.5 + 0.49 * sin(rate * (double)k + draw->axis)
                                       : (words[0] + 0.5) * 0x1p-32;
    const double low = draw->nodes[0], high = draw->nodes[draw->node_count - 1];
    if (draw->order != ORDER_ANY_CELL)
        return draw->order == ORDER_UNIFORM ? low + (high - low) * part
                                            : low * exp(part * log(high / low));
    const double position = part * (draw->node_count - 1), cell = floor(position);
    const double *ends = draw->nodes + (size_t)cell;
    return ends[0] + (ends[1] - ends[0]) * (position - cell);
}

EOS_INLINE void bench_store(const eos_array *array, size_t k, double value) {
    void *element = (char *)array->data + (ptrdiff_t)k * array->stride;
    if (array->type == EOS_TYPE_FLOAT)
        *(float *)element = (float)value;
    else
        *(double *)element = value;
}

/* The lookup that codes write for themselves, on a grid that is even in x or in log10 x. Each field
 * is an array with the first axis fastest, and has its own grid and its own search; only the
 * logarithms are shared. An inverse bisects the indices of the second axis. */
typedef struct bench_field {
    int counts[3];
    double lows[3], per_step[3];
    const double *values;
} bench_field;

/* The forms are constants where they are used, as they would be in a code's own kernel. */
enum { PLAIN_LOG = 1, PLAIN_RANK_3 = 2, PLAIN_INVERSE = 4, PLAIN_ONE_SEARCH = 8 };

#define PLAIN_FORMS(X)                                                                             \
    X(0)                                                                                           \
    X(PLAIN_LOG)                                                                                   \
    X(PLAIN_LOG | PLAIN_RANK_3)                                                                    \
    X(PLAIN_LOG | PLAIN_RANK_3 | PLAIN_INVERSE)                                                    \
    X(PLAIN_LOG | PLAIN_RANK_3 | PLAIN_ONE_SEARCH)                                                 \
    X(PLAIN_LOG | PLAIN_RANK_3 | PLAIN_INVERSE | PLAIN_ONE_SEARCH)

typedef struct bench_plain {
    int rank, outputs, form;
    bench_field fields[3]; /* one for each output; an inverse's first is the field that is given */
    const double *in[3];
    double *out[3];
    size_t count;
} bench_plain;

typedef struct bench_place {
    int cell[3];
    double t[3];
} bench_place;

EOS_INLINE bench_place bench_plain_search(const bench_field *f, int rank, const double *x) {
    bench_place place = {{0, 0, 0}, {0, 0, 0}};
    EOS_UNROLL
    for (int a = 0; a < rank; a++) {
        const double position = (x[a] - f->lows[a]) * f->per_step[a];
        const int cell = (int)position;
        place.cell[a] = cell < 0 ? 0 : cell > f->counts[a] - 2 ? f->counts[a] - 2 : cell;
        place.t[a] = position - place.cell[a];
    }
    return place;
}

EOS_INLINE double bench_plain_row(const bench_field *grid, int rank, const double *values,
                                  const bench_place *place, int row) {
    const int corner = (place->cell[2] * grid->counts[1] + row) * grid->counts[0] + place->cell[0];
    const int layer = grid->counts[0] * grid->counts[1];
    const double *f = values + corner;
    const double near = fma(place->t[0], f[1] - f[0], f[0]);
    if (rank == 2)
        return near;
    return fma(place->t[2], fma(place->t[0], f[layer + 1] - f[layer], f[layer]) - near, near);
}

/* Moves the place to where the field has this value, and returns the logarithm of T there. */
EOS_INLINE double bench_plain_invert(const bench_field *f, int rank, double value,
                                     bench_place *place) {
    int low = 0;
    for (int high = f->counts[1] - 1; high - low > 1;) {
        const int middle = (low + high) / 2;
        const int below = bench_plain_row(f, rank, f->values, place, middle) <= value;
        low = below ? middle : low;
        high = below ? high : middle;
    }
    const double start = bench_plain_row(f, rank, f->values, place, low);
    place->cell[1] = low;
    place->t[1] = (value - start) / (bench_plain_row(f, rank, f->values, place, low + 1) - start);
    return f->lows[1] + (low + place->t[1]) / f->per_step[1];
}

/* Rank 2 has one output, and rank 3 three. They are stored last, so that no load waits for a store
 * that might have changed the table. */
EOS_INLINE void bench_plain_point(const bench_plain *p, int form, size_t k) {
    const int rank = form & PLAIN_RANK_3 ? 3 : 2, outputs = rank == 3 ? 3 : 1;
    const int inverse = (form & PLAIN_INVERSE) != 0;
    double x[3] = {p->in[0][k], inverse ? 0 : p->in[1][k], rank > 2 ? p->in[2][k] : 0}, out[3];
    x[0] = form & PLAIN_LOG ? log10(x[0]) : x[0];
    x[1] = form & PLAIN_LOG && !inverse ? log10(x[1]) : x[1];
    bench_place place = bench_plain_search(&p->fields[0], rank, x);
    if (inverse) {
        x[1] = bench_plain_invert(&p->fields[0], rank, p->in[1][k], &place);
        out[0] = exp(2.302585092994046 * x[1]);
    }
    EOS_UNROLL
    for (int i = inverse; i < outputs; i++) {
        const bench_field *grid = &p->fields[form & PLAIN_ONE_SEARCH ? 0 : i];
        if (i > 0 && !(form & PLAIN_ONE_SEARCH))
            place = bench_plain_search(grid, rank, x);
        const double *values = p->fields[i].values;
        const double start = bench_plain_row(grid, rank, values, &place, place.cell[1]);
        const double end = bench_plain_row(grid, rank, values, &place, place.cell[1] + 1);
        out[i] = fma(place.t[1], end - start, start);
    }
    EOS_UNROLL
    for (int i = 0; i < outputs; i++)
        p->out[i][k] = out[i];
}

#endif
