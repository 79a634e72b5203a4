/* Fills of device arrays and draws inside kernels, against the CPU and cuRAND's device code. */
#include "generators.h"
#include "support/gpu.cuh"

#include <curand_kernel.h>
#include <curand_mtgp32_host.h>

#include <memory>

using owned_rng = std::unique_ptr<eos_rng, decltype(&eos_rng_destroy)>;

static owned_rng make(const char *generator, const char *device, uint64_t seed) {
    return {make_rng(generator, device, seed), eos_rng_destroy};
}

static const char *const generators[] = {"philox", "mtgp32"};

/* Odd lengths put each fill at a new place in the stream, and `shift` at a new alignment. */
START_TEST(device_arrays_equal_the_cpu) {
    const owned_rng gpu = make(generators[_i], "cuda", 1), cpu = make(generators[_i], "cpu", 1);
    for (const size_t count : {4, 1, 255, 1026, 5 * ROUND + 3})
        for (const distribution &d : distributions)
            for (const size_t shift : {0, 1, 2}) {
                const gpu_array<char> out((count + 8) * value_size(&d));
                std::vector<char> expected = out.to_host();
                assert_ok(fill(gpu.get(), &d, count, out.data() + shift * value_size(&d)));
                assert_ok(fill(cpu.get(), &d, count, expected.data() + shift * value_size(&d)));
                assert_same_bits(out.to_host(), expected, generators[_i]);
            }
}
END_TEST

START_TEST(long_fills_equal_the_cpu) {
    const size_t count = 5000001;
    const distribution *normal = &distributions[DISTRIBUTIONS - 1];
    const gpu_array<double> out(count);
    std::vector<double> expected(count), through_host(count);
    assert_ok(fill(make(generators[_i], "cpu", 2).get(), normal, count, expected.data()));
    const owned_rng first = make(generators[_i], "cuda", 2);
    assert_ok(fill(first.get(), normal, count, out.data()));
    assert_same_bits(out.to_host(), expected, "device memory");
    assert_ok(fill(make(generators[_i], "cuda", 2).get(), normal, count, through_host.data()));
    assert_same_bits(through_host, expected, "host memory");
}
END_TEST

START_TEST(graphs_never_repeat_numbers) {
    const owned_rng philox = make("philox", "cuda", 3), twister = make("mtgp32", "cuda", 3);
    const gpu_array<uint32_t> out(ROUND);
    test_replay(2, [&](cudaStream_t stream) {
        assert_fails(eos_rng_fill_uint32(philox.get(), ROUND, out.data(), stream),
                     EOS_ERROR_ARGUMENT, "repeat the same numbers");
        assert_ok(eos_rng_fill_uint32(twister.get(), ROUND, out.data(), stream));
    });
    const owned_rng cpu = make("mtgp32", "cpu", 3);
    std::vector<uint32_t> expected(ROUND);
    for (int replay = 0; replay < 2; replay++)
        assert_ok(eos_rng_fill_uint32(cpu.get(), ROUND, expected.data(), nullptr));
    assert_same_bits(out.to_host(), expected, "the second replay");
}
END_TEST

__device__ static unsigned thread_number() {
    const unsigned block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
    return threadIdx.x +
           blockDim.x * (threadIdx.y + blockDim.y * (threadIdx.z + blockDim.z * block));
}

constexpr int draws = 9;

__global__ static void draw_philox_words(uint32_t *ours, uint32_t *theirs) {
    const uint64_t i = thread_number(), seed = 0x0123456789abcdefU;
    const uint64_t subsequence = i * 0x10000001U, offset = i * 0x300000001U;
    eos_philox philox = eos_philox_make(seed, subsequence, offset);
    curandStatePhilox4_32_10_t state;
    curand_init(seed, subsequence, offset, &state);
    for (int k = 0; k < draws; k++) {
        ours[i * draws + k] = eos_philox_uint32(&philox);
        theirs[i * draws + k] = curand(&state);
        if (k == 5) {
            eos_philox_skip(&philox, i);
            eos_philox_skip_subsequences(&philox, i);
            skipahead(i, &state);
            skipahead_sequence(i, &state);
        }
    }
}

START_TEST(philox_equals_curand) {
    const gpu_array<uint32_t> ours(300 * draws), theirs(300 * draws);
    draw_philox_words<<<3, 100>>>(ours.data(), theirs.data());
    assert_same_bits(ours.to_host(), theirs.to_host(), "Philox words");
}
END_TEST

