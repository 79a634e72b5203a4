/* A question that is given two fields, or the derived h. Its solver is in detail/solve/pair.h. */
#ifndef EOS_SRC_PLAN_PAIR_H
#define EOS_SRC_PLAN_PAIR_H

#include "question.h"

/* Whether an input of this name is the derived h. */
bool eos_pair_is_enthalpy(const eos_table *table, const char *name);

/* Whether the question's inputs, which have been found, make a pair. */
bool eos_pair_is_given(const eos_question *question);

/* Chooses the held and the sought variable, and the directions. */
eos_status eos_pair_orient(eos_question *question);

/* Finds the operands, once the question knows which variables are in log space. */
eos_status eos_pair_resolve(eos_question *question);

/* The refusal of two variables of which one follows from the other. */
eos_status eos_pair_fail_unfixed(const eos_variable *one, const eos_variable *other);

/* pair_index.c: builds the index over the question's stored fields, in about `budget` bytes at
 * most, and adds the pair to the block. */
eos_status eos_pair_prepare_index(eos_question *question, size_t budget, eos_block *block);

/* Sets the levels of a pair's pyramids above its leaves, and returns how many pyramids there are.
 */
size_t eos_pair_lay_out(const eos_detail_grid *grid, eos_detail_pair *pair);

#endif
