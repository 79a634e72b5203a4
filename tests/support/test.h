/* What every Check program shares. Each defines test_suite; main is in main.c. */
#ifndef EOS_TESTS_TEST_H
#define EOS_TESTS_TEST_H

#include <eos/eos.h>

#include <check.h>
#include <math.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Adds the program's tests. variant is its argument, such as a device, or "". */
void test_suite(TCase *tests, const char *variant);

/* Ends the program as skipped. Call it from test_suite, not from a test. */
void test_skip(const char *reason);

/* A seeded stream (SplitMix64) for property tests. */
uint64_t test_random(uint64_t *state);
double test_uniform(uint64_t *state, double low, double high);

#define assert_ok(call)                                                                            \
    do {                                                                                           \
        const eos_status status_ = (call);                                                         \
        ck_assert_msg(status_ == EOS_SUCCESS, "%s: %s", #call, eos_last_error());                  \
    } while (0)

/* The call fails with this status, and its message contains these words. */
#define assert_fails(call, status, words)                                                          \
    do {                                                                                           \
        const eos_status status_ = (call);                                                         \
        ck_assert_msg(status_ == (status) && strstr(eos_last_error(), words),                      \
                      "%s gave status %d: %s", #call, (int)status_, eos_last_error());             \
    } while (0)

/* For loops over many points: a passing ck_assert costs a system call, and this does not. */
#define assert_that(condition, ...)                                                                \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

#define assert_close(actual, expected, relative)                                                   \
    do {                                                                                           \
        const double actual_ = (actual), expected_ = (expected);                                   \
        assert_that(fabs(actual_ - expected_) <= fabs(expected_) * (relative),                     \
                    "%s is %.17g, not %.17g", #actual, actual_, expected_);                        \
    } while (0)

#ifdef __cplusplus
}
#endif
#endif
