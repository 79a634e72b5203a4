/* Reading the datasets of one group as a table, given the names of its axes. */
#ifndef EOS_SRC_IO_HDF5_GROUP_H
#define EOS_SRC_IO_HDF5_GROUP_H

#include "common.h"

typedef struct eos_h5_group eos_h5_group;
struct eos_h5_group {
    eos_h5 *h5;
    const eos_request *request;
    hid_t id;
    eos_h5_texts members; /* its datasets */
    eos_h5_texts axes;    /* paths from the group or from the root */
    bool is_strict;       /* an array that does not lie on the axes is an error, not a notice */
    /* Sets the name and title for a dataset's path. */
    eos_status (*name)(const eos_h5_group *group, eos_variable *variable, const char *path);
};

/* Builds the table, up to but without eos_table_finish. */
eos_status eos_h5_group_read(eos_table **table, const eos_h5_group *group);

/* Opens a member if the request wants it, and says whether it does. One that is not wanted may fail
 * to open, and is then given no numbers. */
eos_status eos_h5_group_member(const eos_h5_group *group, size_t index, eos_h5_dataset *dataset,
                               eos_variable *variable, bool *is_wanted);

/* Appends the datasets and their shapes to the message. */
void eos_h5_group_append_members(const eos_h5_group *group);

#endif
