/* Building a table, step by step or from a caller's arrays. */
#include "table.h"

#include "environment.h"
#include "error.h"
#include "fluid/review.h"
#include "lists.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void free_variable(const eos_variable *variable) {
    free((void *)variable->name);
    free((void *)variable->units);
    free((void *)variable->title);
    free((void *)variable->values);
}

void eos_note_free(const eos_note *note) {
    free((void *)note->key);
    free((void *)note->text);
}

void eos_table_destroy(eos_table *table) {
    if (!table)
        return;
    for (size_t i = 0; i < table->rank; i++)
        free_variable(&table->axes[i]);
    for (size_t i = 0; i < table->field_count; i++)
        free_variable(&table->fields[i]);
    for (size_t i = 0; i < table->note_count; i++)
        eos_note_free(&table->notes[i]);
    eos_name_map_free(&table->field_numbers);
    free(table->fields);
    free(table->notes);
    free(table);
}

eos_status eos_table_begin(eos_table **table, int order) {
    *table = calloc(1, sizeof **table);
    if (!*table)
        return EOS_FAIL_MEMORY("a table");
    (*table)->order = order;
    (*table)->node_count = 1;
    (*table)->limits = eos_highest_limits;
    return EOS_SUCCESS;
}

eos_status eos_table_expect_fields(const eos_table *table, size_t count) {
    const double fields = (double)table->field_count + (double)count;
    EOS_TRY(eos_limits_check(&table->limits, EOS_LIMIT_FIELDS, fields, "the table has"));
    return eos_limits_check_values(&table->limits, fields * (double)table->node_count,
                                   "the fields need");
}

static eos_status check_description(const eos_table *table, const eos_variable *variable,
                                    const char *name) {
    bool is_used = eos_name_map_find(&table->field_numbers, name) != NULL;
    for (size_t i = 0; i < table->rank; i++)
        is_used = is_used || strcmp(table->axes[i].name, name) == 0;
    if (is_used)
        return EOS_FAIL(EOS_ERROR_TABLE, "the name \"%s\" is used twice", name);
    const uint32_t known = EOS_TRAIT_LOG | EOS_TRAIT_INTEGER;
    if ((variable->traits & ~known) || variable->traits == known)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "%s has traits %u; it may be logarithmic or integer",
                        name, variable->traits);
    if (!isfinite(variable->shift))
        return EOS_FAIL(EOS_ERROR_TABLE, "the shift of %s is not finite", name);
    return EOS_SUCCESS;
}

static eos_status copy_variable(eos_variable *copy, const eos_variable *variable, const char *name,
                                size_t count) {
    double *values = malloc(count * sizeof *values);
    *copy = *variable;
    copy->name = strdup(name);
    copy->units = strdup(variable->units ? variable->units : "");
    copy->title = strdup(variable->title ? variable->title : "");
    copy->values = values;
    copy->count = count;
    if (!values || !copy->name || !copy->units || !copy->title) {
        free_variable(copy);
        return EOS_FAIL(EOS_ERROR_MEMORY, "out of memory for the %zu values of %s", count, name);
    }
    if (variable->values)
        memcpy(values, variable->values, count * sizeof *values);
    return EOS_SUCCESS;
}

static eos_status check_nodes(const eos_variable *axis, const char *name) {
    const double *x = axis->values;
    if (axis->count == 0 || !x)
        return EOS_FAIL(EOS_ERROR_TABLE, "axis %s has no nodes", name);
    if (axis->count > EOS_MAX_AXIS_NODES)
        return EOS_FAIL(EOS_ERROR_LIMIT, "axis %s has %zu nodes; the limit is %zu", name,
                        axis->count, EOS_MAX_AXIS_NODES);
    if (axis->shift != 0 || (axis->traits & EOS_TRAIT_INTEGER))
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "axis %s cannot be shifted or integer", name);
    for (size_t i = 0; i < axis->count; i++) {
        if (!isfinite(x[i]))
            return EOS_FAIL(EOS_ERROR_TABLE, "node %zu of axis %s is %s", i, name,
                            eos_number_text(x[i]).text);
        if (i > 0 && (x[i] == x[i - 1] || (x[i] > x[i - 1]) != (x[1] > x[0])))
            return EOS_FAIL(EOS_ERROR_TABLE,
                            "axis %s must rise or fall strictly, but node %zu is %s after %s", name,
                            i, eos_number_text(x[i]).text, eos_number_text(x[i - 1]).text);
    }
    return EOS_SUCCESS;
}

