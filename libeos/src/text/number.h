/* Numbers from text: correctly rounded, and the same in every locale.
 *
 * Beside C's decimal forms, these are Fortran's 1.5D+03, 1.5Q+03 and 2.5-101 (a point, then a sign
 * and exactly three digits); inf and infinity; and, for NaN, nan, nan(ind), undefined, NA, N/A,
 * #N/A and null, all in any letter case. A number too large for a double is infinite. */
#ifndef EOS_SRC_TEXT_NUMBER_H
#define EOS_SRC_TEXT_NUMBER_H

#include "text/span.h"

#include <stdint.h>

/* Reads the number that starts exactly at `at`, with `point` ('.' or ',') as its decimal mark.
 * Returns where it ends, or NULL if none starts there. The caller checks what follows. */
const char *eos_number_read(const char *at, const char *end, char point, double *value);

/* Whether the whole span, apart from blanks around it, is one number with a decimal point. */
bool eos_span_number(eos_span span, double *value);

/* Whether the whole span, apart from blanks around it, is a sign and at most 18 digits. */
bool eos_span_integer(eos_span span, int64_t *value);

#endif
