/* Changes that eos-convert makes to a table. Each replaces *table with a changed copy, or leaves it
 * as it is after a failure, and returns an exit status, having printed any error. */
#ifndef EOS_TOOLS_CONVERT_EDIT_H
#define EOS_TOOLS_CONVERT_EDIT_H

#include "common/cli.h"

/* Keeps the cells that cover each range: "AXIS=LOW:HIGH,...", where either end may be left out. */
int edit_crop(eos_table **table, const char *option);

/* The kinds of eos_table_repair. Says how many values each changed. */
int edit_repair(eos_table **table, const char *option);

/* "OLD=NEW,...". */
int edit_rename(eos_table **table, const char *option);

/* Makes this the only note with its key. */
int edit_set_note(eos_table **table, const char *key, const char *text);

#endif