eos_status eos_table_add_axis(eos_table *table, const eos_variable *axis) {
    static const char *const defaults[] = {"x", "y", "z", "w"};
    const char *name = axis->name && *axis->name ? axis->name : defaults[table->rank];
    EOS_TRY(check_description(table, axis, name));
    EOS_TRY(check_nodes(axis, name));
    if (axis->count == 1)
        return eos_table_add_lone_axis(table, &(eos_lone_axis){name, axis->units, axis->values[0]});
    if (table->rank == EOS_MAX_RANK)
        return EOS_FAIL(EOS_ERROR_LIMIT, "%s would be a fourth axis; a table has at most three",
                        name);
    EOS_TRY(eos_limits_check(&table->limits, EOS_LIMIT_NODES,
                             (double)table->node_count * (double)axis->count, "the grid has"));
    EOS_TRY(copy_variable(&table->axes[table->rank], axis, name, axis->count));

    const bool last_fastest = table->order == EOS_ORDER_C;
    for (size_t i = 0; last_fastest && i < table->rank; i++)
        table->strides[i] *= axis->count;
    table->strides[table->rank++] = last_fastest ? 1 : table->node_count;
    table->node_count *= axis->count;
    return EOS_SUCCESS;
}

eos_status eos_table_add_field(eos_table *table, const eos_variable *field, double **values) {
    char numbered[24] = "f";
    if (table->field_count > 0)
        snprintf(numbered, sizeof numbered, "f%zu", table->field_count + 1);
    const char *name = field->name && *field->name ? field->name : numbered;
    EOS_TRY(check_description(table, field, name));
    if (field->count != 0 && field->count != table->node_count)
        return EOS_FAIL(EOS_ERROR_TABLE, "field %s has %zu values, but the grid has %zu nodes",
                        name, field->count, table->node_count);
    EOS_TRY(eos_table_expect_fields(table, 1));

    eos_variable *fields = eos_list_extend(table->fields, table->field_count, sizeof *fields);
    if (!fields)
        return EOS_FAIL_MEMORY("the list of fields");
    table->fields = fields;
    EOS_TRY(copy_variable(&fields[table->field_count], field, name, table->node_count));
    if (values)
        *values = (double *)fields[table->field_count].values;
    const size_t number = table->field_count++;
    return eos_name_map_add(&table->field_numbers, fields[number].name, number);
}

static void swap_fields(eos_table *table, size_t a, size_t b) {
    const eos_variable field = table->fields[a];
    table->fields[a] = table->fields[b];
    table->fields[b] = field;
    *eos_name_map_find(&table->field_numbers, table->fields[a].name) = a;
    *eos_name_map_find(&table->field_numbers, table->fields[b].name) = b;
}

static eos_status number_fields(eos_table *table) {
    eos_name_map_free(&table->field_numbers);
    for (size_t i = 0; i < table->field_count; i++)
        EOS_TRY(eos_name_map_add(&table->field_numbers, table->fields[i].name, i));
    return EOS_SUCCESS;
}

eos_status eos_table_keep_fields(eos_table *table, const eos_name_list *names) {
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++) {
        const eos_variable *found;
        EOS_TRY(eos_table_find(table, names->names[i], &found));
        if (eos_table_axis_index(table, found) < 0 && found >= table->fields + kept)
            swap_fields(table, (size_t)(found - table->fields), kept++);
    }
    if (kept == 0) {
        eos_error_set("the option fields names only axes; the table has ");
        eos_table_append_names(table);
        return EOS_ERROR_NAME;
    }
    for (; table->field_count > kept; table->field_count--)
        free_variable(&table->fields[table->field_count - 1]);
    return number_fields(table);
}

eos_status eos_table_rename_field(eos_table *table, size_t index, const char *name) {
    eos_variable *field = &table->fields[index];
    char *copy = strdup(name);
    if (!copy)
        return EOS_FAIL_MEMORY("a name");
    free((void *)field->title);
    field->title = field->name;
    field->name = copy;
    return number_fields(table);
}

