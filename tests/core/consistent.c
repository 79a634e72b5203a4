/* The consistent method. */
#include "fluid_tables.h"

#define CONSISTENT(...) OPTIONS(.method = "consistent", __VA_ARGS__)

enum { POINTS = 400 };

static double in[2 * POINTS], out[12 * POINTS];
static uint32_t flags[POINTS];

static void draw(double coldest, uint64_t seed) {
    for (size_t k = 0; k < POINTS; k++) {
        in[k] = test_uniform(&seed, 0.1, 2.2);
        in[POINTS + k] = test_uniform(&seed, coldest, 2);
    }
}

static void evaluate(const eos_table *table, eos_plan_options options) {
    eos_plan *plan = backend_plan(table, options);
    ck_assert_str_eq(eos_plan_kernel(plan), "fluid");
    backend_eval(plan, POINTS, in, NULL, out, flags);
    eos_plan_destroy(plan);
}

START_TEST(the_laws_hold_between_nodes) {
    eos_table *table = table_van_der_waals(24, 1.2);
    draw(1.2, 1);
    evaluate(table,
             CONSISTENT(.get = "P,dP/dT,ds/drho,de/drho,de/dT,ds/dT,da/dT,s,dg/drho,dP/drho"));
    for (size_t k = 0; k < POINTS; k++) {
        const double rho = in[k], T = in[POINTS + k], *y = out + k;
        assert_close(-rho * rho * y[2 * POINTS], y[POINTS], 1e-12);
        assert_close(y[0] - rho * rho * y[3 * POINTS], T * y[POINTS], 1e-12);
        assert_close(T * y[5 * POINTS], y[4 * POINTS], 1e-12);
        assert_close(10 - y[6 * POINTS], 10 + y[7 * POINTS], 1e-12);
        assert_close(rho * y[8 * POINTS], y[9 * POINTS], 1e-11);
        assert_that(flags[k] == 0, "flags %u", flags[k]);
    }
    eos_table_destroy(table);
}
END_TEST

/* Those slopes are the slopes of the values, and do not merely agree with one another. */
START_TEST(a_derivative_is_a_difference) {
    static const char *const givens[] = {"rho,T", "rho,e", "P,h", "T,s"}, *const gets[] = {
                                                                              "P,dP/drho,dP/dT",
                                                                              "T,dT/drho,dT/de",
                                                                              "rho,drho/dP,drho/dh",
                                                                              "P,dP/dT,dP/ds"};
    static const double points[][2] = {{0.7, 1.5}, {0.7, 4}, {2, 7}, {1.5, 5}};
    eos_table *table = table_van_der_waals(24, 1.2);
    const eos_plan_options options = CONSISTENT(.given = givens[_i], .get = gets[_i]);
    const double x = points[_i][0], y = points[_i][1], step = 1e-5;
    const answer here = ask(table, options, AT(x, y));
    ck_assert_str_eq(here.flags, "ok");
    for (int by = 0; by < 2; by++) {
        const double dx = by ? 0 : step, dy = step - dx;
        assert_close((ask(table, options, AT(x + dx, y + dy)).out[0] -
                      ask(table, options, AT(x - dx, y - dy)).out[0]) /
                         (2 * step),
                     here.out[1 + by], 1e-7);
    }
    eos_table_destroy(table);
}
END_TEST

START_TEST(nodes_are_exact_and_faces_are_smooth) {
    eos_table *table = table_van_der_waals(20, 1.2);
    const double *rho = eos_table_axis(table, 0)->values, *T = eos_table_axis(table, 1)->values;
    double above[POINTS];
    for (size_t k = 0; k < POINTS; k++)
        in[k] = rho[k / 20], in[POINTS + k] = T[k % 20];
    evaluate(table, CONSISTENT(.get = "P,e,s"));
    for (size_t k = 0; k < 3 * POINTS; k++) {
        double exact[4];
        van_der_waals(AT(in[k % POINTS], in[POINTS + k % POINTS]), exact);
        assert_that(fabs(out[k] - exact[k / POINTS]) < 2e-14 * (1 + fabs(out[k])), "value %zu", k);
    }
    for (size_t axis = 0; axis < 2; axis++) {
        draw(1.2, 2);
        double *x = in + axis * POINTS;
        for (size_t k = 0; k < POINTS; k++)
            x[k] = (axis ? T : rho)[1 + k % 19];
        evaluate(table, CONSISTENT(.get = "cs"));
        memcpy(above, out, sizeof above);
        for (size_t k = 0; k < POINTS; k++)
            x[k] = nextafter(x[k], 0);
        evaluate(table, CONSISTENT(.get = "cs"));
        for (size_t k = 0; k < POINTS; k++)
            assert_close(out[k], above[k], 1e-11);
    }
    eos_table_destroy(table);
}
END_TEST

