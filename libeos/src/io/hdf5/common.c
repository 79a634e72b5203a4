#include "common.h"

#include "io/steps.h"
#include "signature.h"

#include <stdlib.h>
#include <string.h>

bool eos_h5_detect(const eos_probe *probe, bool (*test)(eos_h5 *h5)) {
    if (!eos_h5_has_signature(probe->bytes, probe->byte_count))
        return false;
    eos_h5 h5;
    const bool passes = eos_h5_open(&h5, probe->path) == EOS_SUCCESS && test(&h5);
    eos_h5_end(&h5);
    return passes;
}

eos_status eos_h5_read_table(eos_table **table, const eos_request *request,
                             eos_status (*read)(eos_table **, const eos_request *, eos_h5 *)) {
    eos_h5 h5;
    eos_status status = eos_h5_open(&h5, request->path);
    if (status == EOS_SUCCESS)
        status = eos_h5_conclude(&h5, read(table, request, &h5));
    eos_h5_end(&h5);
    return status;
}

eos_status eos_h5_read_list(eos_material_list *list, const eos_request *request,
                            eos_status (*read)(eos_material_list *, eos_h5 *)) {
    eos_h5 h5;
    eos_status status = eos_h5_open(&h5, request->path);
    if (status == EOS_SUCCESS)
        status = eos_h5_conclude(&h5, read(list, &h5));
    eos_h5_end(&h5);
    return status;
}

eos_status eos_h5_dataset_load(eos_h5 *h5, eos_h5_dataset *dataset, double **values) {
    EOS_TRY(eos_h5_dataset_check(h5, dataset));
    *values = eos_h5_keep_memory(h5, malloc((dataset->count + 1) * sizeof **values));
    if (!*values)
        return EOS_FAIL_MEMORY(dataset->name);
    return eos_h5_dataset_read(h5, dataset, *values);
}

/* Copies a dataset's shape without its dimensions of length 1, and gives how many are left. */
static int squeeze(const eos_h5_dataset *dataset, hsize_t *shape) {
    int rank = 0;
    for (int i = 0; i < dataset->rank; i++)
        if (dataset->shape[i] != 1)
            shape[rank++] = dataset->shape[i];
    return rank;
}

eos_status eos_h5_axis_load(eos_h5 *h5, eos_h5_dataset *dataset, double **nodes) {
    hsize_t shape[H5S_MAX_RANK];
    if (dataset->count > EOS_MAX_AXIS_NODES)
        return EOS_FAIL(EOS_ERROR_LIMIT,
                        "dataset \"%s\" has shape %s; the limit for an axis is %zu nodes",
                        dataset->name, eos_h5_shape_text(dataset->rank, dataset->shape).text,
                        EOS_MAX_AXIS_NODES);
    if (squeeze(dataset, shape) > 1)
        return EOS_FAIL(EOS_ERROR_FORMAT, "dataset \"%s\" has shape %s, but an axis is one row",
                        dataset->name, eos_h5_shape_text(dataset->rank, dataset->shape).text);
    return eos_h5_dataset_load(h5, dataset, nodes);
}

void eos_h5_table_shape(const eos_table *table, hsize_t *shape) {
    for (size_t i = 0; i < table->rank; i++)
        shape[i] = table->axes[table->order == EOS_ORDER_C ? i : table->rank - 1 - i].count;
}

bool eos_h5_is_field(const eos_table *table, const eos_h5_dataset *dataset) {
    hsize_t shape[H5S_MAX_RANK], wanted[EOS_MAX_RANK];
    eos_h5_table_shape(table, wanted);
    return dataset->is_numeric && dataset->count == table->node_count &&
           (size_t)squeeze(dataset, shape) == table->rank &&
           memcmp(shape, wanted, table->rank * sizeof *shape) == 0;
}

eos_status eos_h5_fail_shape(const eos_table *table, const eos_h5_dataset *dataset) {
    if (!dataset->is_numeric)
        return EOS_FAIL(EOS_ERROR_FORMAT, "dataset \"%s\" does not hold plain numbers",
                        dataset->name);
    hsize_t wanted[EOS_MAX_RANK];
    eos_h5_table_shape(table, wanted);
    return EOS_FAIL(EOS_ERROR_FORMAT,
                    "dataset \"%s\" has shape %s, and does not lie on the axes, which give %s",
                    dataset->name, eos_h5_shape_text(dataset->rank, dataset->shape).text,
                    eos_h5_shape_text((int)table->rank, wanted).text);
}

eos_status eos_h5_note_dataset(eos_table *table, eos_h5 *h5, eos_h5_dataset *dataset) {
    if (!dataset->is_numeric || dataset->count == 0)
        return EOS_SUCCESS;
    if (dataset->count > 1)
        return eos_step_note(table, EOS_NOTE_NOTICE,
                             "dataset \"%.100s\" (%s) does not lie on the axes and is left out",
                             dataset->name, eos_h5_shape_text(dataset->rank, dataset->shape).text);
    /* netCDF users declare scalars just to hang attributes on. */
    if (H5Dget_storage_size(dataset->id) == 0)
        return EOS_SUCCESS;
    double value;
    const char *units;
    EOS_TRY(eos_h5_dataset_read(h5, dataset, &value));
    EOS_TRY(eos_h5_attribute_text(h5, &units, dataset->id, "units"));
    return eos_step_note_number(table, dataset->name, value, units);
}

eos_status eos_h5_expect_fields(const eos_table *table, const eos_request *request, eos_h5 *h5,
                                hid_t group, const eos_h5_texts *names) {
    if (eos_request_expect_fields(request, table, names->count) == EOS_SUCCESS)
        return EOS_SUCCESS;
    size_t count = 0;
    for (size_t i = 0; i < names->count; i++) {
        const size_t held = h5->held_count;
        eos_h5_dataset dataset;
        count += eos_h5_dataset_open(h5, &dataset, group, names->texts[i]) == EOS_SUCCESS &&
                 dataset.is_numeric && dataset.count == table->node_count;
        eos_h5_release(h5, held);
    }
    /* A lone axis has that size too. */
    return eos_request_expect_fields(request, table, count - (table->rank == 1 && count > 0));
}

eos_status eos_h5_visit(eos_table *table, const eos_request *request, eos_h5 *h5, hid_t group,
                        const char *const *skipped, eos_h5_visitor *visit) {
    eos_h5_texts names;
    EOS_TRY(eos_h5_members(h5, &names, group, H5I_DATASET));
    EOS_TRY(eos_h5_expect_fields(table, request, h5, group, &names));
    for (size_t i = 0; i < names.count; i++) {
        const char *const *other = skipped;
        while (*other && strcmp(*other, names.texts[i]) != 0)
            other++;
        if (*other)
            continue;
        const size_t held = h5->held_count;
        eos_h5_dataset dataset;
        EOS_TRY(eos_h5_dataset_open(h5, &dataset, group, names.texts[i]));
        EOS_TRY(visit(table, request, h5, &dataset));
        eos_h5_release(h5, held);
    }
    return EOS_SUCCESS;
}
