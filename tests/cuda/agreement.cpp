/* The largest difference between CPU and GPU over random lookups of each kind, printed as a table.
 * Each host thread takes pieces through a stream of its own, and works out the CPU's answers while
 * the GPU's are on their way.
 *
 *   EOS_LOOKUPS  the number of lookups of each kind
 *   EOS_KINDS    a regular expression, which picks kinds by their names in kinds.cpp
 *   EOS_SECONDS  ends a kind early after so long; it then fails, for too few lookups */
#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <future>
#include <memory>
#include <string>
#include <thread>

#include <regex.h>

#include "fixture.cuh"
#include "kinds.cuh"
#include "state_kernel.cuh"

namespace {

constexpr size_t piece = 1 << 17, most_inputs = 4, most_outputs = 4, most_threads = 16;
constexpr size_t state_members = offsetof(eos_state, flags) / sizeof(double);
constexpr int32_t material_ids[] = {3, 7, 11, 40};

uint64_t bits_of(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* What answers a kind on one device. */
struct side {
    eos_plan *own = nullptr;
    eos_model *model = nullptr;
    eos_model_view view = {};
    const eos_plan *plan = nullptr;

    side(const kind &k, const std::vector<eos_table *> &tables, const std::string &device) {
        eos_plan_options options = question(k.get ? k.given : nullptr, k.get);
        for (const auto &[option, value] : k.options)
            if (option != &eos_plan_options::search || device != "cpu")
                options.*option = value;
        options.device = device.c_str();
        if (k.answered_by >= 0) {
            assert_ok(eos_model_create(&model, tables[0], &options));
            assert_ok(eos_model_get_view(model, &view));
            assert_ok(eos_model_get_plan(model, k.given, &plan));
            return;
        }
        if (k.answered_by == MIXTURE)
            assert_ok(eos_plan_create_mixture(&own, tables.size(), tables.data(), &options));
        else if (k.answered_by == MATERIAL_SET)
            assert_ok(
                eos_plan_create_set(&own, tables.size(), tables.data(), material_ids, &options));
        else
            assert_ok(eos_plan_create(&own, tables[0], &options));
        plan = own;
    }
    ~side() {
        eos_plan_destroy(own);
        eos_model_destroy(model);
    }
    side(const side &) = delete;
    side &operator=(const side &) = delete;
};

/* A kind's tables, its two sides, and where its points lie. */
struct contest {
    const kind &k;
    std::vector<eos_table *> tables;
    std::unique_ptr<side> cpu, gpu;
    std::unique_ptr<side> source; /* turns what is drawn into the inputs */
    const eos_variable *nodes[most_inputs] = {};
    uint64_t lowest[most_inputs] = {}, span[most_inputs] = {};
    size_t inputs, outputs;

    explicit contest(const kind &chosen) : k(chosen) {
        uint64_t seed = 5;
        for (const char *name : k.tables)
            tables.push_back(table_named(name, &seed));
        cpu = std::make_unique<side>(k, tables, "cpu");
        gpu = std::make_unique<side>(k, tables, "cuda");
        if (k.drawn) {
            const int sort = k.answered_by == MIXTURE ? MIXTURE : ONE_TABLE;
            source = std::make_unique<side>(kind{"", sort, {}, k.drawn, k.given, k.options}, tables,
                                            "cpu");
        }
        inputs = eos_plan_input_count(cpu->plan);
        outputs = eos_plan_output_count(cpu->plan);
        ck_assert(inputs <= most_inputs && (cpu->model || outputs <= most_outputs));
        for (size_t i = 0; i < inputs; i++) {
            const interval range = range_of(i);
            lowest[i] = bits_of(range.low);
            span[i] = bits_of(range.high) - lowest[i];
        }
    }
    ~contest() {
        std::for_each(tables.begin(), tables.end(), eos_table_destroy);
    }
    contest(const contest &) = delete;
    contest &operator=(const contest &) = delete;

    interval range_of(size_t input) {
        if (input < k.ranges.size())
            return k.ranges[input];
        if (k.answered_by == MIXTURE)
            return {0.15, 1};
        const char *name = eos_plan_input_name((source ? source : cpu)->plan, input);
        interval range = {};
        assert_ok(eos_table_find(tables[0], name, &nodes[input]));
        assert_ok(eos_table_range(tables[0], name, &range.low, &range.high));
        /* What is drawn outside would be clamped onto the edge. */
        const double margin = source ? 0 : 0.03;
        return {(1 - margin) * std::max(range.low, 1e-12 * range.high), (1 + margin) * range.high};
    }
};

struct arrays {
    double in[most_inputs][piece];
    int32_t materials[piece];
    union {
        struct {
            uint32_t flags[piece];
            double out[most_outputs][piece];
        } batch;
        eos_state states[piece];
    };

    eos_status evaluate(const contest &c, const eos_plan *plan, size_t count, cudaStream_t stream) {
        eos_array from[most_inputs], to[most_outputs];
        for (size_t i = 0; i < most_inputs; i++)
            from[i] = {in[i], sizeof(double), EOS_TYPE_DOUBLE};
        for (size_t i = 0; i < most_outputs; i++)
            to[i] = {batch.out[i], sizeof(double), EOS_TYPE_DOUBLE};
        eos_batch call = EOS_BATCH_INIT;
        call.count = count;
        call.in = from;
        call.out = to;
        call.flags = batch.flags;
        call.materials = c.k.answered_by == MATERIAL_SET ? materials : nullptr;
        call.stream = stream;
        return eos_eval_batch(plan, &call);
    }

    /* Even in the bits of a double, so nearly even in its logarithm; and a few nodes and oddities.
     * To save time, each point that takes a lookup to make also gives some that lie near it. */
    eos_status draw(const contest &c, uint64_t seed) {
        constexpr size_t neighbours = 16;
        const size_t count = c.source ? piece / neighbours : piece;
        uint64_t state = test_random(&seed) | 1;
        const auto next = [&] { return state *= 0xd1342543de82ef95U; };
        for (size_t i = 0; i < c.inputs; i++) {
            for (size_t k = 0; k < count; k++) {
                const auto offset = static_cast<uint64_t>(__uint128_t{next()} * c.span[i] >> 64);
                const uint64_t bits = c.lowest[i] + offset;
                memcpy(&in[i][k], &bits, sizeof bits);
            }
            for (size_t k = 0; c.nodes[i] && k < count / 128; k++)
                in[i][test_random(&seed) % count] =
                    c.nodes[i]->values[test_random(&seed) % c.nodes[i]->count];
        }
        if (c.source) {
            if (const eos_status status = evaluate(c, c.source->plan, count, nullptr))
                return status;
            for (size_t i = 0; i < eos_plan_output_count(c.source->plan); i++)
                std::copy_n(batch.out[i], count, in[i]);
            for (size_t i = 0; i < c.inputs; i++)
                for (size_t k = count; k < piece; k++) {
                    const uint64_t bits = bits_of(in[i][k % count]) ^ next() >> 24;
                    memcpy(&in[i][k], &bits, sizeof bits);
                }
        }
        add_oddities(c, &seed);
        for (size_t k = 0; c.k.answered_by == MATERIAL_SET && k < piece; k++)
            materials[k] = k == 77 ? -1 : material_ids[next() >> 62];
        return EOS_SUCCESS;
    }

    /* They are few, since a point without a root can take a thousand times as long as another. */
    void add_oddities(const contest &c, uint64_t *seed) {
        static const double odd[] = {NAN, 0, -0.0, -3, 1e-310, 1e300, HUGE_VAL, -HUGE_VAL};
        for (size_t i = 0; i < c.inputs; i++)
            for (const double value : odd) {
                in[i][test_random(seed) % piece] *= pow(10, test_uniform(seed, -3, 3));
                in[i][test_random(seed) % piece] = value;
            }
    }
};

struct outcome {
    uint64_t points = 0, flagged = 0, values_differing = 0, flags_differing = 0;
    double largest = 0; /* relative */
    std::string failure;

    void compare(const contest &c, const arrays &cpu, const arrays &gpu) {
        points += piece;
        if (c.cpu->model) {
            for (size_t k = 0; k < piece; k++) {
                double a[state_members], b[state_members];
                memcpy(a, &cpu.states[k], sizeof a);
                memcpy(b, &gpu.states[k], sizeof b);
                compare_values(a, b, state_members);
                compare_flags(cpu.states[k].flags, gpu.states[k].flags);
            }
            return;
        }
        for (size_t k = 0; k < piece; k++)
            compare_flags(cpu.batch.flags[k], gpu.batch.flags[k]);
        for (size_t i = 0; i < c.outputs; i++)
            compare_values(cpu.batch.out[i], gpu.batch.out[i], piece);
    }

    void compare_flags(uint32_t a, uint32_t b) {
        flagged += a != 0;
        flags_differing += a != b;
    }

    void compare_values(const double *a, const double *b, size_t count) {
        for (size_t k = 0; k < count; k++)
            if (bits_of(a[k]) != bits_of(b[k]))
                note_difference(a[k], b[k]);
    }

    void note_difference(double a, double b) {
        if (isnan(a) && isnan(b))
            return;
        const double difference = a == b ? 0 : fabs(a - b) / std::max(fabs(a), fabs(b));
        values_differing++;
        largest = isnan(difference) ? INFINITY : std::max(largest, difference);
    }

    void add(const outcome &other) {
        points += other.points;
        flagged += other.flagged;
        values_differing += other.values_differing;
        flags_differing += other.flags_differing;
        largest = std::max(largest, other.largest);
        if (failure.empty())
            failure = other.failure;
    }
};

/* One thread's stream and memory. Check's assertions work only on the main thread. */
struct lane {
    cudaStream_t stream = nullptr;
    gpu_array<arrays> on_gpu{1};
    arrays *cpu = nullptr, *gpu = nullptr; /* both pinned */

    lane() {
        assert_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
        assert_cuda(cudaMallocHost(&cpu, 2 * sizeof *cpu));
        gpu = cpu + 1;
    }
    ~lane() {
        cudaFreeHost(cpu);
        cudaStreamDestroy(stream);
    }
    lane(const lane &) = delete;
    lane &operator=(const lane &) = delete;

    bool copy(void *to, const void *from, size_t bytes) const {
        return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream) == cudaSuccess;
    }

    bool run_states(const contest &c, arrays *there) const {
        const int call = c.k.answered_by;
        if (launch_states(&c.gpu->view, call, c.inputs, piece, *there->in, there->states, stream) ||
            !copy(gpu->states, there->states, sizeof gpu->states))
            return false;
        call_in_a_loop(&c.cpu->view, call, c.inputs, piece, *cpu->in, cpu->states);
        return true;
    }

    bool run_batch(const contest &c, arrays *there) const {
        return (c.k.answered_by != MATERIAL_SET ||
                copy(there->materials, cpu->materials, sizeof cpu->materials)) &&
               there->evaluate(c, c.gpu->plan, piece, stream) == EOS_SUCCESS &&
               copy(gpu->batch.flags, there->batch.flags, sizeof gpu->batch.flags) &&
               copy(gpu->batch.out, there->batch.out, c.outputs * sizeof *gpu->batch.out) &&
               cpu->evaluate(c, c.cpu->plan, piece, nullptr) == EOS_SUCCESS;
    }

    bool run_piece(const contest &c, uint64_t number) const {
        arrays *there = on_gpu.data();
        return cpu->draw(c, number) == EOS_SUCCESS &&
               copy(there->in, cpu->in, c.inputs * sizeof *cpu->in) &&
               (c.cpu->model ? run_states(c, there) : run_batch(c, there)) &&
               cudaStreamSynchronize(stream) == cudaSuccess;
    }

    outcome run(const contest &c, std::atomic<int64_t> &pieces_left) const {
        outcome result;
        for (int64_t number = 0; (number = pieces_left--) > 0;) {
            if (!run_piece(c, static_cast<uint64_t>(number))) {
                result.failure = std::string(cudaGetErrorString(cudaGetLastError())) + "; ";
                result.failure += eos_last_error();
                break;
            }
            result.compare(c, *cpu, *gpu);
        }
        return result;
    }
};

std::vector<const kind *> chosen;
std::unique_ptr<lane[]> lanes;
size_t threads;

double number_in(const char *variable, double otherwise) {
    const char *text = getenv(variable);
    return text ? strtod(text, nullptr) : otherwise;
}

void choose_kinds(const char *pattern) {
    regex_t wanted;
    if (regcomp(&wanted, pattern ? pattern : ".", REG_EXTENDED | REG_NOSUB) != 0)
        return;
    for (const kind &k : all_kinds())
        if (regexec(&wanted, k.name, 0, nullptr, 0) == 0)
            chosen.push_back(&k);
    regfree(&wanted);
}

} // namespace

