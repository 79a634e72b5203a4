/* Building a pair's pyramids of boxes; see detail/solve/pair_index.h. They are made from the fields
 * as they are stored, in one pass. No method leaves the range of a cell's corners. */
#include "pair.h"

#include "error.h"
#include "ranges.h"

#include <eos/detail/model/table.h>

#include <float.h>
#include <math.h>

typedef struct builder {
    const eos_question *q;
    eos_detail_context c;
    size_t slab;
    eos_range attained; /* by the held field, wherever the slab is cut */
} builder;

size_t eos_pair_lay_out(const eos_detail_grid *grid, eos_detail_pair *pair) {
    memset(pair->level_start, 0, sizeof pair->level_start);
    pair->pyramid_size = 0;
    for (pair->top = pair->leaf;; pair->top++) {
        const uint64_t boxes = (uint64_t)eos_detail_boxes_along(grid, 0, pair->top) *
                               eos_detail_boxes_along(grid, 1, pair->top);
        pair->level_start[pair->top] = pair->pyramid_size;
        pair->pyramid_size = (uint32_t)fmin((double)(pair->pyramid_size + boxes), UINT32_MAX);
        if (boxes == 1)
            return grid->rank > 2 ? grid->axes[2].last : 1;
    }
}

/* Of each operand, as it is stored, over the nodes from `first` to `last`. */
static void survey(builder *b, const uint32_t *first, const uint32_t *last, eos_range *ranges) {
    const eos_detail_pair *pair = &b->q->pair;
    const eos_detail_axis *axes = b->q->grid.axes;
    const uint32_t above = b->q->grid.rank > 2 ? axes[2].stride : 0;
    for (size_t k = 0; k < pair->operand_count; k++) {
        const uint32_t dir = pair->operands[k].where;
        ranges[k] = (eos_range){INFINITY, -INFINITY};
        if (pair->operands[k].kind == EOS_DETAIL_AXIS)
            ranges[k] = (eos_range){eos_question_axis(b->q, dir)->values[first[dir]],
                                    eos_question_axis(b->q, dir)->values[last[dir]]};
    }
    for (uint32_t j = first[1]; j <= last[1]; j++)
        for (uint32_t i = first[0]; i <= last[0]; i++) {
            const uint32_t offset = i * axes[0].stride + j * axes[1].stride + first[2] * above;
            eos_range held = {0, 0};
            bool whole = true;
            for (size_t k = pair->operand_count; k-- > 0;) {
                if (pair->operands[k].kind == EOS_DETAIL_AXIS)
                    continue;
                const double x = eos_detail_load_value(&b->c, pair->operands[k].where, offset),
                             y = eos_detail_load_value(&b->c, pair->operands[k].where,
                                                       offset + above);
                eos_range_include(&ranges[k], x);
                eos_range_include(&ranges[k], y);
                whole &= !isunordered(x, y);
                held = isless(x, y) ? (eos_range){x, y} : (eos_range){y, x};
            }
            if (whole && held.high < b->attained.low)
                b->attained.low = held.high;
            if (whole && held.low > b->attained.high)
                b->attained.high = held.low;
        }
}

/* Wider by what rounding may add to a value. */
static eos_range widened(eos_range r, const eos_detail_source *source) {
    const double size = fmax(-r.low, r.high) + (source->kind == EOS_DETAIL_LOG_FIELD);
    return (eos_range){r.low - 32 * DBL_EPSILON * size, r.high + 32 * DBL_EPSILON * size};
}

static eos_range physical(eos_range r, const eos_detail_source *source) {
    if (source->kind != EOS_DETAIL_LOG_FIELD)
        return r;
    return (eos_range){eos_detail_exp(r.low) - source->shift,
                       eos_detail_exp(r.high) - source->shift};
}

/* From the ranges of density, P and e. */
static eos_range enthalpy_range(const eos_detail_pair *pair, const eos_range *stored) {
    eos_range x[3];
    for (size_t k = 0; k < 3; k++)
        x[k] = physical(widened(stored[k], &pair->operands[k + 1]), &pair->operands[k + 1]);
    if (x[0].low <= 0)
        return (eos_range){-INFINITY, INFINITY};
    const double least = x[1].low / (x[1].low < 0 ? x[0].low : x[0].high),
                 most = x[1].high / (x[1].high < 0 ? x[0].high : x[0].low);
    return (eos_range){x[2].low + pair->pressure_scale * least,
                       x[2].high + pair->pressure_scale * most};
}

