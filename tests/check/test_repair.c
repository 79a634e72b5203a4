#include "tables.h"

static model m;
static eos_table *repaired;

static void begin(void) {
    ideal_gas(&m);
}

static void end(void) {
    eos_table_destroy(repaired);
    repaired = NULL;
}

static void repair_and_destroy(eos_table *table, const char *kinds) {
    end();
    assert_ok(eos_table_repair(&repaired, table, kinds));
    eos_table_destroy(table);
}

static double value(size_t field, size_t i, size_t j) {
    return eos_table_field(repaired, field)->values[i * TEMPERATURES + j];
}

static const char *record(size_t index) {
    ck_assert_str_eq(eos_table_note(repaired, index)->key, "repair");
    return eos_table_note(repaired, index)->text;
}

/* The least-squares monotone fit at j, by its max-min formula. */
static double isotonic(const double *e, int j) {
    double greatest = -INFINITY;
    for (int first = 0; first <= j; first++) {
        double least = INFINITY, sum = 0;
        for (int last = first; last < TEMPERATURES; last++) {
            sum += e[last];
            least = last >= j ? fmin(least, sum / (last - first + 1)) : least;
        }
        greatest = fmax(greatest, least);
    }
    return greatest;
}

START_TEST(energy_rises_with_the_least_change) {
    uint64_t seed = (uint64_t)_i;
    for (int i = 0; i < DENSITIES; i++)
        for (int j = 0; j < TEMPERATURES; j++)
            m.e[i][j] = round(0.05 * i * (j - 8) + test_uniform(&seed, -2, 2));
    repair_and_destroy(table_of(&m), "energy");
    size_t changed = 0, lines = 0;
    for (int i = 0; i < DENSITIES; i++)
        for (int j = 0; j < TEMPERATURES; j++) {
            assert_that(fabs(value(1, i, j) - isotonic(m.e[i], j)) < 1e-9, "at %d, %d", i, j);
            assert_that(j == 0 || value(1, i, j) > value(1, i, j - 1), "at %d, %d", i, j);
            assert_that(value(0, i, j) == m.p[i][j], "P changed");
            changed += value(1, i, j) != m.e[i][j];
        }
    for (const char *c = record(0); *c; c++)
        lines += *c == '\n';
    ck_assert_uint_eq(lines, changed);
}
END_TEST

START_TEST(a_sound_table_is_left_alone) {
    m.e[4][5] = nextafter(m.e[4][4], INFINITY);
    repair_and_destroy(table_of(&m), "energy,holes");
    ck_assert_mem_eq(eos_table_field(repaired, 1)->values, m.e, sizeof m.e);
    ck_assert_str_eq(record(0), "holes: 0 values changed");
    ck_assert_str_eq(record(1), "energy: 0 values changed");
}
END_TEST

START_TEST(energy_rises_across_a_hole) {
    m.e[1][0] = 50;
    m.e[1][1] = NAN;
    repair_and_destroy(table_of(&m), "energy");
    assert_close(value(1, 1, 0), 47.5, 1e-11);
    ck_assert(isnan(value(1, 1, 1)) && value(1, 1, 2) > value(1, 1, 0) && value(1, 1, 3) == 60);
}
END_TEST

START_TEST(only_isolated_holes_are_filled) {
    m.p[0][4] = NAN;              /* on an edge */
    m.p[3][3] = INFINITY;         /* inside */
    m.p[0][0] = NAN;              /* a corner has no two neighbours on any axis */
    m.p[9][9] = m.p[9][10] = NAN; /* not isolated */
    repair_and_destroy(table_of(&m), "holes");
    ck_assert_str_eq(record(0), "holes: 2 values changed, 3 left as they were\n"
                                "P at rho = 1, T = 50: nan -> 50\n"
                                "P at rho = 4, T = 40: inf -> 160");
    ck_assert(value(0, 0, 4) == 50 && value(0, 3, 3) == 160);
    ck_assert(isnan(value(0, 0, 0)) && isnan(value(0, 9, 9)) && isnan(value(0, 9, 10)));
}
END_TEST

START_TEST(holes_are_filled_in_the_tables_own_space) {
    static const double x[] = {1, 10, 1000, 2000, 3000}, shifted[] = {-4, NAN, 1e6 - 5, 1, 1},
                        phase[] = {1, NAN, 1, NAN, 2};
    const eos_variable variables[] = {{.values = x, .count = 5, .traits = EOS_TRAIT_LOG},
                                      {.values = shifted, .traits = EOS_TRAIT_LOG, .shift = 5},
                                      {.values = phase, .traits = EOS_TRAIT_INTEGER}};
    repair_and_destroy(make_table(variables, 1, 2), "holes");
    assert_close(value(0, 0, 1), 95, 1e-14);
    ck_assert(value(1, 0, 1) == 1 && isnan(value(1, 0, 3)));
}
END_TEST

START_TEST(bad_calls_fail_cleanly) {
    eos_table *table =
        make_table((eos_variable[]){{.values = m.t, .count = 3}, {.values = m.t}}, 1, 1);
    assert_fails(eos_table_repair(&repaired, table, "holes,energy"), EOS_ERROR_QUESTION, "axis T");
    assert_fails(eos_table_repair(&repaired, table, "all"), EOS_ERROR_ARGUMENT, "holes, energy");
    assert_fails(eos_table_repair(&repaired, table, ""), EOS_ERROR_ARGUMENT, "empty");
    assert_fails(eos_table_repair(&repaired, table, NULL), EOS_ERROR_ARGUMENT, "kinds");
    ck_assert_ptr_null(repaired);
    eos_table_destroy(table);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_checked_fixture(tests, begin, end);
    tcase_add_loop_test(tests, energy_rises_with_the_least_change, 0, 10);
    tcase_add_test(tests, a_sound_table_is_left_alone);
    tcase_add_test(tests, energy_rises_across_a_hole);
    tcase_add_test(tests, only_isolated_holes_are_filled);
    tcase_add_test(tests, holes_are_filled_in_the_tables_own_space);
    tcase_add_test(tests, bad_calls_fail_cleanly);
}