START_TEST(same_bits_on_both) {
    const double lookups = number_in("EOS_LOOKUPS", 2e6);
    const auto start = std::chrono::steady_clock::now();
    const auto deadline = start + std::chrono::duration<double>(number_in("EOS_SECONDS", 1e6));
    if (!lanes)
        lanes = std::make_unique<lane[]>(threads);
    const contest c(*chosen[static_cast<size_t>(_i)]);
    std::atomic<int64_t> pieces_left{static_cast<int64_t>(ceil(lookups / piece))};
    std::vector<std::future<outcome>> running;
    running.reserve(threads);
    for (size_t t = 0; t < threads; t++)
        running.push_back(
            std::async(std::launch::async, [&, t] { return lanes[t].run(c, pieces_left); }));
    outcome all;
    for (std::future<outcome> &thread : running) {
        if (thread.wait_until(deadline) == std::future_status::timeout)
            pieces_left = 0;
        all.add(thread.get());
    }
    if (&c.k == chosen.back())
        lanes.reset();

    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    printf("| %s | %s | %.4g | %.3g%% | %.3g | %llu | %llu | %.1f |\n", c.k.name,
           c.cpu->model ? "inline" : eos_plan_device(c.cpu->plan), static_cast<double>(all.points),
           100.0 * static_cast<double>(all.flagged) / static_cast<double>(all.points), all.largest,
           static_cast<unsigned long long>(all.values_differing),
           static_cast<unsigned long long>(all.flags_differing), taken.count());
    fflush(stdout);
    ck_assert_str_eq(all.failure.c_str(), "");
    ck_assert(all.values_differing == 0 && all.flags_differing == 0);
    ck_assert(all.points >= lookups && all.flagged > 0 && all.flagged < all.points);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    test_need_gpu();
    choose_kinds(getenv("EOS_KINDS"));
    if (chosen.empty()) {
        puts("EOS_KINDS matches no kind");
        return;
    }
    threads = std::clamp<size_t>(std::thread::hardware_concurrency(), 1, most_threads);
    puts("| Kind | Against | Lookups | Flagged | Largest relative difference | Values that differ "
         "| Flags that differ | Seconds |\n|---|---|---|---|---|---|---|---|");
    tcase_add_loop_test(tests, same_bits_on_both, 0, static_cast<int>(chosen.size()));
}
