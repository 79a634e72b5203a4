/* The commands of eos-table. Each takes the arguments from its own name on, and returns an exit
 * status. */
#ifndef EOS_TABLE_COMMANDS_H
#define EOS_TABLE_COMMANDS_H

#include "common/tables.h"

#include <eos/check.h>

#include <strings.h>

int command_info(int argc, char **argv);
int command_check(int argc, char **argv);
int command_plot(int argc, char **argv);
int command_path(int argc, char **argv);
int command_diff(int argc, char **argv);

/* Checks a table, showing progress. ignore and marks are as in eos_check_options. */
int check_table(eos_report **report, const eos_table *table, const char *ignore, uint32_t *marks);

/* The axis or field of this name, or NULL. */
static inline const eos_variable *find_variable(const eos_table *table, const char *name) {
    const eos_variable *variable;
    return eos_table_find(table, name, &variable) == EOS_SUCCESS ? variable : NULL;
}

/* Which axis a variable is, or -1 for a field or NULL. */
static inline int axis_index(const eos_table *table, const eos_variable *variable) {
    for (size_t a = 0; a < eos_table_rank(table); a++)
        if (eos_table_axis(table, a) == variable)
            return (int)a;
    return -1;
}

/* By the plan option `phases`, which may be NULL, or else by the table's own default. */
static inline bool is_in_equilibrium(const eos_table *table, const char *phases) {
    return strcasecmp(phases && *phases ? phases : cli_table_note(table, "libeos_phases"),
                      "equilibrium") == 0;
}

static inline size_t node_count(const eos_table *table) {
    return eos_table_field(table, 0)->count;
}

/* Where a node, given by its position in a field, lies along an axis. */
static inline size_t node_index(const eos_table *table, size_t node, size_t axis) {
    return node / eos_table_stride(table, axis) % eos_table_axis(table, axis)->count;
}

/* The index of the node of an axis that is nearest to a value. */
static inline size_t nearest_node(const eos_variable *axis, double value) {
    size_t low = 0, high = axis->count - 1;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(axis->values[middle] <= value ? &low : &high) = middle;
    }
    return value - axis->values[low] < axis->values[high] - value ? low : high;
}

#endif
