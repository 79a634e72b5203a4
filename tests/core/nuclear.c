/* rho, the energy density, mu_l and the relativistic sound speed. */
#include "nuclear_table.h"

#include <eos/state.h>

#include <stdio.h>
#include <stdlib.h>

static eos_table *nuclear_table(size_t rank, const char *leptons) {
    return table_nuclear(rank, (size_t[]){200, 2, 2}, 2, leptons);
}

START_TEST(rho_is_an_output_and_a_given) {
    const char *log = _i == 0 ? NULL : _i == 1 ? "nb,P" : "rho,P";
    const double rho = 0.3e39 * GRAMS;
    eos_table *table = nuclear_table(3, "included");
    const answer by_nb = ask(table, OPTIONS(.get = "rho,P", .log = log), AT(0.3, 1.5, 0.2));
    assert_answer(by_nb, rho, 1e-13, "ok");
    const eos_plan_options by_rho =
        OPTIONS(.given = "rho,T,Ye", .get = "nb,P,dP/drho", .log = log, .outside = "nb=nan");
    const answer got = ask(table, by_rho, AT(rho, 1.5, 0.2));
    assert_answer(got, 0.3, 1e-13, "ok");
    assert_close(got.out[1], by_nb.out[1], 1e-13);
    assert_close(got.out[2], (2000 * 0.3 + 1.5) * 0.3 / rho, 0.02);
    assert_answer(ask(table, by_rho, AT(rho * 10, 1.5, 0.2)), NAN, 0, "above:rho");
    assert_answer(
        ask(table, OPTIONS(.given = "P,T,Ye", .get = "rho", .log = log), AT(got.out[1], 1.5, 0.2)),
        rho, 1e-13, "ok");
    eos_table_destroy(table);
}
END_TEST

START_TEST(dP_drho_is_by_the_mass_density_whatever_is_given) {
    const double rho = 0.3e39 * GRAMS;
    eos_table *table = nuclear_table(3, "included");
    const answer by_nb = ask(table, OPTIONS(.get = "dP_drho"), AT(0.3, 1.5, 0.2));
    assert_answer(by_nb, (601.5 - 200) * 0.3 / rho, 0.03, "ok");
    assert_answer(ask(table, OPTIONS(.given = "rho,T,Ye", .get = "dP_drho"), AT(rho, 1.5, 0.2)),
                  by_nb.out[0], 1e-12, "ok");
    eos_table_destroy(table);
}
END_TEST

START_TEST(a_state_has_the_mass_density) {
    eos_table *table = nuclear_table(2 + (size_t)_i, "included");
    eos_model *model;
    eos_model_view view;
    const eos_plan *plan;
    assert_ok(eos_model_create(&model, table, NULL));
    assert_ok(eos_model_get_view(model, &view));
    assert_ok(eos_model_get_plan(model, _i ? "rho,T,Ye" : "rho,T", &plan));
    ck_assert_str_eq(eos_plan_input_units(plan, 0), "g/cm^3");
    const double rho = 0.3e39 * GRAMS;
    const eos_state s =
        _i ? eos_state_from_rho_T_Ye(&view, rho, 1.5, 0.2) : eos_state_from_rho_T(&view, rho, 1.5);
    ck_assert(s.rho == rho && s.flags == 0);
    assert_close(s.P, 90.45, 1e-3);
    assert_close(s.dP_drho, (601.5 - 200) * 0.3 / rho, 0.03);
    if (!_i)
        assert_close(eos_state_from_P_T(&view, s.P, 1.5).rho, rho, 1e-13);
    eos_model_destroy(model);
    eos_table_destroy(table);
}
END_TEST

