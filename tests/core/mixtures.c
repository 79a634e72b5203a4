/* Cells of several materials: against closed forms, and against cells built from a known state. */
#include "formula_cases.h"

#include <eos/mixture.h>

#include <stdio.h>
#include <stdlib.h>

static bool by_inline;

static eos_plan *mixture_of(size_t count, eos_table *const *tables, eos_plan_options options) {
    eos_plan *plan;
    options = backend_options(options);
    assert_ok(eos_plan_create_mixture(&plan, count, (const eos_table *const *)tables, &options));
    return plan;
}

static void destroy_all(size_t count, eos_table **tables) {
    for (size_t i = 0; i < count; i++)
        eos_table_destroy(tables[i]);
}

static uint32_t solve(const eos_plan *plan, const double *in, double *out) {
    uint32_t flags;
    if (by_inline)
        return inline_mixture(plan, in, out);
    batch_eval(plan, 1, in, NULL, out, &flags);
    return flags;
}

static double between(uint64_t *seed, double low, double high) {
    return exp(test_uniform(seed, log(low), log(high)));
}

/* By both rules they are an ideal gas, whose R and cv are the means by mass. */
START_TEST(ideal_gases_make_an_ideal_gas) {
    static const char *const givens[] = {"rho,e", "T,rho", "P,T"};
    const size_t count = (size_t[]){1, 2, 3, 16}[_i / 2];
    const bool partial = _i % 2;
    eos_table *gases[EOS_MAX_MIXED];
    double R[EOS_MAX_MIXED], cv[EOS_MAX_MIXED];
    for (size_t i = 0; i < count; i++) {
        char text[80];
        cv[i] = 300.0 * (double)(i + 1), R[i] = cv[i] * (double)(1 + i % 3) / 4;
        snprintf(text, sizeof text, "formula:ideal-gas,gamma=%g,cv=%g", 1 + R[i] / cv[i], cv[i]);
        gases[i] = table_in(text, NULL);
    }
    uint64_t seed = 4;
    for (size_t g = 0; g < COUNT(givens); g++) {
        eos_plan *plan = mixture_of(count, gases,
                                    OPTIONS(.given = givens[g],
                                            .get = "rho,T,P,e,h,cs,gruneisen,cv,rho1,e1,volume1",
                                            .mix = partial ? "partial-pressure" : NULL));
        for (int k = 0; k < 30; k++) {
            const double rho = between(&seed, 1e-12, 1e6), T = between(&seed, 1e-3, 1e9);
            double in[EOS_MAX_INPUTS], out[11], sum = 0, mean_R = 0, mean_cv = 0;
            for (size_t i = 0; i < count; i++) {
                sum += in[2 + i] = between(&seed, k % 2 ? 1e-20 : 0.1, 7);
                mean_R += in[2 + i] * R[i], mean_cv += in[2 + i] * cv[i];
            }
            mean_R /= sum, mean_cv /= sum;
            const double P = rho * mean_R * T, e = mean_cv * T, X = in[2] / sum;
            const double own = partial ? X * rho : P / (R[0] * T);
            const double expected[] = {rho,
                                       T,
                                       P,
                                       e,
                                       e + P / rho,
                                       sqrt((1 + mean_R / mean_cv) * P / rho),
                                       mean_R / mean_cv,
                                       mean_cv,
                                       own,
                                       cv[0] * T,
                                       X * rho / own};
            in[0] = g == 0 ? rho : g == 1 ? T : P;
            in[1] = g == 0 ? e : g == 1 ? rho : T;
            assert_that(solve(plan, in, out) == 0, "cell %d from %s is flagged", k, givens[g]);
            for (size_t i = 0; i < COUNT(expected); i++)
                assert_close(out[i], expected[i], 1e-13);
        }
        eos_plan_destroy(plan);
    }
    destroy_all(count, gases);
}
END_TEST

