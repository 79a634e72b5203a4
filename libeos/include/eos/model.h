/* Models: one material, prepared for every question that a simulation asks of it. <eos/state.h>
 * asks them.
 *
 * A model never changes, so any number of threads may share it. It holds its own copy of what it
 * needs: the table may be destroyed first. Inputs and outputs are in the table's units. */
#ifndef EOS_MODEL_H
#define EOS_MODEL_H

#include "plan.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct eos_model eos_model;
typedef struct eos_model_view eos_model_view; /* defined in <eos/state.h> */

/* Prepares a table that has rho, P and e, and two axes among rho, T, P, e and s. The options may be
 * NULL, and are those of a plan without given, get and search. The method "nearest" has no inverse,
 * and is refused. The caller destroys the model. On failure *model is NULL. */
EOS_API eos_status eos_model_create(eos_model **model, const eos_table *table,
                                    const eos_plan_options *options);

/* Opens a table and makes its model, with the options of both steps as text, so that a code can
 * pass on a line of its input file: "material=3720; units=cgs; outside=clamp,T=extrapolate". The
 * entries are separated by semicolons or line ends. The last entry of a name counts, and an empty
 * value means the default. options may be NULL. The caller destroys the model. On failure *model is
 * NULL. */
EOS_API eos_status eos_model_open(eos_model **model, const char *path, const char *options);

/* Frees a model, which ends its views and its plans; NULL is allowed. */
EOS_API void eos_model_destroy(eos_model *model);

/* The view of a CUDA model works in device code only, that of a CPU model in host code only. Call
 * it through eos_model_get_view, which supplies the layout. */
EOS_API eos_status eos_model_view_for_layout(const eos_model *model, eos_model_view *view,
                                             uint32_t layout);

/* The plan behind one of the state calls, for batches and for the names and units of the members.
 * `given` is as in the call's name, such as "rho,e" or "rho,T,Ye". The outputs are the doubles of
 * an eos_state, in their order. The plan belongs to the model. It fails, with the cause, for a call
 * that the table cannot answer. */
EOS_API eos_status eos_model_get_plan(const eos_model *model, const char *given,
                                      const eos_plan **plan);

/* As for a plan: see eos_plan_block_size, eos_plan_export and eos_plan_attach. */
EOS_API size_t eos_model_block_size(const eos_model *model);
EOS_API eos_status eos_model_export(const eos_model *model, void *block, size_t size);
EOS_API eos_status eos_model_attach(eos_model **model, const void *block, size_t size,
                                    const eos_plan_options *options);

/* Call it through eos_model_attach_view, in <eos/state.h>, which supplies the layout. */
EOS_API eos_status eos_model_attach_view_for_layout(eos_model_view *view, const void *block,
                                                    size_t size, const void *copy, uint32_t layout);

#ifdef __cplusplus
}
#endif
#endif
