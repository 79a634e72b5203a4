/* Formulas against their definitions, written out here with the C library's functions. */
#include "formula_cases.h"

#include <eos/inline.h>

#include <stdio.h>
#include <stdlib.h>

static double ideal_pressure(double rho, double e) {
    return 0.4 * rho * e;
}

static double stiffened_pressure(double rho, double e) {
    return 1.35 * rho * (e + 1167e3) - 2.35e9;
}

static double us_up_pressure(double rho, double e) {
    const double x = 1 - 2700 / rho, s = x > 0 ? 1.4 : 0;
    const double P_H = 2700 * 5300.0 * 5300 * x / pow(1 - s * x, 2);
    return P_H + 2700 * 2 * (e - P_H * x / (2 * 2700));
}

static double jwl_pressure(double rho, double e) {
    const double V = 1600 / rho;
    return 3.7e11 * (1 - 0.3 / (4.2 * V)) * exp(-4.2 * V) +
           3.2e9 * (1 - 0.3 / (0.95 * V)) * exp(-0.95 * V) + 0.3 * rho * e;
}

static double tillotson_pressure(double rho, double e) {
    const double eta = rho / 2700, mu = eta - 1, z = 1 / eta - 1;
    const double b = 1.3 / (e / (1.6e7 * eta * eta) + 1);
    const double solid = (0.5 + b) * rho * e + 1.8e10 * mu + 1.7e10 * mu * mu;
    if (mu >= 0 || e <= 3.5e6)
        return solid;
    const double gas = 0.5 * rho * e + (b * rho * e + 1.8e10 * mu * exp(-4 * z)) * exp(-5 * z * z);
    return e >= 1.8e7 ? gas : ((e - 3.5e6) * gas + (1.8e7 - e) * solid) / (1.8e7 - 3.5e6);
}

/* By the midpoint rule in ln rho, extrapolated from two step sizes. */
static double isentrope(double (*pressure)(double, double), double to) {
    double ends[2];
    for (int fine = 0; fine < 2; fine++) {
        const int steps = 4000 << fine;
        const double h = log(to / 2700) / steps;
        double e = 0;
        for (int i = 0; i < steps; i++) {
            const double rho = 2700 * exp(i * h), middle = rho * exp(h / 2);
            e += h * pressure(middle, e + h / 2 * pressure(rho, e) / rho) / middle;
        }
        ends[fine] = e;
    }
    return (4 * ends[1] - ends[0]) / 3;
}

static double cold_energy(int which, double rho) {
    switch (which) {
    case 0:
        return 0;
    case 1:
        return 1e9 / rho - 1167e3;
    case 2:
        return isentrope(us_up_pressure, rho) - 900 * 300 * exp(2 * (1 - 2700 / rho));
    case 3:
        return (3.7e11 / 4.2 * exp(-4.2 * 1600 / rho) + 3.2e9 / 0.95 * exp(-0.95 * 1600 / rho)) /
               1600;
    default:
        return rho > 2700 ? isentrope(tillotson_pressure, rho) : 0;
    }
}

static const struct {
    const char *text;
    double (*pressure)(double rho, double e);
    double cv, low, high; /* the densities to try */
} cases[] = {{AIR, ideal_pressure, 717.6, 1e-6, 1e5},
             {STIFF_WATER, stiffened_pressure, 1816, 10, 1e4},
             {METAL, us_up_pressure, 900, 1500, 8000},
             {EXPLOSIVE, jwl_pressure, 1000, 1, 5000},
             {ROCK, tillotson_pressure, 790, 100, 2.6e5}};

static answer at(const eos_plan *plan, double a, double b) {
    answer result = {{0}, ""};
    uint32_t flags;
    backend_eval(plan, 1, AT(a, b), NULL, result.out, &flags);
    eos_plan_describe_flags(plan, flags, result.flags, sizeof result.flags);
    return result;
}

static double between(uint64_t *seed, double low, double high) {
    return exp(test_uniform(seed, log(low), log(high)));
}

