/* The kinds of finding, and the report that collects them. */
#include "check/audit.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SENTENCE = 1024 };

const char *const eos_finding_names[EOS_FINDING_KINDS + 1] = {
    [EOS_FINDING_HOLES] = "holes",
    [EOS_FINDING_FILL_VALUES] = "fill-values",
    [EOS_FINDING_ENERGY_FALLS] = "energy-falls-with-temperature",
    [EOS_FINDING_ENERGY_FLAT] = "energy-flat-with-temperature",
    [EOS_FINDING_PRESSURE_FALLS] = "pressure-falls-with-density",
    [EOS_FINDING_PRESSURE_FLAT] = "pressure-flat-with-density",
    [EOS_FINDING_SOUND_NOT_POSITIVE] = "sound-speed-not-positive",
    [EOS_FINDING_SOUND_SUPERLUMINAL] = "sound-speed-superluminal",
    [EOS_FINDING_INCONSISTENT] = "thermodynamic-inconsistency",
    [EOS_FINDING_COINCIDENT_NODES] = "coincident-nodes",
    [EOS_CAUTION_TOO_LARGE] = "too-large-to-try",
    [EOS_CAUTION_CONSISTENT_UNSTABLE] = "consistent-method-unstable",
    [EOS_CAUTION_CURVE_FAILS] = "saturation-curve-fails",
    [EOS_CAUTION_MIXTURE_UNSTABLE] = "mixture-unstable",
    [EOS_CAUTION_MIXTURE_DIFFERS] = "mixture-differs-from-table",
    [EOS_CAUTION_OUTSIDE_CURVE] = "two-phases-outside-curve",
};

static const char *const effects[EOS_FINDING_KINDS] = {
    [EOS_FINDING_HOLES] = "Lookups in the cells around them give NaN and the flag hole. "
                          "The repair \"holes\" fills isolated ones.",
    [EOS_FINDING_FILL_VALUES] = "They are interpolated like data, so lookups in the cells around "
                                "them are wrong and carry no flag.",
    [EOS_FINDING_ENERGY_FALLS] =
        "One energy belongs to several temperatures, so T can jump between time steps (flag "
        "multiple-roots). The repair \"energy\" makes it rise.",
    [EOS_FINDING_ENERGY_FLAT] =
        "Energy does not determine T there (flag multiple-roots), and quantities that divide by "
        "the heat capacity are infinite. The repair \"energy\" makes it rise.",
    [EOS_FINDING_PRESSURE_FALLS] =
        "Matter there is mechanically unstable and can clump at the scale of the mesh. One "
        "pressure belongs to several densities (flag multiple-roots).",
    [EOS_FINDING_PRESSURE_FLAT] = "P and T do not determine the density there (flag "
                                  "multiple-roots). Lookups from density are not affected.",
    [EOS_FINDING_SOUND_NOT_POSITIVE] = "Time steps and Riemann solvers that use it fail or run "
                                       "unstably; give the sound speed a floor.",
    [EOS_FINDING_SOUND_SUPERLUMINAL] = "A relativistic code gets signals outside the light cone, "
                                       "and a Newtonian one is not valid there.",
    [EOS_FINDING_INCONSISTENT] = "No entropy fits both P and e, so adiabatic flow there heats or "
                                 "cools for no physical reason.",
    [EOS_FINDING_COINCIDENT_NODES] =
        "Where the values differ too, the table jumps there, and its slope is huge. Unless a jump "
        "is meant, remove one node of each pair.",
    [EOS_CAUTION_TOO_LARGE] = "Lookups are not affected. Crop the table to check a part of it.",
    [EOS_CAUTION_CONSISTENT_UNSTABLE] =
        "Only the consistent method is affected. It flags such lookups as unstable, and may find "
        "several roots or none there.",
    [EOS_CAUTION_CURVE_FAILS] = "A plan that asks for equilibrium is refused. Where that is only "
                                "the table's default, the phases are left as given.",
    [EOS_CAUTION_MIXTURE_UNSTABLE] = "In equilibrium, the sound speed is not real there, or one "
                                     "energy belongs to several temperatures.",
    [EOS_CAUTION_MIXTURE_DIFFERS] =
        "Lookups in equilibrium do not give the table's own values there. If the values were "
        "edited, remove the stored curve or renew it.",
    [EOS_CAUTION_OUTSIDE_CURVE] = "Equilibrium leaves these loops or plateaus as they are, so one "
                                  "pressure still belongs to several densities.",
};

/* Takes an item from malloc, which may be NULL, and frees it on failure. */
static eos_status pile_add(eos_pile *pile, void *item) {
    if (item && pile->count == pile->room) {
        const size_t room = 2 * pile->room + 8;
        void **items = realloc(pile->items, room * sizeof *items);
        if (items)
            *pile = (eos_pile){pile->count, room, items};
    }
    if (!item || pile->count == pile->room) {
        free(item);
        return EOS_FAIL_MEMORY("a report");
    }
    pile->items[pile->count++] = item;
    return EOS_SUCCESS;
}

static eos_status pile_add_copy(eos_pile *pile, const void *item, size_t size) {
    void *copy = malloc(size);
    return pile_add(pile, copy ? memcpy(copy, item, size) : NULL);
}

