/* Any HDF5 or netCDF-4 file: each group of datasets is a material.
 *
 * The axes are the dimension scales (netCDF's coordinate variables) of the largest dataset that has
 * them, or else the datasets that the option axes names, by path if need be. Those may also give
 * every point's coordinates, as columns or as from numpy.meshgrid. Without scales, dimensions are
 * matched by length; where lengths are equal, the axes are taken to be named slowest first, with a
 * notice.
 *
 * Each dataset that lies on the axes is a field, in any order of dimensions, with the units of its
 * attribute `units`. Scalars and the group's attributes become notes, and other arrays are left out
 * with a notice. A field holds labels, and is never blended, if it is an enumeration, has
 * flag_meanings, or is integer with phase, flag, mask or region in its name. The reader has been
 * tried only on files that the tests write with h5py and netCDF4. */
#include "group.h"

#include "io/steps.h"
#include "scales.h"
#include "signature.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Hard links can form cycles. */
enum { DEEPEST_GROUP = 4, MOST_GROUPS = 1 << 14, LONGEST_PATH = 1024 };

static eos_status name_variable(const eos_h5_group *group, eos_variable *variable,
                                const char *path) {
    const char *own = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *standard = eos_name_standard(own);
    for (size_t i = 0; standard && i < group->members.count; i++) {
        const char *other = group->members.texts[i];
        if (strcmp(other, own) != 0 && eos_name_standard(other) == standard)
            standard = NULL;
    }
    variable->name = standard ? standard : own;
    variable->title = strcmp(variable->name, own) != 0 ? own : NULL;
    return EOS_SUCCESS;
}

static eos_status holds_field(eos_h5 *h5, hid_t group, bool *holds) {
    eos_h5_texts names;
    EOS_TRY(eos_h5_members(h5, &names, group, H5I_DATASET));
    *holds = false;
    for (size_t i = 0; i < names.count && !*holds; i++) {
        eos_h5_dataset dataset;
        /* One that is refused counts, so that the user hears why. */
        *holds = eos_h5_dataset_open(h5, &dataset, group, names.texts[i]) != EOS_SUCCESS ||
                 (dataset.is_numeric && dataset.count > 1 && !eos_h5_is_scale(h5, &dataset));
    }
    return EOS_SUCCESS;
}

static eos_status list_group(eos_material_list *list, eos_h5 *h5, const char *path, int depth,
                             size_t *visited) {
    if (++*visited > MOST_GROUPS)
        return EOS_FAIL(EOS_ERROR_LIMIT,
                        "the file has more than %d groups; name one in the option material",
                        MOST_GROUPS);
    hid_t group;
    bool holds;
    eos_h5_texts children = {0, NULL};
    EOS_TRY(eos_h5_object_open(h5, &group, h5->file, *path ? path : "/"));
    EOS_TRY(holds_field(h5, group, &holds));
    if (holds)
        EOS_TRY(eos_material_list_add(list, path, NULL));
    if (depth < DEEPEST_GROUP)
        EOS_TRY(eos_h5_members(h5, &children, group, H5I_GROUP));
    for (size_t i = 0; i < children.count; i++) {
        const size_t held = h5->held_count;
        const size_t size = strlen(path) + strlen(children.texts[i]) + sizeof "/";
        char *child = eos_h5_keep_memory(h5, malloc(size));
        if (!child)
            return EOS_FAIL_MEMORY("a name");
        snprintf(child, size, "%s%s%s", path, *path ? "/" : "", children.texts[i]);
        EOS_TRY(list_group(list, h5, child, depth + 1, visited));
        eos_h5_release(h5, held);
    }
    return EOS_SUCCESS;
}

static eos_status list_file(eos_material_list *list, eos_h5 *h5) {
    size_t visited = 0;
    return list_group(list, h5, "", 0, &visited);
}

/* Gives the path of the group that is wanted: by default the root, or else the only one. */
static eos_status choose_group(eos_h5 *h5, const char **path, const char *wanted) {
    bool is_found = wanted && eos_h5_exists(h5, h5->file, wanted);
    if (!wanted)
        EOS_TRY(holds_field(h5, h5->file, &is_found));
    *path = wanted ? wanted : "/";
    if (is_found)
        return EOS_SUCCESS;
    eos_material_list list = {0, NULL};
    size_t index;
    eos_status status = list_file(&list, h5);
    if (status == EOS_SUCCESS && list.count == 0)
        status = EOS_FAIL(EOS_ERROR_FORMAT, "the file holds no array of numbers to use as a field");
    if (status == EOS_SUCCESS)
        status = eos_material_list_choose(&list, wanted, &index);
    if (status == EOS_SUCCESS &&
        !(*path = eos_h5_keep_memory(h5, strdup(list.materials[index].id))))
        status = EOS_FAIL_MEMORY("a name");
    eos_material_list_clear(&list);
    return status;
}

/* The paths of a dataset's dimension scales; none unless every dimension that counts has one. */
static eos_status name_scales(eos_h5 *h5, eos_h5_texts *paths, const eos_h5_dataset *dataset) {
    *paths = (eos_h5_texts){0, eos_h5_keep_memory(h5, calloc(H5S_MAX_RANK, sizeof(char *)))};
    for (int d = 0; d < dataset->rank; d++) {
        const hid_t scale = eos_h5_scale_of(h5, dataset, d);
        char *path = eos_h5_keep_memory(h5, malloc(LONGEST_PATH));
        if (!path || !paths->texts)
            return EOS_FAIL_MEMORY("a name");
        if (scale >= 0 && !eos_h5_is_bare_dimension(h5, scale) &&
            H5Iget_name(scale, path, LONGEST_PATH) > 0) {
            paths->texts[paths->count++] = path;
        } else if (dataset->shape[d] != 1) {
            paths->count = 0;
            break;
        }
    }
    return EOS_SUCCESS;
}

