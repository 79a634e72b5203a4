#include "state_kernel.cuh"

namespace {

__global__ void find_states(eos_model_view view, int call, size_t rank, size_t count,
                            const double *in, eos_state *states) {
    const size_t k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k < count)
        states[k] = state_by_number(&view, call, rank, in[k], in[count + k], in[2 * count + k]);
}

} // namespace

cudaError_t launch_states(const eos_model_view *view, int call, size_t rank, size_t count,
                          const double *in, eos_state *states, cudaStream_t stream) {
    find_states<<<static_cast<unsigned>(count / 64 + 1), 64, 0, stream>>>(*view, call, rank, count,
                                                                          in, states);
    return cudaGetLastError();
}
