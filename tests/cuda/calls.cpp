/* Batch calls on device arrays. The suites in tests/core reach the same kernels from host arrays.
 */
#include "fixture.cuh"

#include <cstdlib>

namespace {

const char *const searches[] = {"index", "thrust"};

/* A fixture's points on the GPU, for a plan of two outputs. */
struct resident {
    gpu_array<double> in, out;
    gpu_array<uint32_t> flags;
    eos_array arrays[4];
    eos_batch batch = EOS_BATCH_INIT;

    explicit resident(const fixture &f) : in(f.in), out(2 * fixture::count), flags(fixture::count) {
        for (size_t i = 0; i < 4; i++)
            arrays[i] = {(i < 2 ? in : out).data() + i % 2 * fixture::count, sizeof(double),
                         EOS_TYPE_DOUBLE};
        batch.count = fixture::count;
        batch.in = arrays;
        batch.out = arrays + 2;
        batch.flags = flags.data();
    }
};

} // namespace

START_TEST(device_arrays_also_in_place) {
    const fixture f(question("rho,T", "P,e", searches[_i]));
    const resident r(f);
    double *both[] = {r.in.data(), r.in.data() + fixture::count};
    assert_ok(eos_eval(f.plan, fixture::count, both, both, r.flags.data()));
    f.check(r.in.to_host(), r.flags.to_host());
}
END_TEST

START_TEST(a_graph_replays_the_call_and_its_counts) {
    const fixture f(_i == 2 ? question("rho,e", "T,cs") : question("T,rho", "P,e", searches[_i]));
    resident r(f);
    const gpu_array<eos_counts> counts(std::vector<eos_counts>(1));
    r.batch.counts = counts.data();
    test_replay(3, [&](cudaStream_t stream) {
        r.batch.stream = stream;
        assert_ok(eos_eval_batch(f.plan, &r.batch));
    });
    f.check(r.out.to_host(), r.flags.to_host());
    std::vector<eos_counts> expected(1);
    for (const uint32_t flags : f.flags) {
        expected[0].flagged += flags ? 3 : 0;
        for (int bit = 0; bit < 32; bit++)
            expected[0].by_bit[bit] += flags >> bit & 1 ? 3 : 0;
    }
    assert_same_bits(counts.to_host(), expected, "counts");
}
END_TEST

START_TEST(two_streams_share_a_plan) {
    const fixture f(question("rho,T", "P,e", searches[_i]));
    resident a(f), b(f);
    cudaStream_t streams[2] = {};
    for (cudaStream_t &stream : streams)
        assert_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    a.batch.stream = streams[0];
    b.batch.stream = streams[1];
    for (int i = 0; i < 8; i++)
        assert_ok(eos_eval_batch(f.plan, i % 2 ? &a.batch : &b.batch));
    f.check(a.out.to_host(), a.flags.to_host());
    f.check(b.out.to_host(), b.flags.to_host());
    for (cudaStream_t stream : streams)
        assert_cuda(cudaStreamDestroy(stream));
}
END_TEST

START_TEST(pinned_arrays) {
    const fixture f(question("rho,e", "T,P"));
    double *memory = nullptr;
    assert_cuda(cudaMallocHost(&memory, 4 * fixture::count * sizeof *memory));
    memcpy(memory, f.in.data(), f.in.size() * sizeof *memory);
    std::vector<uint32_t> flags(fixture::count);
    batch_eval(f.plan, fixture::count, memory, nullptr, memory + f.in.size(), flags.data());
    f.check({memory + f.in.size(), memory + 2 * f.in.size()}, flags);
    assert_cuda(cudaFreeHost(memory));
}
END_TEST

START_TEST(refusals) {
    eos_plan_options options = question("rho,T", "P,e");
    options.outside = "error";
    const fixture f(options);
    resident r(f);
    assert_fails(eos_eval_batch(f.plan, &r.batch), EOS_ERROR_OUTSIDE, "of 70001 points");
    f.check(r.out.to_host(), r.flags.to_host());
    test_replay(1, [&](cudaStream_t stream) {
        r.batch.stream = stream;
        assert_fails(eos_eval_batch(f.plan, &r.batch), EOS_ERROR_ARGUMENT, "cannot capture");
    });
    r.batch.stream = nullptr;
    r.arrays[1].data = f.in.data();
    assert_fails(eos_eval_batch(f.plan, &r.batch), EOS_ERROR_ARGUMENT, "input T is in host memory");
}
END_TEST

START_TEST(more_points_than_an_int_holds) {
    const fixture f(question("rho,T", "P,e", searches[_i]));
    resident r(f);
    const gpu_array<eos_counts> counts(std::vector<eos_counts>(1));
    size_t flagged = 0;
    while (f.flags[flagged] != EOS_FLAG_ABOVE(0))
        flagged++;
    for (eos_array &array : r.arrays)
        array = {static_cast<const double *>(array.data) + flagged, 0, EOS_TYPE_DOUBLE};
    r.batch.count = (size_t{1} << 31) + 3;
    r.batch.flags = nullptr;
    r.batch.counts = counts.data();
    assert_ok(eos_eval_batch(f.plan, &r.batch));
    ck_assert_uint_eq(counts.to_host()[0].flagged, r.batch.count);
    ck_assert_double_eq(r.out.to_host()[flagged], f.out[flagged]);
}
END_TEST

START_TEST(blocks_in_device_and_host_memory) {
    const fixture f(question("rho,e", "T,P"));
    const size_t size = eos_plan_block_size(f.plan);
    const gpu_array<char> on_device(size);
    std::vector<double2> on_host(size / sizeof(double2));
    assert_ok(eos_plan_export(f.plan, on_device.data(), size));
    assert_ok(eos_plan_export(f.plan, on_host.data(), size));
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.device = "cuda";
    eos_plan *plan = nullptr;
    for (const void *block :
         {static_cast<void *>(on_device.data()), static_cast<void *>(on_host.data())}) {
        const resident r(f);
        assert_ok(eos_plan_attach(&plan, block, size, &options));
        assert_ok(eos_eval_batch(plan, &r.batch));
        f.check(r.out.to_host(), r.flags.to_host());
        eos_plan_destroy(plan);
    }
    assert_cuda(cudaMemset(on_device.data() + size - 20, 0x55, 1));
    assert_fails(eos_plan_attach(&plan, on_device.data(), size, &options), EOS_ERROR_FORMAT,
                 "damaged");

    assert_ok(eos_plan_create(&plan, f.table, nullptr));
    on_host.resize(eos_plan_block_size(plan) / sizeof(double2));
    assert_ok(eos_plan_export(plan, on_host.data(), eos_plan_block_size(plan)));
    eos_plan_destroy(plan);
    assert_fails(eos_plan_attach(&plan, on_host.data(), on_host.size() * sizeof(double2), &options),
                 EOS_ERROR_ARGUMENT, "laid out for a CPU");
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    test_need_gpu();
    tcase_add_loop_test(tests, device_arrays_also_in_place, 0, 2);
    tcase_add_loop_test(tests, a_graph_replays_the_call_and_its_counts, 0, 3);
    tcase_add_loop_test(tests, two_streams_share_a_plan, 0, 2);
    tcase_add_test(tests, pinned_arrays);
    tcase_add_test(tests, refusals);
    tcase_add_test(tests, blocks_in_device_and_host_memory);
    if (!getenv("EOS_SHORT_TESTS"))
        tcase_add_loop_test(tests, more_points_than_an_int_holds, 0, 2);
    add_kernel_tests(tests);
}
