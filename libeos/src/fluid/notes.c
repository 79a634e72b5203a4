#include "notes.h"

#include "error.h"
#include "ranges.h"
#include "text/number.h"
#include "units/units.h"

#include <eos/detail/model/fluid.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static eos_status convert_column(eos_note_rows *rows, const eos_table *table, const char *name,
                                 size_t column, size_t width) {
    const eos_variable *variable = eos_table_lookup(table, name);
    eos_unit unit = {.factor = variable ? 1 : NAN};
    if (variable && *variable->units && !eos_unit_parse(&unit, variable->units, name))
        return EOS_FAIL(EOS_ERROR_QUESTION, "needs %s in known units, and it is in \"%s\"", name,
                        variable->units);
    for (double *x = rows->values + column; x < rows->values + rows->count * width; x += width)
        *x = (*x - unit.offset) / unit.factor;
    return EOS_SUCCESS;
}

eos_status eos_note_rows_read(eos_note_rows *rows, const eos_table *table, const char *key,
                              const char *const *names, size_t width) {
    *rows = (eos_note_rows){0, NULL};
    const char *text = eos_table_note_text(table, key);
    if (!text)
        return EOS_SUCCESS;
    size_t lines = 1;
    for (const char *c = text; (c = strchr(c, '\n')); c++)
        lines++;
    if (!(rows->values = calloc(lines * width, sizeof *rows->values)))
        return EOS_FAIL_MEMORY("a note");
    for (; *text; rows->count++) {
        const char *line = text;
        const size_t length = strcspn(line, "\n");
        eos_span rest = {line, line + length}, word;
        text = rest.end + (*rest.end != '\0');
        bool is_row = eos_span_count_words(rest) == width;
        for (double *x = rows->values + rows->count * width;
             is_row && eos_span_next_word(&rest, &word); x++)
            is_row = eos_span_number(word, x) && isfinite(*x);
        if (!is_row)
            return EOS_FAIL(
                EOS_ERROR_FORMAT,
                "needs %zu numbers between blanks in row %zu of the note %s, not \"%.*s\"", width,
                rows->count + 1, key, length < 100 ? (int)length : 100, line);
    }
    for (size_t column = 0; column < width; column++)
        EOS_TRY(convert_column(rows, table, names[column], column, width));
    return EOS_SUCCESS;
}

/* Of a node, between a note and a table that has been converted or printed. */
#define SAME_NODE 1e-9

bool eos_note_find_node(const eos_variable *axis, double origin, double x, size_t *node) {
    *node =
        eos_detail_find_interval(axis->values, (uint32_t)axis->count, x + SAME_NODE * (x - origin));
    return fabs(axis->values[*node] - x) <= SAME_NODE * (x - origin);
}

eos_status eos_curve_read(eos_note_rows *curve, const eos_table *table) {
    static const char *const names[] = {"T", "P", "rho", "rho"};
    EOS_TRY(eos_note_rows_read(curve, table, EOS_NOTE_SATURATION, names, EOS_CURVE_COLUMNS));
    if (curve->count == 0)
        return EOS_SUCCESS;
    double(*rows)[EOS_CURVE_COLUMNS] = (double(*)[EOS_CURVE_COLUMNS])curve->values;
    qsort(rows, curve->count, sizeof *rows, eos_compare_doubles);
    /* SESAME curves go on to where the pressure underflows. */
    size_t kept = 0;
    for (size_t i = 0; i < curve->count; i++)
        if (isgreater(rows[i][EOS_CURVE_P], 0) && isgreater(rows[i][EOS_CURVE_VAPOUR], 0) &&
            (kept == 0 || (rows[i][EOS_CURVE_T] > rows[kept - 1][EOS_CURVE_T] &&
                           rows[i][EOS_CURVE_P] > rows[kept - 1][EOS_CURVE_P])))
            memmove(rows[kept++], rows[i], sizeof *rows);
    curve->count = kept < 2 ? 0 : kept;
    return EOS_SUCCESS;
}

