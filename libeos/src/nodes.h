/* Moving about a table's grid. A node is its position in a field's values. */
#ifndef EOS_SRC_NODES_H
#define EOS_SRC_NODES_H

#include "table.h"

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

#endif
