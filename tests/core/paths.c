/* Paths, against closed forms and against measurement. */
#include "tables.h"

#include <stdio.h>
#include <stdlib.h>

enum { RHO, T, P, E, UP, US, NODES = 60 };

typedef struct rows {
    eos_path *path;
    size_t count, last;
    const double *of[US + 1];
    const uint32_t *flags;
} rows;

static rows follow(const eos_table *table, const char *kind, const char *from, const char *to,
                   eos_plan_options options) {
    rows r = {0};
    assert_ok(eos_path_create(&r.path, table, kind, from, to, 200, &options));
    for (size_t c = 0; eos_path_column(r.path, c); c++)
        r.of[c] = eos_path_column(r.path, c)->values;
    r.count = eos_path_column(r.path, 0)->count;
    r.last = r.count - 1;
    r.flags = eos_path_flags(r.path);
    return r;
}

static void assert_reached(const rows *r, size_t column, double value) {
    ck_assert_str_eq(eos_path_message(r->path), "");
    ck_assert_double_eq(r->of[column][r->last], value);
    for (size_t k = 0; k < r->count; k++)
        assert_that(r->flags[k] == 0, "row %zu has the flags %u", k, r->flags[k]);
}

static void gas(const double *at, double *f) {
    f[0] = at[0] * at[1];
    f[1] = 1.5 * at[1];
}

static void gas_by_pressure(const double *at, double *f) {
    f[0] = at[0] / at[1];
    f[1] = 1.5 * at[1];
}

static void gas_by_energy(const double *at, double *f) {
    f[0] = at[0] * at[1] / 1.5;
    f[1] = at[1] / 1.5;
}

static void gas_with_a_hole(const double *at, double *f) {
    gas(at, f);
    f[0] = at[0] > 5 && at[0] < 10 ? NAN : f[0];
}

static eos_table *table_over(const char *x, const char *y, const char *f, const char *g,
                             formula *law, double low, double high) {
    double nodes[NODES];
    uint64_t seed = 1;
    jittered_nodes(nodes, NODES, low, high, true, &seed);
    return table_from(
        2, LIST({x, .values = nodes, .count = NODES}, {y, .values = nodes, .count = NODES}), 2,
        LIST({.name = f}, {.name = g}), law);
}

/* The same gas on three pairs of axes, and as a formula. Each is exact in log space. */
static eos_table *gas_table(int kind) {
    eos_table *table = NULL;
    if (kind == 3)
        assert_ok(
            eos_table_open(&table, "formula:ideal-gas,gamma=1.6666666666666667,cv=1.5", NULL));
    return kind == 0   ? table_over("rho", "T", "P", "e", gas, 1e-3, 1e4)
           : kind == 1 ? table_over("P", "T", "rho", "e", gas_by_pressure, 1e-4, 1e7)
           : kind == 2 ? table_over("rho", "e", "P", "T", gas_by_energy, 1e-3, 1e4)
                       : table;
}

START_TEST(an_ideal_gas_has_its_four_curves) {
    eos_table *table = gas_table(_i);
    const eos_plan_options options = OPTIONS(.log = "rho,T,P,e");
    rows r = follow(table, "hugoniot", "rho=1,T=1", "P=1000", options);
    assert_reached(&r, P, 1000);
    for (size_t k = 0; k < r.count; k++) {
        const double p = r.of[P][k];
        assert_close(r.of[RHO][k], (4 * p + 1) / (p + 4), 1e-12);
        assert_close(r.of[US][k], sqrt((4 * p + 1) / 3), k ? 1e-10 : 1e-5);
        assert_close(r.of[UP][k], r.of[US][k] * (1 - 1 / r.of[RHO][k]), 1e-10);
        assert_that(k == 0 || p > r.of[P][k - 1], "row %zu turns back", k);
    }
    eos_path_destroy(r.path);
    r = follow(table, "isentrope", "rho=100,T=100", "rho=0.01", options);
    assert_reached(&r, RHO, 0.01);
    ck_assert_ptr_null(r.of[UP]);
    for (size_t k = 0; k < r.count; k++)
        assert_close(r.of[T][k], 100 * pow(r.of[RHO][k] / 100, 2 / 3.0), 1e-5);
    eos_path_destroy(r.path);
    for (int isobar = 0; isobar < 2; isobar++) {
        r = follow(table, isobar ? "isobar" : "isotherm", "rho=2,P=6", "density=0.5", options);
        assert_reached(&r, RHO, 0.5);
        for (size_t k = 0; k < r.count; k++)
            assert_close(r.of[T][k], isobar ? 6 / r.of[RHO][k] : 3, 1e-12);
        eos_path_destroy(r.path);
    }
    eos_table_destroy(table);
}
END_TEST

