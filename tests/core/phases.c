/* Phases in equilibrium, and every way of solving for a fluid's point. */
#include "fluid_tables.h"

#include <eos/inline.h>

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>

#define EQUILIBRIUM(...) OPTIONS(.phases = "equilibrium", __VA_ARGS__)

enum { POINTS = 300, VARIABLES = 6 };

static const char *const methods[] = {"linear", "cubic", "consistent"};

static void evaluate(const eos_table *table, eos_plan_options options, const double *in,
                     double *out, uint32_t *flags) {
    eos_plan *plan = backend_plan(table, options);
    backend_eval(plan, POINTS, in, NULL, out, flags);
    eos_plan_destroy(plan);
}

/* The van der Waals curve has a closed form in half the difference of the phases' entropies
 * (J. Lekner, Am. J. Phys. 50, 161, 1982). Writes T, P, and the densities of liquid and vapour. */
static void exact_curve(double y, double *curve) {
    const double f = (y * cosh(y) - sinh(y)) / (sinh(y) * cosh(y) - y);
    const double liquid = curve[2] = 3 * f / (f + exp(-y)),
                 vapour = curve[3] = 3 * f / (f + exp(y));
    curve[0] = (liquid + vapour) * (3 - liquid) * (3 - vapour) / 8;
    curve[1] = liquid * vapour * (3 - liquid - vapour);
}

START_TEST(the_construction_is_maxwells) {
    static const double errors[] = {2e-3, 2e-4, 1e-7};
    eos_table *table = table_van_der_waals(160, 0.55);
    double in[2 * POINTS], out[2 * POINTS], exact[POINTS][4];
    uint32_t flags[POINTS];
    for (size_t k = 0; k < POINTS; k++) {
        exact_curve(0.4 + 1.9 * (double)k / POINTS, exact[k]);
        in[k] = exact[k][0], in[POINTS + k] = (double)(k % 2);
    }
    evaluate(table, EQUILIBRIUM(.method = methods[_i], .given = "T,quality", .get = "P,rho"), in,
             out, flags);
    for (size_t k = 0; k < POINTS; k++) {
        assert_close(out[k], exact[k][1], errors[_i]);
        assert_close(out[POINTS + k], exact[k][2 + k % 2], errors[_i]);
        assert_that(flags[k] == 0, "flags %u", flags[k]);
    }
    eos_table_destroy(table);
}
END_TEST

START_TEST(inside_the_curve_the_lever_rule_holds) {
    eos_table *table = table_van_der_waals(60, 0.55);
    double curve[4], liquid[4], vapour[4];
    exact_curve(1, curve);
    van_der_waals(AT(curve[2], curve[0]), liquid);
    van_der_waals(AT(curve[3], curve[0]), vapour);
    const double T = curve[0], rho = 1 / (0.7 / curve[2] + 0.3 / curve[3]);
    const eos_plan_options options =
        EQUILIBRIUM(.method = "consistent", .get = "quality,P,e,s,dP/dT,dP/drho,cs,g,cp");
    const answer a = ask(table, options, AT(rho, T));
    assert_answer(a, 0.3, 1e-5, "ok");
    for (size_t k = 0; k < 3; k++)
        assert_close(a.out[1 + k], 0.7 * liquid[k] + 0.3 * vapour[k], 1e-4);
    assert_close(a.out[4], (vapour[2] - liquid[2]) / (1 / curve[3] - 1 / curve[2]), 1e-5);
    ck_assert_double_eq(a.out[5], 0);
    ck_assert(a.out[8] == INFINITY);
    assert_close(ask(table, options, AT(1.5, T)).out[7], a.out[7], 1e-11);
    const eos_plan_options isentrope =
        EQUILIBRIUM(.method = "consistent", .given = "rho,s", .get = "P");
    const double rise = ask(table, isentrope, AT(rho + 1e-5, a.out[3])).out[0] -
                        ask(table, isentrope, AT(rho - 1e-5, a.out[3])).out[0];
    assert_close(a.out[6], sqrt(rise / 2e-5), 1e-6);

    assert_answer(ask(table, options, AT(2.2, T)), 0, 0, "ok");
    assert_answer(ask(table, options, AT(0.05, T)), 1, 0, "ok");
    assert_answer(ask(table, options, AT(1, 1.1)), NAN, 0, "ok");
    /* A saturated phase has its own sound speed. */
    const eos_plan_options by_P =
        EQUILIBRIUM(.method = "consistent", .given = "P,quality", .get = "cs,T");
    assert_answer(ask(table, by_P, AT(curve[1], 0)), liquid[3], 1e-4, "ok");
    assert_answer(ask(table, by_P, AT(curve[1], 1)), vapour[3], 1e-4, "ok");
    ck_assert_str_eq(ask(table, by_P, AT(curve[1], 1.5)).flags, "no-root");
    ck_assert_str_eq(ask(table, by_P, AT(1.2, 0.5)).flags, "no-root");
    for (int high = 0; high < 2; high++)
        assert_answer(ask(table,
                          EQUILIBRIUM(.method = "consistent", .given = "P,T", .get = "rho",
                                      .root = high ? "high" : "low"),
                          AT(a.out[1], T)),
                      curve[high ? 2 : 3], 1e-5, "multiple-roots");
    eos_table_destroy(table);
}
END_TEST

