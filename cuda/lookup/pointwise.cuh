/* A kernel in which each thread answers whole points by a call, for work that is long or that
 * differs from point to point. It takes any arrays. */
#ifndef EOS_CUDA_LOOKUP_POINTWISE_CUH
#define EOS_CUDA_LOOKUP_POINTWISE_CUH

#include "points.cuh"

#include <algorithm>

namespace eos {

struct pointwise_arguments {
    eos_view view;
    eos_batch batch; /* but for its lists of arrays, which are here: */
    eos_array in[EOS_MAX_INPUTS], out[EOS_MAX_OUTPUTS];
    eos_counts *tally;
};

constexpr int pointwise_threads = 128;

/* Question::answer(arguments, point, in, out) returns a point's flags, and Question::blocks are
 * to fit on a multiprocessor. */
template <class Question>
__global__ void __launch_bounds__(pointwise_threads, Question::blocks)
    pointwise(const __grid_constant__ pointwise_arguments a) {
    __shared__ block_counts counts;
    if (threadIdx.x <= 32)
        counts.sums[threadIdx.x] = 0;
    __syncthreads();
    const size_t point = blockIdx.x * size_t{pointwise_threads} + threadIdx.x;
    if (point < a.batch.count) {
        double in[EOS_MAX_INPUTS], out[EOS_MAX_OUTPUTS];
        for (uint32_t i = 0; i < a.view.inputs; i++)
            in[i] = eos_array_get(&a.in[i], point);
        const uint32_t flags = Question::answer(a, point, in, out);
        for (uint32_t k = 0; k < a.view.outputs; k++)
            eos_array_set(&a.out[k], point, out[k]);
        if (a.batch.flags)
            *eos_batch_flags(&a.batch, point) = flags;
        if (a.batch.counts || a.tally)
            counts.add(flags);
    }
    __syncthreads();
    counts.hand_over(a.batch.counts);
    counts.hand_over(a.tally);
}

/* A grid of 2^31 - 1 blocks takes 2.7e11 points; the launch of a longer one fails. */
template <class Question>
void launch_pointwise(const eos_plan &plan, const device_batch &work) {
    pointwise_arguments a{plan.view, work.batch, {}, {}, work.tally};
    std::copy_n(work.batch.in, plan.view.inputs, a.in);
    std::copy_n(work.batch.out, plan.view.outputs, a.out);
    const size_t blocks = (work.batch.count + pointwise_threads - 1) / pointwise_threads;
    void *list[] = {&a};
    check(cudaLaunchKernel(reinterpret_cast<const void *>(pointwise<Question>),
                           static_cast<uint32_t>(std::min<size_t>(blocks, UINT32_MAX)),
                           pointwise_threads, list, 0, work.stream()),
          "launching the lookup");
}

} // namespace eos
#endif
