/* SP5, the HDF5 files of singularity-eos and Spiner. A material is a group with a subgroup for each
 * pair of axes, in which every field is a group with its own data and grids.
 *
 * The default is dependsLogRhoLogT, and the option axes = "rho,e" takes dependsLogRhoLogSie. In
 * either, the parts "electron" and "ion+cold" are electronOnly and ionCold. The part "cold" is
 * coldCurve. The fields are P, e or T, the adiabatic bulk modulus Ks, and the file's derivatives
 * under their own names, all in cgs. dPdRho and dTdRho are at fixed energy, and dEdRho at fixed
 * temperature. The mass fractions of phases are left out, with a notice.
 *
 * The nodes become physical values, whichever log_type the file has, and a node that two patches
 * share appears once. An axis with no negative node is interpolated in its true logarithm, so
 * between nodes the answers differ slightly from those of singularity-eos, which uses the file's
 * own. The reader has been tried only on files made with Spiner's writer. */
#include "common.h"
#include "sp5_grid.h"

#include "io/steps.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ON_TEMPERATURE "dependsLogRhoLogT"
#define ON_ENERGY "dependsLogRhoLogSie"

static const struct {
    const char *group;
    eos_variable field;
} quantities[] = {
    {"pressure", {.name = "P", .units = "dyn/cm^2", .title = "pressure"}},
    {"specific internal energy", {.name = "e", .units = "erg/g", .title = "sie"}},
    {"temperature", {.name = "T", .units = "K", .title = "temperature"}},
    {"bulk modulus", {.name = "Ks", .units = "dyn/cm^2", .title = "bulk modulus"}},
    {"dPdRho", {.name = "dPdRho", .units = "erg/g"}},
    {"dPdE", {.name = "dPdE", .units = "g/cm^3"}},
    {"dTdRho", {.name = "dTdRho", .units = "K cm^3/g"}},
    {"dTdE", {.name = "dTdE", .units = "K g/erg"}},
    {"dEdRho", {.name = "dEdRho", .units = "erg cm^3/g^2"}},
    {"dEdT", {.name = "dEdT", .units = "erg/g/K"}},
};

enum { QUANTITIES = sizeof quantities / sizeof *quantities };

/* One table of a material. Its axes are rho and then, unless it is the cold curve, T or e. */
typedef struct sheet {
    eos_table *table;
    const eos_request *request;
    eos_h5 *h5;
    hid_t material, group;
    char path[64]; /* of that group in the material's */
    bool is_on_energy;
    int rank, log_type;
    eos_sp5_grid grids[2];
    size_t *places[2];
} sheet;

static bool is_material(eos_h5 *h5, const char *name) {
    const hid_t group = H5Oopen(h5->file, name, h5->links);
    if (group < 0)
        return false;
    const bool found = eos_h5_exists(h5, group, ON_TEMPERATURE);
    H5Oclose(group);
    return found;
}

static eos_status list_file(eos_material_list *list, eos_h5 *h5) {
    eos_h5_texts groups;
    EOS_TRY(eos_h5_members(h5, &groups, h5->file, H5I_GROUP));
    for (size_t i = 0; i < groups.count; i++) {
        if (!is_material(h5, groups.texts[i]))
            continue;
        const size_t held = h5->held_count;
        hid_t group;
        const char *name;
        EOS_TRY(eos_h5_object_open(h5, &group, h5->file, groups.texts[i]));
        EOS_TRY(eos_h5_attribute_text(h5, &name, group, "name"));
        EOS_TRY(eos_material_list_add(list, groups.texts[i], name));
        eos_h5_release(h5, held);
    }
    return EOS_SUCCESS;
}

/* singularity-eos finds a name by a link at the root, which need not be the attribute's name. */
static eos_status open_material(sheet *s) {
    const char *wanted = s->request->options.material;
    if (wanted && is_material(s->h5, wanted))
        return eos_h5_object_open(s->h5, &s->material, s->h5->file, wanted);
    eos_material_list list = {0, NULL};
    size_t index = 0;
    eos_status status = list_file(&list, s->h5);
    if (status == EOS_SUCCESS)
        status = eos_material_list_choose(&list, wanted, &index);
    if (status == EOS_SUCCESS && index < list.count)
        status = eos_h5_object_open(s->h5, &s->material, s->h5->file, list.materials[index].id);
    eos_material_list_clear(&list);
    return status;
}

/* Leaves *value as it is if the attribute is absent. */
static eos_status read_attribute(const sheet *s, double *value, hid_t object, const char *name) {
    size_t count;
    return eos_h5_attribute_numbers(s->h5, value, &count, 1, object, name);
}

