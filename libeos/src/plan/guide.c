/* The guide that detail/solve/guide.h reads, built in linear time.
 *
 * Values are measured from the baseline of their column. That takes out most of what differs
 * between columns, such as a cold curve, so that neighbours can share one row of entries and the
 * guide stays in a cache. A row may name more cells than a column needs: those beyond the cells
 * that reach a bucket lie wholly on one side of it, and do not mislead a bisection. */
#include "guide.h"

#include "backend/tuning.h"
#include "error.h"
#include "prepare.h"
#include "ranges.h"

#include <eos/detail/solve/guide.h>

#include <stdlib.h>

enum { SAMPLES = EOS_TUNE_GUIDE_SAMPLES, LEAST_BUCKETS = 2 };

typedef struct builder {
    const eos_question *q;
    const eos_field_grid *key;
    eos_detail_guide *guide;
    size_t node_count, column_count; /* along the main axis, and across it */
    eos_guide_column column;
    double *baselines; /* of the line of nodes at each column's first corner */
    uint32_t *rows;    /* of each column */
    eos_block reaches; /* of each row: one for each bucket, then one for the whole column's trend */
    size_t row_count, slow_cells;
    bool monotone; /* every column is */
} builder;

/* The column whose first corner is corner k of this one. */
static size_t neighbour(const builder *b, size_t column, size_t k) {
    for (size_t dir = 1; dir < b->key->rank; dir++) {
        const eos_detail_axis *axis = &b->q->grid.axes[dir];
        const bool at_mirror = column / axis->column_stride % (axis->last + 1) == axis->last;
        if (k >> (dir - 1) & 1)
            column = at_mirror ? column - axis->column_stride : column + axis->column_stride;
    }
    return column;
}

static const double *line_of(const builder *b, size_t column) {
    const double *line = b->key->planes[0];
    for (size_t dir = 1; dir < b->key->rank; dir++) {
        const size_t axis = b->q->table_axis[dir];
        line += column % b->key->counts[axis] * b->key->strides[axis];
        column /= b->key->counts[axis];
    }
    return line;
}

/* A cubic is not linear across a column, so all of its columns have the same baseline. */
static void find_baselines(builder *b) {
    double lowest = EOS_DETAIL_HUGE;
    for (size_t column = 0; column < b->column_count; column++) {
        const double *line = line_of(b, column);
        double least = EOS_DETAIL_HUGE;
        for (size_t j = EOS_TUNE_GUIDE_SKIPPED_NODES; j < b->node_count; j++)
            least = isless(line[j * b->column.stride], least) ? line[j * b->column.stride] : least;
        b->baselines[column] = least;
        lowest = least < lowest ? least : lowest;
    }
    for (size_t column = 0; column < b->column_count; column++)
        if (b->baselines[column] == EOS_DETAIL_HUGE || (b->q->grid.uses & EOS_USES_CUBIC))
            b->baselines[column] = lowest == EOS_DETAIL_HUGE ? 0 : lowest;
}

/* The heights that the buckets cover: all but about one node of each column, at either end. */
static void find_heights(const builder *b) {
    double sample[SAMPLES];
    size_t count = 0;
    for (size_t k = 0; k < SAMPLES && k < b->key->node_count; k++) {
        /* Steps of the golden ratio cover the table evenly, and follow no grid. */
        const size_t node = ((uint32_t)(k * 2654435769U) * (uint64_t)b->key->node_count) >> 32;
        const size_t column = node / b->node_count;
        const double height =
            line_of(b, column)[node % b->node_count * b->column.stride] - b->baselines[column];
        if (isgreaterequal(height, EOS_DETAIL_TINY))
            sample[count++] = height;
    }
    qsort(sample, count, sizeof *sample, eos_compare_doubles);
    b->guide->low = count ? sample[count / (b->node_count + 1)] : 1;
    b->guide->high = count ? sample[count - 1] : 1;
}

/* Buckets are even in the logarithm of the height, which suits a field that spans decades and does
 * well enough for one that does not. */
static void choose_buckets(eos_detail_guide *guide, size_t most) {
    const uint64_t low = eos_lane_to_bits(guide->low), high = eos_lane_to_bits(guide->high);
    guide->shift = 0;
    while (eos_lane_top(high, guide->shift) - eos_lane_top(low, guide->shift) >= most)
        guide->shift++;
    guide->first_key = eos_lane_top(low, guide->shift);
    guide->bucket_count = eos_lane_top(high, guide->shift) - guide->first_key + 1;
}

/* The bisections that a reach takes. A root at the last node is in the mirror cell. */
static uint32_t steps_of(const builder *b, eos_guide_reach reach) {
    const uint32_t others = reach.last - reach.first + (reach.last + 1 == b->column.cell_count);
    return others ? 32 - (uint32_t)__builtin_clz(others) : 0;
}

