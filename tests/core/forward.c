/* Forward lookups: small cases with known answers, and a plain reference on random tables. */
#include "tables.h"

#include <fenv.h>
#include <float.h>

/* The arguments after the field are a value, then any options. */
#define LINE(axis, field, ...) LINE_WITH(axis, field, __VA_ARGS__, .get = "f")
#define LINE_WITH(axis, field, value, ...)                                                         \
    ask_line(_i, axis, 1, &(field), OPTIONS(__VA_ARGS__), value)

static answer ask_b(eos_plan_options options, double rho, double T) {
    eos_table *table = table_b();
    const answer result = ask(table, options, AT(rho, T));
    eos_table_destroy(table);
    return result;
}

START_TEST(top_edge) {
    assert_answer(ask_b(OPTIONS(), 4, 20), 80, 0, "ok");
    assert_answer(ask_b(OPTIONS(), 1, 10), 10, 0, "ok");
    assert_answer(ask_b(OPTIONS(), 4, 15), 60, 0, "ok");
}
END_TEST

START_TEST(rounding_at_an_edge) {
    const eos_variable x = VARIABLE("x", 1, 10), f = VARIABLE("f", 3, 7);
    assert_answer(LINE(x, f, 10, .log = "x"), 7, 0, "ok");
    assert_answer(LINE(x, f, nextafter(10, 11), .log = "x"), 7, 0, "above:x");
    assert_answer(LINE(x, f, nextafter(1, 0), .log = "x"), 3, 0, "below:x");
}
END_TEST

START_TEST(uneven_spacing) {
    assert_answer(LINE(VARIABLE("x", 1, 2, 11), VARIABLE("f", 0, 10, 10), 2), 10, 0, "ok");
    const eos_variable almost = VARIABLE("x", -2, -1.001, 0, 1), f = VARIABLE("f", 0, 10, 10, 0);
    assert_answer(LINE(almost, f, -1.001), 10, 0, "ok");
    assert_answer(LINE(almost, f, -1.0005), 10, 0, "ok");
}
END_TEST

static void rho_plus_100_t(const double *at, double *f) {
    *f = at[0] + 100 * at[1];
}

START_TEST(swapped_axes) {
    const eos_variable rho = VARIABLE("rho", 1, 2, 4), f = {.name = "f"};
    const eos_variable temperatures[] = {VARIABLE("T", 10, 20), VARIABLE("T", 10, 20, 50)};
    for (int square = 0; square < 2; square++) {
        eos_table *table = table_from(2, LIST(rho, temperatures[square]), 1, &f, rho_plus_100_t);
        assert_answer(ask(table, OPTIONS(), AT(3, 15)), 1503, 0, "ok");
        assert_answer(ask(table, OPTIONS(.given = "T, rho"), AT(15, 3)), 1503, 0, "ok");
        assert_answer(ask(table, OPTIONS(.given = "T,rho"), AT(15, 5)), 1504, 0, "above:rho");
        eos_table_destroy(table);
    }
    const eos_table_data data = {sizeof data,
                                 2,
                                 LIST(rho, temperatures[0]),
                                 1,
                                 &VARIABLE("f", 1001, 1002, 1004, 2001, 2002, 2004),
                                 0,
                                 NULL,
                                 EOS_ORDER_FORTRAN};
    eos_table *table;
    assert_ok(eos_table_create(&table, &data));
    assert_answer(ask(table, OPTIONS(), AT(3, 15)), 1503, 0, "ok");
    eos_table_destroy(table);
}
END_TEST

START_TEST(zero_on_a_log_axis) {
    const eos_variable rho = VARIABLE("rho", 0, 1, 2), f = VARIABLE("f", 0, 10, 20);
    feclearexcept(FE_ALL_EXCEPT);
    assert_answer(LINE(rho, f, 0, .log = "rho"), 0, 0, "ok");
    assert_answer(LINE(rho, f, 0.5, .log = "rho"), 5, 0, "ok");
    assert_answer(LINE(rho, f, sqrt(2), .log = "rho"), 15, 1e-15, "ok");
    assert_answer(LINE(VARIABLE("rho", 0, 2), VARIABLE("f", 0, 8), 0.5, .log = "rho"), 2, 0, "ok");
    ck_assert_int_eq(fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW), 0);
}
END_TEST