static void van_der_waals(const double *at, double *f) {
    f[0] = 8 * at[0] * at[1] / (3 - at[0]) - 3 * at[0] * at[0];
    f[1] = 4 * at[1] - 3 * at[0];
}

/* Neither T along the isobar nor P along the isotherm is monotone, but the density is. */
START_TEST(a_loop_is_followed_round) {
    eos_table *table = table_over("rho", "T", "P", "e", van_der_waals, 0.05, 2.5);
    const eos_plan_options options = OPTIONS(.method = _i / 2 ? "cubic" : NULL);
    const size_t looping = _i % 2 ? T : P;
    const rows r = _i % 2 ? follow(table, "isobar", "rho=2,P=0.4", "T=1.4", options)
                          : follow(table, "isotherm", "rho=0.1,T=0.85", "P=2", options);
    assert_reached(&r, looping, _i % 2 ? 1.4 : 2);
    size_t falls = 0;
    for (size_t k = 1; k < r.count; k++) {
        assert_close(r.of[T + P - looping][k], _i % 2 ? 0.4 : 0.85, 1e-12);
        const double ratio = pow(r.of[RHO][k] / r.of[RHO][k - 1], _i % 2 ? -1 : 1);
        assert_that(ratio > 1 && ratio < 1.05, "rho jumps by %g at row %zu", ratio, k);
        falls += r.of[looping][k] < r.of[looping][k - 1];
    }
    ck_assert_uint_gt(falls, 20);
    eos_path_destroy(r.path);
    eos_table_destroy(table);
}
END_TEST

/* P is 10 T from rho = 2 to 3, with sharp corners on either side. */
START_TEST(a_plateau_is_crossed) {
    eos_table *table = table_of(
        2, LIST(VARIABLE("rho", 1, 2, 3, 3.001), VARIABLE("T", 1, 4)), 2,
        LIST(VARIABLE("P", 5, 20, 10, 40, 10, 40, 50, 200), VARIABLE("e", 1, 4, 1, 4, 1, 4, 1, 4)));
    const rows r = follow(table, "isobar", "P=19,T=1", "T=3.8", OPTIONS());
    assert_reached(&r, T, 3.8);
    assert_close(r.of[RHO][r.last], 1, 1e-7);
    size_t on_it = 0;
    for (size_t k = 0; k < r.count; k++) {
        assert_close(r.of[P][k], 19, 1e-10);
        on_it += fabs(r.of[T][k] - 1.9) < 1e-10;
    }
    ck_assert_uint_gt(on_it, 15);
    eos_path_destroy(r.path);
    eos_table_destroy(table);
}
END_TEST

/* A solid that is at rest at rho = 1, T = 0, with a Grüneisen parameter of 2. Its T is small beside
 * the error of interpolating its cold curve, as a metal's is. */
static void solid(const double *at, double *f) {
    f[0] = pow(at[0], 4) - 1 + 2 * at[0] * at[1];
    f[1] = pow(at[0], 3) / 3 + 1 / at[0] - 4 / 3.0 + at[1];
}

static eos_table *solid_table(double coldest) {
    double rho[33];
    for (size_t i = 0; i < COUNT(rho); i++)
        rho[i] = 0.5 + (double)i / 16;
    return table_from(2,
                      LIST({"rho", .values = rho, .count = COUNT(rho)},
                           VARIABLE("T", coldest, 0.01, 0.1, 1, 100)),
                      2, LIST({.name = "P"}, {.name = "e"}), solid);
}

