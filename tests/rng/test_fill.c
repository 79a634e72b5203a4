/* Fills of host arrays. The variant names the generator and the device, as in "philox-cuda". */
#include "generators.h"

#include <float.h>
#include <stdlib.h>

enum { SAMPLES = 4 * ROUND + 1002 };

static const char *generator, *device;

static union {
    uint32_t words[2 * SAMPLES];
    float floats[2 * SAMPLES];
    double doubles[SAMPLES];
    char bytes[SAMPLES * sizeof(double)];
} drawn, again;

/* A sample as a standard normal, or as a uniform in [0, 1]. */
static double standardised(const distribution *d, size_t i) {
    const double x = d->shape == WORDS           ? (double)drawn.words[i]
                     : d->type == EOS_TYPE_FLOAT ? drawn.floats[i]
                                                 : drawn.doubles[i];
    if (d->shape == NORMAL)
        return (x - d->first) / d->second;
    assert_that(x >= d->first && x <= d->second, "sample %zu is %g", i, x);
    if (d->shape == LOG_UNIFORM)
        return (log(x) - log(d->first)) / (log(d->second) - log(d->first));
    return (x - d->first) / (d->second - d->first);
}

static double moment(const distribution *d, int power) {
    if (d->shape != NORMAL)
        return 1.0 / (power + 1);
    double product = power % 2 ? 0 : 1;
    for (int factor = power - 1; factor > 1; factor -= 2)
        product *= factor;
    return product;
}

static void draw_samples(const distribution *d, uint64_t seed, double *samples) {
    eos_rng *rng = make_rng(generator, device, seed);
    assert_ok(fill(rng, d, SAMPLES, &drawn));
    eos_rng_destroy(rng);
    for (size_t i = 0; i < SAMPLES; i++)
        samples[i] = standardised(d, i);
}

/* Each is held to four of its standard errors. */
START_TEST(moments_and_correlations) {
    static double x[SAMPLES];
    const distribution *d = &distributions[_i];
    draw_samples(d, 100 + (uint64_t)_i, x);
    for (int power = 1; power <= 4; power++) {
        double sum = 0;
        for (size_t i = 0; i < SAMPLES; i++)
            sum += pow(x[i], power);
        const double expected = moment(d, power);
        const double error = sqrt((moment(d, 2 * power) - expected * expected) / SAMPLES);
        ck_assert_double_eq_tol(sum / SAMPLES, expected, 4 * error);
    }
    const size_t lags[] = {1, 2, 256};
    const double mean = moment(d, 1), variance = moment(d, 2) - mean * mean;
    for (size_t k = 0; k < sizeof lags / sizeof *lags; k++) {
        double sum = 0;
        for (size_t i = lags[k]; i < SAMPLES; i++)
            sum += (x[i] - mean) * (x[i - lags[k]] - mean);
        ck_assert_double_eq_tol(sum / variance / sqrt(SAMPLES), 0, 4);
    }
}
END_TEST

static int ascending(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* 1.95 is the statistic's critical value at the level 0.001. */
START_TEST(kolmogorov_smirnov) {
    static double x[SAMPLES];
    const distribution *d = &distributions[_i];
    draw_samples(d, 200 + (uint64_t)_i, x);
    qsort(x, SAMPLES, sizeof *x, ascending);
    double largest = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const double below = d->shape == NORMAL ? erfc(-x[i] / sqrt(2)) / 2 : x[i];
        largest = fmax(largest, fmax(below - (double)i / SAMPLES, (i + 1.0) / SAMPLES - below));
    }
    ck_assert_double_lt(largest * sqrt(SAMPLES), 1.95);
}
END_TEST

START_TEST(doubles_have_53_random_bits) {
    eos_rng *rng = make_rng(generator, device, 3);
    assert_ok(eos_rng_fill_uniform(rng, SAMPLES, &drawn, EOS_TYPE_DOUBLE, 0, 1, NULL));
    eos_rng_destroy(rng);
    for (int bit = 0; bit < 53; bit++) {
        double ones = 0;
        for (size_t i = 0; i < SAMPLES; i++)
            ones += (double)((uint64_t)(drawn.doubles[i] * 0x1p53) >> bit & 1);
        ck_assert_double_eq_tol(ones, SAMPLES / 2.0, 2 * sqrt(SAMPLES));
    }
}
END_TEST

