/* The steps by which a plan is made. What it holds is in backend/lookup.h. */
#ifndef EOS_SRC_PLAN_PLAN_H
#define EOS_SRC_PLAN_PLAN_H

#include "backend/backend.h"
#include "block/block.h"

/* The option device, for a plan that runs on the CPU but is laid out for a GPU. */
#define EOS_EXTERNAL_DEVICE "external"

/* Makes an empty plan from a caller's options, and reads them into *own. */
eos_status eos_plan_begin(eos_plan **plan, eos_plan_options *own, const eos_plan_options *options);

/* Sets a plan up on a valid block; if that is a model's, on one of its questions. `resident` is the
 * same block in the memory of the plan's device, or NULL for the plan to upload it. */
eos_status eos_plan_load(eos_plan *plan, const unsigned char *block, uint32_t question,
                         const void *resident);

/* Gives a plan the block that was prepared for it. It frees one that it has uploaded. */
void eos_plan_take_block(eos_plan *plan, unsigned char *block);

/* attach.c: checks a block that comes from outside for an empty plan, and has its owner load it. */
typedef eos_status eos_block_loader(void *owner, const unsigned char *block, const void *resident);
eos_status eos_block_attach(const eos_plan *plan, const void *block, size_t size,
                            const eos_plan_options *options, eos_block_loader *load, void *owner);

/* Prepares a block and loads it. ids is NULL for a plan of one table. */
eos_status eos_plan_fill(eos_plan *plan, size_t count, const eos_table *const *tables,
                         const int32_t *ids, const eos_plan_options *options);

eos_status eos_plan_check_layout(uint32_t layout);

/* The first step of filling a caller's view, so that after a failure every lookup refuses it. */
eos_status eos_plan_clear_view(void *view, size_t size, uint32_t layout);

/* Destroys the plan unless the status, which it returns, is success. */
eos_status eos_plan_conclude(eos_plan **plan, eos_status status);

#endif
