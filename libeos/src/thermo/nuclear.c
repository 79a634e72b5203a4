/* What relativistic codes ask of a nuclear table: rho, the energy density and the lepton chemical
 * potential. */
#include "thermo/computed.h"

#include "error.h"
#include "nodes.h"
#include "units/units.h"

#include <stdio.h>
#include <string.h>

#define NEUTRON_LESS_PROTON 1.29333236 /* MeV; CODATA 2018 */

/* Names the unit that has this SI value: one of a list that ends in NULL and begins with the SI
 * unit, or else a multiple of that. */
static void name_unit(char *units, double factor, const char *const *names) {
    snprintf(units, EOS_UNITS_SIZE, "%s %s", eos_number_text(factor).text, names[0]);
    for (eos_unit unit; *names; names++)
        if (eos_unit_parse(&unit, *names, NULL) && eos_unit_ratio(unit.factor, factor) == 1)
            snprintf(units, EOS_UNITS_SIZE, "%s", *names);
}

static double unit_of(const eos_table *table, const char *name, int mass, int length, int time) {
    const eos_variable *variable = eos_table_lookup(table, name);
    return variable ? eos_unit_factor(variable->units, mass, length, time) : NAN;
}

/* It is in the units of P over those of e, so that a converted table stays in its system. But
 * beside fm and MeV it is in g/cm^3, as is the custom. */
eos_status eos_thermo_mass_per_baryon(const eos_table *table, char units[EOS_UNITS_SIZE],
                                      double *ratio) {
    const eos_variable *nb = eos_table_lookup(table, "nb");
    if (!nb)
        return eos_thermo_fail_lacking(table, "nb");
    const double mass = eos_thermo_baryon_mass(table), per_volume = unit_of(table, "nb", 0, -3, 0);
    if (mass == 0)
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "needs the mass of a baryon, in kg, as the note " EOS_NOTE_PARTICLE_MASS);
    if (isnan(per_volume))
        return EOS_FAIL(EOS_ERROR_UNITS,
                        "needs the units of nb; give them in the option file_units");
    double unit = unit_of(table, "P", 1, -1, -2) / unit_of(table, "e", 0, 2, -2);
    if (isnan(unit) || strstr(nb->units, "fm"))
        unit = per_volume == 1 ? 1 : 1000;
    name_unit(units, unit, (const char *const[]){"kg/m^3", "g/cm^3", NULL});
    *ratio = mass * per_volume / eos_unit_factor(units, 1, -3, 0);
    return EOS_SUCCESS;
}

eos_status eos_thermo_mass_density(const eos_table *table, char units[EOS_UNITS_SIZE],
                                   double *values) {
    double ratio;
    EOS_TRY(eos_thermo_mass_per_baryon(table, units, &ratio));
    const eos_variable *nb = eos_table_lookup(table, "nb");
    for (size_t node = 0; values && node < table->node_count; node++)
        values[node] = eos_node_value(table, nb, node) * ratio;
    return EOS_SUCCESS;
}

/* rho (c^2 + e), in the units of P. */
eos_status eos_thermo_energy_density(const eos_table *table, char units[EOS_UNITS_SIZE],
                                     double *values) {
    const eos_variable *density = eos_thermo_density(table), *P = eos_table_lookup(table, "P"),
                       *e = eos_table_lookup(table, "e");
    if (!density || !P || !e)
        return eos_thermo_fail_lacking(table, !density ? "rho" : P ? "e" : "P");
    eos_scales scales;
    double rest;
    EOS_TRY(eos_thermo_scales(&scales, table, density, P, e));
    EOS_TRY(eos_thermo_rest_energy(&scales, &rest));
    snprintf(units, EOS_UNITS_SIZE, "%s", P->units);
    for (size_t node = 0; values && node < table->node_count; node++)
        values[node] = eos_node_value(table, density, node) *
                       (rest + eos_node_value(table, e, node)) / scales.pressure;
    return EOS_SUCCESS;
}

/* mu_l is a constant plus a sum of up to three fields. */
typedef struct lepton_sum {
    const eos_variable *terms[3];
    double weights[3], constant;
} lepton_sum;

/* Whether the table has all of these, in one unit. */
static bool find_terms(const eos_table *table, lepton_sum *sum, const char *const names[3]) {
    for (size_t i = 0; i < 3; i++) {
        sum->terms[i] = names[i] ? eos_table_lookup(table, names[i]) : NULL;
        if (names[i] && (!sum->terms[i] || strcmp(sum->terms[i]->units, sum->terms[0]->units) != 0))
            return false;
    }
    return true;
}