static const eos_detail_box empty_box = {{UINT32_MAX, UINT32_MAX}, {0, 0}};

static eos_detail_box leaf_box(builder *b, uint32_t i, uint32_t j) {
    const eos_detail_pair *pair = &b->q->pair;
    const eos_detail_axis *axes = b->q->grid.axes;
    const uint32_t first[] = {i << pair->leaf, j << pair->leaf, (uint32_t)b->slab},
                   last[] = {eos_detail_min_index((i + 1) << pair->leaf, axes[0].last),
                             eos_detail_min_index((j + 1) << pair->leaf, axes[1].last),
                             (uint32_t)b->slab + 1};
    eos_range ranges[EOS_DETAIL_PAIR_OPERANDS] = {{0, 0}};
    survey(b, first, last, ranges);
    for (size_t k = 0; k < pair->operand_count; k++)
        if (ranges[k].low > ranges[k].high)
            return empty_box;
    const eos_range keys[] = {pair->operand_count == 2 ? widened(ranges[1], &pair->operands[1])
                                                       : enthalpy_range(pair, &ranges[1]),
                              widened(ranges[0], &pair->operands[0])};
    eos_detail_box box;
    for (size_t key = 0; key < 2; key++) {
        box.low[key] = eos_detail_coarse_key(keys[key].low) - 1;
        box.high[key] = eos_detail_coarse_key(keys[key].high) + 1;
    }
    return box;
}

static void join(eos_detail_box *box, const eos_detail_box *part) {
    for (size_t key = 0; key < 2; key++) {
        box->low[key] = part->low[key] < box->low[key] ? part->low[key] : box->low[key];
        box->high[key] = part->high[key] > box->high[key] ? part->high[key] : box->high[key];
    }
}

static void build_pyramid(builder *b, eos_detail_box *pyramid) {
    const eos_detail_grid *grid = &b->q->grid;
    const eos_detail_pair *pair = &b->q->pair;
    for (size_t k = 0; k < pair->pyramid_size; k++)
        pyramid[k] = empty_box;
    for (uint32_t level = pair->leaf; level <= pair->top; level++) {
        eos_detail_box *box = pyramid + pair->level_start[level];
        for (uint32_t j = 0; j < eos_detail_boxes_along(grid, 1, level); j++)
            for (uint32_t i = 0; i < eos_detail_boxes_along(grid, 0, level); i++, box++) {
                if (level == pair->leaf)
                    *box = leaf_box(b, i, j);
                if (level < pair->top)
                    join(&pyramid[pair->level_start[level + 1] +
                                  j / 2 * eos_detail_boxes_along(grid, 0, level + 1) + i / 2],
                         box);
            }
    }
}

eos_status eos_pair_prepare_index(eos_question *q, size_t budget, eos_block *block) {
    eos_detail_pair *pair = &q->pair;
    size_t slabs = eos_pair_lay_out(&q->grid, pair);
    while (slabs * pair->pyramid_size * sizeof(eos_detail_box) > budget && pair->top > pair->leaf) {
        pair->leaf++;
        slabs = eos_pair_lay_out(&q->grid, pair);
    }
    EOS_TRY(eos_block_reserve(block, slabs * pair->pyramid_size * sizeof(eos_detail_box),
                              EOS_BLOCK_ALIGNMENT, &pair->boxes));
    EOS_TRY(
        eos_block_reserve(block, slabs * sizeof(eos_range), EOS_BLOCK_ALIGNMENT, &pair->limits));
    builder b = {q, eos_detail_any_context(block->bytes, &q->grid), 0, {0, 0}};
    for (; b.slab < slabs; b.slab++) {
        b.attained = (eos_range){DBL_MAX / 2, -DBL_MAX / 2};
        build_pyramid(&b,
                      (eos_detail_box *)(block->bytes + pair->boxes) + b.slab * pair->pyramid_size);
        ((eos_range *)(block->bytes + pair->limits))[b.slab] = b.attained;
    }
    return eos_block_append(block, pair, sizeof *pair, EOS_BLOCK_ALIGNMENT, &q->grid.pair);
}
