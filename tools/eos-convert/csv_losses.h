/* A CSV file has only titles and numbers, and is read by the rules for any column text.
 *
 * So it loses the notes (but those of a repair and of a saturation curve), an axis of one node, and
 * which variables are logarithmic or integer. On reading, logT becomes T, a name that is a number
 * is no title, and a curve whose first field is very rough needs --axes 1. */
#ifndef EOS_CONVERT_CSV_LOSSES_H
#define EOS_CONVERT_CSV_LOSSES_H

#include <eos/table.h>

/* Says whatever will not come back of a table that was saved at this path. */
void warn_of_csv(const eos_table *table, const char *path);

#endif