START_TEST(interpolation_space) {
    eos_variable x = VARIABLE("x", 1, 100), f = VARIABLE("f", 1, 1e4);
    assert_answer(LINE(x, f, 10), 910, 1e-15, "ok");
    assert_answer(LINE(x, f, 10, .log = "x"), 5000.5, 1e-15, "ok");
    assert_answer(LINE(x, f, 10, .log = "x,f"), 100, 4e-15, "ok");
    x.traits = f.traits = EOS_TRAIT_LOG;
    assert_answer(LINE(x, f, 10), 100, 4e-15, "ok");
    assert_answer(LINE(x, f, 10, .log = "none"), 910, 1e-15, "ok");
    assert_answer(LINE(x, f, 1000, .outside = "extrapolate"), 1e6, 1e-14, "above:x");
    assert_answer(LINE(x, f, 0.01, .outside = "extrapolate"), 1e-4, 1e-14, "below:x");
    assert_answer(LINE(x, f, -1, .outside = "extrapolate"), NAN, 0, "below:x");
}
END_TEST

START_TEST(the_formula) {
    const eos_variable x = VARIABLE("x", 0, 1);
    assert_answer(LINE(x, VARIABLE("f", 1e20, 1), 1), 1, 0, "ok");
    assert_answer(LINE(x, VARIABLE("f", 3, 3), 0.2), 3, 0, "ok");
    assert_answer(LINE(x, VARIABLE("f", 0.3, 0.3), 1e9, .outside = "extrapolate"), 0.3, 0,
                  "above:x");
    /* Here x - node rounds to the cell's whole width. */
    ck_assert_double_ge(LINE(VARIABLE("x", -1, 0), VARIABLE("f", 1e20, 1), -1e-30).out[0], 1);
}
END_TEST

START_TEST(far_outside) {
    const eos_variable x = VARIABLE("x", 1, 2, 3), even = VARIABLE("x", -1, 0, 1);
    const eos_variable f = VARIABLE("f", 5, 6, 9);
    const double far[] = {3e9, 1e300, DBL_MAX, INFINITY};
    for (size_t k = 0; k < COUNT(far); k++) {
        assert_answer(LINE(x, f, far[k]), 9, 0, "above:x");
        assert_answer(LINE(x, f, -far[k], .log = "x"), 5, 0, "below:x");
        assert_answer(LINE(even, f, far[k]), 9, 0, "above:x");
        assert_answer(LINE(even, f, -far[k]), 5, 0, "below:x");
    }
}
END_TEST

START_TEST(nan_query) {
    const char *policies[] = {"clamp", "extrapolate", "nan", "error"};
    for (size_t k = 0; k < COUNT(policies); k++) {
        assert_answer(ask_b(OPTIONS(.outside = policies[k]), NAN, 15), NAN, 0, "bad-input");
        assert_answer(ask_b(OPTIONS(.outside = policies[k]), 2, -NAN), NAN, 0, "bad-input");
    }
}
END_TEST

START_TEST(holes) {
    const eos_variable x = VARIABLE("x", 0, 1, 2), f = VARIABLE("f", 1, 2, NAN);
    assert_answer(LINE(x, f, 1), 2, 0, "ok");
    assert_answer(LINE(x, f, 1.5), NAN, 0, "hole");
    assert_answer(LINE(x, f, 1.5, .log = "f"), NAN, 0, "hole");
    assert_answer(LINE(x, f, 1, .log = "f"), 2, 1e-15, "ok");
    assert_answer(LINE(x, f, 3), NAN, 0, "above:x|hole");
    const eos_variable gap = VARIABLE("f", 1, INFINITY, 3);
    assert_answer(LINE(x, gap, 2), 3, 0, "ok");
    assert_answer(LINE(x, gap, 0.1), NAN, 0, "hole");
    assert_answer(LINE(x, gap, 0.1, .method = "nearest"), 1, 0, "ok");
    assert_answer(LINE(x, gap, 0.9, .method = "nearest"), NAN, 0, "hole");
}
END_TEST

START_TEST(falling_axis) {
    assert_answer(LINE(VARIABLE("x", 4, 2, 1), VARIABLE("f", 40, 20, 10), 3), 30, 0, "ok");
}
END_TEST

START_TEST(outside_policies) {
    assert_answer(ask_b(OPTIONS(), 8, 15), 60, 0, "above:rho");
    assert_answer(ask_b(OPTIONS(.outside = "extrapolate"), 8, 15), 120, 0, "above:rho");
    assert_answer(ask_b(OPTIONS(.outside = "extrapolate"), nextafter(4, 5), 15), 60, 1e-15,
                  "above:rho");
    assert_answer(ask_b(OPTIONS(.outside = "extrapolate"), 0.5, 30), 15, 0, "below:rho|above:T");
    assert_answer(ask_b(OPTIONS(.outside = "nan"), 8, 15), NAN, 0, "above:rho");
    assert_answer(ask_b(OPTIONS(.outside = "error"), 8, 15), NAN, 0, "above:rho|error");
    assert_answer(ask_b(OPTIONS(.outside = "error"), 4, 15), 60, 0, "ok");
    const eos_plan_options mixed = OPTIONS(.outside = "T.above=extrapolate, rho = clamp, nan");
    assert_answer(ask_b(mixed, 8, 30), 120, 0, "above:rho|above:T");
    assert_answer(ask_b(mixed, 2, 5), NAN, 0, "below:T");
}
END_TEST

