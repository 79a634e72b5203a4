/* The kernels for the questions that are asked most. */
#include "kernel.cuh"

namespace eos {
namespace {

template <uint32_t Rank, uint32_t May, uint32_t Must, int Threads, int Points, bool Plain = true>
struct shape {
    static constexpr uint32_t rank = Rank, outputs = 8, may = May, must = Must;
    static constexpr int threads = Threads, blocks = 1, points = Points;
    static constexpr bool plain = Plain, shared = true, materials = false;
};

constexpr uint32_t paired = EOS_DETAIL_PAIRED, inverse = EOS_USES_INVERSE, in_log = EOS_USES_LOG;
constexpr uint32_t cubic = EOS_USES_CUBIC, slopes = EOS_USES_DERIVATIVES;

} // namespace

bool launch_specialised(const eos_plan &plan, const device_batch &work) {
    return launch_first<shape<2, 0, paired, 1024, 2>, shape<2, 0, paired, 1024, 2, false>,
                        shape<2, 0, paired | inverse, 1024, 1>,
                        shape<2, 0, paired | in_log, 1024, 2>, shape<2, 0, paired | cubic, 1024, 1>,
                        shape<2, in_log | slopes, paired | inverse, 768, 1, false>,
                        shape<3, paired | in_log, 0, 1024, 1>,
                        shape<3, paired | in_log, inverse, 1024, 1>>(plan, work);
}

} // namespace eos
