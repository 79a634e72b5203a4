/* Every workload, in hosts that are short of memory, have changed their arithmetic or their locale,
 * or run many threads. */
#include "hosts.h"

#include <fcntl.h>
#include <fenv.h>
#include <glob.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>

enum { MOST_WORKLOADS = 64, THREADS = 6, DESCRIPTORS = 64 };

enum { FAMILIES = 3 };
static const workloads *const families[FAMILIES] = {&file_workloads, &lookup_workloads,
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

static void refuse_each_allocation(const workloads *family, size_t number) {
    const uint64_t expected = run_workload(family, number);
    const int descriptors = count_descriptors();
    /* A check of a table makes plan after plan, and so thousands of like requests. */
    const long all_up_to = getenv("EOS_LONG_TESTS") ? LONG_MAX : 200;
    for (long refuse = 0; refuse == 0 || refuse < allocator.requests;
         refuse += refuse < all_up_to ? 1 : 7 + refuse / 32) {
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

START_TEST(files_when_memory_runs_out) {
    refuse_each_allocation(&file_workloads, (size_t)_i);
}
END_TEST

START_TEST(lookups_when_memory_runs_out) {
    refuse_each_allocation(&lookup_workloads, (size_t)_i);
}
END_TEST

START_TEST(support_when_memory_runs_out) {
    refuse_each_allocation(&support_workloads, (size_t)_i);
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
    for (size_t t = 0; t < THREADS; t++) {
        got[t].family = families[_i];
        assert_that(pthread_create(&threads[t], NULL, run_family, &got[t]) == 0, "no thread");
    }
    for (size_t t = 0; t < THREADS; t++)
        pthread_join(threads[t], NULL);
    for (size_t t = 1; t < THREADS; t++)
        ck_assert_mem_eq(got[t].of, got[0].of, families[_i]->count * sizeof *got[t].of);
    assert_ordinary(&got[0]);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    use_samples(tests);
    if (strcmp(variant, "memory") == 0) {
        tcase_add_loop_test(tests, files_when_memory_runs_out, 0, (int)file_workloads.count);
        tcase_add_loop_test(tests, lookups_when_memory_runs_out, 0, (int)lookup_workloads.count);
        tcase_add_loop_test(tests, support_when_memory_runs_out, 0, (int)support_workloads.count);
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
