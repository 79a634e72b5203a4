/* A rough table, points on it, and the CPU's answers to judge a GPU's by. */
#ifndef EOS_TESTS_CUDA_FIXTURE_CUH
#define EOS_TESTS_CUDA_FIXTURE_CUH

#include "core/tables.h"
#include "support/gpu.cuh"

struct fixture {
    static constexpr size_t count = 70001;
    eos_table *table;
    eos_plan *plan = nullptr;
    std::vector<double> in, out;
    std::vector<uint32_t> flags;

    explicit fixture(eos_plan_options options, int kind = ROUGH_BUMPY)
        : in(2 * count), flags(count) {
        uint64_t seed = 17;
        table = table_rough(2, kind, &seed);
        for (double &value : in)
            value = test_uniform(&seed, 0, 45);
        in[5] = NAN;
        const char *search = options.search;
        options.search = nullptr;
        assert_ok(eos_plan_create(&plan, table, &options));
        out.resize(eos_plan_output_count(plan) * count);
        batch_eval(plan, count, in.data(), nullptr, out.data(), flags.data());
        eos_plan_destroy(plan);
        options.search = search;
        options.device = "cuda:0";
        assert_ok(eos_plan_create(&plan, table, &options));
    }
    ~fixture() {
        eos_plan_destroy(plan);
        eos_table_destroy(table);
    }
    fixture(const fixture &) = delete;
    fixture &operator=(const fixture &) = delete;

    void check(const std::vector<double> &values, const std::vector<uint32_t> &got) const {
        for (size_t i = 0; i < out.size(); i++)
            assert_that(same_bits(values[i], out[i]), "value %zu is %a, not %a", i, values[i],
                        out[i]);
        assert_same_bits(got, flags, "flags");
    }
};

inline eos_plan_options question(const char *given, const char *get, const char *search = nullptr) {
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.given = given;
    options.get = get;
    options.search = search;
    return options;
}

void add_kernel_tests(TCase *tests);

#endif
