/* What the readers of HDF5-based formats share. */
#ifndef EOS_SRC_IO_HDF5_COMMON_H
#define EOS_SRC_IO_HDF5_COMMON_H

#include "h5.h"
#include "io/reader.h"

/* Whether the probed file is HDF5 and its root passes a test. */
bool eos_h5_detect(const eos_probe *probe, bool (*test)(eos_h5 *h5));

/* Run a reader's function on the request's file. */
eos_status eos_h5_read_table(eos_table **table, const eos_request *request,
                             eos_status (*read)(eos_table **, const eos_request *, eos_h5 *));
eos_status eos_h5_read_list(eos_material_list *list, const eos_request *request,
                            eos_status (*read)(eos_material_list *, eos_h5 *));

/* Reads a whole dataset into memory that h5 holds. The caller has checked its size. */
eos_status eos_h5_dataset_load(eos_h5 *h5, eos_h5_dataset *dataset, double **values);

/* Loads the nodes of an axis, which may be stored as a row or a column. */
eos_status eos_h5_axis_load(eos_h5 *h5, eos_h5_dataset *dataset, double **nodes);

/* The shape of a table's fields, slowest dimension first. */
void eos_h5_table_shape(const eos_table *table, hsize_t *shape);

/* Whether a dataset is numeric and shaped as the table's fields are. */
bool eos_h5_is_field(const eos_table *table, const eos_h5_dataset *dataset);
eos_status eos_h5_fail_shape(const eos_table *table, const eos_h5_dataset *dataset);

/* For a dataset that is no field: a single number becomes a note, and an array a notice. */
eos_status eos_h5_note_dataset(eos_table *table, eos_h5 *h5, eos_h5_dataset *dataset);

/* Refuses a group whose datasets of the grid's size would pass the limits, before any is read. */
eos_status eos_h5_expect_fields(const eos_table *table, const eos_request *request, eos_h5 *h5,
                                hid_t group, const eos_h5_texts *names);

/* Calls visit for each dataset of a group, apart from those in `skipped`, which ends with NULL. */
typedef eos_status eos_h5_visitor(eos_table *table, const eos_request *request, eos_h5 *h5,
                                  eos_h5_dataset *dataset);
eos_status eos_h5_visit(eos_table *table, const eos_request *request, eos_h5 *h5, hid_t group,
                        const char *const *skipped, eos_h5_visitor *visit);

#endif