eos_status eos_table_add_note(eos_table *table, const char *key, const char *text) {
    if (!key || !text)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "a note's key or text is NULL");
    eos_note *notes = eos_list_extend(table->notes, table->note_count, sizeof *notes);
    if (!notes)
        return EOS_FAIL_MEMORY("the list of notes");
    table->notes = notes;
    const eos_note note = {strdup(key), strdup(text)};
    if (!note.key || !note.text) {
        eos_note_free(&note);
        return EOS_FAIL_MEMORY("a note");
    }
    notes[table->note_count++] = note;
    return EOS_SUCCESS;
}

/* Reverses a variable's values along a dimension of this length and stride. */
static void reverse(const eos_variable *variable, size_t length, size_t stride) {
    double *values = (double *)variable->values;
    for (size_t start = 0; start < variable->count; start += length * stride)
        for (size_t i = 0; i < length / 2; i++)
            for (size_t k = 0; k < stride; k++) {
                double *a = &values[start + i * stride + k];
                double *b = &values[start + (length - 1 - i) * stride + k];
                const double kept = *a;
                *a = *b;
                *b = kept;
            }
}

eos_status eos_table_finish(eos_table *table) {
    if (table->rank == 0)
        return EOS_FAIL(EOS_ERROR_TABLE, "a table needs an axis of two or more nodes");
    if (table->field_count == 0)
        return EOS_FAIL(EOS_ERROR_TABLE, "a table needs at least one field");
    for (size_t a = 0; a < table->rank; a++) {
        const eos_variable *axis = &table->axes[a];
        if (axis->values[0] < axis->values[1])
            continue;
        reverse(axis, axis->count, 1);
        for (size_t f = 0; f < table->field_count; f++)
            reverse(&table->fields[f], axis->count, table->strides[a]);
    }
    return EOS_SUCCESS;
}

static eos_status read_data(eos_table_data *own, eos_table **table, const eos_table_data *data) {
    if (table)
        *table = NULL;
    if (!table || !data)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the argument %s is NULL", table ? "data" : "table");
    *own = (eos_table_data)EOS_TABLE_DATA_INIT;
    EOS_TRY(eos_options_read(own, sizeof *own, data, "eos_table_data"));
    if ((own->axis_count && !own->axes) || (own->field_count && !own->fields) ||
        (own->note_count && !own->notes))
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "eos_table_data counts axes, fields or notes, but "
                                            "their list is NULL");
    if (own->order != EOS_ORDER_C && own->order != EOS_ORDER_FORTRAN)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "order is %d, not EOS_ORDER_C or EOS_ORDER_FORTRAN",
                        own->order);
    for (size_t i = 0; i < own->field_count; i++)
        if (!own->fields[i].values)
            return EOS_FAIL(EOS_ERROR_ARGUMENT, "the values of field %zu are NULL", i);
    return EOS_SUCCESS;
}

static eos_status fill(eos_table *table, const eos_table_data *data) {
    for (size_t i = 0; i < data->axis_count; i++)
        EOS_TRY(eos_table_add_axis(table, &data->axes[i]));
    EOS_TRY(eos_table_expect_fields(table, data->field_count));
    for (size_t i = 0; i < data->field_count; i++)
        EOS_TRY(eos_table_add_field(table, &data->fields[i], NULL));
    return EOS_SUCCESS;
}

eos_status eos_table_make(eos_table **table, const eos_table_data *data, eos_table_filler *filler) {
    eos_table_data own;
    EOS_TRY(read_data(&own, table, data));
    EOS_TRY(eos_table_begin(table, own.order));
    eos_status status = filler(*table, &own);
    for (size_t i = 0; status == EOS_SUCCESS && i < own.note_count; i++)
        status = eos_table_add_note(*table, own.notes[i].key, own.notes[i].text);
    if (status == EOS_SUCCESS)
        status = eos_table_finish(*table);
    if (status == EOS_SUCCESS)
        status = eos_phase_notes_review(*table, NULL);
    if (status != EOS_SUCCESS) {
        eos_table_destroy(*table);
        *table = NULL;
    }
    return status;
}

eos_status eos_table_create(eos_table **table, const eos_table_data *data) {
    EOS_OWN_ENVIRONMENT;
    return eos_table_make(table, data, fill);
}
