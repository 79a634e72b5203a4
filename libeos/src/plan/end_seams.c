/* The linear method extrapolates along an axis's end cell. If that is a seam, its slope is one
 * rounding error over another. So the plan is made without the seam's outer node, which spares
 * every lookup a test. A cubic's slopes are mended already, but its inverse would stop at the inner
 * node. */
#define _GNU_SOURCE /* for strcasestr */
#include "seams.h"

#include "block/axis.h"
#include "error.h"
#include "formula/formula.h"
#include "nodes.h"
#include "units/origin.h"

#include <stdlib.h>
#include <string.h>

typedef struct kept_nodes {
    size_t first, count;
} kept_nodes;

static bool is_smooth_seam(const eos_table *table, size_t axis, size_t cell) {
    const eos_variable *nodes = &table->axes[axis];
    const eos_detail_axis measure = {.origin = eos_axis_origin(nodes)};
    bool is_smooth = eos_axis_is_seam(&measure, nodes->values, nodes->count, cell);
    for (size_t f = 0; is_smooth && f < table->field_count; f++)
        is_smooth =
            eos_seam_is_continuous(table, axis, &measure, cell, table->fields[f].values, false);
    return is_smooth;
}

static kept_nodes find_kept_nodes(const eos_table *table, size_t axis) {
    size_t first = 0, last = table->axes[axis].count - 1;
    while (first + 1 < last && is_smooth_seam(table, axis, first))
        first++;
    while (first + 1 < last && is_smooth_seam(table, axis, last - 1))
        last--;
    return (kept_nodes){first, last - first + 1};
}

static eos_status copy_field(eos_table *copy, const eos_table *table, eos_variable field,
                             const kept_nodes *kept) {
    const double *from = field.values;
    double *to;
    field.values = NULL;
    field.count = 0;
    EOS_TRY(eos_table_add_field(copy, &field, &to));
    for (size_t node = 0; node < copy->node_count; node++) {
        size_t original = 0;
        for (size_t a = 0; a < table->rank; a++)
            original += table->strides[a] * (kept[a].first + eos_node_index(copy, node, a));
        to[node] = from[original];
    }
    return EOS_SUCCESS;
}

static eos_status trim(eos_table **copy, const eos_table *table) {
    kept_nodes kept[EOS_MAX_RANK] = {{0, 0}};
    bool has_seams = false;
    for (size_t a = 0; a < table->rank; a++) {
        kept[a] = find_kept_nodes(table, a);
        has_seams |= kept[a].count < table->axes[a].count;
    }
    if (!has_seams)
        return EOS_SUCCESS;
    EOS_TRY(eos_table_begin(copy, table->order));
    for (size_t a = 0; a < table->rank; a++) {
        eos_variable axis = table->axes[a];
        axis.values += kept[a].first;
        axis.count = kept[a].count;
        EOS_TRY(eos_table_add_axis(*copy, &axis));
    }
    for (size_t f = 0; f < table->field_count; f++)
        EOS_TRY(copy_field(*copy, table, table->fields[f], kept));
    for (size_t i = 0; i < table->note_count; i++)
        EOS_TRY(eos_table_add_note(*copy, table->notes[i].key, table->notes[i].text));
    (*copy)->untrimmed = table;
    (*copy)->field_rounding = table->field_rounding;
    return eos_table_finish(*copy);
}

eos_status eos_trimmed_make(eos_trimmed *trimmed, size_t count, const eos_table *const *tables,
                            const eos_plan_options *options, bool may_invert) {
    *trimmed = (eos_trimmed){0, calloc(count, sizeof(const eos_table *)),
                             calloc(count, sizeof(eos_table *))};
    if (!trimmed->tables || !trimmed->copies)
        return EOS_FAIL_MEMORY("a plan");
    trimmed->count = count;
    const bool is_linear =
        !options->method || !*options->method || eos_name_equal_folded(options->method, "linear");
    const bool extrapolates = options->outside && strcasestr(options->outside, "extrapolate");
    for (size_t i = 0; i < count; i++) {
        if ((is_linear || may_invert) && extrapolates && !eos_table_is_formula(tables[i]))
            EOS_TRY(trim(&trimmed->copies[i], tables[i]));
        trimmed->tables[i] = trimmed->copies[i] ? trimmed->copies[i] : tables[i];
    }
    return EOS_SUCCESS;
}

void eos_trimmed_free(eos_trimmed *trimmed) {
    for (size_t i = 0; i < trimmed->count; i++)
        eos_table_destroy(trimmed->copies[i]);
    free((void *)trimmed->tables);
    free((void *)trimmed->copies);
}
