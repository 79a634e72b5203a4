/* What the library takes from CUDA: contexts, the thread's current device, and memory that may run
 * out. The work runs on the last GPU, so that with several a slip to GPU 0 shows. */
#include <eos/cuda.h>
#include <eos/rng.h>
#include <eos/vec.h>

#include <future>
#include <string>

#include "fixture.cuh"
#include "watch.cuh"

namespace {

constexpr size_t count = fixture::count;
int gpus;
std::string device;
bool on_bare_threads;

/* Calls the library under watch, if wanted from a new thread, which has never used a GPU. */
template <class F>
eos_status watched(F &&call, std::string &message) {
    bool gained_context = false;
    const auto run = [&] {
        const bool had_context = thread_has_context();
        watch.on = true;
        const eos_status status = call();
        watch.on = false;
        gained_context = thread_has_context() != had_context;
        message = eos_last_error();
        return status;
    };
    const eos_status status = on_bare_threads ? std::async(std::launch::async, run).get() : run();
    ck_assert_msg(!gained_context, "a call changed the thread's context");
    ck_assert_msg(!watch.misplaced, "%s was called outside the plan's GPU", watch.misplaced);
    return status;
}

/* A call that meets the refused request must say so, and work when it is made again. */
template <class F>
void step(F &&call) {
    const long before = watch.requests;
    std::string message;
    eos_status status = watched(call, message);
    if (before <= watch.fail_at && watch.fail_at < watch.requests) {
        ck_assert_msg(status == EOS_ERROR_MEMORY && message.find("memory") != std::string::npos,
                      "request %ld was refused, and the status is %d: %s", watch.fail_at,
                      static_cast<int>(status), message.c_str());
        if (!on_bare_threads)
            assert_cuda(cudaPeekAtLastError());
        status = watched(call, message);
    }
    ck_assert_msg(status == EOS_SUCCESS, "%s", message.c_str());
}
#define STEP(call) step([&] { return call; })
#define LAST_STEP(call) STEP((call, EOS_SUCCESS))

/* Only the CPU's answers are kept, so that making them starts nothing on a GPU. */
struct reference : fixture {
    explicit reference(const char *given, const char *get)
        : fixture(question(given, get), ROUGH_BUMPY, "cpu") {}
};

eos_plan_options on_gpu(eos_plan_options options) {
    options.device = device.c_str();
    return options;
}

/* Twice, so that the second call has to enlarge the first one's buffers. */
void look_up_from_host(const eos_plan *plan, const fixture &f) {
    std::vector<double> out(2 * count);
    std::vector<uint32_t> flags(count);
    const double *in[] = {f.in.data(), f.in.data() + count};
    double *to[] = {out.data(), out.data() + count};
    STEP(eos_eval(plan, 100, in, to, flags.data()));
    STEP(eos_eval(plan, count, in, to, flags.data()));
    f.check(out, flags);
}

void host_arrays(const char *search) {
    const reference f("rho,T", "P,e");
    const eos_plan_options options = on_gpu(question("rho,T", "P,e", search));
    eos_plan *plan = nullptr;
    STEP(eos_plan_create(&plan, f.table, &options));
    look_up_from_host(plan, f);
    LAST_STEP(eos_plan_destroy(plan));
}

void attached_block() {
    const reference f("rho,e", "T,P");
    const eos_plan_options options = on_gpu(question("rho,e", "T,P"));
    const eos_plan_options place = on_gpu(question(nullptr, nullptr));
    eos_plan *plan = nullptr, *attached = nullptr;
    STEP(eos_plan_create(&plan, f.table, &options));
    const size_t size = eos_plan_block_size(plan);
    std::vector<double2> block(size / sizeof(double2) + 1);
    STEP(eos_plan_export(plan, block.data(), size));
    LAST_STEP(eos_plan_destroy(plan));
    STEP(eos_plan_attach(&attached, block.data(), size, &place));
    look_up_from_host(attached, f);
    LAST_STEP(eos_plan_destroy(attached));
}

void wrapped_nodes() {
    const std::vector<double3> corners = {{0, 0, 0}, {1, 0, 2}, {0, 1, 4}, {1, 1, 6}};
    const gpu_array<double3> nodes(corners), points(std::vector<double3>(1, {0.5, 0.25, -1}));
    const eos_plan_options options = on_gpu(question(nullptr, nullptr));
    eos_plan *plan = nullptr;
    STEP(eos_xyf_wrap(&plan, nodes.data(), 2, 2, &options));
    STEP(eos_xyf_eval(plan, 1, points.data(), nullptr, nullptr));
    ck_assert_double_eq(points.to_host()[0].z, 2);
    LAST_STEP(eos_plan_destroy(plan));
}

void random_fill(const char *generator) {
    std::vector<uint32_t> words[2];
    for (int gpu = 0; gpu < 2; gpu++) {
        eos_rng_options options = EOS_RNG_OPTIONS_INIT;
        options.generator = generator;
        options.device = gpu ? device.c_str() : "cpu";
        eos_rng *rng = nullptr;
        words[gpu].resize(1000);
        STEP(eos_rng_create(&rng, &options));
        STEP(eos_rng_fill_uint32(rng, words[gpu].size(), words[gpu].data(), nullptr));
        STEP(eos_rng_check(rng));
        LAST_STEP(eos_rng_destroy(rng));
    }
    assert_same_bits(words[1], words[0], generator);
}

void vectors(const char *where) {
    std::vector<double> a(count, 3), b(count, 4), sum(count);
    eos_vec_batch batch = EOS_VEC_BATCH_INIT;
    batch.count = count;
    batch.device = where;
    batch.a = a.data();
    batch.b = b.data();
    batch.out = sum.data();
    STEP(eos_vec_apply(EOS_VEC_ADD, &batch));
    double total = 0;
    batch.a = sum.data();
    STEP(eos_vec_reduce(EOS_VEC_SUM, &batch, &total));
    ck_assert_double_eq(total, 7.0 * count);
}

void (*const scenarios[])() = {[] { host_arrays("index"); },
                               [] { host_arrays("thrust"); },
                               attached_block,
                               wrapped_nodes,
                               [] { random_fill("philox"); },
                               [] { random_fill("mtgp32"); },
                               [] { vectors(device.c_str()); }};

void start_watch(long fail_at, bool bare) {
    watch = {};
    watch.device = gpus - 1;
    watch.fail_at = fail_at;
    on_bare_threads = bare;
}

} // namespace

