/* What a column's title says: "Press (GPa)", "rho,kg/m3", "T/K", "log10(P [bar])".
 *
 * The column's own number, as in "2:T", "[2]=T" or "(2) T", is dropped. A column answers to its
 * whole title as well as its name, and titles that would share a name, as "P (ion)" and "P
 * (electron)" would, stay whole. If a file has both T and logT, the second stays as it is. */
#ifndef EOS_SRC_TEXT_TITLE_H
#define EOS_SRC_TEXT_TITLE_H

#include "text/span.h"

#include <eos/status.h>

typedef enum eos_logarithm { EOS_LOG_NONE, EOS_LOG_DECIMAL, EOS_LOG_NATURAL } eos_logarithm;

/* The strings are UTF-8 from malloc; all are NULL in a title that has not been set. */
typedef struct eos_title {
    char *text;           /* the whole title */
    char *stem;           /* without its units and its "log" */
    char *units;          /* may be "" */
    const char *standard; /* the stem's standard name, or NULL; static */
    eos_logarithm logarithm;
} eos_title;

/* Replaces a title. `units` comes from elsewhere, such as a row of units, and may be empty. */
eos_status eos_title_set(eos_title *title, eos_span text, eos_span units);
void eos_title_free(eos_title *title);

/* Whether text names a known quantity or states units, and so is surely a title. */
bool eos_title_is_telling(eos_span text);

/* Whether text is units in brackets, or recognised units that are no quantity's name. */
bool eos_title_is_units(eos_span text);

/* Whether a matrix's corner names both axes, as "rho \ T" and "T [K] / X [%]" do, and "T / K" and
 * "V/V0" do not. */
bool eos_title_split_pair(eos_span corner, eos_span *down, eos_span *across);

/* Whether a word is just "log", "log10", "ln" or the like. */
bool eos_title_is_logarithm(eos_span word);

/* Replaces logarithms with the values that they stand for. */
void eos_logarithm_undo(eos_logarithm logarithm, double *values, size_t count);

#endif
