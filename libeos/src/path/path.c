/* A path's life, and its rows. */
#include "path/curve.h"

#include "environment.h"
#include "error.h"

#include <eos/path.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { USUAL_POINTS = 100, MOST_POINTS = 1000000, MEASURES = 3 };

struct eos_path {
    eos_curve curve;
    eos_variable columns[EOS_PATH_COLUMNS];
    double *values;
    uint32_t *flags;
    char message[512];
};

/* Rows are evenly spaced by a length to which each state axis, logarithmically, and the column that
 * ends the path add alike. So neither a plateau nor a steep stretch is passed over. */
static void measure_step(const eos_curve *curve, const eos_curve_point *end, double *changes) {
    const double change = end->columns[curve->end_column] - end[-1].columns[curve->end_column];
    changes[0] = fabs(end->distance * end->heading.along[0]);
    changes[1] = fabs(end->distance * end->heading.along[1]);
    changes[2] = isfinite(change) ? fabs(change) : 0;
}

static double step_length(const eos_curve *curve, const eos_curve_point *end,
                          const double *totals) {
    double changes[MEASURES], length = 0;
    measure_step(curve, end, changes);
    for (size_t i = 0; i < MEASURES; i++)
        length += totals[i] > 0 ? changes[i] / totals[i] : 0;
    return length;
}

static void write_row(eos_path *path, size_t row, const eos_curve_point *point) {
    for (size_t c = 0; c < EOS_PATH_COLUMNS; c++)
        path->values[c * path->columns[0].count + row] = point->columns[c];
    path->flags[row] = point->flags;
}

static void write_rows(eos_path *path, const eos_trail *trail, size_t rows) {
    const eos_curve *curve = &path->curve;
    double totals[MEASURES] = {0}, whole = 0, passed = 0;
    for (size_t k = 1; k < trail->count; k++) {
        double changes[MEASURES];
        measure_step(curve, &trail->points[k], changes);
        for (size_t i = 0; i < MEASURES; i++)
            totals[i] += changes[i];
    }
    for (size_t k = 1; k < trail->count; k++)
        whole += step_length(curve, &trail->points[k], totals);
    write_row(path, 0, &trail->points[0]);
    for (size_t row = 1, k = 1; row + 1 < rows; row++) {
        const double wanted = whole * (double)row / (double)(rows - 1);
        double length = step_length(curve, &trail->points[k], totals);
        while (passed + length < wanted && k + 1 < trail->count) {
            passed += length;
            length = step_length(curve, &trail->points[++k], totals);
        }
        const eos_curve_point point =
            eos_trail_between(trail, curve, k, length > 0 ? (wanted - passed) / length : 0);
        write_row(path, row, &point);
    }
    write_row(path, rows - 1, &trail->points[trail->count - 1]);
    path->flags[rows - 1] |= trail->stopped;
}

static void write_message(eos_path *path, const eos_trail *trail) {
    const eos_curve *curve = &path->curve;
    const double *last = trail->points[trail->count - 1].columns;
    const size_t second = curve->has_T ? EOS_PATH_T : EOS_PATH_E;
    char words[256];
    eos_plan_describe_flags(curve->plan, trail->stopped, words, sizeof words);
    snprintf(path->message, sizeof path->message,
             "the path %s (%s) at rho = %s, %s = %s, before it reaches %s = %s",
             trail->is_closed                           ? "closes on itself"
             : trail->stopped & EOS_FLAG_HOLE           ? "meets a hole"
             : trail->stopped % EOS_FLAG_BAD_INPUT != 0 ? "leaves the table"
                                                        : "cannot be followed further",
             words, eos_number_text(last[EOS_PATH_RHO]).text, eos_path_columns[second],
             eos_number_text(last[second]).text, eos_path_columns[curve->end_column],
             eos_number_text(curve->end_value).text);
}

static eos_status fill(eos_path *path, const eos_trail *trail, size_t points) {
    const eos_curve *curve = &path->curve;
    const size_t rows = trail->count > 1 ? points : 1;
    path->values = malloc(EOS_PATH_COLUMNS * rows * sizeof *path->values);
    path->flags = malloc(rows * sizeof *path->flags);
    if (!path->values || !path->flags)
        return EOS_FAIL_MEMORY("a path");
    const char *const units[] = {eos_plan_output_units(curve->plan, 0),
                                 curve->has_T ? eos_plan_output_units(curve->plan, 5) : "",
                                 eos_plan_output_units(curve->plan, 1),
                                 eos_plan_output_units(curve->plan, 2),
                                 curve->speed_units,
                                 curve->speed_units};
    for (size_t c = 0; c < EOS_PATH_COLUMNS; c++)
        path->columns[c] =
            (eos_variable){eos_path_columns[c], units[c], path->values + c * rows, rows, 0, 0, ""};
    write_rows(path, trail, rows);
    if (trail->stopped)
        write_message(path, trail);
    return EOS_SUCCESS;
}

eos_status eos_path_create(eos_path **path, const eos_table *table, const char *kind,
                           const char *from, const char *to, size_t points,
                           const eos_plan_options *options) {
    EOS_OWN_ENVIRONMENT;
    if (path)
        *path = NULL;
    if (!path || !table || !kind || !*kind || !from || !to)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "a path needs a table, a kind, a start and an end");
    if (points == 1 || points > MOST_POINTS)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the option points is %zu; it may be from 2 to %d",
                        points, MOST_POINTS);
    eos_path *made = calloc(1, sizeof *made);
    if (!made)
        return EOS_FAIL_MEMORY("a path");
    eos_trail trail = {0};
    eos_status status = eos_curve_prepare(&made->curve, table, kind, from, to, options);
    if (status == EOS_SUCCESS)
        status = eos_trail_follow(&trail, &made->curve);
    if (status == EOS_SUCCESS)
        status = fill(made, &trail, points ? points : USUAL_POINTS);
    free(trail.points);
    if (status == EOS_SUCCESS)
        *path = made;
    else
        eos_path_destroy(made);
    return status;
}

void eos_path_destroy(eos_path *path) {
    if (!path)
        return;
    eos_plan_destroy(path->curve.plan);
    free(path->values);
    free(path->flags);
    free(path);
}

const eos_variable *eos_path_column(const eos_path *path, size_t index) {
    if (!path || index >= (path->curve.kind == EOS_HUGONIOT ? EOS_PATH_COLUMNS : EOS_PATH_UP))
        return NULL;
    return &path->columns[index];
}

const uint32_t *eos_path_flags(const eos_path *path) {
    return path ? path->flags : NULL;
}

size_t eos_path_describe_flags(const eos_path *path, uint32_t flags, char *text, size_t size) {
    return eos_plan_describe_flags(path ? path->curve.plan : NULL, flags, text, size);
}

const char *eos_path_message(const eos_path *path) {
    return path ? path->message : "";
}