/* By Clausius and Clapeyron, ln P is nearly linear in -1 / T. */
typedef struct chord {
    double start, width, slope;
} chord;

static chord chord_of(const eos_note_rows *curve, double absolute_zero, size_t i) {
    const double *a = curve->values + i * EOS_CURVE_COLUMNS, *b = a + EOS_CURVE_COLUMNS;
    const double start = -1 / fmax(a[EOS_CURVE_T] - absolute_zero, 1e-100);
    const double width = -1 / (b[EOS_CURVE_T] - absolute_zero) - start;
    return (chord){start, width, log(b[EOS_CURVE_P] / a[EOS_CURVE_P]) / width};
}

/* Of the parabola through a row and its neighbours, or through the three rows at an end. */
static double slope_at(const eos_note_rows *curve, double absolute_zero, size_t i) {
    if (curve->count < 3)
        return chord_of(curve, absolute_zero, 0).slope;
    const size_t middle = i == 0 ? 1 : i + 1 == curve->count ? i - 1 : i;
    const chord a = chord_of(curve, absolute_zero, middle - 1),
                b = chord_of(curve, absolute_zero, middle);
    const double bend = (b.slope - a.slope) / (a.width + b.width);
    const double slope = i < middle   ? a.slope - bend * a.width
                         : i > middle ? b.slope + bend * b.width
                                      : a.slope + bend * a.width;
    return fmax(fmin(slope, 2 * fmin(a.slope, b.slope)), fmin(a.slope, b.slope) / 2);
}

bool eos_curve_at(const eos_note_rows *curve, double absolute_zero, double T, double *ln_P,
                  double *vapour, double *liquid) {
    size_t i = 0;
    for (size_t left = curve->count - 1; left > 1; left -= left / 2)
        i += curve->values[(i + left / 2) * EOS_CURVE_COLUMNS] <= T ? left / 2 : 0;
    const double *a = curve->values + i * EOS_CURVE_COLUMNS, *b = a + EOS_CURVE_COLUMNS;
    const chord c = chord_of(curve, absolute_zero, i);
    const double t = (-1 / fmax(T - absolute_zero, 1e-100) - c.start) / c.width, w = fmax(t, 0);
    const double first = slope_at(curve, absolute_zero, i) - c.slope,
                 second = slope_at(curve, absolute_zero, i + 1) - c.slope;
    *ln_P =
        log(a[EOS_CURVE_P]) + t * c.width * (c.slope + (1 - w) * (first - w * (first + second)));
    *vapour =
        a[EOS_CURVE_VAPOUR] * pow(b[EOS_CURVE_VAPOUR] / a[EOS_CURVE_VAPOUR], fmax(fmin(t, 1), -4));
    *liquid = a[EOS_CURVE_LIQUID] + w * (b[EOS_CURVE_LIQUID] - a[EOS_CURVE_LIQUID]);
    return T <= b[EOS_CURVE_T];
}

eos_status eos_curve_write(eos_table *table, size_t count, const double *const *columns,
                           const double *units) {
    char *text = malloc(count * EOS_CURVE_COLUMNS * sizeof eos_number_text(0).text + 1),
         *end = text;
    if (!text)
        return EOS_FAIL_MEMORY("a saturation curve");
    for (size_t i = 0; i < count; i++) {
        bool is_finite = true;
        for (size_t k = 0; k < EOS_CURVE_COLUMNS; k++)
            is_finite &= isfinite(columns[k][i] * units[k]) != 0;
        for (size_t k = 0; is_finite && k < EOS_CURVE_COLUMNS; k++) {
            end = stpcpy(end, end == text ? "" : k ? " " : "\n");
            end = stpcpy(end, eos_number_text(columns[k][i] * units[k]).text);
        }
    }
    const eos_status status =
        end == text ? EOS_SUCCESS : eos_table_add_note(table, EOS_NOTE_SATURATION, text);
    free(text);
    return status;
}
