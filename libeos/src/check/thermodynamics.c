/* The checks that need units: the sound speed, and whether P and e come from one free energy. */
#include "check/audit.h"
#include "units/units.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define LIGHT 299792458.0

/* The least residual that is reported, beyond what the spacing of the grid and rounding explain. */
#define RESIDUAL_LIMIT 0.05
/* Many tables are printed to seven digits. */
#define ROUNDING 1e-6

typedef struct scales {
    double pressure;      /* from the units of P to those of density times e */
    double light_squared; /* in the units of e; infinite if those are not known */
    double zero;          /* absolute zero, in the units of T */
} scales;

/* Gives the reason if the table's density, P and e cannot be combined, and otherwise NULL. */
static const char *find_scales(const eos_audit *audit, scales *found) {
    const eos_variable *rho = audit->density.variable, *p = audit->pressure.variable,
                       *e = audit->energy.variable, *t = audit->temperature.variable;
    if (audit->density.axis < 0 || !eos_quantity_is_field(audit->pressure) || !e)
        return "needs a density axis, P and e";
    *found = (scales){1, INFINITY, 0};
    eos_unit unit;
    if (t && eos_unit_parse(&unit, t->units, "T"))
        found->zero = -unit.offset / unit.factor;
    if (!*rho->units && !*p->units && !*e->units)
        return NULL;

    double density = eos_unit_factor(rho->units, 1, -3, 0);
    if (isnan(density))
        density = eos_unit_factor(rho->units, 0, -3, 0) *
                  eos_table_note_number(audit->table, EOS_NOTE_PARTICLE_MASS);
    const double energy = eos_unit_factor(e->units, 0, 2, -2);
    found->pressure = eos_unit_factor(p->units, 1, -1, -2) / (density * energy);
    found->light_squared = LIGHT * LIGHT / energy;
    return isfinite(found->pressure) ? NULL : "needs P, e and the mass density in known units";
}

typedef struct sound_tallies {
    eos_tally slow, fast;
} sound_tallies;

static sound_tallies begin_sound(const char *field, size_t span) {
    return (sound_tallies){{.kind = EOS_FINDING_SOUND_NOT_POSITIVE, .field = field, .span = span},
                           {.kind = EOS_FINDING_SOUND_SUPERLUMINAL, .field = field, .span = span}};
}

static void judge_sound(const eos_audit *audit, sound_tallies *tallies, size_t node, double value,
                        double light) {
    if (!isfinite(value))
        return;
    if (value <= 0)
        eos_tally_add(&tallies->slow, audit, node, -value, value);
    else if (value > light * (1 + 1e-6)) /* a table capped at c may have been stored as floats */
        eos_tally_add(&tallies->fast, audit, node, value, value);
}

static eos_status audit_tabulated(const eos_audit *audit, const eos_variable *field, int power) {
    const double light = pow(LIGHT, power) / eos_unit_factor(field->units, 0, power, -power);
    sound_tallies tallies = begin_sound(field->name, 0);
    for (size_t node = 0; node < field->count; node++)
        judge_sound(audit, &tallies, node, field->values[node], light);
    EOS_TRY(eos_tally_report(&tallies.slow, audit,
                             "%s is zero or negative at %" PRIu64 " of %zu nodes.", field->name,
                             tallies.slow.count, field->count));
    if (isnan(light))
        return eos_report_add_skipped(audit->report, "speed of light: needs %s in known units",
                                      field->name);
    return eos_tally_report(&tallies.fast, audit,
                            "%s is faster than light at %" PRIu64 " of %zu nodes. If the table "
                            "holds the Newtonian speed, the relativistic one is lower.",
                            field->name, tallies.fast.count, field->count);
}

/* A quantity at the centre of a cell, and its rise across it along density and along heat. */
typedef struct cell_values {
    double centre, by_density, by_heat;
} cell_values;

