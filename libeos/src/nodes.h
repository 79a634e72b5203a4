/* Moving about a table's grid. A node is its position in a field's values. */
#ifndef EOS_SRC_NODES_H
#define EOS_SRC_NODES_H

#include "table.h"

#include <float.h>
#include <math.h>

static inline size_t eos_node_index(const eos_table *table, size_t node, size_t axis) {
    return node / table->strides[axis] % table->axes[axis].count;
}

static inline double eos_node_coordinate(const eos_table *table, size_t node, size_t axis) {
    return table->axes[axis].values[eos_node_index(table, node, axis)];
}

/* The value of an axis or a field at a node. */
static inline double eos_node_value(const eos_table *table, const eos_variable *variable,
                                    size_t node) {
    const int axis = eos_table_axis_index(table, variable);
    return axis < 0 ? variable->values[node] : eos_node_coordinate(table, node, (size_t)axis);
}

static inline bool eos_node_has_next(const eos_table *table, size_t node, size_t axis) {
    return eos_node_index(table, node, axis) + 1 < table->axes[axis].count;
}

static inline bool eos_node_is_inner(const eos_table *table, size_t node, size_t axis) {
    return eos_node_index(table, node, axis) > 0 && eos_node_has_next(table, node, axis);
}

/* A line is the nodes along one axis at fixed values of the others. */
static inline size_t eos_line_count(const eos_table *table, size_t axis) {
    return table->node_count / table->axes[axis].count;
}

static inline size_t eos_line_start(const eos_table *table, size_t axis, size_t line) {
    const size_t stride = table->strides[axis];
    return line / stride * stride * table->axes[axis].count + line % stride;
}

/* Whether the contours of two variables that rise by so much, along each of two axes, cross at an
 * angle that the rounding of a printed table cannot explain. */
static inline bool eos_contours_cross(double rises[2][2]) {
    const double a = fabs(rises[0][0]) + fabs(rises[0][1]),
                 b = fabs(rises[1][0]) + fabs(rises[1][1]);
    return a != 0 && b != 0 &&
           isgreater(
               fabs(rises[0][0] / a * (rises[1][1] / b) - rises[0][1] / a * (rises[1][0] / b)),
               1e-4);
}

/* What arithmetic leaves between two numbers that were meant to be equal, relative to their size.
 * It allows for printing to 15 digits, and for undoing a logarithm. */
#define EOS_ROUNDING (64 * DBL_EPSILON)

/* Whether nodes i and i + 1 of a rising axis are only a rounding error apart. Where the axis passes
 * through 0, the error is that of the nodes on either side, as in -0.1, 0, 5.6e-17, 0.1. */
static inline bool eos_nodes_coincide(const double *x, size_t count, size_t i) {
    double size = fmax(fabs(x[i]), fabs(x[i + 1]));
    if (i > 0 && i + 2 < count && x[i - 1] < 0 && x[i + 2] > 0)
        size = fmax(size, fmin(-x[i - 1], x[i + 2]));
    return x[i + 1] - x[i] <= EOS_ROUNDING * size;
}

#endif