START_TEST(nearest_and_phase) {
    const eos_variable T = VARIABLE("T", 299, 300, 301, 302);
    eos_variable phase = VARIABLE("f", 0, 0, 1, 1);
    assert_answer(LINE(T, phase, 300.4, .method = "nearest"), 0, 0, "ok");
    phase.traits = EOS_TRAIT_INTEGER;
    assert_answer(LINE(T, phase, 300.4), 0, 0, "ok");
    assert_answer(LINE(T, phase, 300.5), 1, 0, "ok");
    assert_answer(LINE(T, phase, 400, .outside = "extrapolate"), 1, 0, "above:T");
    const eos_variable x = VARIABLE("x", 1, 100), f = VARIABLE("f", 3, 7);
    assert_answer(LINE(x, f, 20, .method = "nearest"), 3, 0, "ok");
    assert_answer(LINE(x, f, 20, .method = "nearest", .log = "x,f"), 7, 0, "ok");
}
END_TEST

/* The sum over corners of weight times value, in long double, with the C library's logarithm. */
static double reference(const eos_table *table, size_t field, const double *at, bool in_log) {
    const size_t rank = eos_table_rank(table);
    long double sum = 0;
    for (size_t corner = 0; corner < (size_t)1 << rank; corner++) {
        long double weight = 1;
        size_t node = 0;
        for (size_t a = 0; a < rank; a++) {
            const eos_variable *axis = eos_table_axis(table, a);
            size_t i = 0;
            while (i + 2 < axis->count && axis->values[i + 1] <= at[a])
                i++;
            const long double low = axis->values[i], high = axis->values[i + 1];
            const long double t =
                in_log ? logl(at[a] / low) / logl(high / low) : (at[a] - low) / (high - low);
            weight *= corner >> a & 1 ? t : 1 - t;
            node += (i + (corner >> a & 1)) * eos_table_stride(table, a);
        }
        const long double value = eos_table_field(table, field)->values[node];
        if (weight != 0)
            sum += weight * (in_log ? logl(value) : value);
    }
    return (double)(in_log ? expl(sum) : sum);
}

START_TEST(random_tables_match_a_plain_reference) {
    enum { POINTS = 101 };
    static const char *const logs[] = {"rho,P,e", "rho,T,P,e", "rho,T,Ye,P,e"};
    uint64_t seed = 1;
    for (size_t trial = 0; trial < 48; trial++) {
        const size_t rank = backend_is_thrust() ? 2 : 1 + trial % 3;
        const bool in_log = trial / 12 % 2;
        eos_table *table = table_rough(rank, (int)(trial % ROUGH_KINDS), &seed);
        eos_plan *plan = backend_plan(table, OPTIONS(.log = in_log ? logs[rank - 1] : NULL));
        double in[EOS_MAX_RANK * POINTS] = {0}, out[2 * POINTS];
        uint32_t flags[POINTS];
        for (size_t i = 0; i < rank * POINTS; i++)
            in[i] = somewhere_on(eos_table_axis(table, i / POINTS), &seed);
        backend_eval(plan, POINTS, in, NULL, out, flags);
        for (size_t k = 0; k < POINTS; k++) {
            bool hole = false;
            for (size_t f = 0; f < 2; f++) {
                const double expected =
                    reference(table, f, AT(in[k], in[POINTS + k], in[2 * POINTS + k]), in_log);
                hole = hole || isnan(expected);
                if (isnan(expected))
                    assert_that(isnan(out[f * POINTS + k]), "a hole gave a number");
                else
                    assert_close(out[f * POINTS + k], expected, 1e-13);
            }
            assert_that(flags[k] == (hole ? EOS_FLAG_HOLE : 0), "flags are %u", flags[k]);
        }
        eos_plan_destroy(plan);
        eos_table_destroy(table);
    }
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    backend_select(variant);
    const TTest *lines[] = {
        rounding_at_an_edge, uneven_spacing, zero_on_a_log_axis, interpolation_space, the_formula,
        far_outside,         holes,          falling_axis,       nearest_and_phase};
    for (size_t i = 0; i < COUNT(lines); i++) // NOLINT(bugprone-sizeof-expression)
        tcase_add_loop_test(tests, lines[i], 0,
                            backend_is_thrust() ? PLANE_EMBEDDINGS : EMBEDDINGS);
    tcase_add_test(tests, top_edge);
    tcase_add_test(tests, swapped_axes);
    tcase_add_test(tests, nan_query);
    tcase_add_test(tests, outside_policies);
    tcase_add_test(tests, random_tables_match_a_plain_reference);
}
