#include "axis.h"

#include "backend/tuning.h"
#include "error.h"
#include "nodes.h"

#include <eos/detail/grid/locate.h>

/* Where a key's upper word and its octave begin. */
enum { WORD = 32, OCTAVE = WORD + EOS_DETAIL_OCTAVE_SHIFT };

eos_status eos_axis_check(const eos_detail_axis *axis, const double *x, size_t count,
                          const char *name) {
    const double least = x[x[0] == axis->origin], greatest = x[count - 1];
    if (axis->is_log && axis->origin != 0 && least < axis->origin)
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "axis %s cannot be in log space: its node %s is below absolute zero", name,
                        eos_number_text(least).text);
    const bool too_small = least - axis->origin < 1e-300;
    if (axis->is_log && (too_small || greatest > 1e300))
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "axis %s cannot be in log space: it has the node %s, and apart from a "
                        "first 0 its nodes must lie from 1e-300 to 1e300",
                        name, eos_number_text(too_small ? least : greatest).text);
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
static double cell_width(const eos_detail_axis *axis, const double *x, size_t cell) {
    return axis->is_log && x[cell] == axis->origin ? 1
                                                   : eos_detail_span(axis, x[cell], x[cell + 1]);
}

double eos_axis_slope_width(const eos_detail_axis *axis, const double *x, size_t count,
                            size_t node) {
    return fmin(node > 0 ? cell_width(axis, x, node - 1) : INFINITY,
                node + 1 < count ? cell_width(axis, x, node) : INFINITY);
}

void eos_axis_slope_factors(const eos_detail_axis *axis, const double *x, size_t count,
                            double *pairs) {
    for (size_t i = 0; i + 1 < count; i++)
        for (size_t side = 0; side < 2; side++)
            pairs[2 * i + side] =
                cell_width(axis, x, i) / eos_axis_slope_width(axis, x, count, i + side);
    pairs[2 * count - 2] = -pairs[2 * count - 3];
    pairs[2 * count - 1] = -pairs[2 * count - 4];
}

bool eos_axis_is_seam(const eos_detail_axis *axis, const double *x, size_t count, size_t cell) {
    /* Nodes in degC may have been rounded in K. */
    return eos_nodes_coincide(x, count, cell) ||
           x[cell + 1] - x[cell] <= EOS_ROUNDING * fabs(x[cell] - axis->origin);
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
        pairs[2 * i + 1] = eos_detail_per_width(axis, x[i], x[i + 1 < count ? i + 1 : count - 2]);
    }
    pairs[2 * count] = x[count - 2];
    if (!cubic)
        return EOS_SUCCESS;
    EOS_TRY(add_array(tables, 2 * count, &axis->factors, &array));
    eos_axis_slope_factors(axis, x, count, array);
    return EOS_SUCCESS;
}

/* The pairs of detail/model/seam.h. A node belongs to the cell above it, so the cell beside a seam
 * is the next that is none, if there is one. The nodes come first, so the offset is never 0. */
static eos_status add_seams(eos_detail_axis *axis, const double *x, size_t count,
                            eos_block *tables) {
    size_t seams = 0, beside = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        if (eos_axis_is_seam(axis, x, count, i))
            seams++;
        else
            beside = i;
    }
    axis->seams = 0;
    if (seams == 0 || seams + 1 == count)
        return EOS_SUCCESS;
    void *array;
    EOS_TRY(add_array(tables, 2 * count, &axis->seams, &array));
    double *pairs = array;
    for (size_t i = count; i-- > 0;) {
        const bool is_mirror = i + 1 == count;
        const size_t cell = i - is_mirror;
        const bool is_seam = eos_axis_is_seam(axis, x, count, cell);
        beside = is_seam ? beside : cell;
        pairs[2 * i] = (double)(is_seam ? beside : i);
        if (is_seam)
            pairs[2 * i + 1] =
                (is_mirror ? -1 : 1) * cell_width(axis, x, cell) / cell_width(axis, x, beside);
    }
    return EOS_SUCCESS;
}

static uint32_t bit_length(uint64_t n) {
    return n ? 64 - (uint32_t)__builtin_clzll(n) : 0;
}

