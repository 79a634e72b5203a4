/* The batch call's arrays: sizes, strides, types, overlap, counts and threads. On table B, P is
 * rho T wherever it is not clamped. */
#include "tables.h"

#include <stdlib.h>

static eos_plan *plan_b(eos_plan_options options) {
    eos_table *table = table_b();
    eos_plan *plan = backend_plan(table, options);
    eos_table_destroy(table);
    return plan;
}

/* Eighths, so that the products are exact, also as floats. */
static double rho_of(size_t k) {
    return 1 + (double)(k % 29) / 8;
}

static double expected_at(size_t k) {
    return fmin(rho_of(k), 4) * 15;
}

static uint32_t flags_at(size_t k) {
    return rho_of(k) > 4 ? EOS_FLAG_ABOVE(0) : 0;
}

START_TEST(no_points) {
    eos_plan *plan = plan_b(OPTIONS());
    const eos_batch batch = EOS_BATCH_INIT;
    assert_ok(eos_eval(plan, 0, NULL, NULL, NULL));
    assert_ok(eos_eval_batch(plan, &batch));
    eos_plan_destroy(plan);
}
END_TEST

/* Each array starts 8 bytes off a vector's alignment, and has a guard on either side. */
static void check_size(const eos_plan *plan, size_t count, bool in_place) {
    const size_t room = (count + 2 + 7) / 8 * 8;
    double *memory = aligned_alloc(64, 3 * room * sizeof *memory);
    uint32_t *flags = malloc((count + 2) * sizeof *flags);
    ck_assert(memory && flags);
    double *rho = memory + 1, *T = rho + room, *P = in_place ? rho : T + room;
    P[-1] = P[count] = -7;
    flags[0] = flags[count + 1] = 77;
    for (size_t k = 0; k < count; k++) {
        rho[k] = rho_of(k);
        T[k] = 15;
    }
    assert_ok(eos_eval(plan, count, (const double *[]){rho, T}, &P, flags + 1));
    for (size_t k = 0; k < count; k++)
        assert_that(P[k] == expected_at(k) && flags[k + 1] == flags_at(k), "point %zu of %zu", k,
                    count);
    ck_assert(P[-1] == -7 && P[count] == -7 && flags[0] == 77 && flags[count + 1] == 77);
    free(memory);
    free(flags);
}

START_TEST(sizes_and_overlap) {
    eos_plan *plan = plan_b(OPTIONS());
    for (size_t size = 2; size <= (backend_is_fast() ? 1U << 21 : 1U << 14); size *= 2)
        for (size_t count = size - 1; count <= size + 1; count++)
            check_size(plan, count, count % 3 == 0);
    eos_plan_destroy(plan);
}
END_TEST

START_TEST(structs_floats_and_counts) {
    enum { POINTS = 20011 };
    static struct particle {
        float rho;
        uint32_t flags;
        double P;
    } particles[POINTS];
    static float backwards[POINTS];
    const double T = 15;
    uint64_t flagged = 0;
    for (size_t k = 0; k < POINTS; k++) {
        particles[k] = (struct particle){(float)rho_of(k), 99, -1};
        flagged += flags_at(k) != 0;
    }
    eos_plan *plan = plan_b(OPTIONS(.get = "P,P"));
    eos_counts counts = {0};
    eos_batch batch = EOS_BATCH_INIT;
    batch.count = POINTS;
    batch.in = (eos_array[]){{&particles->rho, sizeof *particles, EOS_TYPE_FLOAT},
                             {&T, 0, EOS_TYPE_DOUBLE}};
    batch.out = (eos_array[]){{&particles->P, sizeof *particles, EOS_TYPE_DOUBLE},
                              {&backwards[POINTS - 1], -(ptrdiff_t)sizeof(float), EOS_TYPE_FLOAT}};
    batch.flags = &particles->flags;
    batch.flags_stride = sizeof *particles;
    batch.counts = &counts;
    assert_ok(eos_eval_batch(plan, &batch));
    for (size_t k = 0; k < POINTS; k++)
        assert_that(particles[k].P == expected_at(k) && particles[k].flags == flags_at(k) &&
                        particles[k].rho == rho_of(k) &&
                        backwards[POINTS - 1 - k] == expected_at(k),
                    "point %zu", k);
    batch.flags = NULL;
    assert_ok(eos_eval_batch(plan, &batch));
    ck_assert_uint_eq(counts.flagged, 2 * flagged);
    for (size_t bit = 0; bit < 32; bit++)
        ck_assert_uint_eq(counts.by_bit[bit], 1U << bit == EOS_FLAG_ABOVE(0) ? 2 * flagged : 0);
    eos_plan_destroy(plan);
}
END_TEST

