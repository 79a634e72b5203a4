/* A hint changes no bit of a state. */
#include "state_cases.h"

#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 1000, MEMBERS = 11 };

static const char *const second_inputs[HINTED_CALLS] = {"e", "P", "s"};

/* Mostly small steps from the point before; also jumps, nodes, and points outside the table. */
static void wander(const eos_table *table, double *at, uint64_t *seed) {
    for (size_t axis = 0; axis < 2; axis++)
        for (size_t k = axis * POINTS; k < (axis + 1) * POINTS; k++)
            at[k] = k % POINTS && test_random(seed) % 8
                        ? at[k - 1] * test_uniform(seed, 0.97, 1.03)
                        : somewhere_on(eos_table_axis(table, axis), seed);
}

static void compare_with_plans(eos_table *table, eos_plan_options options, uint64_t *seed) {
    static const double odd[] = {NAN, INFINITY, 0, -3, 1e30};
    static double in[2 * POINTS], states[MEMBERS * POINTS], expected[MEMBERS * POINTS];
    static uint32_t flags[POINTS];
    eos_model *model;
    eos_model_view view;
    const eos_plan *plan;
    assert_ok(eos_model_create(&model, table, &options));
    assert_ok(eos_model_get_view(model, &view));
    wander(table, in, seed);
    assert_ok(eos_model_get_plan(model, "rho,T", &plan));
    batch_eval(plan, POINTS, in, NULL, states, flags);

    eos_hint hint = {{0}};
    for (int call = 0; call < HINTED_CALLS; call++) {
        static const size_t members[HINTED_CALLS] = {3, 2, 4};
        memcpy(in + POINTS, states + members[call] * POINTS, POINTS * sizeof *in);
        for (size_t k = 0; k < POINTS / 20; k++)
            in[test_random(seed) % COUNT(in)] = odd[k % COUNT(odd)];
        char given[8];
        snprintf(given, sizeof given, "rho,%s", second_inputs[call]);
        assert_ok(eos_model_get_plan(model, given, &plan));
        batch_eval(plan, POINTS, in, NULL, expected, flags);
        for (size_t k = 0; k < POINTS; k++) {
            if (k % 7 == 0)
                hint.cells[k % 2] = (uint32_t)(test_random(seed) >> (k % 64));
            const eos_state state = state_near(&view, call, in[k], in[POINTS + k], &hint);
            double got[MEMBERS];
            memcpy(got, &state, sizeof got);
            for (size_t m = 0; m < MEMBERS; m++)
                assert_that(same_bits(got[m], expected[m * POINTS + k]) && state.flags == flags[k],
                            "member %zu from %s = (%a, %a), %s: %a and %u, not %a and %u", m, given,
                            in[k], in[POINTS + k], options.outside, got[m], state.flags,
                            expected[m * POINTS + k], flags[k]);
        }
    }
    eos_model_destroy(model);
    eos_table_destroy(table);
}

START_TEST(rough_tables_give_the_bits_of_plans) {
    const eos_plan_options options[] = {
        OPTIONS(.outside = "clamp"), OPTIONS(.outside = "extrapolate"),
        OPTIONS(.outside = "nan", .root = "high", .floor = "P=2,cs=1"),
        OPTIONS(.outside = "clamp", .log = "rho,T"),
        OPTIONS(.outside = "clamp", .storage = "float")};
    uint64_t seed = 40 + (uint64_t)_i;
    for (size_t k = 0; k < COUNT(options); k++)
        compare_with_plans(table_rough(2, _i % ROUGH_KINDS, &seed), options[k], &seed);
}
END_TEST

static const char *const files[] = {"sesame-binary/93270littlebin", "swift/SESAME_iron_2140.txt",
                                    "swift/CMS19_H.txt"};

START_TEST(so_do_published_ones) {
    uint64_t seed = 7;
    compare_with_plans(table_published(files[_i], OPEN(.units = "cgs")),
                       OPTIONS(.outside = "extrapolate"), &seed);
}
END_TEST

static void gas(const double *at, double *f) {
    f[0] = at[0] * at[1];
    f[1] = 1.5 * at[1];
    f[2] = at[1] - at[0];
}

START_TEST(a_hint_follows_the_points) {
    eos_table *table =
        table_from(2, LIST(VARIABLE("rho", 1, 2, 4, 8), VARIABLE("T", 10, 20, 30, 40, 50)), 3,
                   LIST({.name = "P"}, {.name = "e"}, {.name = "s"}), gas);
    eos_model *model;
    eos_model_view view;
    assert_ok(eos_model_create(&model, table, &OPTIONS(.outside = "extrapolate")));
    assert_ok(eos_model_get_view(model, &view));
    eos_hint hint = {{0}};
    assert_close(state_near(&view, _i, 5, AT(67.5, 225, 40)[_i], &hint).T, 45, 1e-15);
    ck_assert(hint.cells[0] == 3 && hint.cells[1] == 2);
    eos_model_destroy(model);
    eos_table_destroy(table);

    const eos_model_view none = {0};
    ck_assert_uint_eq(state_near(&none, _i, 5, 40, &hint).flags, EOS_FLAG_WRONG_VIEW);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_loop_test(tests, rough_tables_give_the_bits_of_plans, 0, 2 * ROUGH_KINDS);
    tcase_add_loop_test(tests, a_hint_follows_the_points, 0, HINTED_CALLS);
    if (getenv("EOS_REAL_TABLES"))
        tcase_add_loop_test(tests, so_do_published_ones, 0, COUNT(files));
    else
        puts("skipped: the published tables need EOS_REAL_TABLES");
}
