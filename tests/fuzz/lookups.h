/* Using whatever a target has made: looking up in it, and moving its block.
 *
 * `at` is NULL for small numbers that suit the table of plans.c, or a point with SCENE_INPUTS
 * inputs to stay near. Either way some lookups are far outside. */
#ifndef EOS_TESTS_FUZZ_LOOKUPS_H
#define EOS_TESTS_FUZZ_LOOKUPS_H

#include "fuzz.h"

/* The block must be accepted, and give the same answers on the scalar back end. */
void use_plan(const eos_plan *plan, const double *at);
void use_model(const eos_model *model, const double *at);

/* The caller frees the block. */
void *export_plan(const eos_plan *plan);
void *export_model(const eos_model *model);

/* Puts the checksum right, and looks up in the block if it is then accepted. */
void use_forged_block(bytes input, const double *at);

#endif