/* Wood's formula, with the bubbles held at the water's temperature, and so at 20 m/s by halves. The
 * speed is also the slope of P along an isentrope. Units must make no difference. */
START_TEST(bubbly_water_is_slower_than_water_or_air) {
    const char *units = _i ? "cgs,P=bar,e=kJ/g,T=kK" : NULL;
    const double density = _i ? 1e3 : 1, pressure = _i ? 1e5 : 1, energy = _i ? 1e6 : 1,
                 temperature = _i ? 1e3 : 1, speed = _i ? 1e3 : 1;
    eos_table *tables[] = {table_in(STIFF_WATER, units), table_in(AIR, units)};
    eos_plan *by_P = mixture_of(2, tables, OPTIONS(.given = "P,T", .get = "rho,e,cs,volume2")),
             *by_e = mixture_of(2, tables, OPTIONS(.given = "rho,e", .get = "P"));
    const double water = 1.0001e9 / (1.35 * 1816 * 300), air = 1e5 / (287.04 * 300);
    static const double shares[] = {1e-2, 0.1, 0.5, 0.9};
    for (size_t k = 0; k < COUNT(shares); k++) {
        const double share = shares[k], X[] = {(1 - share) * water, share * air}, rho = X[0] + X[1];
        double out[4], P[2];
        ck_assert_uint_eq(solve(by_P, AT(1e5 / pressure, 300 / temperature, X[0], X[1]), out), 0);
        assert_close(out[0] * density, rho, 1e-13);
        assert_close(out[3], share, 1e-13);
        assert_close(out[2] * speed, 1 / sqrt(rho * (share / 1e5 + (1 - share) / 2.35e9)), 3e-3);
        for (int side = 0; side < 2; side++) {
            const double d = side ? 1e-6 : -1e-6;
            solve(by_e, AT(out[0] * (1 + d), out[1] + 1e5 / rho * d / energy, X[0], X[1]),
                  &P[side]);
        }
        assert_close(out[2] * speed, sqrt((P[1] - P[0]) * pressure / (2e-6 * rho)), 1e-5);
    }
    eos_plan_destroy(by_P);
    eos_plan_destroy(by_e);
    destroy_all(2, tables);
}
END_TEST

typedef struct material {
    const char *path;
    double boils_from, boils_to, liquid; /* in K and kg/m^3; 0 if it does not boil */
    eos_table *table;
    eos_plan *forward, *inverse[2];
} material;

enum { HOT, COOL, VAPOUR, BOILING, REGIMES, MOST = 4 };

/* Draws a common P and T, and each material's rho and e there. Returns whether all have one. */
static bool draw_state(const material *const *list, size_t count, int regime, uint64_t *seed,
                       double *P, double *T, double own[][2]) {
    static const double ranges[][4] = {
        {1e10, 1e12, 2e4, 1e5}, {1e5, 1e11, 280, 3000}, {1e2, 1e7, 3000, 3e4}};
    const size_t boiler = regime == BOILING ? test_random(seed) % count : count;
    uint32_t flags = 0, all = 0;
    if (regime == BOILING) {
        const material *m = list[boiler];
        if (m->liquid == 0)
            return false;
        double out[5];
        *T = test_uniform(seed, m->boils_from, m->boils_to);
        own[boiler][0] = between(seed, 1, m->liquid);
        batch_eval(m->forward, 1, AT(own[boiler][0], *T), NULL, out, &all);
        *P = out[0], own[boiler][1] = out[1];
    } else {
        *P = between(seed, ranges[regime][0], ranges[regime][1]);
        *T = between(seed, ranges[regime][2], ranges[regime][3]);
    }
    for (size_t i = 0; i < count; i++, all |= flags)
        if (i != boiler)
            batch_eval(list[i]->inverse[test_random(seed) % 2], 1, AT(*P, *T), NULL, own[i],
                       &flags);
    return *P > 0 && !(all & ~EOS_FLAG_MULTIPLE_ROOTS);
}

