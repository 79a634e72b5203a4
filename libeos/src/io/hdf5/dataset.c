/* Reading datasets, and refusing those for which HDF5 would quietly give zeros.
 *
 * Those are a dataset that was never written, or that lacks chunks and has no fill value to mark
 * them. A virtual dataset, external storage and an external link are never followed. HDF5 does not
 * record which part of a chunk or of an unchunked dataset was written, nor whether storage that was
 * allocated early, as by parallel HDF5, ever was. Such gaps read as the fill value, and are holes
 * only if _FillValue marks them.
 *
 * netCDF's scale_factor, add_offset and _Unsigned are applied. Values marked by _FillValue,
 * missing_value, valid_range, valid_min, valid_max or netCDF's default fill become holes. */
#include "h5.h"

#include "pages.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

eos_h5_shape_string eos_h5_shape_text(int rank, const hsize_t *shape) {
    eos_h5_shape_string string = {"()"};
    size_t length = 0;
    for (int i = 0; i < rank && length < sizeof string.text; i++)
        length += (size_t)snprintf(string.text + length, sizeof string.text - length, "%s%llu",
                                   i ? " x " : "", (unsigned long long)shape[i]);
    return string;
}

static eos_status fail_to_read(const eos_h5_dataset *dataset) {
    return EOS_H5_FAIL(EOS_ERROR_FORMAT, "cannot read dataset \"%s\"; the file may be damaged",
                       dataset->name);
}

static eos_status describe(eos_h5 *h5, eos_h5_dataset *dataset) {
    /* First, since even asking for the shape of a virtual dataset may open its sources. */
    const hid_t creation = eos_h5_keep(h5, H5Dget_create_plist(dataset->id));
    if (creation < 0)
        return fail_to_read(dataset);
    const bool is_virtual = H5Pget_layout(creation) == H5D_VIRTUAL;
    if (is_virtual || H5Pget_external_count(creation) != 0)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "dataset \"%s\" %s, which is not followed; copy its values into the file",
                        dataset->name, is_virtual ? "is virtual" : "has external storage");

    const hid_t space = eos_h5_keep(h5, H5Dget_space(dataset->id));
    if (space < 0 || (dataset->rank = H5Sget_simple_extent_dims(space, dataset->shape, NULL)) < 0)
        return fail_to_read(dataset);
    dataset->count = H5Sget_simple_extent_type(space) != H5S_NULL;
    for (int i = 0; i < dataset->rank; i++) {
        const hsize_t length = dataset->shape[i];
        const bool overflows = length != 0 && dataset->count > SIZE_MAX / length;
        dataset->count = overflows ? SIZE_MAX : dataset->count * (size_t)length;
    }
    dataset->type = H5Tget_class(eos_h5_keep(h5, H5Dget_type(dataset->id)));
    dataset->is_numeric =
        dataset->type == H5T_FLOAT || dataset->type == H5T_INTEGER || dataset->type == H5T_ENUM;
    return EOS_SUCCESS;
}

eos_status eos_h5_dataset_open(eos_h5 *h5, eos_h5_dataset *dataset, hid_t group, const char *name) {
    *dataset = (eos_h5_dataset){.name = name};
    EOS_TRY(eos_h5_object_open(h5, &dataset->id, group, name));
    if (H5Iget_type(dataset->id) != H5I_DATASET)
        return EOS_FAIL(EOS_ERROR_FORMAT, "\"%s\" is not a dataset", name);
    const size_t held = h5->held_count;
    const eos_status status = describe(h5, dataset);
    eos_h5_release(h5, held);
    return status;
}

/* netCDF marks what was never written with these, and then sets no attribute. */
static bool is_netcdf_fill(double value) {
    return value == 9.9692099683868690e36 || value == -32767 || value == -2147483647 ||
           value == -0x1p63 || value == 65535 || value == 4294967295 || value == 0x1p64;
}