/* Where the jump condition meets that solid, whose P is linear in e. */
static double solid_hugoniot(double rho, double volume_ahead, const double *ahead) {
    double cold[2];
    solid(AT(rho, 0), cold);
    const double squeeze = volume_ahead - 1 / rho;
    return (cold[0] + 2 * rho * (ahead[1] - cold[1] + ahead[0] * squeeze / 2)) /
           (1 - rho * squeeze);
}

START_TEST(a_shock_may_start_on_the_cold_edge) {
    const double coldest = _i % 2 ? 1e-4 : 0;
    eos_table *table = solid_table(coldest);
    const rows r = follow(table, "hugoniot", _i % 2 ? "rho=1,T=1e-4" : "rho=1,T=0", "rho=1.5",
                          OPTIONS(.method = _i / 2 ? "cubic" : NULL));
    ck_assert_str_eq(eos_path_message(r.path), "");
    size_t below = 0;
    for (size_t k = 1; k < r.count; k++) {
        const double rise = r.of[P][k] - r.of[P][0], squeeze = 1 - 1 / r.of[RHO][k];
        ck_assert_double_eq_tol(r.of[E][k] - r.of[E][0], (r.of[P][0] + rise / 2) * squeeze, 1e-12);
        assert_close(r.of[P][k], solid_hugoniot(r.of[RHO][k], 1, AT(2 * coldest, coldest)), 0.1);
        ck_assert(r.flags[k] == 0 || (r.flags[k] == EOS_FLAG_BELOW(1) && r.of[T][k] == coldest));
        below += r.flags[k] != 0;
    }
    ck_assert(r.flags[r.last] == 0 && (below > 0 || _i / 2));
    assert_close(r.of[P][r.last], solid_hugoniot(1.5, 1, AT(2 * coldest, coldest)), 1e-10);
    eos_path_destroy(r.path);
    eos_table_destroy(table);
}
END_TEST

START_TEST(a_solid_keeps_its_temperature_along_an_isentrope) {
    static const char *const ends[][2] = {{"rho=1,T=0", "rho=2.4"},
                                          {"rho=2.4,T=0", "rho=0.9"},
                                          {"rho=1.01,T=0.001", "rho=2.4"},
                                          {"rho=2.4,T=0.001", "rho=0.9"}};
    eos_table *table = solid_table(0);
    const rows r = follow(table, "isentrope", ends[_i][0], ends[_i][1], OPTIONS());
    assert_reached(&r, RHO, _i % 2 ? 0.9 : 2.4);
    for (size_t k = 0; k < r.count; k++)
        ck_assert_double_eq_tol(r.of[T][k], r.of[T][0] * pow(r.of[RHO][k] / r.of[RHO][0], 2), 1e-7);
    eos_path_destroy(r.path);
    eos_table_destroy(table);
}
END_TEST

START_TEST(a_formula_has_an_isentrope_at_absolute_zero) {
    eos_table *table;
    assert_ok(eos_table_open(&table, "formula:stiffened-gas,gamma=3,cv=1,P_inf=1", NULL));
    const rows r = follow(table, "isentrope", "rho=1,T=0", "rho=2", OPTIONS());
    ck_assert(r.of[RHO][r.last] == 2 && r.of[T][r.last] < 1e-9);
    assert_close(r.of[E][r.last], 0.5, 1e-9);
    eos_path_destroy(r.path);
    eos_table_destroy(table);
}
END_TEST

/* With more than half of its volume empty, it ends less dense than its solid. */
START_TEST(porous_matter_has_its_own_hugoniot) {
    eos_table *table = solid_table(0);
    const double volume = _i ? 1 / 0.4 : 1 / 0.8, rho = _i ? 0.875 : 1.25;
    const rows r = follow(table, "hugoniot", _i ? "rho=1,T=0,porosity=0.6" : "porosity=0.2,P=0,T=0",
                          _i ? "rho=0.875" : "rho=1.25", OPTIONS());
    assert_reached(&r, RHO, rho);
    const double pressure = solid_hugoniot(rho, volume, AT(0, 0));
    assert_close(r.of[P][r.last], pressure, 1e-10);
    assert_close(r.of[UP][r.last], sqrt(pressure * (volume - 1 / rho)), 1e-10);
    for (size_t k = 0; k < r.count; k++)
        ck_assert_double_eq_tol(r.of[US][k] * r.of[UP][k] / volume, r.of[P][k], 1e-10);
    eos_path_destroy(r.path);
    eos_table_destroy(table);
}
END_TEST

