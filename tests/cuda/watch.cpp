#include "watch.cuh"

#include <cuda.h>
#include <cuda_runtime.h>
#include <dlfcn.h>

#include <cstdlib>

cuda_watch watch;

static void *driver_symbol(const char *name) {
    static void *const library = dlopen("libcuda.so.1", RTLD_LAZY);
    void *address = library ? dlsym(library, name) : nullptr;
    if (!address)
        abort();
    return address;
}
#define DRIVER(name) reinterpret_cast<decltype(&(name))>(driver_symbol(#name))

bool thread_has_context() {
    CUcontext context = nullptr;
    return DRIVER(cuCtxGetCurrent)(&context) == CUDA_SUCCESS && context;
}

bool device_has_context(int device) {
    CUdevice handle = 0;
    unsigned flags = 0;
    int active = 0;
    if (DRIVER(cuDeviceGet)(&handle, device) != CUDA_SUCCESS ||
        DRIVER(cuDevicePrimaryCtxGetState)(handle, &flags, &active) != CUDA_SUCCESS)
        abort();
    return active;
}

extern "C" cudaError_t __real_cudaMalloc(void **, size_t);

static void check_place(const char *name) {
    int current = -1;
    if (!thread_has_context() || cudaGetDevice(&current) != cudaSuccess || current != watch.device)
        watch.misplaced = name;
}

template <class F>
static cudaError_t take(const char *name, F &&call) {
    if (!watch.on)
        return call();
    check_place(name);
    /* A true failure, so that the runtime also remembers it as the last error. */
    void *nothing = nullptr;
    if (watch.requests++ == watch.fail_at)
        return __real_cudaMalloc(&nothing, size_t{1} << 44);
    const cudaError_t error = call();
    watch.held += error == cudaSuccess;
    return error;
}

template <class F>
static cudaError_t give(const char *name, const void *thing, F &&call) {
    if (watch.on)
        check_place(name);
    const cudaError_t error = call();
    watch.held -= watch.on && thing && error == cudaSuccess;
    return error;
}

/* CMakeLists.txt reads the names from the lines below. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WRAP(name, parameters, body)                                                               \
    extern "C" cudaError_t __real_##name parameters;                                               \
    extern "C" cudaError_t __wrap_##name parameters {                                              \
        return body;                                                                               \
    }
#define TAKES(name, parameters, arguments)                                                         \
    WRAP(name, parameters, take(#name, [&] { return __real_##name arguments; }))
#define GIVES(name, parameters, arguments)                                                         \
    WRAP(name, parameters, give(#name, a, [&] { return __real_##name arguments; }))
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
// NOLINTBEGIN(readability-redundant-declaration)
TAKES(cudaMalloc, (void **a, size_t b), (a, b))
// NOLINTEND(readability-redundant-declaration)
TAKES(cudaMallocHost, (void **a, size_t b), (a, b))
TAKES(cudaHostAlloc, (void **a, size_t b, unsigned c), (a, b, c))
TAKES(cudaMallocFromPoolAsync, (void **a, size_t b, cudaMemPool_t c, cudaStream_t d), (a, b, c, d))
TAKES(cudaMemPoolCreate, (cudaMemPool_t *a, const cudaMemPoolProps *b), (a, b))
TAKES(cudaStreamCreateWithFlags, (cudaStream_t *a, unsigned b), (a, b))
TAKES(cudaEventCreateWithFlags, (cudaEvent_t *a, unsigned b), (a, b))
GIVES(cudaFree, (void *a), (a))
GIVES(cudaFreeHost, (void *a), (a))
GIVES(cudaFreeAsync, (void *a, cudaStream_t b), (a, b))
GIVES(cudaMemPoolDestroy, (cudaMemPool_t a), (a))
GIVES(cudaStreamDestroy, (cudaStream_t a), (a))
GIVES(cudaEventDestroy, (cudaEvent_t a), (a))
// clang-format on
