/* The notes in which a table keeps its phases. Their numbers are in SI units, a row to a line, so
 * they stay true when the table is converted, cut or saved. */
#ifndef EOS_SRC_FLUID_NOTES_H
#define EOS_SRC_FLUID_NOTES_H

#include "table.h"

#define EOS_NOTE_PHASES "libeos_phases"         /* the default of the option */
#define EOS_NOTE_SATURATION "libeos_saturation" /* T, P, and the vapour's and liquid's density */
#define EOS_NOTE_METASTABLE "libeos_metastable" /* rho, T, P, e, s and cs of a single phase */

#define EOS_PHASE_NOTES                                                                            \
    { EOS_NOTE_PHASES, EOS_NOTE_SATURATION, EOS_NOTE_METASTABLE, NULL }

enum { EOS_CURVE_T, EOS_CURVE_P, EOS_CURVE_VAPOUR, EOS_CURVE_LIQUID, EOS_CURVE_COLUMNS };

/* Rows in the table's own units. The caller frees `values`, also after a failure. */
typedef struct eos_note_rows {
    size_t count;
    double *values;
} eos_note_rows;

/* Reads a note, if there is one, whose columns are the variables with these names. The column of a
 * variable that the table lacks is NaN. */
eos_status eos_note_rows_read(eos_note_rows *rows, const eos_table *table, const char *key,
                              const char *const *names, size_t width);

/* Finds the node of an axis that a note means by x. origin is where the axis's quantity is 0. */
bool eos_note_find_node(const eos_variable *axis, double origin, double x, size_t *node);

/* The stored saturation curve, with T rising and P positive; no rows if there is none. */
eos_status eos_curve_read(eos_note_rows *curve, const eos_table *table);

/* ln P at this T, smoothly, and the two densities roughly. Returns false above the curve's end. */
bool eos_curve_at(const eos_note_rows *curve, double absolute_zero, double T, double *ln_P,
                  double *vapour, double *liquid);

/* Adds the note for a curve whose columns are arrays, with the SI value of each one's unit. */
eos_status eos_curve_write(eos_table *table, size_t count, const double *const *columns,
                           const double *units);

#endif