__host__ __device__ static void draw_each_kind(uint64_t subsequence, double *out) {
    eos_philox philox = eos_philox_make(77, subsequence, 0);
    out[0] = eos_philox_uint32(&philox);
    out[1] = eos_philox_uniform(&philox);
    out[2] = eos_philox_uniform_float(&philox);
    out[3] = eos_philox_normal(&philox);
    out[4] = eos_philox_normal_float(&philox);
    out[5] = eos_philox_log_uniform(&philox, 1e-9, 1e12);
    out[6] = eos_philox_normal_pair(&philox).y;
    out[7] = eos_philox_normal_pair_float(&philox).y;
    out[8] = eos_philox_uint32(&philox);
}

__global__ static void draw_philox_kinds(double *out) {
    draw_each_kind(thread_number(), out + thread_number() * draws);
}

START_TEST(philox_draws_equal_the_cpu_in_any_shape) {
    const dim3 grids[] = {{1}, {5, 2}}, blocks[] = {{240}, {2, 3, 4}};
    const gpu_array<double> out(240 * draws);
    draw_philox_kinds<<<grids[_i], blocks[_i]>>>(out.data());
    std::vector<double> expected(240 * draws);
    for (uint64_t i = 0; i < 240; i++)
        draw_each_kind(i, &expected[i * draws]);
    assert_same_bits(out.to_host(), expected, "Philox draws");
}
END_TEST

__global__ static void draw_mtgp32_words(eos_mtgp32 handle, uint32_t *out) {
    for (int k = 0; k < draws; k++)
        out[thread_number() * draws + k] = eos_mtgp32_uint32(handle);
}

__global__ static void draw_curand_words(curandStateMtgp32_t *states, uint32_t *out) {
    for (int k = 0; k < draws; k++)
        out[thread_number() * draws + k] = curand(&states[blockIdx.x]);
}

static eos_mtgp32 handle_of(const owned_rng &rng) {
    eos_mtgp32 handle;
    assert_ok(eos_rng_mtgp32(rng.get(), EOS_MTGP32_MAX_BLOCKS, EOS_MTGP32_MAX_THREADS, &handle));
    return handle;
}

/* The states continue from launch to launch, and through a save into another generator. */
START_TEST(mtgp32_equals_curand) {
    const uint64_t seed = 0x1122334455667788U;
    const gpu_array<mtgp32_kernel_params_t> parameters(1);
    const gpu_array<curandStateMtgp32_t> states(200);
#ifndef __clang_analyzer__ /* it reports how cuRAND's header cleans up when malloc fails */
    ck_assert(curandMakeMTGP32Constants(mtgp32dc_params_fast_11213, parameters.data()) ==
              CURAND_STATUS_SUCCESS);
#endif
    ck_assert(curandMakeMTGP32KernelState(states.data(), mtgp32dc_params_fast_11213,
                                          parameters.data(), 200, seed) == CURAND_STATUS_SUCCESS);
    owned_rng rng = make("mtgp32", "cuda", seed);
    const dim3 grids[] = {{200}, {200}, {10, 4, 5}}, blocks[] = {{256}, {37}, {4, 5, 3}};
    for (int launch = 0; launch < 3; launch++) {
        const unsigned threads = blocks[launch].x * blocks[launch].y * blocks[launch].z;
        const gpu_array<uint32_t> ours(200 * threads * draws), theirs(200 * threads * draws);
        draw_mtgp32_words<<<grids[launch], blocks[launch]>>>(handle_of(rng), ours.data());
        draw_curand_words<<<200, threads>>>(states.data(), theirs.data());
        assert_same_bits(ours.to_host(), theirs.to_host(), "MTGP32 words");
        assert_ok(eos_rng_check(rng.get()));
        if (launch == 1) {
            std::vector<char> saved(eos_rng_state_size(rng.get()));
            assert_ok(eos_rng_save(rng.get(), saved.data(), saved.size()));
            rng = make("mtgp32", "cuda", 0);
            assert_ok(eos_rng_restore(rng.get(), saved.data(), saved.size()));
        }
    }
}
END_TEST

