/* Streams, graphs and host threads that share a plan. */
#include <eos/rng.h>
#include <eos/vec.h>

#include <algorithm>
#include <chrono>
#include <future>

#include "fixture.cuh"

namespace {

constexpr size_t count = fixture::count;
const char *const searches[] = {"index", "thrust"};

struct own_stream {
    cudaStream_t handle = nullptr;

    own_stream() {
        assert_cuda(cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking));
    }
    ~own_stream() {
        cudaStreamDestroy(handle);
    }
    own_stream(const own_stream &) = delete;
    own_stream &operator=(const own_stream &) = delete;
};

void wait_for_signal(void *signal) {
    static_cast<std::future<void> *>(signal)->wait_for(std::chrono::seconds(10));
}

/* One thread's share of a test: the fixture's points in an order of its own. */
struct caller {
    fixture points;
    resident on_gpu;
    own_stream stream;
    std::vector<double> out = std::vector<double>(2 * count);
    std::vector<uint32_t> flags = std::vector<uint32_t>(count);

    caller(const eos_plan_options &options, int shift)
        : points(options), on_gpu(turned(points, options, shift)) {
        on_gpu.batch.stream = stream.handle;
    }

    static fixture &turned(fixture &f, const eos_plan_options &options, int shift) {
        std::rotate(f.in.begin(), f.in.begin() + shift, f.in.end());
        f.answer_on_cpu(options);
        return f;
    }

    /* Returns the number of calls with another status than expected. */
    int run(const eos_plan *plan, eos_status expected) {
        const double *in[] = {points.in.data(), points.in.data() + count};
        double *to[] = {out.data(), out.data() + count};
        int surprises = 0;
        for (int i = 0; i < 20; i++) {
            surprises += eos_eval_batch(plan, &on_gpu.batch) != expected;
            surprises += i % 4 == 0 && eos_eval(plan, count, in, to, flags.data()) != expected;
        }
        return surprises;
    }
};

} // namespace

START_TEST(a_graph_replays_the_call_and_its_counts) {
    const fixture f(_i == 2 ? question("rho,e", "T,cs") : question("T,rho", "P,e", searches[_i]));
    resident r(f);
    const gpu_array<eos_counts> counts(std::vector<eos_counts>(1));
    r.batch.counts = counts.data();
    test_replay(3, [&](cudaStream_t stream) {
        r.batch.stream = stream;
        assert_ok(eos_eval_batch(f.plan, &r.batch));
    });
    f.check(r.out.to_host(), r.flags.to_host());
    std::vector<eos_counts> expected(1);
    for (const uint32_t flags : f.flags) {
        expected[0].flagged += flags ? 3 : 0;
        for (int bit = 0; bit < 32; bit++)
            expected[0].by_bit[bit] += flags >> bit & 1 ? 3 : 0;
    }
    assert_same_bits(counts.to_host(), expected, "counts");
}
END_TEST

/* Without counts the dense kernels run. The capture is made by a thread that has no context. */
START_TEST(a_graph_takes_a_call_from_another_thread) {
    const fixture f(_i ? question("rho,e", "T,P") : question("rho,T", "P,e"));
    resident r(f);
    test_replay(2, [&](cudaStream_t stream) {
        r.batch.stream = stream;
        auto call = std::async(std::launch::async, eos_eval_batch, f.plan, &r.batch);
        ck_assert_int_eq(call.get(), EOS_SUCCESS);
    });
    f.check(r.out.to_host(), r.flags.to_host());
}
END_TEST

