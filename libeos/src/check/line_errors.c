/* A sample of the lines along an axis becomes the fields of a table of rank 1 with most nodes left
 * out, which a real plan interpolates. Several such thinnings show how fast the error shrinks with
 * the spacing, and that rate carries it on to the full grid.
 *
 * Every second, third and sixth node is kept, of up to 128 lines. An error is relative to the
 * field's mean magnitude around the point, and counts as at most 1. */
#include "check/line_errors.h"

#include "error.h"
#include "nodes.h"
#include "units/origin.h"

#include <eos/plan.h>

#include <math.h>
#include <stdlib.h>

enum { MOST_LINES = EOS_MAX_OUTPUTS, MOST_VALUES = 1 << 18 };

/* Every second, third and sixth node is kept. The third is what is carried on to the full grid: the
 * second tests only the middles of cells, where a cubic's leading error is zero. */
enum { FINE, MAIN, COARSE, THINNINGS };
static const size_t steps[THINNINGS] = {2, 3, 6};

const char *const eos_estimate_methods[EOS_ESTIMATE_METHODS] = {"nearest", "linear", "cubic"};
static const double best_orders[EOS_ESTIMATE_METHODS] = {1, 2, 3};

typedef struct sample {
    eos_variable axis, field; /* with the traits of the space under test */
    unsigned methods;
    size_t stride;
    size_t line_count;
    size_t starts[MOST_LINES];
    double *results[MOST_LINES]; /* room for a value at each node of a line */
    double *sizes;               /* what each error is relative to, line after line */
    double *kept;                /* room for the nodes of a thinned axis */
} sample;

static void choose_lines(sample *lines, const eos_table *table, size_t axis) {
    const size_t all = eos_line_count(table, axis), fit = MOST_VALUES / lines->axis.count + 1;
    const size_t count = fit < MOST_LINES ? fit : MOST_LINES;
    lines->line_count = all < count ? all : count;
    for (size_t k = 0; k < lines->line_count; k++) {
        lines->starts[k] = all <= count ? eos_line_start(table, axis, k) : 0;
        /* Even steps along one axis and golden ones along the other cover a plane without gaps. */
        double fraction = ((double)k + 0.5) / (double)count;
        for (size_t a = 0; a < table->rank && all > count; a++) {
            if (a == axis)
                continue;
            lines->starts[k] +=
                (size_t)(fraction * (double)table->axes[a].count) * table->strides[a];
            fraction = fmod((double)k * 0.6180339887498949, 1);
        }
    }
}

/* Copies every step-th value and the last, and returns how many that is. */
static size_t thin(double *kept, const double *values, size_t stride, size_t count, size_t step) {
    size_t length = 0;
    for (size_t i = 0; i + 1 < count; i += step)
        kept[length++] = values[i * stride];
    kept[length] = values[(count - 1) * stride];
    return length + 1;
}

static eos_status fill_thinned(eos_table *thinned, const sample *lines, size_t step) {
    eos_variable axis = lines->axis;
    axis.values = lines->kept;
    axis.count = thin(lines->kept, lines->axis.values, 1, lines->axis.count, step);
    EOS_TRY(eos_table_add_axis(thinned, &axis));
    const eos_variable line = {.traits = lines->field.traits, .shift = lines->field.shift};
    for (size_t k = 0; k < lines->line_count; k++) {
        double *values;
        EOS_TRY(eos_table_add_field(thinned, &line, &values));
        thin(values, lines->field.values + lines->starts[k], lines->stride, lines->axis.count,
             step);
    }
    return eos_table_finish(thinned);
}

/* The mean magnitude of a node and its neighbours, which stays away from zero where a field
 * crosses it. A temperature's is that of the absolute one. */
static double local_size(const eos_table *table, const double *values, double origin, size_t node) {
    double sum = fabs(values[node] - origin), count = 1;
    for (size_t a = 0; a < table->rank; a++) {
        const size_t i = eos_node_index(table, node, a), stride = table->strides[a];
        const double beside[] = {i > 0 ? values[node - stride] : NAN,
                                 i + 1 < table->axes[a].count ? values[node + stride] : NAN};
        for (int side = 0; side < 2; side++)
            if (isfinite(beside[side])) {
                sum += fabs(beside[side] - origin);
                count++;
            }
    }
    return sum / count;
}

/* An error counts as at most 1. */
static eos_line_error compare(const sample *lines) {
    double sum = 0, greatest = 0;
    size_t count = 0;
    for (size_t k = 0; k < lines->line_count; k++)
        for (size_t i = 1; i + 1 < lines->axis.count; i++) {
            const double truth = lines->field.values[lines->starts[k] + i * lines->stride];
            const double miss = fabs(lines->results[k][i] - truth);
            if (!isfinite(miss))
                continue;
            const double size = lines->sizes[k * lines->axis.count + i];
            const double error = miss < size ? miss / size : miss > 0;
            sum += error;
            greatest = error > greatest ? error : greatest;
            count++;
        }
    return count ? (eos_line_error){sum / (double)count, greatest} : (eos_line_error){NAN, NAN};
}

