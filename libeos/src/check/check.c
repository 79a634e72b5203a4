/* Running the checks of a table, and what they share. */
#include "check/audit.h"

#include "environment.h"
#include "names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

eos_quantity eos_quantity_find(const eos_table *table, const char *name) {
    const eos_variable *variable = eos_table_lookup(table, name);
    return (eos_quantity){variable, variable ? eos_table_axis_index(table, variable) : -1};
}

/* An axis is preferred: a table on nb may also carry rho as a field. */
static eos_quantity find_density(const eos_table *table) {
    static const char *const names[] = {"rho", "nb", "n"};
    eos_quantity density = {NULL, -1};
    for (size_t i = 0; i < sizeof names / sizeof *names && density.axis < 0; i++) {
        const eos_quantity candidate = eos_quantity_find(table, names[i]);
        if (!density.variable || candidate.axis >= 0)
            density = candidate;
    }
    return density;
}

eos_status eos_kinds_parse(uint32_t *kinds, const char *text, const char *const *names,
                           const char *option) {
    eos_name_list list;
    EOS_TRY(eos_name_list_parse(&list, text, option));
    eos_status status = EOS_SUCCESS;
    *kinds = 0;
    for (size_t i = 0; i < list.count && status == EOS_SUCCESS; i++) {
        int kind;
        status = eos_name_choose(&kind, list.names[i], names, "kind");
        *kinds |= 1U << kind;
    }
    eos_name_list_free(&list);
    return status;
}

eos_status eos_audit_progress(const eos_audit *audit, double fraction) {
    if (audit->options.progress && audit->options.progress(fraction, audit->options.context) != 0)
        return EOS_FAIL(EOS_ERROR_STOPPED, "the check was stopped");
    return EOS_SUCCESS;
}

static eos_status run(const eos_audit *audit) {
    const eos_table *table = audit->table;
    if (audit->options.marks)
        memset(audit->options.marks, 0, table->node_count * sizeof *audit->options.marks);
    for (size_t a = 0; a < table->rank; a++)
        EOS_TRY(eos_audit_axis(audit, a));
    for (size_t f = 0; f < table->field_count; f++) {
        EOS_TRY(eos_audit_progress(audit, 0.3 * (double)f / (double)table->field_count));
        EOS_TRY(eos_audit_values(audit, &table->fields[f]));
    }
    EOS_TRY(eos_audit_monotone(audit));
    EOS_TRY(eos_audit_progress(audit, 0.4));
    EOS_TRY(eos_audit_sound_speed(audit));
    EOS_TRY(eos_audit_progress(audit, 0.5));
    EOS_TRY(eos_audit_consistency(audit));
    EOS_TRY(eos_audit_fluid(audit));
    EOS_TRY(eos_audit_estimate(audit, 0.6));
    return eos_audit_progress(audit, 1);
}

eos_status eos_table_check(eos_report **report, const eos_table *table,
                           const eos_check_options *options) {
    EOS_OWN_ENVIRONMENT;
    if (report)
        *report = NULL;
    if (!report || !table)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the argument %s is NULL", report ? "table" : "report");
    eos_audit audit = {.table = table,
                       .options = EOS_CHECK_OPTIONS_INIT,
                       .density = find_density(table),
                       .temperature = eos_quantity_find(table, "T"),
                       .pressure = eos_quantity_find(table, "P"),
                       .energy = eos_quantity_find(table, "e")};
    EOS_TRY(eos_options_read(&audit.options, sizeof audit.options, options, "eos_check_options"));
    if (audit.options.ignore && *audit.options.ignore)
        EOS_TRY(eos_kinds_parse(&audit.ignored, audit.options.ignore, eos_finding_names, "ignore"));

    audit.report = calloc(1, sizeof *audit.report);
    audit.two_phase = calloc(table->node_count, sizeof *audit.two_phase);
    /* A check that cannot be made sets a message, and a call that succeeds must leave the old one.
     */
    char *old_message = strdup(eos_last_error());
    eos_status status;
    if (audit.report && audit.two_phase && old_message) {
        audit.report->summary = (eos_summary){NULL, NULL, NAN, NAN};
        status = run(&audit);
    } else {
        status = EOS_FAIL_MEMORY("checking a table");
    }
    free(audit.two_phase);
    if (status == EOS_SUCCESS) {
        *report = audit.report;
        eos_error_set("%s", old_message);
    } else {
        eos_report_destroy(audit.report);
    }
    free(old_message);
    return status;
}
