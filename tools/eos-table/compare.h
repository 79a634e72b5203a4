/* Comparing two tables in the same units: each at its own nodes against the other interpolated. */
#ifndef EOS_TABLE_COMPARE_H
#define EOS_TABLE_COMPARE_H

#include <eos/eos.h>

/* Relative differences are counted in bins 1/32 of an octave wide, from 2^-62 to 4. */
enum { BINS_PER_OCTAVE = 32, OCTAVES = 64, BINS = BINS_PER_OCTAVE * OCTAVES };

/* One field that both tables have. The relative difference is |a - b| / max(|a|, |b|). */
typedef struct difference {
    const eos_variable *fields[2];
    uint64_t points;     /* at which both have a value */
    uint64_t lone_holes; /* at which only one has */
    double greatest, greatest_absolute;
    size_t worst_table; /* the node with the greatest relative difference */
    double worst[EOS_MAX_RANK];
    uint64_t bins[BINS];
} difference;

/* Fills in a difference of which only `fields` is set. The options give the method and the space
 * of the interpolation. Returns an exit status. */
int compare_field(difference *result, const eos_table *const tables[2],
                  const eos_plan_options *options);

/* The median relative difference, to two digits. */
double difference_typical(const difference *result);

#endif
