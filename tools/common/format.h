/* Numbers and text for CSV. */
#ifndef EOS_TOOLS_FORMAT_H
#define EOS_TOOLS_FORMAT_H

#include <stdio.h>

/* Room that cli_format_number needs; the text itself has at most 24 characters. */
enum { CLI_NUMBER_SIZE = 48 };

/* Writes the shortest text that reads back to the same double, such as 300, 0.001, 1e-05, nan or
 * -inf, and a NUL. Returns its length. It fills a table as it goes, so use it from one thread. */
size_t cli_format_number(char *text, double value);

/* Writes one cell, "NAME" or "NAME (UNITS)"; units may be NULL. It is quoted where CSV needs that,
 * and an apostrophe goes before what a spreadsheet would take for a formula. */
void cli_write_cell(FILE *file, const char *name, const char *units);

#endif