static uint32_t cost_of(const builder *b, eos_guide_reach reach) {
    return steps_of(b, reach) +
           (reach.trend == EOS_DETAIL_GUIDE_UNORDERED ? EOS_TUNE_GUIDE_WALK_COST : 0);
}

static eos_guide_reach join(eos_guide_reach a, eos_guide_reach b) {
    if (a.first > a.last || b.first > b.last)
        return a.first > a.last ? b : a;
    return (eos_guide_reach){a.first < b.first ? a.first : b.first,
                             a.last > b.last ? a.last : b.last,
                             a.trend == b.trend ? a.trend : EOS_DETAIL_GUIDE_UNORDERED};
}

static eos_guide_reach *row_of(const builder *b, size_t row) {
    return (eos_guide_reach *)b->reaches.bytes + row * (b->guide->bucket_count + 1);
}

/* Widens a row to serve the surveyed column too, if that costs little. */
static bool try_sharing(const builder *b, uint32_t candidate) {
    eos_guide_reach *row = row_of(b, candidate);
    const eos_guide_reach *own = b->column.reaches;
    if (row[b->guide->bucket_count].trend != b->column.trend)
        return false;
    uint64_t cells = 0, extra = 0;
    for (uint32_t i = 0; i < b->guide->bucket_count; i++) {
        if (own[i].first > own[i].last)
            continue;
        const eos_guide_reach both = join(row[i], own[i]);
        const uint64_t weight = own[i].last - own[i].first + 1;
        const uint32_t own_cost = cost_of(b, own[i]);
        const uint32_t row_cost = row[i].first > row[i].last ? own_cost : cost_of(b, row[i]);
        cells += weight;
        extra += weight * (cost_of(b, both) - (own_cost < row_cost ? own_cost : row_cost));
    }
    if (extra * EOS_TUNE_GUIDE_SHARING_DIVISOR > cells)
        return false;
    for (uint32_t i = 0; i < b->guide->bucket_count; i++)
        row[i] = join(row[i], own[i]);
    return true;
}

static eos_status choose_row(builder *b, size_t column) {
    for (size_t dir = b->key->rank; dir-- > 1;) {
        const size_t back = b->q->grid.axes[dir].column_stride;
        if (column >= back && try_sharing(b, b->rows[column - back])) {
            b->rows[column] = b->rows[column - back];
            return EOS_SUCCESS;
        }
    }
    const size_t buckets = b->guide->bucket_count;
    uint64_t offset;
    b->column.reaches[buckets] = (eos_guide_reach){0, 0, b->column.trend};
    b->rows[column] = (uint32_t)b->row_count++;
    return eos_block_append(&b->reaches, b->column.reaches, (buckets + 1) * sizeof(eos_guide_reach),
                            sizeof(uint32_t), &offset);
}

/* Writes a column's baseline as eos_detail_baseline reads it, and notes what that makes of it. */
static void enter_column(builder *b, size_t column, double *record) {
    eos_guide_column *c = &b->column;
    for (size_t k = 0; k < c->corner_count; k++) {
        const size_t corner = neighbour(b, column, k);
        c->corners[k] = line_of(b, corner);
        c->baselines[k] = record[k] = b->baselines[corner];
        if (k % 2 == 1) {
            record[k] = eos_detail_upper_half(record[k] - record[k - 1]);
            c->baselines[k] = record[k - 1] + record[k];
        }
    }
}

static void count_slow_cells(builder *b) {
    for (size_t j = 0; j < b->column.cell_count; j++) {
        const eos_guide_cell *c = &b->column.cells[j];
        b->slow_cells +=
            c->low <= c->high && b->column.reaches[c->high].trend == EOS_DETAIL_GUIDE_UNORDERED;
    }
}

/* Stops early, with *fits unset, when the rows outgrow the budget. */
static eos_status survey_columns(builder *b, size_t budget, unsigned char *block, bool *fits) {
    const size_t per_column = eos_detail_baseline_size((uint32_t)b->key->rank);
    b->reaches.size = b->row_count = b->slow_cells = 0;
    b->monotone = *fits = true;
    for (size_t column = 0; column < b->column_count && *fits; column++) {
        enter_column(b, column, (double *)(block + b->guide->baselines) + column * per_column);
        eos_guide_survey(&b->column);
        eos_guide_mark_runs(&b->column, (uint32_t *)(block + b->guide->runs),
                            column * b->node_count);
        b->monotone &= !(b->column.trend & EOS_DETAIL_GUIDE_UNORDERED);
        count_slow_cells(b);
        EOS_TRY(choose_row(b, column));
        *fits = b->row_count * b->guide->bucket_count <= budget;
    }
    return EOS_SUCCESS;
}

static void write_row(const builder *b, const eos_guide_reach *row, uint32_t *entries) {
    const uint32_t trend = row[b->guide->bucket_count].trend;
    const uint32_t monotone = trend & EOS_DETAIL_GUIDE_UNORDERED ? 0 : EOS_DETAIL_GUIDE_MONOTONE;
    for (uint32_t i = 0; i < b->guide->bucket_count; i++)
        if (row[i].first > row[i].last)
            entries[i] = monotone ? monotone | trend : EOS_DETAIL_GUIDE_UNORDERED;
        else
            entries[i] = monotone | row[i].trend | row[i].first |
                         steps_of(b, row[i]) << EOS_DETAIL_GUIDE_STEPS_SHIFT;
}

