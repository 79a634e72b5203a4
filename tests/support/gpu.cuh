/* What tests written in CUDA share. */
#ifndef EOS_TESTS_GPU_CUH
#define EOS_TESTS_GPU_CUH

#include "test.h"

#include <cuda_runtime.h>

#include <vector>

#define assert_cuda(call)                                                                          \
    do {                                                                                           \
        const cudaError_t error_ = (call);                                                         \
        assert_that(error_ == cudaSuccess, "%s: %s", #call, cudaGetErrorString(error_));           \
    } while (0)

/* Call it from test_suite. */
inline void test_need_gpu() {
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess || count < 1)
        test_skip("needs a GPU");
}

/* An array in device memory. Each step waits for the whole GPU, whatever streams a test uses. */
template <class T>
class gpu_array {
  public:
    /* Every bit is set, so that a real number that nothing wrote is NaN. */
    explicit gpu_array(size_t count) : count_(count) {
        assert_cuda(cudaMalloc(&data_, count * sizeof(T)));
        assert_cuda(cudaMemset(data_, 0xff, count * sizeof(T)));
        assert_cuda(cudaDeviceSynchronize());
    }
    explicit gpu_array(const std::vector<T> &values) : gpu_array(values.size()) {
        assert_cuda(cudaMemcpy(data_, values.data(), count_ * sizeof(T), cudaMemcpyHostToDevice));
        assert_cuda(cudaDeviceSynchronize());
    }
    ~gpu_array() {
        cudaFree(data_);
    }
    gpu_array(const gpu_array &) = delete;
    gpu_array &operator=(const gpu_array &) = delete;

    T *data() const {
        return data_;
    }

    std::vector<T> to_host() const {
        assert_cuda(cudaGetLastError());
        assert_cuda(cudaDeviceSynchronize());
        std::vector<T> values(count_);
        assert_cuda(cudaMemcpy(values.data(), data_, count_ * sizeof(T), cudaMemcpyDeviceToHost));
        return values;
    }

  private:
    T *data_ = nullptr;
    size_t count_;
};

template <class T>
void assert_same_bits(const std::vector<T> &actual, const std::vector<T> &expected,
                      const char *what) {
    ck_assert_uint_eq(actual.size(), expected.size());
    const auto bytes = [](const T &value) { return reinterpret_cast<const char *>(&value); };
    for (size_t i = 0; i < actual.size(); i++)
        assert_that(memcmp(bytes(actual[i]), bytes(expected[i]), sizeof(T)) == 0,
                    "%s: element %zu of %zu differs", what, i, actual.size());
}

/* Captures what work(stream) enqueues as a graph, and replays it. */
template <class F>
void test_replay(int times, F &&work) {
    cudaStream_t stream = nullptr;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t ready = nullptr;
    assert_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    assert_cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    work(stream);
    assert_cuda(cudaStreamEndCapture(stream, &graph));
    assert_cuda(cudaGraphInstantiateWithFlags(&ready, graph, 0));
    for (int i = 0; i < times; i++)
        assert_cuda(cudaGraphLaunch(ready, stream));
    assert_cuda(cudaStreamSynchronize(stream));
    assert_cuda(cudaGraphExecDestroy(ready));
    assert_cuda(cudaGraphDestroy(graph));
    assert_cuda(cudaStreamDestroy(stream));
}

#endif
