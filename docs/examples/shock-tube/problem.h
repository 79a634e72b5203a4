/* A closed tube, 1 m long, with a diaphragm in the middle: its set-up and its results. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include "scheme.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct problem {
    const char *table;
    int cells;
    double end_time;
    double rho[2], e[2]; /* left and right of the diaphragm */
} problem;

/* Each of these gives NULL, or what went wrong. */
const char *problem_read(problem *p, int argc, char **argv);
const char *problem_view(const eos_plan *plan, eos_view *view);
const char *problem_write(const problem *p, const cell *cells);

/* The question that the scheme asks. */
eos_plan_options problem_question(const char *device);

/* Reads the table and prepares the question. */
const char *problem_plan(const problem *p, const char *device, eos_plan **plan, eos_view *view);

/* Fills count cells, the first of which is cell number `first` of the tube. */
void problem_start(const problem *p, int first, int count, cell *cells);

/* Advances *time, and gives the step divided by the width of a cell. */
double problem_step(const problem *p, double fastest, double *time);

/* Prints the error, if any, and gives the exit status. */
int problem_exit(const char *error);

#define PROBLEM_FLAGGED "a cell left the table or has no unique state; try milder conditions"

#ifdef __cplusplus
}
#endif
#endif
