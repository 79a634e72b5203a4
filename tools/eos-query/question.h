/* From the command line's table and options to a plan. */
#ifndef EOS_QUERY_QUESTION_H
#define EOS_QUERY_QUESTION_H

#include "common/cli.h"

typedef struct question {
    eos_table *table;
    eos_plan *plan;
    size_t input_count, output_count;
    eos_variable inputs[EOS_MAX_RANK]; /* names, units and titles */
} question;

/* Returns an exit status, having printed any error. Free the question after a failure too. */
int question_prepare(question *asked, const char *path, const char *name,
                     const eos_open_options *open, const eos_plan_options *options);
void question_free(question *asked);

#endif
