/* Opening the table that a command line names. */
#ifndef EOS_TOOLS_TABLES_H
#define EOS_TOOLS_TABLES_H

#include "common/cli.h"

#include <limits.h>

/* Gives `name` itself if that exists or has a slash. Otherwise it looks for NAME, NAME.csv and
 * NAME.h5 in the folders of $EOS_TABLES, then among the bundled tables. Returns an exit status. */
int cli_table_locate(char path[PATH_MAX], const char *name);

/* Writes a table's notices on standard error. */
void cli_table_report(const eos_table *table, const char *name);

/* Locates, opens and reports. Returns an exit status, having printed any error. */
int cli_table_open(eos_table **table, const char *name, const eos_open_options *options);

#endif
