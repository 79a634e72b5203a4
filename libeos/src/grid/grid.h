/* Finding the grid on which points lie, in whatever order they come.
 *
 * Points are refused as scattered if they fill under a tenth of their grid, or at most half of it
 * and no whole cell. */
#ifndef EOS_SRC_GRID_GRID_H
#define EOS_SRC_GRID_GRID_H

#include "grid/labels.h"
#include "table.h"

/* Counting those of one node, which become notes. */
#define EOS_GRID_MAX_AXES 8

/* Gives a table that has just been begun its axes and fields, from variables that hold one value
 * for each of `points`. The notes in data are left to the caller.
 *
 * `lines` is NULL, or each point's line in a text file. Messages then name lines, nodes that differ
 * only by printing are merged, and notices report such nodes and missing ones. */
eos_status eos_grid_fill(eos_table *table, const eos_table_data *data, size_t points,
                         const size_t *lines);

/* The same without lines, for variables whose counts have not been compared. */
eos_status eos_grid_fill_from_arrays(eos_table *table, const eos_table_data *data);

typedef struct eos_grid_axis {
    const char *name;
    double *nodes;    /* rising */
    eos_labels index; /* each point's node */
} eos_grid_axis;

/* Merges nodes that differ only by printing, and adds a notice for each axis that had some. */
eos_status eos_grid_merge(eos_table *table, eos_grid_axis *axes, size_t axis_count, size_t points,
                          const size_t *lines);

#endif
