#include "group.h"

#include "grid/grid.h"
#include "io/steps.h"
#include "native.h"
#include "scales.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Those of one node do not count towards the rank. */
enum { MOST_AXES = 8 };

typedef struct grid {
    const eos_h5_group *group;
    eos_h5 *h5;
    eos_h5_dataset datasets[MOST_AXES];
    eos_variable variables[MOST_AXES];
    eos_h5_axes axes;
    bool is_doubtful; /* only the order in which the axes were named tells them apart */
} grid;

/* A pressure that happens to be stored as integers must still be interpolated. */
static bool holds_labels(const eos_h5_dataset *dataset) {
    static const char *const words[] = {"phase", "Phase", "PHASE", "flag",
                                        "Flag",  "mask",  "region"};
    bool is_named_so = false;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        is_named_so = is_named_so || strstr(dataset->name, words[i]);
    return dataset->type == H5T_ENUM || H5Aexists(dataset->id, "flag_meanings") > 0 ||
           (dataset->type == H5T_INTEGER && is_named_so &&
            H5Aexists(dataset->id, "scale_factor") == 0);
}

static eos_status describe(eos_h5 *h5, eos_variable *variable, const eos_h5_dataset *dataset) {
    static const char *const unit_keys[] = {EOS_ATTRIBUTE_UNITS, "unit", "Units", "Unit", "UNITS"};
    static const char *const interpolations[] = EOS_INTERPOLATION_NAMES;
    const hid_t id = dataset->id;
    for (size_t i = 0; !variable->units && i < sizeof unit_keys / sizeof *unit_keys; i++)
        EOS_TRY(eos_h5_attribute_text(h5, &variable->units, id, unit_keys[i]));
    if (!variable->title)
        EOS_TRY(eos_h5_attribute_text(h5, &variable->title, id, EOS_ATTRIBUTE_TITLE));
    const char *interpolation;
    int traits;
    size_t count;
    EOS_TRY(eos_h5_attribute_text(h5, &interpolation, id, EOS_ATTRIBUTE_INTERPOLATION));
    if (eos_name_choose(&traits, interpolation, interpolations, EOS_ATTRIBUTE_INTERPOLATION) !=
        EOS_SUCCESS) {
        eos_error_prepend("dataset \"%s\": ", dataset->name);
        return EOS_ERROR_FORMAT;
    }
    variable->traits =
        !interpolation && holds_labels(dataset) ? EOS_TRAIT_INTEGER : (uint32_t)traits;
    return eos_h5_attribute_numbers(h5, &variable->shift, &count, 1, id, EOS_ATTRIBUTE_SHIFT);
}

eos_status eos_h5_group_member(const eos_h5_group *group, size_t index, eos_h5_dataset *dataset,
                               eos_variable *variable, bool *is_wanted) {
    const char *name = group->members.texts[index];
    *variable = (eos_variable){0};
    EOS_TRY(group->name(group, variable, name));
    eos_status status = eos_h5_dataset_open(group->h5, dataset, group->id, name);
    if (status == EOS_SUCCESS)
        status = describe(group->h5, variable, dataset);
    *is_wanted = eos_request_wants(group->request, variable->name, variable->title);
    if (status != EOS_SUCCESS || eos_h5_is_bare_dimension(group->h5, dataset->id))
        dataset->is_numeric = false;
    return *is_wanted ? status : EOS_SUCCESS;
}

void eos_h5_group_append_members(const eos_h5_group *group) {
    char list[1024] = "";
    size_t length = 0;
    char *message = eos_h5_keep_memory(group->h5, strdup(eos_last_error()));
    for (size_t i = 0; i < group->members.count && length < sizeof list; i++) {
        eos_h5_dataset dataset;
        const char *name = group->members.texts[i];
        if (eos_h5_dataset_open(group->h5, &dataset, group->id, name) == EOS_SUCCESS)
            length += (size_t)snprintf(
                list + length, sizeof list - length, "%s%s (%s)", length ? ", " : "", name,
                dataset.rank ? eos_h5_shape_text(dataset.rank, dataset.shape).text : "scalar");
    }
    eos_error_set("%s; the datasets are %s", message ? message : "", length ? list : "none");
}

static eos_status fail_without_fields(const eos_h5_group *group) {
    eos_error_set("no dataset lies on the axes");
    eos_h5_group_append_members(group);
    return EOS_ERROR_TABLE;
}

