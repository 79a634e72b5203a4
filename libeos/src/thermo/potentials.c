/* s, a and g from one another, by a = e - T s and g = a + P / rho. */
#include "thermo/computed.h"

#include "error.h"
#include "nodes.h"
#include "units/measure.h"
#include "units/units.h"

#include <stdio.h>
#include <string.h>

/* A variable, and the factor that brings it into the units of the energy, or of that over T. */
typedef struct term {
    const eos_variable *variable;
    double scale;
} term;

typedef struct potentials {
    const eos_table *table;
    eos_heat_operands heat; /* T is NULL for a table at one temperature, and e is h without e */
    bool has_enthalpy_only; /* as tables of real gases have */
    double only_T;          /* absolute */
    const char *T_units;
    term s, a, g; /* at most one of them is there */
} potentials;

bool eos_thermo_is_stated(const eos_variable *variable) {
    for (size_t i = 0; variable && i < variable->count; i++)
        if (variable->values[i] != 0)
            return true;
    return false;
}

/* The SI value of units of energy per mass or per baryon, over this power of a temperature. */
static double specific_factor(const eos_table *table, const char *units, int per_kelvin) {
    eos_measure m;
    if (!eos_measure_parse(&m, units, NULL) || m.powers[EOS_MOLE] != 0 ||
        m.powers[EOS_LENGTH] != 2 || m.powers[EOS_TIME] != -2 ||
        m.powers[EOS_TEMPERATURE] != -per_kelvin)
        return NAN;
    const double factor = eos_measure_factor(&m), baryon = eos_thermo_baryon_mass(table);
    if (m.powers[EOS_MASS] == 0)
        return factor;
    return m.powers[EOS_MASS] == 1 && baryon > 0 ? factor / baryon : NAN;
}

static eos_status find_scale(const potentials *p, term *t, bool is_entropy) {
    const char *own = t->variable->units, *energy = p->heat.e->units;
    t->scale = 1;
    if (is_entropy ? !*own && !*energy : strcmp(own, energy) == 0)
        return EOS_SUCCESS;
    eos_unit kelvins = {.factor = 1};
    if (is_entropy && !(eos_unit_parse(&kelvins, p->T_units, "T") && kelvins.temperature == 1))
        kelvins.factor = NAN;
    const double ratio = eos_unit_ratio(specific_factor(p->table, own, is_entropy) * kelvins.factor,
                                        specific_factor(p->table, energy, 0));
    if (isnan(ratio))
        return EOS_FAIL(EOS_ERROR_UNITS,
                        "needs %s, %s and T in known units, per mass or per baryon, and they are "
                        "in \"%s\", \"%s\" and \"%s\"; give them in the option file_units",
                        t->variable->name, p->heat.e->name, own, energy, p->T_units);
    t->scale = ratio;
    return EOS_SUCCESS;
}

static eos_status find_temperature(potentials *p) {
    size_t note;
    eos_lone_axis lone;
    p->heat.T = eos_table_lookup(p->table, "T");
    if (p->heat.T) {
        lone = (eos_lone_axis){.units = p->heat.T->units};
    } else if (!eos_table_find_lone_axis(p->table, "T", &note) ||
               !eos_table_lone_axis(p->table, note, &lone)) {
        /* The cold tables of CompOSE may come without their one temperature. */
        const eos_variable *s = eos_table_lookup(p->table, "s");
        if (!eos_table_lookup(p->table, "nb") || !s || eos_thermo_is_stated(s))
            return eos_thermo_fail_lacking(p->table, "T");
        lone = (eos_lone_axis){.units = "MeV"};
    }
    p->T_units = lone.units;
    p->heat.absolute_zero = eos_thermo_absolute_zero(lone.units);
    p->only_T = lone.value - p->heat.absolute_zero;
    return EOS_SUCCESS;
}

eos_status eos_thermo_energy_scale(const eos_table *table, const eos_variable *variable,
                                   double *scale) {
    potentials p = {.table = table, .heat.e = eos_table_lookup(table, "e")};
    /* One that is computed has those units, unless a field of zeros declares others. */
    term t = {eos_table_lookup(table, variable->name), 1};
    EOS_TRY(find_temperature(&p));
    if (t.variable && (*t.variable->units || eos_thermo_is_stated(t.variable)))
        EOS_TRY(find_scale(&p, &t, t.variable == eos_table_lookup(table, "s")));
    *scale = t.scale;
    return EOS_SUCCESS;
}

static eos_status find_flow_work(potentials *p) {
    p->heat.density = eos_thermo_density(p->table);
    p->heat.P = eos_table_lookup(p->table, "P");
    if (!p->heat.density || !p->heat.P)
        return eos_thermo_fail_lacking(p->table, p->heat.P ? "rho" : "P");
    eos_scales scales;
    EOS_TRY(eos_thermo_scales(&scales, p->table, p->heat.density, p->heat.P, p->heat.e));
    p->heat.pressure_scale = scales.pressure;
    return EOS_SUCCESS;
}

static bool take(const eos_table *table, term *t, const char *name) {
    const eos_variable *variable = eos_table_lookup(table, name);
    if (eos_thermo_is_stated(variable) && !(variable->traits & EOS_TRAIT_INTEGER))
        t->variable = variable;
    return t->variable != NULL;
}

static bool is_cold(const potentials *p) {
    return !p->heat.T && p->only_T == 0;
}

static bool is_integrated(const potentials *p) {
    return !p->s.variable && !p->a.variable && !p->g.variable && !is_cold(p);
}

