/* The kernels that take any question and any arrays. */
#include "launch.cuh"

namespace eos {
namespace {

template <bool Cubic, bool Materials>
struct general {
    static constexpr uint32_t rank = 0, outputs = EOS_MAX_OUTPUTS, run = 0;
    static constexpr uint32_t may = ~EOS_USES_CUBIC, must = Cubic ? EOS_USES_CUBIC : 0;
    static constexpr int threads = 256, blocks = Cubic ? 1 : 2, points = 1;
    static constexpr bool plain = false, shared = false, holds = false, defers = false,
                          pairs_up = false, prefetches = false, materials = Materials;
};

} // namespace

void launch_general(const eos_plan &plan, const device_batch &work) {
    if (!launch_first<general<false, false>, general<true, false>, general<false, true>,
                      general<true, true>>(plan, work))
        throw failure{EOS_FAIL(EOS_ERROR_FORMAT, "the plan's materials differ in their method")};
}

} // namespace eos
