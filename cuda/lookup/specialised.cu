/* The kernels for the questions that are asked most, from the narrowest to the widest. */
#include "kernel.cuh"

namespace eos {
namespace {

enum arrays { dense, strided, by_material };

/* One block for each multiprocessor, so that it holds one copy of the axes' arrays and has the rest
 * of its first-level cache for the fields. */
template <arrays Arrays, uint32_t Rank, uint32_t May, uint32_t Must, int Threads, int Points>
struct shape {
    static constexpr uint32_t rank = Rank, outputs = 8, may = May, must = Must;
    static constexpr int threads = Threads, blocks = 1, points = Points;
    static constexpr bool plain = Arrays == dense, materials = Arrays == by_material,
                          shared = !materials;
};

constexpr uint32_t paired = EOS_DETAIL_PAIRED, awkward = EOS_DETAIL_AWKWARD;
constexpr uint32_t inverse = EOS_USES_INVERSE, in_log = EOS_USES_LOG, cubic = EOS_USES_CUBIC;
constexpr uint32_t linear = ~(cubic | EOS_USES_BOUNDS | EOS_USES_FLOAT);

} // namespace

bool launch_specialised(const eos_plan &plan, const device_batch &work) {
    // clang-format off
    return launch_first<
        shape<dense, 2, 0, paired, 1024, 2>,
        shape<dense, 2, 0, paired | inverse, 1024, 1>,
        shape<dense, 2, 0, paired | in_log, 1024, 2>,
        shape<dense, 2, 0, paired | cubic, 1024, 1>,
        shape<dense, 3, paired | in_log, 0, 1024, 1>,
        shape<dense, 3, paired | in_log, inverse, 1024, 1>,
        shape<strided, 2, awkward, paired, 1024, 2>,
        shape<strided, 2, EOS_USES_DERIVATIVES, paired | inverse, 768, 1>,
        shape<strided, 2, linear, 0, 640, 1>,
        shape<by_material, 2, awkward | inverse, paired, 1024, 1>>(plan, work);
    // clang-format on
}

} // namespace eos
