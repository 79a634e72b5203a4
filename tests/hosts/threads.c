/* One plan or model among many threads, the library's own threads beside the host's, and fork. */
#include "core/state_cases.h"
#include "hosts.h"

#include <fenv.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { POINTS = 20011, CALLERS = 6, TEAM = EOS_HAVE_OPENMP ? 3 : 1, PATIENCE_SECONDS = 60 };

typedef struct answers {
    double out[2][POINTS];
    uint32_t flags[POINTS];
    eos_counts counts;
    eos_status status;
} answers;

static double in[2][POINTS];
static answers expected;
static eos_table *table;
static eos_plan *plan;

static void *evaluate(void *result) {
    answers *a = memset(result, 0, sizeof *a);
    const eos_array arrays[] = {{in[0], sizeof(double), EOS_TYPE_DOUBLE},
                                {in[1], sizeof(double), EOS_TYPE_DOUBLE},
                                {a->out[0], sizeof(double), EOS_TYPE_DOUBLE},
                                {a->out[1], sizeof(double), EOS_TYPE_DOUBLE}};
    eos_batch batch = EOS_BATCH_INIT;
    batch.count = POINTS;
    batch.in = arrays;
    batch.out = arrays + 2;
    batch.flags = a->flags;
    batch.counts = &a->counts;
    a->status = eos_eval_batch(plan, &batch);
    return NULL;
}

static bool is_expected(const answers *a) {
    for (size_t k = 0; k < POINTS; k++)
        if (!same_bits(a->out[0][k], expected.out[0][k]) ||
            !same_bits(a->out[1][k], expected.out[1][k]) || a->flags[k] != expected.flags[k])
            return false;
    return a->status == expected.status &&
           memcmp(&a->counts, &expected.counts, sizeof a->counts) == 0;
}

static bool answers_rightly(void) {
    answers *a = calloc(1, sizeof *a);
    const bool right = a && (evaluate(a), is_expected(a));
    free(a);
    return right;
}

static void replan(int threads) {
    eos_plan_destroy(plan);
    assert_ok(eos_plan_create(
        &plan, table,
        &OPTIONS(.given = "rho,e", .get = "T,cs", .outside = "rho=error", .threads = threads)));
}

static void prepare(void) {
    uint64_t seed = 9;
    eos_table_destroy(table);
    table = table_rough(2, ROUGH_HOLES, &seed);
    for (size_t k = 0; k < POINTS; k++)
        for (size_t i = 0; i < 2; i++)
            in[i][k] = k % 1000 == i ? NAN : test_uniform(&seed, 0.3, 45);
    replan(1);
    evaluate(&expected);
    ck_assert_int_eq(expected.status, EOS_ERROR_OUTSIDE);
}

static void check_callers(void *(*call)(void *)) {
    static answers got[CALLERS];
    pthread_t callers[CALLERS];
    for (size_t t = 0; t < CALLERS; t++)
        assert_that(pthread_create(&callers[t], NULL, call, &got[t]) == 0, "no thread");
    for (size_t t = 0; t < CALLERS; t++) {
        pthread_join(callers[t], NULL);
        assert_that(is_expected(&got[t]), "thread %zu got other answers", t);
    }
}

START_TEST(many_threads_share_a_plan) {
    prepare();
    replan(_i ? TEAM : 1);
    check_callers(evaluate);
}
END_TEST

static eos_model *model;

static void *find_states(void *result) {
    answers *a = memset(result, 0, sizeof *a);
    eos_model_view view;
    eos_hint hint = {{0}};
    a->status = eos_model_get_view(model, &view);
    for (size_t k = 0; k < POINTS; k += 7) {
        eos_state s;
        call_in_a_loop(&view, (int)(k % STATE_CALLS), 2, 1, AT(in[0][k], in[1][k], 0), &s);
        a->out[0][k] = s.cs;
        a->out[1][k] = s.dP_de;
        a->flags[k] = s.flags;
        if (k % 10 == 0)
            a->out[0][k + 1] =
                state_near(&view, (int)(k % HINTED_CALLS), in[0][k], in[1][k], &hint).T;
    }
    return NULL;
}

START_TEST(many_threads_share_a_model) {
    prepare();
    assert_ok(eos_model_create(&model, table, NULL));
    find_states(&expected);
    check_callers(find_states);
    eos_model_destroy(model);
}
END_TEST

static const scene *shared_scene;

static void *play_scene(void *result) {
    answers *a = memset(result, 0, sizeof *a);
    enum { CELLS = 2 };
    double given[SCENE_INPUTS][CELLS], out[SCENE_OUTPUTS][CELLS];
    for (size_t i = 0; i < SCENE_INPUTS; i++)
        for (size_t k = 0; k < CELLS; k++)
            given[i][k] = shared_scene->at[i] * (1 + 0.01 * (double)k);
    batch_eval(plan, CELLS, *given, NULL, *out, a->flags);
    memcpy(a->out[0], out, eos_plan_output_count(plan) * sizeof *out);
    return NULL;
}