/* Nodes x[0] to x[count - 1], of which the first starts this cell. */
typedef struct run {
    const double *x;
    size_t count, cell;
    bool is_signed;
} run;

static uint64_t key_of(const run *nodes, double x) {
    return nodes->is_signed ? eos_detail_ordered_key(x) : eos_lane_to_bits(x);
}

/* The widest buckets, up to a limit, that hold one node each. Shifts here count from bit 0. */
static uint32_t separating_shift(const run *nodes, uint32_t shift) {
    for (size_t i = 1; i < nodes->count; i++) {
        const uint32_t differ =
            bit_length(key_of(nodes, nodes->x[i]) ^ key_of(nodes, nodes->x[i - 1])) - 1;
        shift = differ < shift ? differ : shift;
    }
    return shift;
}

/* Beyond this, an entry would have no room for a cell's number. */
static uint32_t widest_shift(const eos_detail_axis *axis) {
    return 63 - bit_length(axis->last);
}

/* Writes buckets first to first + count - 1, such that (entry + key) >> shift is the key's cell, as
 * far as each bucket's first node. Returns the most nodes in one bucket. */
static size_t fill_buckets(uint64_t *entries, uint64_t first, uint64_t count, uint32_t shift,
                           const run *nodes) {
    size_t passed = 0, most = 0;
    for (uint64_t bucket = first; bucket < first + count; bucket++) {
        const size_t before = passed;
        while (passed < nodes->count && key_of(nodes, nodes->x[passed]) >> shift == bucket)
            passed++;
        const uint64_t next_cell = nodes->cell + before;
        entries[bucket - first] = passed > before
                                      ? (next_cell << shift) - key_of(nodes, nodes->x[before])
                                      : (next_cell - 1 - bucket) << shift;
        most = passed - before > most ? passed - before : most;
    }
    return most;
}

static eos_status try_flat(eos_detail_axis *axis, const run *nodes, eos_block *tables, bool *done) {
    const uint32_t shift = separating_shift(nodes, widest_shift(axis));
    const uint64_t first = key_of(nodes, axis->search_low) >> shift;
    const uint64_t count = (key_of(nodes, axis->high) >> shift) - first + 1;
    if (shift < WORD ||
        count > EOS_TUNE_AXIS_BUCKETS_PER_NODE * nodes->count + EOS_TUNE_AXIS_SPARE_BUCKETS)
        return EOS_SUCCESS;
    void *entries;
    EOS_TRY(add_array(tables, count, &axis->buckets, &entries));
    fill_buckets(entries, first, count, shift, nodes);
    axis->search = EOS_DETAIL_FLAT;
    axis->shift = shift - WORD;
    axis->first_key = (uint32_t)first;
    *done = true;
    return EOS_SUCCESS;
}

/* Cells for each unit if the nodes are evenly spaced to a hundredth of a cell, and otherwise 0. */
static double even_density(const double *x, size_t count) {
    const double length = x[count - 1] - x[0];
    if (length < 1e-290 || length > 1e290)
        return 0;
    const double per_unit = (double)(count - 1) / length;
    for (size_t i = 0; i < count; i++)
        if (fabs((x[i] - x[0]) * per_unit - (double)i) > 0.01)
            return 0;
    return per_unit;
}

/* Moves `nodes` on to those of one octave, and gives their buckets' shift. */
static uint32_t enter_octave(const eos_detail_axis *axis, run *nodes, uint64_t octave) {
    nodes->x += nodes->count;
    nodes->cell += nodes->count;
    nodes->count = 0;
    while (nodes->cell + nodes->count <= axis->last &&
           key_of(nodes, nodes->x[nodes->count]) >> OCTAVE == octave)
        nodes->count++;
    const uint32_t widest = widest_shift(axis) < OCTAVE ? widest_shift(axis) : OCTAVE;
    const uint32_t affordable =
        OCTAVE + 1 -
        bit_length(EOS_TUNE_AXIS_BUCKETS_PER_NODE * nodes->count + EOS_TUNE_AXIS_SPARE_BUCKETS);
    uint32_t shift = separating_shift(nodes, widest);
    shift = shift > affordable ? shift : affordable;
    return shift < WORD ? WORD : shift > widest ? widest : shift;
}

