/* Inverse questions and bounds. */
#include "roots.h"

#include <fenv.h>

/* The arguments after the field are its value, then any options. */
#define SOLVE(axis, field, ...) SOLVE_WITH(axis, field, __VA_ARGS__, .given = "e", .get = "T,e")
#define SOLVE_WITH(axis, field, value, ...)                                                        \
    ask_line(_i, axis, 1, &(field), OPTIONS(__VA_ARGS__), value)

START_TEST(round_trip) {
    const eos_variable T = VARIABLE("T", 1, 2, 3), e = VARIABLE("e", 10, 20, 40);
    assert_answer(SOLVE(T, e, 30), 2.5, 0, "ok");
    ck_assert_double_eq(SOLVE(T, e, 30).out[1], 30);
    for (size_t node = 0; node < 3; node++) {
        assert_answer(SOLVE(T, e, e.values[node]), T.values[node], 0, "ok");
        assert_answer(SOLVE(T, e, e.values[node], .log = "T,e"), T.values[node], 0, "ok");
        assert_answer(SOLVE(T, e, e.values[node], .method = "cubic"), T.values[node], 0, "ok");
    }
    assert_answer(SOLVE(T, VARIABLE("e", 40, 20, 10), 15), 2.5, 0, "ok");
    assert_answer(SOLVE(T, e, NAN), NAN, 0, "bad-input");
}
END_TEST

START_TEST(blends_rows_before_inverting) {
    eos_table *table = table_of(2, LIST(VARIABLE("rho", 1, 2), VARIABLE("T", 1, 2)), 1,
                                &VARIABLE("e", 1, 2, 1, 4));
    assert_answer(ask(table, OPTIONS(.given = "rho,e"), AT(1.5, 2)), 1.5, 0, "ok");
    /* At rho = 0 the rows extrapolate to [1, 0], which falls although both rise. */
    assert_answer(ask(table, OPTIONS(.given = "rho,e", .outside = "rho=extrapolate"), AT(0, 0.25)),
                  1.75, 0, "below:rho");
    eos_table_destroy(table);
}
END_TEST

START_TEST(plateau) {
    const eos_variable T = VARIABLE("T", 1, 2, 3, 4), e = VARIABLE("e", 1, 5, 5, 9);
    const char *methods[] = {"linear", "cubic"};
    feclearexcept(FE_ALL_EXCEPT);
    for (size_t m = 0; m < 2; m++) {
        assert_answer(SOLVE(T, e, 5, .method = methods[m]), 2, 0, "multiple-roots");
        assert_answer(SOLVE(T, e, 5, .method = methods[m], .root = "high"), 3, 0, "multiple-roots");
    }
    assert_answer(SOLVE(T, e, 5, .log = "e", .root = "high"), 3, 0, "multiple-roots");
    assert_answer(SOLVE(T, e, 7), 3.5, 0, "ok");
    assert_answer(SOLVE(T, VARIABLE("e", 5, 5, 5, 5), 5, .root = "high"), 4, 0, "multiple-roots");
    ck_assert_int_eq(fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW), 0);
}
END_TEST

START_TEST(not_monotone) {
    const eos_variable T = VARIABLE("T", 1, 2, 3, 4), e = VARIABLE("e", 5, 3, 4, 8);
    assert_answer(SOLVE(T, e, 3.5), 1.75, 0, "multiple-roots");
    assert_answer(SOLVE(T, e, 3.5, .root = "high"), 2.5, 0, "multiple-roots");
    assert_answer(SOLVE(T, e, 3), 2, 0, "ok");
    assert_answer(SOLVE(T, e, 6), 3.5, 0, "ok");
    assert_answer(SOLVE(T, e, 2), 2, 0, "no-root");
    assert_answer(SOLVE(T, e, -INFINITY), 2, 0, "no-root");
    assert_answer(SOLVE(T, e, 2, .outside = "extrapolate"), 2, 0, "no-root");
}
END_TEST

