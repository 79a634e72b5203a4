/* The Thrust side of a plan. */
#ifndef EOS_CUDA_XYF_CUH
#define EOS_CUDA_XYF_CUH

#include "lookup/lookup.cuh"

#include <eos/cuda.h>

#include <vector>

struct eos_thrust_plan {
    std::vector<eos_xyf_view> views; /* one for each output */

    /* The nodes that the plan owns, then the views, for whichever of the two it runs on. */
    std::vector<double3> host_nodes;
    eos::device_buffer device_nodes, device_views;

    /* Scratch for the cells. The default pool would hand it back to the system at every wait. */
    cudaMemPool_t pool = nullptr;

    eos_thrust_plan() = default;
    eos_thrust_plan(const eos_thrust_plan &) = delete;
    eos_thrust_plan &operator=(const eos_thrust_plan &) = delete;
    ~eos_thrust_plan() {
        if (pool)
            cudaMemPoolDestroy(pool);
    }
};

#endif