START_TEST(a_shock_starts_in_the_liquid_and_not_in_the_loop) {
    eos_table *table = table_over("rho", "T", "P", "e", van_der_waals, 0.05, 2.5);
    eos_path *path;
    assert_fails(eos_path_create(&path, table, "hugoniot", "rho=1,T=0.4", "P=2", 0, NULL),
                 EOS_ERROR_QUESTION, "unstable there");
    for (int low = 0; low < 2; low++) {
        const rows r =
            follow(table, "hugoniot", "P=0.5,T=0.85", "P=2", OPTIONS(.root = low ? "low" : NULL));
        ck_assert(r.flags[0] == EOS_FLAG_MULTIPLE_ROOTS && (r.of[RHO][0] < 1) == low);
        eos_path_destroy(r.path);
    }
    eos_table_destroy(table);
}
END_TEST

/* With gamma = 4/3, in SI units: e is c^2 / 10 at T = 1. */
static const double LIGHT = 299792458;

static void hot_gas(const double *at, double *f) {
    f[1] = LIGHT * LIGHT / 10 * at[1];
    f[0] = at[0] * f[1] / 3;
}

/* In the shock's frame, the fluxes of baryons, energy and momentum are the same on both sides. The
 * Newtonian conditions hold without Ye, and are flagged where they pass the speed of light. */
START_TEST(a_shock_in_nuclear_matter_is_relativistic) {
    eos_table *table =
        table_from(_i ? 3 : 2,
                   LIST({"rho", "kg/m^3", .values = AT(0.5, 100), .count = 2},
                        {"T", "K", .values = AT(0.5, 100), .count = 2}, VARIABLE("Ye", 0, 1)),
                   2, LIST({.name = "P", .units = "Pa"}, {.name = "e", .units = "J/kg"}), hot_gas);
    const rows r =
        follow(table, "hugoniot", _i ? "rho=1,T=1,Ye=0.5" : "rho=1,T=1", "T=50", OPTIONS());
    const double c = LIGHT;
    for (size_t k = 1; k < r.count; k++)
        ck_assert_uint_eq(r.flags[k], r.of[US][k] > c ? EOS_FLAG_SUPERLUMINAL : 0);
    ck_assert_uint_eq(r.flags[r.last], _i ? 0 : EOS_FLAG_SUPERLUMINAL);
    for (size_t k = 1; _i && k < r.count; k++) {
        const double Us = r.of[US][k] / c, up = r.of[UP][k] / c;
        double fluxes[2][3];
        for (size_t side = 0; side < 2; side++) {
            const size_t row = side * k;
            const double v = side ? (Us - up) / (1 - Us * up) : Us, W = 1 / sqrt(1 - v * v);
            const double w = r.of[RHO][row] * (c * c + r.of[E][row]) + r.of[P][row];
            fluxes[side][0] = r.of[RHO][row] * W * v;
            fluxes[side][1] = w * W * W * v;
            fluxes[side][2] = w * W * W * v * v + r.of[P][row];
        }
        for (size_t i = 0; i < 3; i++)
            assert_close(fluxes[1][i], fluxes[0][i], 1e-9);
    }
    eos_path_destroy(r.path);
    eos_table_destroy(table);
}
END_TEST

static void bowl(const double *at, double *f) {
    f[0] = pow(at[0] - 2, 2) + pow(at[1] - 2, 2);
    f[1] = at[1];
}

START_TEST(a_closed_curve_is_followed_once) {
    eos_table *table = table_over("rho", "T", "P", "e", bowl, 0.5, 4);
    const rows r = follow(table, "isobar", "rho=1.4,T=1.2", "rho=3.5", OPTIONS());
    ck_assert_ptr_nonnull(strstr(eos_path_message(r.path), "closes on itself"));
    double length = 0;
    for (size_t k = 1; k < r.count; k++)
        length += hypot(r.of[RHO][k] - r.of[RHO][k - 1], r.of[T][k] - r.of[T][k - 1]);
    assert_close(length, 2 * M_PI, 0.01);
    ck_assert_uint_eq(r.flags[r.last], EOS_FLAG_NO_ROOT);
    eos_path_destroy(r.path);
    eos_table_destroy(table);
}
END_TEST

