#include "axis.h"

#include "error.h"

#include <eos/detail/locate.h>

/* Buckets that an index may spend for each node, and besides. */
enum { BUCKETS_PER_NODE = 8, SPARE_BUCKETS = 128 };

eos_status eos_axis_check(const double *x, size_t count, bool is_log, const char *name) {
    const double least = x[x[0] == 0], greatest = x[count - 1];
    if (is_log && (least < 1e-300 || greatest > 1e300))
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "axis %s cannot be in log space: it has the node %s, and apart from a "
                        "first 0 its nodes must lie from 1e-300 to 1e300",
                        name, eos_number_text(least < 1e-300 ? least : greatest).text);
    if (greatest / 2 - x[0] / 2 > EOS_DETAIL_HUGE / 2)
        return EOS_FAIL(EOS_ERROR_TABLE, "the length of axis %s overflows a double", name);
    for (size_t i = 0; i + 1 < count; i++)
        if (x[i + 1] - x[i] < EOS_DETAIL_TINY && nextafter(x[i], x[i + 1]) != x[i + 1])
            return EOS_FAIL(EOS_ERROR_TABLE,
                            "the cell of axis %s after %s is narrower than 2.3e-308; rescale it",
                            name, eos_number_text(x[i]).text);
    return EOS_SUCCESS;
}

/* Where a log axis starts at 0, x / x[1] continues log x with the same slope, over a width of 1. */
static double cell_width(const double *x, bool is_log, size_t cell) {
    if (!is_log)
        return x[cell + 1] - x[cell];
    return x[cell] == 0 ? 1 : eos_detail_log_ratio(x[cell + 1], x[cell], 0);
}

double eos_axis_factor(const double *x, size_t count, bool is_log, size_t cell, int side) {
    const double width = cell_width(x, is_log, cell);
    if (side == 0 ? cell == 0 : cell + 2 == count)
        return 1;
    return width / fmin(width, cell_width(x, is_log, side == 0 ? cell - 1 : cell + 1));
}

/* Appends `count` items of 8 bytes. */
static eos_status add_array(eos_block *tables, size_t count, uint32_t *offset, void **array) {
    uint64_t start;
    if (tables->size + count * 8 > UINT32_MAX - 16)
        return EOS_FAIL(EOS_ERROR_LIMIT, "the index of the axes would pass 4 GB");
    EOS_TRY(eos_block_extend(tables, count * 8, EOS_BLOCK_ALIGNMENT, &start));
    *offset = (uint32_t)start;
    *array = tables->bytes + start;
    return EOS_SUCCESS;
}

static eos_status add_nodes(eos_detail_axis *axis, const double *x, size_t count, bool cubic,
                            eos_block *tables) {
    void *array;
    EOS_TRY(add_array(tables, 2 * (count + 1), &axis->nodes, &array));
    double *pairs = array;
    for (size_t i = 0; i < count; i++) {
        pairs[2 * i] = x[i];
        pairs[2 * i + 1] =
            eos_detail_per_width((int)axis->is_log, x[i], x[i + 1 < count ? i + 1 : count - 2]);
    }
    pairs[2 * count] = x[count - 2];
    if (!cubic)
        return EOS_SUCCESS;
    EOS_TRY(add_array(tables, 2 * count, &axis->factors, &array));
    pairs = array;
    for (size_t i = 0; i + 1 < count; i++)
        for (int side = 0; side < 2; side++)
            pairs[2 * i + side] = eos_axis_factor(x, count, axis->is_log, i, side);
    pairs[2 * count - 2] = -pairs[2 * count - 3];
    pairs[2 * count - 1] = -pairs[2 * count - 4];
    return EOS_SUCCESS;
}

static uint32_t bit_length(uint64_t n) {
    return n ? 64 - (uint32_t)__builtin_clzll(n) : 0;
}

/* Nodes x[0] to x[count - 1], under one way of making keys. */
typedef struct run {
    const double *x;
    size_t count;
    bool in_octave;
} run;

static uint64_t key_of(const run *nodes, size_t i) {
    return nodes->in_octave ? eos_detail_ordered_key(nodes->x[i]) & EOS_DETAIL_MANTISSA
                            : eos_lane_to_bits(nodes->x[i]);
}

/* The widest buckets that hold one node each, and whose entries have room for a cell number. */
static uint32_t separating_shift(const run *nodes, uint32_t widest) {
    uint32_t shift = 63 - bit_length(nodes->count);
    shift = shift < widest ? shift : widest;
    for (size_t i = 1; i < nodes->count; i++) {
        const uint32_t differ = bit_length(key_of(nodes, i) ^ key_of(nodes, i - 1)) - 1;
        shift = differ < shift ? differ : shift;
    }
    return shift;
}

/* Writes buckets first to first + count - 1, such that (entry + key) >> shift counts the nodes up
 * to the key, as far as each bucket's first. Returns the most nodes in one bucket. */