START_TEST(mtgp32_fills_equal_curand_on_the_gpu) {
    const size_t count = 10 * ROUND;
    const gpu_array<uint32_t> ours(count), theirs(count);
    curandGenerator_t generator = nullptr;
    ck_assert(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MTGP32) == CURAND_STATUS_SUCCESS);
    ck_assert(curandSetPseudoRandomGeneratorSeed(generator, 4) == CURAND_STATUS_SUCCESS);
    ck_assert(curandGenerate(generator, theirs.data(), count) == CURAND_STATUS_SUCCESS);
    const owned_rng rng = make("mtgp32", "cuda", 4);
    assert_ok(eos_rng_fill_uint32(rng.get(), count, ours.data(), nullptr));
    assert_same_bits(ours.to_host(), theirs.to_host(), "MTGP32 fills");
    ck_assert(curandDestroyGenerator(generator) == CURAND_STATUS_SUCCESS);
}
END_TEST

__global__ static void draw_mtgp32_kinds(eos_mtgp32 handle, double *out) {
    out[0] = eos_mtgp32_normal(handle);
    out[1] = eos_mtgp32_normal_pair(handle).y;
    out[2] = eos_mtgp32_uniform(handle);
    out[3] = eos_mtgp32_log_uniform(handle, 2, 3e7);
    out[4] = eos_mtgp32_normal_float(handle);
    out[5] = eos_mtgp32_normal_pair_float(handle).y;
    out[6] = eos_mtgp32_uniform_float(handle);
}

/* A lone thread gets the first state's words in order, as does a short fill. */
START_TEST(mtgp32_draws_equal_fills) {
    const owned_rng gpu = make("mtgp32", "cuda", 5), cpu = make("mtgp32", "cpu", 5);
    const gpu_array<double> out(7);
    draw_mtgp32_kinds<<<1, 1>>>(handle_of(gpu), out.data());
    double d[6];
    float f[5];
    assert_ok(eos_rng_fill_normal(cpu.get(), 4, d, EOS_TYPE_DOUBLE, 0, 1, nullptr));
    assert_ok(eos_rng_fill_uniform(cpu.get(), 1, d + 4, EOS_TYPE_DOUBLE, 0, 1, nullptr));
    assert_ok(eos_rng_fill_log_uniform(cpu.get(), 1, d + 5, EOS_TYPE_DOUBLE, 2, 3e7, nullptr));
    assert_ok(eos_rng_fill_normal(cpu.get(), 4, f, EOS_TYPE_FLOAT, 0, 1, nullptr));
    assert_ok(eos_rng_fill_uniform(cpu.get(), 1, f + 4, EOS_TYPE_FLOAT, 0, 1, nullptr));
    assert_same_bits(out.to_host(), {d[0], d[3], d[4], d[5], f[0], f[3], f[4]}, "MTGP32 draws");
}
END_TEST

__global__ static void draw_unless_past(eos_mtgp32 handle, unsigned count, double *out) {
    if (thread_number() >= count)
        return;
    out[thread_number()] = eos_mtgp32_uniform(handle);
}

/* The last thread that draws must get NaN, and the check must report it once. */
static void assert_misuse(unsigned blocks, unsigned threads, unsigned count, eos_status status,
                          const char *words) {
    const owned_rng rng = make("mtgp32", "cuda", 6);
    const gpu_array<double> out(std::vector<double>(count, 0));
    draw_unless_past<<<blocks, threads>>>(handle_of(rng), count, out.data());
    assert_fails(eos_rng_check(rng.get()), status, words);
    ck_assert(isnan(out.to_host().back()));
    assert_ok(eos_rng_check(rng.get()));
}

START_TEST(launches_past_the_limits_are_caught) {
    assert_misuse(201, 32, 201 * 32, EOS_ERROR_LIMIT, "more than 200 blocks");
    assert_misuse(1, 257, 257, EOS_ERROR_LIMIT, "more than 256 threads");
}
END_TEST

START_TEST(early_returns_are_caught) {
    assert_misuse(2, 256, 300, EOS_ERROR_ARGUMENT, "had returned");
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    need_generator("mtgp32", "cuda");
    if (strstr(variant, "early-return")) {
        tcase_add_test(tests, early_returns_are_caught);
        return;
    }
    tcase_add_loop_test(tests, device_arrays_equal_the_cpu, 0, 2);
    tcase_add_loop_test(tests, long_fills_equal_the_cpu, 0, 2);
    tcase_add_test(tests, graphs_never_repeat_numbers);
    tcase_add_test(tests, philox_equals_curand);
    tcase_add_loop_test(tests, philox_draws_equal_the_cpu_in_any_shape, 0, 2);
    tcase_add_test(tests, mtgp32_equals_curand);
    tcase_add_test(tests, mtgp32_fills_equal_curand_on_the_gpu);
    tcase_add_test(tests, mtgp32_draws_equal_fills);
    tcase_add_test(tests, launches_past_the_limits_are_caught);
}