START_TEST(work_on_the_cpu_starts_no_context) {
    start_watch(-1, false);
    const fixture f(question("rho,T", "P,e", "thrust"), ROUGH_BUMPY, "cpu");
    look_up_from_host(f.plan, f);
    vectors("cpu");
    eos_plan_options options = question("rho,T", "nothing");
    eos_plan *plan = nullptr;
    for (const char *absent_or_unused : {"cuda:4096", "cuda"}) {
        options.device = absent_or_unused;
        ck_assert_int_ne(eos_plan_create(&plan, f.table, &options), EOS_SUCCESS);
    }
    for (int gpu = 0; gpu < gpus; gpu++)
        ck_assert(!device_has_context(gpu));
}
END_TEST

START_TEST(a_thread_with_no_gpu_gains_none) {
    start_watch(-1, true);
    /* The first scenario makes the library start the context; later ones need device arrays. */
    if (_i > 0)
        assert_cuda(cudaSetDevice(gpus - 1));
    scenarios[_i]();
    ck_assert_int_gt(watch.requests, 0);
    ck_assert_int_eq(watch.held, 0);
    for (int gpu = 0; gpu < gpus; gpu++)
        ck_assert(device_has_context(gpu) == (gpu == gpus - 1));
}
END_TEST

START_TEST(each_request_is_refused_in_turn) {
    assert_cuda(cudaSetDevice(gpus - 1));
    for (long refused = 0; refused == 0 || refused <= watch.requests; refused++) {
        start_watch(refused, false);
        scenarios[_i]();
        ck_assert_msg(watch.held == 0, "%ld left after refusing request %ld", watch.held, refused);
    }
    ck_assert_int_gt(watch.requests, 0);
}
END_TEST

START_TEST(the_current_device_stays) {
    start_watch(-1, false);
    assert_cuda(cudaSetDevice(0));
    host_arrays("thrust");
    random_fill("mtgp32");
    vectors(device.c_str());
    int current = -1;
    assert_cuda(cudaGetDevice(&current));
    ck_assert_int_eq(current, 0);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    test_need_gpu();
    cudaGetDeviceCount(&gpus);
    device = "cuda:" + std::to_string(gpus - 1);
    /* In this order: a context, once started, stays. */
    tcase_add_test(tests, work_on_the_cpu_starts_no_context);
    tcase_add_loop_test(tests, a_thread_with_no_gpu_gains_none, 0, COUNT(scenarios));
    tcase_add_loop_test(tests, each_request_is_refused_in_turn, 0, COUNT(scenarios));
    tcase_add_test(tests, the_current_device_stays);
}