START_TEST(it_ends_where_the_table_does) {
    static const char *const policies[] = {NULL, "nan", "error"};
    eos_table *table = table_over("rho", "T", "P", "e", gas_with_a_hole, 1e-3, 1e4);
    const eos_plan_options options = OPTIONS(.outside = policies[_i]);
    rows r = follow(table, "hugoniot", "rho=1,T=1", "rho=4.5", options);
    ck_assert(r.count == 200 && r.flags[r.last - 1] == 0 && (r.flags[r.last] & EOS_FLAG_ABOVE(1)));
    assert_close(r.of[T][r.last], 1e4, 1e-8);
    ck_assert_ptr_nonnull(strstr(eos_path_message(r.path), "leaves the table (above:T"));
    eos_path_destroy(r.path);
    r = follow(table, "isotherm", "rho=1,T=1", "rho=100", options);
    ck_assert(r.flags[r.last] == EOS_FLAG_HOLE && r.of[RHO][r.last] < 5);
    eos_path_destroy(r.path);
    char from[64];
    snprintf(from, sizeof from, "rho=1,T=%.17g", eos_table_axis(table, 1)->values[0]);
    r = follow(table, "isobar", from, "rho=2", options);
    ck_assert(r.count == 1 && (r.flags[0] & EOS_FLAG_BELOW(1)));
    eos_path_destroy(r.path);
    r = follow(table, "isotherm", from, "rho=2", options);
    assert_reached(&r, RHO, 2);
    eos_path_destroy(r.path);
    r = follow(table, "isobar", "rho=0.01,T=5000", "T=2e4", OPTIONS(.outside = "extrapolate"));
    ck_assert(!*eos_path_message(r.path) && r.flags[r.last] == EOS_FLAG_ABOVE(1));
    eos_path_destroy(r.path);
    eos_table_destroy(table);
}
END_TEST

static const char *const refusals[][4] = {
    {"hugoniot", "rho=1e5,T=1", "P=2", "starts outside the table (above:rho)"},
    {"hugoniot", "rho=1,P=1e9", "P=2", "starts outside the table (no-root)"},
    {"hugoniot", "rho=7,T=1", "P=20", "in a hole"},
    {"hugoniot", "rho=1,T=1", "P=0.5", "follow the isentrope"},
    {"hugoniot", "rho=1,T=1,porosity=1", "P=2", "pores' share"},
    {"isobar", "rho=1,T=1,porosity=0.5", "T=2", "needs 2 values"},
    {"adiabat", "rho=1,T=1", "P=2", "choose from hugoniot"},
    {"isobar", "rho=1", "T=2", "needs 2 values"},
    {"isobar", "rho=1,Q=1", "T=2", "unknown name \"Q\""},
    {"isobar", "rho=1,T=warm", "T=2", "NAME=NUMBER"},
    {"isobar", "rho=1,T=1", "P=2", "does not change"},
    {"isobar", "rho=1,T=1", "T=1", "cannot end there"},
    {"isobar", "rho=1,T=1", "up=1", "has no up"},
    {"isobar", "rho=1,T=1", "Q=1", "unknown column"}};

START_TEST(a_wrong_request_is_refused_with_its_cause) {
    eos_table *table = table_over("rho", "T", "P", "e", gas_with_a_hole, 1e-3, 1e4);
    eos_path *path;
    const char *const *r = refusals[_i];
    ck_assert(eos_path_create(&path, table, r[0], r[1], r[2], 0, NULL) != EOS_SUCCESS && !path);
    ck_assert_msg(strstr(eos_last_error(), r[3]), "%s", eos_last_error());
    eos_table_destroy(table);
}
END_TEST

/* So a code can give a path the options of its plans, on a machine with or without that GPU. */
START_TEST(a_path_takes_the_name_of_any_device_and_no_other) {
    eos_table *table = table_over("rho", "T", "P", "e", gas, 1e-3, 1e4);
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.device = "cuda:99";
    options.search = "INDEX";
    rows r = follow(table, "isotherm", "rho=1,T=1", "rho=2", options);
    assert_reached(&r, RHO, 2);
    eos_path_destroy(r.path);
    options.device = "cuda:first";
    assert_fails(eos_path_create(&r.path, table, "isotherm", "rho=1,T=1", "rho=2", 0, &options),
                 EOS_ERROR_ARGUMENT, "is not a device");
    eos_table_destroy(table);
}
END_TEST