/* out: T, P, and each material's rho. The checks are by each one's own forward lookup. */
static void assert_equilibrium(const material *const *list, size_t count, const double *in,
                               bool by_energy, const double *out) {
    double volume = 0, energy = 0, size = 0;
    for (size_t i = 0; i < count; i++) {
        double own[5];
        uint32_t flags;
        batch_eval(list[i]->forward, 1, AT(out[2 + i], out[0]), NULL, own, &flags);
        const double scale = fabs(own[0]) + fabs(own[2] * out[2 + i]) + fabs(own[3] * out[0]);
        assert_that(!flags && fabs(own[0] - out[1]) <= 2e-13 * scale, "%s has P = %.17g, not %.17g",
                    list[i]->path, own[0], out[1]);
        volume += in[2 + i] / out[2 + i];
        energy += in[2 + i] * own[1];
        size += in[2 + i] * (fabs(own[1]) + fabs(own[4] * out[0]));
    }
    assert_close(volume, 1 / in[0], 2e-13);
    assert_that(by_energy ? fabs(energy - in[1]) <= 1e-12 * size : out[0] == in[1],
                "%.17g is missed by %.17g at T = %.17g", in[1], energy, out[0]);
}

static void solve_built_cells(const material *const *list, size_t count, const char *method,
                              int cells) {
    static const char *const gets[] = {"T,P,rho1,rho2", "T,P,rho1,rho2,rho3",
                                       "T,P,rho1,rho2,rho3,rho4"};
    eos_table *tables[MOST];
    for (size_t i = 0; i < count; i++)
        tables[i] = list[i]->table;
    eos_plan *plans[2];
    for (int by_energy = 0; by_energy < 2; by_energy++)
        plans[by_energy] = mixture_of(count, tables,
                                      OPTIONS(.given = by_energy ? "rho,e" : "rho,T",
                                              .get = gets[count - 2], .method = method));
    uint64_t seed = 5;
    int built = 0;
    for (int k = 0; k < 4 * cells && built < cells; k++) {
        double P, T, own[MOST][2], in[2 + MOST], out[2 + MOST], sum = 0, volume = 0, energy = 0;
        if (!draw_state(list, count, k % REGIMES, &seed, &P, &T, own))
            continue;
        for (size_t i = 0; i < count; i++)
            sum += in[2 + i] = between(&seed, test_random(&seed) % 3 ? 0.01 : 1e-12, 1);
        for (size_t i = 0; i < count; i++) {
            in[2 + i] /= sum;
            volume += in[2 + i] / own[i][0];
            energy += in[2 + i] * own[i][1];
        }
        const bool by_energy = test_random(&seed) % 4 != 0;
        in[0] = 1 / volume, in[1] = by_energy ? energy : T;
        const uint32_t flags = solve(plans[by_energy], in, out);
        assert_that(!(flags & ~EOS_FLAG_MULTIPLE_ROOTS), "cell %d of %s, at P = %g, T = %g: %x", k,
                    list[0]->path, P, T, flags);
        assert_equilibrium(list, count, in, by_energy, out);
        built++;
    }
    ck_assert_int_eq(built, cells);
    eos_plan_destroy(plans[0]);
    eos_plan_destroy(plans[1]);
}

/* Every two and every three of the four, and all. */
static void solve_every_combination(material *all, const char *method, int cells) {
    for (material *m = all; m < all + MOST; m++) {
        if (!m->table) {
            char path[4096];
            snprintf(path, sizeof path, "%s/tables/%s", getenv("EOS_REAL_TABLES"), m->path);
            m->table = table_in(strchr(m->path, ':') ? m->path : path, "si");
        }
        assert_ok(eos_plan_create(
            &m->forward, m->table,
            &OPTIONS(.given = "rho,T", .get = "P,e,dP/drho,dP/dT,de/dT", .method = method)));
        for (int high = 0; high < 2; high++)
            assert_ok(eos_plan_create(&m->inverse[high], m->table,
                                      &OPTIONS(.given = "P,T", .get = "rho,e", .method = method,
                                               .root = high ? "high" : "low")));
    }
    for (unsigned chosen = 3; chosen < 1U << MOST; chosen++) {
        const material *list[MOST];
        size_t count = 0;
        for (size_t i = 0; i < MOST; i++)
            if (chosen >> i & 1)
                list[count++] = &all[i];
        if (count > 1)
            solve_built_cells(list, count, method, cells);
    }
    for (material *m = all; m < all + MOST; m++) {
        eos_plan_destroy(m->forward);
        eos_plan_destroy(m->inverse[0]);
        eos_plan_destroy(m->inverse[1]);
        eos_table_destroy(m->table);
    }
}