/* Half of the points lie just beside the curve, or on it. */
static void draw(const eos_table *table, eos_plan_options options, double *all, uint64_t seed) {
    double in[2 * POINTS], edge[POINTS];
    uint32_t flags[POINTS];
    for (size_t k = 0; k < POINTS; k++) {
        all[k] = somewhere_on(eos_table_axis(table, 0), &seed);
        all[POINTS + k] = in[k] = somewhere_on(eos_table_axis(table, 1), &seed);
        in[POINTS + k] = (double)(k / 2 % 2);
    }
    options.given = "T,quality", options.get = "rho";
    evaluate(table, options, in, edge, flags);
    for (size_t k = 0; k < POINTS; k += 2)
        if (!flags[k])
            all[k] =
                edge[k] * (1 + test_uniform(&seed, -1, 1) * pow(10, test_uniform(&seed, -17, -2)));
    options.given = "rho,T", options.get = "P,e,s,h";
    evaluate(table, options, all, all + 2 * POINTS, flags);
}

/* Every point comes back: to itself, or if it is flagged so, to another with the same values. */
START_TEST(every_pair_comes_back) {
    static const char *const names[] = {"rho", "T", "P", "e", "s", "h"};
    static const size_t pairs[][2] = {{2, 5}, {2, 4}, {5, 4}, {2, 3}, {0, 5},
                                      {0, 3}, {0, 2}, {2, 1}, {1, 5}};
    eos_table *table = _i < 3 ? table_van_der_waals(40, 0.6) : table_bundled("water", NULL);
    eos_plan_options options = EQUILIBRIUM(.method = methods[_i < 3 ? _i : 2 * (_i - 3)]);
    static double all[VARIABLES * POINTS], in[2 * POINTS], out[2 * POINTS],
        again[VARIABLES * POINTS];
    uint32_t flags[POINTS], unused[POINTS];
    draw(table, options, all, 7 + (uint64_t)_i);
    options.get = "rho,T,P,e,s,h";
    eos_plan *forward = backend_plan(table, options);
    for (size_t p = 0; p < (_i < 3 ? COUNT(pairs) : 5); p++) {
        char given[16];
        snprintf(given, sizeof given, "%s,%s", names[pairs[p][0]], names[pairs[p][1]]);
        for (size_t i = 0; i < 2; i++)
            memcpy(in + i * POINTS, all + pairs[p][i] * POINTS, POINTS * sizeof *in);
        options.given = given, options.get = "rho,T";
        evaluate(table, options, in, out, flags);
        backend_eval(forward, POINTS, out, NULL, again, unused);
        for (size_t k = 0; k < POINTS; k++) {
            assert_that(!(flags[k] & ~(EOS_FLAG_MULTIPLE_ROOTS | EOS_FLAG_UNSTABLE)),
                        "%s at %.17g, %.17g: flags %u", given, all[k], all[POINTS + k], flags[k]);
            /* The last bit of a liquid's density is worth its bulk modulus in P. */
            for (size_t i = 0; i < 2; i++) {
                const double size = _i < 3 ? 10 : pairs[p][i] == 2 ? 2e6 * all[k] : 1e6;
                const double miss = again[pairs[p][i] * POINTS + k] - in[i * POINTS + k];
                assert_that(fabs(miss) <= 3e-11 * (size + fabs(in[i * POINTS + k])),
                            "%s at %.17g, %.17g misses by %g", given, all[k], all[POINTS + k],
                            miss);
            }
            assert_that(flags[k] || (fabs(out[k] / all[k] - 1) < 1e-3 &&
                                     fabs(out[POINTS + k] / all[POINTS + k] - 1) < 1e-6),
                        "%s at %.17g, %.17g gives %.17g, %.17g", given, all[k], all[POINTS + k],
                        out[k], out[POINTS + k]);
        }
    }
    eos_plan_destroy(forward);
    eos_table_destroy(table);
}
END_TEST

