#include "grid/grid.h"

#include "environment.h"
#include "error.h"
#include "nodes.h"
#include "pages.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Ragged tables fill a third or more of their rectangle; scattered points fill almost none. */
#define MOST_NODES_PER_POINT 10

typedef struct grid {
    const eos_table_data *data;
    size_t points;
    const size_t *lines;
    eos_grid_axis axes[EOS_GRID_MAX_AXES];
    size_t strides[EOS_GRID_MAX_AXES];
    uint32_t *owners; /* each node's first point plus 1, or 0 for a hole */
    size_t filled;    /* nodes that have a point */
} grid;

static const char *place_word(const grid *g) {
    return g->lines ? "line" : "point";
}

static size_t place(const grid *g, size_t point) {
    return g->lines ? g->lines[point] : point;
}

typedef struct labelled_node {
    double value;
    uint32_t label;
} labelled_node;

static int compare_nodes(const void *a, const void *b) {
    const double x = ((const labelled_node *)a)->value, y = ((const labelled_node *)b)->value;
    return (x > y) - (x < y);
}

/* Renumbers an axis's labels in the order of their values. */
static eos_status sort_nodes(eos_grid_axis *axis, const double *values, size_t points) {
    const size_t count = axis->index.count;
    labelled_node *sorted = calloc(count, sizeof *sorted);
    uint32_t *ranks = calloc(count, sizeof *ranks);
    axis->nodes = calloc(count, sizeof *axis->nodes);
    const bool have_memory = sorted && ranks && axis->nodes;
    if (have_memory) {
        bool rising = true;
        for (size_t i = 0, seen = 0; seen < count; i++)
            if (axis->index.of[i] == seen) {
                sorted[seen] = (labelled_node){values[i], (uint32_t)seen};
                rising &= seen == 0 || values[i] > sorted[seen - 1].value;
                seen++;
            }
        if (!rising)
            qsort(sorted, count, sizeof *sorted, compare_nodes);
        for (size_t i = 0; i < count; i++) {
            axis->nodes[i] = sorted[i].value;
            ranks[sorted[i].label] = (uint32_t)i;
        }
        for (size_t i = 0; !rising && i < points; i++)
            axis->index.of[i] = ranks[axis->index.of[i]];
    }
    free(sorted);
    free(ranks);
    return have_memory ? EOS_SUCCESS : EOS_FAIL_MEMORY("finding the grid");
}

static eos_status find_nodes(grid *g, size_t a) {
    static const char *const defaults[EOS_GRID_MAX_AXES] = {"x", "y", "z", "w", "w", "w", "w", "w"};
    const eos_variable *given = &g->data->axes[a];
    eos_grid_axis *axis = &g->axes[a];
    axis->name = given->name && *given->name ? given->name : defaults[a];
    for (size_t i = 0; i < g->points; i++)
        if (!isfinite(given->values[i]))
            return EOS_FAIL(EOS_ERROR_TABLE, "%s %zu: %s is %s, but an axis needs a finite number",
                            place_word(g), place(g, i), axis->name,
                            isnan(given->values[i]) ? "missing or NaN" : "infinite");
    EOS_TRY(eos_labels_from_values(&axis->index, given->values, g->points, g->points));
    return sort_nodes(axis, given->values, g->points);
}

static eos_status fail_scattered(const grid *g) {
    eos_error_set("the points are scattered, not on a grid: %zu points have", g->points);
    for (size_t a = 0; a < g->data->axis_count; a++)
        eos_error_append("%s %zu values of %s", a ? " and" : "", g->axes[a].index.count,
                         g->axes[a].name);
    eos_error_append("; resample them onto a grid%s",
                     g->lines ? ", or name the right columns with the option axes" : "");
    return EOS_ERROR_TABLE;
}

static eos_status add_axes(eos_table *table, grid *g) {
    uint64_t nodes = 1;
    for (size_t a = 0; a < g->data->axis_count; a++) {
        nodes *= g->axes[a].index.count;
        if (nodes > MOST_NODES_PER_POINT * (uint64_t)g->points)
            return fail_scattered(g);
    }
    for (size_t a = 0; a < g->data->axis_count; a++) {
        eos_variable axis = g->data->axes[a];
        axis.values = g->axes[a].nodes;
        axis.count = g->axes[a].index.count;
        EOS_TRY(eos_table_add_axis(table, &axis));
    }
    for (size_t a = 0, kept = 0; a < g->data->axis_count; a++)
        g->strides[a] = g->axes[a].index.count > 1 ? table->strides[kept++] : 0;
    return EOS_SUCCESS;
}

static eos_status check_repeat(const grid *g, size_t first, size_t again) {
    for (size_t f = 0; f < g->data->field_count; f++) {
        const eos_variable *field = &g->data->fields[f];
        const double was = field->values[first], is = field->values[again];
        if (was == is || (isnan(was) && isnan(is)))
            continue;
        eos_error_set("%ss %zu and %zu both have", place_word(g), place(g, first), place(g, again));
        for (size_t a = 0; a < g->data->axis_count; a++)
            eos_error_append(" %s = %s,", g->axes[a].name,
                             eos_number_text(g->data->axes[a].values[again]).text);
        eos_error_append(" but %s is %s in one and %s in the other; remove one%s",
                         field->name && *field->name ? field->name : "a field",
                         eos_number_text(was).text, eos_number_text(is).text,
                         g->lines ? ", or name the right columns with the option axes" : "");
        return EOS_ERROR_TABLE;
    }
    return EOS_SUCCESS;
}