static eos_status try_method(eos_line_error *error, const sample *lines, const eos_table *thinned,
                             const char *method) {
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.method = method;
    eos_plan *plan;
    const eos_status made = eos_plan_create(&plan, thinned, &options);
    if (made != EOS_SUCCESS)
        return made == EOS_ERROR_MEMORY ? made : EOS_SUCCESS;
    const eos_status status =
        eos_eval(plan, lines->axis.count, &lines->axis.values, lines->results, NULL);
    eos_plan_destroy(plan);
    if (status == EOS_SUCCESS)
        *error = compare(lines);
    return status;
}

static eos_status try_thinning(eos_line_error *errors, const sample *lines, size_t step) {
    eos_table *thinned;
    EOS_TRY(eos_table_begin(&thinned, EOS_ORDER_C));
    eos_status status = fill_thinned(thinned, lines, step);
    for (int m = 0; m < EOS_ESTIMATE_METHODS && status == EOS_SUCCESS; m++) {
        errors[m] = (eos_line_error){NAN, NAN};
        if (lines->methods >> m & 1)
            status = try_method(&errors[m], lines, thinned, eos_estimate_methods[m]);
    }
    eos_table_destroy(thinned);
    return status;
}

/* The faster of the two rates is believed, since a coarse grid that no longer resolves the field
 * shows a false, slow one. With neither, the method is taken to be of second order at most. */
static double extrapolate(const double errors[THINNINGS], double best_order, size_t cells) {
    double order = NAN;
    for (int k = MAIN; k < THINNINGS; k++)
        order = fmax(order,
                     log(errors[k] / errors[k - 1]) / log((double)steps[k] / (double)steps[k - 1]));
    order = fmin(isnan(order) ? 2 : fmax(order, 0), best_order);
    return errors[MAIN] / pow((double)(cells < steps[MAIN] ? cells : steps[MAIN]), order);
}

static eos_status measure(eos_line_error *errors, const sample *lines) {
    const size_t cells = lines->axis.count - 1;
    double means[EOS_ESTIMATE_METHODS][THINNINGS], greatest[EOS_ESTIMATE_METHODS][THINNINGS];
    for (int k = 0; k < THINNINGS; k++) {
        const bool is_used = k == MAIN || cells >= steps[COARSE] * (k == COARSE ? 2 : 1);
        if (is_used)
            EOS_TRY(try_thinning(errors, lines, steps[k]));
        /* The mean of a parabola over so few points falls short of its true mean by this factor. */
        const double share = 1 - 1 / (double)(steps[k] * steps[k]);
        for (int m = 0; m < EOS_ESTIMATE_METHODS; m++) {
            means[m][k] = is_used ? errors[m].mean / share : NAN;
            greatest[m][k] = is_used ? errors[m].greatest : NAN;
        }
    }
    for (int m = 0; m < EOS_ESTIMATE_METHODS; m++)
        errors[m] = (eos_line_error){extrapolate(means[m], best_orders[m], cells),
                                     extrapolate(greatest[m], best_orders[m], cells)};
    return EOS_SUCCESS;
}

eos_status eos_line_errors_measure(eos_line_error errors[EOS_ESTIMATE_METHODS], unsigned methods,
                                   const eos_table *table, const eos_variable *field, size_t axis,
                                   bool log_axis, bool log_field) {
    sample lines = {.axis = {.units = table->axes[axis].units,
                             .values = table->axes[axis].values,
                             .count = table->axes[axis].count,
                             .traits = log_axis ? EOS_TRAIT_LOG : 0},
                    .field = *field,
                    .methods = methods,
                    .stride = table->strides[axis]};
    lines.field.traits = log_field ? EOS_TRAIT_LOG : 0;
    lines.field.shift = eos_field_log_shift(field);
    const double origin = eos_variable_origin(field);
    choose_lines(&lines, table, axis);
    const size_t length = lines.axis.count, total = lines.line_count * length;
    lines.sizes = malloc((2 * total + length) * sizeof *lines.sizes);
    if (!lines.sizes)
        return EOS_FAIL_MEMORY("estimating the error of interpolation");
    lines.kept = lines.sizes + 2 * total;
    for (size_t k = 0; k < lines.line_count; k++) {
        lines.results[k] = lines.sizes + total + k * length;
        for (size_t i = 0; i < length; i++)
            lines.sizes[k * length + i] =
                local_size(table, field->values, origin, lines.starts[k] + i * lines.stride);
    }
    const eos_status status = measure(errors, &lines);
    free(lines.sizes);
    return status;
}