START_TEST(many_threads_share_each_model_and_solver) {
    for (shared_scene = scenes; shared_scene < scenes + SCENES; shared_scene++) {
        eos_plan_destroy(plan);
        plan = plan_scene(shared_scene);
        play_scene(&expected);
        check_callers(play_scene);
    }
}
END_TEST

static void *open_materials(void *result) {
    answers *a = memset(result, 0, sizeof *a);
    for (size_t k = 0; k < 20 && a->status == EOS_SUCCESS; k++) {
        eos_table *opened;
        a->status = eos_table_open(&opened, "sesame.bin", &OPEN(.material = k % 2 ? "42" : "43"));
        a->out[0][k] = opened ? eos_table_field(opened, 0)->values[1] : 0;
        eos_table_destroy(opened);
    }
    return NULL;
}

/* The directory of a library is kept between calls, if its file is large and has not just changed.
 */
START_TEST(many_threads_share_the_directory_of_a_library) {
    open_materials(&expected);
    assert_ok(expected.status);
    struct stat about;
    ck_assert(truncate("sesame.bin", 1 << 17) == 0 && stat("sesame.bin", &about) == 0);
    nanosleep(&(struct timespec){about.st_ctim.tv_nsec ? 0 : 2, 40000000}, NULL);
    check_callers(open_materials);
}
END_TEST

#if EOS_HAVE_OPENMP
START_TEST(a_threaded_plan_inside_the_hosts_parallel_region) {
    prepare();
    replan(TEAM);
    int wrong = 0;
#pragma omp parallel num_threads(2) reduction(+ : wrong)
    wrong += !answers_rightly();
    ck_assert_int_eq(wrong, 0);
}
END_TEST

/* OpenMP's threads are shared with the host, and start with the settings of the one that needs
 * them first. */
START_TEST(threads_keep_the_hosts_arithmetic) {
    prepare();
    replan(TEAM);
    static answers got;
    host_arithmetic = (arithmetic){.traps = FE_INVALID | FE_OVERFLOW, .rounding = FE_UPWARD};
    REFUSED((evaluate(&got), got.status), EOS_ERROR_OUTSIDE);
    ck_assert(is_expected(&got));
    int upward = 0;
    fesetround(FE_UPWARD);
#pragma omp parallel num_threads(TEAM) reduction(+ : upward)
    upward += fegetround() == FE_UPWARD;
    fesetround(FE_TONEAREST);
    ck_assert_int_eq(upward, TEAM);
}
END_TEST
#endif

/* The library starts threads otherwise in a forked process, such as Check makes for each test. */
static void stay_in_this_process(void) {
    setenv("CK_FORK", "no", 1);
}

void add_shared_plan_tests(TCase *tests) {
    stay_in_this_process();
#if EOS_HAVE_OPENMP
    tcase_add_test(tests, threads_keep_the_hosts_arithmetic);
    tcase_add_test(tests, a_threaded_plan_inside_the_hosts_parallel_region);
#endif
    tcase_add_test(tests, many_threads_share_a_model);
    tcase_add_test(tests, many_threads_share_the_directory_of_a_library);
    tcase_add_test(tests, many_threads_share_each_model_and_solver);
    tcase_add_loop_test(tests, many_threads_share_a_plan, 0, 2);
}

/* A child that hangs is ended by its alarm. */
static bool holds_in_child(bool (*claim)(void)) {
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGALRM, SIG_DFL);
        alarm(PATIENCE_SECONDS);
        _exit(claim() ? 0 : 1);
    }
    int status = -1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool answers_with_old_and_new_plan(void) {
    const bool right = answers_rightly();
    replan(TEAM);
    return right && answers_rightly() && holds_in_child(answers_rightly);
}

START_TEST(a_child_looks_up_after_its_parent) {
    prepare();
    replan(_i ? TEAM : 1);
    ck_assert(answers_rightly());
    ck_assert(holds_in_child(answers_with_old_and_new_plan));
    ck_assert(answers_rightly());
}
END_TEST

static atomic_bool opening;

static bool opens_hdf5(void) {
    eos_table *opened;
    const eos_status status = eos_table_open(&opened, "own.h5", NULL);
    eos_table_destroy(opened);
    return status == EOS_SUCCESS;
}

static void *keep_opening(void *unused) {
    while (opening && opens_hdf5())
        continue;
    return unused;
}

START_TEST(a_child_opens_a_file_although_another_thread_was) {
    pthread_t other;
    opening = true;
    ck_assert(pthread_create(&other, NULL, keep_opening, NULL) == 0);
    for (int i = 0; i < 10; i++)
        ck_assert(holds_in_child(opens_hdf5));
    opening = false;
    pthread_join(other, NULL);
}
END_TEST

void add_fork_tests(TCase *tests) {
    stay_in_this_process();
    tcase_add_loop_test(tests, a_child_looks_up_after_its_parent, 0, 2);
#ifdef __SANITIZE_ADDRESS__
    /* Unlike the C library's, this allocator does not give up its locks for a fork. */
    const bool can_fork_beside_threads = false;
#else
    const bool can_fork_beside_threads = true;
#endif
    if (EOS_HAVE_HDF5 && can_fork_beside_threads)
        tcase_add_test(tests, a_child_opens_a_file_although_another_thread_was);
}
