/* The arrays, the clock and the error handling that the vector and random parts share. */
#ifndef BENCH_SUPPORT_SESSION_CUH
#define BENCH_SUPPORT_SESSION_CUH

#include "support.h"

#include <eos/status.h>
#include <eos/types.h>

#include <cuda_runtime.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace support {

inline void require(cudaError_t error) {
    if (error != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(error));
}

inline void require(eos_status status) {
    if (status != EOS_SUCCESS)
        throw std::runtime_error(eos_last_error());
}

inline size_t size_of(int type) {
    return type == EOS_TYPE_FLOAT ? sizeof(float) : sizeof(double);
}

inline std::string name_of(int type) {
    return type == EOS_TYPE_FLOAT ? "float" : "double";
}

using device_memory = std::unique_ptr<char, cudaError_t (*)(void *)>;

inline device_memory allocate(size_t bytes) {
    char *data = nullptr;
    require(cudaMalloc(&data, bytes));
    return {data, cudaFree};
}

inline std::vector<char> download(const char *data, size_t bytes) {
    std::vector<char> copy(bytes);
    require(cudaMemcpy(copy.data(), data, bytes, cudaMemcpyDeviceToHost));
    return copy;
}

using event = std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>;

inline event record() {
    cudaEvent_t made = nullptr;
    require(cudaEventCreate(&made));
    event owned(made, cudaEventDestroy);
    require(cudaEventRecord(made));
    return owned;
}

/* The median of several runs after a warm-up. They are queued without a pause, so that the time to
 * launch one hides behind the one before. */
template <class F>
double seconds(F &&work) {
    constexpr int runs = 9;
    work();
    std::vector<event> marks;
    marks.push_back(record());
    for (int run = 0; run < runs; run++) {
        work();
        marks.push_back(record());
    }
    require(cudaGetLastError());
    require(cudaDeviceSynchronize());
    float milliseconds[runs];
    for (int run = 0; run < runs; run++)
        require(cudaEventElapsedTime(&milliseconds[run], marks[run].get(), marks[run + 1].get()));
    std::sort(milliseconds, milliseconds + runs);
    return milliseconds[runs / 2] * 1e-3;
}

struct session {
    size_t bytes;
    device_memory inputs; /* three arrays, one after the other */
    device_memory out;
    support_report *callback;
    void *context;

    char *input(int which) const {
        return inputs.get() + which * bytes;
    }

    /* Every bit set: NaN, for real numbers. */
    void poison_output() const {
        require(cudaMemset(out.get(), 0xff, bytes));
    }

    void report(const std::string &name, const char *units, double rate, const char *baseline,
                double baseline_rate, double target, bool checked) const {
        support_row row = {name.c_str(), units, "", rate, 0, 0, 0, checked};
        if (baseline_rate > 0)
            row = {row.name, units,  baseline, rate, baseline_rate, rate / baseline_rate,
                   target,   checked};
        callback(&row, context);
    }
};

} // namespace support
#endif
