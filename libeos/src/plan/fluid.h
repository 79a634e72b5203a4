/* A question about a fluid: the consistent method, and the option `phases`.
 *
 * A table that is in equilibrium by default is taken as given where equilibrium would be
 * refused: with the nearest method or the Thrust search, a given or differentiated cs, the
 * logarithm of a P that is negative in the metastable liquid, no P or e, or densities that end
 * inside its curve. */
#ifndef EOS_SRC_PLAN_FLUID_H
#define EOS_SRC_PLAN_FLUID_H

#include "question.h"

static inline bool eos_question_is_fluid(const eos_question *question) {
    return (question->grid.uses & EOS_DETAIL_FLUID) != 0;
}

/* Whether the table's phases are in equilibrium only because it says so itself. Such a plan is made
 * as given instead, if the question is not one that a fluid can answer. */
bool eos_fluid_is_default(const eos_table *table, const eos_plan_options *options);

/* The steps of reading the options, in this order. The first decides whether it is a fluid. */
eos_status eos_fluid_begin(eos_question *question, const eos_plan_options *options);
eos_status eos_fluid_orient(eos_question *question);
eos_status eos_fluid_resolve_inputs(eos_question *question);
eos_status eos_fluid_finish(eos_question *question);

/* Says which of the two options a failure follows from. */
eos_status eos_fluid_blame(const eos_question *question, eos_status status);

/* Finds `quality`; *variable is NULL for any other name. */
eos_status eos_fluid_find_quality(eos_question *question, const char *name,
                                  const eos_variable **variable);

/* Whether the fluid itself gives a variable, and then as which source. */
bool eos_fluid_source(eos_question *question, const eos_variable *variable,
                      eos_detail_source *source);

/* Whether a stored field is one of the derived quantities, such as cs; and the output for one. */
bool eos_fluid_derives(const eos_question *question, const eos_variable *variable);
eos_status eos_fluid_resolve_stored(eos_question *question, size_t index,
                                    const eos_variable *variable);

/* fluid_block.c: adds the fluid to a block that has its axes and fields. */
eos_status eos_prepare_fluid(eos_question *question, eos_block *block);

/* Whether no lookup can leave the fluid's own arrays. */
bool eos_fluid_is_valid(const unsigned char *bytes, uint64_t size, const eos_detail_grid *grid);

/* Whether a lookup needs the table's cell even inside the saturation curve. */
bool eos_fluid_reads_fields(const eos_detail_fluid *f, const eos_detail_output *outputs,
                            size_t count);

#endif
