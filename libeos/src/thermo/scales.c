/* The factors that bring density, P, e and T into one system of units. */
#include "thermo/thermo.h"

#include "error.h"
#include "units/units.h"

#include <eos/detail/lane/elementary.h>

#include <math.h>
#include <stdio.h>

/* In kg, or 0 if it is not known. */
static double particle_mass(const eos_table *table) {
    const double mass = eos_table_note_number(table, EOS_NOTE_PARTICLE_MASS);
    return isfinite(mass) && mass > 0 ? mass : 0;
}

const eos_variable *eos_thermo_density(const eos_table *table) {
    const eos_variable *density = eos_table_lookup(table, "rho");
    if (density || particle_mass(table) == 0)
        return density;
    density = eos_table_lookup(table, "nb");
    return density ? density : eos_table_lookup(table, "n");
}

static bool states_units(const eos_table *table) {
    for (size_t i = 0; i < table->rank; i++)
        if (*table->axes[i].units)
            return true;
    for (size_t i = 0; i < table->field_count; i++)
        if (*table->fields[i].units)
            return true;
    return false;
}

/* The SI value of a variable's unit, which must have these dimensions. */
static eos_status si_factor(const eos_variable *variable, int mass, int length, int time,
                            double *factor) {
    if (!*variable->units)
        return EOS_FAIL(EOS_ERROR_UNITS,
                        "needs the units of %s, since the table states others; give them in the "
                        "option file_units",
                        variable->name);
    *factor = eos_unit_factor(variable->units, mass, length, time);
    if (isnan(*factor))
        return EOS_FAIL(EOS_ERROR_UNITS,
                        "needs the units of %s, and \"%s\" is not recognised as such",
                        variable->name, variable->units);
    return EOS_SUCCESS;
}

eos_status eos_thermo_scales(eos_scales *scales, const eos_table *table,
                             const eos_variable *density, const eos_variable *pressure,
                             const eos_variable *energy) {
    *scales = (eos_scales){1, 0};
    const bool counts_particles = density != eos_table_lookup(table, "rho");
    const double mass = counts_particles ? particle_mass(table) : 1;
    if (mass == 0)
        return EOS_FAIL(EOS_ERROR_QUESTION, "needs the mass of the particles that %s counts",
                        density->name);
    if (!counts_particles && !states_units(table))
        return EOS_SUCCESS;
    double density_unit, pressure_unit;
    EOS_TRY(si_factor(density, counts_particles ? 0 : 1, -3, 0, &density_unit));
    EOS_TRY(si_factor(pressure, 1, -1, -2, &pressure_unit));
    EOS_TRY(si_factor(energy, 0, 2, -2, &scales->energy));
    scales->pressure = eos_unit_ratio(pressure_unit, density_unit * mass * scales->energy);
    return EOS_SUCCESS;
}

void eos_thermo_speed_units(const eos_table *table, const eos_scales *scales, double *scale,
                            char text[EOS_UNITS_SIZE]) {
    const double root = sqrt(scales->energy);
    const eos_variable *tabulated = eos_table_lookup(table, "cs"),
                       *energy = eos_table_lookup(table, "e");
    const char *const named[] = {tabulated ? tabulated->units : "", "m/s", "cm/s", "km/s", "c"};
    for (size_t i = 0; i < sizeof named / sizeof *named; i++) {
        const double factor = eos_unit_factor(named[i], 0, 1, -1);
        if (!isnan(factor) && (i == 0 || eos_unit_ratio(root, factor) == 1)) {
            *scale = i == 0 ? root / factor : 1;
            snprintf(text, EOS_UNITS_SIZE, "%s", named[i]);
            return;
        }
    }
    const bool own_units = *energy->units >= '0' && *energy->units <= '9';
    *scale = own_units ? 1 : root;
    snprintf(text, EOS_UNITS_SIZE, "%s%sm/s", own_units ? eos_number_text(root).text : "",
             own_units ? " " : "");
}

bool eos_thermo_is_nuclear(const eos_table *table) {
    static const char *const signs[] = {"nb", "Ye"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (eos_table_lookup(table, signs[i]) || eos_table_note_text(table, signs[i]))
            return true;
    return false;
}

double eos_thermo_baryon_mass(const eos_table *table) {
    if (!eos_thermo_is_nuclear(table))
        return 0;
    if (particle_mass(table) == 0 && !eos_table_lookup(table, "nb"))
        return eos_unit_factor("amu", 1, 0, 0);
    return particle_mass(table);
}

eos_status eos_thermo_rest_energy(const eos_scales *scales, double *rest) {
    if (scales->energy == 0)
        return EOS_FAIL(EOS_ERROR_UNITS, "needs units, to know the speed of light; give them in "
                                         "the option file_units");
    *rest = eos_unit_factor("c^2", 0, 2, -2) / scales->energy;
    return EOS_SUCCESS;
}

double eos_thermo_light_speed_squared(const eos_table *table, const eos_scales *scales) {
    if (scales->energy == 0 || !eos_thermo_is_nuclear(table))
        return 0;
    return eos_unit_factor("c^2", 0, 2, -2) / scales->energy;
}

double eos_thermo_work(double rho, double P, double to_rho, double to_P) {
    const double x = (to_rho - rho) / rho, squeeze = x / (1 + x);
    const double share =
        fabs(x) < 1e-4 ? x * (0.5 - x * 2 / 3) : (eos_detail_log(to_rho / rho) - squeeze) / x;
    return (P * squeeze + (to_P - P) * share) / rho;
}

double eos_thermo_absolute_zero(const char *units) {
    eos_unit unit;
    return eos_unit_parse(&unit, units, "T") ? -unit.offset / unit.factor : 0;
}
