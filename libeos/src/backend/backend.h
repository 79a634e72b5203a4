/* A back end is a table of functions. The rest of the library checks its arguments and forwards
 * through that table, and knows no more of a device.
 *
 * This is the one header of src/ that cuda/ includes. Those below are its parts. */
#ifndef EOS_SRC_BACKEND_H
#define EOS_SRC_BACKEND_H

#include "arrays.h"
#include "copy.h"
#include "error.h"
#include "kernels.h"
#include "lookup.h"
#include "rng_fill.h"
#include "tuning.h"
#include "vec_job.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct eos_backend {
    const char *name; /* as the option `device` begins */
    bool is_gpu;      /* it has memory of its own, and streams */

    /* Checks that the device exists. A GPU's number may be -1, for the thread's current one. */
    eos_status (*open)(eos_device *device);
    eos_status (*count)(int *devices);

    eos_status (*allocate)(const eos_device *device, size_t size, void **memory);
    void (*release)(const eos_device *device, void *memory);
    eos_status (*copy)(const eos_device *device, void *to, const void *from, size_t size);
    eos_status (*wait)(const eos_device *device); /* for the work of every stream */
    /* Whether the device's code can use this memory as it is. `name` is for a message. */
    eos_status (*is_resident)(const eos_device *device, const void *pointer, const char *name,
                              bool *resident);

    /* A plan's life. It is destroyed also after a failure of the first two. `block` is valid and in
     * host memory; `resident` is the same in the device's memory, or NULL to have it copied. */
    eos_status (*create)(eos_plan *plan);
    eos_status (*upload)(eos_plan *plan, const unsigned char *block, const void *resident);
    eos_status (*evaluate)(const eos_plan *plan, eos_call *call);
    void (*destroy)(eos_plan *plan);

    /* These two need at least one row. */
    eos_status (*vec_apply)(const eos_device *device, eos_vec_operation operation,
                            const eos_vec_job *job);
    eos_status (*vec_reduce)(const eos_device *device, eos_vec_reduction reduction,
                             const eos_vec_job *job, double *result);

    /* Moves MTGP32's states on, but leaves the cursor and the Philox counter to the caller. */
    eos_status (*rng_fill)(const eos_rng *rng, const eos_fill *fill, void *stream);
} eos_backend;

extern const eos_backend eos_backend_cpu, eos_backend_cuda;

/* The search with Thrust, which takes over a plan of either back end. Loading copies the plan's
 * outputs from its table, unless an array is borrowed. */
struct double3;
typedef struct eos_thrust_functions {
    eos_status (*load)(eos_plan *plan, const eos_table *table, const struct double3 *borrowed);
    eos_status (*evaluate)(const eos_plan *plan, eos_call *call);
    eos_status (*search)(const eos_plan *plan, size_t count, const struct double3 *queries,
                         uint32_t *x_cells, uint32_t *y_cells, void *stream);
    const struct eos_xyf_view *(*view)(const eos_plan *plan, size_t output);
    void (*destroy)(eos_plan *plan);
} eos_thrust_functions;

extern const eos_thrust_functions eos_thrust;

/* MTGP32's parameter sets come with the CUDA toolkit, whichever back end uses them. */
eos_status eos_mtgp32_seed(eos_detail_mtgp32_states *zeroed, uint64_t seed);

#ifdef __cplusplus
}
#endif
#endif
