/* A plan and a call on it, as a back end sees them. */
#ifndef EOS_SRC_BACKEND_LOOKUP_H
#define EOS_SRC_BACKEND_LOOKUP_H

#include "device.h"

#include <eos/detail/grid/context.h>
#include <eos/plan.h>

#include <stdbool.h>

struct eos_plan {
    eos_view view; /* its block is in the memory of the plan's device */
    size_t block_size;
    void *own_block; /* host memory to free, if any */
    eos_device device;
    bool for_gpu; /* the block is laid out for one: the plan's own, or one that the caller runs */
    int threads;
    bool can_fail; /* some policy is `error` */

    /* Copies of parts of the block, which the host may not be able to read. */
    eos_detail_output *outputs; /* of the first material */
    char *text;
    const char *log; /* in the text */
    struct {
        const char *name, *units, *axis;
    } inputs[EOS_MAX_INPUTS];
    struct {
        const char *name, *units;
    } results[EOS_MAX_OUTPUTS];

    /* What the back end sets. */
    char device_name[24];
    const char *kernel; /* for dense arrays */
    const struct eos_cpu_isa *isa;
    struct eos_cuda_plan *cuda;
    struct eos_thrust_plan *thrust;
};

/* A batch whose arguments have been checked, and what became of it. */
typedef struct eos_call {
    eos_batch batch;
    bool wait;       /* for a GPU to finish */
    uint64_t failed; /* points with EOS_FLAG_ERROR; to be set if the plan can fail */
} eos_call;

#endif
