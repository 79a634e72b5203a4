/* Matching the dimensions of a dataset to axes, by dimension scales or else by length. */
#ifndef EOS_SRC_IO_HDF5_SCALES_H
#define EOS_SRC_IO_HDF5_SCALES_H

#include "h5.h"

#include <eos/table.h>

/* The first scale attached to a dimension, or a negative number. */
hid_t eos_h5_scale_of(eos_h5 *h5, const eos_h5_dataset *dataset, int dimension);

bool eos_h5_is_scale(eos_h5 *h5, const eos_h5_dataset *dataset);

/* Whether a dataset only stands for a netCDF dimension that has no coordinates. */
bool eos_h5_is_bare_dimension(eos_h5 *h5, hid_t dataset);

/* The axes that have more than one node. */
typedef struct eos_h5_axes {
    int rank;
    size_t lengths[EOS_MAX_RANK];
    hid_t scales[EOS_MAX_RANK]; /* what marks a dimension as this axis; negative if nothing does */
} eos_h5_axes;

typedef struct eos_h5_match {
    int ways;               /* how many orders of the axes fit */
    int axes[EOS_MAX_RANK]; /* the axis of each dimension longer than 1, in the best of them */
    bool is_as_listed, is_reversed;
} eos_h5_match;

eos_h5_match eos_h5_match_axes(eos_h5 *h5, const eos_h5_dataset *dataset, const eos_h5_axes *axes);

#endif
