/* The nuclear tables of WeakLib, as thornado and Chimera use them.
 *
 * The axes are rho (g/cm^3), T (K) and Ye. "Pressure" is P (dyn/cm^2), "Entropy Per Baryon" is s
 * (kB/baryon), and "Internal Energy Density" is e, which despite that name is in erg/g. Other
 * fields keep their names. As in WeakLib, each is interpolated in the logarithm of its value plus
 * its offset. The earliest tables, which have no Offsets, are refused. */
#include "common.h"

#include "io/steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { AXES = 3, MOST_VARIABLES = 256, NAME_SIZE = 65 };

/* The axes or the fields, with a number for each: LogInterp, or the offset. */
typedef struct variable_list {
    hid_t group;
    size_t count;
    char (*names)[NAME_SIZE], (*units)[NAME_SIZE];
    double *numbers;
} variable_list;

/* Opens one of a group's lists, the first of which sets the count. */
static eos_status open_list(eos_h5 *h5, variable_list *list, const char *name,
                            eos_h5_dataset *dataset) {
    EOS_TRY(eos_h5_dataset_open(h5, dataset, list->group, name));
    if (list->count == 0 && dataset->count <= MOST_VARIABLES)
        list->count = dataset->count;
    if (list->count == 0 || dataset->count != list->count)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "dataset \"%s\" has shape %s, but must have an entry for each variable",
                        name, eos_h5_shape_text(dataset->rank, dataset->shape).text);
    return EOS_SUCCESS;
}

static eos_status read_words(eos_h5 *h5, variable_list *list, const char *name,
                             char (**words)[NAME_SIZE]) {
    eos_h5_dataset dataset;
    EOS_TRY(open_list(h5, list, name, &dataset));
    if (!(*words = eos_h5_keep_memory(h5, calloc(list->count, NAME_SIZE))))
        return EOS_FAIL_MEMORY("the names");
    const hid_t type = eos_h5_keep(h5, H5Tcopy(H5T_C_S1));
    if (H5Tset_size(type, NAME_SIZE) < 0 ||
        H5Dread(dataset.id, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, *words) < 0)
        return EOS_FAIL(EOS_ERROR_FORMAT, "dataset \"%s\" must hold text of a fixed width", name);
    for (size_t i = 0; i < list->count; i++)
        for (char *end = strchr((*words)[i], '\0'); end > (*words)[i] && end[-1] == ' ';)
            *--end = '\0';
    return EOS_SUCCESS;
}

static eos_status read_lists(eos_h5 *h5, variable_list *list, const char *numbers) {
    eos_h5_dataset dataset;
    EOS_TRY(read_words(h5, list, "Names", &list->names));
    EOS_TRY(read_words(h5, list, "Units", &list->units));
    EOS_TRY(open_list(h5, list, numbers, &dataset));
    return eos_h5_dataset_load(h5, &dataset, &list->numbers);
}

static eos_status read_group(eos_h5 *h5, variable_list *list, const char *name,
                             const char *numbers) {
    *list = (variable_list){0};
    EOS_TRY(eos_h5_object_open(h5, &list->group, h5->file, name));
    /* The earliest tables have plain values, some of them under the wrong names. */
    const eos_status status =
        eos_h5_exists(h5, list->group, numbers)
            ? read_lists(h5, list, numbers)
            : EOS_FAIL(EOS_ERROR_FORMAT,
                       "\"%s\" is missing, as in WeakLib's earliest tables, which are not read",
                       numbers);
    if (status != EOS_SUCCESS)
        eos_error_prepend("group \"%s\": ", name);
    return status;
}

static const char *translate(const char *own) {
    static const char *const words[][2] = {{"Density", "rho"},
                                           {"Temperature", "T"},
                                           {"Electron Fraction", "Ye"},
                                           {"Pressure", "P"},
                                           {"Entropy Per Baryon", "s"},
                                           {"Internal Energy Density", "e"},
                                           {"Grams per cm^3", "g/cm^3"},
                                           {"Dynes per cm^2", "dyn/cm^2"},
                                           {"k_b per baryon", "kB/baryon"},
                                           {"erg per gram", "erg/g"},
                                           {"", "1"}};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (eos_name_equal_folded(own, words[i][0]))
            return words[i][1];
    return own;
}