static eos_status use_octaves(eos_detail_axis *axis, const run *all, eos_block *tables) {
    const uint64_t first = key_of(all, axis->search_low) >> OCTAVE;
    const uint64_t count = (key_of(all, axis->high) >> OCTAVE) - first + 1;
    const run before_first = {all->x, 0, all->cell, all->is_signed};
    size_t bucket_count = 0, most = 0, used = 0;
    run nodes = before_first;
    for (uint64_t i = 0; i < count; i++)
        bucket_count += (size_t)1 << (OCTAVE - enter_octave(axis, &nodes, first + i));
    if (bucket_count > UINT32_MAX / 32)
        return EOS_FAIL(EOS_ERROR_LIMIT, "the index of an axis would pass 1 GB");

    void *array;
    const size_t top = (count + 1) / 2;
    EOS_TRY(add_array(tables, top + bucket_count, &axis->octaves, &array));
    axis->buckets = axis->octaves + (uint32_t)top * 8;
    nodes = before_first;
    for (uint64_t i = 0; i < count; i++) {
        const uint32_t shift = enter_octave(axis, &nodes, first + i);
        const uint64_t size = (uint64_t)1 << (OCTAVE - shift);
        const size_t crowd =
            fill_buckets((uint64_t *)array + top + used, (first + i) * size, size, shift, &nodes);
        ((uint32_t *)array)[i] = (uint32_t)used * 32 + shift - WORD;
        most = crowd > most ? crowd : most;
        used += size;
    }
    axis->search = all->is_signed ? EOS_DETAIL_SIGNED_OCTAVES : EOS_DETAIL_OCTAVES;
    axis->first_key = (uint32_t)first;
    axis->crowd = most > 1 ? 1U << (bit_length(most - 1) - 1) : 0;
    return EOS_SUCCESS;
}

uint32_t eos_axis_uses(const eos_detail_axis *axis, const double *x, uint32_t uses) {
    bool general = axis->search > EOS_DETAIL_OCTAVES || axis->crowd;
    for (size_t i = 0; axis->is_log && !general && i < axis->last; i++)
        general = x[i + 1] - axis->origin > EOS_DETAIL_NARROW * (x[i] - axis->origin);
    const bool rare =
        (axis->is_log && axis->origin != 0) || (axis->seams && (uses & EOS_USES_DERIVATIVES));
    return (general ? EOS_DETAIL_GENERAL_AXES : 0) | (rare ? EOS_DETAIL_RARE_AXES : 0);
}

eos_status eos_axis_prepare(eos_detail_axis *axis, const double *x, size_t count, bool cubic,
                            eos_block *tables) {
    axis->low = x[0];
    axis->high = x[count - 1];
    axis->last = (uint32_t)count - 1;
    axis->cells_per_unit = even_density(x, count);
    axis->shift = axis->first_key = axis->crowd = axis->factors = axis->octaves = axis->buckets = 0;
    /* All that lies below the second node is in the first cell, so a first node far below it need
     * not stretch the index. */
    axis->search_low = x[1] > EOS_DETAIL_TINY ? nextafter(x[1], 0) : x[0];
    if (x[0] >= EOS_DETAIL_TINY && x[0] >= x[1] / 4)
        axis->search_low = x[0];
    EOS_TRY(add_nodes(axis, x, count, cubic, tables));
    EOS_TRY(add_seams(axis, x, count, tables));

    const run upper_nodes = {x + 1, count - 1, 1, axis->search_low < EOS_DETAIL_TINY};
    bool done = false;
    if (upper_nodes.is_signed && axis->cells_per_unit > 0) {
        axis->search = EOS_DETAIL_EVEN;
        axis->crowd = 1;
        return EOS_SUCCESS;
    }
    if (!upper_nodes.is_signed)
        EOS_TRY(try_flat(axis, &upper_nodes, tables, &done));
    return done ? EOS_SUCCESS : use_octaves(axis, &upper_nodes, tables);
}
