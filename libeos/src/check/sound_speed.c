/* Whether the sound speed is real and below that of light.
 *
 * Without a stored one, the relativistic one that P and e imply is judged in each cell. The
 * finding's field is then derived:cs, and its value is the square, in the units of e. */
#include "check/audit.h"
#include "thermo/thermo.h"
#include "units/units.h"

#include <eos/plan.h>

#include <inttypes.h>
#include <math.h>

#define LIGHT eos_unit_factor("c", 0, 1, -1)

enum { BATCH = 256 };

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

/* What a linear plan derives at the centre of each cell; along Ye, at each node. */
typedef struct survey {
    eos_plan *plan;
    eos_scales scales;
    double light_squared;       /* in the units of e; infinite if those are not known */
    size_t steps[EOS_MAX_RANK]; /* from a cell's lowest node to its highest, along each axis */
    sound_tallies tallies;
} survey;

static bool find_centre(const eos_table *table, const survey *cells, size_t node, double *centre) {
    for (size_t a = 0; a < table->rank; a++) {
        if (cells->steps[a] && !eos_node_has_next(table, node, a))
            return false;
        centre[a] = eos_node_coordinate(table, node, a) / 2 +
                    eos_node_coordinate(table, node + cells->steps[a], a) / 2;
    }
    return true;
}

/* Judges the cells whose lowest nodes are among the next BATCH. */
static eos_status judge_cells(const eos_audit *audit, survey *cells, size_t first) {
    double centres[BATCH][EOS_MAX_RANK], modulus[BATCH], enthalpy[BATCH], density[BATCH];
    size_t nodes[BATCH];
    eos_batch batch = EOS_BATCH_INIT;
    for (size_t node = first; node < first + BATCH && node < audit->table->node_count; node++)
        if (find_centre(audit->table, cells, node, centres[batch.count]))
            nodes[batch.count++] = node;
    eos_array in[EOS_MAX_RANK];
    for (size_t a = 0; a < EOS_MAX_RANK; a++)
        in[a] = (eos_array){&centres[0][a], sizeof *centres, EOS_TYPE_DOUBLE};
    const eos_array out[] = {{modulus, sizeof(double), EOS_TYPE_DOUBLE},
                             {enthalpy, sizeof(double), EOS_TYPE_DOUBLE},
                             {density, sizeof(double), EOS_TYPE_DOUBLE}};
    batch.in = in;
    batch.out = out;
    EOS_TRY(eos_eval_batch(cells->plan, &batch));
    for (size_t k = 0; k < batch.count; k++) {
        const double newtonian = cells->scales.pressure * modulus[k] / density[k];
        judge_sound(audit, &cells->tallies, nodes[k],
                    newtonian / (1 + enthalpy[k] / cells->light_squared), cells->light_squared);
    }
    return EOS_SUCCESS;
}

static eos_status begin_survey(const eos_audit *audit, survey *cells) {
    const eos_table *table = audit->table;
    const eos_variable *density = eos_thermo_density(table);
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.log = "none";
    options.phases = "as-given";
    options.limits = "memory=max"; /* whoever opened the table allowed its size */
    options.get = !density || density == eos_table_lookup(table, "rho") ? "derived:Ks,derived:h,rho"
                  : density == eos_table_lookup(table, "nb")            ? "derived:Ks,derived:h,nb"
                                                                        : "derived:Ks,derived:h,n";
    EOS_TRY(eos_plan_create(&cells->plan, table, &options));
    EOS_TRY(eos_thermo_scales(&cells->scales, table, density, audit->pressure.variable,
                              audit->energy.variable));
    cells->light_squared =
        cells->scales.energy > 0 ? LIGHT * LIGHT / cells->scales.energy : INFINITY;
    size_t span = 0;
    for (size_t a = 0; a < table->rank; a++) {
        cells->steps[a] = (int)a == eos_quantity_find(table, "Ye").axis ? 0 : table->strides[a];
        span += cells->steps[a];
    }
    cells->tallies = begin_sound("derived:cs", span);
    return EOS_SUCCESS;
}

static eos_status audit_derived(const eos_audit *audit) {
    survey cells = {0};
    eos_status status = begin_survey(audit, &cells);
    for (size_t node = 0; node < audit->table->node_count && status == EOS_SUCCESS; node += BATCH)
        status = judge_cells(audit, &cells, node);
    eos_plan_destroy(cells.plan);
    if (status == EOS_ERROR_MEMORY)
        return status;
    if (status != EOS_SUCCESS)
        return eos_report_add_skipped(audit->report, "sound speed: has no field cs, and %s",
                                      eos_last_error());

    const sound_tallies tallies = cells.tallies;
    EOS_TRY(eos_tally_report(&tallies.slow, audit,
                             "The squared sound speed that P and e imply is zero or negative in "
                             "%" PRIu64 " cell%s.",
                             tallies.slow.count, tallies.slow.count == 1 ? "" : "s"));
    if (isinf(cells.light_squared))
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
