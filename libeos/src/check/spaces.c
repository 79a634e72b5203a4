/* To leading order the errors along the axes add, so each axis is measured alone. Their signs are
 * not known, so their means are combined in quadrature. */
#include "check/spaces.h"

#include "block/axis.h"
#include "error.h"
#include "units/origin.h"

#include <math.h>
#include <stdlib.h>

/* A logarithm costs time, so it has to cut the error by this factor. */
#define LOG_WORTH 1.3
/* No table is better than this, so a smaller error is no argument. */
#define NEGLIGIBLE 1e-7

eos_survey eos_survey_of(const eos_table *table, unsigned methods, bool may_shift) {
    eos_survey survey = {table, methods, may_shift, 0};
    for (size_t a = 0; a < table->rank; a++) {
        const eos_variable *nodes = &table->axes[a];
        const eos_detail_axis axis = {.is_log = 1, .origin = eos_axis_origin(nodes)};
        if (eos_axis_check(&axis, nodes->values, nodes->count, nodes->name) == EOS_SUCCESS)
            survey.may_log |= 1U << a;
    }
    return survey;
}

/* The shift is twice the depth of the least value or, if that is 0, the next value; to one digit,
 * so that it can be typed. */
static void find_logarithm(const eos_survey *survey, eos_field_errors *errors) {
    const eos_variable *field = errors->field;
    double least = INFINITY, least_positive = INFINITY;
    for (size_t i = 0; i < field->count; i++) {
        const double value = isfinite(field->values[i]) ? field->values[i] : INFINITY;
        least = value < least ? value : least;
        least_positive = value > 0 && value < least_positive ? value : least_positive;
    }
    errors->may_log = least + eos_field_log_shift(field) > 0;
    if (errors->may_log || !survey->may_shift)
        return;
    char digit[16];
    snprintf(digit, sizeof digit, "%.0e",
             least < 0   ? -2 * least
             : least > 0 ? least
                         : least_positive);
    const double shift = strtod(digit, NULL);
    errors->may_log = shift < 1e300;
    errors->new_shift = errors->may_log ? shift : 0;
}

eos_status eos_survey_measure(const eos_survey *survey, const eos_variable *field,
                              eos_field_errors *errors, bool *is_known) {
    const eos_table *table = survey->table;
    *errors = (eos_field_errors){.field = field};
    find_logarithm(survey, errors);
    eos_variable shifted = *field;
    shifted.shift = errors->new_shift != 0 ? errors->new_shift : field->shift;
    for (unsigned log_field = 0; log_field <= errors->may_log; log_field++)
        for (size_t a = 0; a < table->rank; a++)
            for (unsigned log_axis = 0; log_axis <= (survey->may_log >> a & 1); log_axis++)
                if (table->axes[a].count > 2)
                    EOS_TRY(eos_line_errors_measure(errors->along[log_field][a][log_axis],
                                                    survey->methods, table, &shifted, a, log_axis,
                                                    log_field));
    const int method =
        survey->methods >> EOS_ESTIMATE_LINEAR & 1 ? EOS_ESTIMATE_LINEAR : EOS_ESTIMATE_CUBIC;
    *is_known = !isnan(eos_survey_error(survey, errors, method, 0, false).mean);
    return EOS_SUCCESS;
}

eos_line_error eos_survey_error(const eos_survey *survey, const eos_field_errors *errors,
                                int method, unsigned log_axes, bool log_field) {
    eos_line_error total = {0, 0};
    for (size_t a = 0; a < survey->table->rank; a++) {
        const eos_line_error *part = &errors->along[log_field][a][log_axes >> a & 1][method];
        total.mean = hypot(total.mean, part->mean);
        total.greatest += part->greatest;
    }
    return (eos_line_error){total.mean > 1 ? 1 : total.mean,
                            total.greatest > 1 ? 1 : total.greatest};
}

static double field_cost(const eos_survey *survey, const eos_field_errors *errors, int method,
                         unsigned log_axes, bool log_field) {
    const double mean = eos_survey_error(survey, errors, method, log_axes, log_field).mean;
    return log((isnan(mean) ? 1 : fmax(mean, NEGLIGIBLE)) * (log_field ? LOG_WORTH : 1));
}

bool eos_survey_prefers_log(const eos_survey *survey, const eos_field_errors *errors, int method,
                            unsigned log_axes) {
    return errors->may_log && field_cost(survey, errors, method, log_axes, true) <
                                  field_cost(survey, errors, method, log_axes, false);
}

unsigned eos_survey_choose_axes(const eos_survey *survey, const eos_field_errors *fields,
                                size_t count, int method, double *cost) {
    unsigned best = 0;
    *cost = INFINITY;
    for (unsigned axes = 0; axes <= survey->may_log; axes++) {
        if (axes & ~survey->may_log)
            continue;
        double total = log(LOG_WORTH) * __builtin_popcount(axes);
        for (const eos_field_errors *f = fields; f < fields + count; f++)
            total += field_cost(survey, f, method, axes,
                                eos_survey_prefers_log(survey, f, method, axes)) /
                     (double)count;
        if (total < *cost) {
            *cost = total;
            best = axes;
        }
    }
    return best;
}

void eos_log_entry_write(FILE *stream, size_t *written, const char *name, double new_shift) {
    fprintf(stream, "%s%s%s%s", (*written)++ ? "," : "", name, new_shift != 0 ? "+" : "",
            new_shift != 0 ? eos_number_text(new_shift).text : "");
}

char *eos_log_entries_close(FILE *stream, size_t written, char **text) {
    if (written == 0)
        fputs("none", stream);
    if (!(ferror(stream) | fclose(stream)))
        return *text;
    free(*text);
    return NULL;
}