static eos_status read_packing(eos_h5 *h5, eos_h5_dataset *dataset) {
    const hid_t id = dataset->id;
    double range[2] = {-INFINITY, INFINITY};
    size_t count;
    dataset->scale = 1;
    dataset->offset = 0;
    EOS_TRY(eos_h5_attribute_numbers(h5, &dataset->scale, &count, 1, id, "scale_factor"));
    EOS_TRY(eos_h5_attribute_numbers(h5, &dataset->offset, &count, 1, id, "add_offset"));
    EOS_TRY(eos_h5_attribute_numbers(h5, range, &count, 2, id, "valid_range"));
    EOS_TRY(eos_h5_attribute_numbers(h5, &range[0], &count, 1, id, "valid_min"));
    EOS_TRY(eos_h5_attribute_numbers(h5, &range[1], &count, 1, id, "valid_max"));
    EOS_TRY(
        eos_h5_attribute_numbers(h5, dataset->fills, &dataset->fill_count, 1, id, "_FillValue"));
    EOS_TRY(eos_h5_attribute_numbers(h5, dataset->fills + dataset->fill_count, &count,
                                     EOS_H5_MOST_FILLS - 2, id, "missing_value"));
    dataset->fill_count += count;

    const hid_t type = eos_h5_keep(h5, H5Dget_type(id));
    if (dataset->type == H5T_FLOAT && H5Tget_size(type) == sizeof(float)) {
        /* The attributes may be doubles, which no stored float would equal. */
        for (size_t i = 0; i < dataset->fill_count; i++)
            dataset->fills[i] = (float)dataset->fills[i];
        for (size_t i = 0; i < 2; i++)
            range[i] = (float)range[i];
    }
    const char *is_unsigned;
    EOS_TRY(eos_h5_attribute_text(h5, &is_unsigned, id, "_Unsigned"));
    if (dataset->type == H5T_INTEGER && is_unsigned && strspn(is_unsigned, "tT") > 0)
        dataset->wrap = ldexp(1, 8 * (int)H5Tget_size(type));
    dataset->least = range[0] < 0 ? range[0] + dataset->wrap : range[0];
    dataset->greatest = range[1] < 0 ? range[1] + dataset->wrap : range[1];
    return EOS_SUCCESS;
}

static bool is_fill(const eos_h5_dataset *dataset, double stored) {
    for (size_t i = 0; i < dataset->fill_count; i++)
        if (stored == dataset->fills[i])
            return true;
    return false;
}

/* Whether values that were never written will be seen as holes. */
static bool gaps_are_marked(eos_h5_dataset *dataset, hid_t creation) {
    H5D_fill_value_t kind;
    H5D_fill_time_t when;
    double fill;
    if (H5Pfill_value_defined(creation, &kind) < 0 || kind != H5D_FILL_VALUE_USER_DEFINED ||
        H5Pget_fill_time(creation, &when) < 0 || when == H5D_FILL_TIME_NEVER ||
        H5Pget_fill_value(creation, H5T_NATIVE_DOUBLE, &fill) < 0)
        return false;
    if (is_netcdf_fill(fill))
        dataset->fills[dataset->fill_count++] = fill;
    return isnan(fill) || is_fill(dataset, fill);
}

static eos_status check_written(eos_h5 *h5, eos_h5_dataset *dataset, hid_t creation) {
    const bool may_have_gaps = gaps_are_marked(dataset, creation);
    if (dataset->count > 0 && H5Dget_storage_size(dataset->id) == 0)
        return EOS_FAIL(EOS_ERROR_FORMAT, "dataset \"%s\" was declared but never written",
                        dataset->name);
    if (may_have_gaps || H5Pget_layout(creation) != H5D_CHUNKED)
        return EOS_SUCCESS;
    hsize_t chunk[H5S_MAX_RANK], written;
    if (H5Pget_chunk(creation, dataset->rank, chunk) != dataset->rank ||
        H5Dget_num_chunks(dataset->id, eos_h5_keep(h5, H5Dget_space(dataset->id)), &written) < 0)
        return fail_to_read(dataset);
    double needed = 1;
    for (int i = 0; i < dataset->rank; i++)
        needed *= ceil((double)dataset->shape[i] / (double)chunk[i]);
    if ((double)written < needed)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "dataset \"%s\" was written only in part (%llu of %.0f chunks), and has no "
                        "_FillValue to mark the rest",
                        dataset->name, (unsigned long long)written, needed);
    return EOS_SUCCESS;
}

/* Has a filter that HDF5 lacks been applied? Asked only after a read fails, since a filter that is
 * optional may have been skipped. */
static bool lacks_filter(eos_h5 *h5, const eos_h5_dataset *dataset, char *name, size_t size) {
    const hid_t creation = eos_h5_keep(h5, H5Dget_create_plist(dataset->id));
    for (int i = 0; i < H5Pget_nfilters(creation); i++) {
        unsigned flags;
        const H5Z_filter_t filter =
            H5Pget_filter2(creation, (unsigned)i, &flags, NULL, NULL, size, name, NULL);
        if (filter >= 0 && H5Zfilter_avail(filter) <= 0)
            return true;
    }
    return false;
}

