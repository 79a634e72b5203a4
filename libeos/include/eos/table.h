/* Tables: one to three axes, named fields on their grid, units and notes.
 *
 * A table never changes, so any number of threads may read it. Every pointer that a function here
 * returns belongs to the table and lasts until eos_table_destroy. */
#ifndef EOS_TABLE_H
#define EOS_TABLE_H

#include "status.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define EOS_MAX_RANK 3

typedef struct eos_table eos_table;

/* Bits of eos_variable.traits. */
enum {
    EOS_TRAIT_LOG = 1,    /* interpolated in its logarithm unless a plan says otherwise */
    EOS_TRAIT_INTEGER = 2 /* a field of labels, such as a phase: never blended */
};

/* An axis or a field. Values are always physical, never logarithms. */
typedef struct eos_variable {
    const char *name;     /* NULL: x, y, z for axes; f, f2, f3 ... for fields */
    const char *units;    /* NULL or "": not stated */
    const double *values; /* in a field, a value that is not finite is a hole */
    size_t count;         /* of values; may be 0 for a field, meaning one for each node */
    uint32_t traits;
    double shift;      /* fields only: the logarithm taken is that of value + shift */
    const char *title; /* a second name, such as the column's title in a file; may be NULL */
} eos_variable;

/* Provenance, comments and material data. */
typedef struct eos_note {
    const char *key;
    const char *text;
} eos_note;

/* How the values of a field are ordered. */
enum {
    EOS_ORDER_C = 0,      /* the last axis varies fastest */
    EOS_ORDER_FORTRAN = 1 /* the first axis varies fastest */
};

/* What a table is made from. Start from EOS_TABLE_DATA_INIT. */
typedef struct eos_table_data {
    size_t size;
    size_t axis_count;
    const eos_variable *axes;
    size_t field_count;
    const eos_variable *fields;
    size_t note_count;
    const eos_note *notes;
    int order;
} eos_table_data;

#define EOS_TABLE_DATA_INIT                                                                        \
    { sizeof(eos_table_data), 0, NULL, 0, NULL, 0, NULL, EOS_ORDER_C }

/* Makes a table from axes and the fields on their grid; everything is copied. Axes must rise or
 * fall strictly, and are stored rising. An axis of one node becomes a note. A name that is a known
 * title, such as "Temp (K)", answers to its short name too. The caller destroys the table. On
 * failure *table is NULL. */
EOS_API eos_status eos_table_create(eos_table **table, const eos_table_data *data);

/* As eos_table_create, from points in any order: every axis and field holds one value for each
 * point. Nodes that no point names are holes. A point may repeat only with the same values, and
 * points that do not lie on a grid are refused. */
EOS_API eos_status eos_table_create_from_points(eos_table **table, const eos_table_data *data);

/* Frees a table; NULL is allowed. Plans made from it stay valid. */
EOS_API void eos_table_destroy(eos_table *table);

/* The numbers of axes, fields and notes. */
EOS_API size_t eos_table_rank(const eos_table *table);
EOS_API size_t eos_table_field_count(const eos_table *table);
EOS_API size_t eos_table_note_count(const eos_table *table);

/* These give NULL past the end. Their strings are never NULL. */
EOS_API const eos_variable *eos_table_axis(const eos_table *table, size_t index);
EOS_API const eos_variable *eos_table_field(const eos_table *table, size_t index);
EOS_API const eos_note *eos_table_note(const eos_table *table, size_t index);

/* The distance, in values, between neighbours along an axis: a field's value at node (i, j) is
 * values[i * stride(0) + j * stride(1)]. */
EOS_API size_t eos_table_stride(const eos_table *table, size_t axis);

/* Finds an axis or field by its name, its title or a usual spelling, so that "P", "pressure" and
 * "Press (GPa)" may all find one field. The error for an unknown or ambiguous name lists what the
 * table has. */
EOS_API eos_status eos_table_find(const eos_table *table, const char *name,
                                  const eos_variable **variable);

/* The least and greatest value of an axis, or of a field apart from its holes, in the table's
 * units. Both are NaN for a field that is all holes. */
EOS_API eos_status eos_table_range(const eos_table *table, const char *name, double *least,
                                   double *greatest);

#ifdef __cplusplus
}
#endif
#endif
