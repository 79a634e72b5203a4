/* The error of every method in every space, and the options that make it least.
 *
 * The mean gives every cell the same weight, and the recommended options have the least geometric
 * mean over the fields. */
#include "check/audit.h"
#include "check/spaces.h"
#include "formula/formula.h"

#include <math.h>
#include <stdlib.h>

/* A cubic costs time, so it has to cut the error by this factor. */
#define CUBIC_WORTH 3.0

/* Sets of axes have a bit for each. */
typedef struct estimates {
    eos_survey survey;
    unsigned default_log;
    size_t count;
    eos_field_errors *fields;
    int method; /* recommended, like the next */
    unsigned log;
} estimates;

static void recommend(estimates *all, bool may_cubic) {
    double linear, cubic;
    all->method = EOS_ESTIMATE_LINEAR;
    all->log = eos_survey_choose_axes(&all->survey, all->fields, all->count, all->method, &linear);
    const unsigned axes =
        eos_survey_choose_axes(&all->survey, all->fields, all->count, EOS_ESTIMATE_CUBIC, &cubic);
    if (may_cubic && cubic + log(CUBIC_WORTH) < linear) {
        all->method = EOS_ESTIMATE_CUBIC;
        all->log = axes;
    }
}

/* The option `log` for these axes and one field, or else for each field that prefers it. The
 * caller frees it; NULL if out of memory. */
static char *log_option(const estimates *all, unsigned axes, const eos_field_errors *only,
                        bool log_field) {
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return NULL;
    size_t names = 0;
    for (size_t a = 0; a < all->survey.table->rank; a++)
        if (axes >> a & 1)
            eos_log_entry_write(stream, &names, all->survey.table->axes[a].name, 0);
    const eos_field_errors *end = only ? only + 1 : all->fields + all->count;
    for (const eos_field_errors *f = only ? only : all->fields; f < end; f++)
        if (only ? log_field : eos_survey_prefers_log(&all->survey, f, all->method, axes))
            eos_log_entry_write(stream, &names, f->field->name, f->new_shift);
    return eos_log_entries_close(stream, names, &text);
}

static eos_status report_space(eos_report *report, const estimates *all,
                               const eos_field_errors *errors, unsigned axes, bool log_field) {
    char *option = log_option(all, axes, errors, log_field);
    eos_status status = option ? EOS_SUCCESS : EOS_FAIL_MEMORY("a report");
    for (int method = 0; method < EOS_ESTIMATE_METHODS && status == EOS_SUCCESS; method++) {
        const eos_line_error error =
            eos_survey_error(&all->survey, errors, method, axes, log_field);
        const bool default_field = errors->field->traits & EOS_TRAIT_LOG;
        const eos_estimate estimate = {
            .field = errors->field->name,
            .method = eos_estimate_methods[method],
            .log = option,
            .mean = error.mean,
            .greatest = error.greatest,
            .is_default_space = axes == all->default_log && log_field == default_field,
            .is_recommended_space =
                axes == all->log &&
                log_field == eos_survey_prefers_log(&all->survey, errors, all->method, axes)};
        status = eos_report_add_estimate(report, &estimate);
    }
    free(option);
    return status;
}

static eos_status report_all(eos_report *report, const estimates *all) {
    for (const eos_field_errors *f = all->fields; f < all->fields + all->count; f++)
        for (unsigned axes = 0; axes <= all->survey.may_log; axes++)
            for (unsigned log_field = 0; log_field <= f->may_log; log_field++)
                if (!(axes & ~all->survey.may_log))
                    EOS_TRY(report_space(report, all, f, axes, log_field));
    char *option = log_option(all, all->log, NULL, false);
    report->summary.method = eos_estimate_methods[all->method];
    report->summary.log = option;
    const eos_status status =
        option ? eos_report_keep(report, &report->summary.log) : EOS_FAIL_MEMORY("a report");
    free(option);
    return status;
}

static eos_status run(const eos_audit *audit, estimates *all, double progress) {
    const eos_table *table = audit->table;
    for (size_t f = 0; f < table->field_count; f++) {
        EOS_TRY(eos_audit_progress(audit, progress + (1 - progress) * (double)f /
                                                         (double)table->field_count));
        if (table->fields[f].traits & EOS_TRAIT_INTEGER)
            continue;
        eos_field_errors *errors = &all->fields[all->count];
        bool is_known;
        EOS_TRY(eos_survey_measure(&all->survey, &table->fields[f], errors, &is_known));
        if (is_known)
            all->count++;
        else
            EOS_TRY(eos_report_add_skipped(
                audit->report, "interpolation error of %s: too many holes", errors->field->name));
    }
    if (all->count == 0)
        return EOS_SUCCESS;
    /* To keep a plateau level, a cubic gives all its nodes one slope across it. No single axis
     * shows the error of that. */
    const bool may_cubic = table->rank == 1 || !eos_audit_has_plateau(audit);
    if (!may_cubic)
        EOS_TRY(eos_report_add_skipped(audit->report,
                                       "error of cubic on the two-phase plateau: it can exceed "
                                       "that of linear, so cubic is not recommended"));
    recommend(all, may_cubic);
    return report_all(audit->report, all);
}

eos_status eos_audit_estimate(const eos_audit *audit, double progress_so_far) {
    const eos_table *table = audit->table;
    if (eos_table_is_formula(table))
        return eos_report_add_skipped(audit->report,
                                      "interpolation error: a formula is evaluated exactly");
    estimates all = {.survey = eos_survey_of(table, ~0U, true)};
    bool has_inner_nodes = false;
    for (size_t a = 0; a < table->rank; a++) {
        const eos_variable *axis = &table->axes[a];
        all.default_log |= (unsigned)((axis->traits & EOS_TRAIT_LOG) != 0) << a;
        if (axis->count > 2)
            has_inner_nodes = true;
        else
            EOS_TRY(eos_report_add_skipped(
                audit->report, "interpolation error along %s: needs three nodes", axis->name));
    }
    if (!has_inner_nodes)
        return EOS_SUCCESS;
    all.fields = malloc(table->field_count * sizeof *all.fields);
    const eos_status status = all.fields ? run(audit, &all, progress_so_far)
                                         : EOS_FAIL_MEMORY("estimating the error of interpolation");
    free(all.fields);
    return status;
}
