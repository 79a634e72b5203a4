/* The kernels for the questions of rank 2 that are asked most, from the narrowest to the widest. */
#include "shapes.cuh"

bool eos::launch_rank2(const eos_plan &plan, const device_batch &work) {
    using namespace shapes;
    // clang-format off
    return launch_first<
        shape<dense | pairing, 2, 0, paired, 1024, 2, 1>,
        shape<dense | holding, 2, 0, paired, 1024, 2, 2>,
        shape<dense | prefetching | deferring, 2, awkward, paired | inverse, 1024, 1, 2>,
        shape<dense | prefetching, 2, 0, paired | inverse, 1024, 1, 2>,
        shape<dense, 2, 0, paired | in_log, 1024, 2, 2>,
        shape<dense, 2, 0, paired | cubic, 1024, 1, 1>,
        shape<0, 2, awkward, paired, 1024, 2, 1>,
        shape<deferring, 2, awkward | EOS_USES_DERIVATIVES, paired | inverse, 768, 1, 1>,
        shape<0, 2, awkward | EOS_USES_DERIVATIVES, paired | inverse, 768, 1, 1>,
        shape<0, 2, linear, 0, 640, 1, 1>,
        shape<by_material, 2, awkward | inverse, paired, 1024, 1, 0>>(plan, work);
    // clang-format on
}
