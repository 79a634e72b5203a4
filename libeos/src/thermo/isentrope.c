/* On a single curve, dP/drho is the squared sound speed only if the entropy is constant. A table
 * may say so by its T or its s; otherwise P and e must bear it out, through de = -P dV. */
#include "thermo/thermo.h"

#include "error.h"
#include "nodes.h"

#include <math.h>
#include <string.h>

/* Many tables are printed to seven digits. */
#define ROUNDING 1e-6
/* The spread of an entropy that counts as constant, relative to its magnitude. */
#define ENTROPY_SPREAD 1e-4
/* Heat that would change the squared sound speed by this much, at a Grueneisen parameter of 1. */
#define NOTABLE_HEAT 0.01

static bool is_absolute_zero(double temperature, const char *units) {
    const double zero = eos_thermo_absolute_zero(units);
    return isfinite(temperature) && fabs(temperature - zero) <= ROUNDING * fabs(zero);
}

bool eos_thermo_is_cold(const eos_table *table) {
    const eos_variable *field = eos_table_lookup(table, "T");
    for (size_t i = 0; field && i < field->count; i++)
        if (!is_absolute_zero(field->values[i], field->units))
            return false;
    const char *note = eos_table_note_text(table, "T");
    if (field || !note)
        return field != NULL;
    note += strcspn(note, " ");
    return is_absolute_zero(eos_table_note_number(table, "T"), note + strspn(note, " "));
}

/* A zero entropy is also what some writers put where they have none. */
typedef enum entropy_kind { NOT_STATED, ZERO, CONSTANT, VARYING } entropy_kind;

static entropy_kind survey_entropy(const eos_table *table, size_t axis) {
    const eos_variable *entropy = eos_table_lookup(table, "s");
    if (!entropy) {
        const double noted = eos_table_note_number(table, "s");
        return isnan(noted) ? NOT_STATED : noted == 0 ? ZERO : CONSTANT;
    }
    entropy_kind kind = NOT_STATED;
    for (size_t line = 0; line < eos_line_count(table, axis); line++) {
        double least = INFINITY, greatest = -INFINITY;
        for (size_t i = 0; i < table->axes[axis].count; i++) {
            const double s = eos_node_value(
                table, entropy, eos_line_start(table, axis, line) + i * table->strides[axis]);
            least = isfinite(s) ? fmin(least, s) : least;
            greatest = isfinite(s) ? fmax(greatest, s) : greatest;
        }
        if (least > greatest)
            continue;
        const double size = fmax(fabs(least), fabs(greatest));
        if (greatest - least > ENTROPY_SPREAD * size)
            return VARYING;
        kind = size > 0 || kind == CONSTANT ? CONSTANT : ZERO;
    }
    return kind;
}

/* Without heat, the rise of e across a cell lies between the work at its two pressures, however
 * wide it is. Gives 1 or -1 if it lies notably above or below, and otherwise 0. */
static int heat_across(const double rho[2], const double p[2], const double e[2]) {
    const double squeeze = 1 / rho[0] - 1 / rho[1];
    const double slack = NOTABLE_HEAT * fabs(p[1] - p[0]) / fmax(rho[0], rho[1]) +
                         ROUNDING * (fabs(e[0]) + fabs(e[1]) + fabs(p[0] / rho[0]));
    const double heat[] = {e[1] - e[0] - p[0] * squeeze, e[1] - e[0] - p[1] * squeeze};
    return (heat[0] > slack && heat[1] > slack) - (heat[0] < -slack && heat[1] < -slack);
}

/* Noise, of which real cold tables have much, takes both signs; a Hugoniot or an isotherm one. */
static bool exchanges_heat(const eos_table *table, size_t axis, double pressure_scale) {
    const eos_variable *density = eos_thermo_density(table),
                       *pressure = eos_table_lookup(table, "P"),
                       *energy = eos_table_lookup(table, "e");
    double cells = 0, balance = 0;
    for (size_t node = 0; node < table->node_count; node++) {
        if (!eos_node_has_next(table, node, axis))
            continue;
        double rho[2], p[2], e[2];
        for (size_t end = 0; end < 2; end++) {
            const size_t at = node + end * table->strides[axis];
            rho[end] = eos_node_value(table, density, at);
            p[end] = eos_node_value(table, pressure, at) * pressure_scale;
            e[end] = eos_node_value(table, energy, at);
        }
        if (!isfinite(p[0] / rho[0] + p[1] / rho[1] + e[0] + e[1]))
            continue;
        cells++;
        balance += heat_across(rho, p, e);
    }
    return fabs(balance) > cells / 4;
}

static const char *find_objection(const eos_table *table, size_t axis, double pressure_scale) {
    if (eos_thermo_is_cold(table))
        return NULL;
    const entropy_kind entropy = survey_entropy(table, axis);
    if (entropy == VARYING)
        return "s changes along it";
    if (entropy == CONSTANT)
        return NULL;
    if (eos_table_lookup(table, "T") || eos_table_note_text(table, "T"))
        return "the table is not cold, and has no constant s";
    if (entropy == NOT_STATED && exchanges_heat(table, axis, pressure_scale))
        return "e does not change by the work -P dV along it, as on a Hugoniot or an isotherm";
    return NULL;
}

eos_status eos_thermo_require_isentrope(const eos_table *table, size_t axis,
                                        const eos_scales *scales) {
    const char *objection = find_objection(table, axis, scales->pressure);
    if (!objection)
        return EOS_SUCCESS;
    return EOS_FAIL(EOS_ERROR_QUESTION,
                    "needs two thermodynamic axes, or an isentrope. %s is the only one, and %s; "
                    "ask for a derivative to get the slope along this curve",
                    table->axes[axis].name, objection);
}
