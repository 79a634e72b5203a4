#include "writers.h"

START_TEST(pressure_and_energy_are_sums) {
    file_text text = {0};
    write_ionmix(&text, 2, 12, true);
    const eos_table *table = open_text(&text, NULL);
    assert_layout(table, "n [cm^-3], T [eV]; P [J/cm^3], e [J/g], zbar [1], dzdt [1/eV], "
                         "pion [J/cm^3], pele [J/cm^3], dpidt [J/cm^3/eV], dpedt [J/cm^3/eV], "
                         "eion [J/g], eele [J/g], cvion [J/g/eV], cvele [J/g/eV], deidn [], "
                         "deedn []");
    ck_assert_double_eq(value_at(table, "P", 2, 1, 0), formula(2, 4, 20) + formula(3, 4, 20));
    ck_assert_double_eq(value_at(table, "e", 2, 0, 0), formula(6, 4, 10) + formula(7, 4, 10));
    assert_formula(table, "deedn", 11, 1);
    ck_assert(has_note(table, "fractions", "2.50E-01") && !has_note(table, "particle_mass", ""));
    /* A kelvin is k / e electronvolts. */
    assert_formula(open_path("table", OPTIONS(.units = "si")), "cvion", 8,
                   1000 * 1.380649e-23 / 1.602176634e-19);
}
END_TEST

START_TEST(the_count_tells_the_layout) {
    file_text with_entropy = {0}, old = {0};
    write_ionmix(&with_entropy, 3, 13, true);
    assert_formula(open_text(&with_entropy, NULL), "sele", 12, 1);
    put(&with_entropy, "1.000000E+00\n");
    assert_fails(try_text(&with_entropy, NULL), EOS_ERROR_FORMAT, "3 densities and 2 groups");

    write_ionmix(&old, 3, 4, false);
    const eos_table *table = open_text(&old, NULL);
    assert_layout(table, "n [cm^-3], T [eV]; zbar [1], e [J/g], cv [J/g/eV], dedn []");
    assert_formula(table, "e", 1, 1);
    ck_assert(variable(table, "n")->traits == EOS_TRAIT_LOG);
    assert_close(variable(table, "n")->values[2], 1e18, 1e-15);
    assert_close(variable(table, "T")->values[1], sqrt(0.1), 1e-15);
}
END_TEST

START_TEST(the_ion_mass_gives_rho) {
    file_text text = {0};
    write_ionmix(&text, 2, 12, true);
    const eos_table *table = open_text(&text, OPTIONS(.ion_mass = 12, .fields = "zbar,n"));
    assert_layout(table, "rho [g/cm^3], T [eV]; zbar [1], n [cm^-3]");
    /* A mole of carbon-12 weighs 12 g. */
    assert_close(variable(table, "rho")->values[2], 4 * 12 / 6.02214076e23, 1e-9);
    ck_assert_double_eq(value_at(table, "n", 2, 1, 0), 4);
    ck_assert(has_note(table, "particle_mass", "1.9926468"));
}
END_TEST

START_TEST(opacities_are_a_part) {
    file_text text = {0};
    write_ionmix(&text, 2, 13, true);
    const eos_table *table = open_text(&text, OPTIONS(.part = "opacity", .units = "si"));
    assert_formula(table, "rosseland_2", 14, 0.1);
    assert_formula(table, "emission_1", 17, 0.1);
    ck_assert(has_note(table, "group_2", "10 to 100 eV"));
    assert_fails(try_path("table", OPTIONS(.part = "cold")), EOS_ERROR_ARGUMENT, "total, opacity");
}
END_TEST

START_TEST(there_may_be_no_groups_and_wider_fields) {
    file_text text = {0};
    put(&text, "2 2\n atomic #s of gases: 1\n relative fractions: 1\n0\n");
    for (int i = 1; i <= 4 + 12 * 4 + 1; i++)
        put(&text, "%13.6E%s", i > 4 ? -i * 1.0 : i, i % 4 ? "" : "\n");
    ck_assert_double_eq(value_at(open_text(&text, NULL), "dzdt", 1, 0, 0), -11);
    assert_fails(try_path("table", OPTIONS(.part = "opacity")), EOS_ERROR_NAME, "no opacities");
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    use_scratch_folder(tests);
    tcase_add_test(tests, pressure_and_energy_are_sums);
    tcase_add_test(tests, the_count_tells_the_layout);
    tcase_add_test(tests, the_ion_mass_gives_rho);
    tcase_add_test(tests, opacities_are_a_part);
    tcase_add_test(tests, there_may_be_no_groups_and_wider_fields);
}