static eos_status open_axis(grid *g, size_t index) {
    const eos_h5_group *group = g->group;
    const char *path = group->axes.texts[index];
    eos_h5_dataset *dataset = &g->datasets[index];
    const hid_t start = eos_h5_exists(g->h5, group->id, path) ? group->id : g->h5->file;
    if (!eos_h5_exists(g->h5, start, path)) {
        eos_error_set("the axis \"%s\" is missing from the file", path);
        eos_h5_group_append_members(group);
        return EOS_ERROR_FORMAT;
    }
    EOS_TRY(eos_h5_dataset_open(g->h5, dataset, start, path));
    EOS_TRY(group->name(group, &g->variables[index], path));
    EOS_TRY(describe(g->h5, &g->variables[index], dataset));
    g->variables[index].traits &= ~(uint32_t)EOS_TRAIT_INTEGER;
    g->variables[index].count = dataset->count;
    if (dataset->count == 1)
        return EOS_SUCCESS;
    if (g->axes.rank == EOS_MAX_RANK)
        return EOS_FAIL(EOS_ERROR_LIMIT, "%s would be a fourth axis; a table has at most three",
                        path);
    g->axes.lengths[g->axes.rank] = dataset->count;
    g->axes.scales[g->axes.rank++] =
        eos_h5_is_scale(g->h5, dataset)
            ? dataset->id
            : (dataset->rank == 1 ? eos_h5_scale_of(g->h5, dataset, 0) : -1);
    return EOS_SUCCESS;
}

static bool is_axis(const grid *g, const eos_variable *variable) {
    for (size_t i = 0; i < MOST_AXES && g->variables[i].name; i++)
        if (strcmp(g->variables[i].name, variable->name) == 0)
            return true;
    return false;
}

/* How the first field lies on the axes. */
static eos_status match_first_field(const grid *g, eos_h5_match *match) {
    *match = (eos_h5_match){0};
    for (size_t i = 0; i < g->group->members.count && match->ways == 0; i++) {
        const size_t held = g->h5->held_count;
        eos_h5_dataset dataset;
        eos_variable field;
        bool is_wanted;
        EOS_TRY(eos_h5_group_member(g->group, i, &dataset, &field, &is_wanted));
        if (!is_axis(g, &field))
            *match = eos_h5_match_axes(g->h5, &dataset, &g->axes);
        eos_h5_release(g->h5, held);
    }
    return EOS_SUCCESS;
}

static eos_status read_transposed(const eos_table *table, eos_h5 *h5, eos_h5_dataset *dataset,
                                  const eos_h5_match *match, double *values) {
    size_t lengths[EOS_MAX_RANK] = {1, 1, 1}, strides[EOS_MAX_RANK] = {0};
    for (size_t d = 0; d < table->rank; d++) {
        lengths[d] = table->axes[match->axes[d]].count;
        strides[d] = table->strides[match->axes[d]];
    }
    double *stored;
    EOS_TRY(eos_h5_dataset_load(h5, dataset, &stored));
    for (size_t i = 0; i < lengths[0]; i++)
        for (size_t j = 0; j < lengths[1]; j++)
            for (size_t k = 0; k < lengths[2]; k++)
                values[i * strides[0] + j * strides[1] + k * strides[2]] = *stored++;
    return EOS_SUCCESS;
}

static eos_status add_member(eos_table *table, grid *g, size_t index) {
    eos_h5_dataset dataset;
    eos_variable field;
    bool is_wanted;
    EOS_TRY(eos_h5_group_member(g->group, index, &dataset, &field, &is_wanted));
    if (is_axis(g, &field) || (!is_wanted && dataset.count != 1))
        return EOS_SUCCESS;
    const eos_h5_match match = eos_h5_match_axes(g->h5, &dataset, &g->axes);
    if (match.ways == 0) {
        const bool must_fit = g->group->is_strict || g->group->request->fields.count > 0;
        return must_fit && dataset.count != 1 ? eos_h5_fail_shape(table, &dataset)
                                              : eos_h5_note_dataset(table, g->h5, &dataset);
    }
    if (match.ways > 1 && !match.is_as_listed)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "the shape of dataset \"%s\", %s, does not tell its axes apart; name them "
                        "in the option axes, in the order of its dimensions",
                        dataset.name, eos_h5_shape_text(dataset.rank, dataset.shape).text);
    g->is_doubtful = g->is_doubtful || match.ways > 1;
    double *values;
    EOS_TRY(eos_h5_dataset_check(g->h5, &dataset));
    EOS_TRY(eos_table_add_field(table, &field, &values));
    return (table->order == EOS_ORDER_C ? match.is_as_listed : match.is_reversed)
               ? eos_h5_dataset_read(g->h5, &dataset, values)
               : read_transposed(table, g->h5, &dataset, &match, values);
}