/* A van der Waals fluid, with its loops. */
static void looped(const double *at, double *f) {
    f[0] = 460 * at[1] * at[0] / (1 - at[0] / 1300) - 700 * at[0] * at[0];
    f[1] = 1400 * at[1] - 700 * at[0];
}

/* P is level from a tenth of the liquid's density to all of it. Its axes are T and rho. */
static void levelled(const double *at, double *f) {
    const double rho = at[1];
    f[0] = 300 * at[0] * fmin(rho, 100) + (rho > 1000 ? 3e6 * (rho - 1000) * rho / 1000 : 0);
    f[1] = 900 * at[0] + 1e6 * 100 / fmax(rho, 100);
}

static eos_table *table_of_fluid(formula *f, double densest, bool T_first) {
    double rho[40], T[20];
    uint64_t seed = 3;
    jittered_nodes(rho, 20, 1e-6, 90, true, &seed);
    jittered_nodes(rho + 20, 20, 100, densest, true, &seed);
    jittered_nodes(T, COUNT(T), 100, 2e5, true, &seed);
    eos_variable axes[2];
    axes[T_first] = (eos_variable){"rho", "kg/m^3", .values = rho, .count = COUNT(rho)};
    axes[!T_first] = (eos_variable){"T", "K", .values = T, .count = COUNT(T)};
    return table_from(2, axes, 2, LIST({"P", .units = "Pa"}, {"e", .units = "J/kg"}), f);
}

START_TEST(cells_of_loops_and_plateaus_are_solved) {
    material all[] = {{"loops", 300, 550, 900, .table = table_of_fluid(looped, 1299, false)},
                      {"plateaus", 300, 900, 1000, .table = table_of_fluid(levelled, 3e4, true)},
                      {.path = STIFF_WATER},
                      {.path = AIR}};
    solve_every_combination(all, _i ? "cubic" : "linear", backend_is_fast() ? 24 : 8);
}
END_TEST

START_TEST(cells_of_formulas_are_solved) {
    material all[] = {{.path = METAL}, {.path = EXPLOSIVE}, {.path = ROCK}, {.path = AIR}};
    solve_every_combination(all, NULL, 9);
}
END_TEST

START_TEST(cells_of_published_tables_are_solved) {
    material all[] = {{"sesame-binary/93270littlebin", 2500, 8000, .liquid = 2000},
                      {"swift/SESAME_iron_2140.txt", 2500, 8000, .liquid = 2000},
                      {"aneos-sesame/5-phase-water_NEW-SESAME-STD.TXT", 300, 640, .liquid = 900},
                      {.path = AIR}};
    solve_every_combination(all, NULL,
                            getenv("EOS_LONG_TESTS") ? 4000
                            : backend_is_fast()      ? 100
                                                     : 12);
}
END_TEST

