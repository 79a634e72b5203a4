/* Every workload, in hosts that are short of memory, have changed their arithmetic or their locale,
 * or run many threads. */
#include "hosts.h"

#include <fcntl.h>
#include <fenv.h>
#include <glob.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>

enum { MOST_WORKLOADS = 64, THREADS = 6, DESCRIPTORS = 64 };

enum { FAMILIES = 5 };
static const workloads *const families[FAMILIES] = {&file_workloads, &slow_file_workloads,
                                                    &lookup_workloads, &physics_workloads,
                                                    &support_workloads};

typedef struct digests {
    const workloads *family;
    uint64_t of[MOST_WORKLOADS];
} digests;

static void *run_family(void *argument) {
    digests *d = argument;
    assert_that(d->family->count <= MOST_WORKLOADS, "raise MOST_WORKLOADS");
    for (size_t i = 0; i < d->family->count; i++)
        d->of[i] = run_workload(d->family, i);
    return NULL;
}

/* Called after the peculiar run, so that it was that one which met each library's start-up. */
static void assert_ordinary(const digests *peculiar) {
    digests ordinary = {.family = peculiar->family};
    host_arithmetic = (arithmetic){0};
    run_family(&ordinary);
    for (size_t i = 0; i < ordinary.family->count; i++)
        assert_that(peculiar->of[i] == ordinary.of[i], "%s %zu gave other results",
                    ordinary.family->name, i);
}

static int count_descriptors(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < DESCRIPTORS; descriptor++)
        count += fcntl(descriptor, F_GETFD) != -1;
    return count;
}

/* A check of a table makes plan after plan, and so thousands of like requests. */
static long step_after(long refuse, const workloads *family) {
    const bool is_long = getenv("EOS_LONG_TESTS") != NULL;
    if (family->is_slow)
        return 1 + allocator.requests / (is_long ? 600 : 5);
    return is_long || refuse < 200 ? 1 : 7 + refuse / 32;
}

static void refuse_each_allocation(const workloads *family, size_t number) {
    const uint64_t expected = run_workload(family, number);
    const int descriptors = count_descriptors();
    for (long refuse = 0; refuse == 0 || refuse < allocator.requests;
         refuse += step_after(refuse, family)) {
        allocator = (allocator_state){.counting = true, .refuse = refuse};
        const uint64_t got = run_workload(family, number);
        allocator.counting = false;
        assert_that(got == expected, "%s %zu gave other results after request %ld was refused",
                    family->name, number, refuse);
        assert_that(allocator.held == 0 && count_descriptors() == descriptors,
                    "%s %zu leaks after request %ld was refused", family->name, number, refuse);
    }
    glob_t left;
    ck_assert_int_eq(glob(".eos*", 0, NULL, &left), GLOB_NOMATCH);
    /* Only vectors allocate nothing. */
    ck_assert(allocator.requests > 0 || (family == &support_workloads && number == 0));
}

/* The workloads of all families are numbered in one series. */
START_TEST(when_memory_runs_out) {
    size_t number = (size_t)_i;
    const workloads *const *family = families;
    while (number >= (*family)->count)
        number -= (*family++)->count;
    refuse_each_allocation(*family, number);
}
END_TEST

static const arithmetic settings[] = {
    {.traps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW, .raised = FE_INEXACT},
    {.traps = FE_ALL_EXCEPT},
    {.raised = FE_ALL_EXCEPT},
    {.flushes = true},
    {.rounding = FE_UPWARD},
    {.rounding = FE_TOWARDZERO}};

START_TEST(traps_flushing_and_rounding_change_nothing) {
    host_arithmetic = settings[(size_t)_i / FAMILIES];
    digests got = {.family = families[(size_t)_i % FAMILIES]};
    run_family(&got);
    assert_ordinary(&got);
}
END_TEST

static const char *comma_locale;

static bool find_comma_locale(void) {
    comma_locale = "de_DE.UTF-8";
    if (!setlocale(LC_NUMERIC, comma_locale) && setenv("LOCPATH", EOS_TEST_LOCALES, 1) == 0)
        comma_locale = "comma";
    return setlocale(LC_NUMERIC, comma_locale) && setlocale(LC_NUMERIC, "C");
}

START_TEST(a_decimal_comma_changes_nothing) {
    ck_assert(setlocale(LC_NUMERIC, comma_locale));
    digests got = {.family = families[_i]};
    run_family(&got);
    ck_assert_str_eq(localeconv()->decimal_point, ",");
    ck_assert(setlocale(LC_NUMERIC, "C"));
    assert_ordinary(&got);
}
END_TEST

START_TEST(threads_open_save_and_plan_at_once) {
    pthread_t threads[THREADS];
    digests got[THREADS];
    const size_t count = families[_i]->is_slow ? 2 : THREADS;
    for (size_t t = 0; t < count; t++) {
        got[t].family = families[_i];
        assert_that(pthread_create(&threads[t], NULL, run_family, &got[t]) == 0, "no thread");
    }
    for (size_t t = 0; t < count; t++)
        pthread_join(threads[t], NULL);
    for (size_t t = 1; t < count; t++)
        ck_assert_mem_eq(got[t].of, got[0].of, families[_i]->count * sizeof *got[t].of);
    if (!families[_i]->is_slow)
        assert_ordinary(&got[0]);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    use_samples(tests);
    if (strcmp(variant, "memory") == 0) {
        size_t count = 0;
        for (size_t f = 0; f < FAMILIES; f++)
            count += families[f]->count;
        tcase_add_loop_test(tests, when_memory_runs_out, 0, (int)count);
    } else if (strcmp(variant, "arithmetic") == 0) {
        tcase_add_loop_test(tests, traps_flushing_and_rounding_change_nothing, 0,
                            FAMILIES * (int)LENGTH(settings));
    } else if (strcmp(variant, "locale") == 0) {
        if (!find_comma_locale())
            test_skip("no locale with a decimal comma");
        tcase_add_loop_test(tests, a_decimal_comma_changes_nothing, 0, FAMILIES);
    } else if (strcmp(variant, "threads") == 0) {
        tcase_add_loop_test(tests, threads_open_save_and_plan_at_once, 0, FAMILIES);
    } else if (strcmp(variant, "team") == 0) {
        add_shared_plan_tests(tests);
    } else if (strcmp(variant, "inline") == 0) {
        add_inline_tests(tests);
    } else if (strcmp(variant, "fork") == 0) {
        add_fork_tests(tests);
    } else if (strcmp(variant, "hdf5") == 0) {
        add_hdf5_tests(tests);
    }
}
