/* The kernels for the questions of rank 3 that are asked most, from the narrowest to the widest. */
#include "shapes.cuh"

bool eos::launch_rank3(const eos_plan &plan, const device_batch &work) {
    using namespace shapes;
    // clang-format off
    return launch_first<
        shape<dense | prefetching, 3, in_log, paired, 768, 1, 3>,
        shape<dense | prefetching, 3, in_log, paired | inverse, 1024, 1, 2>,
        shape<dense | prefetching, 3, in_log, 0, 768, 1, 3>,
        shape<dense | prefetching, 3, in_log, inverse, 768, 1, 3>,
        shape<0, 3, linear, 0, 512, 1, 1>>(plan, work);
    // clang-format on
}
