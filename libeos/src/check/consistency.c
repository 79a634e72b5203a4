/* Whether P and e come from one free energy.
 *
 * The residual of P = T dP/dT + rho^2 de/drho is relative to the sum of the three terms'
 * magnitudes. It is a finding only if no slopes between the one-sided differences remove it, so
 * that a coarse grid is not mistaken for a defect. */
#include "check/audit.h"
#include "thermo/thermo.h"

#include <inttypes.h>
#include <math.h>

/* The least residual that is reported, beyond what the spacing of the grid and rounding explain. */
#define RESIDUAL_LIMIT 0.05
/* Many tables are printed to seven digits. */
#define ROUNDING 1e-6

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
static double residual_at(const eos_audit *audit, const eos_scales *scale, double zero, size_t node,
                          double *certain) {
    const eos_table *table = audit->table;
    const double rho = eos_node_value(table, audit->density.variable, node);
    const double p = scale->pressure * audit->pressure.variable->values[node];
    const term cold =
        slope_times(table, audit->energy.variable, node, (size_t)audit->density.axis, rho * rho);
    term hot = {0, 0, 0};
    if (audit->temperature.axis >= 0) {
        const double t = eos_node_value(table, audit->temperature.variable, node) - zero;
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

static eos_status find_scales(const eos_audit *audit, eos_scales *scales) {
    if (audit->density.axis < 0 || !eos_quantity_is_field(audit->pressure) ||
        !audit->energy.variable)
        return EOS_FAIL(EOS_ERROR_QUESTION, "needs a density axis, P and e");
    if (audit->energy.axis >= 0 ||
        (audit->temperature.axis < 0 && !eos_thermo_is_cold(audit->table)))
        return EOS_FAIL(EOS_ERROR_QUESTION, "needs an axis T, or a table at zero temperature");
    return eos_thermo_scales(scales, audit->table, audit->density.variable,
                             audit->pressure.variable, audit->energy.variable);
}

eos_status eos_audit_consistency(const eos_audit *audit) {
    const eos_table *table = audit->table;
    const int heat = audit->temperature.axis;
    eos_scales scale;
    if (find_scales(audit, &scale) != EOS_SUCCESS)
        return eos_report_add_skipped(audit->report, "thermodynamic consistency: %s",
                                      eos_last_error());
    const double zero = heat < 0 ? 0 : eos_thermo_absolute_zero(table->axes[heat].units);

    eos_tally tally = {.kind = EOS_FINDING_INCONSISTENT, .field = audit->pressure.variable->name};
    double sum = 0, greatest = 0;
    size_t count = 0;
    for (size_t node = 0; node < table->node_count; node++) {
        if (!eos_node_is_inner(table, node, (size_t)audit->density.axis) ||
            (heat >= 0 && !eos_node_is_inner(table, node, (size_t)heat)))
            continue;
        double certain;
        const double residual = residual_at(audit, &scale, zero, node, &certain);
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
