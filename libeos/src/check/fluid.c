/* The cautions: where the consistent method, and phases in equilibrium, fail on a table.
 *
 * The saturation curve is tried if the table stores one, has loops, or is in equilibrium by
 * default, and mixtures are judged by the linear method. The value of the worst cell is the share
 * of its five points that are unstable. A table that lacks what the consistent method needs gets no
 * caution about it. */
#include "check/audit.h"
#include "fluid/notes.h"
#include "formula/formula.h"

#include <eos/plan.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* These keep a check to about a second. The free energy takes 2 us and 370 bytes for each node,
 * and Maxwell's construction on a van der Waals fluid 20 us. */
enum { MOST_NODES = 250000, MOST_CURVE_NODES = 30000 };

/* A cell is tried at its centre and towards each corner, where a quintic swings most. */
enum { SAMPLES = 5, BATCH = 64 };
static const double weights[SAMPLES][2] = {
    {0.5, 0.5}, {0.15, 0.15}, {0.15, 0.85}, {0.85, 0.15}, {0.85, 0.85}};

/* The least difference from a stored mixture that is reported, in per cent. */
enum { MIXTURE_LIMIT = 5 };

/* The outputs of the plan that mixtures are judged by. */
enum { QUALITY, HEAT, MODULUS, PRESSURE, ENERGY, OUTPUTS };

/* What a plan gives at the samples of a cell. */
typedef struct cell {
    size_t node;
    const double *out[MODULUS + 1];
    const uint32_t *flags;
} cell;

typedef void cell_judge(const eos_audit *audit, eos_tally *tally, const cell *at);

static bool wants(const eos_audit *audit, eos_finding_kind kind) {
    return !(audit->ignored >> kind & 1);
}

static eos_tally begin_cells(const eos_audit *audit, eos_finding_kind kind) {
    return (eos_tally){.kind = kind,
                       .field = audit->pressure.variable->name,
                       .span = audit->table->strides[0] + audit->table->strides[1]};
}

static eos_status survey(const eos_audit *audit, const eos_plan *plan, cell_judge *judge,
                         eos_tally *tally) {
    const eos_table *table = audit->table;
    double in[2][BATCH * SAMPLES], out[OUTPUTS][BATCH * SAMPLES];
    uint32_t flags[BATCH * SAMPLES];
    for (size_t node = 0; node < table->node_count;) {
        size_t nodes[BATCH], count = 0;
        for (; node < table->node_count && count < BATCH; node++)
            if (eos_node_has_next(table, node, 0) && eos_node_has_next(table, node, 1))
                nodes[count++] = node;
        for (size_t k = 0; k < count; k++)
            for (size_t a = 0; a < 2; a++) {
                const double *x = table->axes[a].values + eos_node_index(table, nodes[k], a);
                for (size_t i = 0; i < SAMPLES; i++)
                    in[a][k * SAMPLES + i] = x[0] + weights[i][a] * (x[1] - x[0]);
            }
        EOS_TRY(eos_eval(plan, count * SAMPLES, (const double *[]){in[0], in[1]},
                         (double *[]){out[0], out[1], out[2], out[3], out[4]}, flags));
        for (size_t k = 0, i = 0; k < count; k++, i += SAMPLES)
            judge(audit, tally, &(cell){nodes[k], {out[0] + i, out[1] + i, out[2] + i}, flags + i});
    }
    return EOS_SUCCESS;
}

static void add_share(const eos_audit *audit, eos_tally *tally, size_t node, int samples) {
    if (samples > 0)
        eos_tally_add(tally, audit, node, samples, (double)samples / SAMPLES);
}

static void judge_flags(const eos_audit *audit, eos_tally *tally, const cell *at) {
    int unstable = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        unstable += (at->flags[i] & EOS_FLAG_UNSTABLE) != 0;
    add_share(audit, tally, at->node, unstable);
}