static cell_values in_cell(const eos_table *table, eos_quantity quantity, size_t node,
                           size_t denser, size_t hotter) {
    const double a = eos_quantity_at(table, quantity, node),
                 b = eos_quantity_at(table, quantity, node + denser),
                 c = eos_quantity_at(table, quantity, node + hotter),
                 d = eos_quantity_at(table, quantity, node + denser + hotter);
    return (cell_values){(a + b + c + d) / 4, (b - a + (d - c)) / 2, (c - a + (d - b)) / 2};
}

/* The relativistic cs^2 that linear interpolation gives in a cell, in the units of e. */
static double squared_speed(const eos_audit *audit, const scales *scale, size_t node, size_t denser,
                            size_t hotter) {
    const cell_values rho = in_cell(audit->table, audit->density, node, denser, hotter),
                      p = in_cell(audit->table, audit->pressure, node, denser, hotter),
                      e = in_cell(audit->table, audit->energy, node, denser, hotter);
    const double work = scale->pressure * p.centre / rho.centre;
    double rise = p.by_density;
    if (hotter)
        rise += (work * rho.by_density / rho.centre - e.by_density) * p.by_heat / e.by_heat;
    return scale->pressure * rise / rho.by_density / (1 + (e.centre + work) / scale->light_squared);
}

static eos_status audit_derived(const eos_audit *audit) {
    const eos_table *table = audit->table;
    scales scale;
    const char *lack = find_scales(audit, &scale);
    int heat = audit->temperature.axis >= 0 ? audit->temperature.axis : audit->energy.axis;
    if (heat < 0)
        heat = eos_quantity_find(table, "s").axis;
    if (!lack && heat < 0 && table->rank > 1 + (size_t)(eos_quantity_find(table, "Ye").axis >= 0))
        lack = "needs an axis T, e or s";
    if (lack)
        return eos_report_add_skipped(audit->report, "sound speed: has no field cs, and %s", lack);

    const size_t denser = table->strides[audit->density.axis];
    const size_t hotter = heat < 0 ? 0 : table->strides[heat];
    sound_tallies tallies = begin_sound("derived:cs", denser + hotter);
    for (size_t node = 0; node < table->node_count; node++)
        if (eos_node_has_next(table, node, (size_t)audit->density.axis) &&
            (heat < 0 || eos_node_has_next(table, node, (size_t)heat)))
            judge_sound(audit, &tallies, node, squared_speed(audit, &scale, node, denser, hotter),
                        scale.light_squared);
    EOS_TRY(eos_tally_report(&tallies.slow, audit,
                             "The squared sound speed that P and e imply is zero or negative in "
                             "%" PRIu64 " cell%s.",
                             tallies.slow.count, tallies.slow.count == 1 ? "" : "s"));
    if (isinf(scale.light_squared))
        return eos_report_add_skipped(audit->report, "speed of light: needs e in known units");
    return eos_tally_report(&tallies.fast, audit,
                            "The relativistic sound speed that P and e imply is faster than light "
                            "in %" PRIu64 " cell%s.",
                            tallies.fast.count, tallies.fast.count == 1 ? "" : "s");
}

eos_status eos_audit_sound_speed(const eos_audit *audit) {
    /* Where a table has both, cs has holes in place of the negative squares. */
    const eos_quantity squared = eos_quantity_find(audit->table, "cs2");
    const eos_quantity speed = eos_quantity_find(audit->table, "cs");
    if (eos_quantity_is_field(squared))
        return audit_tabulated(audit, squared.variable, 2);
    return eos_quantity_is_field(speed) ? audit_tabulated(audit, speed.variable, 1)
                                        : audit_derived(audit);
}

/* A multiple of a slope at a node: the three-point value, and the two one-sided ones, which
 * enclose the true one wherever the curvature keeps its sign. */
typedef struct term {
    double value, least, greatest;
} term;

