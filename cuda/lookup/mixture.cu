/* The kernel for the cells of a mixture. */
#include "pointwise.cuh"

#include <eos/detail/mixture/answer.h>

namespace eos {
namespace {

struct mixed_cells {
    /* With 128 registers the brackets spill, yet on an H100 hot and cool cells are both 30% to 50%
     * faster than with the 200 that it would take. */
    static constexpr int blocks = 4;
    static __device__ uint32_t answer(const pointwise_arguments &a, size_t, const double *in,
                                      double *out) {
        return eos_detail_eval_mixture(a.view.block, eos_detail_grids(&a.view), a.view.outputs, in,
                                       out);
    }
};

} // namespace

const kernel_entry mixture_kernel = {"mixture", launch_pointwise<mixed_cells>};

} // namespace eos
