/* On one curve the sound speed is derived only if the entropy is constant. The curves are those of
 * an ideal gas with gamma = 1.4 and P = rho T, through rho = T = 1. */
#include "support/test.h"

#include <stdbool.h>

enum { ISENTROPE, ISOTHERM, HUGONIOT, CURVES };
enum { MOST_NODES = 400 };

typedef struct curve {
    size_t count;
    double rho[MOST_NODES], p[MOST_NODES], e[MOST_NODES], t[MOST_NODES], s[MOST_NODES];
} curve;

static curve c;
static const double zeros[MOST_NODES];

static void trace(int kind, size_t count) {
    c.count = count;
    for (size_t i = 0; i < count; i++) {
        const double rho = pow(5, (double)i / (double)(count - 1));
        const double pressures[CURVES] = {pow(rho, 1.4), rho, (6 * rho - 1) / (6 - rho)};
        c.rho[i] = rho;
        c.p[i] = pressures[kind];
        c.t[i] = c.p[i] / rho;
        c.e[i] = 2.5 * c.t[i];
        c.s[i] = 3 + 2.5 * log(c.t[i]) - log(rho);
    }
}

typedef struct extras {
    eos_variable field; /* one more, if it has a name */
    eos_note note;      /* likewise */
    const char *units[3];
    bool on_pressure;
} extras;

/* Asks for cs at rho = 2, or at the pressure that the isentrope has there. */
static eos_status ask(extras with, double *speed) {
    const eos_variable rho = {
        .name = "rho", .units = with.units[0], .values = c.rho, .count = c.count};
    const eos_variable p = {.name = "P", .units = with.units[1], .values = c.p, .count = c.count};
    const eos_variable fields[] = {with.on_pressure ? rho : p,
                                   {.name = "e", .units = with.units[2], .values = c.e},
                                   with.field};
    const eos_table_data data = {sizeof data,
                                 1,
                                 with.on_pressure ? &p : &rho,
                                 with.field.name ? 3 : 2,
                                 fields,
                                 with.note.key != NULL,
                                 &with.note,
                                 EOS_ORDER_C};
    const eos_plan_options options = {sizeof options, .get = "cs"};
    const double at = with.on_pressure ? pow(2, 1.4) : 2;
    eos_table *table;
    eos_plan *plan;
    assert_ok(eos_table_create(&table, &data));
    const eos_status status = eos_plan_create(&plan, table, &options);
    if (status == EOS_SUCCESS)
        assert_ok(eos_eval(plan, 1, (const double *[]){&at}, &speed, NULL));
    eos_plan_destroy(plan);
    eos_table_destroy(table);
    return status;
}

static void assert_answered(extras with, double tolerance) {
    double speed = NAN;
    assert_ok(ask(with, &speed));
    assert_close(speed, sqrt(1.4 * pow(2, 0.4)), tolerance);
}

static void assert_refused(extras with, const char *words) {
    double speed;
    assert_fails(ask(with, &speed), EOS_ERROR_QUESTION, words);
}

START_TEST(p_and_e_alone_tell) {
    const size_t counts[] = {12, 40, MOST_NODES};
    const extras with = {.on_pressure = _i % 2};
    trace(ISENTROPE, counts[_i / 2]);
    assert_answered(with, 0.02);
    for (int kind = ISOTHERM; kind <= HUGONIOT; kind++) {
        trace(kind, counts[_i / 2]);
        assert_refused(with, "does not change by the work");
    }
}
END_TEST

START_TEST(neither_a_coarse_grid_nor_noise_nor_a_hole_is_heat) {
    trace(ISENTROPE, 2);
    assert_answered((extras){0}, 0.1);
    uint64_t seed = 1;
    trace(ISENTROPE, MOST_NODES);
    for (size_t i = 0; i < c.count; i++)
        c.e[i] *= test_uniform(&seed, 0.999, 1.001);
    c.p[3] = NAN;
    assert_answered((extras){0}, 0.002);
}
END_TEST

START_TEST(the_work_is_in_the_tables_units) {
    trace(ISENTROPE, 40);
    assert_answered((extras){.units = {"g/cc", "GPa", "MJ/kg"}}, 0.01);
    assert_refused((extras){.units = {"g/cc", "GPa", "kJ/kg"}}, "work");
}
END_TEST

START_TEST(entropy_tells) {
    const extras with = {.field = {.name = "s", .values = c.s}, .note = {"T", "300 K"}};
    trace(ISENTROPE, 40);
    assert_answered(with, 0.01);
    assert_answered((extras){.field = {.name = "T", .values = c.t}, .note = {"s", "3"}}, 0.01);
    trace(HUGONIOT, 2);
    assert_refused(with, "s changes");
    trace(ISOTHERM, 40);
    assert_refused((extras){.field = {.name = "s", .values = zeros}, .note = {"T", "1"}},
                   "not cold");
}
END_TEST

START_TEST(only_absolute_zero_is_cold) {
    trace(ISENTROPE, 40);
    memset(c.e, 0, sizeof c.e);
    assert_refused((extras){0}, "work");
    assert_answered((extras){.note = {"T", "0 MeV"}}, 0.01);
    assert_answered((extras){.note = {"T", "-273.15 degC"}}, 0.01);
    assert_answered((extras){.field = {.name = "T", .values = zeros}}, 0.01);
    assert_refused((extras){.note = {"T", "0 degC"}}, "not cold");
    assert_refused((extras){.field = {.name = "T", .values = c.t}}, "not cold");
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_loop_test(tests, p_and_e_alone_tell, 0, 6);
    tcase_add_test(tests, neither_a_coarse_grid_nor_noise_nor_a_hole_is_heat);
    tcase_add_test(tests, the_work_is_in_the_tables_units);
    tcase_add_test(tests, entropy_tells);
    tcase_add_test(tests, only_absolute_zero_is_cold);
}