START_TEST(a_material_alone_gives_its_own_answer) {
    eos_table *tables[] = {table_in(AIR, NULL), table_of_fluid(looped, 1299, false)};
    eos_plan_options options = OPTIONS(.given = "rho,e", .get = "T,P,cs,rho,e");
    eos_plan *own = backend_plan(tables[1], options);
    options.get = "T,P,cs,rho2,e2,volume2,volume1,rho1,e1";
    options.mix = _i ? "partial-pressure" : "equilibrium";
    eos_plan *plan = mixture_of(2, tables, options);
    uint64_t seed = 6;
    for (int k = 0; k < 50; k++) {
        const double in[] = {between(&seed, 1e-7, 2000), between(&seed, 1e4, 1e9), 0, 3};
        double out[9], expected[5];
        uint32_t flags;
        batch_eval(own, 1, in, NULL, expected, &flags);
        assert_that(solve(plan, in, out) == flags, "the flags of cell %d", k);
        for (size_t i = 0; i < COUNT(expected); i++)
            assert_that(same_bits(out[i], expected[i]), "output %zu of cell %d", i, k);
        assert_that(out[5] == 1 && out[6] == 0 && isnan(out[7]) && isnan(out[8]), "cell %d", k);
    }
    eos_plan_destroy(plan);
    eos_plan_destroy(own);
    destroy_all(2, tables);
}
END_TEST

/* Two stretched solids have only an equilibrium in tension. */
START_TEST(solids_share_a_tension) {
    eos_table *tables[] = {table_in(METAL, NULL), table_in(METAL, NULL)};
    eos_plan *plan = mixture_of(2, tables, OPTIONS(.given = "rho,e", .get = "P,rho1"));
    double out[2];
    ck_assert_uint_eq(solve(plan, AT(2600, 1e4, 1, 3), out), 0);
    assert_close(
        out[0], ask(tables[0], OPTIONS(.given = "rho,e", .get = "P"), AT(2600, 1e4)).out[0], 1e-11);
    assert_close(out[1], 2600, 1e-13);
    eos_plan_destroy(plan);

    /* A floor raises an output, also of a lone material, and leaves the state as it is. */
    plan = mixture_of(2, tables,
                      OPTIONS(.given = "rho,e", .get = "P,rho1", .floor = "P=0,cs=1,rho2=3e3",
                              .outside = "error"));
    for (int alone = 0; alone < 2; alone++) {
        ck_assert_uint_eq(solve(plan, AT(2600, 1e4, 1, alone ? 0 : 3), out), EOS_FLAG_FLOORED);
        assert_close(out[0], 0, 0);
        assert_close(out[1], 2600, 1e-13);
    }
    ck_assert_uint_eq(solve(plan, AT(2800, 1e4, 1, 3), out), 0);
    eos_plan_destroy(plan);
    destroy_all(2, tables);
}
END_TEST

START_TEST(a_bad_cell_is_flagged_and_harms_no_other) {
    enum { CELLS = 9 };
    static const double in[4][CELLS] = {{2, NAN, 2, 2, 2, 2, -1, 2, 2},
                                        {1e6, 1e6, 1e6, 1e6, 1e6, -1e9, 1e6, 1e6, 1e6},
                                        {1, 1, -1, INFINITY, 0, 1, 1, 1e308, 1},
                                        {1, 1, 2, 1, 0, 1, 1, 1e308, 1}};
    static const char *const policies[] = {"clamp", "nan", "error"};
    eos_table *tables[] = {table_in(AIR, NULL), table_in(AIR, NULL)};
    eos_plan *made =
        mixture_of(2, tables, OPTIONS(.given = "rho,e", .get = "P", .outside = policies[_i]));
    const size_t size = eos_plan_block_size(made);
    void *block = malloc(size);
    eos_plan *plan;
    assert_ok(eos_plan_export(made, block, size));
    assert_ok(eos_plan_attach(&plan, block, size, &OPTIONS(.device = eos_plan_device(made))));
    double P[CELLS];
    uint32_t flags[CELLS];
    batch_eval(plan, CELLS, (const double *)in, NULL, P, flags);
    const uint32_t error = _i == 2 ? EOS_FLAG_ERROR : 0;
    for (size_t k = 1; k < 5; k++)
        ck_assert(flags[k] == EOS_FLAG_BAD_INPUT && isnan(P[k]));
    ck_assert(flags[5] == (EOS_FLAG_NO_ROOT | error) && !isnan(P[5]) == (_i == 0));
    ck_assert((flags[6] & ~EOS_FLAG_NO_ROOT) == (EOS_FLAG_BELOW(0) | error));
    assert_close(P[0], 8e5, 1e-14);
    ck_assert(P[7] == P[0] && P[8] == P[0] && !flags[0] && !flags[7] && !flags[8]);

    eos_view view;
    assert_ok(eos_plan_view(plan, &view));
    ck_assert(!eos_view_fits(&view, eos_view_shape(&view)));
    ck_assert_uint_eq(eos_view_eval(&view, AT(2, 1e6, 1, 1), P), EOS_FLAG_WRONG_VIEW);
    eos_plan_destroy(plan);
    eos_plan_destroy(made);
    free(block);
    destroy_all(2, tables);
}
END_TEST