START_TEST(no_root_follows_the_solved_axis_policy) {
    const eos_variable T = VARIABLE("T", 1, 2, 3), e = VARIABLE("e", 10, 20, 40);
    assert_answer(SOLVE(T, e, 5), 1, 0, "no-root");
    assert_answer(SOLVE(T, e, INFINITY), 3, 0, "no-root");
    assert_answer(SOLVE(T, e, -5, .log = "e"), 1, 0, "no-root");
    assert_answer(SOLVE(T, e, 5, .outside = "extrapolate"), 0.5, 0, "no-root");
    assert_answer(SOLVE(T, e, 60, .outside = "extrapolate"), 4, 0, "no-root");
    assert_answer(SOLVE(T, e, 5, .outside = "T.below=nan"), NAN, 0, "no-root");
    assert_answer(SOLVE(T, e, 50, .outside = "T.below=nan"), 3, 0, "no-root");
    assert_answer(SOLVE(T, e, 50, .outside = "error"), NAN, 0, "no-root|error");
    const eos_variable falling = VARIABLE("e", 40, 20, 10);
    assert_answer(SOLVE(T, falling, 50, .outside = "T.above=nan"), 1, 0, "no-root");
    assert_answer(SOLVE(T, falling, 5, .outside = "extrapolate"), 3.5, 0, "no-root");
}
END_TEST

START_TEST(underflow_in_a_sign_test) {
    const eos_variable T = VARIABLE("T", 1, 2, 3);
    assert_answer(SOLVE(T, VARIABLE("e", -2e-200, 0, 2e-200), 1e-200), 2.5, 0, "ok");
    assert_answer(SOLVE(T, VARIABLE("e", 0, -2e-200, 2e-200), 1e-200), 2.75, 1e-15, "ok");
    assert_answer(SOLVE(T, VARIABLE("e", -2e-200, 0, 2e-200), 1e-200, .method = "cubic"), 2.5,
                  1e-15, "ok");
}
END_TEST

START_TEST(shifted_log) {
    const eos_variable T = VARIABLE("T", 1, 3);
    eos_variable e = VARIABLE("e", -4, 95);
    e.traits = EOS_TRAIT_LOG;
    e.shift = 5;
    assert_answer(ask_line(_i, T, 1, &e, OPTIONS(.get = "e"), 2), 5, 4e-15, "ok");
    assert_answer(SOLVE(T, e, -4), 1, 0, "ok");
    assert_answer(SOLVE(T, e, 5), 2, 1e-15, "ok");
}
END_TEST

START_TEST(holes) {
    const eos_variable T = VARIABLE("T", 1, 2, 3, 4, 5), e = VARIABLE("e", 1, 2, NAN, 8, 10);
    assert_answer(SOLVE(T, e, 1.5), 1.5, 0, "ok");
    assert_answer(SOLVE(T, e, 2), 2, 0, "ok");
    assert_answer(SOLVE(T, e, 9), 4.5, 0, "ok");
    assert_answer(SOLVE(T, e, 5), NAN, 0, "hole|no-root");
    assert_answer(SOLVE(T, e, 11), 5, 0, "no-root");
    assert_answer(SOLVE(T, VARIABLE("e", NAN, NAN, NAN, NAN, NAN), 1), NAN, 0, "hole|no-root");
}
END_TEST

START_TEST(random_tables_match_a_scan) {
    static const char *const logs[] = {"rho,P,e", "rho,T,P,e", "rho,T,Ye,P,e"};
    const size_t rank = 1 + (size_t)_i % 3;
    uint64_t seed = 100 + (uint64_t)_i;
    for (int trial = 0; trial < 16; trial++) {
        eos_table *table = table_rough(rank, trial % ROUGH_KINDS, &seed);
        const eos_plan_options options = OPTIONS(.method = _i / 3 ? "cubic" : "linear",
                                                 .log = trial / 4 == 1 ? logs[rank - 1] : NULL,
                                                 .storage = trial / 4 == 2 ? "float" : NULL);
        for (size_t axis = 0; axis < rank; axis++)
            check_roots(table, axis, test_random(&seed) % 2 ? "P" : "e", options, 60, &seed);
        eos_table_destroy(table);
    }
}
END_TEST