/* Along an isotherm, h falls through the mixture and rises again in the liquid. */
START_TEST(a_fine_scan_agrees_on_the_flags) {
    enum { STEPS = 4000 };
    eos_table *table = table_van_der_waals(40, 0.6);
    eos_plan *forward = backend_plan(table, EQUILIBRIUM(.method = methods[_i], .get = "h"));
    double in[2 * POINTS], rho[POINTS];
    static double line[2 * STEPS], h[STEPS];
    static uint32_t flags[POINTS], unused[STEPS];
    uint64_t seed = 11;
    for (size_t k = 0; k < POINTS; k++)
        in[k] = 0.62 + 0.13 * floor(10.0 * (double)k / POINTS),
        in[POINTS + k] = test_uniform(&seed, -6, 12);
    evaluate(table, EQUILIBRIUM(.method = methods[_i], .given = "T,h", .get = "rho"), in, rho,
             flags);
    size_t kinds[3] = {0};
    for (size_t k = 0; k < POINTS; k++) {
        for (size_t i = 0; i < STEPS; i++)
            line[i] = 0.01 + 2.49 * (double)i / (STEPS - 1), line[STEPS + i] = in[k];
        if (k == 0 || in[k] != in[k - 1])
            backend_eval(forward, STEPS, line, NULL, h, unused);
        size_t roots = 0;
        double lowest = NAN;
        for (size_t i = STEPS - 1; i > 0; i--)
            if ((h[i] > in[POINTS + k]) != (h[i - 1] > in[POINTS + k]))
                roots++, lowest = line[i];
        const uint32_t expected = roots == 0  ? EOS_FLAG_NO_ROOT
                                  : roots > 1 ? EOS_FLAG_MULTIPLE_ROOTS
                                              : 0;
        assert_that(flags[k] == expected && (roots == 0 || fabs(rho[k] - lowest) < 1e-3),
                    "at %g, %g: %zu roots from %g, but %g with flags %u", in[k], in[POINTS + k],
                    roots, lowest, rho[k], flags[k]);
        kinds[roots < 2 ? roots : 2]++;
    }
    ck_assert(kinds[0] > 10 && kinds[1] > 10 && kinds[2] > 10);
    eos_plan_destroy(forward);
    eos_table_destroy(table);
}
END_TEST

/* Also that nothing traps, whatever is given. */
START_TEST(the_bits_are_those_of_the_scalar_code) {
    static const char *const givens[] = {"rho,T", "P,h", "rho,e", "h,s", "P,T", "P,quality"};
    static const double odd[] = {NAN, 0, -3, 1e-300, 1e300, -1e300, INFINITY};
    eos_table *table = table_van_der_waals(16, 0.6);
    const eos_plan_options options =
        EQUILIBRIUM(.method = methods[_i % 3], .given = givens[_i / 3], .floor = "P=0.2",
                    .get = "rho,T,P,g,cs,safe:cs,cp,quality",
                    .outside = _i % 2 ? "extrapolate" : NULL);
    static double in[2 * POINTS], out[8 * POINTS], expected[8 * POINTS];
    uint32_t flags[POINTS], expected_flags[POINTS];
    uint64_t seed = 5;
    for (size_t k = 0; k < 2 * POINTS; k++)
        in[k] = test_random(&seed) % 12 ? test_uniform(&seed, -0.5, k < POINTS ? 3 : 6)
                                        : odd[test_random(&seed) % COUNT(odd)];
    eos_plan_options scalar = options;
    scalar.device = "cpu:scalar";
    eos_plan *plan;
    assert_ok(eos_plan_create(&plan, table, &scalar));
    feclearexcept(FE_ALL_EXCEPT);
    inline_eval(plan, POINTS, in, NULL, expected, expected_flags);
    ck_assert_int_eq(fetestexcept(FE_INVALID | FE_DIVBYZERO), 0);
    evaluate(table, options, in, out, flags);
    for (size_t k = 0; k < 8 * POINTS; k++)
        assert_that(same_bits(out[k], expected[k]) &&
                        flags[k % POINTS] == expected_flags[k % POINTS],
                    "output %zu at %g, %g: %a, not %a", k / POINTS, in[k % POINTS],
                    in[POINTS + k % POINTS], out[k], expected[k]);
    eos_plan_destroy(plan);
    eos_table_destroy(table);
}
END_TEST