static eos_status add_notes(const sheet *s) {
    static const char *const numbers[][3] = {{"matid", EOS_NOTE_MATERIAL, NULL},
                                             {"meanAtomicNumber", "atomic_number", NULL},
                                             {"meanAtomicMass", "atomic_mass", NULL},
                                             {"normalDensity", "normal_density", "g/cm^3"},
                                             {"solidBulkModulus", "bulk_modulus", NULL},
                                             {"exchangeCoefficient", "exchange_coefficient", NULL}};
    static const char *const texts[][2] = {{"name", EOS_NOTE_MATERIAL_NAME},
                                           {"comments", "comment"}};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        double value = NAN;
        EOS_TRY(read_attribute(s, &value, s->material, numbers[i][0]));
        if (i == 0 && !isnan(value))
            EOS_TRY(eos_step_note(s->table, numbers[i][1], "%.0f", value));
        else if (!isnan(value))
            EOS_TRY(eos_step_note_number(s->table, numbers[i][1], value, numbers[i][2]));
    }
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        const char *text;
        EOS_TRY(eos_h5_attribute_text(s->h5, &text, s->material, texts[i][0]));
        EOS_TRY(eos_step_note_span(s->table, texts[i][1], eos_span_of(text ? text : "")));
    }
    return eos_h5_exists(s->h5, s->material, "massFrac")
               ? eos_table_add_note(s->table, EOS_NOTE_NOTICE,
                                    "the phases' mass fractions are left out")
               : EOS_SUCCESS;
}

static eos_status choose_axes(sheet *s) {
    const char *option = s->request->options.axes;
    if (!option)
        return EOS_SUCCESS;
    eos_name_list axes;
    EOS_TRY(eos_name_list_parse(&axes, option, "axes"));
    const bool has_density = axes.count == 2 && strcmp(axes.names[0], "rho") == 0 && s->rank == 2;
    s->is_on_energy = has_density && strcmp(axes.names[1], "e") == 0;
    const bool is_known = s->is_on_energy || (has_density && strcmp(axes.names[1], "T") == 0);
    eos_name_list_free(&axes);
    return is_known ? EOS_SUCCESS
                    : EOS_FAIL(EOS_ERROR_ARGUMENT, "for SP5 the option axes is rho,T or rho,e, and "
                                                   "does not apply to the cold curve");
}

static eos_status open_part(sheet *s) {
    static const char *const parts[][2] = {
        {"total", ""}, {"electron", "/electronOnly"}, {"ion+cold", "/ionCold"}, {"cold", NULL}};
    const char *wanted = s->request->options.part ? s->request->options.part : "total";
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (!eos_name_equal_folded(wanted, parts[i][0]))
            continue;
        s->rank = parts[i][1] ? 2 : 1;
        EOS_TRY(choose_axes(s));
        snprintf(s->path, sizeof s->path, "%s%s",
                 s->rank == 1      ? "coldCurve"
                 : s->is_on_energy ? ON_ENERGY
                                   : ON_TEMPERATURE,
                 s->rank == 1 ? "" : parts[i][1]);
        if (!eos_h5_exists(s->h5, s->material, s->path))
            return EOS_FAIL(EOS_ERROR_NAME, "the material has no part %s (the group %s)", wanted,
                            s->path);
        return eos_h5_object_open(s->h5, &s->group, s->material, s->path);
    }
    return EOS_FAIL(EOS_ERROR_NAME,
                    "unknown part \"%s\"; choose from total, electron, ion+cold, cold", wanted);
}

static eos_status read_log_type(sheet *s) {
    double type = 1; /* files from before there was a choice */
    EOS_TRY(read_attribute(s, &type, s->h5->file, "log_type"));
    if (type != -1 && type != 0 && type != 1 && type != 2)
        return EOS_FAIL(EOS_ERROR_FORMAT, "log_type is %s; only -1, 0, 1 and 2 are known",
                        eos_number_text(type).text);
    s->log_type = (int)type;
    return EOS_SUCCESS;
}

static eos_status add_axis(sheet *s, int index, eos_variable axis, const char *offset_name) {
    double offset = NAN;
    EOS_TRY(read_attribute(s, &offset, s->material, offset_name));
    if (!isfinite(offset))
        return EOS_FAIL(EOS_ERROR_FORMAT, "the material needs a number in its attribute \"%s\"",
                        offset_name);
    axis.count = eos_sp5_grid_size(&s->grids[index]);
    double *nodes = eos_h5_keep_memory(s->h5, malloc(axis.count * sizeof *nodes));
    s->places[index] = eos_h5_keep_memory(s->h5, malloc(axis.count * sizeof **s->places));
    if (!nodes || !s->places[index])
        return EOS_FAIL_MEMORY("an axis");
    /* singularity-eos ignores the offset's sign too. */
    eos_sp5_grid_nodes(&s->grids[index], s->log_type, fabs(offset), nodes, s->places[index]);
    axis.values = nodes;
    axis.traits = nodes[0] >= 0 ? EOS_TRAIT_LOG : 0;
    return eos_table_add_axis(s->table, &axis);
}