START_TEST(values_and_slopes_follow_the_definition) {
    eos_table *table = table_in(cases[_i].text, NULL);
    eos_plan *forward = backend_plan(table, OPTIONS(.get = "e,P,Ks,gruneisen,KT,dP/drho,cv,cp"));
    eos_plan *by_e = backend_plan(table, OPTIONS(.given = "rho,e", .get = "T,P,dP/drho,dT/drho"));
    double (*const P)(double, double) = cases[_i].pressure;
    uint64_t seed = 1;
    for (int k = 0; k < 40; k++) {
        const double rho = between(&seed, cases[_i].low, cases[_i].high);
        const double T = between(&seed, 100, 1e5), heat = cases[_i].cv * T;
        const answer got = at(forward, rho, T), back = at(by_e, rho, got.out[0]);
        const double e = got.out[0], cold = cold_energy(_i, rho);
        ck_assert_double_eq_tol(e, cold + heat, 1e-9 * (fabs(cold) + heat));
        assert_close(got.out[1], P(rho, e), 1e-11);
        assert_close(back.out[0], T, 1e-10);
        assert_close(back.out[1], P(rho, e), 1e-11);

        const double d = 1e-6 * rho, de = 1e-6 * (fabs(e) + heat);
        const double by_rho = (P(rho + d, e) - P(rho - d, e)) / (2 * d);
        const double by_energy = (P(rho, e + de) - P(rho, e - de)) / (2 * de);
        const answer up = at(forward, rho + d, T), down = at(forward, rho - d, T);
        const double isothermal = (up.out[1] - down.out[1]) / (2 * d);
        const double warming = (up.out[0] - down.out[0]) / (2 * d);
        assert_close(got.out[2], rho * by_rho + P(rho, e) / rho * by_energy, 1e-5);
        assert_close(got.out[3], by_energy / rho, 1e-5);
        assert_close(got.out[4], rho * isothermal, 1e-5);
        assert_close(got.out[5], isothermal, 1e-5);
        assert_close(got.out[6], cases[_i].cv, 0);
        assert_close(
            got.out[7],
            cases[_i].cv * (1 + (P(rho, e) / rho / rho - warming) * by_energy / isothermal), 1e-5);
        assert_close(back.out[2], by_rho, 1e-5);
        ck_assert_double_eq_tol(back.out[3] * cases[_i].cv, -warming,
                                1e-5 * (fabs(warming) + heat / rho));
        ck_assert_str_eq(got.flags, got.out[2] < 0 ? "unstable" : "ok");
    }
    eos_plan_destroy(by_e);
    eos_plan_destroy(forward);
    eos_table_destroy(table);
}
END_TEST

/* T ds = de - P / rho^2 drho. */
START_TEST(entropy_obeys_the_first_law) {
    eos_table *table = table_in(cases[_i].text, NULL);
    eos_plan *plan = backend_plan(table, OPTIONS(.get = "s,e,P"));
    const double rho = 3000, T = 2000, d = 1e-6;
    const answer up = at(plan, rho * (1 + d), T * (1 + 3 * d)), here = at(plan, rho, T),
                 down = at(plan, rho * (1 - d), T * (1 - 3 * d));
    assert_close(T * (up.out[0] - down.out[0]), up.out[1] - down.out[1] - here.out[2] * 2 * d / rho,
                 1e-7);
    assert_answer(ask(table, OPTIONS(.given = "rho,s", .get = "T"), AT(rho, here.out[0])), T, 1e-13,
                  "ok");
    assert_answer(ask(table, OPTIONS(.given = "s,T", .get = "rho"), AT(here.out[0], T)), rho, 1e-13,
                  "ok");
    eos_plan_destroy(plan);
    eos_table_destroy(table);
}
END_TEST

