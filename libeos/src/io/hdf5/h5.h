/* Safe use of the HDF5 library. Include this only where EOS_HAVE_HDF5 is 1.
 *
 * An eos_h5 holds the library's one lock, keeps HDF5 from printing, and owns every identifier and
 * block handed to it, so code that uses one may return at any point. It must stay at one address.
 * Messages leave it to the caller to name the file. */
#ifndef EOS_SRC_IO_HDF5_H5_H
#define EOS_SRC_IO_HDF5_H5_H

#include "error.h"

#include <hdf5.h>
#include <stdbool.h>

#define EOS_H5_CAN_SKIP_LOCKS                                                                      \
    (H5_VERSION_GE(1, 12, 1) || (H5_VERSION_GE(1, 10, 7) && !H5_VERSION_GE(1, 11, 0)))

typedef struct eos_h5 {
    hid_t file;
    hid_t links; /* an access list under which external links are refused */
    size_t held_count;

    /* The rest is private. */
    struct eos_h5_held *held;
    size_t held_capacity;
    hid_t access; /* how the file is opened, if not in the default way */
    bool met_external_link, lacked_memory;
    unsigned printer_is_current; /* the host's error handler, while the lock is held */
    H5E_auto2_t printer;
    herr_t (*old_printer)(void *data);
    void *printer_data;
} eos_h5;

/* Takes the lock, with no file yet. */
void eos_h5_begin(eos_h5 *h5);

/* Begins, and opens a file for reading. Call eos_h5_end after a failure too. It allocates nothing
 * of its own, so that a lack of memory cannot change which format is detected. */
eos_status eos_h5_open(eos_h5 *h5, const char *path);

/* The status of work that is over: a lack of memory, if there was one, and otherwise the one given.
 * The failure to hold something can pass for HDF5's own, or for an object's absence. */
eos_status eos_h5_conclude(const eos_h5 *h5, eos_status status);

/* Frees all that is held, closes the file and gives the lock back. */
void eos_h5_end(eos_h5 *h5);

/* Bracket any return to the user's code while a file stays open. */
void eos_h5_unlock(eos_h5 *h5);
void eos_h5_lock(eos_h5 *h5);

/* These take over an identifier or a block from malloc, and give it back; on failure, or if given a
 * failure, a negative number or NULL. */
hid_t eos_h5_keep(eos_h5 *h5, hid_t id);
void *eos_h5_keep_memory(eos_h5 *h5, void *memory);

/* Frees what was taken over since held_count had this value. */
void eos_h5_release(eos_h5 *h5, size_t held_count);

/* Appends the cause of HDF5's latest failure to the message. */
void eos_h5_append_cause(void);
#define EOS_H5_FAIL(status, ...) (eos_error_set(__VA_ARGS__), eos_h5_append_cause(), (status))

/* Whether a group has a member of this name; a path is allowed. */
bool eos_h5_exists(eos_h5 *h5, hid_t group, const char *name);

/* Opens a dataset or a group. */
eos_status eos_h5_object_open(eos_h5 *h5, hid_t *object, hid_t group, const char *name);

typedef struct eos_h5_texts {
    size_t count;
    const char **texts;
} eos_h5_texts;

/* The names of a group's members of one kind, H5I_DATASET or H5I_GROUP: in the order of creation
 * if the file records it, or else by name. Links out of the file count as datasets, so that they
 * are refused when opened rather than overlooked. Soft links to groups are left out. */
eos_status eos_h5_members(eos_h5 *h5, eos_h5_texts *names, hid_t group, H5I_type_t kind);

/* An attribute's strings; none if it is absent or is not text. */
eos_status eos_h5_attribute_texts(eos_h5 *h5, eos_h5_texts *texts, hid_t object, const char *name);

/* Its only string, or NULL. */
eos_status eos_h5_attribute_text(eos_h5 *h5, const char **text, hid_t object, const char *name);

/* An attribute's numbers; *count is 0 if it is absent. Other content, or more numbers than `most`,
 * is an error. */
eos_status eos_h5_attribute_numbers(eos_h5 *h5, double *values, size_t *count, size_t most,
                                    hid_t object, const char *name);

enum { EOS_H5_MOST_FILLS = 8 };

typedef struct eos_h5_dataset {
    hid_t id;
    const char *name; /* as given to eos_h5_dataset_open */
    H5T_class_t type;
    bool is_numeric;
    int rank;
    hsize_t shape[H5S_MAX_RANK];
    size_t count; /* of values; SIZE_MAX if that would overflow */

    /* The rest is private: how stored numbers become values, by the netCDF conventions. */
    bool is_checked;
    double scale, offset, least, greatest, wrap;
    size_t fill_count;
    double fills[EOS_H5_MOST_FILLS];
} eos_h5_dataset;

/* Opens a dataset and finds its shape. Data that lives in other files is refused. */
eos_status eos_h5_dataset_open(eos_h5 *h5, eos_h5_dataset *dataset, hid_t group, const char *name);

/* Refuses a dataset that is not numeric or was not written. Reading
 * does this too; call it first to learn before allocating. */
eos_status eos_h5_dataset_check(eos_h5 *h5, eos_h5_dataset *dataset);

/* Read all values, or `rows` steps of the first dimension from `first`. Packed values are unpacked,
 * and those marked as missing become NaN. */
eos_status eos_h5_dataset_read(eos_h5 *h5, eos_h5_dataset *dataset, double *values);
eos_status eos_h5_dataset_read_rows(eos_h5 *h5, eos_h5_dataset *dataset, size_t first, size_t rows,
                                    double *values);

/* Reads a dataset that must hold one finite number. */
eos_status eos_h5_scalar_read(eos_h5 *h5, double *value, hid_t group, const char *name);

/* As "7 x 11", for messages. */
typedef struct eos_h5_shape_string {
    char text[96];
} eos_h5_shape_string;
eos_h5_shape_string eos_h5_shape_text(int rank, const hsize_t *shape);

#endif