/* IAPWS-95 gives 998.20715 kg/m^3 and 1482.346 m/s for the glass, and boils at 373.1243 K. */
START_TEST(water_is_in_equilibrium_by_default) {
    eos_table *water = table_bundled("water", _i ? "cgs" : NULL);
    const double P = _i ? 1013250 : 101325, speed = _i ? 100 : 1;
    const answer glass =
        ask(water, OPTIONS(.given = "P,T", .get = "rho,cs,safe:cs"), AT(P, 293.15));
    assert_answer(glass, _i ? 0.99820715 : 998.20715, 1e-5, "ok");
    assert_close(glass.out[1], 1482.346 * speed, 1e-4);
    assert_close(glass.out[2], 1482.346 * speed, 1e-3);
    assert_answer(ask(water, OPTIONS(.given = "P,quality", .get = "T"), AT(P, 0.5)), 373.1243, 1e-6,
                  "ok");
    eos_table_destroy(water);
}
END_TEST

/* What a program could ask of the table without its curve, it still can. */
START_TEST(a_default_makes_no_question_impossible) {
    eos_table *water = table_bundled("water", NULL);
    const eos_plan_options asked[] = {OPTIONS(.method = "nearest"), OPTIONS(.get = "dcs/dT"),
                                      OPTIONS(.given = "rho,cs")};
    for (size_t i = 0; i < COUNT(asked); i++) {
        eos_plan_options other = asked[i];
        other.phases = "as-given";
        ck_assert(same_bits(ask(water, asked[i], AT(100, 500)).out[0],
                            ask(water, other, AT(100, 500)).out[0]));
        eos_plan *plan;
        other.phases = "equilibrium";
        assert_fails(eos_plan_create(&plan, water, &other), EOS_ERROR_QUESTION,
                     "phase equilibrium");
    }
    eos_plan *plan;
    assert_ok(eos_plan_create(&plan, water, NULL));
    eos_view view;
    assert_ok(eos_plan_view(plan, &view));
    const eos_shape shape = {2, 4, 0};
    ck_assert(eos_view_shape(&view).uses == 0 && eos_view_shape(&view).outputs == 4);
    uint64_t seed = 1;
    for (size_t k = 0; k < POINTS; k++) {
        const double in[] = {k % 50    ? somewhere_on(eos_table_axis(water, 0), &seed)
                             : k % 100 ? -1
                                       : NAN,
                             somewhere_on(eos_table_axis(water, 1), &seed)};
        double fixed[4], batch[4];
        uint32_t flags;
        batch_eval(plan, 1, in, NULL, batch, &flags);
        ck_assert_uint_eq(eos_view_eval_as(&view, shape, in, fixed), flags);
        for (size_t i = 0; i < 4; i++)
            assert_that(same_bits(fixed[i], batch[i]), "output %zu at %g, %g", i, in[0], in[1]);
    }
    eos_plan_destroy(plan);
    eos_table_destroy(water);
}
END_TEST

START_TEST(a_set_may_hold_a_fluid_beside_a_table) {
    eos_table *tables[] = {table_bundled("ideal-gas", NULL), table_bundled("water", NULL)};
    const int32_t ids[] = {7, 3};
    const eos_plan_options options = backend_options(OPTIONS(.given = "P,T", .get = "rho"));
    eos_plan *plan;
    assert_ok(eos_plan_create_set(&plan, 2, (const eos_table *const *)tables, ids, &options));
    double rho[2];
    uint32_t flags[2];
    backend_eval(plan, 2, AT(101325, 101325, 293.15, 293.15), ids, rho, flags);
    assert_close(rho[0], 101325 / (287.05 * 293.15), 1e-9);
    assert_close(rho[1], 998.20715, 1e-5);
    eos_plan_destroy(plan);
    eos_table_destroy(tables[0]);
    eos_table_destroy(tables[1]);
}
END_TEST