static void *pile_item(const eos_pile *pile, size_t index) {
    return index < pile->count ? pile->items[index] : NULL;
}

static void pile_free(const eos_pile *pile) {
    for (size_t i = 0; i < pile->count; i++)
        free(pile->items[i]);
    free(pile->items);
}

eos_status eos_report_keep(eos_report *report, const char **text) {
    EOS_TRY(pile_add(&report->strings, strdup(*text)));
    *text = report->strings.items[report->strings.count - 1];
    return EOS_SUCCESS;
}

/* A caution has none, so that the marks of a table without findings are all 0. */
static uint32_t mark_of(eos_finding_kind kind) {
    return kind < EOS_CAUTION_TOO_LARGE ? 1U << kind : 0;
}

void eos_tally_add(eos_tally *tally, const eos_audit *audit, size_t node, double severity,
                   double value) {
    const bool first = tally->count++ == 0;
    for (size_t a = 0; a < audit->table->rank; a++) {
        const size_t low = eos_node_index(audit->table, node, a);
        const size_t high = eos_node_index(audit->table, node + tally->span, a);
        if (first || low < tally->low[a])
            tally->low[a] = low;
        if (high > tally->high[a])
            tally->high[a] = high;
    }
    if (first || severity > tally->severity) {
        tally->worst = node;
        tally->severity = severity;
        tally->value = value;
    }
    tally->two_phase += audit->two_phase[node];
    if (audit->options.marks)
        audit->options.marks[node] |= mark_of(tally->kind) & ~audit->ignored;
}

/* Completes a finding of which the field, the counts and the places are set. */
static __attribute__((format(printf, 4, 0))) eos_status
add_finding(const eos_audit *audit, eos_finding_kind kind, const eos_finding *finding,
            const char *format, va_list arguments) {
    if (audit->ignored >> kind & 1)
        return EOS_SUCCESS;
    char description[LONGEST_SENTENCE];
    vsnprintf(description, sizeof description, format, arguments);
    eos_finding own = *finding;
    own.kind = eos_finding_names[kind];
    own.description = description;
    own.effect = effects[kind];
    own.mark = mark_of(kind);
    eos_report *report = audit->report;
    EOS_TRY(eos_report_keep(report, &own.field));
    EOS_TRY(eos_report_keep(report, &own.description));
    return pile_add_copy(own.mark ? &report->findings : &report->cautions, &own, sizeof own);
}

eos_status eos_tally_report(const eos_tally *tally, const eos_audit *audit, const char *format,
                            ...) {
    if (tally->count == 0)
        return EOS_SUCCESS;
    eos_finding finding = {.field = tally->field,
                           .count = tally->count,
                           .two_phase = tally->two_phase,
                           .value = tally->value};
    for (size_t a = 0; a < audit->table->rank; a++) {
        finding.low[a] = audit->table->axes[a].values[tally->low[a]];
        finding.high[a] = audit->table->axes[a].values[tally->high[a]];
        finding.worst[a] = eos_node_coordinate(audit->table, tally->worst, a);
    }
    va_list arguments;
    va_start(arguments, format);
    const eos_status status = add_finding(audit, tally->kind, &finding, format, arguments);
    va_end(arguments);
    return status;
}

eos_status eos_audit_add_failure(const eos_audit *audit, eos_finding_kind kind, const char *format,
                                 ...) {
    eos_finding finding = {.field = audit->pressure.variable->name, .value = NAN};
    for (size_t a = 0; a < audit->table->rank; a++)
        finding.low[a] = finding.high[a] = finding.worst[a] = NAN;
    va_list arguments;
    va_start(arguments, format);
    const eos_status status = add_finding(audit, kind, &finding, format, arguments);
    va_end(arguments);
    return status;
}

eos_status eos_report_add_skipped(eos_report *report, const char *format, ...) {
    char text[LONGEST_SENTENCE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return pile_add(&report->skipped, strdup(text));
}

eos_status eos_report_add_estimate(eos_report *report, const eos_estimate *estimate) {
    eos_estimate own = *estimate;
    EOS_TRY(eos_report_keep(report, &own.field));
    EOS_TRY(eos_report_keep(report, &own.log));
    return pile_add_copy(&report->estimates, &own, sizeof own);
}

void eos_report_destroy(eos_report *report) {
    if (!report)
        return;
    pile_free(&report->findings);
    pile_free(&report->cautions);
    pile_free(&report->estimates);
    pile_free(&report->skipped);
    pile_free(&report->strings);
    free(report);
}

const eos_finding *eos_report_finding(const eos_report *report, size_t index) {
    return report ? pile_item(&report->findings, index) : NULL;
}

const eos_finding *eos_report_caution(const eos_report *report, size_t index) {
    return report ? pile_item(&report->cautions, index) : NULL;
}

const eos_estimate *eos_report_estimate(const eos_report *report, size_t index) {
    return report ? pile_item(&report->estimates, index) : NULL;
}

const char *eos_report_skipped(const eos_report *report, size_t index) {
    return report ? pile_item(&report->skipped, index) : NULL;
}

const eos_summary *eos_report_summary(const eos_report *report) {
    return report ? &report->summary : NULL;
}