START_TEST(pressure_converges_at_fourth_order_or_better) {
    double errors[2][2] = {{0}};
    draw(1.2, 3);
    for (size_t finer = 0; finer < 2; finer++) {
        eos_table *table = table_van_der_waals(finer ? 80 : 20, 1.2);
        evaluate(table, CONSISTENT(.get = "P,cs"));
        for (size_t k = 0; k < 2 * POINTS; k++) {
            double exact[4], *error = &errors[finer][k / POINTS];
            van_der_waals(AT(in[k % POINTS], in[POINTS + k % POINTS]), exact);
            *error = fmax(*error, fabs(out[k] / exact[k < POINTS ? 0 : 3] - 1));
        }
        eos_table_destroy(table);
    }
    ck_assert_double_gt(log(errors[0][0] / errors[1][0]) / log(4), 3.8);
    ck_assert_double_lt(errors[1][0], 1e-6);
    ck_assert_double_lt(errors[1][1], 1e-5);
}
END_TEST

/* In GPa, MJ/kg and degC the scales between P, e and s are not 1, and T is not absolute. */
START_TEST(units_change_nothing) {
    eos_table *si = table_bundled("saha-hydrogen", NULL),
              *odd = table_bundled("saha-hydrogen", "P=GPa,e=MJ/kg,T=degC,cs=km/s");
    const answer a = ask(si, CONSISTENT(.given = "P,s", .get = "T,h,cs,ionisation"), AT(3e5, 2e5)),
                 b = ask(odd, CONSISTENT(.given = "P,s", .get = "T,h,cs,ionisation"),
                         AT(3e-4, 2e5));
    ck_assert_str_eq(a.flags, "ok");
    ck_assert_str_eq(b.flags, "ok");
    assert_close(b.out[0] + 273.15, a.out[0], 1e-10);
    assert_close(b.out[1] * 1e6, a.out[1], 1e-10);
    assert_close(b.out[2] * 1e3, a.out[2], 1e-9);
    assert_close(b.out[3], a.out[3], 1e-9);
    eos_table_destroy(si);
    eos_table_destroy(odd);
}
END_TEST

START_TEST(beyond_the_table) {
    eos_table *gas = table_bundled("ideal-gas", NULL);
    const double R = 287.05, cp = 3.5 * R;
    assert_answer(ask(gas, CONSISTENT(.get = "P"), AT(1e-9, 300)), 1e-4 * R * 300, 1e-7,
                  "below:rho");
    assert_answer(ask(gas, CONSISTENT(.get = "P", .outside = "extrapolate"), AT(1e-9, 300)),
                  1e-9 * R * 300, 1e-7, "below:rho");
    assert_answer(ask(gas, CONSISTENT(.get = "P", .outside = "nan"), AT(1, 1)), NAN, 0, "below:T");
    assert_answer(ask(gas, CONSISTENT(.get = "P"), AT(NAN, 300)), NAN, 0, "bad-input");
    assert_answer(ask(gas, CONSISTENT(.given = "rho,e", .get = "T"), AT(1, -5)), 10, 0, "no-root");
    /* P keeps its value, and h comes as near as it can. */
    assert_answer(ask(gas, CONSISTENT(.given = "P,h", .get = "rho"), AT(1e5, 1e12)),
                  1e5 / (R * 1e5), 1e-9, "no-root");
    assert_answer(ask(gas, CONSISTENT(.given = "P,h", .get = "dT/dh"), AT(1e5, 1e12)), 0, 0,
                  "no-root");
    assert_answer(ask(gas, CONSISTENT(.given = "P,h", .get = "rho", .outside = "extrapolate"),
                      AT(1e-3, cp * 300)),
                  1e-3 / (R * 300), 1e-6, "no-root");
    assert_answer(ask(gas, CONSISTENT(.given = "rho", .get = "max(e)"), AT(1)), 2.5 * R * 1e5, 1e-9,
                  "ok");
    assert_answer(ask(gas, CONSISTENT(.given = "T", .get = "min(P)"), AT(300)), 1e-4 * R * 300,
                  1e-7, "ok");
    eos_table_destroy(gas);
}
END_TEST