/* Us = 5.35 km/s + 1.34 up: S. P. Marsh (ed.), LASL Shock Hugoniot Data (1980). */
START_TEST(aluminium_has_its_measured_hugoniot) {
    eos_table *table = table_published("sesame-binary/93270littlebin", OPEN());
    const rows r = follow(table, "hugoniot", "rho=2.7,T=298", "up=3.5", OPTIONS());
    assert_reached(&r, UP, 3.5);
    ck_assert_str_eq(eos_path_column(r.path, US)->units, "km/s");
    double worst = 0;
    for (size_t k = 0; k < r.count; k++)
        if (r.of[UP][k] >= 1.5)
            worst = fmax(worst, fabs(r.of[US][k] / (5.35 + 1.34 * r.of[UP][k]) - 1));
    printf("aluminium's Us is within %.2f%% of the measured line\n", 100 * worst);
    ck_assert(worst > 0 && worst < 0.04);
    eos_path_destroy(r.path);
    eos_table_destroy(table);
}
END_TEST

/* The table's entropy gives T from its free energy; iron's, from the slope of P in T. */
START_TEST(cold_metals_are_shocked_and_compressed) {
    eos_table *table = table_published(
        _i ? "swift/SESAME_iron_2140.txt" : "sesame-binary/93270littlebin", OPEN(.units = "cgs"));
    rows r = follow(table, "hugoniot", _i ? "rho=7.85,T=0" : "rho=2.7,T=0", "up=3e5", OPTIONS());
    ck_assert(r.of[UP][r.last] == 3e5 && r.flags[r.last] == 0);
    eos_path_destroy(r.path);
    r = follow(table, "isentrope", _i ? "rho=7.85,T=298" : "rho=2.7,T=298", _i ? "rho=30" : "rho=9",
               OPTIONS());
    const double s = ask(table, OPTIONS(.get = "s"), AT(r.of[RHO][0], 298)).out[0];
    const eos_plan_options by_entropy = OPTIONS(.given = "rho,s", .get = "T");
    for (size_t k = 0; k < r.count; k += 20)
        assert_close(r.of[T][k], ask(table, by_entropy, AT(r.of[RHO][k], s)).out[0],
                     _i ? 0.08 : 0.01);
    eos_path_destroy(r.path);
    eos_table_destroy(table);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_loop_test(tests, an_ideal_gas_has_its_four_curves, 0, 4);
    tcase_add_loop_test(tests, a_loop_is_followed_round, 0, 4);
    tcase_add_test(tests, a_plateau_is_crossed);
    tcase_add_loop_test(tests, a_shock_may_start_on_the_cold_edge, 0, 4);
    tcase_add_loop_test(tests, a_solid_keeps_its_temperature_along_an_isentrope, 0, 4);
    tcase_add_test(tests, a_formula_has_an_isentrope_at_absolute_zero);
    tcase_add_loop_test(tests, porous_matter_has_its_own_hugoniot, 0, 2);
    tcase_add_test(tests, a_shock_starts_in_the_liquid_and_not_in_the_loop);
    tcase_add_loop_test(tests, a_shock_in_nuclear_matter_is_relativistic, 0, 2);
    tcase_add_test(tests, a_closed_curve_is_followed_once);
    tcase_add_loop_test(tests, it_ends_where_the_table_does, 0, 3);
    tcase_add_loop_test(tests, a_wrong_request_is_refused_with_its_cause, 0, COUNT(refusals));
    tcase_add_test(tests, a_path_takes_the_name_of_any_device_and_no_other);
    if (getenv("EOS_REAL_TABLES")) {
        tcase_add_test(tests, aluminium_has_its_measured_hugoniot);
        tcase_add_loop_test(tests, cold_metals_are_shocked_and_compressed, 0, 2);
    } else {
        puts("skipped: the published tables need EOS_REAL_TABLES");
    }
}
