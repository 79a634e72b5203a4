/* A fluid's guesses: T and density on a grid of the two given variables; see detail/solve/fluid.h.
 *
 * Each cell of the table is sampled, and offers its linear inverse to the guesses that it covers.
 * Of several roots, at least one lies where the Jacobian of the given variables does not have its
 * usual sign. So a cell with such a sample marks the squares that it covers as doubtful. */
#include "fluid.h"

#include "backend/tuning.h"
#include "error.h"
#include "nodes.h"
#include "ranges.h"

#include <eos/detail/solve/fluid_scan.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_KEYS = EOS_TUNE_FLUID_GUESSES,
    MOST_SORTED = 4096, /* values from which the keys are chosen */
    MOST_COVERED = 2048 /* guesses that one cell makes an offer to */
};

/* In cells: how far a linear inverse is trusted. */
#define FARTHEST 8

typedef struct cell {
    double low[2], high[2]; /* of the given variables */
    double x[2];            /* of the sample that makes the offers, */
    eos_detail_local key[2];
    bool offers; /* if there is one */
    bool boils;
    unsigned signs; /* of the Jacobian: 1 if ever positive, 2 if ever negative, and 4 if ever 0 */
} cell;

typedef struct builder {
    const eos_fluid_work *work;
    eos_detail_fluid_place place;
    size_t columns, count; /* of cells: along T, and in all */
    cell *cells;
    long votes[3]; /* for each sense */
    double keys[2][MOST_KEYS];
    size_t key_counts[2];
    eos_detail_guess *guesses;
    float *distances; /* of the best offer to each */
    /* Of the cells that are doubtful, and that boil: how their number changes from each square on.
     */
    int32_t *doubts, *boils;
} builder;

static double node_of(const builder *b, size_t dir, size_t cell_number, size_t side) {
    return b->work->axes[dir]
        ->values[(dir ? cell_number / b->columns : cell_number % b->columns) + side];
}

static bool look_at(eos_detail_fluid_place *place, double T, double rho) {
    place->x[0] = T;
    place->x[1] = fmax(rho, place->fluid->least_density);
    eos_detail_fluid_at(place);
    return eos_detail_read_keys(place);
}

static long sign_of(double x) {
    return (x > 0) - (x < 0);
}

/* The middle comes first. A bilinear cell needs only its corners after that. */
static const double samples[][2] = {{.5, .5},     {.001, .001}, {.001, .999},
                                    {.999, .001}, {.999, .999}, {.5, .001},
                                    {.5, .999},   {.001, .5},   {.999, .5}};