START_TEST(pieces_equal_one_fill_on_the_cpu) {
    const distribution *d = &distributions[_i];
    eos_rng *whole = make_rng(generator, "cpu", 4), *pieces = make_rng(generator, device, 4);
    assert_ok(fill(whole, &distributions[0], 1, &drawn));
    assert_ok(fill(pieces, &distributions[0], 1, &again));
    assert_ok(fill(whole, d, SAMPLES, &drawn));
    const size_t lengths[] = {0, 1, 2, 3, 1, 249, 256, 1021, ROUND / 2 - 1, 5, ROUND, SAMPLES};
    size_t done = 0;
    for (size_t k = 0; done < SAMPLES; k++) {
        size_t length = lengths[k] * (d->shape == NORMAL ? 2 : 1);
        length = length < SAMPLES - done ? length : SAMPLES - done;
        assert_ok(fill(pieces, d, length, again.bytes + done * value_size(d)));
        done += length;
    }
    ck_assert(memcmp(drawn.bytes, again.bytes, SAMPLES * value_size(d)) == 0);
    eos_rng_destroy(whole);
    eos_rng_destroy(pieces);
}
END_TEST

START_TEST(uniforms_exclude_their_upper_end) {
    eos_rng *rng = make_rng(generator, device, 5);
    assert_ok(eos_rng_fill_uniform(rng, 100, &drawn, EOS_TYPE_FLOAT, 1, 1 + FLT_EPSILON, NULL));
    assert_ok(eos_rng_fill_uniform(rng, 100, &again, EOS_TYPE_DOUBLE, 1, 1 + DBL_EPSILON, NULL));
    for (size_t i = 0; i < 100; i++)
        ck_assert(drawn.floats[i] == 1 && again.doubles[i] == 1);
    assert_ok(eos_rng_fill_uniform(rng, 1, &drawn, EOS_TYPE_DOUBLE, -2.5, -2.5, NULL));
    ck_assert(drawn.doubles[0] == -2.5);
    eos_rng_destroy(rng);
}
END_TEST

START_TEST(saved_states_continue_on_any_device) {
    eos_rng *rng = make_rng(generator, device, 6);
    assert_ok(eos_rng_fill_uint32(rng, 3 * ROUND + 777, drawn.words, NULL));
    const size_t size = eos_rng_state_size(rng);
    char *state = malloc(size + 1);
    ck_assert_ptr_nonnull(state);
    assert_ok(eos_rng_save(rng, state + 1, size));
    assert_ok(eos_rng_fill_uint32(rng, SAMPLES, drawn.words, NULL));

    eos_rng *other = make_rng(generator, _i ? device : "cpu", 99);
    assert_ok(eos_rng_fill_uint32(other, 302, again.words, NULL));
    assert_ok(eos_rng_restore(other, state + 1, size));
    assert_ok(eos_rng_fill_uint32(other, SAMPLES, again.words, NULL));
    ck_assert(memcmp(drawn.words, again.words, SAMPLES * sizeof(uint32_t)) == 0);
    free(state);
    eos_rng_destroy(other);
    eos_rng_destroy(rng);
}
END_TEST

START_TEST(damaged_states_change_nothing) {
    eos_rng *rng = make_rng(generator, device, 7), *twin = make_rng(generator, device, 7);
    const size_t size = eos_rng_state_size(rng);
    assert_fails(eos_rng_save(rng, &drawn, size - 1), EOS_ERROR_ARGUMENT, "bytes");
    assert_ok(eos_rng_save(rng, &drawn, size));
    assert_ok(eos_rng_fill_uint32(rng, 1, again.words, NULL));
    assert_fails(eos_rng_restore(rng, &drawn, size - 1), EOS_ERROR_ARGUMENT, "bytes");
    drawn.bytes[size / 2] ^= 1;
    assert_fails(eos_rng_restore(rng, &drawn, size), EOS_ERROR_FORMAT, "damaged");
    drawn.bytes[0] ^= 1;
    assert_fails(eos_rng_restore(rng, &drawn, size), EOS_ERROR_FORMAT, generator);
    assert_ok(eos_rng_fill_uint32(rng, 1, again.words, NULL));
    assert_ok(eos_rng_fill_uint32(twin, 2, drawn.words, NULL));
    ck_assert_uint_eq(again.words[0], drawn.words[1]);
    eos_rng_destroy(twin);
    eos_rng_destroy(rng);
}
END_TEST