/* A state lies between the lowest root and the highest, and is the root if no other is flagged. */
START_TEST(pressure_is_inverted) {
    eos_table *table = table_in(cases[_i].text, NULL);
    eos_plan *forward = backend_plan(table, OPTIONS(.get = "P,KT"));
    for (int along_rho = 0; along_rho < 2; along_rho++) {
        eos_plan_options options =
            OPTIONS(.given = along_rho ? "T,P" : "rho,P", .get = along_rho ? "rho,P" : "T,P");
        eos_plan *low = backend_plan(table, options);
        options.root = "high";
        eos_plan *high = backend_plan(table, options);
        uint64_t seed = 2;
        for (int k = 0; k < (backend_is_fast() ? 300 : 60); k++) {
            const double rho = between(&seed, cases[_i].low, cases[_i].high);
            const double T = between(&seed, 100, 1e5), sought = along_rho ? rho : T;
            const answer state = at(forward, rho, T);
            if (along_rho && state.out[1] <= 0)
                continue;
            const answer a = at(low, along_rho ? T : rho, state.out[0]),
                         b = at(high, along_rho ? T : rho, state.out[0]);
            assert_that(a.out[0] <= sought * (1 + 1e-8) && b.out[0] >= sought * (1 - 1e-8),
                        "%g is not from %g to %g, at %g, %g", sought, a.out[0], b.out[0], rho, T);
            assert_that(!strcmp(a.flags, a.out[0] == b.out[0] ? "ok" : "multiple-roots"), "%s",
                        a.flags);
            assert_that(fabs(a.out[1] - state.out[0]) < 1e-13 * (fabs(state.out[0]) + 1e10) &&
                            fabs(b.out[1] - state.out[0]) < 1e-13 * (fabs(state.out[0]) + 1e10),
                        "%.17g and %.17g miss %.17g", a.out[1], b.out[1], state.out[0]);
        }
        eos_plan_destroy(low);
        eos_plan_destroy(high);
    }
    eos_plan_destroy(forward);
    eos_table_destroy(table);
}
END_TEST

/* The variables of a state, by their place in VARIABLES. Tillotson's formula has the first five. */
#define VARIABLES "rho,T,P,e,h,s,a,g"
enum { RHO, TEMPERATURE, PRESSURE, ENERGY, ENTHALPY, ENTROPY, HELMHOLTZ, GIBBS };

static void assert_pair_is_solved(const eos_table *table, const eos_plan *forward, int which,
                                  const int *pair) {
    static const char *const names[] = {"rho", "T", "P", "e", "h", "s", "a", "g"};
    char given[16];
    snprintf(given, sizeof given, "%s,%s", names[pair[0]], names[pair[1]]);
    eos_plan *plans[] = {
        backend_plan(table, OPTIONS(.given = given, .get = "rho,T")),
        backend_plan(table, OPTIONS(.given = given, .get = "rho,T", .root = "high"))};
    const bool is_vague = !strcmp(given, "h,e") || !strcmp(given, "T,h");
    uint64_t seed = 7;
    for (int k = 0; k < (getenv("EOS_LONG_TESTS") ? 20000 : backend_is_fast() ? 60 : 10); k++) {
        const double rho =
            between(&seed, k % 2 ? cases[which].low : cases[which].low / 1e3, cases[which].high);
        const double T = between(&seed, 10, 1e6), heat = cases[which].cv * T;
        const answer state = at(forward, rho, T);
        answer found[2];
        for (int high = 0; high < 2; high++) {
            found[high] = at(plans[high], state.out[pair[0]], state.out[pair[1]]);
            const answer back = at(forward, found[high].out[0], found[high].out[1]);
            const double size =
                fabs(back.out[ENERGY]) + fabs(back.out[PRESSURE] / back.out[RHO]) + heat + 1e8;
            const double sizes[] = {
                rho,        T,         size * fmax(back.out[RHO], cases[which].low),
                size,       size,      1e5,
                100 * size, 100 * size};
            for (int i = 0; i < 2; i++)
                assert_that(fabs(back.out[pair[i]] - state.out[pair[i]]) <=
                                    1e-11 * sizes[pair[i]] &&
                                !strstr(found[high].flags, "no-root"),
                            "%s at %.17g, %.17g: %.17g for %.17g, %s", given, rho, T,
                            back.out[pair[i]], state.out[pair[i]], found[high].flags);
        }
        const int along = pair[0] == TEMPERATURE ? RHO : TEMPERATURE;
        const double own = state.out[along], low = found[0].out[along], high = found[1].out[along];
        const bool is_one = strcmp(found[0].flags, "multiple-roots") != 0;
        assert_that(
            (low <= own * (1 + 1e-3) && high >= own * (1 - 1e-3) && (low == high || !is_one)) ||
                (is_vague && rho < 1000),
            "%s at %.17g, %.17g: from %g to %g, %s", given, rho, T, low, high, found[0].flags);
    }
    eos_plan_destroy(plans[0]);
    eos_plan_destroy(plans[1]);
}

