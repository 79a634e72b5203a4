/* The inside of a plan, and what it asks of the back ends. */
#ifndef EOS_SRC_PLAN_PLAN_H
#define EOS_SRC_PLAN_PLAN_H

#include "block.h"
#include "device.h"

#ifdef __cplusplus
extern "C" {
#endif

struct eos_plan {
    eos_view view; /* its block is in the memory of the plan's device */
    size_t block_size;
    void *own_block; /* host memory to free, if any */
    eos_device device;
    char device_name[24];
    int threads;
    bool can_fail; /* some policy is `error` */

    /* Copies of parts of the block, which the host may not be able to read. */
    eos_detail_output *outputs; /* of the first material */
    char *text;
    struct {
        const char *name, *units, *axis;
    } inputs[EOS_MAX_RANK];
    struct {
        const char *name, *units;
    } results[EOS_MAX_OUTPUTS];

    const struct eos_cpu_isa *isa;
    struct eos_cuda_plan *cuda;
    struct eos_thrust_plan *thrust;
};

/* Makes an empty plan from a caller's options, and reads them into *own. */
eos_status eos_plan_begin(eos_plan **plan, eos_plan_options *own, const eos_plan_options *options);

/* Sets a plan up on a sound block. `resident` is the same block in the memory of the plan's device,
 * or NULL for the plan to upload it. */
eos_status eos_plan_load(eos_plan *plan, const unsigned char *block, const void *resident);

/* Prepares a block and loads it. ids is NULL for a plan of one table. */
eos_status eos_plan_fill(eos_plan *plan, size_t count, const eos_table *const *tables,
                         const int32_t *ids, const eos_plan_options *options);

eos_status eos_plan_check_layout(uint32_t layout);

/* Destroys the plan unless the status, which it returns, is success. */
eos_status eos_plan_conclude(eos_plan **plan, eos_status status);

/* A batch whose arguments have been checked, and what became of it. */
typedef struct eos_call {
    eos_batch batch;
    bool wait;       /* for a GPU to finish */
    uint64_t failed; /* points with EOS_FLAG_ERROR; to be set if the plan can fail */
} eos_call;

/* src/cpu */
eos_status eos_cpu_choose(eos_plan *plan);
void eos_cpu_eval(const eos_plan *plan, eos_call *call);

/* cuda/lookup */
eos_status eos_cuda_load(eos_plan *plan, const unsigned char *block, const void *resident);
void eos_cuda_unload(eos_plan *plan);
eos_status eos_cuda_eval(const eos_plan *plan, eos_call *call);
eos_status eos_cuda_copy(const eos_plan *plan, void *to, const void *from, size_t size);
eos_status eos_cuda_is_resident(const eos_plan *plan, const void *pointer, const char *name,
                                bool *resident);

/* cuda/xyf. Loading copies the plan's outputs from its table, unless an array is borrowed. */
struct double3;
eos_status eos_thrust_load(eos_plan *plan, const eos_table *table, const struct double3 *borrowed);
void eos_thrust_unload(eos_plan *plan);
const struct eos_xyf_view *eos_thrust_view(const eos_plan *plan, size_t output);
eos_status eos_thrust_eval_on_host(const eos_plan *plan, eos_call *call);
eos_status eos_thrust_search(const eos_plan *plan, size_t count, const struct double3 *queries,
                             uint32_t *x_cells, uint32_t *y_cells, void *stream);

#ifdef __cplusplus
}
#endif
#endif