START_TEST(bad_fills_are_refused) {
    static const struct {
        distribution asked;
        const char *words;
    } cases[] = {{{UNIFORM, 7, 0, 1}, "type is 7"},
                 {{UNIFORM, EOS_TYPE_DOUBLE, 2, 1}, "above high"},
                 {{UNIFORM, EOS_TYPE_DOUBLE, NAN, 1}, "low is nan"},
                 {{UNIFORM, EOS_TYPE_DOUBLE, -DBL_MAX, DBL_MAX}, "high - low"},
                 {{UNIFORM, EOS_TYPE_FLOAT, 0, 1e39}, "finite float"},
                 {{LOG_UNIFORM, EOS_TYPE_DOUBLE, 0, 1}, "positive"},
                 {{LOG_UNIFORM, EOS_TYPE_FLOAT, 1e-60, 1}, "as a float"},
                 {{NORMAL, EOS_TYPE_DOUBLE, INFINITY, 1}, "mean"},
                 {{NORMAL, EOS_TYPE_DOUBLE, 0, -1}, "negative"}};
    eos_rng *rng = make_rng(generator, device, 8);
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_fails(fill(rng, &cases[k].asked, 1, &drawn), EOS_ERROR_ARGUMENT, cases[k].words);
    const distribution *doubles = &distributions[2];
    assert_fails(fill(NULL, doubles, 1, &drawn), EOS_ERROR_ARGUMENT, "generator is NULL");
    assert_fails(fill(rng, doubles, 1, NULL), EOS_ERROR_ARGUMENT, "NULL");
    assert_fails(fill(rng, doubles, 1, drawn.bytes + 4), EOS_ERROR_ARGUMENT, "aligned");
    eos_rng *on_cpu = make_rng("philox", "cpu", 8);
    uint32_t word;
    assert_fails(eos_rng_fill_uint32(on_cpu, 1, &word, &word), EOS_ERROR_ARGUMENT, "stream");
    eos_rng_destroy(on_cpu);
    assert_fails(fill(rng, doubles, SIZE_MAX, &drawn), EOS_ERROR_LIMIT, "memory");
    assert_ok(fill(rng, doubles, 0, NULL));
    assert_ok(eos_rng_check(rng));
    eos_rng_destroy(rng);
}
END_TEST

START_TEST(bad_options_are_refused) {
    eos_rng *rng = NULL;
    eos_rng_options options = options_for("xorwow", device, 0);
    ck_assert_int_ne(eos_rng_create(&rng, &options), EOS_SUCCESS);
    ck_assert_ptr_nonnull(strstr(eos_last_error(), "mtgp32"));
    options = options_for(generator, "cuda:4096", 0);
    assert_fails(eos_rng_create(&rng, &options), EOS_ERROR_UNAVAILABLE, "");
    options = options_for("mtgp32", device, 0);
    options.subsequence = 1;
    assert_fails(eos_rng_create(&rng, &options), EOS_ERROR_ARGUMENT, "no subsequences");
    ck_assert_ptr_null(rng);
}
END_TEST

START_TEST(mtgp32_limits_are_checked) {
    eos_rng *rng = make_rng(generator, "cpu", 9);
    eos_mtgp32 handle;
    assert_fails(eos_rng_mtgp32(rng, 201, 256, &handle), EOS_ERROR_LIMIT, "200 blocks, not 201");
    assert_fails(eos_rng_mtgp32(rng, 200, 257, &handle), EOS_ERROR_LIMIT, "256 threads");
    assert_fails(eos_rng_mtgp32(rng, 0, 1, &handle), EOS_ERROR_LIMIT, "not 0");
    assert_fails(eos_rng_mtgp32(rng, 200, 256, &handle), EOS_ERROR_ARGUMENT, "\"cuda\"");
    assert_fails(eos_rng_skip(rng, 1), EOS_ERROR_ARGUMENT, "cannot skip");
    eos_rng_destroy(rng);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    generator = strstr(variant, "mtgp32") ? "mtgp32" : "philox";
    device = strstr(variant, "cuda") ? "cuda" : "cpu";
    need_generator(generator, device);
    tcase_add_loop_test(tests, moments_and_correlations, 0, DISTRIBUTIONS);
    tcase_add_loop_test(tests, kolmogorov_smirnov, 0, DISTRIBUTIONS);
    tcase_add_test(tests, doubles_have_53_random_bits);
    tcase_add_loop_test(tests, pieces_equal_one_fill_on_the_cpu, 0, DISTRIBUTIONS);
    tcase_add_test(tests, uniforms_exclude_their_upper_end);
    tcase_add_loop_test(tests, saved_states_continue_on_any_device, 0, 2);
    tcase_add_test(tests, damaged_states_change_nothing);
    tcase_add_test(tests, bad_fills_are_refused);
    tcase_add_test(tests, bad_options_are_refused);
    if (strcmp(generator, "mtgp32") == 0)
        tcase_add_test(tests, mtgp32_limits_are_checked);
}
