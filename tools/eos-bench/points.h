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

/* The lookup that codes write for themselves, on a grid that is even in x or in log10 x: each field
 * in its own array with the first axis fastest, and an inverse by bisecting the second's indices.
 */
typedef struct bench_plain {
    int rank, outputs, is_log, inverse;
    int counts[3];
    double lows[3], per_step[3];
    const double *key, *fields[3];
    const double *in[3];
    double *out[3];
    size_t count;
} bench_plain;

EOS_INLINE int bench_plain_cell(const bench_plain *p, int axis, double x, double *t) {
    const double position =
        ((p->is_log && axis < 2 ? log10(x) : x) - p->lows[axis]) * p->per_step[axis];
    int cell = (int)position;
    cell = cell < 0 ? 0 : cell > p->counts[axis] - 2 ? p->counts[axis] - 2 : cell;
    *t = position - cell;
    return cell;
}

EOS_INLINE double bench_plain_row(const bench_plain *p, int rank, const double *field,
                                  const int *cell, int row, const double *t) {
    const double *f = field + (cell[2] * p->counts[1] + row) * p->counts[0] + cell[0];
    const double near = fma(t[0], f[1] - f[0], f[0]);
    if (rank == 2)
        return near;
    f += p->counts[0] * p->counts[1];
    return fma(t[2], fma(t[0], f[1] - f[0], f[0]) - near, near);
}

/* rank and inverse repeat p's, as constants. */
EOS_INLINE void bench_plain_point(const bench_plain *p, int rank, int inverse, size_t k) {
    const double x[3] = {p->in[0][k], p->in[1][k], rank > 2 ? p->in[2][k] : 0};
    int cell[3] = {0, 0, 0};
    double t[3] = {0, 0, 0};
    cell[0] = bench_plain_cell(p, 0, x[0], &t[0]);
    if (rank > 2)
        cell[2] = bench_plain_cell(p, 2, x[2], &t[2]);
    if (inverse) {
        for (int high = p->counts[1] - 1; high - cell[1] > 1;) {
            const int middle = (cell[1] + high) / 2;
            const int below = bench_plain_row(p, rank, p->key, cell, middle, t) <= x[1];
            cell[1] = below ? middle : cell[1];
            high = below ? high : middle;
        }
        const double start = bench_plain_row(p, rank, p->key, cell, cell[1], t);
        t[1] = (x[1] - start) / (bench_plain_row(p, rank, p->key, cell, cell[1] + 1, t) - start);
        p->out[0][k] = exp(2.302585092994046 * (p->lows[1] + (cell[1] + t[1]) / p->per_step[1]));
    } else {
        cell[1] = bench_plain_cell(p, 1, x[1], &t[1]);
    }
    EOS_UNROLL
    for (int i = inverse; i < 3; i++)
        if (i < p->outputs) {
            const double start = bench_plain_row(p, rank, p->fields[i], cell, cell[1], t);
            const double end = bench_plain_row(p, rank, p->fields[i], cell, cell[1] + 1, t);
            p->out[i][k] = fma(t[1], end - start, start);
        }
}

/* The ceiling: the same reads and writes, and no lookup. */
EOS_INLINE void bench_ceiling_point(const bench_plain *p, size_t k) {
    const double sum = p->in[0][k] + p->in[1][k] + (p->rank > 2 ? p->in[2][k] : 0);
    EOS_UNROLL
    for (int i = 0; i < 3; i++)
        if (i < p->outputs)
            p->out[i][k] = sum;
}

#endif