/* Opens a field's data, and reads its grids, slowest first. */
static eos_status open_field(const sheet *s, const char *name, eos_h5_dataset *data,
                             eos_sp5_grid *grids) {
    hid_t group;
    hsize_t shape[2];
    EOS_TRY(eos_h5_object_open(s->h5, &group, s->group, name));
    EOS_TRY(eos_h5_dataset_open(s->h5, data, group, "data"));
    for (int a = 0; a < s->rank; a++) {
        EOS_TRY(eos_sp5_grid_read(s->h5, &grids[a], group, s->rank - a));
        shape[a] = grids[a].stored_count;
    }
    if (data->rank != s->rank || memcmp(data->shape, shape, (size_t)s->rank * sizeof *shape) != 0)
        return EOS_FAIL(EOS_ERROR_FORMAT, "the data have shape %s, but the grids give %s",
                        eos_h5_shape_text(data->rank, data->shape).text,
                        eos_h5_shape_text(s->rank, shape).text);
    return eos_h5_dataset_check(s->h5, data);
}

static eos_status add_axes(sheet *s) {
    eos_h5_dataset data;
    EOS_TRY(open_field(s, "pressure", &data, s->grids));
    double nodes = 1;
    for (int a = 0; a < s->rank; a++)
        nodes *= (double)eos_sp5_grid_size(&s->grids[a]);
    EOS_TRY(eos_limits_check(&s->request->limits, EOS_LIMIT_NODES, nodes, "the table has"));
    EOS_TRY(add_axis(s, 0, (eos_variable){.name = "rho", .units = "g/cm^3"}, "rhoOffset"));
    if (s->rank == 1)
        return EOS_SUCCESS;
    return s->is_on_energy ? add_axis(s, 1, quantities[1].field, "sieOffset")
                           : add_axis(s, 1, quantities[2].field, "TOffset");
}

static eos_status add_field(const sheet *s, const char *name, const eos_variable *field) {
    eos_h5_dataset data;
    eos_sp5_grid grids[2];
    double *stored, *values;
    EOS_TRY(open_field(s, name, &data, grids));
    for (int a = 0; a < s->rank; a++)
        if (!eos_sp5_grid_equal(&grids[a], &s->grids[a]))
            return EOS_FAIL(EOS_ERROR_FORMAT, "its grid is not that of the pressure");
    EOS_TRY(eos_table_add_field(s->table, field, &values));
    EOS_TRY(eos_h5_dataset_load(s->h5, &data, &stored));
    const size_t width = s->rank == 2 ? s->table->axes[1].count : 1;
    const size_t stored_width = s->rank == 2 ? s->grids[1].stored_count : 1;
    for (size_t i = 0; i < s->table->axes[0].count; i++)
        for (size_t j = 0; j < width; j++)
            *values++ =
                stored[s->places[0][i] * stored_width + (s->rank == 2 ? s->places[1][j] : 0)];
    return EOS_SUCCESS;
}

static eos_status name_field(eos_status status, const sheet *s, const char *name) {
    if (status != EOS_SUCCESS)
        eos_error_prepend("%s/%s: ", s->path, name);
    return status;
}

static eos_status add_fields(const sheet *s) {
    bool is_wanted[QUANTITIES];
    size_t count = 0;
    for (size_t i = 0; i < QUANTITIES; i++) {
        const eos_variable *field = &quantities[i].field;
        is_wanted[i] = eos_h5_exists(s->h5, s->group, quantities[i].group) &&
                       eos_request_wants(s->request, field->name, field->title);
        count += is_wanted[i];
    }
    EOS_TRY(eos_table_expect_fields(s->table, count));
    for (size_t i = 0; i < QUANTITIES; i++) {
        const size_t held = s->h5->held_count;
        const char *name = quantities[i].group;
        if (is_wanted[i])
            EOS_TRY(name_field(add_field(s, name, &quantities[i].field), s, name));
        eos_h5_release(s->h5, held);
    }
    return EOS_SUCCESS;
}

static eos_status read_file(eos_table **table, const eos_request *request, eos_h5 *h5) {
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_C));
    sheet s = {.table = *table, .request = request, .h5 = h5};
    EOS_TRY(read_log_type(&s));
    EOS_TRY(open_material(&s));
    EOS_TRY(open_part(&s));
    EOS_TRY(add_notes(&s));
    EOS_TRY(name_field(add_axes(&s), &s, "pressure"));
    EOS_TRY(add_fields(&s));
    return eos_table_finish(*table);
}

static herr_t stop_at_material(hid_t root, const char *name, const H5L_info_t *link, void *h5) {
    (void)root, (void)link;
    return is_material(h5, name);
}

static bool has_material(eos_h5 *h5) {
    return H5Literate(h5->file, H5_INDEX_NAME, H5_ITER_NATIVE, NULL, stop_at_material, h5) > 0;
}

static bool detect(const eos_probe *probe) {
    return eos_h5_detect(probe, has_material);
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_h5_read_table(table, request, read_file);
}

static eos_status read_list(eos_material_list *list, const eos_request *request) {
    return eos_h5_read_list(list, request, list_file);
}

const eos_reader eos_reader_sp5 = {.name = "sp5",
                                   .honours = EOS_HONOURS_PART | EOS_HONOURS_AXES,
                                   .detect = detect,
                                   .read = read_table,
                                   .list = read_list};
