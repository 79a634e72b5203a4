/* Every vector kernel against the memory ceiling, in bytes read and written each second. */
#ifndef BENCH_SUPPORT_VECTORS_CUH
#define BENCH_SUPPORT_VECTORS_CUH

#include "session.cuh"

#include <eos/rng.h>
#include <eos/vec.h>

#include <cmath>

namespace support {

constexpr double vector_target = 0.85;
constexpr size_t checked_rows = 4096;

struct operation {
    eos_vec_operation code;
    const char *name;
    int inputs;
};

constexpr operation operations[] = {{EOS_VEC_ADD, "add", 2},
                                    {EOS_VEC_SUB, "sub", 2},
                                    {EOS_VEC_MUL, "mul", 2},
                                    {EOS_VEC_SCALE, "scale", 1},
                                    {EOS_VEC_LERP, "lerp", 2},
                                    {EOS_VEC_AXPY, "axpy", 2},
                                    {EOS_VEC_SQUARE, "square", 1},
                                    {EOS_VEC_SQUARE_PLUS_ONE, "square_plus_one", 1},
                                    {EOS_VEC_TIMES_SUCCESSOR, "times_successor", 1},
                                    {EOS_VEC_DOT, "dot", 2},
                                    {EOS_VEC_CROSS, "cross", 2},
                                    {EOS_VEC_NORM, "norm", 1},
                                    {EOS_VEC_NORMALIZE, "normalize", 1},
                                    {EOS_VEC_DISTANCE, "distance", 2},
                                    {EOS_VEC_COS_ANGLE, "cos_angle", 2},
                                    {EOS_VEC_TRIANGLE_AREA, "triangle_area", 3}};

/* Reads `reads` times as much as it writes, fully coalesced, and computes next to nothing. */
template <int reads>
__global__ void stream_kernel(const uint4 *__restrict__ in, uint4 *__restrict__ out, size_t count) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    uint4 mixed = in[i];
#pragma unroll
    for (int k = 1; k < reads; k++) {
        const uint4 next = in[k * count + i];
        mixed = make_uint4(mixed.x ^ next.x, mixed.y ^ next.y, mixed.z ^ next.z, mixed.w ^ next.w);
    }
    out[i] = mixed;
}

template <int candidate = 12>
double stream_rate(const session &s, [[maybe_unused]] int reads, size_t written) {
    if constexpr (candidate > 1) {
        if (reads != candidate)
            return stream_rate<candidate - 1>(s, reads, written);
    }
    const size_t count = written / sizeof(uint4);
    const double time = seconds([&] {
        stream_kernel<candidate><<<static_cast<unsigned>(count / 256 + 1), 256>>>(
            reinterpret_cast<const uint4 *>(s.input(0)), reinterpret_cast<uint4 *>(s.out.get()),
            count);
    });
    return 1e-9 * static_cast<double>((candidate + 1) * count * sizeof(uint4)) / time;
}

inline double copy_rate(const session &s) {
    const double time = seconds([&] {
        require(cudaMemcpyAsync(s.out.get(), s.input(0), s.bytes, cudaMemcpyDeviceToDevice));
    });
    return 2e-9 * static_cast<double>(s.bytes) / time;
}

inline eos_vec_batch whole_arrays(const session &s, int type, int width) {
    eos_vec_batch batch = EOS_VEC_BATCH_INIT;
    batch.count = s.bytes / (width * size_of(type));
    batch.components = width;
    batch.type = type;
    batch.a = s.input(0);
    batch.b = s.input(1);
    batch.c = s.input(2);
    batch.out = s.out.get();
    batch.scalar = 0.3;
    batch.device = "cuda";
    return batch;
}

inline bool rows_agree(const session &s, eos_vec_operation code, eos_vec_batch batch,
                       size_t out_row, size_t first) {
    const size_t in_row = batch.components * size_of(batch.type);
    std::vector<char> in[3], expected(checked_rows * out_row);
    for (int i = 0; i < 3; i++)
        in[i] = download(s.input(i) + first * in_row, checked_rows * in_row);
    batch.count = checked_rows;
    batch.a = in[0].data();
    batch.b = in[1].data();
    batch.c = in[2].data();
    batch.out = expected.data();
    batch.device = "cpu";
    require(eos_vec_apply(code, &batch));
    return download(s.out.get() + first * out_row, expected.size()) == expected;
}

inline void measure_operation(const session &s, const operation &op, int type, int width,
                              double copy) {
    const bool gives_vector =
        op.code == EOS_VEC_NORMALIZE || (op.code == EOS_VEC_CROSS && width == 3);
    const size_t out_row = (gives_vector ? width : 1) * size_of(type);
    const int reads = op.inputs * (gives_vector ? 1 : width);
    const eos_vec_batch batch = whole_arrays(s, type, width);
    const double ceiling = std::max(copy, stream_rate(s, reads, batch.count * out_row));

    s.poison_output();
    const double time = seconds([&] { require(eos_vec_apply(op.code, &batch)); });
    bool checked = true;
    for (const size_t first : {size_t{0}, batch.count / 2, batch.count - checked_rows})
        checked = checked && rows_agree(s, op.code, batch, out_row, first);
    s.report(std::string("vec ") + op.name + " " + name_of(type) +
                 (width > 1 ? std::to_string(width) : ""),
             "GB/s", 1e-9 * static_cast<double>((reads + 1) * batch.count * out_row) / time,
             "ceiling", ceiling, vector_target, checked);
}

/* These have no target: besides its kernels, a call allocates Thrust's scratch space and waits. */
inline void measure_reductions(const session &s, int type, double copy) {
    const eos_vec_batch batch = whole_arrays(s, type, 1);
    const std::vector<char> numbers = download(s.input(0), s.bytes);
    eos_vec_batch on_cpu = batch;
    on_cpu.a = numbers.data();
    on_cpu.device = "cpu";
    const std::pair<eos_vec_reduction, std::string> reductions[] = {
        {EOS_VEC_SUM, "sum"}, {EOS_VEC_MIN, "min"}, {EOS_VEC_MAX, "max"}};
    for (const auto &reduction : reductions) {
        double result = 0, expected = 0;
        const double time =
            seconds([&] { require(eos_vec_reduce(reduction.first, &batch, &result)); });
        require(eos_vec_reduce(reduction.first, &on_cpu, &expected));
        const double tolerance = reduction.first == EOS_VEC_SUM ? 1e-12 * std::fabs(expected) : 0;
        s.report("vec " + reduction.second + " " + name_of(type), "GB/s",
                 1e-9 * static_cast<double>(s.bytes) / time, "copy", copy, 0,
                 std::fabs(result - expected) <= tolerance);
    }
}

inline void measure_vectors(const session &s, eos_rng *rng) {
    for (const int type : {EOS_TYPE_FLOAT, EOS_TYPE_DOUBLE}) {
        require(
            eos_rng_fill_normal(rng, 3 * s.bytes / size_of(type), s.input(0), type, 1, 2, nullptr));
        const double copy = copy_rate(s);
        for (const operation &op : operations) {
            const bool elementwise = op.code < EOS_VEC_DOT;
            const int widest = elementwise ? 1 : op.code == EOS_VEC_CROSS ? 3 : 4;
            for (int width = elementwise ? 1 : 2; width <= widest; width++)
                measure_operation(s, op, type, width, copy);
        }
        measure_reductions(s, type, copy);
    }
}

} // namespace support
#endif