/* Axes that start at 0 in log space, and axes that cross 0, with a field that wanders. */
START_TEST(awkward_axes_match_a_scan) {
    enum { NODES = 14 };
    uint64_t seed = 40 + (uint64_t)_i;
    for (int trial = 0; trial < 6; trial++) {
        double nodes[2][NODES], values[NODES * NODES];
        for (size_t a = 0; a < 2; a++) {
            jittered_nodes(nodes[a], NODES, 1e-3, 1e3, true, &seed);
            nodes[a][0] = 0;
            for (size_t i = 0; _i % 2 && i < NODES; i++)
                nodes[a][i] -= 0.7;
        }
        for (size_t k = 0; k < COUNT(values); k++)
            values[k] = (double)(k % NODES) + test_uniform(&seed, -3, trial % 2 ? -2 : 3);
        eos_table *table = table_of(2,
                                    LIST({.name = "rho", .values = nodes[0], .count = NODES},
                                         {.name = "T", .values = nodes[1], .count = NODES}),
                                    1, &(eos_variable){.name = "e", .values = values});
        const eos_plan_options options =
            OPTIONS(.method = _i / 2 ? "cubic" : "linear", .log = _i % 2 ? NULL : "rho,T");
        check_roots(table, (size_t)trial / 2 % 2, "e", options, 80, &seed);
        eos_table_destroy(table);
    }
}
END_TEST

/* Columns that differ by little but a cold curve share a guide. The curve grows until rounding is
 * all that is left of the rest; some columns fall, dip or have a hole. */
START_TEST(columns_over_a_cold_curve_match_a_scan) {
    enum { NODES = 40, LAYERS = 4 };
    static const double colds[] = {0, 1, -1e4, 1e8, 1e13, 1e15};
    static double values[NODES * NODES * LAYERS];
    const size_t rank = 2 + (size_t)_i % 2;
    uint64_t seed = 70 + (uint64_t)_i;
    double rho[NODES], T[NODES], Ye[LAYERS];
    for (size_t trial = 0; trial < COUNT(colds); trial++) {
        jittered_nodes(rho, NODES, 1, 3, true, &seed);
        jittered_nodes(T, NODES, 1, 1e3, true, &seed);
        jittered_nodes(Ye, LAYERS, 0.1, 0.2, false, &seed);
        const size_t layers = rank == 3 ? LAYERS : 1;
        for (size_t k = 0; k < NODES * NODES * layers; k++) {
            const size_t i = k / layers / NODES, j = k / layers % NODES;
            const double heat = (i > 33 ? -1 : 1) * T[i / 4 == 2 && j == 20 ? 17 : j];
            const double cold = colds[trial] * rho[i] * rho[i] * (1 + Ye[k % layers]);
            values[k] = _i / 2 % 2 && i == 22 && j == 9 ? NAN : cold + heat * (1 + rho[i] / 50);
        }
        eos_table *table = table_of(rank,
                                    LIST({.name = "rho", .values = rho, .count = NODES},
                                         {.name = "T", .values = T, .count = NODES},
                                         {.name = "Ye", .values = Ye, .count = LAYERS}),
                                    1, &(eos_variable){.name = "e", .values = values});
        check_roots(table, 1, "e", OPTIONS(.log = _i / 4 ? "rho,T" : NULL), 400, &seed);
        eos_table_destroy(table);
    }
}
END_TEST

