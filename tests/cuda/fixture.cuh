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

    explicit fixture(eos_plan_options options, int kind = ROUGH_BUMPY,
                     const char *device = "cuda:0")
        : in(2 * count), flags(count) {
        uint64_t seed = 17;
        table = table_rough(2, kind, &seed);
        for (double &value : in)
            value = test_uniform(&seed, 0, 45);
        in[5] = NAN;
        answer_on_cpu(options);
        options.device = device;
        assert_ok(eos_plan_create(&plan, table, &options));
    }
    ~fixture() {
        eos_plan_destroy(plan);
        eos_table_destroy(table);
    }
    fixture(const fixture &) = delete;
    fixture &operator=(const fixture &) = delete;

    /* Call it again after changing the points. */
    void answer_on_cpu(eos_plan_options options) {
        eos_plan *judge = nullptr;
        options.search = nullptr;
        assert_ok(eos_plan_create(&judge, table, &options));
        out.resize(eos_plan_output_count(judge) * count);
        batch_eval(judge, count, in.data(), nullptr, out.data(), flags.data());
        eos_plan_destroy(judge);
    }

    void check(const std::vector<double> &values, const std::vector<uint32_t> &got) const {
        for (size_t i = 0; i < out.size(); i++)
            assert_that(same_bits(values[i], out[i]), "value %zu is %a, not %a", i, values[i],
                        out[i]);
        assert_same_bits(got, flags, "flags");
    }
};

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

inline eos_plan_options question(const char *given, const char *get, const char *search = nullptr) {
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.given = given;
    options.get = get;
    options.search = search;
    return options;
}

void add_kernel_tests(TCase *tests);
void add_stream_tests(TCase *tests);

#endif