static void with_a_hole(const double *at, double *f) {
    f[0] = at[0] == 4 && at[1] == 4 ? NAN : at[0] * at[1];
    f[1] = 1.5 * at[1];
    f[2] = 1.5 * log(at[1]) - log(at[0]);
}

START_TEST(a_hole_spoils_only_its_cells) {
    eos_table *table = table_from(
        2, LIST(VARIABLE("rho", 1, 2, 3, 4, 5, 6, 7), VARIABLE("T", 1, 2, 3, 4, 5, 6, 7)), 3,
        LIST({.name = "P"}, {.name = "e"}, {.name = "s"}), with_a_hole);
    assert_answer(ask(table, CONSISTENT(.get = "P"), AT(4.5, 3.5)), NAN, 0, "hole");
    assert_answer(ask(table, CONSISTENT(.get = "P"), AT(5.5, 3.5)), 5.5 * 3.5, 1e-9, "ok");
    assert_answer(ask(table, CONSISTENT(.given = "rho,P", .get = "T"), AT(4.5, 27)), 6, 1e-9, "ok");
    assert_answer(ask(table, CONSISTENT(.given = "rho,P", .get = "T"), AT(4.5, 18)), NAN, 0,
                  "hole|no-root");
    eos_table_destroy(table);
}
END_TEST

/* As given, a loop has three roots, and between its spinodals a cold fluid has no sound. */
START_TEST(loops_are_flagged) {
    eos_table *table = table_van_der_waals(80, 0.4);
    for (int high = 0; high < 2; high++) {
        const answer a =
            ask(table, CONSISTENT(.given = "P,T", .get = "rho", .root = high ? "high" : "low"),
                AT(0.6, 0.9));
        double exact[4];
        van_der_waals(AT(a.out[0], 0.9), exact);
        assert_close(exact[0], 0.6, 1e-6);
        ck_assert(high ? a.out[0] > 1.5 : a.out[0] < 0.5);
        ck_assert_str_eq(a.flags, "multiple-roots");
    }
    assert_answer(ask(table, CONSISTENT(.get = "e"), AT(1, 0.45)), 1.8 - 3, 1e-6, "unstable");
    eos_table_destroy(table);
}
END_TEST

START_TEST(what_a_table_lacks_is_named) {
    eos_plan *plan;
    uint64_t seed = 1;
    eos_table *b = table_b(), *cube = table_rough(3, ROUGH_SMOOTH, &seed),
              *gas = table_bundled("ideal-gas", NULL);
    assert_fails(eos_plan_create(&plan, b, &CONSISTENT()), EOS_ERROR_QUESTION,
                 "the consistent method needs just the axes rho and T, and the fields P and e");
    assert_fails(eos_plan_create(&plan, cube, &CONSISTENT()), EOS_ERROR_QUESTION, "just the axes");
    assert_fails(eos_plan_create(&plan, gas, &CONSISTENT(.given = "e,h")), EOS_ERROR_QUESTION,
                 "do not fix the state");
    assert_fails(eos_plan_create(&plan, gas, &CONSISTENT(.given = "rho,cs")), EOS_ERROR_QUESTION,
                 "derives cs");
    assert_fails(eos_plan_create(&plan, gas, &CONSISTENT(.get = "quality")), EOS_ERROR_NAME,
                 "phases");
    assert_fails(eos_plan_create(&plan, gas, &CONSISTENT(.limits = "memory=100kB")),
                 EOS_ERROR_LIMIT, "the plan needs");
    eos_table_destroy(b);
    eos_table_destroy(cube);
    eos_table_destroy(gas);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    backend_select(variant);
    tcase_add_test(tests, the_laws_hold_between_nodes);
    tcase_add_loop_test(tests, a_derivative_is_a_difference, 0, 4);
    tcase_add_test(tests, nodes_are_exact_and_faces_are_smooth);
    tcase_add_test(tests, pressure_converges_at_fourth_order_or_better);
    tcase_add_test(tests, units_change_nothing);
    tcase_add_test(tests, beyond_the_table);
    tcase_add_test(tests, a_hole_spoils_only_its_cells);
    tcase_add_test(tests, loops_are_flagged);
    tcase_add_test(tests, what_a_table_lacks_is_named);
}