START_TEST(calls_that_wait_are_refused_and_spare_the_capture) {
    const fixture f(question("rho,T", "P,e"));
    resident r(f);
    std::vector<double> host(2);
    eos_rng_options options = EOS_RNG_OPTIONS_INIT;
    options.generator = "mtgp32";
    options.device = "cuda";
    eos_rng *rng = nullptr;
    assert_ok(eos_rng_create(&rng, &options));
    test_replay(1, [&](cudaStream_t stream) {
        const eos_array arrays[] = {{&host[0], 0, EOS_TYPE_DOUBLE}, {&host[1], 0, EOS_TYPE_DOUBLE}};
        eos_batch batch = EOS_BATCH_INIT;
        batch.count = 1;
        batch.in = batch.out = arrays;
        batch.stream = r.batch.stream = stream;
        assert_fails(eos_eval_batch(f.plan, &batch), EOS_ERROR_ARGUMENT, "cannot capture");
        eos_vec_batch vectors = EOS_VEC_BATCH_INIT;
        vectors.count = host.size();
        vectors.a = vectors.out = host.data();
        vectors.device = "cuda";
        vectors.stream = stream;
        assert_fails(eos_vec_apply(EOS_VEC_SQUARE, &vectors), EOS_ERROR_ARGUMENT, "cannot capture");
        vectors.a = r.in.data();
        assert_fails(eos_vec_reduce(EOS_VEC_SUM, &vectors, host.data()), EOS_ERROR_ARGUMENT,
                     "cannot capture");
        assert_fails(eos_rng_fill_uniform(rng, 2, host.data(), EOS_TYPE_DOUBLE, 0, 1, stream),
                     EOS_ERROR_ARGUMENT, "cannot capture");
        assert_ok(eos_eval_batch(f.plan, &r.batch));
    });
    f.check(r.out.to_host(), r.flags.to_host());
    eos_rng_destroy(rng);
}
END_TEST

START_TEST(one_stream_finishes_while_another_is_held) {
    const eos_plan_options options = question("rho,e", "T,P");
    caller held(options, 0), other(options, 1000);
    const eos_plan *plan = held.points.plan;
    /* The first launch of a kernel may wait for the whole GPU, to load it. */
    const resident first_use(held.points);
    assert_ok(eos_eval_batch(plan, &first_use.batch));
    assert_cuda(cudaDeviceSynchronize());

    std::promise<void> gate;
    std::future<void> opened = gate.get_future();
    assert_cuda(cudaLaunchHostFunc(held.stream.handle, wait_for_signal, &opened));
    const eos_status first = eos_eval_batch(plan, &held.on_gpu.batch);
    const eos_status second = eos_eval_batch(plan, &other.on_gpu.batch);
    const cudaError_t finished = cudaStreamSynchronize(other.stream.handle);
    const cudaError_t waiting = cudaStreamQuery(held.stream.handle);
    gate.set_value();
    assert_cuda(cudaDeviceSynchronize());
    cudaGetLastError();
    ck_assert(first == EOS_SUCCESS && second == EOS_SUCCESS && finished == cudaSuccess);
    ck_assert_int_eq(waiting, cudaErrorNotReady);
    for (const caller *c : {&held, &other})
        c->points.check(c->on_gpu.out.to_host(), c->on_gpu.flags.to_host());
}
END_TEST

START_TEST(threads_with_a_stream_each_share_a_plan) {
    eos_plan_options options = question("rho,T", "P,e", searches[_i % 2]);
    options.outside = _i / 2 ? "error" : nullptr;
    const eos_status expected = _i / 2 ? EOS_ERROR_OUTSIDE : EOS_SUCCESS;
    caller callers[] = {{options, 0}, {options, 1}, {options, 1000}};
    std::vector<std::future<int>> running;
    for (caller &c : callers)
        running.push_back(
            std::async(std::launch::async, &caller::run, &c, callers[0].points.plan, expected));
    int surprises = 0;
    for (std::future<int> &thread : running)
        surprises += thread.get();
    ck_assert_int_eq(surprises, 0);
    for (const caller &c : callers) {
        c.points.check(c.on_gpu.out.to_host(), c.on_gpu.flags.to_host());
        c.points.check(c.out, c.flags);
    }
}
END_TEST

void add_stream_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_graph_replays_the_call_and_its_counts, 0, 3);
    tcase_add_loop_test(tests, a_graph_takes_a_call_from_another_thread, 0, 2);
    tcase_add_test(tests, calls_that_wait_are_refused_and_spare_the_capture);
    /* compute-sanitizer finishes each kernel before it starts the next. */
    if (!getenv("EOS_SHORT_TESTS"))
        tcase_add_test(tests, one_stream_finishes_while_another_is_held);
    tcase_add_loop_test(tests, threads_with_a_stream_each_share_a_plan, 0, 4);
}
