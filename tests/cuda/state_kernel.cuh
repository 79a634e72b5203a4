/* The state calls in a user's kernel. It is slow to compile, so the suites share this copy. */
#ifndef EOS_TESTS_CUDA_STATE_KERNEL_CUH
#define EOS_TESTS_CUDA_STATE_KERNEL_CUH

#include "core/state_cases.h"

#include <cuda_runtime.h>

/* Like a state_caller, but on device arrays, and without waiting. */
cudaError_t launch_states(const eos_model_view *view, int call, size_t rank, size_t count,
                          const double *in, eos_state *states, cudaStream_t stream);

#endif
