#include "scales.h"

#include <hdf5_hl.h>
#include <string.h>

static herr_t take_scale(hid_t dataset, unsigned dimension, hid_t scale, void *taken) {
    (void)dataset, (void)dimension;
    if (H5Iinc_ref(scale) < 0)
        return -1;
    *(hid_t *)taken = scale;
    return 1;
}

hid_t eos_h5_scale_of(eos_h5 *h5, const eos_h5_dataset *dataset, int dimension) {
    hid_t scale = H5I_INVALID_HID;
    if (dimension < dataset->rank && H5DSget_num_scales(dataset->id, (unsigned)dimension) > 0)
        H5DSiterate_scales(dataset->id, (unsigned)dimension, NULL, take_scale, &scale);
    return eos_h5_keep(h5, scale);
}

bool eos_h5_is_scale(const eos_h5_dataset *dataset) {
    return H5DSis_scale(dataset->id) > 0;
}

bool eos_h5_is_bare_dimension(eos_h5 *h5, hid_t dataset) {
    const char *name;
    return eos_h5_attribute_text(h5, &name, dataset, "NAME") == EOS_SUCCESS && name &&
           strstr(name, "netCDF dimension but not a netCDF variable");
}

/* Scales that cannot be followed, as after copying a dataset to another file, say nothing. */
static bool may_be(const eos_h5_dataset *dataset, int dimension, const eos_h5_axes *axes,
                   int axis) {
    return dataset->shape[dimension] == axes->lengths[axis] &&
           (axes->scales[axis] < 0 || H5DSget_num_scales(dataset->id, (unsigned)dimension) <= 0 ||
            H5DSis_attached(dataset->id, axes->scales[axis], (unsigned)dimension) != 0);
}

eos_h5_match eos_h5_match_axes(const eos_h5_dataset *dataset, const eos_h5_axes *axes) {
    static const int orders[][EOS_MAX_RANK] = {{0, 1, 2}, {1, 0, 2}, {2, 1, 0},
                                               {0, 2, 1}, {1, 2, 0}, {2, 0, 1}};
    static const int order_counts[] = {0, 1, 2, 6};
    eos_h5_match match = {0};
    int dimensions[H5S_MAX_RANK] = {0}, rank = 0;
    for (int i = 0; i < dataset->rank; i++)
        if (dataset->shape[i] != 1)
            dimensions[rank++] = i;
    if (!dataset->is_numeric || rank != axes->rank)
        return match;
    for (int i = 0; i < order_counts[rank]; i++) {
        bool fits = true;
        for (int d = 0; d < rank; d++)
            fits = fits && may_be(dataset, dimensions[d], axes, orders[i][d]);
        if (!fits || match.ways++ > 0)
            continue;
        memcpy(match.axes, orders[i], sizeof match.axes);
        match.is_as_listed = i == 0;
        match.is_reversed = i == rank - 1;
    }
    return match;
}
