/* Telling the user what resampling has cost.
 *
 * The new arrays are interpolated at 20,000 or more points, spread evenly over the table's cells,
 * and compared with the table's own answers. For SWIFT that is at given rho and T; its own search
 * in e adds to the error. */
#ifndef EOS_TOOLS_CONVERT_REPORT_H
#define EOS_TOOLS_CONVERT_REPORT_H

#include "source.h"

/* An array as the other code interpolates it: linearly in these coordinates, density fastest. */
typedef struct written_array {
    const size_t *counts;
    const double *coordinates[2];
    const double *values;
    bool is_logarithm; /* of the quantity, to base 10, perhaps less that of a known factor */
} written_array;

/* Says how far the array lies from the table's own answers, `expected`, at the samples. `at` gives
 * their coordinates. Samples that the array does not cover, or cannot hold, are counted apart. */
int report_error(source *from, const char *what, const written_array *array, const states *samples,
                 double *const *at, const double *expected);

/* Says how many nodes of a grid lie beyond the table, if any do. */
void report_outside(const char *grid, const states *found);

#endif
