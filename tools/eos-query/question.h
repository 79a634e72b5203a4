/* From the command line's table and options to a plan. */
#ifndef EOS_QUERY_QUESTION_H
#define EOS_QUERY_QUESTION_H

#include "common/cli.h"

enum { MOST_INPUTS = EOS_MAX_RANK + 1 };

typedef struct question {
    size_t table_count; /* several make a set, whose last input is each point's material */
    eos_table **tables;
    eos_plan *plan;
    size_t input_count, output_count;
    eos_variable inputs[MOST_INPUTS]; /* names, units and titles */
} question;

/* Returns an exit status, having printed any error. Free the question after a failure too. */
int question_prepare(question *asked, const char *path, const char *name,
                     const eos_open_options *open, const eos_plan_options *options);
void question_free(question *asked);

/* The id that a point's value names; one that no set has, unless it is a whole number. */
int32_t question_material(double value);

#endif
