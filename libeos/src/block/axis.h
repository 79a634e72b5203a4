/* An axis's arrays: its nodes and widths, and the index that detail/grid/search.h reads. */
#ifndef EOS_SRC_BLOCK_AXIS_H
#define EOS_SRC_BLOCK_AXIS_H

#include "block.h"

#include <stdbool.h>

/* Refuses rising nodes that cannot be interpolated in this space. */
eos_status eos_axis_check(const eos_detail_axis *axis, const double *x, size_t count,
                          const char *name);

/* Appends the arrays to `tables`, and sets every member of axis that follows from the nodes x,
 * axis->is_log and axis->origin. */
eos_status eos_axis_prepare(eos_detail_axis *axis, const double *x, size_t count, bool cubic,
                            eos_block *tables);

/* Which of EOS_DETAIL_GENERAL_AXES and EOS_DETAIL_RARE_AXES a prepared axis needs, in a plan that
 * has these other EOS_USES bits. */
uint32_t eos_axis_uses(const eos_detail_axis *axis, const double *x, uint32_t uses);

/* Whether a cell's two nodes are only a rounding error apart. */
bool eos_axis_is_seam(const eos_detail_axis *axis, const double *x, size_t count, size_t cell);

/* The width by which a cubic's slope at a node is stored, which is that of the node's narrower
 * cell. Stored slopes so have the size of the field's differences, whatever the axis's units. */
double eos_axis_slope_width(const eos_detail_axis *axis, const double *x, size_t count,
                            size_t node);

/* Writes a pair for each node: its cell's width over that width at the cell's two ends. */
void eos_axis_slope_factors(const eos_detail_axis *axis, const double *x, size_t count,
                            double *pairs);

#endif