static eos_variable describe(const variable_list *list, size_t index) {
    const char *own = list->names[index], *name = translate(own);
    return (eos_variable){
        .name = name, .units = translate(list->units[index]), .title = name == own ? NULL : own};
}

static eos_status add_axis(eos_table *table, eos_h5 *h5, const variable_list *axes, size_t index) {
    eos_h5_dataset dataset;
    double *nodes;
    EOS_TRY(eos_h5_dataset_open(h5, &dataset, axes->group, axes->names[index]));
    EOS_TRY(eos_h5_axis_load(h5, &dataset, &nodes));
    eos_variable axis = describe(axes, index);
    axis.values = nodes;
    axis.count = dataset.count;
    axis.traits = axes->numbers[index] == 1 ? EOS_TRAIT_LOG : 0;
    return eos_table_add_axis(table, &axis);
}

/* WeakLib labels its thermal energy MeV, but fills it in erg/g, which is 1e18 times as much. */
static eos_status correct_thermal_units(eos_table *table) {
    eos_variable *field = &table->fields[table->field_count - 1];
    if (strcmp(field->name, "Thermal Energy") != 0 || strcmp(field->units, "MeV") != 0 ||
        !isgreater(fabs(field->values[table->node_count / 2]), 1e12))
        return EOS_SUCCESS;
    char *units = strdup("erg/g");
    if (!units)
        return EOS_FAIL_MEMORY("the units");
    free((void *)field->units);
    field->units = units;
    return eos_table_add_note(table, EOS_NOTE_NOTICE,
                              "Thermal Energy is labelled MeV, but its values are in erg/g");
}

static eos_status add_field(eos_table *table, const eos_request *request, eos_h5 *h5, hid_t group,
                            const eos_variable *field) {
    if (!eos_request_wants(request, field->name, field->title))
        return EOS_SUCCESS;
    eos_h5_dataset dataset;
    double *values;
    EOS_TRY(eos_h5_dataset_open(h5, &dataset, group, field->title ? field->title : field->name));
    if (!eos_h5_is_field(table, &dataset))
        return eos_h5_fail_shape(table, &dataset);
    EOS_TRY(eos_h5_dataset_check(h5, &dataset));
    EOS_TRY(eos_table_add_field(table, field, &values));
    EOS_TRY(eos_h5_dataset_read(h5, &dataset, values));
    for (size_t i = 0; (field->traits & EOS_TRAIT_LOG) && i < table->node_count; i++)
        values[i] = eos_power_of_ten(values[i]) - field->shift;
    return correct_thermal_units(table);
}

static eos_status read_file(eos_table **table, const eos_request *request, eos_h5 *h5) {
    variable_list axes, fields;
    EOS_TRY(read_group(h5, &fields, "DependentVariables", "Offsets"));
    EOS_TRY(read_group(h5, &axes, "ThermoState", "LogInterp"));
    if (axes.count != AXES)
        return EOS_FAIL(EOS_ERROR_FORMAT, "group \"ThermoState\" names %zu axes, not %d",
                        axes.count, AXES);
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_FORTRAN));
    for (size_t i = 0; i < AXES; i++)
        EOS_TRY(add_axis(*table, h5, &axes, i));
    EOS_TRY(eos_request_expect_fields(request, *table, fields.count));
    for (size_t i = 0; i < fields.count; i++) {
        eos_variable field = describe(&fields, i);
        field.traits = EOS_TRAIT_LOG;
        field.shift = fields.numbers[i] == 0 ? 0 : fields.numbers[i]; /* files have -0 */
        EOS_TRY(add_field(*table, request, h5, fields.group, &field));
    }
    const eos_variable mask = {.name = "Repaired", .units = "1", .traits = EOS_TRAIT_INTEGER};
    if (eos_h5_exists(h5, fields.group, mask.name))
        EOS_TRY(add_field(*table, request, h5, fields.group, &mask));
    return eos_table_finish(*table);
}

static bool has_groups(eos_h5 *h5) {
    return eos_h5_exists(h5, h5->file, "ThermoState") &&
           eos_h5_exists(h5, h5->file, "DependentVariables");
}

static bool detect(const eos_probe *probe) {
    return eos_h5_detect(probe, has_groups);
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_h5_read_table(table, request, read_file);
}

const eos_reader eos_reader_weaklib = {
    .name = "weaklib", .gives_way = true, .detect = detect, .read = read_table};