/* Both roots give the pair back, and the state that it came from lies between them. A dilute
 * gas has a whole range of roots for h with e or T, to rounding. */
START_TEST(every_pair_is_solved) {
    static const int pairs[][2] = {
        {RHO, ENTHALPY},     {PRESSURE, ENTHALPY},     {ENERGY, PRESSURE},
        {ENTHALPY, ENERGY},  {TEMPERATURE, ENTHALPY},  {PRESSURE, ENTROPY},
        {ENTHALPY, ENTROPY}, {ENTROPY, ENERGY},        {RHO, HELMHOLTZ},
        {RHO, GIBBS},        {TEMPERATURE, HELMHOLTZ}, {TEMPERATURE, GIBBS}};
    eos_table *table = table_in(cases[_i].text, NULL);
    const bool has_entropy = cases[_i].pressure != tillotson_pressure;
    eos_plan *forward =
        backend_plan(table, OPTIONS(.get = has_entropy ? VARIABLES : "rho,T,P,e,h"));
    /* In a gas h follows from T, and in an ideal one so does e. */
    for (size_t k = 0; k < (has_entropy ? COUNT(pairs) : 5); k++)
        if (!(k == 3 && _i == 0) && !(k == 4 && _i <= 1))
            assert_pair_is_solved(table, forward, _i, pairs[k]);
    eos_plan_destroy(forward);
    eos_table_destroy(table);
}
END_TEST

/* dg = dP / rho - s dT, da = P / rho^2 drho - s dT, and dh = T ds + dP / rho. */
START_TEST(potentials_have_their_slopes) {
    eos_table *table = table_in(cases[_i].text, _i % 2 ? "s=kJ/kg/K" : NULL);
    const double rho = 3000, T = 2000, unit = _i % 2 ? 1e3 : 1;
    const answer state = ask(table, OPTIONS(.get = VARIABLES), AT(rho, T));
    const double P = state.out[PRESSURE], s = state.out[ENTROPY] * unit, h = state.out[ENTHALPY];
    assert_close(state.out[HELMHOLTZ], state.out[ENERGY] - T * s, 1e-14);
    assert_close(state.out[GIBBS], h - T * s, 1e-14);
    const answer a = ask(table, OPTIONS(.get = "da/drho,da/dT"), AT(rho, T)),
                 g = ask(table, OPTIONS(.given = "P,T", .get = "dg/dP,dg/dT"), AT(P, T)),
                 by_h = ask(table, OPTIONS(.given = "P,h", .get = "ds/dP,ds/dh"), AT(P, h));
    assert_close(a.out[0], P / (rho * rho), 1e-12);
    assert_close(a.out[1], -s, 1e-12);
    assert_close(g.out[0], 1 / rho, 1e-12);
    assert_close(g.out[1], -s, 1e-12);
    assert_close(by_h.out[0] * unit, -1 / (rho * T), 1e-11);
    assert_close(by_h.out[1] * unit, 1 / T, 1e-11);
    eos_table_destroy(table);
}
END_TEST

/* The jump conditions, up to s x = 0.9997. */
START_TEST(us_up_gives_back_its_hugoniot) {
    eos_table *table = table_in(METAL, NULL);
    eos_plan *plan = backend_plan(table, OPTIONS(.given = "rho,e", .get = "P,T"));
    for (int k = 0; k <= 7; k++) {
        const double up = pow(10, k), Us = 5300 + 1.4 * up;
        assert_answer(at(plan, 2700 * Us / (Us - up), up * up / 2), 2700 * Us * up, 1e-10, "ok");
    }
    assert_answer(at(plan, 2700, 0), 0, 0, "ok");
    assert_close(at(plan, 2700, 0).out[1], 300, 1e-15);
    assert_answer(ask(table, OPTIONS(.get = "cs"), AT(2700, 300)), 5300, 1e-15, "ok");
    eos_plan_destroy(plan);
    eos_table_destroy(table);
}
END_TEST

