/* The guide that detail/invert.h reads: for each column of cells and each bucket of values, the
 * cells whose corners reach that bucket, and whether they are monotone. Built in linear time. */
#include "prepare.h"

#include "error.h"

#include <eos/detail/invert.h>

#include <stdlib.h>

enum { SAMPLES = 4096, LEAST_BUDGET = 2 };

/* The buckets that a cell's corners reach, which are none if low > high; and how many cells before
 * it in its column fail to rise, and to fall. */
typedef struct cell {
    uint32_t low, high;
    uint32_t not_rising, not_falling;
} cell;

typedef struct builder {
    const double *key;
    const eos_detail_guide *guide;
    size_t stride;     /* along the main axis */
    size_t corners[4]; /* of the column */
    size_t corner_count;
    uint32_t cell_count, bucket_count;
    double slack; /* of a rise, for slopes that were rounded to floats */
    cell *cells;
    uint32_t *firsts, *lasts; /* for each bucket */
    uint32_t *runs;
} builder;

static int compare_doubles(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* Buckets are even in the logarithm of the distance from the least value, which suits a field that
 * spans decades and does well enough for one that does not. They start where about one node of each
 * column lies below. */
static uint32_t choose_buckets(const eos_field_grid *key, size_t main_nodes, size_t budget,
                               eos_detail_guide *guide) {
    const double *values = key->planes[0];
    double least = INFINITY, greatest = -INFINITY, sample[SAMPLES];
    for (size_t i = 0; i < key->node_count; i++)
        if (!isnan(values[i])) {
            least = values[i] < least ? values[i] : least;
            greatest = values[i] > greatest ? values[i] : greatest;
        }
    *guide = (eos_detail_guide){least <= greatest ? least : 0, 1, 1, 62, 0, 0, 0, 0};
    size_t count = 0;
    for (size_t k = 0; k < SAMPLES && k < key->node_count; k++) {
        /* Steps of the golden ratio cover the table evenly, and follow no grid. */
        const double value =
            values[((uint32_t)(k * 2654435769U) * (uint64_t)key->node_count) >> 32];
        if (!isnan(value) && value - least >= EOS_DETAIL_TINY)
            sample[count++] = value - least;
    }
    if (count == 0)
        return 1;
    qsort(sample, count, sizeof *sample, compare_doubles);
    guide->low = sample[count / (main_nodes + 1)];
    guide->high = greatest - least;
    const uint64_t low = eos_lane_to_bits(guide->low), high = eos_lane_to_bits(guide->high);
    for (guide->shift = 32; (high >> guide->shift) - (low >> guide->shift) >= budget;)
        guide->shift++;
    guide->first_key = (uint32_t)(low >> guide->shift);
    return (uint32_t)((high >> guide->shift) - (low >> guide->shift)) + 1;
}

/* Returns whether the column has a hole. A rise counts only if it is too large for the rounding of
 * a blend to undo. */
static bool survey_cells(const builder *b) {
    bool has_hole = false;
    b->cells[0].not_rising = b->cells[0].not_falling = 0;
    for (uint32_t j = 0; j < b->cell_count; j++) {
        double low = INFINITY, high = -INFINITY, least_rise = INFINITY, most_rise = -INFINITY;
        for (size_t k = 0; k < b->corner_count; k++) {
            const double *edge = b->key + b->corners[k] + j * b->stride;
            for (int end = 0; end < 2; end++) {
                const double value = edge[end * b->stride];
                low = isless(value, low) ? value : low;
                high = isgreater(value, high) ? value : high;
            }
            const double rise = edge[b->stride] - edge[0];
            has_hole = has_hole || isnan(rise);
            least_rise = isless(rise, least_rise) ? rise : least_rise;
            most_rise = isgreater(rise, most_rise) ? rise : most_rise;
        }
        cell *c = &b->cells[j];
        const bool whole = low <= high;
        const double margin =
            whole ? 0x1p-46 * fmax(fabs(low), fabs(high)) + b->slack * (high - low) : 0;
        c->low = whole ? eos_detail_guide_bucket(b->guide, low) : 1;
        c->high = whole ? eos_detail_guide_bucket(b->guide, high) : 0;
        c[1].not_rising = c->not_rising + !(least_rise > margin);
        c[1].not_falling = c->not_falling + !(most_rise < -margin);
    }
    return has_hole;
}

/* For each bucket, the first cell to reach it on a walk from one end. Neighbours share corners, so
 * the buckets reached so far are one interval, and only its growth needs writing. */
static void mark_reach(const builder *b, bool backwards, uint32_t *reached) {
    uint32_t low = 1, high = 0;
    for (uint32_t bucket = 0; bucket < b->bucket_count; bucket++)
        reached[bucket] = UINT32_MAX;
    for (uint32_t step = 0; step < b->cell_count; step++) {
        const uint32_t j = backwards ? b->cell_count - 1 - step : step;
        const cell *c = &b->cells[j];
        if (c->low > c->high)
            continue;
        if (low > high)
            reached[low = high = c->low] = j;
        while (low > c->low)
            reached[--low] = j;
        while (high < c->high)
            reached[++high] = j;
    }
}

/* Whether cells first to last rise, fall, or neither. */
static uint32_t trend(const builder *b, uint32_t first, uint32_t last) {
    if (b->cells[last + 1].not_rising == b->cells[first].not_rising)
        return 0;
    const bool falls = b->cells[last + 1].not_falling == b->cells[first].not_falling;
    return falls ? EOS_DETAIL_GUIDE_FALLING : EOS_DETAIL_GUIDE_DIRTY;
}

/* The column's own runs are bytes first to first + cell_count. */
static void mark_runs(const builder *b, bool has_hole, size_t first) {
    uint32_t run = 1;
    for (uint32_t j = b->cell_count + 1; j-- > 0;) {
        const bool joins =
            !has_hole && j + 1 < b->cell_count && trend(b, j, j + 1) != EOS_DETAIL_GUIDE_DIRTY;
        run = joins ? run + (run < UINT8_MAX) : 1;
        b->runs[(first + j) / 4] |= run << (first + j) % 4 * 8;
    }
}

/* Returns whether the column is monotone. */
static bool fill_column(const builder *b, size_t column, uint32_t *entries) {
    const bool has_hole = survey_cells(b);
    mark_runs(b, has_hole, column * (b->cell_count + 1));
    mark_reach(b, false, b->firsts);
    mark_reach(b, true, b->lasts);
    const uint32_t whole = has_hole ? EOS_DETAIL_GUIDE_DIRTY : trend(b, 0, b->cell_count - 1);
    const uint32_t monotone = whole == EOS_DETAIL_GUIDE_DIRTY ? 0 : EOS_DETAIL_GUIDE_MONOTONE;
    for (uint32_t bucket = 0; bucket < b->bucket_count; bucket++) {
        const uint32_t first = b->firsts[bucket], last = b->lasts[bucket];
        /* No cell reaches the bucket; or, with the two crossed, it lies in the gap of a hole. */
        if (last == UINT32_MAX || first > last) {
            entries[bucket] = whole | monotone;
            continue;
        }
        /* A root at the last node is in the ghost cell. */
        const uint32_t span = last - first + 1 + (last + 1 == b->cell_count);
        uint32_t steps = 0;
        while (1U << steps < span)
            steps++;
        entries[bucket] = first | steps << EOS_DETAIL_GUIDE_STEPS_SHIFT | monotone |
                          (has_hole ? EOS_DETAIL_GUIDE_DIRTY : trend(b, first, last));
    }
    return monotone;
}

/* Returns whether every column is monotone. */
static bool fill_columns(const eos_question *q, const eos_field_grid *key, builder *b,
                         size_t columns, uint32_t *entries) {
    bool monotone = true;
    for (size_t column = 0; column < columns; column++) {
        for (size_t k = 0; k < b->corner_count; k++) {
            size_t rest = column;
            b->corners[k] = 0;
            for (size_t slot = 1; slot < key->rank; slot++) {
                const size_t axis = q->axis_in_slot[slot], count = key->counts[axis];
                const size_t node = rest % count + (k >> (slot - 1) & 1);
                b->corners[k] += (node < count ? node : count - 2) * key->strides[axis];
                rest /= count;
            }
        }
        monotone &= fill_column(b, column, entries + column * b->bucket_count);
    }
    return monotone;
}

eos_status eos_prepare_guide(eos_question *q, const eos_field_grid *key, size_t budget,
                             eos_block *block) {
    eos_detail_grid *grid = &q->grid;
    const size_t main_axis = q->axis_in_slot[0], nodes = key->counts[main_axis];
    const uint32_t rounded_slopes = EOS_USES_CUBIC | EOS_USES_FLOAT;
    builder b = {.key = key->planes[0],
                 .guide = &grid->guide,
                 .stride = key->strides[main_axis],
                 .corner_count = (size_t)1 << (key->rank - 1),
                 .cell_count = (uint32_t)nodes - 1,
                 .slack = (grid->uses & rounded_slopes) == rounded_slopes ? 0x1p-18 : 0};
    b.bucket_count = grid->guide.bucket_count =
        choose_buckets(key, nodes, budget > LEAST_BUDGET ? budget : LEAST_BUDGET, &grid->guide);
    size_t columns = 1;
    for (size_t slot = 1; slot < key->rank; slot++) {
        grid->axes[slot].column_stride = (uint32_t)columns;
        columns *= key->counts[q->axis_in_slot[slot]];
    }
    EOS_TRY(eos_block_extend(block, columns * b.bucket_count * sizeof(uint32_t),
                             EOS_BLOCK_ALIGNMENT, &grid->guide.entries));

    const size_t before_runs = block->size;
    EOS_TRY(eos_block_extend(block, (key->node_count + 3) / 4 * sizeof(uint32_t), sizeof(uint32_t),
                             &grid->guide.runs));
    b.runs = (uint32_t *)(block->bytes + grid->guide.runs);

    b.cells = malloc(nodes * sizeof *b.cells + 2 * (size_t)b.bucket_count * sizeof(uint32_t));
    if (!b.cells)
        return EOS_FAIL_MEMORY("preparing an inverse");
    b.firsts = (uint32_t *)(b.cells + nodes);
    b.lasts = b.firsts + b.bucket_count;
    if (fill_columns(q, key, &b, columns, (uint32_t *)(block->bytes + grid->guide.entries))) {
        block->size = before_runs;
        grid->guide.runs = 0;
    }
    free(b.cells);
    return EOS_SUCCESS;
}
