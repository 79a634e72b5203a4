/* Numbers the distinct values of a column, or the distinct combinations of several, from 0 in the
 * order of their first appearance. The time is proportional to the number of points. */
#ifndef EOS_SRC_GRID_LABELS_H
#define EOS_SRC_GRID_LABELS_H

#include <eos/status.h>

#include <stddef.h>
#include <stdint.h>

typedef struct eos_labels {
    size_t count; /* of distinct labels */
    uint32_t *of; /* each point's label, from malloc; the caller frees it after a failure too */
} eos_labels;

/* Gives every point the same label. There are at most EOS_MAX_NODES points. */
eos_status eos_labels_begin(eos_labels *labels, size_t points);

/* 0 equals -0, and a NaN equals any other. Once count passes `most`, the work is left undone. */
eos_status eos_labels_from_values(eos_labels *labels, const double *values, size_t points,
                                  size_t most);

/* Splits the labels, so that two points share one only if they also do in `by`. */
eos_status eos_labels_refine(eos_labels *labels, const eos_labels *by, size_t points);

#endif
