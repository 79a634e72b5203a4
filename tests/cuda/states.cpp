/* States in a user's kernel, which is compiled with fused multiplies and adds. */
#include "fixture.cuh"
#include "state_kernel.cuh"

#include <algorithm>
#include <cstdlib>

namespace {

void call_in_a_kernel(const eos_model_view *view, int call, size_t rank, size_t count,
                      const double *in, eos_state *states) {
    const gpu_array<double> points(std::vector<double>(in, in + 3 * count));
    const gpu_array<eos_state> found(count);
    assert_cuda(launch_states(view, call, rank, count, points.data(), found.data(), nullptr));
    ck_assert_int_eq(cudaDeviceSynchronize(), cudaSuccess);
    std::copy_n(found.to_host().begin(), count, states);
}

START_TEST(members_have_the_bits_of_plans) {
    check_states_against_plans(call_in_a_kernel, "cuda", nullptr, 90 + static_cast<uint64_t>(_i));
}
END_TEST

const char *const files[] = {"sesame-binary/93270littlebin", "sesame-binary/ses2141_2140A.dat",
                             "aneos-sesame/5-phase-water_NEW-SESAME-STD.TXT"};

START_TEST(so_they_do_on_published_tables) {
    check_states_against_plans(call_in_a_kernel, "cuda", files[_i], 9);
}
END_TEST

} // namespace

void test_suite(TCase *tests, const char * /*variant*/) {
    test_need_gpu();
    tcase_add_loop_test(tests, members_have_the_bits_of_plans, 0, 2);
    if (std::getenv("EOS_REAL_TABLES"))
        tcase_add_loop_test(tests, so_they_do_on_published_tables, 0, COUNT(files));
}
