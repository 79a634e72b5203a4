/* Axes that are hard to search, values that probe them, and plain bisection to judge by. */
#ifndef EOS_TESTS_CORE_AXES_H
#define EOS_TESTS_CORE_AXES_H

#include "support/test.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { AXIS_KINDS = 9, AXIS_MOST_NODES = 400 };

/* Fills nodes, and returns their number. */
size_t hard_axis(double *nodes, int kind, uint64_t *seed);

/* A node, a neighbour of one, a value between two, or one far outside. */
double probe_value(const double *nodes, size_t count, uint64_t *seed);

/* The last node that is not above x, or the first. */
uint32_t bisect(const double *nodes, size_t count, double x);

#ifdef __cplusplus
}
#endif
#endif
