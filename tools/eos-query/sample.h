/* Random points from a table's domain. */
#ifndef EOS_QUERY_SAMPLE_H
#define EOS_QUERY_SAMPLE_H

#include "answers.h"

#include <eos/rng.h>

typedef struct sample {
    uint64_t total, drawn, seed;
    const question *asked;
    eos_rng *generators[EOS_MAX_RANK]; /* one for each axis */
    size_t columns[EOS_MAX_RANK];      /* the input that each axis fills */
    eos_plan *forward;                 /* of an inverse question: from the axes to its fields */
    size_t fields[EOS_MAX_RANK], field_count; /* their inputs */
} sample;

/* These return an exit status. The texts are those of --random and --seed, or NULL. Close the
 * sample after a failure too. */
int sample_read_options(sample *s, const char *count, const char *seed);
int sample_open(sample *s, const question *asked, const eos_plan_options *options);
int sample_draw(sample *s, size_t capacity, batch *points);
void sample_close(sample *s);

#endif
