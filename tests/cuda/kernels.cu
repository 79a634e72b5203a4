/* Lookups inside a user's kernel, and the double3 interface on device arrays. */
#include <eos/cuda.h>
#include <eos/inline.h>

/* Last, since Check defines a macro named fail. */
#include "core/axes.h"
#include "fixture.cuh"

namespace {

constexpr size_t count = fixture::count;
constexpr unsigned threads = 128, blocks = (count + threads - 1) / threads;

template <bool Fixed>
__global__ void lookup(eos_view view, const double *in, double *out, uint32_t *flags) {
    const size_t k = blockIdx.x * size_t{threads} + threadIdx.x;
    if (k >= count)
        return;
    const double given[] = {in[k], in[count + k]};
    double got[2] = {};
    const eos_shape shape = {2, 2, EOS_USES_INVERSE | EOS_USES_DERIVATIVES};
    flags[k] =
        Fixed ? eos_view_eval_as(&view, shape, given, got) : eos_view_eval(&view, given, got);
    out[k] = got[0];
    out[count + k] = got[1];
}

__global__ void lookup_xyf(eos_xyf_view view, double3 *points, uint32_t *flags) {
    const size_t k = blockIdx.x * size_t{threads} + threadIdx.x;
    if (k < count)
        flags[k] = eos_xyf_view_eval(&view, &points[k]);
}

template <class... Arguments>
void launch(void (*kernel)(Arguments...), Arguments... arguments) {
    void *list[] = {&arguments...};
    assert_cuda(cudaLaunchKernel(reinterpret_cast<const void *>(kernel), blocks, threads, list, 0,
                                 nullptr));
}

} // namespace

START_TEST(a_users_kernel_gives_the_cpus_bits) {
    eos_plan_options options = _i == 0 ? question("T,rho", "P,e") : question("rho,e", "T,cs");
    options.method = _i >= 3 ? "cubic" : nullptr;
    options.log = _i == 2 || _i == 4 ? "rho,T,P,e" : nullptr;
    const fixture f(options, _i == 4 ? ROUGH_HOLES : ROUGH_BUMPY);
    const gpu_array<double> in(f.in), out(2 * count);
    const gpu_array<uint32_t> flags(count);
    eos_view view;
    assert_ok(eos_plan_view(f.plan, &view));
    launch<eos_view, const double *>(lookup<false>, view, in.data(), out.data(), flags.data());
    f.check(out.to_host(), flags.to_host());
    launch<eos_view, const double *>(lookup<true>, view, in.data(), out.data(), flags.data());
    if (_i == 1)
        f.check(out.to_host(), flags.to_host());
    else
        ck_assert(flags.to_host()[0] == EOS_FLAG_WRONG_VIEW && isnan(out.to_host()[count]));
}
END_TEST

START_TEST(double3_arrays_loaded_or_borrowed) {
    const fixture f(question("rho,T", "P", "thrust"), ROUGH_HOLES);
    eos_xyf_view view;
    assert_ok(eos_xyf_get_view(f.plan, 0, &view));
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.device = "cuda";
    eos_plan *wrapped = nullptr;
    assert_fails(eos_xyf_wrap(&wrapped, view.nodes + 1, view.nx, view.ny - 1, &options),
                 EOS_ERROR_TABLE, "");
    assert_ok(eos_xyf_wrap(&wrapped, view.nodes, view.nx, view.ny, &options));

    std::vector<double3> queries(count);
    for (size_t k = 0; k < count; k++)
        queries[k] = {f.in[k], f.in[count + k], -1};
    for (int way = 0; way < 3; way++) {
        const gpu_array<double3> points(queries);
        const gpu_array<uint32_t> flags(count);
        if (way == 2)
            launch(lookup_xyf, view, points.data(), flags.data());
        else
            assert_ok(
                eos_xyf_eval(way ? wrapped : f.plan, count, points.data(), flags.data(), nullptr));
        std::vector<double> values;
        for (const double3 &point : points.to_host())
            values.push_back(point.z);
        f.check(values, flags.to_host());
    }
    assert_fails(eos_xyf_eval(wrapped, count, queries.data(), nullptr, nullptr), EOS_ERROR_ARGUMENT,
                 "host memory");
    eos_plan_destroy(wrapped);
}
END_TEST

START_TEST(the_search_alone_matches_bisection) {
    uint64_t seed = 8;
    double xs[AXIS_MOST_NODES], ys[AXIS_MOST_NODES];
    const size_t nx = hard_axis(xs, _i, &seed), ny = hard_axis(ys, (_i + 4) % AXIS_KINDS, &seed);
    std::vector<double3> nodes, queries;
    for (size_t k = 0; k < nx * ny; k++)
        nodes.push_back({xs[k % nx], ys[k / nx], 0});
    std::vector<uint32_t> x_cells, y_cells;
    for (size_t k = 0; k < 5000; k++) {
        queries.push_back({probe_value(xs, nx, &seed), probe_value(ys, ny, &seed), 0});
        x_cells.push_back(bisect(xs, nx - 1, queries[k].x));
        y_cells.push_back(bisect(ys, ny - 1, queries[k].y));
    }
    const gpu_array<double3> table(nodes), points(queries);
    const gpu_array<uint32_t> is(queries.size()), js(queries.size());
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.device = "cuda";
    eos_plan *plan = nullptr;
    assert_ok(eos_xyf_wrap(&plan, table.data(), nx, ny, &options));
    assert_ok(eos_xyf_search(plan, queries.size(), points.data(), is.data(), js.data(), nullptr));
    assert_same_bits(is.to_host(), x_cells, "x cells");
    assert_same_bits(js.to_host(), y_cells, "y cells");
    eos_plan_destroy(plan);
}
END_TEST

void add_kernel_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_users_kernel_gives_the_cpus_bits, 0, 5);
    tcase_add_test(tests, double3_arrays_loaded_or_borrowed);
    tcase_add_loop_test(tests, the_search_alone_matches_bisection, 0, AXIS_KINDS);
}