START_TEST(a_zero_mu_l_is_beta_equilibrium) {
    eos_table *table = nuclear_table(3, "included");
    assert_answer(ask(table, OPTIONS(.get = "mu_l"), AT(0.5, 1, 0.25)), 50, 1e-12, "ok");
    assert_answer(ask(table, OPTIONS(.given = "nb,mu_l,T", .get = "Ye"), AT(0.5, 0, 1)), 0.15,
                  1e-12, "ok");
    eos_table_destroy(table);
    eos_plan *plan;
    table = nuclear_table(3, "not included");
    assert_fails(eos_plan_create(&plan, table, &OPTIONS(.get = "mu_l")), EOS_ERROR_NAME,
                 "needs leptons");
    eos_table_destroy(table);
}
END_TEST

/* Along an isentrope dP/dnb is 2000 nb + 5 T / 3, and d(energy_density)/dnb is the enthalpy. */
START_TEST(only_the_newtonian_speed_passes_light) {
    eos_table *table = nuclear_table(3, "included");
    const double nb = 1.5, T = 1.5, at[] = {nb, T, 0.2}, slope = 2000 * nb + 5 * T / 3;
    assert_answer(ask(table, OPTIONS(.get = "energy_density", .log = "nb,P"), at),
                  nb * (NEUTRON + 1000 * nb + 1.5 * T), 1e-4, "ok");
    assert_answer(ask(table, OPTIONS(.get = "relativistic:cs", .method = "cubic"), at),
                  sqrt(slope / (NEUTRON + 2000 * nb + 2.5 * T)), 1e-4, "ok");
    assert_answer(ask(table, OPTIONS(.get = "cs", .method = "cubic"), at), sqrt(slope / NEUTRON),
                  1e-4, "superluminal");
    assert_answer(ask(table, OPTIONS(.get = "cs2", .method = "cubic"), at), slope / NEUTRON, 1e-4,
                  "superluminal");
    assert_answer(ask(table, OPTIONS(.get = "cs2", .method = "cubic"), AT(0.1, T, 0.2)),
                  202.5 / NEUTRON, 1e-4, "ok");
    eos_table_destroy(table);
}
END_TEST

START_TEST(relativity_needs_units) {
    uint64_t seed = 2;
    eos_plan *plan;
    eos_table *table = table_rough(2, ROUGH_SMOOTH, &seed);
    assert_fails(eos_plan_create(&plan, table, &OPTIONS(.get = "relativistic:cs")), EOS_ERROR_UNITS,
                 "speed of light");
    assert_fails(eos_plan_create(&plan, table, &OPTIONS(.get = "energy_density")), EOS_ERROR_NAME,
                 "speed of light");
    assert_fails(eos_plan_create(&plan, table, &OPTIONS(.get = "mu_l")), EOS_ERROR_NAME, "Q5");
    eos_table_destroy(table);
}
END_TEST

static const char *const cold[] = {"compose/sly9", "lorene/eos_sly4.d", "rns/eosC"};

/* In the middle of each cell of the core, from 0.1 fm^-3 up. */
START_TEST(cold_tables_have_the_slope_of_pressure_over_energy) {
    eos_table *table =
        table_published(cold[_i], OPEN(.units = "si", .fields = _i ? NULL : "P,e,s"));
    const eos_variable *nb = eos_table_axis(table, 0);
    size_t checked = 0;
    for (size_t i = 0; i + 1 < nb->count; i++) {
        if (nb->values[i] < 1e44 || nb->values[i] > 1.2e45)
            continue;
        const eos_plan_options ends = OPTIONS(.get = "P,energy_density");
        const answer low = ask(table, ends, &nb->values[i]),
                     high = ask(table, ends, &nb->values[i + 1]);
        const answer middle = ask(table, OPTIONS(.get = "relativistic:cs,rho"),
                                  AT((nb->values[i] + nb->values[i + 1]) / 2));
        assert_close(middle.out[0], sqrt((high.out[0] - low.out[0]) / (high.out[1] - low.out[1])),
                     0.02);
        assert_close(middle.out[1], 1.667e-27 * (nb->values[i] + nb->values[i + 1]) / 2, 0.005);
        assert_answer(ask(table, OPTIONS(.given = "energy_density", .get = "P"), &high.out[1]),
                      high.out[0], 1e-12, "ok");
        checked++;
    }
    ck_assert_uint_gt(checked, 10);
    eos_table_destroy(table);
}
END_TEST

