/* Numbers such as -1e30, which a table's author wrote where there was no value.
 *
 * One is a round value of either sign, such as 1e30, 9.99e99 or the greatest float, that is at
 * least 1e9 and a million times all the others; or any value from 1e25 up that is 1e15 times all
 * the others. The gap must be much wider than the steps of the field and of the axes, so a field
 * that climbs through many decades has none. In a field with no other negative value, -999, -9999,
 * -99999 and round values from -1e20 down count too. */
#ifndef EOS_SRC_CHECK_PLACEHOLDERS_H
#define EOS_SRC_CHECK_PLACEHOLDERS_H

#include "table.h"

enum { EOS_MOST_PLACEHOLDERS = 7 };

/* Gives the values of a field that are all but certainly placeholders, and returns how many. The
 * finding fill-values also has those that are merely likely. */
size_t eos_placeholders_find(double values[EOS_MOST_PLACEHOLDERS], const eos_table *table,
                             const eos_variable *field);

/* Whether people type this number, or libraries write it, for "no value": one digit or only nines
 * before a power of ten, or the end of a type's range. */
bool eos_number_is_round(double value);

bool eos_number_is_negative_nines(double value);

#endif
