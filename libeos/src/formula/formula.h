/* Formulas, from their text to what detail/model/formula.h evaluates.
 *
 * A formula is an ordinary table of samples with a note that holds its text. Whatever reads values
 * sees the samples; a plan sees the note, and evaluates the formula itself. */
#ifndef EOS_SRC_FORMULA_H
#define EOS_SRC_FORMULA_H

#include "table.h"

#include <eos/detail/model/formula.h>

#define EOS_FORMULA_PREFIX "formula:"
#define EOS_NOTE_FORMULA "libeos_formula"

typedef struct eos_formula {
    eos_detail_formula constants;
    eos_detail_fit_piece isentrope[EOS_DETAIL_FIT_MOST_PIECES];
    double ranges[2][2]; /* of rho and T, in SI units, for the samples */
} eos_formula;

/* The SI values of a table's units. */
typedef struct eos_formula_units {
    double rho, T, P, e;
} eos_formula_units;

/* parameters.c: reads "NAME,PARAMETER=VALUE,...", for a table in these units. */
eos_status eos_formula_parse(eos_formula *formula, const char *text,
                             const eos_formula_units *units);

/* isentrope.c: fits the isentrope through (rho0, 0), if the formula has one. */
eos_status eos_formula_fit(eos_formula *formula);

/* samples.c: the table that stands for a formula. After a failure, the caller destroys it. */
eos_status eos_formula_make_table(eos_table **table, const char *text, const eos_limits *limits);

/* The formula of a table that has the note. It fails if the table has been changed so that its
 * samples are no longer the formula's. */
eos_status eos_formula_read(eos_formula *formula, const eos_table *table);

/* The member of a state that a variable of such a table is, or EOS_DETAIL_MEMBERS. */
uint32_t eos_formula_member(const eos_variable *variable);

static inline bool eos_table_is_formula(const eos_table *table) {
    return eos_table_note_text(table, EOS_NOTE_FORMULA) != NULL;
}

#endif
