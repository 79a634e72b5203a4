/* The kernel for one fluid. The usual point from P and h, s or e stays in registers. */
#include "pointwise.cuh"

#include <eos/detail/answer/fluid.h>

namespace eos {
namespace {

struct one_fluid {
    static constexpr int blocks = 4;
    static __device__ uint32_t answer(const pointwise_arguments &a, size_t, const double *in,
                                      double *out) {
        eos_detail_fluid_place place;
        eos_detail_begin_fluid(a.view.block, &a.view.grid, in[0], in[a.view.inputs > 1], &place);
        if (!eos_detail_is_quick(place.fluid) || !eos_detail_place_quickly(&place))
            return eos_detail_eval_fluid(a.view.block, eos_detail_grids(&a.view), a.view.outputs,
                                         in, out);
        eos_detail_check_stability(&place, 1);
        for (uint32_t k = 0; k < a.view.outputs; k++)
            out[k] = eos_detail_quick_output(&place, k);
        return place.flags & EOS_DETAIL_PUBLIC_FLAGS;
    }
};

} // namespace

const kernel_entry fluid_kernel = {"fluid", launch_pointwise<one_fluid>};

} // namespace eos