START_TEST(the_error_policy_fails_the_call_but_answers_every_point) {
    eos_plan *plan = plan_b(OPTIONS(.outside = "rho.above=error"));
    double P[3];
    assert_fails(
        eos_eval(plan, 3, (const double *[]){AT(2, 8, 0), AT(15, 15, 15)}, (double *[]){P}, NULL),
        EOS_ERROR_OUTSIDE, "1 of 3 points");
    ck_assert(P[0] == 30 && isnan(P[1]) && P[2] == 15);
    assert_ok(eos_eval(plan, 1, (const double *[]){AT(0), AT(15)}, (double *[]){P}, NULL));
    eos_plan_destroy(plan);
}
END_TEST

START_TEST(the_most_outputs) {
    enum { POINTS = 75 };
    char get[2 * EOS_MAX_OUTPUTS];
    for (size_t i = 0; i < sizeof get; i++)
        get[i] = i % 2 ? ',' : 'P';
    get[sizeof get - 1] = '\0';
    static double in[2 * POINTS], out[EOS_MAX_OUTPUTS * POINTS];
    uint32_t flags[POINTS];
    for (size_t k = 0; k < POINTS; k++) {
        in[k] = rho_of(k);
        in[POINTS + k] = 15;
    }
    eos_plan *plan = plan_b(OPTIONS(.get = get));
    backend_eval(plan, POINTS, in, NULL, out, flags);
    for (size_t i = 0; i < COUNT(out); i++)
        assert_that(out[i] == expected_at(i % POINTS), "value %zu", i);
    eos_plan_destroy(plan);
}
END_TEST

START_TEST(threads) {
    eos_table *table = table_b();
    const eos_plan_options options = backend_options(OPTIONS(.threads = 3));
    eos_plan *plan;
    if (eos_plan_create(&plan, table, &options) == EOS_SUCCESS)
        check_size(plan, 100003, true);
    else
        ck_assert_ptr_nonnull(strstr(eos_last_error(), "OpenMP"));
    eos_plan_destroy(plan);
    eos_table_destroy(table);
}
END_TEST

/* The count shows that every point was taken, once. */
START_TEST(more_points_than_an_int_holds) {
    eos_plan *plan = plan_b(OPTIONS());
    const double rho = 8, T = 15;
    double P = 0;
    eos_counts counts = {0};
    eos_batch batch = EOS_BATCH_INIT;
    batch.count = ((size_t)1 << 31) + 3;
    batch.in = (eos_array[]){{&rho, 0, EOS_TYPE_DOUBLE}, {&T, 0, EOS_TYPE_DOUBLE}};
    batch.out = &(eos_array){&P, 0, EOS_TYPE_DOUBLE};
    batch.counts = &counts;
    assert_ok(eos_eval_batch(plan, &batch));
    ck_assert(P == 60 && counts.flagged == batch.count);
    eos_plan_destroy(plan);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    /* The long test is a variant of its own, since it takes from ten seconds to minutes. */
    if (strncmp(variant, "long:", 5) == 0) {
        if (!getenv("EOS_LONG_TESTS"))
            test_skip("set EOS_LONG_TESTS to run it");
#if defined(__SANITIZE_ADDRESS__) || !defined(__OPTIMIZE__) || defined(EOS_EMULATED)
        test_skip("too slow in this build");
#endif
        backend_select(variant + 5);
        tcase_add_test(tests, more_points_than_an_int_holds);
        return;
    }
    backend_select(variant);
    tcase_add_test(tests, no_points);
    tcase_add_test(tests, sizes_and_overlap);
    tcase_add_test(tests, structs_floats_and_counts);
    tcase_add_test(tests, the_error_policy_fails_the_call_but_answers_every_point);
    tcase_add_test(tests, the_most_outputs);
    tcase_add_test(tests, threads);
}