START_TEST(points_outside_follow_the_policy) {
    eos_table *air = table_in(AIR, NULL), *metal = table_in(METAL, NULL),
              *rock = table_in(ROCK, NULL);
    assert_answer(ask(air, OPTIONS(.get = "P"), AT(1e-30, 1e20)), 287.04e-10, 1e-15, "ok");
    assert_answer(ask(air, OPTIONS(.get = "P"), AT(1, -5)), 0, 0, "below:T");
    assert_answer(ask(air, OPTIONS(.get = "dP/dT"), AT(1, -5)), 0, 0, "below:T");
    assert_answer(ask(air, OPTIONS(.get = "safe:cs"), AT(1, 0)), 1e-3, 1e-15, "ok");
    assert_answer(ask(air, OPTIONS(.get = "P", .outside = "nan"), AT(0, 5)), NAN, 0, "below:rho");
    assert_answer(ask(air, OPTIONS(.get = "P"), AT(NAN, 5)), NAN, 0, "bad-input");
    assert_answer(ask(air, OPTIONS(.given = "rho,e", .get = "T"), AT(1, -5)), 0, 0, "no-root");
    assert_answer(
        ask(air, OPTIONS(.given = "rho,e", .get = "P", .outside = "extrapolate"), AT(1, -5)), -2,
        1e-15, "no-root");
    assert_answer(ask(air, OPTIONS(.given = "P,T", .get = "rho", .outside = "error"), AT(-1, 300)),
                  NAN, 0, "no-root|error");
    assert_answer(ask(metal, OPTIONS(.get = "rho"), AT(1e4, 300)), 9450, 1e-7, "above:rho");
    assert_answer(ask(rock, OPTIONS(.get = "rho"), AT(INFINITY, 300)), 2.7e5, 0, "above:rho");
    const double top = ask(rock, OPTIONS(.get = "P"), AT(2.7e5, 300)).out[0];
    assert_answer(ask(rock, OPTIONS(.given = "P,T", .get = "rho"), AT(top, 300)), 2.7e5, 1e-15,
                  "ok");
    /* The cold rock's pressure is least at mu = -A / 2B. */
    assert_answer(ask(rock, OPTIONS(.given = "T", .get = "min(P)"), AT(0)),
                  -1.8e10 * 1.8e10 / (4 * 1.7e10), 1e-14, "ok");
    assert_answer(ask(rock, OPTIONS(.given = "P,T", .get = "rho"), AT(-1e10, 0)),
                  2700 * (1 - 1.8 / 3.4), 1e-12, "no-root");
    assert_answer(ask(metal, OPTIONS(.given = "rho", .get = "min(e)"), AT(2700)), -900 * 300, 0,
                  "ok");
    /* With too little enthalpy for its pressure, the metal has that pressure at T = 0. */
    const answer cold =
        ask(metal, OPTIONS(.given = "P,h", .get = "P,T,drho/dh,drho/dP,KT,rho"), AT(1e10, 0));
    assert_answer(cold, 1e10, 1e-14, "no-root");
    ck_assert(cold.out[1] == 0 && cold.out[2] == 0);
    assert_close(cold.out[3], cold.out[5] / cold.out[4], 1e-13);
    const answer edge = ask(metal, OPTIONS(.get = "P,h"), AT(3333, 0));
    assert_answer(ask(metal, OPTIONS(.given = "P,h", .get = "rho"), edge.out), 3333, 1e-14, "ok");
    assert_answer(ask(air, OPTIONS(.given = "P,h", .get = "T", .outside = "nan"), AT(-1, 3e5)), NAN,
                  0, "no-root");
    assert_answer(ask(air, OPTIONS(.given = "P,s", .get = "T"), AT(1, NAN)), NAN, 0, "bad-input");
    eos_table_destroy(air);
    eos_table_destroy(metal);
    eos_table_destroy(rock);
}
END_TEST