static const char *const hot[] = {
    "athtab/SFHo_reduced.athtab",
#if EOS_HAVE_HDF5
    "pycompose-hdf5/SFHo.h5",
    "stellarcollapse/Hempel_SFHoEOS_rho222_temp180_ye60_version_1.1_20120817_simple.h5",
    "weaklib/LowResEquationOfStateTable.h5",
#endif
};

START_TEST(sfho_is_rich_in_neutrons) {
    eos_table *table = table_published(hot[0], OPEN());
    const eos_plan_options options = OPTIONS(.given = "nb,mu_l,T", .get = "Ye");
    assert_answer(ask(table, options, AT(0.16, 0, 1)), 0.11, 0.09 / 0.11, "ok");
    assert_answer(ask(table, options, AT(0.5, 0, 1)), 0.11, 0.09 / 0.11, "ok");
    eos_table_destroy(table);
}
END_TEST

/* mu_l is the slope of the free energy of a baryon with Ye; here in a warm gas, by Simpson's rule.
 * The nucleons' masses differ by 1.3 MeV, and stellarcollapse's e lacks the electron's 0.5. */
START_TEST(hot_tables_have_a_mu_l_that_fits_their_free_energy) {
    eos_table *table = table_published(
        hot[_i], OPEN(.units = "cgs,T=MeV", .fields = _i == 1 ? "P,e,a,s,Q5" : NULL));
    const eos_variable *Ye, *T, *density = eos_table_axis(table, 0);
    assert_ok(eos_table_find(table, "Ye", &Ye));
    assert_ok(eos_table_find(table, "T", &T));
    char given[32];
    snprintf(given, sizeof given, "%s,T,Ye", density->name);
    const double *y = Ye->values + (Ye->count - 1) / 2 - 1, MeV = 1.602176634e-6;
    answer at[3];
    for (size_t k = 0; k < 3; k++)
        at[k] = ask(table, OPTIONS(.given = given, .get = "mu_l,a,rho,energy_density,e"),
                    AT(density->values[_i == 1 ? 0 : density->count * 2 / 3],
                       T->values[T->count * 2 / 3], y[k]));
    const double slope = (at[2].out[1] - at[0].out[1]) * 1.667e-24 / (y[2] - y[0]);
    const double mu_l = (at[0].out[0] + 4 * at[1].out[0] + at[2].out[0]) / 6;
    assert_that(fabs(slope - mu_l) < (_i == 3 ? 0.2 : 0.7) * MeV + (_i == 1) * 2 * MeV,
                "%g, not %g MeV", mu_l / MeV, slope / MeV);
    assert_close(at[1].out[3], at[1].out[2] * (2.99792458e10 * 2.99792458e10 + at[1].out[4]),
                 1e-12);
    eos_table_destroy(table);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    backend_select(variant);
    tcase_add_loop_test(tests, rho_is_an_output_and_a_given, 0, 3);
    tcase_add_loop_test(tests, a_state_has_the_mass_density, 0, 2);
    tcase_add_test(tests, dP_drho_is_by_the_mass_density_whatever_is_given);
    tcase_add_test(tests, a_zero_mu_l_is_beta_equilibrium);
    tcase_add_test(tests, only_the_newtonian_speed_passes_light);
    tcase_add_test(tests, relativity_needs_units);
    if (!getenv("EOS_REAL_TABLES")) {
        puts("skipped: the published tables need EOS_REAL_TABLES");
        return;
    }
    if (backend_is_fast())
        tcase_add_loop_test(tests, cold_tables_have_the_slope_of_pressure_over_energy, 0,
                            COUNT(cold));
    tcase_add_test(tests, sfho_is_rich_in_neutrons);
    tcase_add_loop_test(tests, hot_tables_have_a_mu_l_that_fits_their_free_energy, 0, COUNT(hot));
}
