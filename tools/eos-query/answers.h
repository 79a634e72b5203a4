/* Writing the answers: CSV, or aligned columns on a terminal. */
#ifndef EOS_QUERY_ANSWERS_H
#define EOS_QUERY_ANSWERS_H

#include "question.h"

#include <stdio.h>

enum { MOST_COLUMNS = MOST_INPUTS + EOS_MAX_OUTPUTS };

typedef struct batch {
    size_t count;
    double *columns[MOST_COLUMNS]; /* the inputs, then the outputs */
    uint32_t *flags;
    int32_t *materials;
} batch;

typedef struct answers {
    const question *asked;
    FILE *file;
    bool aligned, started;
    int widths[MOST_COLUMNS];
    uint64_t points;
    eos_counts counts;
    uint64_t first_error; /* the first point, from 1, with EOS_FLAG_ERROR, or 0 */
    uint32_t error_flags;
} answers;

/* The first call writes the titles too, also for an empty batch. */
void answers_write(answers *written, const batch *points);

/* Counts the flagged points on standard error. Returns an exit status. */
int answers_conclude(const answers *written);

#endif
