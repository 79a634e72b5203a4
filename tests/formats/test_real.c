/* Other people's tables, checked against physics and against each other. */
#include "fixture.h"

#include <stdlib.h>

static char *folder;

static const eos_table *open_real(const char *name, const eos_open_options *options) {
    file_text path = {0};
    put(&path, "%s/tables/%s", folder, name);
    return open_path(path.bytes, options);
}

static size_t node_count(const eos_table *table) {
    return eos_table_field(table, 0)->count;
}

static int compare(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* The median over the nodes, since real tables have rough corners. */
static double median(const eos_table *table, double (*ratio)(const eos_table *, size_t)) {
    double *values = malloc(node_count(table) * sizeof *values);
    assert_that(values, "out of memory");
    size_t count = 0;
    for (size_t n = 0; n < node_count(table); n++)
        count += isfinite(values[count] = ratio(table, n)) != 0;
    qsort(values, count, sizeof *values, compare);
    const double middle = count ? values[count / 2] : NAN;
    free(values);
    return middle;
}

/* An axis or a field at node n. */
static double at(const eos_table *table, const char *name, size_t n) {
    const eos_variable *found = variable(table, name);
    for (size_t a = 0; a < eos_table_rank(table); a++)
        if (found == eos_table_axis(table, a))
            return found->values[n / eos_table_stride(table, a) % found->count];
    return found->values[n];
}

START_TEST(sesame_and_swift_iron_agree_in_si) {
    const eos_table *sesame = open_real("sesame-binary/ses2141_2140A.dat", OPTIONS(.units = "si"));
    const eos_table *swift = open_real("swift/SESAME_iron_2140.txt", NULL);
    ck_assert_uint_eq(node_count(sesame), node_count(swift));
    static const char *const names[] = {"rho", "T", "P", "e"};
    for (size_t i = 0; i < 4; i++)
        for (size_t n = 0; n < node_count(swift); n++)
            assert_close(at(sesame, names[i], n), at(swift, names[i], n), 1e-8);
}
END_TEST

START_TEST(sesame_parts_add_up) {
    const char *name = "sesame-ascii/matr_009999.ses";
    const eos_table *total = open_real(name, NULL);
    const eos_table *ions = open_real(name, OPTIONS(.part = "ion+cold"));
    const eos_table *electrons = open_real(name, OPTIONS(.part = "electron"));
    for (size_t n = 0; n < node_count(total); n++) {
        const double a = at(ions, "P", n), b = at(electrons, "P", n);
        assert_that(fabs(a + b - at(total, "P", n)) <= 1e-6 * (fabs(a) + fabs(b)), "node %zu", n);
    }
}
END_TEST

START_TEST(sesame_library_holds_an_ideal_gas) {
    const eos_table *gas = open_real("sesame-binary/sesame3", OPTIONS(.material = "9005"));
    for (size_t n = 0; n < node_count(gas); n++)
        assert_close(at(gas, "P", n) / at(gas, "rho", n) / at(gas, "T", n),
                     at(gas, "P", 0) / at(gas, "rho", 0) / at(gas, "T", 0), 1e-6);
}
END_TEST

START_TEST(sesame_vapour_is_lighter_than_liquid) {
    const eos_table *dome = open_real("sesame-binary/93270littlebin", OPTIONS(.part = "vapour"));
    for (size_t n = 0; n + 1 < node_count(dome); n++)
        ck_assert(at(dome, "rho_vapour", n) < at(dome, "rho_liquid", n) &&
                  at(dome, "P", n) <= at(dome, "P", n + 1));
}
END_TEST

static double ion_pressure_over_nkt(const eos_table *table, size_t n) {
    return at(table, "pion", n) / (at(table, "n", n) * 1.380649e-23 * at(table, "T", n));
}

START_TEST(ionmix_ions_are_an_ideal_gas) {
    const eos_table *table = open_real("ionmix/imx_sample.cn4", OPTIONS(.units = "si"));
    assert_close(median(table, ion_pressure_over_nkt), 1, 1e-3);
}
END_TEST

static double sound_speed_ratio(const eos_table *table, size_t n) {
    return at(table, "cs", n) / sqrt(at(table, "Ks", n) / at(table, "rho", n));
}

START_TEST(perplex_sound_speed_matches_its_modulus) {
    const eos_table *table = open_real("perplex/in23_1.tab", OPTIONS(.units = "si"));
    assert_close(median(table, sound_speed_ratio), 1, 1e-4);
}
END_TEST

/* At zero temperature the enthalpy of a baryon is its chemical potential. */
static double enthalpy_ratio(const eos_table *table, size_t n) {
    const double neutron = 939.5;
    return (1 + at(table, "e", n) + at(table, "P", n) / at(table, "nb", n) / neutron) /
           (1 + at(table, "Q3", n));
}

START_TEST(cold_compose_tables_are_consistent) {
    assert_close(median(open_real("compose/sly9", NULL), enthalpy_ratio), 1, 1e-3);
    const eos_table *table = open_real("compose/cmf-compactobject/eos.thermo", NULL);
    assert_close(median(table, enthalpy_ratio), 1, 1e-3);
    /* Before hyperons appear, the leptons alone balance the protons. */
    assert_close(at(table, "Y[e]", 20) + at(table, "Y[mu]", 20), at(table, "Y[p]", 20), 1e-4);
}
END_TEST

static double heat_ratio(const eos_table *table, size_t n) {
    return (at(table, "e", n) - at(table, "a", n)) * 939.565 /
           (at(table, "T", n) * at(table, "s", n));
}

START_TEST(athtab_free_energy_is_e_less_ts) {
    assert_close(median(open_real("athtab/SFHo_reduced.athtab", NULL), heat_ratio), 1, 1e-3);
}
END_TEST

static double gas_constant_ratio(const eos_table *table, size_t n) {
    const double rho = at(table, "rho", n), T = at(table, "T", n);
    return rho < 1e-3 && T > 600 && T < 1500 ? at(table, "P", n) / (rho * T * 461.5) : NAN;
}

START_TEST(aneos_steam_is_an_ideal_gas) {
    const eos_table *table =
        open_real("aneos-sesame/5-phase-water_NEW-SESAME-STD.TXT", OPTIONS(.units = "si"));
    assert_close(median(table, gas_constant_ratio), 1, 0.01);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    const char *given = getenv("EOS_REAL_TABLES");
    if (!given || !(folder = realpath(given, NULL)))
        test_skip("EOS_REAL_TABLES names no folder");
    use_scratch_folder(tests);
    tcase_add_test(tests, sesame_and_swift_iron_agree_in_si);
    tcase_add_test(tests, sesame_parts_add_up);
    tcase_add_test(tests, sesame_library_holds_an_ideal_gas);
    tcase_add_test(tests, sesame_vapour_is_lighter_than_liquid);
    tcase_add_test(tests, ionmix_ions_are_an_ideal_gas);
    tcase_add_test(tests, perplex_sound_speed_matches_its_modulus);
    tcase_add_test(tests, cold_compose_tables_are_consistent);
    tcase_add_test(tests, athtab_free_energy_is_e_less_ts);
    tcase_add_test(tests, aneos_steam_is_an_ideal_gas);
}
