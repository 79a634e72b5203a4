/* The CUDA side of a plan. */
#ifndef EOS_CUDA_LOOKUP_CUH
#define EOS_CUDA_LOOKUP_CUH

#include "functions.cuh"

#include <memory>
#include <mutex>

namespace eos {

/* Of the shared memory of a block. */
constexpr size_t room_for_counts = 256;

/* A grid in shared memory takes an odd number of 16-byte words, so that those of neighbouring
 * materials lie in different banks. */
constexpr uint32_t held_grid_size = ((sizeof(eos_detail_grid) + 15) / 16 | 1) * 16;

__host__ __device__ constexpr uint32_t held_set_header_size(uint32_t materials) {
    return materials * held_grid_size + (materials + 3) / 4 * 16;
}

/* A batch whose arrays are in device memory. Totals go to batch.counts and to tally, if set. */
struct device_batch {
    eos_batch batch;
    eos_counts *tally;

    cudaStream_t stream() const {
        return static_cast<cudaStream_t>(batch.stream);
    }
};

using launcher = void(const eos_plan &plan, const device_batch &work);

/* Puts a batch on its stream, by whichever search the plan has. */
launcher launch;

struct kernel_entry {
    const char *name;
    launcher *launch;
};

/* Each gives a null pointer if it has no kernel for the plan. `dense` says
 * that the arrays are dense doubles, and that there are no counts. */
const kernel_entry *find_rank2_kernel(const eos_plan &plan, bool dense);
const kernel_entry *find_rank3_kernel(const eos_plan &plan, bool dense);
const kernel_entry *find_general_kernel(const eos_plan &plan, bool dense);
extern const kernel_entry fluid_kernel, fluids_kernel, formula_kernel, mixture_kernel, pair_kernel;

/* Carries a batch in host memory through the GPU, in pieces. */
class staging;
void eval_staged(const eos_plan &plan, const eos_batch &batch, eos_counts *tally);

} // namespace eos

struct eos_cuda_plan {
    eos::device_buffer own_block;
    const eos::kernel_entry *dense = nullptr, *strided = nullptr;
    int multiprocessors = 0;
    size_t held_size = 0; /* of the axes' arrays; in a set, with the grids */
    bool alike = true;    /* every material has the same order of inputs, and the same outputs */
    size_t shared_memory = 0; /* the most that a kernel takes for a table */

    /* What calls that wait for their results borrow, one call at a time. */
    std::mutex lock;
    eos::device_buffer tally;
    std::shared_ptr<eos::staging> staging;
};

#endif