/* No input, however wild, gives a NaN or a sound speed of 0. */
START_TEST(every_point_has_an_answer) {
    static const char *const givens[] = {"rho,T", "rho,e", "rho,P", "P,T", "e,T", "rho,h",
                                         "P,h",   "P,e",   "P,s",   "h,s", "e,s", "T,g"};
    static const double wild[] = {-INFINITY, -1e300, -1, 0, 5e-324, 1e-30, 2700, 1e30, INFINITY};
    eos_table *table = table_in(cases[_i].text, NULL);
    for (size_t g = 0; g < COUNT(givens) - (cases[_i].pressure == tillotson_pressure ? 4 : 0);
         g++) {
        eos_plan *plan =
            backend_plan(table, OPTIONS(.given = givens[g], .get = "safe:cs,rho,T,P,e,cs,h"));
        for (size_t k = 0; k < COUNT(wild) * COUNT(wild); k++) {
            const answer got = at(plan, wild[k / COUNT(wild)], wild[k % COUNT(wild)]);
            for (size_t i = 0; i < 7; i++)
                assert_that(isfinite(got.out[i]) && got.out[0] > 0, "%s, point %zu: output %zu",
                            givens[g], k, i);
        }
        eos_plan_destroy(plan);
    }
    eos_table_destroy(table);
}
END_TEST

START_TEST(units_are_those_of_the_table) {
    eos_table *si = table_in(cases[_i].text, NULL),
              *other = table_in(cases[_i].text, "cgs,T=kK,P=GPa,e=kJ/g");
    const eos_plan_options options = OPTIONS(.given = "rho,P", .get = "T,e,cs,Ks,cv,dP/drho");
    const double factors[] = {1e3, 1e6, 1e3, 1e9, 1e3, 1e6};
    const answer a = ask(si, options, AT(3000, 1e11)), b = ask(other, options, AT(3, 100));
    for (size_t k = 0; k < COUNT(factors); k++)
        ck_assert_double_eq_tol(b.out[k] * factors[k], a.out[k], 1e-11 * (fabs(a.out[k]) + 1e3));
    eos_table_destroy(si);
    eos_table_destroy(other);
}
END_TEST

/* Beside a cubic table, through a block that has been moved, and by a fixed shape. */
START_TEST(a_set_holds_formulas_and_tables) {
    eos_variable axes[] = {VARIABLE("rho", 1, 2, 4), VARIABLE("T", 10, 20)},
                 P = VARIABLE("P", 10, 20, 20, 40, 40, 80);
    axes[0].units = "kg/m^3", axes[1].units = "K", P.units = "Pa";
    eos_table *tables[] = {table_of(2, axes, 1, &P), table_in(AIR, NULL)};
    const eos_plan_options options = backend_options(OPTIONS(.method = "cubic"));
    eos_plan *made, *plan;
    assert_ok(eos_plan_create_set(&made, 2, (const eos_table *const *)tables,
                                  (const int32_t[]){3, 7}, &options));
    const size_t size = eos_plan_block_size(made);
    void *block = malloc(size);
    assert_ok(eos_plan_export(made, block, size));
    assert_ok(eos_plan_attach(&plan, block, size, &OPTIONS(.device = options.device)));
    double out[3];
    uint32_t flags[3];
    backend_eval(plan, 3, AT(2, 2, 2, 20, 20, 20), (const int32_t[]){7, 3, 5}, out, flags);
    assert_close(out[0], 40 * 287.04, 1e-15);
    assert_close(out[1], 40, 0);
    ck_assert(!flags[0] && !flags[1] && flags[2] == EOS_FLAG_UNKNOWN_MATERIAL);
    eos_view view;
    assert_ok(eos_plan_view(plan, &view));
    const eos_shape shape = {2, 1, EOS_USES_CUBIC | EOS_USES_FORMULA};
    ck_assert(!eos_view_fits(&view, (eos_shape){2, 1, EOS_USES_CUBIC}));
    if (strcmp(options.device, "cuda") != 0) {
        ck_assert_uint_eq(eos_view_eval_material_as(&view, shape, 7, AT(2, 20), &out[1]), 0);
        assert_close(out[1], out[0], 0);
    }
    eos_plan_destroy(plan);
    eos_plan_destroy(made);
    free(block);
    eos_table_destroy(tables[0]);
    eos_table_destroy(tables[1]);
}
END_TEST

