/* The CUDA side of a plan. */
#ifndef EOS_CUDA_LOOKUP_CUH
#define EOS_CUDA_LOOKUP_CUH

#include "plan/arrays.h"
#include "runtime/runtime.cuh"

#include <memory>
#include <mutex>

namespace eos {

/* A batch whose arrays are in device memory. Totals go to batch.counts and to tally, if set. */
struct device_batch {
    eos_batch batch;
    eos_counts *tally;

    cudaStream_t stream() const {
        return static_cast<cudaStream_t>(batch.stream);
    }
};

/* Puts a batch on its stream, by whichever search the plan has. */
void launch(const eos_plan &plan, const device_batch &work);

/* Each returns false if it has no kernel for this batch; the last always has one. */
bool launch_rank2(const eos_plan &plan, const device_batch &work);
bool launch_rank3(const eos_plan &plan, const device_batch &work);
void launch_general(const eos_plan &plan, const device_batch &work);
void launch_thrust(const eos_plan &plan, const device_batch &work);

/* Carries a batch in host memory through the GPU, in pieces. */
class staging;
void eval_staged(const eos_plan &plan, const eos_batch &batch, eos_counts *tally);

} // namespace eos

struct eos_cuda_plan {
    eos::device_buffer own_block;
    int multiprocessors = 0;
    size_t shared_memory = 0; /* the most that a kernel takes for a table */

    /* What calls that wait for their results borrow, one call at a time. */
    std::mutex lock;
    eos::device_buffer tally;
    std::shared_ptr<eos::staging> staging;
};

#endif
