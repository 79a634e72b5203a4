/* The CUDA back end's functions in a build without it. No plan for a GPU can be made there, so only
 * the first can be reached. */
#include "plan.h"

#include "error.h"

static eos_status missing(void) {
    return EOS_FAIL(EOS_ERROR_UNAVAILABLE,
                    "the thrust search needs a libeos that was built with the CUDA Toolkit");
}

// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

eos_status eos_thrust_load(eos_plan *plan, const eos_table *table, const struct double3 *borrowed) {
    return missing();
}

void eos_thrust_unload(eos_plan *plan) {}

const struct eos_xyf_view *eos_thrust_view(const eos_plan *plan, size_t output) {
    return NULL;
}

eos_status eos_thrust_eval_on_host(const eos_plan *plan, eos_call *call) {
    return missing();
}

eos_status eos_thrust_search(const eos_plan *plan, size_t count, const struct double3 *queries,
                             uint32_t *x_cells, uint32_t *y_cells, void *stream) {
    return missing();
}

eos_status eos_cuda_load(eos_plan *plan, const unsigned char *block, const void *resident) {
    return missing();
}

void eos_cuda_unload(eos_plan *plan) {}

eos_status eos_cuda_eval(const eos_plan *plan, eos_call *call) {
    return missing();
}

eos_status eos_cuda_copy(const eos_plan *plan, void *to, const void *from, size_t size) {
    return missing();
}

eos_status eos_cuda_is_resident(const eos_plan *plan, const void *pointer, const char *name,
                                bool *resident) {
    return missing();
}
// NOLINTEND(misc-unused-parameters)