static void survey_cell(builder *b, size_t number) {
    const eos_detail_fluid *f = b->work->fluid;
    const eos_detail_fluid_place *at = &b->place;
    const bool has_P = eos_detail_is_given(f, 1, EOS_DETAIL_FLUID_P);
    const size_t count = f->free_energy || (b->work->grid->uses & EOS_USES_CUBIC) ? 9 : 5;
    cell *c = &b->cells[number];
    *c = (cell){.low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
    for (size_t k = 0; k < count; k++) {
        double x[2];
        for (size_t dir = 0; dir < 2; dir++)
            x[dir] = eos_detail_lerp(node_of(b, dir, number, 0), node_of(b, dir, number, 1),
                                     samples[k][dir]);
        if (!look_at(&b->place, x[0], x[1]))
            continue;
        for (size_t dir = 0; dir < 2; dir++) {
            c->low[dir] = fmin(c->low[dir], at->key[dir].value);
            c->high[dir] = fmax(c->high[dir], at->key[dir].value);
            b->votes[dir] += sign_of(at->key[dir].slope[dir]);
        }
        const long sign = sign_of(eos_detail_key_jacobian(at));
        b->votes[2] += sign;
        c->boils |= at->is_mixed != 0;
        /* The plateau of P and T is known to the solver, and so is any mixture at a given P. */
        if (!(at->is_mixed && has_P && !eos_detail_is_solved(f, 0)))
            c->signs |= sign > 0 ? 1 : sign < 0 ? 2 : 4;
        if (c->offers || sign == 0 || (at->is_mixed && has_P))
            continue;
        c->offers = true;
        for (size_t dir = 0; dir < 2; dir++)
            c->x[dir] = at->x[dir], c->key[dir] = at->key[dir];
    }
}

/* So that about as many cells lie between each two keys. */
static void choose_keys(builder *b, size_t dir) {
    double sorted[MOST_SORTED + 2], least = INFINITY, greatest = -INFINITY;
    size_t count = 0, offered = 0, seen = 0;
    for (size_t k = 0; k < b->count; k++)
        offered += b->cells[k].offers;
    for (const cell *c = b->cells; c < b->cells + b->count; c++) {
        least = fmin(least, c->low[dir]);
        greatest = fmax(greatest, c->high[dir]);
        /* By the golden ratio, which no row of the table is in step with. */
        if (c->offers && count < MOST_SORTED &&
            fmod((double)seen++ * 0.6180339887498949, 1) * (double)offered < MOST_SORTED)
            sorted[count++] = c->key[dir].value;
    }
    sorted[count++] = fmax(least, -EOS_DETAIL_FLUID_REACH);
    sorted[count++] = fmin(greatest, EOS_DETAIL_FLUID_REACH);
    qsort(sorted, count, sizeof *sorted, eos_compare_doubles);
    const size_t wanted = (size_t)fmin(MOST_KEYS, 2 * sqrt((double)b->count) + 2);
    double *keys = b->keys[dir];
    size_t kept = 0;
    for (size_t k = 0; k < wanted; k++) {
        const double key = sorted[k * (count - 1) / (wanted - 1)];
        if (isfinite(key) && (kept == 0 || key - keys[kept - 1] > 1e-9 * fabs(key) + 1e-150))
            keys[kept++] = key;
    }
    if (kept < 2)
        keys[0] = 0, keys[1] = 1, kept = 2;
    b->key_counts[dir] = kept;
}

static float to_float(double x) {
    return (float)fmin(fmax(x, FLT_MIN), FLT_MAX);
}

static void offer(builder *b, size_t number, size_t i, size_t j) {
    const cell *c = &b->cells[number];
    const double *u = c->key[0].slope, *v = c->key[1].slope, jacobian = u[0] * v[1] - u[1] * v[0];
    const double du = b->keys[0][i] - c->key[0].value, dv = b->keys[1][j] - c->key[1].value;
    const double steps[] = {(du * v[1] - dv * u[1]) / jacobian, (dv * u[0] - du * v[0]) / jacobian};
    double distance = 0, x[2];
    for (size_t dir = 0; dir < 2; dir++) {
        const double low = node_of(b, dir, number, 0), width = node_of(b, dir, number, 1) - low;
        distance = fmax(distance, fabs((c->x[dir] + steps[dir] - low) / width - 0.5));
        x[dir] = c->x[dir] + fmin(fmax(steps[dir], -FARTHEST * width), FARTHEST * width);
    }
    const size_t at = i * b->key_counts[1] + j;
    if (!isless(to_float(distance), b->distances[at]))
        return;
    b->distances[at] = to_float(distance);
    b->guesses[at] = (eos_detail_guess){to_float(x[0] - b->work->fluid->absolute_zero),
                                        to_float(fmax(x[1], c->x[1] / 4))};
}

static void cover(builder *b, size_t number) {
    const cell *c = &b->cells[number];
    size_t first[2], end[2]; /* of the squares */
    if (!c->signs)
        return;
    for (size_t dir = 0; dir < 2; dir++) {
        const double margin = (c->high[dir] - c->low[dir]) / 8;
        const uint32_t squares = (uint32_t)b->key_counts[dir] - 1;
        first[dir] = eos_detail_find_interval(b->keys[dir], squares, c->low[dir] - margin);
        end[dir] = eos_detail_find_interval(b->keys[dir], squares, c->high[dir] + margin) + 1;
    }
    for (size_t corner = 0; corner < 4; corner++) {
        const size_t at =
            (corner & 1 ? end : first)[0] * b->key_counts[1] + (corner & 2 ? end : first)[1];
        const int change = corner % 3 ? -1 : 1;
        b->doubts[at] += c->signs != (b->work->fluid->jacobian_sense > 0 ? 1U : 2U) ? change : 0;
        b->boils[at] += c->boils ? change : 0;
    }
    if (!c->offers || (end[0] - first[0]) * (end[1] - first[1]) > MOST_COVERED)
        return;
    for (size_t i = first[0]; i <= end[0]; i++)
        for (size_t j = first[1]; j <= end[1]; j++)
            offer(b, number, i, j);
}

/* A guess without an offer takes that of the nearest on its line. */
static void fill_line(builder *b, size_t start, size_t step, size_t count) {
    for (size_t k = 0, before = count; k <= count; k++) {
        if (k < count && isinf(b->distances[start + k * step]))
            continue;
        for (size_t m = before == count ? 0 : before + 1; m < k && (k < count || before < count);
             m++) {
            const size_t from = before < count && (k == count || m - before <= k - m) ? before : k;
            b->guesses[start + m * step] = b->guesses[start + from * step];
            b->distances[start + m * step] = FLT_MAX;
        }
        before = k;
    }
}

/* Turns changes into totals. */
static void sum_up(int32_t *counts, size_t rows, size_t width) {
    for (size_t i = 0; i < rows; i++) {
        int32_t along = 0;
        for (size_t at = i * width; at < (i + 1) * width; at++) {
            along += counts[at];
            counts[at] = along + (i ? counts[at - width] : 0);
        }
    }
}

static void fill_guesses(builder *b) {
    const size_t rows = b->key_counts[0], width = b->key_counts[1];
    for (size_t at = 0; at < rows * width; at++)
        b->guesses[at] = (eos_detail_guess){FLT_MIN, FLT_MIN}, b->distances[at] = INFINITY;
    for (size_t number = 0; number < b->count; number++)
        cover(b, number);
    for (size_t j = 0; j < width; j++)
        fill_line(b, j, width, rows);
    for (size_t i = 0; i < rows; i++)
        fill_line(b, i * width, 1, width);
    sum_up(b->doubts, rows, width);
    sum_up(b->boils, rows, width);
    for (size_t at = 0; at < rows * width; at++) {
        b->guesses[at].rho *= b->doubts[at] ? -1.0F : 1.0F;
        b->guesses[at].T *= b->boils[at] ? -1.0F : 1.0F;
    }
}

static eos_status build(builder *b) {
    eos_detail_fluid *f = b->work->fluid;
    b->cells = malloc(b->count * sizeof *b->cells);
    b->guesses = malloc(sizeof *b->guesses * MOST_KEYS * MOST_KEYS);
    b->distances = malloc(sizeof *b->distances * MOST_KEYS * MOST_KEYS);
    b->doubts = calloc((size_t)2 * MOST_KEYS * MOST_KEYS, sizeof *b->doubts);
    if (!b->cells || !b->guesses || !b->distances || !b->doubts)
        return EOS_FAIL_MEMORY("the guesses");
    b->boils = b->doubts + (size_t)MOST_KEYS * MOST_KEYS;
    for (size_t number = 0; number < b->count; number++)
        survey_cell(b, number);
    f->jacobian_sense = b->votes[2] < 0 ? -1 : 1;
    for (size_t dir = 0; dir < 2; dir++) {
        f->senses[dir] = b->votes[dir] < 0 ? -1 : 1;
        choose_keys(b, dir);
        f->guess_counts[dir] = (uint32_t)b->key_counts[dir];
    }
    fill_guesses(b);
    uint64_t unused;
    eos_block *block = b->work->block;
    EOS_TRY(eos_block_append(block, b->keys[0], b->key_counts[0] * sizeof(double), sizeof(double),
                             &f->guess_keys));
    EOS_TRY(eos_block_append(block, b->keys[1], b->key_counts[1] * sizeof(double), 1, &unused));
    return eos_block_append(block, b->guesses,
                            b->key_counts[0] * b->key_counts[1] * sizeof *b->guesses,
                            EOS_BLOCK_ALIGNMENT, &f->guesses);
}

eos_status eos_fluid_add_guesses(const eos_fluid_work *work) {
    builder b = {.work = work, .place = eos_fluid_place(work), .columns = work->axes[0]->count - 1};
    b.count = b.columns * (work->axes[1]->count - 1);
    const eos_status status = build(&b);
    free(b.cells);
    free(b.guesses);
    free(b.distances);
    free(b.doubts);
    return status;
}

bool eos_fluid_fixes_state(const eos_fluid_work *work) {
    eos_detail_fluid_place place = eos_fluid_place(work);
    const double *T = work->axes[0]->values, *rho = work->axes[1]->values;
    for (size_t i = 0; i + 1 < work->axes[1]->count; i++)
        for (size_t j = 0; j + 1 < work->axes[0]->count; j++) {
            double rises[2][2], values[3][2];
            bool is_whole = rho[i] > 0;
            for (size_t corner = 0; is_whole && corner < 3; corner++) {
                is_whole = look_at(&place, T[j + (corner == 1)], rho[i + (corner == 2)]);
                values[corner][0] = place.key[0].value, values[corner][1] = place.key[1].value;
            }
            for (size_t k = 0; is_whole && k < 4; k++)
                rises[k / 2][k % 2] = values[1 + k % 2][k / 2] - values[0][k / 2];
            if (is_whole && eos_contours_cross(rises))
                return true;
        }
    return false;
}
