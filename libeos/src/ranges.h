/* The order of numbers, and the range that they span. */
#ifndef EOS_SRC_RANGES_H
#define EOS_SRC_RANGES_H

#include <math.h>

/* For qsort, of doubles or of rows that begin with one. */
static inline int eos_compare_doubles(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* It is empty if low > high. */
typedef struct eos_range {
    double low, high;
} eos_range;

/* Leaves NaN out, and raises no exception for it. */
static inline void eos_range_include(eos_range *range, double x) {
    range->low = isless(x, range->low) ? x : range->low;
    range->high = isgreater(x, range->high) ? x : range->high;
}

#endif
