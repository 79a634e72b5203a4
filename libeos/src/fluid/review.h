/* Whether the notes on a table's phases can be read, and still belong to its numbers. */
#ifndef EOS_SRC_FLUID_REVIEW_H
#define EOS_SRC_FLUID_REVIEW_H

#include "table.h"
#include "units/units.h"

/* Of rho, T, P, e, s and cs. The factor is NaN where there are no known units. */
typedef struct eos_phase_units {
    eos_unit of[6];
} eos_phase_units;

eos_phase_units eos_phase_units_of(const eos_table *table);

/* Fails on a malformed note. Notes that the table has outgrown, since its units have been restated
 * or its values edited, are replaced by a notice. docs/hdf5-format.md lists the cases. as_read is
 * NULL unless the table comes from a file. */
eos_status eos_phase_notes_review(eos_table *table, const eos_phase_units *as_read);

#endif