/* The axes are the scales of the largest field that has them. */
static eos_status find_axes(eos_h5_group *group) {
    size_t largest = 1;
    for (size_t i = 0; i < group->members.count; i++) {
        eos_h5_dataset dataset;
        eos_variable field;
        eos_h5_texts scales;
        bool is_wanted;
        EOS_TRY(eos_h5_group_member(group, i, &dataset, &field, &is_wanted));
        if (!is_wanted || !dataset.is_numeric || dataset.count <= largest)
            continue;
        EOS_TRY(name_scales(group->h5, &scales, &dataset));
        if (scales.count > 0) {
            largest = dataset.count;
            group->axes = scales;
        }
    }
    if (group->axes.count > 0)
        return EOS_SUCCESS;
    eos_error_set("no dimension scales say which datasets are the axes; name them in the option "
                  "axes, slowest first");
    eos_h5_group_append_members(group);
    return EOS_ERROR_TABLE;
}

typedef struct note_search {
    eos_table *table;
    eos_h5 *h5;
    eos_status status;
} note_search;

/* Attributes that are neither text nor one number are no notes. */
static herr_t note_attribute(hid_t group, const char *key, const H5A_info_t *facts, void *data) {
    (void)facts;
    note_search *search = data;
    eos_h5_texts texts;
    double value;
    size_t count;
    if (*key == '_' || eos_h5_attribute_texts(search->h5, &texts, group, key) != EOS_SUCCESS)
        return 0;
    for (size_t i = 0; i < texts.count && search->status == EOS_SUCCESS; i++)
        search->status = eos_step_note_span(search->table, key, eos_span_of(texts.texts[i]));
    if (texts.count == 0 &&
        eos_h5_attribute_numbers(search->h5, &value, &count, 1, group, key) == EOS_SUCCESS &&
        count == 1)
        search->status = eos_step_note_number(search->table, key, value, NULL);
    return search->status != EOS_SUCCESS;
}

static eos_status read_group(eos_table **table, eos_h5_group *group) {
    eos_h5 *h5 = group->h5;
    const char *path;
    EOS_TRY(choose_group(h5, &path, group->request->options.material));
    EOS_TRY(eos_h5_object_open(h5, &group->id, h5->file, path));
    if (H5Iget_type(group->id) != H5I_GROUP)
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "the option material must name a group, and \"%s\" is none", path);
    EOS_TRY(eos_h5_members(h5, &group->members, group->id, H5I_DATASET));
    if (group->axes.count == 0)
        EOS_TRY(find_axes(group));
    EOS_TRY(eos_h5_group_read(table, group));

    if (strcmp(path, "/") != 0)
        EOS_TRY(eos_table_add_note(*table, EOS_NOTE_MATERIAL, path));
    note_search search = {*table, h5, EOS_SUCCESS};
    if (H5Aiterate2(group->id, H5_INDEX_NAME, H5_ITER_INC, NULL, note_attribute, &search) < 0)
        return EOS_H5_FAIL(EOS_ERROR_FORMAT, "cannot list the attributes of \"%s\"", path);
    EOS_TRY(search.status);
    return eos_table_finish(*table);
}

static eos_status read_file(eos_table **table, const eos_request *request, eos_h5 *h5) {
    eos_name_list axes = {0, NULL};
    if (request->options.axes)
        EOS_TRY(eos_name_list_parse(&axes, request->options.axes, "axes"));
    eos_h5_group group = {.h5 = h5,
                          .request = request,
                          .axes = {axes.count, (const char **)axes.names},
                          .name = name_variable};
    const eos_status status = read_group(table, &group);
    eos_name_list_free(&axes);
    return status;
}

static bool is_classic_netcdf(const eos_probe *probe) {
    return memcmp(probe->bytes, "CDF", 3) == 0 && probe->bytes[3] >= 1 && probe->bytes[3] <= 5;
}

static bool detect(const eos_probe *probe) {
    return eos_h5_has_signature(probe->bytes, probe->byte_count) || is_classic_netcdf(probe);
}

static eos_status refuse_classic_netcdf(const eos_probe *probe) {
    if (!is_classic_netcdf(probe))
        return EOS_SUCCESS;
    return EOS_FAIL(EOS_ERROR_FORMAT, "this is classic netCDF, which is not HDF5; convert it with "
                                      "nccopy -k nc4 OLD NEW");
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    EOS_TRY(refuse_classic_netcdf(request->probe));
    return eos_h5_read_table(table, request, read_file);
}

static eos_status list_materials(eos_material_list *list, const eos_request *request) {
    EOS_TRY(refuse_classic_netcdf(request->probe));
    return eos_h5_read_list(list, request, list_file);
}

const eos_reader eos_reader_hdf5 = {.name = "hdf5",
                                    .honours = EOS_HONOURS_AXES,
                                    .detect = detect,
                                    .read = read_table,
                                    .list = list_materials};