static eos_status find_potentials(potentials *p, const eos_table *table, bool needs_flow_work) {
    *p = (potentials){.table = table, .heat.e = eos_table_lookup(table, "e")};
    p->has_enthalpy_only = !p->heat.e;
    if (!p->heat.e && !(p->heat.e = eos_table_lookup(table, "h")))
        return eos_thermo_fail_lacking(table, "e");
    EOS_TRY(find_temperature(p));
    if (take(table, &p->a, "a"))
        EOS_TRY(find_scale(p, &p->a, false));
    else if (take(table, &p->s, "s"))
        EOS_TRY(find_scale(p, &p->s, true));
    else if (take(table, &p->g, "g"))
        EOS_TRY(find_scale(p, &p->g, false));
    if (is_integrated(p) && (p->has_enthalpy_only || !p->heat.T))
        return eos_thermo_fail_lacking(table, p->heat.T ? "e" : "more than one T");
    if (needs_flow_work || p->has_enthalpy_only || p->g.variable || is_integrated(p))
        EOS_TRY(find_flow_work(p));
    return is_integrated(p) ? eos_entropy_integrate(table, &p->heat, NULL) : EOS_SUCCESS;
}

static double term_at(const potentials *p, const term *t, size_t node) {
    return eos_node_value(p->table, t->variable, node) * t->scale;
}

static double temperature_at(const potentials *p, size_t node) {
    return p->heat.T ? eos_node_value(p->table, p->heat.T, node) - p->heat.absolute_zero
                     : p->only_T;
}

/* P / rho. At zero density it is that of the next node, which is its limit in a gas. */
static double flow_work_at(const potentials *p, size_t node) {
    const int axis = eos_table_axis_index(p->table, p->heat.density);
    if (axis >= 0 && eos_node_value(p->table, p->heat.density, node) == 0 &&
        eos_node_has_next(p->table, node, (size_t)axis))
        node += p->table->strides[axis];
    return eos_node_value(p->table, p->heat.P, node) * p->heat.pressure_scale /
           eos_node_value(p->table, p->heat.density, node);
}

static double energy_at(const potentials *p, size_t node) {
    return eos_node_value(p->table, p->heat.e, node) -
           (p->has_enthalpy_only ? flow_work_at(p, node) : 0);
}

static eos_status fill_helmholtz(const potentials *p, double *a) {
    const bool integrates = is_integrated(p);
    if (integrates)
        EOS_TRY(eos_entropy_integrate(p->table, &p->heat, a));
    for (size_t node = 0; node < p->table->node_count; node++) {
        const double s = integrates ? a[node] : p->s.variable ? term_at(p, &p->s, node) : 0;
        a[node] = p->a.variable   ? term_at(p, &p->a, node)
                  : p->g.variable ? term_at(p, &p->g, node) - flow_work_at(p, node)
                                  : energy_at(p, node) - temperature_at(p, node) * s;
    }
    return EOS_SUCCESS;
}

/* At absolute zero (e - a) / T says nothing, and the third law gives 0. That would not lie below a
 * negative entropy at the next node, which shows that the table has another zero. */
static eos_status fill_entropy(const potentials *p, double *s) {
    if (is_integrated(p))
        return eos_entropy_integrate(p->table, &p->heat, s);
    EOS_TRY(fill_helmholtz(p, s));
    const int axis = eos_table_axis_index(p->table, p->heat.T);
    for (size_t node = p->table->node_count; node-- > 0;) {
        const double T = temperature_at(p, node), e = energy_at(p, node);
        s[node] = T != 0 ? (e - s[node]) / T : isfinite(e) ? 0 : NAN;
        if (T != 0 || axis < 0 || !eos_node_has_next(p->table, node, (size_t)axis))
            continue;
        const size_t next = node + p->table->strides[axis];
        if (isless(s[next], 0))
            s[node] =
                s[next] - eos_entropy_from_zero(energy_at(p, next) - e, temperature_at(p, next));
    }
    return EOS_SUCCESS;
}

/* A field of zeros keeps the units that it declares. */
static eos_status adopt_units(const potentials *p, const char *name, char *units, double *scale) {
    term declared = {eos_table_lookup(p->table, name), 1};
    const bool is_entropy = *name == 's';
    if (declared.variable && *declared.variable->units) {
        EOS_TRY(find_scale(p, &declared, is_entropy));
        snprintf(units, EOS_UNITS_SIZE, "%s", declared.variable->units);
    } else if (is_entropy) {
        eos_units_quotient(units, p->heat.e->units, p->T_units);
    } else {
        snprintf(units, EOS_UNITS_SIZE, "%s", p->heat.e->units);
    }
    *scale = declared.scale;
    return EOS_SUCCESS;
}

static eos_status make(const eos_table *table, const char *name, char *units, double *values) {
    potentials p;
    double scale;
    EOS_TRY(find_potentials(&p, table, *name == 'g'));
    EOS_TRY(adopt_units(&p, name, units, &scale));
    if (!values)
        return EOS_SUCCESS;
    EOS_TRY(*name == 's' ? fill_entropy(&p, values) : fill_helmholtz(&p, values));
    for (size_t node = 0; node < table->node_count; node++)
        values[node] = (values[node] + (*name == 'g' ? flow_work_at(&p, node) : 0)) / scale;
    return EOS_SUCCESS;
}

eos_status eos_thermo_entropy(const eos_table *table, char units[EOS_UNITS_SIZE], double *values) {
    return make(table, "s", units, values);
}

eos_status eos_thermo_helmholtz(const eos_table *table, char units[EOS_UNITS_SIZE],
                                double *values) {
    return make(table, "a", units, values);
}

eos_status eos_thermo_gibbs(const eos_table *table, char units[EOS_UNITS_SIZE], double *values) {
    return make(table, "g", units, values);
}