static eos_status place_points(const eos_table *table, grid *g) {
    g->owners = calloc(table->node_count, sizeof *g->owners);
    if (!g->owners)
        return EOS_FAIL_MEMORY("finding the grid");
    for (size_t i = 0; i < g->points; i++) {
        size_t node = 0;
        for (size_t a = 0; a < g->data->axis_count; a++)
            node += g->axes[a].index.of[i] * g->strides[a];
        if (g->owners[node]) {
            EOS_TRY(check_repeat(g, g->owners[node] - 1, i));
        } else {
            g->owners[node] = (uint32_t)i + 1;
            g->filled++;
        }
    }
    return EOS_SUCCESS;
}

static bool is_whole_cell(const eos_table *table, const grid *g, size_t lowest) {
    for (size_t a = 0; a < table->rank; a++)
        if (eos_node_index(table, lowest, a) + 1 == table->axes[a].count)
            return false;
    for (size_t corner = 0; corner < (size_t)1 << table->rank; corner++) {
        size_t node = lowest;
        for (size_t a = 0; a < table->rank; a++)
            node += (corner >> a & 1) * table->strides[a];
        if (!g->owners[node])
            return false;
    }
    return true;
}

/* A few scattered points fill a fair share of their grid, but no cell of it. */
static eos_status check_cells(const eos_table *table, const grid *g) {
    if (2 * g->filled > table->node_count)
        return EOS_SUCCESS;
    for (size_t node = 0; node < table->node_count; node++)
        if (is_whole_cell(table, g, node))
            return EOS_SUCCESS;
    return fail_scattered(g);
}

static eos_status report_holes(eos_table *table, const grid *g) {
    size_t node = 0;
    while (g->owners[node])
        node++;
    char text[512];
    int length =
        snprintf(text, sizeof text, "no row gives %zu of the %zu nodes; the first hole is at",
                 table->node_count - g->filled, table->node_count);
    for (size_t a = 0; a < table->rank; a++)
        length +=
            snprintf(text + length, sizeof text - (size_t)length, "%s %.64s = %s", a ? "," : "",
                     table->axes[a].name,
                     eos_number_text(table->axes[a].values[eos_node_index(table, node, a)]).text);
    return eos_table_add_note(table, EOS_NOTE_NOTICE, text);
}

static eos_status add_field(eos_table *table, const grid *g, const eos_variable *given) {
    eos_variable field = *given;
    field.values = NULL;
    field.count = 0;
    double *values;
    EOS_TRY(eos_table_add_field(table, &field, &values));
    eos_pages_prefer_huge(values, table->node_count * sizeof *values);
    for (size_t node = 0; node < table->node_count; node++)
        values[node] = g->owners[node] ? given->values[g->owners[node] - 1] : (double)NAN;
    return EOS_SUCCESS;
}

static eos_status fill(eos_table *table, grid *g) {
    for (size_t a = 0; a < g->data->axis_count; a++)
        EOS_TRY(find_nodes(g, a));
    if (g->lines && g->data->axis_count > 1)
        EOS_TRY(eos_grid_merge(table, g->axes, g->data->axis_count, g->points, g->lines));
    EOS_TRY(add_axes(table, g));
    EOS_TRY(eos_table_expect_fields(table, g->data->field_count));
    EOS_TRY(place_points(table, g));
    EOS_TRY(check_cells(table, g));
    if (g->lines && g->filled < table->node_count)
        EOS_TRY(report_holes(table, g));
    for (size_t f = 0; f < g->data->field_count; f++)
        EOS_TRY(add_field(table, g, &g->data->fields[f]));
    return EOS_SUCCESS;
}

eos_status eos_grid_fill(eos_table *table, const eos_table_data *data, size_t points,
                         const size_t *lines) {
    if (data->axis_count > EOS_GRID_MAX_AXES)
        return EOS_FAIL(EOS_ERROR_LIMIT, "%zu axes were given; a table has at most three",
                        data->axis_count);
    if (points == 0)
        return EOS_FAIL(EOS_ERROR_TABLE, "there are no points");
    EOS_TRY(eos_limits_check(&table->limits, EOS_LIMIT_NODES, (double)points, "the points give"));
    grid g = {.data = data, .points = points, .lines = lines};
    const eos_status status = fill(table, &g);
    for (size_t a = 0; a < EOS_GRID_MAX_AXES; a++) {
        free(g.axes[a].nodes);
        free(g.axes[a].index.of);
    }
    free(g.owners);
    return status;
}

eos_status eos_grid_fill_from_arrays(eos_table *table, const eos_table_data *data) {
    if (data->axis_count == 0)
        return EOS_FAIL(EOS_ERROR_TABLE, "a table needs an axis");
    const size_t points = data->axes[0].count;
    for (size_t a = 0; a < data->axis_count; a++) {
        if (!data->axes[a].values)
            return EOS_FAIL(EOS_ERROR_ARGUMENT, "the values of axis %zu are NULL", a);
        if (data->axes[a].count != points)
            return EOS_FAIL(EOS_ERROR_TABLE, "axis %zu has %zu values, but there are %zu points", a,
                            data->axes[a].count, points);
    }
    for (size_t f = 0; f < data->field_count; f++)
        if (data->fields[f].count != 0 && data->fields[f].count != points)
            return EOS_FAIL(EOS_ERROR_TABLE, "field %zu has %zu values, but there are %zu points",
                            f, data->fields[f].count, points);
    return eos_grid_fill(table, data, points, NULL);
}

eos_status eos_table_create_from_points(eos_table **table, const eos_table_data *data) {
    EOS_OWN_ENVIRONMENT;
    return eos_table_make(table, data, eos_grid_fill_from_arrays);
}