static eos_status write_rows(const builder *b, eos_block *block) {
    eos_detail_guide *guide = b->guide;
    guide->entry_count = (uint32_t)(b->row_count * guide->bucket_count);
    EOS_TRY(eos_block_extend(block, guide->entry_count * sizeof(uint32_t), EOS_BLOCK_ALIGNMENT,
                             &guide->entries));
    for (size_t row = 0; row < b->row_count; row++)
        write_row(b, row_of(b, row),
                  (uint32_t *)(block->bytes + guide->entries) + row * guide->bucket_count);
    const size_t per_column = eos_detail_baseline_size((uint32_t)b->key->rank);
    for (size_t column = 0; column < b->column_count; column++) {
        double *rise = (double *)(block->bytes + guide->baselines) + column * per_column + 1;
        *rise = eos_lane_from_bits(eos_lane_to_bits(*rise) |
                                   (uint64_t)b->rows[column] * guide->bucket_count);
    }
    return EOS_SUCCESS;
}

static eos_status build(builder *b, size_t budget, eos_block *block) {
    eos_detail_guide *guide = b->guide;
    const size_t per_column = eos_detail_baseline_size((uint32_t)b->key->rank);
    EOS_TRY(eos_block_extend(block, b->column_count * per_column * sizeof(double),
                             4 * sizeof(double), &guide->baselines));
    const size_t before_runs = block->size;
    EOS_TRY(eos_block_extend(block, (b->key->node_count + 3) / 4 * sizeof(uint32_t),
                             sizeof(uint32_t), &guide->runs));
    find_baselines(b);
    find_heights(b);

    /* Two buckets for each column always fit, and the fewest that are tried are no more. */
    budget = budget > UINT32_MAX ? UINT32_MAX : budget;
    budget = budget > LEAST_BUCKETS * b->column_count ? budget : LEAST_BUCKETS * b->column_count;
    bool fits = false;
    for (size_t most = EOS_TUNE_GUIDE_BUCKETS_PER_NODE * b->node_count; !fits; most /= 2) {
        choose_buckets(guide, most > LEAST_BUCKETS ? most : LEAST_BUCKETS);
        EOS_TRY(survey_columns(b, budget, block->bytes, &fits));
    }
    guide->defers = b->slow_cells * EOS_TUNE_GUIDE_WALK_RARITY > b->key->node_count;
    if (b->monotone) {
        block->size = before_runs;
        guide->runs = 0;
    }
    return write_rows(b, block);
}

eos_status eos_prepare_guide(eos_question *q, const eos_field_grid *key, size_t budget,
                             eos_block *block) {
    eos_detail_grid *grid = &q->grid;
    const size_t main_axis = q->table_axis[0], nodes = key->counts[main_axis];
    const uint32_t rounded_slopes = EOS_USES_CUBIC | EOS_USES_FLOAT;
    builder b = {.q = q, .key = key, .guide = &grid->guide, .node_count = nodes, .column_count = 1};
    for (size_t dir = 1; dir < key->rank; dir++) {
        grid->axes[dir].column_stride = (uint32_t)b.column_count;
        b.column_count *= grid->axes[dir].last + 1;
    }
    /* A forward lookup blends along the table's last axis last. */
    if ((grid->uses & EOS_USES_CUBIC) || main_axis + 1 < key->rank)
        grid->guide.rounding = 16 * EOS_DETAIL_EPSILON;
    grid->guide.rounding += q->table->field_rounding;
    b.column = (eos_guide_column){
        .guide = b.guide,
        .corner_count = (size_t)1 << (key->rank - 1),
        .stride = key->strides[main_axis],
        .cell_count = (uint32_t)nodes - 1,
        .slack = (grid->uses & rounded_slopes) == rounded_slopes ? 0x1p-18 : 0,
        .least_size = grid->key.kind == EOS_DETAIL_LOG_FIELD,
        .cells = malloc(nodes * sizeof(eos_guide_cell)),
        .reaches = malloc((EOS_TUNE_GUIDE_BUCKETS_PER_NODE * nodes + 1) * sizeof(eos_guide_reach))};
    b.baselines = malloc(b.column_count * sizeof *b.baselines);
    b.rows = malloc(b.column_count * sizeof *b.rows);
    const eos_status status = b.column.cells && b.column.reaches && b.baselines && b.rows
                                  ? build(&b, budget, block)
                                  : EOS_FAIL_MEMORY("preparing an inverse");
    free(b.column.cells);
    free(b.column.reaches);
    free(b.baselines);
    free(b.rows);
    free(b.reaches.bytes);
    return status;
}
