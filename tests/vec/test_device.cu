/* Device arrays, streams, and the inline functions in a kernel. The CPU, which test_batch.c holds
 * to a higher precision, is the reference. */
#include "support/gpu.cuh"

#include <eos/vec.h>

#include <cstdio>

template <class T>
static std::vector<T> random_numbers(size_t count, uint64_t seed) {
    std::vector<T> values(count);
    for (T &value : values)
        value = static_cast<T>(test_uniform(&seed, -2, 2));
    return values;
}

/* The arrays start `shift` numbers into their allocations, and the output has room to spare. */
template <class T>
static void compare(eos_vec_operation operation, int width, size_t rows, size_t shift) {
    const size_t size = rows * width + shift;
    const auto a = random_numbers<T>(size, 1), b = random_numbers<T>(size, 2),
               c = random_numbers<T>(size, 3);
    const gpu_array<T> device_a(a), device_b(b), device_c(c), out(size + 8);
    std::vector<T> expected = out.to_host();
    const auto apply = [&](const char *device, const T *x, const T *y, const T *z, T *to) {
        eos_vec_batch batch = EOS_VEC_BATCH_INIT;
        batch.count = rows;
        batch.components = width;
        batch.type = sizeof(T) == sizeof(float) ? EOS_TYPE_FLOAT : EOS_TYPE_DOUBLE;
        batch.a = x + shift;
        batch.b = y + shift;
        batch.c = z + shift;
        batch.out = to + shift;
        batch.scalar = 0.3;
        batch.device = device;
        assert_ok(eos_vec_apply(operation, &batch));
    };
    apply("cpu", a.data(), b.data(), c.data(), expected.data());
    apply("cuda", device_a.data(), device_b.data(), device_c.data(), out.data());
    char what[80];
    snprintf(what, sizeof what, "operation %d, width %d, %zu rows, shift %zu", operation, width,
             rows, shift);
    assert_same_bits(out.to_host(), expected, what);
}

START_TEST(any_length_and_alignment) {
    const auto operation = static_cast<eos_vec_operation>(_i);
    for (int width = 2; width <= (operation == EOS_VEC_CROSS ? 3 : 4); width++)
        for (const size_t rows : {1, 128, 2500 + 131})
            for (const size_t shift : {0, 1}) {
                compare<float>(operation, width, rows, shift);
                compare<double>(operation, width, rows, shift);
            }
}
END_TEST

START_TEST(more_rows_than_threads) {
    compare<double>(EOS_VEC_NORMALIZE, 2, 20000003, _i);
}
END_TEST

START_TEST(graphs_capture_calls_in_place) {
    const gpu_array<double> x(std::vector<double>(1000, 2)), y(std::vector<double>(1000, 1));
    eos_vec_batch batch = EOS_VEC_BATCH_INIT;
    batch.count = 1000;
    batch.a = x.data();
    batch.b = batch.out = y.data();
    batch.scalar = 10;
    batch.device = "cuda";
    test_replay(3, [&](cudaStream_t stream) {
        batch.stream = stream;
        assert_ok(eos_vec_apply(EOS_VEC_AXPY, &batch));
    });
    assert_same_bits(y.to_host(), std::vector<double>(1000, 61), "three replays");

    double sum = 0;
    batch.a = y.data() + 1;
    batch.count = 999;
    batch.stream = nullptr;
    assert_ok(eos_vec_reduce(EOS_VEC_SUM, &batch, &sum));
    ck_assert(sum == 61 * 999);
}
END_TEST

START_TEST(mixed_memory_is_refused) {
    const gpu_array<double> out(1);
    const double a = 1;
    eos_vec_batch batch = EOS_VEC_BATCH_INIT;
    batch.count = 1;
    batch.a = &a;
    batch.out = out.data();
    batch.device = "cuda";
    assert_fails(eos_vec_apply(EOS_VEC_SQUARE, &batch), EOS_ERROR_ARGUMENT, "the array a is not");
}
END_TEST

#if CUDART_VERSION >= 13000
using cuda_double4 = double4_16a;
#else
using cuda_double4 = double4;
#endif

__global__ static void use_cuda_types(double *out) {
    const double3 cross = eos_double3_cross(make_double3(1, 2, 3), make_double3(4, -5, 7));
    float2 unit;
    unit = eos_float2_normalize(make_float2(0, -3));
    const cuda_double4 doubled = eos_double4_scale(cuda_double4{1, 2, 3, 4}, 2);
    const eos_float4 own = make_float4(1, 2, 2, 4);
    out[0] = cross.z;
    out[1] = unit.y;
    out[2] = doubled.w;
    out[3] = eos_float4_norm(own);
    out[4] = eos_double2_cos_angle({0x1p700, 0}, {-0x1p-700, 0});
    out[5] = eos_float3_triangle_area(make_float3(0, 0, 0), {3, 0, 0}, {0, 0, 4});
}

START_TEST(cuda_types_convert) {
    const gpu_array<double> out(6);
    use_cuda_types<<<1, 1>>>(out.data());
    assert_same_bits(out.to_host(), {-13, -1, 8, 5, -1, 6}, "the kernel's results");
}
END_TEST

void test_suite(TCase *tests, const char *) {
    test_need_gpu();
    tcase_add_loop_test(tests, any_length_and_alignment, EOS_VEC_ADD, EOS_VEC_TRIANGLE_AREA + 1);
    tcase_add_loop_test(tests, more_rows_than_threads, 0, 2);
    tcase_add_test(tests, graphs_capture_calls_in_place);
    tcase_add_test(tests, mixed_memory_is_refused);
    tcase_add_test(tests, cuda_types_convert);
}