static term slope_times(const eos_table *table, const eos_variable *field, size_t node, size_t axis,
                        double factor) {
    const double *x = table->axes[axis].values + eos_node_index(table, node, axis);
    const double *f = field->values + node;
    const size_t stride = table->strides[axis];
    const double before = factor * (*f - *(f - stride)) / (x[0] - x[-1]);
    const double after = factor * (f[stride] - *f) / (x[1] - x[0]);
    const double slack = fabs(factor * *f) * ROUNDING / fmin(x[0] - x[-1], x[1] - x[0]);
    return (term){(before * (x[1] - x[0]) + after * (x[0] - x[-1])) / (x[1] - x[-1]),
                  fmin(before, after) - slack, fmax(before, after) + slack};
}

/* The relative residual at an inner node, and the part of it that the grid cannot explain. */
static double residual_at(const eos_audit *audit, const scales *scale, size_t node,
                          double *certain) {
    const eos_table *table = audit->table;
    const double rho = eos_quantity_at(table, audit->density, node);
    const double p = scale->pressure * audit->pressure.variable->values[node];
    const term cold =
        slope_times(table, audit->energy.variable, node, (size_t)audit->density.axis, rho * rho);
    term hot = {0, 0, 0};
    if (audit->temperature.axis >= 0) {
        const double t = eos_quantity_at(table, audit->temperature, node) - scale->zero;
        hot = slope_times(table, audit->pressure.variable, node, (size_t)audit->temperature.axis,
                          scale->pressure * t);
    }
    const double size = fabs(p) + fabs(hot.value) + fabs(cold.value);
    *certain = fmax(p - hot.greatest - cold.greatest, hot.least + cold.least - p) / size;
    return fabs(p - hot.value - cold.value) / size;
}

/* Slopes jump at the edge of a two-phase region, so differences across it prove nothing. */
static bool is_at_phase_edge(const eos_audit *audit, size_t node) {
    const bool *mixed = audit->two_phase + node;
    const size_t denser = audit->table->strides[audit->density.axis];
    const int heat = audit->temperature.axis;
    const size_t hotter = heat < 0 ? 0 : audit->table->strides[heat];
    const int count = mixed[hotter] + *(mixed - hotter) + *(mixed + hotter - denser) +
                      *(mixed - hotter - denser) + *mixed + *(mixed - denser);
    return count > 0 && count < 6;
}

eos_status eos_audit_consistency(const eos_audit *audit) {
    const eos_table *table = audit->table;
    const int heat = audit->temperature.axis;
    scales scale;
    const char *lack = find_scales(audit, &scale);
    if (!lack &&
        (audit->energy.axis >= 0 || (heat < 0 && eos_table_note_number(table, "T") != scale.zero)))
        lack = "needs an axis T, or a table at zero temperature";
    if (lack)
        return eos_report_add_skipped(audit->report, "thermodynamic consistency: %s", lack);

    eos_tally tally = {.kind = EOS_FINDING_INCONSISTENT, .field = audit->pressure.variable->name};
    double sum = 0, greatest = 0;
    size_t count = 0;
    for (size_t node = 0; node < table->node_count; node++) {
        if (!eos_node_is_inner(table, node, (size_t)audit->density.axis) ||
            (heat >= 0 && !eos_node_is_inner(table, node, (size_t)heat)))
            continue;
        double certain;
        const double residual = residual_at(audit, &scale, node, &certain);
        if (!isfinite(residual) || is_at_phase_edge(audit, node))
            continue;
        count++;
        sum += residual;
        greatest = fmax(greatest, residual);
        if (certain > RESIDUAL_LIMIT)
            eos_tally_add(&tally, audit, node, certain, residual);
    }
    if (count == 0)
        return eos_report_add_skipped(audit->report,
                                      "thermodynamic consistency: needs a node with neighbours");
    audit->report->summary.residual_mean = sum / (double)count;
    audit->report->summary.residual_greatest = greatest;
    return eos_tally_report(&tally, audit,
                            "P differs from T dP/dT + rho^2 de/drho by over %d%%, beyond what the "
                            "grid explains, at %" PRIu64 " of %zu inner nodes.",
                            (int)(100 * RESIDUAL_LIMIT), tally.count, count);
}