START_TEST(bounds) {
    eos_table *table = table_of(2, LIST(VARIABLE("rho", 1, 2), VARIABLE("T", 1, 2, 3, 4)), 1,
                                &VARIABLE("e", 5, 3, 4, 8, 1, 9, 1, NAN));
    /* Half way the column is [3, 6, 2.5, hole], which is no blend of the rows' own bounds. */
    const eos_plan_options options = OPTIONS(.given = "rho", .get = "min(e),max(e),min(T),max(T)");
    const answer middle = ask(table, options, AT(1.5));
    ck_assert(middle.out[0] == 2.5 && middle.out[1] == 6 && middle.out[2] == 1 &&
              middle.out[3] == 4);
    assert_answer(ask(table, OPTIONS(.given = "rho", .get = "max(e)"), AT(0)), 8, 0, "below:rho");
    assert_answer(ask(table, OPTIONS(.given = "rho", .get = "max(e)", .log = "e"), AT(1.5)),
                  sqrt(27), 1e-15, "ok");
    assert_answer(ask(table, OPTIONS(.given = "T", .get = "min(e)"), AT(1.5)), 4, 0, "ok");
    assert_answer(ask(table, OPTIONS(.given = "rho,e", .get = "min(e)"), AT(1, 6)), 3, 0, "ok");
    eos_table_destroy(table);

    table = table_of(1, &VARIABLE("T", 1, 2, 3), 1, &VARIABLE("e", 4, -1, 2));
    assert_answer(ask(table, OPTIONS(.get = "min(e)"), NULL), -1, 0, "ok");
    eos_table_destroy(table);
}
END_TEST

START_TEST(bounds_enclose_a_cubic_and_are_reached) {
    enum { SAMPLES = 4001 };
    static double in[2 * SAMPLES], values[SAMPLES];
    static uint32_t flags[SAMPLES];
    uint64_t seed = 7;
    for (int trial = 0; trial < 20; trial++) {
        eos_table *table = table_rough(2, ROUGH_BUMPY, &seed);
        const eos_variable *T = eos_table_axis(table, 1);
        const double rho = somewhere_on(eos_table_axis(table, 0), &seed);
        for (size_t k = 0; k < SAMPLES; k++) {
            in[k] = rho;
            in[SAMPLES + k] = k < T->count ? T->values[k] : somewhere_on(T, &seed);
        }
        eos_plan *plan = backend_plan(table, OPTIONS(.get = "e", .method = "cubic"));
        backend_eval(plan, SAMPLES, in, NULL, values, flags);
        double least = INFINITY, greatest = -INFINITY;
        for (size_t k = 0; k < SAMPLES; k++) {
            least = fmin(least, values[k]);
            greatest = fmax(greatest, values[k]);
        }
        const answer found =
            ask(table, OPTIONS(.given = "rho", .get = "min(e),max(e)", .method = "cubic"), &rho);
        ck_assert(found.out[0] <= least * (1 + 1e-15) && found.out[1] >= greatest * (1 - 1e-15));
        assert_close(found.out[0], least, 1e-3);
        assert_close(found.out[1], greatest, 1e-3);
        eos_plan_destroy(plan);
        eos_table_destroy(table);
    }
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    backend_select(variant);
    tcase_add_loop_test(tests, round_trip, 0, EMBEDDINGS);
    tcase_add_loop_test(tests, plateau, 0, EMBEDDINGS);
    tcase_add_loop_test(tests, not_monotone, 0, EMBEDDINGS);
    tcase_add_loop_test(tests, no_root_follows_the_solved_axis_policy, 0, EMBEDDINGS);
    tcase_add_loop_test(tests, underflow_in_a_sign_test, 0, EMBEDDINGS);
    tcase_add_loop_test(tests, shifted_log, 0, EMBEDDINGS);
    tcase_add_loop_test(tests, holes, 0, EMBEDDINGS);
    tcase_add_loop_test(tests, random_tables_match_a_scan, 0, 6);
    tcase_add_loop_test(tests, awkward_axes_match_a_scan, 0, 4);
    tcase_add_loop_test(tests, columns_over_a_cold_curve_match_a_scan, 0, 8);
    tcase_add_test(tests, blends_rows_before_inverting);
    tcase_add_test(tests, bounds);
    tcase_add_test(tests, bounds_enclose_a_cubic_and_are_reached);
}
