/* The device of port.h through HIP. Without its runtime's header, there is the kernel alone. */
#include "port.h"

enum { THREADS = 64 };

extern "C" __global__ void __attribute__((amdgpu_flat_work_group_size(1, THREADS)))
answer_all(job work) {
    const int k = static_cast<int>(__builtin_amdgcn_workgroup_id_x() * THREADS +
                                   __builtin_amdgcn_workitem_id_x());
    if (k < work.count)
        answer(&work, k);
}

#ifndef KERNEL_ONLY
#include <hip/hip_runtime.h>

#include <stdexcept>

static void check(hipError_t error) {
    if (error != hipSuccess)
        throw std::runtime_error(hipGetErrorString(error));
}

const char *device_name() {
    static hipDeviceProp_t properties;
    return hipGetDeviceProperties(&properties, 0) == hipSuccess ? properties.name : nullptr;
}

void *device_allocate(size_t size) {
    void *memory;
    check(hipMalloc(&memory, size));
    return memory;
}

void device_free(void *memory) {
    check(hipFree(memory));
}

void device_write(void *to, const void *from, size_t size) {
    check(hipMemcpy(to, from, size, hipMemcpyHostToDevice));
}

void device_read(void *to, const void *from, size_t size) {
    check(hipMemcpy(to, from, size, hipMemcpyDeviceToHost));
}

void device_run(job work) {
    answer_all<<<work.count / THREADS + 1, THREADS>>>(work);
    check(hipDeviceSynchronize());
}
#endif