static size_t fill_buckets(uint64_t *entries, uint64_t first, uint64_t count, uint32_t shift,
                           const run *nodes) {
    size_t passed = 0, most = 0;
    for (uint64_t bucket = first; bucket < first + count; bucket++) {
        const size_t before = passed;
        while (passed < nodes->count && key_of(nodes, passed) >> shift == bucket)
            passed++;
        entries[bucket - first] = passed > before
                                      ? ((uint64_t)(before + 1) << shift) - key_of(nodes, before)
                                      : ((uint64_t)before << shift) - (bucket << shift);
        most = passed - before > most ? passed - before : most;
    }
    return most;
}

static eos_status try_flat(eos_detail_axis *axis, const run *nodes, eos_block *tables, bool *done) {
    if (axis->search_low < EOS_DETAIL_TINY)
        return EOS_SUCCESS;
    const uint32_t shift = separating_shift(nodes, 62);
    const uint64_t first = eos_lane_to_bits(axis->search_low) >> shift;
    const uint64_t count = (eos_lane_to_bits(axis->high) >> shift) - first + 1;
    if (first > UINT32_MAX || count > BUCKETS_PER_NODE * nodes->count + SPARE_BUCKETS)
        return EOS_SUCCESS;
    void *entries;
    EOS_TRY(add_array(tables, count, &axis->buckets, &entries));
    fill_buckets(entries, first, count, shift, nodes);
    axis->search = EOS_DETAIL_FLAT;
    axis->shift = shift;
    axis->first_key = (uint32_t)first;
    *done = true;
    return EOS_SUCCESS;
}

static bool try_even(eos_detail_axis *axis, const double *x, size_t count) {
    const double length = axis->high - axis->low;
    if (length < 1e-290 || length > 1e290)
        return false;
    const double per_unit = (double)(count - 1) / length;
    for (size_t i = 0; i < count; i++)
        if (fabs((x[i] - axis->low) * per_unit - (double)i) > 0.4)
            return false;
    axis->search = EOS_DETAIL_EVEN;
    axis->cells_per_unit = per_unit;
    axis->crowd = 1;
    return true;
}

/* Moves `nodes` on to those of one octave, and gives their buckets' shift. */
static uint32_t enter_octave(run *nodes, const double *end, uint64_t octave) {
    nodes->x += nodes->count;
    nodes->count = 0;
    while (nodes->x + nodes->count < end &&
           eos_detail_ordered_key(nodes->x[nodes->count]) >> 52 == octave)
        nodes->count++;
    const uint32_t shift = separating_shift(nodes, 52);
    const uint32_t affordable = 53 - bit_length(BUCKETS_PER_NODE * nodes->count + SPARE_BUCKETS);
    return shift > affordable ? shift : affordable;
}

static eos_status use_octaves(eos_detail_axis *axis, const run *all, eos_block *tables) {
    const uint64_t first = eos_detail_ordered_key(axis->search_low) >> 52;
    const uint64_t count = (eos_detail_ordered_key(axis->high) >> 52) - first + 1;
    const double *end = all->x + all->count;
    size_t bucket_count = 0, most = 0;
    run nodes = {all->x, 0, true};
    for (uint64_t i = 0; i < count; i++)
        bucket_count += (size_t)1 << (52 - enter_octave(&nodes, end, first + i));

    void *array;
    EOS_TRY(add_array(tables, count + bucket_count, &axis->octaves, &array));
    axis->buckets = axis->octaves + (uint32_t)count * 8;
    uint64_t *octaves = array, *buckets = octaves + count, used = 0;
    nodes = (run){all->x, 0, true};
    for (uint64_t i = 0; i < count; i++) {
        const uint32_t shift = enter_octave(&nodes, end, first + i);
        const uint64_t size = (uint64_t)1 << (52 - shift);
        const size_t crowd = fill_buckets(buckets + used, 0, size, shift, &nodes);
        octaves[i] = shift | used << EOS_DETAIL_OCTAVE_BUCKET_SHIFT |
                     (uint64_t)(nodes.x - all->x) << EOS_DETAIL_OCTAVE_CELL_SHIFT;
        most = crowd > most ? crowd : most;
        used += size;
    }
    axis->search = EOS_DETAIL_OCTAVES;
    axis->first_key = (uint32_t)first;
    axis->crowd = most > 1 ? 1U << (bit_length(most - 1) - 1) : 0;
    return EOS_SUCCESS;
}

eos_status eos_axis_prepare(eos_detail_axis *axis, const double *x, size_t count, bool cubic,
                            eos_block *tables) {
    axis->low = x[0];
    axis->high = x[count - 1];
    axis->last = (uint32_t)count - 1;
    axis->cells_per_unit = 0;
    axis->shift = axis->first_key = axis->crowd = axis->factors = axis->octaves = axis->buckets = 0;
    /* All that lies below the second node is in the first cell, so a first node at or below 0 need
     * not stretch the index. */
    axis->search_low = x[1] > EOS_DETAIL_TINY ? nextafter(x[1], 0) : x[0];
    EOS_TRY(add_nodes(axis, x, count, cubic, tables));

    const run upper_nodes = {x + 1, count - 1, false};
    bool done = false;
    EOS_TRY(try_flat(axis, &upper_nodes, tables, &done));
    return done || try_even(axis, x, count) ? EOS_SUCCESS : use_octaves(axis, &upper_nodes, tables);
}
