/* The hydrogen and helium tables of Chabrier, Mazevet and Soubiran (2019) and of Chabrier and
 * Debras (2021). They are column text whose last five columns are pure numbers. To make a rectangle
 * they include unphysical regions, where some logarithms are beyond the range of a double.
 *
 * Such a value, in the file or after a change of units, is a hole. Other unphysical values are
 * kept. Only the tables on T and P have been tried on a real file, not those on T and rho. */
#include "io/letter_case.h"
#include "io/steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The titles are one of the comments above the rows. Empty if there are none. */
static eos_span find_titles(const eos_probe *probe) {
    const char *text = probe->text;
    for (eos_span line; eos_step_begins(line = eos_step_take_line(&text), "#");)
        if (eos_step_after(line, "log t [k]") && eos_step_after(line, "log s [mj/kg/k]") &&
            eos_step_after(line, "grad_ad"))
            return line;
    return eos_span_of("");
}

static bool detect(const eos_probe *probe) {
    return eos_span_length(find_titles(probe)) > 0;
}

static void restore_case(eos_table *table) {
    for (size_t a = 0; a < table->rank; a++)
        eos_case_restore_units((char *)table->axes[a].units);
    for (size_t f = 0; f < table->field_count; f++)
        eos_case_restore_units((char *)table->fields[f].units);
}

static eos_status mark_pure_number(eos_variable *field) {
    char *one = strdup("1");
    if (!one)
        return EOS_FAIL_MEMORY("the name of a unit");
    free((void *)field->units);
    field->units = one;
    return EOS_SUCCESS;
}

static eos_status make_holes(eos_table *table, const eos_variable *field) {
    double *values = (double *)field->values;
    size_t count = 0;
    for (size_t n = 0; n < field->count; n++)
        if (isinf(values[n]) || values[n] == 0) {
            values[n] = NAN;
            count++;
        }
    return count ? eos_step_note(
                       table, EOS_NOTE_NOTICE,
                       "%zu values of %.64s are beyond the range of a double, and are holes", count,
                       field->name)
                 : EOS_SUCCESS;
}

static bool has_row(const eos_table *table, size_t node) {
    for (size_t f = 0; f < table->field_count; f++)
        if (!isnan(table->fields[f].values[node]))
            return true;
    return false;
}

/* Rows run through each isotherm in turn, so a cut leaves out the last nodes and no others. */
static eos_status check_last_isotherm(const eos_table *table) {
    size_t node = 0;
    while (node < table->node_count && has_row(table, node))
        node++;
    if (node + table->strides[0] <= table->node_count || has_row(table, table->node_count - 1))
        return EOS_SUCCESS;
    return EOS_FAIL(
        EOS_ERROR_FORMAT,
        "the last isotherm, at %s K, is shorter than the others; the file may have been "
        "cut short",
        eos_number_text(table->axes[0].values[table->axes[0].count - 1]).text);
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    if (!detect(request->probe))
        return EOS_FAIL(EOS_ERROR_FORMAT, "line 1: expected titles from \"log T [K]\" to grad_ad");
    EOS_TRY(eos_reader_columns.read(table, request));
    if (!request->options.names && eos_case_is_uniform(find_titles(request->probe)))
        restore_case(*table);
    if (!request->options.axes)
        EOS_TRY(check_last_isotherm(*table));
    for (size_t f = 0; f < (*table)->field_count; f++) {
        eos_variable *field = &(*table)->fields[f];
        if (field->traits & EOS_TRAIT_LOG)
            EOS_TRY(make_holes(*table, field));
        else if (!*field->units && !request->options.names)
            EOS_TRY(mark_pure_number(field));
    }
    return EOS_SUCCESS;
}

const eos_reader eos_reader_chabrier = {.name = "chabrier",
                                        .honours = EOS_HONOURS_AXES | EOS_HONOURS_NAMES,
                                        .detect = detect,
                                        .read = read_table};
