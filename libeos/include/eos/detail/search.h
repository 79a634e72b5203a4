/* The cell that holds a value, in constant time on any axis.
 *
 * The bits of a double, read as an integer, are a rising and roughly logarithmic key. Its upper
 * bits pick a bucket that holds at most one node. The bucket's entry is made so that adding the key
 * carries into the cell number exactly when the key has reached that node: one load, no comparison
 * and no rounding.
 *
 * FLAT has one level of buckets. OCTAVES has a bucket size for each power of two, which suits nodes
 * that cluster or are negative. EVEN needs only arithmetic. Nodes too close for any affordable
 * bucket are told apart by a bisection of fixed length. */
#ifndef EOS_DETAIL_SEARCH_H
#define EOS_DETAIL_SEARCH_H

#include "elementary.h"
#include "layout.h"

#define EOS_DETAIL_MANTISSA 0xfffffffffffffU

/* An octave's entry: its shift in the low 6 bits, its first bucket, and the cell it starts in. */
#define EOS_DETAIL_OCTAVE_BUCKET_SHIFT 6
#define EOS_DETAIL_OCTAVE_BUCKET_MASK 0x7fffffffU
#define EOS_DETAIL_OCTAVE_CELL_SHIFT 37

/* Rises with x over both signs, and is the same for both zeros. */
EOS_INLINE eos_lane_bits eos_detail_ordered_key(eos_lane x) {
    const eos_lane_bits bits = eos_lane_to_bits(x);
    const eos_lane_bits negative = 0 - (bits >> 63);
    return (((bits & ~EOS_DETAIL_SIGN) ^ negative) - negative) + EOS_DETAIL_SIGN;
}

EOS_INLINE eos_lane_bits eos_detail_load_entry(const eos_detail_context *c, uint32_t offset,
                                               eos_lane_index index) {
    return eos_lane_load_bits((const uint64_t *)(const void *)(c->tables + offset), index);
}

/* The last node that is not above x, or the first node. x is not NaN. */
EOS_INLINE eos_lane_index eos_detail_search(const eos_detail_context *c,
                                            const eos_detail_axis *axis, eos_lane x) {
    x = eos_detail_clamp(x, axis->search_low, axis->high);
    eos_lane_index cell;
    if (axis->search == EOS_DETAIL_FLAT) {
        const eos_lane_bits key = eos_lane_to_bits(x);
        const eos_lane_index bucket = (eos_lane_index)(key >> axis->shift) - axis->first_key;
        const eos_lane_bits entry = eos_detail_load_entry(c, axis->buckets, bucket);
        return (eos_lane_index)((entry + key) >> axis->shift);
    }
    if (axis->search == EOS_DETAIL_OCTAVES) {
        const eos_lane_bits key = eos_detail_ordered_key(x);
        const eos_lane_bits octave =
            eos_detail_load_entry(c, axis->octaves, (eos_lane_index)(key >> 52) - axis->first_key);
        const eos_lane_bits shift = octave & 63, mantissa = key & EOS_DETAIL_MANTISSA;
        const eos_lane_bits bucket =
            ((octave >> EOS_DETAIL_OCTAVE_BUCKET_SHIFT) & EOS_DETAIL_OCTAVE_BUCKET_MASK) +
            (mantissa >> shift);
        const eos_lane_bits entry = eos_detail_load_entry(c, axis->buckets, (eos_lane_index)bucket);
        cell = (eos_lane_index)((octave >> EOS_DETAIL_OCTAVE_CELL_SHIFT) +
                                ((entry + mantissa) >> shift));
    } else {
        /* The cell or the one before it, however this is rounded. */
        const eos_lane position = (x - axis->low) * axis->cells_per_unit - 0.5;
        cell = eos_lane_to_index(eos_lane_max(position, eos_lane_of(0)));
    }
    for (uint32_t stride = axis->crowd; stride; stride >>= 1) {
        const eos_lane_index probe = eos_detail_min_index(cell + stride, axis->last);
        const eos_lane node = eos_lane_load(eos_detail_doubles(c, axis->nodes), probe + probe);
        cell = eos_lane_select_index(node <= x, probe, cell);
    }
    return cell;
}

#endif
