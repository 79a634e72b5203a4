/* Energy against temperature and pressure against density, and the two-phase regions that explain
 * a pressure that does not rise. */
#include "check/audit.h"

#include <inttypes.h>
#include <math.h>

/* A plateau from an iterative Maxwell construction wobbles by about this much. */
#define PLATEAU_NOISE 1e-5

/* The van der Waals loops seen so far, going up in temperature. */
typedef struct dome {
    bool started, closed;
    size_t first, last; /* the densities that the latest isotherm's loops span */
} dome;

static bool is_level(double a, double b) {
    return fabs(a - b) <= PLATEAU_NOISE * fabs(a);
}

/* Phases coexist at a positive pressure that depends on temperature; a floor does not. */
static bool is_plateau(const eos_audit *audit, size_t node, size_t stride) {
    const double *p = audit->pressure.variable->values;
    if (!(p[node] > 0) || p[node + stride] > p[node] || !is_level(p[node], p[node + stride]))
        return false;
    if (audit->temperature.axis < 0)
        return true;
    const size_t axis = (size_t)audit->temperature.axis, step = audit->table->strides[axis];
    return !(eos_node_index(audit->table, node, axis) > 0 && p[node - step] == p[node]) &&
           !(eos_node_has_next(audit->table, node, axis) && p[node + step] == p[node]);
}

/* A fall is a loop if the pressure recovers from it, and it continues a dome that has stood since
 * the coldest isotherm. A dome cannot begin with one pair: that is how a bad node looks. */
static bool is_loop(const dome *below, size_t first, size_t last, bool recovers) {
    if (below->closed || !recovers)
        return false;
    return below->started ? first <= below->last && last >= below->first : last - first >= 2;
}

static void mark_isotherm(const eos_audit *audit, size_t start, dome *below) {
    const size_t stride = audit->table->strides[audit->density.axis];
    const size_t count = audit->density.variable->count;
    const double *p = audit->pressure.variable->values + start;
    double highest = -INFINITY;
    size_t summit = 0;
    bool rises = true;
    for (size_t i = 0; i < count; i++) {
        if (isfinite(p[i * stride]) && p[i * stride] > highest) {
            highest = p[i * stride];
            summit = i;
        }
        if (i + 1 < count) {
            audit->two_phase[start + i * stride] = is_plateau(audit, start + i * stride, stride);
            rises = rises && p[(i + 1) * stride] > p[i * stride];
        }
    }

    dome here = {.closed = below->closed};
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && p[(last + 1) * stride] < p[last * stride])
            last++;
        if (last == first || !is_loop(below, first, last, summit > last))
            continue;
        for (size_t i = first; i < last; i++)
            audit->two_phase[start + i * stride] = true;
        here = (dome){true, false, here.started ? here.first : first, last};
    }
    if (here.started)
        *below = here;
    below->closed = below->closed || rises;
}

static void mark_two_phase(const eos_audit *audit) {
    const eos_table *table = audit->table;
    const size_t axis = (size_t)audit->density.axis;
    const int thermal = audit->temperature.axis >= 0 ? audit->temperature.axis : audit->energy.axis;
    for (size_t line = 0; line < eos_line_count(table, axis); line++) {
        const size_t start = eos_line_start(table, axis, line);
        dome below = {0};
        if (thermal < 0)
            mark_isotherm(audit, start, &below);
        else if (eos_node_index(table, start, (size_t)thermal) == 0)
            for (size_t j = 0; j < table->axes[thermal].count; j++)
                mark_isotherm(audit, start + j * table->strides[thermal], &below);
    }
}

bool eos_audit_is_plateau(const eos_audit *audit, size_t node) {
    return audit->two_phase[node] &&
           is_plateau(audit, node, audit->table->strides[audit->density.axis]);
}

bool eos_audit_has_plateau(const eos_audit *audit) {
    for (size_t node = 0; node < audit->table->node_count; node++)
        if (eos_audit_is_plateau(audit, node))
            return true;
    return false;
}

/* Counts the pairs along an axis across which a field falls, or stays the same. */
static void count_pairs(const eos_audit *audit, eos_tally *falls, eos_tally *flats, size_t axis,
                        const eos_variable *field) {
    const size_t stride = audit->table->strides[axis];
    falls->field = flats->field = field->name;
    falls->span = flats->span = stride;
    for (size_t node = 0; node + stride < field->count; node++) {
        const double from = field->values[node], to = field->values[node + stride];
        if (to > from || !isfinite(from) || !isfinite(to) ||
            !eos_node_has_next(audit->table, node, axis))
            continue;
        if (to < from)
            eos_tally_add(falls, audit, node, from - to, to - from);
        else if (flats->kind != falls->kind)
            eos_tally_add(flats, audit, node, 0, 0);
    }
}

static const char *explain(const eos_tally *tally) {
    const bool is_pressure_fall = tally->kind == EOS_FINDING_PRESSURE_FALLS;
    if (!is_pressure_fall && tally->kind != EOS_FINDING_PRESSURE_FLAT)
        return tally->kind == EOS_FINDING_ENERGY_FALLS
                   ? "A negative heat capacity is a defect of the table."
                   : "This comes from too few digits, a floor or a fill value.";
    if (tally->two_phase == 0)
        return "This does not look like a two-phase region, but like a defect of the table.";
    if (tally->two_phase < tally->count)
        return "Some look like a physical two-phase region, and the others like defects.";
    return is_pressure_fall
               ? "All look like a physical two-phase region: van der Waals loops or noisy plateaus."
               : "All look like a physical two-phase region, where phases coexist at one pressure.";
}

static eos_status report(const eos_audit *audit, const eos_tally *tally, const char *verb,
                         const eos_variable *axis) {
    return eos_tally_report(
        tally, audit, "%s %s as %s rises, across %" PRIu64 " pair%s of nodes. %s", tally->field,
        verb, axis->name, tally->count, tally->count == 1 ? "" : "s", explain(tally));
}

/* y should rise with x, whichever of them is the axis. A flat y is sought along an axis x only. */
static eos_status audit_rise(const eos_audit *audit, eos_quantity x, eos_quantity y,
                             eos_finding_kind fall, eos_finding_kind flat, const char *subject) {
    if (!x.variable || !y.variable || (x.axis < 0) == (y.axis < 0))
        return eos_report_add_skipped(audit->report,
                                      "%s: needs one as an axis and the other as a field", subject);
    const eos_quantity axis = x.axis >= 0 ? x : y, field = x.axis >= 0 ? y : x;
    eos_tally falls = {.kind = fall}, flats = {.kind = x.axis >= 0 ? flat : fall};
    count_pairs(audit, &falls, &flats, (size_t)axis.axis, field.variable);
    EOS_TRY(report(audit, &falls, "falls", axis.variable));
    return report(audit, &flats, "stays the same", axis.variable);
}

eos_status eos_audit_monotone(const eos_audit *audit) {
    /* Energy comes before the two-phase regions are marked, since they do not excuse it. */
    EOS_TRY(audit_rise(audit, audit->temperature, audit->energy, EOS_FINDING_ENERGY_FALLS,
                       EOS_FINDING_ENERGY_FLAT, "energy against temperature"));
    if (audit->density.axis >= 0 && eos_quantity_is_field(audit->pressure))
        mark_two_phase(audit);
    return audit_rise(audit, audit->density, audit->pressure, EOS_FINDING_PRESSURE_FALLS,
                      EOS_FINDING_PRESSURE_FLAT, "pressure against density");
}