static eos_status read_grid(eos_table **table, grid *g, int order) {
    EOS_TRY(eos_request_begin_table(g->group->request, table, order));
    for (size_t i = 0; i < g->group->axes.count; i++) {
        double *nodes;
        EOS_TRY(eos_h5_axis_load(g->h5, &g->datasets[i], &nodes));
        g->variables[i].values = nodes;
        EOS_TRY(eos_table_add_axis(*table, &g->variables[i]));
    }
    EOS_TRY(
        eos_h5_expect_fields(*table, g->group->request, g->h5, g->group->id, &g->group->members));
    for (size_t i = 0; i < g->group->members.count; i++) {
        const size_t held = g->h5->held_count;
        EOS_TRY(add_member(*table, g, i));
        eos_h5_release(g->h5, held);
    }
    if ((*table)->field_count == 0)
        return fail_without_fields(g->group);
    if (!g->is_doubtful)
        return EOS_SUCCESS;
    return eos_step_note(*table, EOS_NOTE_NOTICE,
                         "axes of equal length have no dimension scales, so they are taken in the "
                         "order named: %.100s varies slowest",
                         (*table)->axes[0].name);
}

static bool have_one_shape(const eos_h5_dataset *a, const eos_h5_dataset *b) {
    return a->rank == b->rank && memcmp(a->shape, b->shape, sizeof a->shape) == 0;
}

static eos_status load_points(eos_h5 *h5, eos_h5_dataset *datasets, eos_variable *variables,
                              size_t count) {
    for (size_t i = 0; i < count; i++) {
        double *values;
        EOS_TRY(eos_h5_dataset_load(h5, &datasets[i], &values));
        variables[i].values = values;
        variables[i].count = datasets[i].count;
    }
    return EOS_SUCCESS;
}

/* Opens the members that hold a value for each point; the lists have room for all. */
static eos_status find_point_fields(const grid *g, eos_h5_dataset *datasets, eos_variable *fields,
                                    size_t *count) {
    for (size_t i = 0; i < g->group->members.count; i++) {
        eos_h5_dataset *dataset = &datasets[*count];
        bool is_wanted;
        EOS_TRY(eos_h5_group_member(g->group, i, dataset, &fields[*count], &is_wanted));
        *count += is_wanted && dataset->is_numeric && !is_axis(g, &fields[*count]) &&
                  !eos_h5_is_scale(g->h5, dataset) && have_one_shape(dataset, &g->datasets[0]);
    }
    return *count > 0 ? EOS_SUCCESS : fail_without_fields(g->group);
}

/* For axes that give every point's coordinates, as columns or as NumPy's meshgrid does. */
static eos_status read_points(eos_table **table, grid *g) {
    const size_t room = g->group->members.count + 1;
    eos_variable *fields = eos_h5_keep_memory(g->h5, calloc(room, sizeof *fields));
    eos_h5_dataset *datasets = eos_h5_keep_memory(g->h5, calloc(room, sizeof *datasets));
    if (!fields || !datasets)
        return EOS_FAIL_MEMORY("the list of fields");
    eos_table_data data = {
        .axis_count = g->group->axes.count, .axes = g->variables, .fields = fields};
    EOS_TRY(find_point_fields(g, datasets, fields, &data.field_count));

    const eos_limits *limits = &g->group->request->limits;
    const double points = (double)g->datasets[0].count;
    EOS_TRY(eos_limits_check(limits, EOS_LIMIT_NODES, points, "the points give"));
    EOS_TRY(eos_limits_check_values(limits, points * (double)(data.axis_count + data.field_count),
                                    "reading the file needs"));
    EOS_TRY(load_points(g->h5, g->datasets, g->variables, data.axis_count));
    EOS_TRY(load_points(g->h5, datasets, fields, data.field_count));
    EOS_TRY(eos_request_begin_table(g->group->request, table, EOS_ORDER_C));
    return eos_grid_fill_from_arrays(*table, &data);
}

eos_status eos_h5_group_read(eos_table **table, const eos_h5_group *group) {
    if (group->axes.count > MOST_AXES)
        return EOS_FAIL(EOS_ERROR_LIMIT, "%zu axes are named; a table has at most three",
                        group->axes.count);
    grid g = {.group = group, .h5 = group->h5};
    bool may_be_points = !group->is_strict && group->axes.count > 1;
    for (size_t i = 0; i < group->axes.count; i++) {
        EOS_TRY(open_axis(&g, i));
        may_be_points = may_be_points && have_one_shape(&g.datasets[i], &g.datasets[0]);
    }
    eos_h5_match first;
    EOS_TRY(match_first_field(&g, &first));
    if (may_be_points && first.ways == 0)
        return read_points(table, &g);
    const bool is_fortran = first.is_reversed && !first.is_as_listed;
    return read_grid(table, &g, is_fortran ? EOS_ORDER_FORTRAN : EOS_ORDER_C);
}
