/* Batches of more points than an int holds. */
#include <algorithm>
#include <cstdio>

#include "fixture.cuh"

namespace {

constexpr size_t period = fixture::count, many = (size_t{1} << 31) + 3;
const char *const searches[] = {"index", "thrust"};

/* Repeats the first period through the whole array. */
void repeat(double *array, const double *first) {
    assert_cuda(cudaMemcpy(array, first, period * sizeof *array, cudaMemcpyDefault));
    for (size_t done = period; done < many; done *= 2)
        assert_cuda(cudaMemcpy(array + done, array, std::min(done, many - done) * sizeof *array,
                               cudaMemcpyDefault));
    assert_cuda(cudaDeviceSynchronize());
}

template <class T>
std::vector<T> fetch(const gpu_array<T> &array, size_t start, size_t count) {
    std::vector<T> values(count);
    assert_cuda(
        cudaMemcpy(values.data(), array.data() + start, count * sizeof(T), cudaMemcpyDefault));
    return values;
}

} // namespace

START_TEST(one_point_repeated_and_counted) {
    const fixture f(question("rho,T", "P,e", searches[_i]));
    resident r(f);
    const gpu_array<eos_counts> counts(std::vector<eos_counts>(1));
    size_t flagged = 0;
    while (f.flags[flagged] != EOS_FLAG_ABOVE(0))
        flagged++;
    for (eos_array &array : r.arrays)
        array = {static_cast<const double *>(array.data) + flagged, 0, EOS_TYPE_DOUBLE};
    r.batch.count = many;
    r.batch.flags = nullptr;
    r.batch.counts = counts.data();
    assert_ok(eos_eval_batch(f.plan, &r.batch));
    ck_assert_uint_eq(counts.to_host()[0].flagged, many);
    ck_assert_double_eq(r.out.to_host()[flagged], f.out[flagged]);
}
END_TEST

/* One array is both inputs and the output. It is read back around each place where an index or an
 * offset in bytes passes a power of two, and at its end. */
START_TEST(dense_arrays) {
    const eos_plan_options options =
        _i == 2 ? question("rho,e", "T") : question("rho,T", "P", searches[_i]);
    fixture f(options);
    std::copy_n(f.in.begin(), period, f.in.begin() + period);
    f.answer_on_cpu(options);

    const gpu_array<double> array(many + 1);
    const gpu_array<uint32_t> flags(many + 1);
    repeat(array.data(), f.in.data());
    double *both[] = {array.data(), array.data()};
    assert_ok(eos_eval(f.plan, many, both, both, flags.data()));
    for (int bit = 20; bit <= 31; bit++) {
        const size_t start = std::min((size_t{1} << bit) - period / 2, many - period);
        std::vector<double> values = fetch(array, start, period);
        std::vector<uint32_t> got = fetch(flags, start, period);
        const auto turn = static_cast<ptrdiff_t>(period - start % period);
        std::rotate(values.begin(), values.begin() + turn, values.end());
        std::rotate(got.begin(), got.begin() + turn, got.end());
        f.check(values, got);
    }
    ck_assert(isnan(fetch(array, many, 1)[0]) && fetch(flags, many, 1)[0] == UINT32_MAX);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    test_need_gpu();
    tcase_add_loop_test(tests, one_point_repeated_and_counted, 0, 2);
    size_t available = 0, total = 0;
    cudaMemGetInfo(&available, &total);
    if (available > many * (sizeof(double) + sizeof(uint32_t) + 1))
        tcase_add_loop_test(tests, dense_arrays, 0, 3);
    else
        puts("skipped: dense arrays of 2^31 + 3 points need 28 GB on the GPU");
}