/* *plan is NULL if the table does not allow it, and the message says why. */
static eos_status try_plan(eos_plan **plan, const eos_audit *audit, const char *method,
                           const char *phases, const char *get) {
    const eos_plan_options options = {.size = sizeof options,
                                      .get = get,
                                      .method = method,
                                      .threads = 1,
                                      .limits = "memory=max",
                                      .phases = phases};
    const eos_status status = eos_plan_create(plan, audit->table, &options);
    return status == EOS_ERROR_MEMORY ? status : EOS_SUCCESS;
}

static eos_status decline(const eos_audit *audit, const char *what, int most) {
    return eos_audit_add_failure(audit, EOS_CAUTION_TOO_LARGE,
                                 "The %s is tried on tables of up to %d nodes.", what, most);
}

/* In equilibrium where the table allows that, since every loop is unstable by any method. */
static eos_status audit_consistent(const eos_audit *audit, bool has_curve) {
    if (!wants(audit, EOS_CAUTION_CONSISTENT_UNSTABLE))
        return EOS_SUCCESS;
    if (audit->table->node_count > MOST_NODES)
        return decline(audit, "consistent method", MOST_NODES);
    eos_plan *plan = NULL;
    char refusal[512] = "";
    if (has_curve)
        EOS_TRY(try_plan(&plan, audit, "consistent", "equilibrium", "P"));
    const bool is_mixed = plan != NULL;
    if (!is_mixed) {
        snprintf(refusal, sizeof refusal, "%s", eos_last_error());
        EOS_TRY(try_plan(&plan, audit, "consistent", "as-given", "P"));
    }
    if (!plan)
        return EOS_SUCCESS;
    eos_tally tally = begin_cells(audit, EOS_CAUTION_CONSISTENT_UNSTABLE);
    const eos_status status = survey(audit, plan, judge_flags, &tally);
    eos_plan_destroy(plan);
    EOS_TRY(status);
    if (has_curve && !is_mixed)
        EOS_TRY(eos_audit_add_failure(audit, EOS_CAUTION_CURVE_FAILS,
                                      "With the consistent method, %s.", refusal));
    const eos_variable *axes = audit->table->axes;
    return eos_tally_report(
        &tally, audit,
        "With the phases %s, the consistent method has a negative heat capacity "
        "or squared sound speed in %" PRIu64 " of %zu cells.",
        is_mixed ? "in equilibrium" : "as given", tally.count,
        (axes[0].count - 1) * (axes[1].count - 1));
}

static bool is_mixture(double quality) {
    return isgreater(quality, 0) && isless(quality, 1);
}

static void judge_mixture(const eos_audit *audit, eos_tally *tally, const cell *at) {
    int unstable = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        unstable += is_mixture(at->out[QUALITY][i]) &&
                    (isless(at->out[HEAT][i], 0) || isless(at->out[MODULUS][i], 0));
    add_share(audit, tally, at->node, unstable);
}

/* At a node, or halfway from there to the next density. */
static eos_status look_up(const eos_audit *audit, const eos_plan *plan, size_t node, bool halfway,
                          double *out) {
    const size_t next = halfway ? node + audit->table->strides[audit->density.axis] : node;
    double at[2];
    for (size_t a = 0; a < 2; a++)
        at[a] = eos_node_coordinate(audit->table, node, a) / 2 +
                eos_node_coordinate(audit->table, next, a) / 2;
    return eos_eval(plan, 1, (const double *[]){at, at + 1},
                    (double *[]){out, out + 1, out + 2, out + 3, out + 4}, NULL);
}

/* How far a value is from a field's at a node. The step to the next isotherm gives a size to an
 * energy that is near its origin. */
static double misfit(const eos_audit *audit, eos_quantity field, size_t node, double value) {
    const size_t axis = (size_t)audit->temperature.axis, step = audit->table->strides[axis];
    const double *y = field.variable->values;
    const size_t other = eos_node_has_next(audit->table, node, axis) ? node + step : node - step;
    return fabs(value - y[node]) / fmax(fabs(y[node]), fabs(y[other] - y[node]));
}