/* CompOSE's Q5 is mu_l over the neutron's mass. */
static eos_status scale_compose(const eos_table *table, lepton_sum *sum, char *units) {
    const char *leptons = eos_table_note_text(table, "leptons");
    if (leptons && strcmp(leptons, "included") != 0)
        return EOS_FAIL(EOS_ERROR_QUESTION, "needs leptons, which this table does not include");
    const double rest = eos_thermo_baryon_mass(table) * eos_unit_factor("c^2", 0, 2, -2);
    if (rest == 0)
        return EOS_FAIL(EOS_ERROR_QUESTION, "needs the neutron's mass, which the table lacks");
    const double unit = unit_of(table, "P", 1, -1, -2) / unit_of(table, "nb", 0, -3, 0);
    name_unit(units, isnan(unit) ? eos_unit_factor("MeV", 1, 2, -2) : unit,
              (const char *const[]){"J", "erg", "MeV", NULL});
    sum->weights[0] = rest / eos_unit_factor(units, 1, 2, -2);
    return EOS_SUCCESS;
}

/* A WeakLib table does not say whether its nucleons' potentials hold the difference of their
 * masses. In a thin gas of free nucleons, mu_n - mu_p - T ln(Xn / Xp) is that difference or 0. */
static eos_status add_mass_difference(const eos_table *table, lepton_sum *sum) {
    const eos_variable *Xn = eos_table_lookup(table, "Neutron Mass Fraction"),
                       *Xp = eos_table_lookup(table, "Proton Mass Fraction"),
                       *rho = eos_thermo_density(table), *T = eos_table_lookup(table, "T");
    eos_unit kelvins;
    const double joules = eos_unit_factor(sum->terms[0]->units, 1, 2, -2);
    if (!Xn || !Xp || !rho || !T || !eos_unit_parse(&kelvins, T->units, "T") || isnan(joules))
        return eos_thermo_fail_lacking(table, "rho, T and the nucleons' mass fractions too");
    size_t best = 0;
    double score = 0;
    for (size_t node = 0; node < table->node_count; node++) {
        const double here = Xn->values[node] * Xp->values[node] / eos_node_value(table, rho, node);
        best = isgreater(here, score) ? node : best;
        score = isgreater(here, score) ? here : score;
    }
    eos_unit boltzmann;
    eos_unit_parse(&boltzmann, "kB", NULL);
    const double kT = eos_node_value(table, T, best) * kelvins.factor * boltzmann.factor / joules;
    const double held = sum->terms[2]->values[best] - sum->terms[1]->values[best] -
                        kT * log(Xn->values[best] / Xp->values[best]);
    const double difference = NEUTRON_LESS_PROTON * eos_unit_factor("MeV", 1, 2, -2) / joules;
    if (!isless(fmin(fabs(held), fabs(held - difference)), difference / 4))
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "needs a thin gas of free nucleons in the table, to tell whether its "
                        "chemical potentials include the nucleons' masses");
    sum->constant = held < difference / 2 ? -difference : 0;
    return EOS_SUCCESS;
}

static eos_status find_lepton_sum(const eos_table *table, lepton_sum *sum, char *units) {
    static const char *const compose[3] = {"Q5"}, *const neutrino[3] = {"munu"},
                             *const hat[3] = {"mu_e", NULL, "muhat"},
                             *const each[3] = {"mu_e", "mu_p", "mu_n"},
                             *const weaklib[3] = {"Electron Chemical Potential",
                                                  "Proton Chemical Potential",
                                                  "Neutron Chemical Potential"};
    *sum = (lepton_sum){.weights = {1, 1, -1}};
    if (find_terms(table, sum, compose))
        return scale_compose(table, sum, units);
    if (find_terms(table, sum, weaklib))
        EOS_TRY(add_mass_difference(table, sum));
    else if (!(find_terms(table, sum, neutrino) && eos_thermo_is_stated(sum->terms[0])) &&
             !find_terms(table, sum, hat) && !find_terms(table, sum, each))
        return eos_thermo_fail_lacking(table, "Q5, munu, or mu_e with mu_p and mu_n");
    snprintf(units, EOS_UNITS_SIZE, "%s", sum->terms[0]->units);
    return EOS_SUCCESS;
}

eos_status eos_thermo_lepton_potential(const eos_table *table, char units[EOS_UNITS_SIZE],
                                       double *values) {
    lepton_sum sum;
    EOS_TRY(find_lepton_sum(table, &sum, units));
    for (size_t node = 0; values && node < table->node_count; node++) {
        values[node] = sum.constant;
        for (size_t i = 0; i < 3; i++)
            if (sum.terms[i])
                values[node] += sum.weights[i] * eos_node_value(table, sum.terms[i], node);
    }
    return EOS_SUCCESS;
}