START_TEST(what_a_table_lacks_is_named) {
    eos_plan *plan;
    eos_table *hot = table_van_der_waals(12, 1.2), *cool = table_van_der_waals(12, 0.7);
    assert_fails(eos_plan_create(&plan, hot, &EQUILIBRIUM()), EOS_ERROR_QUESTION,
                 "the isotherm has no loop, and the table stores no curve");
    assert_fails(eos_plan_create(&plan, cool, &EQUILIBRIUM(.given = "h,quality")),
                 EOS_ERROR_QUESTION, "with P or T");
    assert_fails(eos_plan_create(&plan, cool, &OPTIONS(.phases = "mixed")), EOS_ERROR_ARGUMENT,
                 "as-given");
    eos_table_destroy(hot);
    eos_table_destroy(cool);
}
END_TEST

/* With its own curve, and with one constructed from its loops. */
START_TEST(aluminium_has_flat_isotherms_and_a_sound_speed) {
    eos_table *own = table_published("sesame-binary/93270littlebin", OPEN()), *bare;
    eos_table_data data = {sizeof data,
                           2,
                           LIST(*eos_table_axis(own, 0), *eos_table_axis(own, 1)),
                           2,
                           LIST(*eos_table_field(own, 0), *eos_table_field(own, 1)),
                           .order = EOS_ORDER_FORTRAN};
    assert_ok(eos_table_create(&bare, &data));
    double in[2 * POINTS], out[2][3 * POINTS];
    uint32_t flags[POINTS];
    uint64_t seed = 2;
    for (size_t k = 0; k < POINTS; k++)
        in[k] = test_uniform(&seed, 0.1, 0.5),
        in[POINTS + k] = 195.0 * floor(30.0 * (double)k / POINTS);
    for (size_t i = 0; i < 2; i++) {
        evaluate(i ? bare : own, EQUILIBRIUM(.method = methods[_i], .get = "P,cs,quality"), in,
                 out[i], flags);
        for (size_t k = 0; k < POINTS; k++)
            assert_that(flags[k] == 0 && out[i][k] > 0 && out[i][POINTS + k] > 0 &&
                            out[i][2 * POINTS + k] > 0 && out[i][2 * POINTS + k] < 1 &&
                            (k % 10 == 0 || out[i][k] == out[i][k - 1]),
                        "table %zu at %g, %g", i, in[k], in[POINTS + k]);
    }
    for (size_t k = POINTS / 2; k < POINTS; k++)
        assert_close(out[1][k], out[0][k], 0.25);
    /* By default it keeps its loops. */
    ck_assert_double_lt(ask(own, OPTIONS(.get = "P"), AT(1, 1000)).out[0], 0);
    eos_table_destroy(own);
    eos_table_destroy(bare);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    backend_select(variant);
    tcase_add_loop_test(tests, the_bits_are_those_of_the_scalar_code, 0, 18);
    tcase_add_test(tests, a_set_may_hold_a_fluid_beside_a_table);
    /* The rest makes many plans, and the other back ends have been shown to have the same bits. */
    if (!backend_is_fast())
        return;
    tcase_add_loop_test(tests, the_construction_is_maxwells, 0, 3);
    tcase_add_test(tests, inside_the_curve_the_lever_rule_holds);
    tcase_add_loop_test(tests, every_pair_comes_back, 0, 5);
    tcase_add_loop_test(tests, a_fine_scan_agrees_on_the_flags, 0, 3);
    tcase_add_loop_test(tests, water_is_in_equilibrium_by_default, 0, 2);
    tcase_add_test(tests, a_default_makes_no_question_impossible);
    tcase_add_test(tests, what_a_table_lacks_is_named);
    if (getenv("EOS_REAL_TABLES"))
        tcase_add_loop_test(tests, aluminium_has_flat_isotherms_and_a_sound_speed, 0, 2);
}
