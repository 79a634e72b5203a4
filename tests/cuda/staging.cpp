/* A batch in host memory that is many times larger than what is free on the card. */
#include "fixture.cuh"

#include <algorithm>
#include <cstdlib>

namespace {

constexpr size_t mebibyte = size_t{1} << 20;
constexpr size_t left_free = 96 * mebibyte;

/* The fixture's points, over and over. Their number is odd, so a piece out of place shows. */
constexpr size_t copies = 240, total = copies * fixture::count;
constexpr size_t array_bytes = total * sizeof(double), flag_bytes = total * sizeof(uint32_t);

size_t free_on_card() {
    size_t free_bytes = 0, all = 0;
    assert_cuda(cudaMemGetInfo(&free_bytes, &all));
    return free_bytes;
}

/* Holds all of the card's memory but left_free. */
class ballast {
  public:
    ballast() {
        ck_assert_uint_gt(free_on_card(), left_free);
        for (size_t size = free_on_card(); size >= 2 * mebibyte; size /= 2)
            for (void *block = nullptr;
                 free_on_card() >= left_free + size && cudaMalloc(&block, size) == cudaSuccess;)
                blocks_.push_back(block);
        cudaGetLastError();
    }
    ~ballast() {
        for (void *block : blocks_)
            cudaFree(block);
    }
    ballast(const ballast &) = delete;
    ballast &operator=(const ballast &) = delete;

  private:
    std::vector<void *> blocks_;
};

template <class T>
void assert_repeats(const T *values, const T *expected, const char *what) {
    const auto bytes = [](const T *start) { return reinterpret_cast<const char *>(start); };
    for (size_t copy = 0; copy < copies; copy++)
        assert_that(std::equal(bytes(expected), bytes(expected + fixture::count),
                               bytes(values + copy * fixture::count)),
                    "%s differs in copy %zu of the points", what, copy);
}

void pin(void *memory, size_t bytes) {
    assert_cuda(cudaHostRegister(memory, bytes, cudaHostRegisterDefault));
}

enum { PAGEABLE, PINNED, PINNED_INPUTS, KINDS };

} // namespace

START_TEST(a_batch_larger_than_the_free_memory) {
    eos_plan_options options = question("rho,e", "T,P");
    options.threads = _i == PAGEABLE ? 2 : 0;
    const fixture f(options);

    /* A small call is judged by the CPU, and then judges the large one. It also loads the kernel,
     * which takes memory of its own. */
    std::vector<double> expected(f.out.size());
    std::vector<uint32_t> expected_flags(fixture::count);
    batch_eval(f.plan, fixture::count, f.in.data(), nullptr, expected.data(),
               expected_flags.data());
    f.check(expected, expected_flags);

    std::vector<double> in(2 * total), out(2 * total, -1);
    std::vector<uint32_t> flags(total, ~0U);
    for (size_t part = 0; part < 2 * copies; part++)
        std::copy_n(&f.in[part / copies * fixture::count], fixture::count,
                    &in[part * fixture::count]);
    if (_i != PAGEABLE)
        pin(in.data(), 2 * array_bytes);
    if (_i == PINNED) {
        pin(out.data(), 2 * array_bytes);
        pin(flags.data(), flag_bytes);
    }

    const ballast full;
    const size_t before = free_on_card();
    ck_assert_uint_gt(4 * array_bytes + flag_bytes, 5 * before);
    batch_eval(f.plan, total, in.data(), nullptr, out.data(), flags.data());
    ck_assert_uint_le(before, free_on_card() + 56 * mebibyte);

    assert_repeats(out.data(), expected.data(), "T");
    assert_repeats(out.data() + total, expected.data() + fixture::count, "P");
    assert_repeats(flags.data(), expected_flags.data(), "a flag");
    if (_i != PAGEABLE)
        assert_cuda(cudaHostUnregister(in.data()));
    if (_i == PINNED) {
        assert_cuda(cudaHostUnregister(out.data()));
        assert_cuda(cudaHostUnregister(flags.data()));
    }
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    test_need_gpu();
    if (getenv("EOS_SHORT_TESTS"))
        test_skip("it fills the card, and EOS_SHORT_TESTS is set");
    tcase_add_loop_test(tests, a_batch_larger_than_the_free_memory, 0, KINDS);
}