START_TEST(a_refusal_names_the_cause) {
    static const char *const wrong[][2] = {
        {"formula:", "formula"},
        {"formula:perfect-gas", "\"perfect-gas\""},
        {"formula:ideal-gas,gamma=1.4", "parameter cv is missing"},
        {AIR ",R=287", "unknown parameter \"R\"; ideal-gas takes gamma, cv"},
        {AIR ",cv=718", "cv is given twice"},
        {"formula:ideal-gas,gamma=1,cv=718", "gamma is 1; it must be above 1"},
        {"formula:ideal-gas,gamma=1.4,cv=-1", "cv is -1; it must be positive"},
        {"formula:ideal-gas,gamma=nan,cv=1", "gamma is \"nan\""},
        {"formula:ideal-gas,gamma=1.4,cv=0.7 kJ", "cv is \"0.7 kJ\""},
        {"formula:ideal-gas,gamma=1,4,cv=718", "gamma is 1"},
        {"formula:ideal-gas,gamma=1.4,cv=1e300", "cv is 1e300"},
        {AIR ",T=300", "T=LOW:HIGH"},
        {METAL ",rho=1000:1e4", "range of rho ends beyond"},
        {"formula:us-up,rho0=2700,c0=5.3,s=1.4,gruneisen=2,cv=900,T0=300", "c0 must be above"},
        {"formula:tillotson,rho0=1,a=1,b=1,A=1,B=1,e0=1,e_iv=2,e_cv=1,alpha=5,beta=5,cv=1",
         "e_cv must be above e_iv"}};
    eos_table *table;
    for (size_t i = 0; i < COUNT(wrong); i++)
        assert_fails(eos_table_open(&table, wrong[i][0], NULL), EOS_ERROR_ARGUMENT, wrong[i][1]);

    eos_plan *plan;
    table = table_in(ROCK, NULL);
    assert_fails(eos_plan_create(&plan, table, &OPTIONS(.get = "g")), EOS_ERROR_NAME,
                 "not available for this formula");
    eos_table_destroy(table);
    table = table_in(AIR, NULL);
    assert_fails(eos_plan_create(&plan, table, &OPTIONS(.given = "T,h")), EOS_ERROR_QUESTION,
                 "do not fix the state");
    assert_fails(eos_plan_create(&plan, table, &OPTIONS(.given = "P,g")), EOS_ERROR_QUESTION,
                 "only with rho or T");

    /* Values that were changed must not be passed over for the formula. */
    eos_variable axes[] = {*eos_table_axis(table, 0), *eos_table_axis(table, 1)},
                 field = *eos_table_field(table, 0);
    field.values = eos_table_field(table, 1)->values;
    const eos_table_data data = {sizeof data, 2, axes, 1, &field, 1, eos_table_note(table, 0), 0};
    eos_table *changed;
    assert_ok(eos_table_create(&changed, &data));
    assert_fails(eos_plan_create(&plan, changed, NULL), EOS_ERROR_TABLE, "P is not the formula's");
    eos_table_destroy(changed);
    eos_table_destroy(table);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    backend_select(variant);
    tcase_add_loop_test(tests, values_and_slopes_follow_the_definition, 0, COUNT(cases));
    tcase_add_loop_test(tests, entropy_obeys_the_first_law, 0, COUNT(cases) - 1);
    tcase_add_loop_test(tests, pressure_is_inverted, 0, COUNT(cases));
    tcase_add_loop_test(tests, every_pair_is_solved, 0, COUNT(cases));
    tcase_add_loop_test(tests, potentials_have_their_slopes, 0, COUNT(cases) - 1);
    tcase_add_test(tests, us_up_gives_back_its_hugoniot);
    tcase_add_test(tests, points_outside_follow_the_policy);
    tcase_add_loop_test(tests, every_point_has_an_answer, 0, COUNT(cases));
    tcase_add_loop_test(tests, units_are_those_of_the_table, 0, COUNT(cases));
    tcase_add_test(tests, a_set_holds_formulas_and_tables);
    tcase_add_test(tests, a_refusal_names_the_cause);
}
