/* Batch calls on device arrays. The suites in tests/core reach the same kernels from host arrays.
 */
#include <eos/cuda.h>

#include "fixture.cuh"

namespace {

const char *const searches[] = {"index", "thrust"};

} // namespace

START_TEST(device_arrays_also_in_place) {
    const fixture f(question("rho,T", "P,e", searches[_i]));
    const resident r(f);
    double *both[] = {r.in.data(), r.in.data() + fixture::count};
    assert_ok(eos_eval(f.plan, fixture::count, both, both, r.flags.data()));
    f.check(r.in.to_host(), r.flags.to_host());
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

START_TEST(the_error_policy_waits) {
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
}
END_TEST

START_TEST(a_host_pointer_among_device_pointers_is_refused) {
    const fixture f(question("rho,T", "P,e", searches[_i]));
    const resident r(f);
    eos_counts *pinned = nullptr, pageable{};
    assert_cuda(cudaMallocHost(&pinned, sizeof *pinned));
    const char *const names[] = {"input rho", "input T", "output P", "output e", "flags", "counts"};
    for (eos_counts *host : {pinned, &pageable})
        for (size_t stray = 0; stray < COUNT(names); stray++) {
            eos_array arrays[4];
            eos_batch batch = r.batch;
            batch.count = 1;
            batch.in = static_cast<eos_array *>(memcpy(arrays, r.arrays, sizeof arrays));
            batch.out = arrays + 2;
            if (stray < 4)
                arrays[stray].data = host;
            else if (stray == 4)
                batch.flags = reinterpret_cast<uint32_t *>(host);
            else
                batch.counts = host;
            assert_fails(eos_eval_batch(f.plan, &batch), EOS_ERROR_ARGUMENT, names[stray]);
        }
    assert_cuda(cudaFreeHost(pinned));
    assert_ok(eos_eval_batch(f.plan, &r.batch));
    f.check(r.out.to_host(), r.flags.to_host());
}
END_TEST

START_TEST(double3_calls_refuse_host_pointers) {
    std::vector<double3> host = {{0, 0, 0}, {1, 0, 2}, {0, 1, 4}, {1, 1, 6}};
    const gpu_array<double3> nodes(host), points(host);
    const gpu_array<uint32_t> cells(4);
    uint32_t words[4];
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.device = "cuda";
    eos_plan *plan = nullptr;
    assert_fails(eos_xyf_wrap(&plan, host.data(), 2, 2, &options), EOS_ERROR_ARGUMENT,
                 "nodes is in host memory");
    assert_ok(eos_xyf_wrap(&plan, nodes.data(), 2, 2, &options));
    assert_fails(eos_xyf_search(plan, 4, host.data(), cells.data(), cells.data(), nullptr),
                 EOS_ERROR_ARGUMENT, "queries is in host memory");
    assert_fails(eos_xyf_search(plan, 4, points.data(), words, cells.data(), nullptr),
                 EOS_ERROR_ARGUMENT, "x_cells is in host memory");
    assert_fails(eos_xyf_search(plan, 4, points.data(), cells.data(), words, nullptr),
                 EOS_ERROR_ARGUMENT, "y_cells is in host memory");
    assert_fails(eos_xyf_eval(plan, 4, points.data(), words, nullptr), EOS_ERROR_ARGUMENT,
                 "flags is in host memory");
    assert_ok(eos_xyf_eval(plan, 4, points.data(), cells.data(), nullptr));
    assert_same_bits(points.to_host(), host, "the nodes as points");
    eos_plan_destroy(plan);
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
    tcase_add_test(tests, pinned_arrays);
    tcase_add_test(tests, the_error_policy_waits);
    tcase_add_test(tests, blocks_in_device_and_host_memory);
    tcase_add_loop_test(tests, a_host_pointer_among_device_pointers_is_refused, 0, 2);
    tcase_add_test(tests, double3_calls_refuse_host_pointers);
    add_stream_tests(tests);
    add_kernel_tests(tests);
}
