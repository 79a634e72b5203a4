/* A formula's grid: preparing one, and checking one that comes from outside. */
#ifndef EOS_SRC_PLAN_FORMULA_H
#define EOS_SRC_PLAN_FORMULA_H

#include "formula/formula.h"
#include "question.h"

/* Takes the place of the axes and values of a table, and turns the outputs' sources into members of
 * a state. It refuses whatever a formula cannot answer. */
eos_status eos_prepare_formula(eos_question *question, eos_block *block);

/* Adds to a model's view what a formula's quick states need. The block is on the host. */
void eos_formula_fill_view(struct eos_model_view *view, const unsigned char *block);

/* Whether every lookup on the grid stays within the block's first `size` bytes. */
bool eos_formula_grid_is_valid(const unsigned char *bytes, uint64_t size,
                               const eos_detail_grid *grid, uint32_t outputs);

#endif