eos_status eos_h5_dataset_check(eos_h5 *h5, eos_h5_dataset *dataset) {
    if (dataset->is_checked)
        return EOS_SUCCESS;
    if (!dataset->is_numeric)
        return EOS_FAIL(EOS_ERROR_FORMAT, "dataset \"%s\" does not hold plain numbers",
                        dataset->name);
    const size_t held = h5->held_count;
    eos_status status = read_packing(h5, dataset);
    if (status == EOS_SUCCESS)
        status = check_written(h5, dataset, eos_h5_keep(h5, H5Dget_create_plist(dataset->id)));
    else
        eos_error_prepend("dataset \"%s\": ", dataset->name);
    eos_h5_release(h5, held);
    dataset->is_checked = status == EOS_SUCCESS;
    return status;
}

static void unpack(const eos_h5_dataset *dataset, double *values, size_t count) {
    const bool is_scaled = dataset->scale != 1 || dataset->offset != 0;
    if (!is_scaled && dataset->fill_count == 0 && dataset->wrap == 0 &&
        dataset->least == -INFINITY && dataset->greatest == INFINITY)
        return;
    for (size_t i = 0; i < count; i++) {
        const double value = values[i] < 0 ? values[i] + dataset->wrap : values[i];
        if (is_fill(dataset, values[i]) || value < dataset->least || value > dataset->greatest)
            values[i] = NAN;
        else
            values[i] = is_scaled ? value * dataset->scale + dataset->offset : value;
    }
}

static eos_status read_selection(eos_h5 *h5, eos_h5_dataset *dataset, hid_t memory, hid_t stored,
                                 double *values, size_t count) {
    if (H5Dread(dataset->id, H5T_NATIVE_DOUBLE, memory, stored, H5P_DEFAULT, values) >= 0) {
        unpack(dataset, values, count);
        return EOS_SUCCESS;
    }
    const eos_status status = fail_to_read(dataset);
    char filter[64] = "";
    if (lacks_filter(h5, dataset, filter, sizeof filter))
        return EOS_FAIL(EOS_ERROR_UNAVAILABLE,
                        "dataset \"%s\" needs the filter \"%s\", which this HDF5 library lacks; "
                        "set HDF5_PLUGIN_PATH, or save it with gzip instead",
                        dataset->name, filter);
    return status;
}

eos_status eos_h5_dataset_read(eos_h5 *h5, eos_h5_dataset *dataset, double *values) {
    EOS_TRY(eos_h5_dataset_check(h5, dataset));
    eos_pages_prefer_huge(values, dataset->count * sizeof *values);
    return read_selection(h5, dataset, H5S_ALL, H5S_ALL, values, dataset->count);
}

eos_status eos_h5_dataset_read_rows(eos_h5 *h5, eos_h5_dataset *dataset, size_t first, size_t rows,
                                    double *values) {
    if (dataset->rank == 0 || dataset->count == 0)
        return eos_h5_dataset_read(h5, dataset, values);
    EOS_TRY(eos_h5_dataset_check(h5, dataset));
    hsize_t start[H5S_MAX_RANK] = {first}, shape[H5S_MAX_RANK];
    memcpy(shape, dataset->shape, sizeof shape);
    shape[0] = rows;
    const size_t held = h5->held_count;
    const hid_t memory = eos_h5_keep(h5, H5Screate_simple(dataset->rank, shape, NULL));
    const hid_t stored = eos_h5_keep(h5, H5Dget_space(dataset->id));
    const eos_status status =
        memory < 0 || H5Sselect_hyperslab(stored, H5S_SELECT_SET, start, NULL, shape, NULL) < 0
            ? fail_to_read(dataset)
            : read_selection(h5, dataset, memory, stored, values,
                             dataset->count / (size_t)dataset->shape[0] * rows);
    eos_h5_release(h5, held);
    return status;
}

eos_status eos_h5_scalar_read(eos_h5 *h5, double *value, hid_t group, const char *name) {
    eos_h5_dataset dataset;
    EOS_TRY(eos_h5_dataset_open(h5, &dataset, group, name));
    *value = NAN;
    if (dataset.count == 1)
        EOS_TRY(eos_h5_dataset_read(h5, &dataset, value));
    if (!isfinite(*value))
        return EOS_FAIL(EOS_ERROR_FORMAT, "dataset \"%s\" must hold one finite number", name);
    return EOS_SUCCESS;
}
