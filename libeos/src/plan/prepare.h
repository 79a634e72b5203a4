/* From tables and options to a block of prepared data. */
#ifndef EOS_SRC_PLAN_PREPARE_H
#define EOS_SRC_PLAN_PREPARE_H

#include "question.h"

/* ids is NULL for a plan of one table. The caller frees the block, also after a failure. */
eos_status eos_prepare(eos_block *block, size_t count, const eos_table *const *tables,
                       const int32_t *ids, const eos_plan_options *options, bool for_gpu);

/* The same for a model: a grid for each question, over one copy of the fields. */
eos_status eos_prepare_model(eos_block *block, const eos_table *table,
                             const eos_plan_options *options, bool for_gpu);

/* A block's first and last steps: its header with room for this many grids, and its checksum. */
eos_status eos_prepare_begin(eos_block *block, size_t count, const int32_t *ids);
eos_status eos_prepare_finish(eos_block *block);

/* Refuses a material that has a variable in other units than the first material. */
eos_status eos_match_units(const char *name, const char *own, const char *first);

/* One field as it is stored, before it is laid out: in the table's order, with NaN for holes. All
 * that is per axis is by the table's axes, not by directions, so that every plan has the same
 * slopes. */
typedef struct eos_field_grid {
    size_t rank, node_count;
    size_t counts[EOS_MAX_RANK], strides[EOS_MAX_RANK]; /* 1 and 0 past the rank */
    const double *factors[EOS_MAX_RANK];                /* pairs, from axis.c */
    /* planes[0] holds the values, and planes[k] the slopes along the axes whose bits are in k. */
    double *planes[1 << EOS_MAX_RANK];
} eos_field_grid;

/* values.c: stores the question's fields, unless its owner has, and points its grid and sources at
 * them. */
eos_status eos_prepare_values(eos_question *question, bool for_gpu, eos_block *block);

/* slopes.c: fills the planes after the first. */
eos_status eos_prepare_slopes(const eos_field_grid *field);

/* seams.c: the same for the question's field at this index, with the two nodes of a seam taken as
 * one wherever the field does not jump between them. */
eos_status eos_prepare_joined_slopes(const eos_question *question, size_t index,
                                     const eos_field_grid *field);

/* guide.c: builds an inverse's guide to its key, in about `budget` entries at most. */
eos_status eos_prepare_guide(eos_question *question, const eos_field_grid *key, size_t budget,
                             eos_block *block);

/* Appends what eos_plan_log gives, which follows the names of the inputs and outputs. */
eos_status eos_prepare_log_text(eos_block *block, const eos_question *question);

#endif
