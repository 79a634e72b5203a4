/* Changing the thread's GPU for the length of a call.
 *
 * cudaSetDevice cannot undo itself. A thread that has used no GPU reports number 0, and setting
 * that again starts a context there: hundreds of megabytes for every rank of a node, or an error in
 * exclusive mode. The driver's stack of contexts can restore "none". */
#include "runtime.cuh"

#include <cuda.h>
#include <dlfcn.h>

namespace eos {
namespace {

/* Looked up, not linked, so that the library loads on a machine with no driver. */
class driver_calls {
    void *library_ = dlopen("libcuda.so.1", RTLD_LAZY);

    template <class Function>
    Function find(const char *name) {
        void *address = library_ ? dlsym(library_, name) : nullptr;
        complete = complete && address;
        return reinterpret_cast<Function>(address);
    }

  public:
    bool complete = true;
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define DRIVER_CALL(member, name) const decltype(&name) member = find<decltype(&name)>(#name)
    DRIVER_CALL(current, cuCtxGetCurrent);
    DRIVER_CALL(push, cuCtxPushCurrent_v2);
    DRIVER_CALL(pop, cuCtxPopCurrent_v2);
    DRIVER_CALL(device, cuDeviceGet);
    DRIVER_CALL(retain, cuDevicePrimaryCtxRetain);
    DRIVER_CALL(release, cuDevicePrimaryCtxRelease_v2);
#undef DRIVER_CALL
};

const driver_calls &driver() {
    static const driver_calls calls;
    return calls;
}

bool is_current(int device) {
    CUcontext context = nullptr;
    int current = -1;
    return driver().current(&context) == CUDA_SUCCESS && context &&
           cudaGetDevice(&current) == cudaSuccess && current == device;
}

/* The runtime must already hold the context, which is then kept alive without a count of ours. */
bool push_primary_context(int number) {
    CUdevice device = 0;
    CUcontext context = nullptr;
    if (driver().device(&device, number) != CUDA_SUCCESS ||
        driver().retain(&context, device) != CUDA_SUCCESS)
        return false;
    driver().release(device);
    return driver().push(context) == CUDA_SUCCESS;
}

} // namespace

cudaError_t device_scope::enter(int device) noexcept {
    if (!driver().complete)
        return cudaErrorInsufficientDriver;
    if (is_current(device))
        return cudaSuccess;
    if (const cudaError_t error = cudaInitDevice(device, 0, 0))
        return error;
    pushed_ = push_primary_context(device);
    return pushed_ ? cudaSuccess : cudaErrorDeviceUninitialized;
}

device_scope::device_scope(int device) {
    check(enter(device), "selecting the GPU");
}

device_scope::device_scope(int device, std::nothrow_t) noexcept {
    if (enter(device) != cudaSuccess)
        cudaGetLastError();
}

device_scope::~device_scope() {
    CUcontext ours = nullptr;
    if (pushed_)
        driver().pop(&ours);
}

} // namespace eos