/* Looks at each pair of nodes that belongs to a loop or a plateau. */
static eos_status compare_pairs(const eos_audit *audit, const eos_plan *plan, eos_tally *outside,
                                eos_tally *differs) {
    const double *P = audit->pressure.variable->values;
    for (size_t node = 0; node < audit->table->node_count; node++) {
        if (!audit->two_phase[node])
            continue;
        double out[OUTPUTS];
        EOS_TRY(look_up(audit, plan, node, true, out));
        const double change = P[node + outside->span] - P[node];
        if (!is_mixture(out[QUALITY]))
            eos_tally_add(outside, audit, node, -change, change);
        if (change != 0) /* the top of a loop may be nearly level */
            continue;
        EOS_TRY(look_up(audit, plan, node, false, out));
        const double error = fmax(misfit(audit, audit->pressure, node, out[PRESSURE]),
                                  misfit(audit, audit->energy, node, out[ENERGY]));
        if (isgreater(error, MIXTURE_LIMIT / 100.0))
            eos_tally_add(differs, audit, node, error, error);
    }
    return EOS_SUCCESS;
}

static eos_status audit_mixtures(const eos_audit *audit, const eos_plan *plan) {
    eos_tally unstable = begin_cells(audit, EOS_CAUTION_MIXTURE_UNSTABLE);
    eos_tally differs = {.kind = EOS_CAUTION_MIXTURE_DIFFERS, .field = unstable.field};
    eos_tally outside = {.kind = EOS_CAUTION_OUTSIDE_CURVE,
                         .field = unstable.field,
                         .span = audit->table->strides[audit->density.axis]};
    EOS_TRY(survey(audit, plan, judge_mixture, &unstable));
    EOS_TRY(compare_pairs(audit, plan, &outside, &differs));
    EOS_TRY(eos_tally_report(&unstable, audit,
                             "Liquid and vapour in equilibrium have a negative heat capacity or "
                             "squared sound speed in %" PRIu64 " cell%s.",
                             unstable.count, unstable.count == 1 ? "" : "s"));
    EOS_TRY(eos_tally_report(&differs, audit,
                             "In equilibrium, P or e is over %d%% from the mixture that the table "
                             "holds at %" PRIu64 " node%s.",
                             MIXTURE_LIMIT, differs.count, differs.count == 1 ? "" : "s"));
    return eos_tally_report(
        &outside, audit,
        "Outside the saturation curve, P has a loop or a plateau across %" PRIu64
        " pair%s of nodes.",
        outside.count, outside.count == 1 ? "" : "s");
}

static eos_status audit_curve(const eos_audit *audit, bool *has_curve) {
    if (audit->table->node_count > MOST_CURVE_NODES)
        return decline(audit, "saturation curve", MOST_CURVE_NODES);
    eos_plan *plan;
    EOS_TRY(try_plan(&plan, audit, "linear", "equilibrium", "quality,de/dT,derived:Ks,P,e"));
    *has_curve = plan != NULL;
    if (!plan)
        return eos_audit_add_failure(audit, EOS_CAUTION_CURVE_FAILS, "With the linear method, %s.",
                                     eos_last_error());
    const eos_status status = audit_mixtures(audit, plan);
    eos_plan_destroy(plan);
    return status;
}

static bool has_loops(const eos_audit *audit) {
    for (size_t node = 0; node < audit->table->node_count; node++)
        if (audit->two_phase[node] && !eos_audit_is_plateau(audit, node))
            return true;
    return false;
}

eos_status eos_audit_fluid(const eos_audit *audit) {
    const eos_table *table = audit->table;
    if (table->rank != 2 || audit->density.axis < 0 || audit->temperature.axis < 0 ||
        !audit->pressure.variable || !audit->energy.variable || eos_table_is_formula(table))
        return EOS_SUCCESS;
    const char *phases = eos_table_note_text(table, EOS_NOTE_PHASES);
    bool has_curve = false;
    if (eos_table_note_text(table, EOS_NOTE_SATURATION) ||
        (phases && strcmp(phases, "equilibrium") == 0) || has_loops(audit))
        EOS_TRY(audit_curve(audit, &has_curve));
    return audit_consistent(audit, has_curve);
}
