/* The inside of a table, and the steps by which readers build one:
 * begin, add every axis, add fields and notes, finish. After a failed step, destroy the table. */
#ifndef EOS_SRC_TABLE_H
#define EOS_SRC_TABLE_H

#include "name_map.h"
#include "names.h"
#include "size_limits.h"

#include <eos/table.h>

#include <stdbool.h>

/* Keys of the notes that the library itself reads or writes. */
#define EOS_NOTE_SOURCE "source"
#define EOS_NOTE_FORMAT "format"
#define EOS_NOTE_MATERIAL "material"           /* its number, where the format has one */
#define EOS_NOTE_NOTICE "notice"               /* something that tools tell the user; may repeat */
#define EOS_NOTE_REPAIR "repair"               /* the record of eos_table_repair; may repeat */
#define EOS_NOTE_PARTICLE_MASS "particle_mass" /* in kg: rho = particle_mass * (nb or n) */

/* Every string and array of values is owned by the table and comes from malloc. */
struct eos_table {
    size_t rank;
    eos_variable axes[EOS_MAX_RANK];
    size_t strides[EOS_MAX_RANK];
    size_t node_count;
    int order;
    size_t field_count;
    eos_variable *fields;
    eos_name_map field_numbers; /* a short cut: empty in a table that is put together by hand */
    size_t note_count;
    eos_note *notes;
    eos_limits limits;                    /* on building it */
    double end_rounding[EOS_MAX_RANK][2]; /* what a change of units left in each axis's two ends */
    double field_rounding;                /* and in the fields' values, relative to their size */
    const eos_table *untrimmed; /* of a copy without its end seams: the table whose range it has */
};

/* The table has the highest limits, until the caller sets others. */
eos_status eos_table_begin(eos_table **table, int order);

/* Refuses a table that would pass its limits with this many more fields. Adding a field does so
 * too; call this first to refuse before any is allocated or read. */
eos_status eos_table_expect_fields(const eos_table *table, size_t count);

/* Copies an axis, rising or falling. An axis of one node becomes an eos_lone_axis.
 * A name is kept as it is: a reader passes the standard name, and the file's own as the title. */
eos_status eos_table_add_axis(eos_table *table, const eos_variable *axis);

/* Adds a field of node_count values. They are copied from field->values, or, if that is NULL, left
 * unset for the caller to write through *values, in the order of the axes as they were added. */
eos_status eos_table_add_field(eos_table *table, const eos_variable *field, double **values);

eos_status eos_table_add_note(eos_table *table, const char *key, const char *text);

/* Frees the strings of a note that is being taken out of its table. */
void eos_note_free(const eos_note *note);

/* Gives a field a name that is not in use. It still answers to its old one, as its title. */
eos_status eos_table_rename_field(eos_table *table, size_t index, const char *name);

/* Leaves only the named fields, in that order. Axes may be among the names. */
eos_status eos_table_keep_fields(eos_table *table, const eos_name_list *names);

/* Checks that the table is whole, and turns falling axes round. */
eos_status eos_table_finish(eos_table *table);

/* The text of the first note with this key, or NULL. */
const char *eos_table_note_text(const eos_table *table, const char *key);

/* The number with which that note begins, or NaN. */
double eos_table_note_number(const eos_table *table, const char *key);

/* As eos_table_find, but gives NULL for an unknown name and sets no message. */
const eos_variable *eos_table_lookup(const eos_table *table, const char *name);

/* An axis of one node, which the table holds as a note. */
typedef struct eos_lone_axis {
    const char *name, *units;
    double value;
} eos_lone_axis;

eos_status eos_table_add_lone_axis(eos_table *table, const eos_lone_axis *axis);

/* Whether the note at this index is such an axis; and which note a name finds, if it finds one. */
bool eos_table_lone_axis(const eos_table *table, size_t note, eos_lone_axis *axis);
bool eos_table_find_lone_axis(const eos_table *table, const char *name, size_t *note);

/* Gives it another value and units. */
eos_status eos_table_set_lone_axis(eos_table *table, size_t note, const eos_lone_axis *axis);

/* Appends "axes: ...; fields: ..." to the current message. */
void eos_table_append_names(const eos_table *table);

/* Which axis a variable of this table is, or -1 for a field. */
int eos_table_axis_index(const eos_table *table, const eos_variable *variable);

/* Creates a table from a caller's data. The filler adds the axes and fields. */
typedef eos_status eos_table_filler(eos_table *table, const eos_table_data *data);
eos_status eos_table_make(eos_table **table, const eos_table_data *data, eos_table_filler *filler);

#endif
