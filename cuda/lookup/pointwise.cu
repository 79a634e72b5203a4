/* The kernel for a formula or a pair, and for a set that holds one. */
#include "pointwise.cuh"

#include <eos/inline.h>

namespace eos {
namespace {

struct any_grid {
    static constexpr int blocks = 2;
    static __device__ uint32_t answer(const pointwise_arguments &a, size_t point, const double *in,
                                      double *out) {
        const eos_detail_grid *grid =
            a.view.materials
                ? eos_detail_find_material(&a.view, eos_batch_material(&a.batch, point))
                : eos_detail_grids(&a.view);
        if (!grid)
            return eos_detail_refuse(EOS_FLAG_UNKNOWN_MATERIAL, a.view.outputs, out);
        return eos_detail_eval_grid(a.view.block, grid, a.view.outputs, in, out);
    }
};

} // namespace

const kernel_entry formula_kernel = {"formula", launch_pointwise<any_grid>};
const kernel_entry fluids_kernel = {"fluid", launch_pointwise<any_grid>};
const kernel_entry pair_kernel = {"any_pair", launch_pointwise<any_grid>};

} // namespace eos