START_TEST(a_refusal_names_the_cause) {
    eos_table *tables[] = {table_in(AIR, NULL), table_in(AIR, "cgs"), table_b()};
    const eos_table *list[EOS_MAX_MIXED + 1] = {tables[0], tables[0]};
    eos_plan *plan;
#define REFUSED(count, status, words, ...)                                                         \
    assert_fails(eos_plan_create_mixture(&plan, count, list, &OPTIONS(__VA_ARGS__)), status, words)
    REFUSED(2, EOS_ERROR_ARGUMENT, "\"stir\"", .mix = "stir");
    REFUSED(2, EOS_ERROR_ARGUMENT, "\"extrapolate\"", .outside = "extrapolate");
    REFUSED(2, EOS_ERROR_QUESTION, "not \"rho,P\"", .given = "rho,P");
    REFUSED(2, EOS_ERROR_NAME, "floor: unknown name \"s\"", .floor = "s=0");
    REFUSED(2, EOS_ERROR_ARGUMENT, "two floors for P", .floor = "P=0,P=1");
    REFUSED(2, EOS_ERROR_NAME, "\"rho3\"", .get = "rho3");
    REFUSED(3, EOS_ERROR_ARGUMENT, "material 3: its table is NULL", .get = "P");
    REFUSED(0, EOS_ERROR_ARGUMENT, "at least one", .get = "P");
    REFUSED(17, EOS_ERROR_LIMIT, "at most 16", .get = "P");
    list[1] = tables[1];
    REFUSED(2, EOS_ERROR_UNITS, "material 2: rho is in \"g/cm^3\"", .get = "P");
    list[0] = tables[2];
    REFUSED(2, EOS_ERROR_QUESTION, "material 1: a mixture needs", .get = "P");
    assert_fails(eos_plan_create(&plan, tables[0], &OPTIONS(.mix = "equilibrium")),
                 EOS_ERROR_ARGUMENT, "only for a mixture");
    destroy_all(COUNT(tables), tables); /* NOLINT(bugprone-sizeof-expression) */
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    backend_select(variant);
    by_inline = strcmp(variant, "inline") == 0;
    tcase_add_loop_test(tests, ideal_gases_make_an_ideal_gas, 0, 8);
    tcase_add_loop_test(tests, bubbly_water_is_slower_than_water_or_air, 0, 2);
    tcase_add_loop_test(tests, cells_of_loops_and_plateaus_are_solved, 0, 2);
    tcase_add_test(tests, cells_of_formulas_are_solved);
    tcase_add_loop_test(tests, a_material_alone_gives_its_own_answer, 0, 2);
    tcase_add_test(tests, solids_share_a_tension);
    tcase_add_loop_test(tests, a_bad_cell_is_flagged_and_harms_no_other, 0, 3);
    tcase_add_test(tests, a_refusal_names_the_cause);
    if (getenv("EOS_REAL_TABLES"))
        tcase_add_test(tests, cells_of_published_tables_are_solved);
    else
        puts("skipped: the published tables need EOS_REAL_TABLES");
}
