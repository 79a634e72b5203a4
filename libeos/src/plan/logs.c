/* The option `log`: which axes and fields are interpolated in their logarithm.
 *
 * Under "auto", a field that is not positive is tried with a shift of twice its greatest depth
 * below 0, or else of its least positive value. A shifted field is exact at the nodes only to
 * about 1e-14 of its shift. */
#include "question.h"

#include "check/spaces.h"
#include "error.h"
#include "formula/formula.h"
#include "text/number.h"
#include "thermo/thermo.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool eos_question_is_log(const eos_question *q, const eos_variable *variable) {
    for (size_t i = 0; i < q->log_count; i++)
        if (q->logs[i] == variable)
            return true;
    const eos_variable *density =
        eos_computed_follows_density(q, variable) ? eos_thermo_density(q->table) : NULL;
    if (density && strcmp(variable->name, "energy_density") != 0)
        return eos_question_is_log(q, density);
    if (density && !q->chooses_logs)
        return eos_question_is_log(q, density) && density->values[0] > 0;
    return !q->logs && (variable->traits & EOS_TRAIT_LOG);
}

static int method_of(const eos_question *q) {
    return q->method == EOS_METHOD_CUBIC ? EOS_ESTIMATE_CUBIC : EOS_ESTIMATE_LINEAR;
}

/* A float cannot hold the small values of a field beside a large shift. */
static eos_survey survey_for(const eos_question *q) {
    return eos_survey_of(q->stored, 1U << method_of(q), !(q->grid.uses & EOS_USES_FLOAT));
}

static void mark(eos_variable *variable, bool is_log, double new_shift) {
    variable->traits = (variable->traits & ~(uint32_t)EOS_TRAIT_LOG) | (is_log ? EOS_TRAIT_LOG : 0);
    variable->shift = is_log && new_shift != 0 ? new_shift : variable->shift;
}

eos_status eos_question_choose_log(const eos_question *q, eos_variable *field) {
    const eos_survey survey = survey_for(q);
    unsigned axes = 0;
    for (size_t a = 0; a < q->table->rank; a++)
        axes |= (unsigned)eos_question_is_log(q, &q->table->axes[a]) << a;
    eos_field_errors errors;
    bool is_known;
    EOS_TRY(eos_survey_measure(&survey, field, &errors, &is_known));
    mark(field, is_known && eos_survey_prefers_log(&survey, &errors, method_of(q), axes),
         errors.new_shift);
    return EOS_SUCCESS;
}

/* From all of the table's fields, so that every question has the same spaces. */
static eos_status choose_logs(eos_question *q, eos_field_errors *errors) {
    const eos_survey survey = survey_for(q);
    eos_table *table = q->own_table;
    size_t count = 0;
    for (size_t f = 0; f < table->field_count; f++) {
        bool is_known = false;
        mark(&table->fields[f], false, 0);
        if (!(table->fields[f].traits & EOS_TRAIT_INTEGER))
            EOS_TRY(eos_survey_measure(&survey, &table->fields[f], &errors[count], &is_known));
        count += is_known;
    }
    double cost;
    const unsigned axes = eos_survey_choose_axes(&survey, errors, count, method_of(q), &cost);
    for (size_t a = 0; a < table->rank; a++)
        mark(&table->axes[a], axes >> a & 1, 0);
    for (const eos_field_errors *f = errors; f < errors + count; f++)
        mark(&table->fields[f->field - table->fields],
             eos_survey_prefers_log(&survey, f, method_of(q), axes), f->new_shift);
    return EOS_SUCCESS;
}

eos_status eos_question_begin_logs(eos_question *q, const char *text) {
    q->chooses_logs =
        text && eos_name_equal_folded(text, "auto") && !eos_table_lookup(q->stored, text);
    if (q->owner || !(q->chooses_logs || (text && strchr(text, '+'))))
        return EOS_SUCCESS;
    EOS_TRY(eos_question_own_table(q));
    if (!q->chooses_logs || eos_table_is_formula(q->table))
        return EOS_SUCCESS;
    eos_field_errors *errors = malloc(q->table->field_count * sizeof *errors);
    const eos_status status = errors ? choose_logs(q, errors) : EOS_FAIL_MEMORY("choosing spaces");
    free(errors);
    return status;
}

/* Cuts NAME+SHIFT down to its name, and returns the shift; or else 0. A name may hold a plus. */
static double take_shift(const eos_table *table, char *entry) {
    const char *end = strchr(entry, '\0');
    double shift;
    for (char *plus = entry; !eos_table_lookup(table, entry) && (plus = strchr(plus + 1, '+'));)
        if (eos_number_read(plus + 1, end, '.', &shift) == end && isfinite(shift)) {
            *plus = '\0';
            return shift;
        }
    return 0;
}

static eos_status resolve_log(eos_question *q, char *entry, const eos_variable **variable) {
    const double shift = take_shift(q->table, entry);
    EOS_TRY(eos_question_find(q, entry, variable));
    if (eos_computed_follows_density(q, *variable) &&
        strcmp((*variable)->name, "energy_density") != 0)
        *variable = eos_thermo_density(q->table); /* rho and nb have one space */
    if ((*variable)->traits & EOS_TRAIT_INTEGER)
        return EOS_FAIL(EOS_ERROR_QUESTION, "%s is an integer field, which has no log space",
                        (*variable)->name);
    if (shift != 0 && eos_table_axis_index(q->table, *variable) >= 0)
        return EOS_FAIL(EOS_ERROR_QUESTION, "%s is an axis, and only a field can be shifted",
                        entry);
    if (shift != 0) /* then the variable is the question's own copy */
        ((eos_variable *)*variable)->shift = shift;
    return EOS_SUCCESS;
}

static eos_status resolve_logs(eos_question *q, const eos_name_list *list) {
    q->logs = calloc(list->count, sizeof(const eos_variable *));
    if (!q->logs)
        return EOS_FAIL_MEMORY("a list of names");
    if (list->count == 1 && eos_name_equal_folded(list->names[0], "none"))
        return EOS_SUCCESS;
    for (; q->log_count < list->count; q->log_count++)
        EOS_TRY(resolve_log(q, list->names[q->log_count], &q->logs[q->log_count]));
    return EOS_SUCCESS;
}

eos_status eos_question_read_logs(eos_question *q, const char *text) {
    if (!text || !*text || q->chooses_logs)
        return EOS_SUCCESS;
    eos_name_list list;
    EOS_TRY(eos_name_list_parse(&list, text, "log"));
    const eos_status status = resolve_logs(q, &list);
    eos_name_list_free(&list);
    return status;
}

char *eos_question_log_text(const eos_question *q) {
    char *text = NULL;
    size_t size, written = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return NULL;
    const eos_table *table = q->table;
    if (eos_table_is_formula(table))
        return eos_log_entries_close(stream, written, &text);
    for (size_t a = 0; a < table->rank; a++)
        if (eos_question_is_log(q, &table->axes[a]))
            eos_log_entry_write(stream, &written, q->stored->axes[a].name, 0);
    for (size_t f = 0; f < table->field_count; f++) {
        const eos_variable *field = &table->fields[f];
        if (eos_question_is_log(q, field))
            eos_log_entry_write(stream, &written, field->name,
                                field->shift != q->stored->fields[f].shift ? field->shift : 0);
    }
    for (size_t i = 0; i < EOS_COMPUTED_FIELDS; i++) {
        const eos_variable *field = eos_computed_variable(q, i);
        if (field && eos_question_is_log(q, field))
            eos_log_entry_write(stream, &written, field->name, field->shift);
    }
    return eos_log_entries_close(stream, written, &text);
}
