/* The attributes are read here rather than by HDF5's H5DS functions, which take their type and size
 * on trust and overrun memory if another program has used the same names. */
#include "scales.h"

#include <string.h>

enum { MOST_SCALES = 8 };

typedef struct scale_list {
    size_t count;
    hobj_ref_t references[MOST_SCALES];
} scale_list;

static scale_list list_scales(eos_h5 *h5, const eos_h5_dataset *dataset, int dimension) {
    static const char name[] = "DIMENSION_LIST";
    scale_list list = {0};
    if (dimension >= dataset->rank || H5Aexists(dataset->id, name) <= 0)
        return list;
    const size_t held = h5->held_count;
    const hid_t attribute = eos_h5_keep(h5, H5Aopen(dataset->id, name, H5P_DEFAULT));
    const hid_t type = eos_h5_keep(h5, H5Tvlen_create(H5T_STD_REF_OBJ));
    hvl_t lists[H5S_MAX_RANK];
    if (H5Sget_simple_extent_npoints(eos_h5_keep(h5, H5Aget_space(attribute))) == dataset->rank &&
        H5Tget_class(eos_h5_keep(h5, H5Aget_type(attribute))) == H5T_VLEN &&
        H5Aread(attribute, type, lists) >= 0) {
        for (; list.count < lists[dimension].len && list.count < MOST_SCALES; list.count++)
            list.references[list.count] = ((const hobj_ref_t *)lists[dimension].p)[list.count];
        for (int d = 0; d < dataset->rank; d++)
            H5free_memory(lists[d].p);
    }
    eos_h5_release(h5, held);
    return list;
}

hid_t eos_h5_scale_of(eos_h5 *h5, const eos_h5_dataset *dataset, int dimension) {
    const scale_list list = list_scales(h5, dataset, dimension);
    if (list.count == 0)
        return H5I_INVALID_HID;
    return eos_h5_keep(h5, H5Rdereference2(dataset->id, H5P_DEFAULT, H5R_OBJECT, list.references));
}

bool eos_h5_is_scale(eos_h5 *h5, const eos_h5_dataset *dataset) {
    const char *kind;
    return eos_h5_attribute_text(h5, &kind, dataset->id, "CLASS") == EOS_SUCCESS && kind &&
           strcmp(kind, "DIMENSION_SCALE") == 0;
}

bool eos_h5_is_bare_dimension(eos_h5 *h5, hid_t dataset) {
    const char *name;
    return eos_h5_attribute_text(h5, &name, dataset, "NAME") == EOS_SUCCESS && name &&
           strstr(name, "netCDF dimension but not a netCDF variable");
}

/* Scales that cannot be followed, as after copying a dataset to another file, say nothing. */
static bool may_be(eos_h5 *h5, const eos_h5_dataset *dataset, int dimension,
                   const eos_h5_axes *axes, int axis) {
    if (dataset->shape[dimension] != axes->lengths[axis])
        return false;
    hobj_ref_t wanted;
    if (axes->scales[axis] < 0 || H5Rcreate(&wanted, axes->scales[axis], ".", H5R_OBJECT, -1) < 0)
        return true;
    const scale_list list = list_scales(h5, dataset, dimension);
    for (size_t i = 0; i < list.count; i++)
        if (list.references[i] == wanted)
            return true;
    return eos_h5_scale_of(h5, dataset, dimension) < 0;
}

eos_h5_match eos_h5_match_axes(eos_h5 *h5, const eos_h5_dataset *dataset, const eos_h5_axes *axes) {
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
            fits = fits && may_be(h5, dataset, dimensions[d], axes, orders[i][d]);
        if (!fits || match.ways++ > 0)
            continue;
        memcpy(match.axes, orders[i], sizeof match.axes);
        match.is_as_listed = i == 0;
        match.is_reversed = i == rank - 1;
    }
    return match;
}
