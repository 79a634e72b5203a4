/* The largest difference between CPU and GPU over random lookups of each kind, printed as a table.
 * EOS_LOOKUPS sets their number. Each host thread takes pieces through a stream of its own, and
 * works out the CPU's answers while the GPU's are on their way. */
#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <future>
#include <memory>
#include <string>
#include <thread>

#include "fixture.cuh"

namespace {

constexpr size_t piece = 1 << 17, most_outputs = 2, most_threads = 16;
constexpr int32_t material_ids[] = {3, 7, 11, 40};

struct kind {
    const char *name;
    size_t rank;
    const char *given, *get;
    const char *method = nullptr, *log = nullptr, *storage = nullptr, *search = nullptr;
    size_t materials = 0;
    bool rough = false;
};

const kind kinds[] = {
    {"forward", 2, "rho,T", "P,e"},
    {"inverse", 2, "rho,e", "T,P"},
    {"log", 2, "rho,T", "P,e", nullptr, "rho,T,P,e"},
    {"cubic", 2, "rho,T", "P", "cubic"},
    {"nearest", 2, "rho,T", "P", "nearest"},
    {"derivatives", 2, "rho,T", "dP/drho,de/dT"},
    {"derived", 2, "rho,e", "cs,cv"},
    {"3-D", 3, "rho,T,Ye", "P,e", nullptr, "rho,T,P"},
    {"3-D inverse", 3, "rho,e,Ye", "T"},
    {"float storage", 2, "rho,T", "P,e", nullptr, nullptr, "float"},
    {"materials", 2, "rho,T", "P", nullptr, nullptr, nullptr, nullptr, COUNT(material_ids)},
    {"thrust", 2, "rho,T", "P", nullptr, nullptr, nullptr, "thrust"},
    {"holes and bumps", 2, "rho,e", "T", nullptr, nullptr, nullptr, nullptr, 0, true},
};

void gas(const double *at, double *f) {
    f[0] = at[0] * at[1] + 0.1 * at[0] * at[0] + at[2];
    f[1] = 1.5 * at[1] + 0.02 * at[1] * at[1] + 0.1 * at[0] + at[2];
}

eos_table *make_table(const kind &k, uint64_t *seed) {
    if (k.rough)
        return table_rough(k.rank, ROUGH_HOLES, seed);
    const char *const names[] = {"rho", "T", "Ye"};
    const size_t counts[] = {k.rank == 2 ? 200U : 60U, k.rank == 2 ? 150U : 50U, 20};
    double nodes[EOS_MAX_RANK][200];
    eos_variable axes[EOS_MAX_RANK] = {}, fields[2] = {};
    for (size_t a = 0; a < k.rank; a++) {
        jittered_nodes(nodes[a], counts[a], 0.5, 40, true, seed);
        axes[a] = {names[a], nullptr, nodes[a], counts[a], 0, 0, nullptr};
    }
    fields[0].name = "P";
    fields[1].name = "e";
    return table_from(k.rank, axes, 2, fields, gas);
}

uint64_t bits_of(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* A kind's tables, and its plan on each side. */
struct contest {
    std::vector<eos_table *> tables;
    eos_plan *cpu = nullptr, *gpu = nullptr;
    const eos_variable *given[EOS_MAX_RANK] = {};
    uint64_t lowest[EOS_MAX_RANK] = {}, span[EOS_MAX_RANK] = {};
    size_t inputs, outputs;

    explicit contest(const kind &k) {
        uint64_t seed = 5;
        while (tables.size() < std::max<size_t>(k.materials, 1))
            tables.push_back(make_table(k, &seed));
        cpu = make_plan(k, "cpu", nullptr);
        gpu = make_plan(k, "cuda", k.search);
        inputs = eos_plan_input_count(cpu);
        outputs = eos_plan_output_count(cpu);
        for (size_t i = 0; i < inputs; i++) {
            const char *name = eos_plan_input_name(cpu, i);
            double least = 0, greatest = 0;
            assert_ok(eos_table_find(tables[0], name, &given[i]));
            assert_ok(eos_table_range(tables[0], name, &least, &greatest));
            lowest[i] = bits_of(0.97 * least);
            span[i] = bits_of(1.03 * greatest) - lowest[i];
        }
    }
    ~contest() {
        eos_plan_destroy(cpu);
        eos_plan_destroy(gpu);
        std::for_each(tables.begin(), tables.end(), eos_table_destroy);
    }
    contest(const contest &) = delete;
    contest &operator=(const contest &) = delete;

    eos_plan *make_plan(const kind &k, const char *device, const char *search) const {
        eos_plan_options options = question(k.given, k.get, search);
        options.device = device;
        options.method = k.method;
        options.log = k.log;
        options.storage = k.storage;
        eos_plan *plan = nullptr;
        assert_ok(k.materials ? eos_plan_create_set(&plan, k.materials, tables.data(), material_ids,
                                                    &options)
                              : eos_plan_create(&plan, tables[0], &options));
        return plan;
    }
};

struct arrays {
    double in[EOS_MAX_RANK][piece];
    int32_t materials[piece];
    uint32_t flags[piece];
    double out[most_outputs][piece];

    eos_status evaluate(const contest &c, const eos_plan *plan, cudaStream_t stream) {
        eos_array from[EOS_MAX_RANK], to[most_outputs];
        for (size_t i = 0; i < EOS_MAX_RANK; i++)
            from[i] = {in[i], sizeof(double), EOS_TYPE_DOUBLE};
        for (size_t i = 0; i < most_outputs; i++)
            to[i] = {out[i], sizeof(double), EOS_TYPE_DOUBLE};
        eos_batch batch = EOS_BATCH_INIT;
        batch.count = piece;
        batch.in = from;
        batch.out = to;
        batch.flags = flags;
        batch.materials = c.tables.size() > 1 ? materials : nullptr;
        batch.stream = stream;
        return eos_eval_batch(plan, &batch);
    }

    /* Even in the bits of a double, so nearly even in its logarithm; and a few nodes and oddities.
     */
    void draw(const contest &c, uint64_t seed) {
        static const double odd[] = {NAN, 0, -0.0, -3, 1e-310, 1e300, HUGE_VAL, -HUGE_VAL};
        uint64_t state = test_random(&seed) | 1;
        const auto next = [&] { return state *= 0xd1342543de82ef95U; };
        for (size_t i = 0; i < c.inputs; i++) {
            const uint64_t lowest = c.lowest[i], span = c.span[i];
            for (double &value : in[i]) {
                const auto bits = lowest + static_cast<uint64_t>(__uint128_t{next()} * span >> 64);
                memcpy(&value, &bits, sizeof value);
            }
            for (size_t k = 0; k < 1024; k++)
                in[i][test_random(&seed) % piece] =
                    k < COUNT(odd) ? odd[k]
                                   : c.given[i]->values[test_random(&seed) % c.given[i]->count];
        }
        for (size_t k = 0; c.tables.size() > 1 && k < piece; k++)
            materials[k] = k == 77 ? -1 : material_ids[next() >> 62];
    }
};

struct outcome {
    uint64_t points = 0, flagged = 0, values_differing = 0, flags_differing = 0;
    double largest = 0; /* relative */
    std::string failure;

    void compare(const arrays &cpu, const arrays &gpu, size_t outputs) {
        uint32_t any = 0, unlike = 0;
        for (size_t k = 0; k < piece; k++) {
            any += cpu.flags[k] != 0;
            unlike += cpu.flags[k] != gpu.flags[k];
        }
        points += piece;
        flagged += any;
        flags_differing += unlike;
        for (size_t i = 0; i < outputs; i++)
            for (size_t k = 0; k < piece; k++)
                if (bits_of(cpu.out[i][k]) != bits_of(gpu.out[i][k]))
                    note_difference(cpu.out[i][k], gpu.out[i][k]);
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

    bool run_piece(const contest &c) const {
        arrays *there = on_gpu.data();
        return copy(there->in, cpu->in, c.inputs * sizeof *cpu->in) &&
               (c.tables.size() == 1 ||
                copy(there->materials, cpu->materials, sizeof cpu->materials)) &&
               there->evaluate(c, c.gpu, stream) == EOS_SUCCESS &&
               copy(gpu->flags, there->flags, sizeof gpu->flags) &&
               copy(gpu->out, there->out, c.outputs * sizeof *gpu->out) &&
               cpu->evaluate(c, c.cpu, nullptr) == EOS_SUCCESS &&
               cudaStreamSynchronize(stream) == cudaSuccess;
    }

    outcome run(const contest &c, std::atomic<int64_t> &pieces_left) const {
        outcome result;
        for (int64_t number = 0; (number = pieces_left--) > 0;) {
            cpu->draw(c, static_cast<uint64_t>(number));
            if (!run_piece(c)) {
                result.failure = std::string(cudaGetErrorString(cudaGetLastError())) + "; ";
                result.failure += eos_last_error();
                break;
            }
            result.compare(*cpu, *gpu, c.outputs);
        }
        return result;
    }
};

std::unique_ptr<lane[]> lanes;
size_t threads;
double lookups = 2e6;

} // namespace

START_TEST(same_bits_on_both) {
    const auto start = std::chrono::steady_clock::now();
    if (!lanes)
        lanes = std::make_unique<lane[]>(threads);
    const contest c(kinds[_i]);
    std::atomic<int64_t> pieces_left{static_cast<int64_t>(ceil(lookups / piece))};
    std::vector<std::future<outcome>> running;
    running.reserve(threads);
    for (size_t t = 0; t < threads; t++)
        running.push_back(
            std::async(std::launch::async, [&, t] { return lanes[t].run(c, pieces_left); }));
    outcome all;
    for (std::future<outcome> &thread : running)
        all.add(thread.get());
    if (_i + 1 == COUNT(kinds))
        lanes.reset();

    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    printf("| %s | %s | %.4g | %.1f%% | %.3g | %llu | %llu | %.1f |\n", kinds[_i].name,
           eos_plan_device(c.cpu), static_cast<double>(all.points),
           100.0 * static_cast<double>(all.flagged) / static_cast<double>(all.points), all.largest,
           static_cast<unsigned long long>(all.values_differing),
           static_cast<unsigned long long>(all.flags_differing), taken.count());
    fflush(stdout);
    ck_assert_str_eq(all.failure.c_str(), "");
    ck_assert(all.points >= lookups && all.flagged > 0 && all.flagged < all.points);
    ck_assert(all.values_differing == 0 && all.flags_differing == 0);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    test_need_gpu();
    if (const char *text = getenv("EOS_LOOKUPS"))
        lookups = strtod(text, nullptr);
    threads = std::clamp<size_t>(std::thread::hardware_concurrency(), 1, most_threads);
    puts("| Kind | Against | Lookups | Flagged | Largest relative difference | Values that differ "
         "| Flags that differ | Seconds |\n|---|---|---|---|---|---|---|---|");
    tcase_add_loop_test(tests, same_bits_on_both, 0, COUNT(kinds));
}
