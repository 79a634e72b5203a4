/* Numbers with no blank between them, as fixed-width Fortran writes "10.0-1.5".
 *
 * They part at a sign that cannot start an exponent, so "2.5-101" is one number. A word stays whole
 * if the titles count it as one column. */
#ifndef EOS_SRC_TEXT_TOUCHING_H
#define EOS_SRC_TEXT_TOUCHING_H

#include "text/span.h"

#include <eos/status.h>

/* Frees *parted, and sets it to a copy of the line with a blank before each sign that can only
 * start another number, or to NULL if there is none. EOS_LINE_PADDING bytes follow the copy. */
eos_status eos_touching_part(char **parted, eos_span line);

/* Adds to the error message if two numbers may touch in the line. Returns whether it did. */
bool eos_touching_explain(eos_span line);

#endif
