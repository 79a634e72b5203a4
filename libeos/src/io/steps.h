/* Steps that the readers of the field's own formats share. */
#ifndef EOS_SRC_IO_STEPS_H
#define EOS_SRC_IO_STEPS_H

#include "io/reader.h"
#include "text/scan.h"

/* Adds a note of at most a few hundred bytes. */
eos_status eos_step_note(eos_table *table, const char *key, const char *format, ...) EOS_PRINTF(3);

/* Adds the note "VALUE UNITS"; units may be NULL. */
eos_status eos_step_note_number(eos_table *table, const char *key, double value, const char *units);

/* Adds a note from a file's own text, unless that is blank. */
eos_status eos_step_note_span(eos_table *table, const char *key, eos_span text);

/* Adds a field for the caller to fill if the request wants it, and otherwise gives NULL. A side
 * quantity whose units are NULL gives way, with a notice, to a conversion of the whole table. */
eos_status eos_step_field(eos_table *table, const eos_request *request, const eos_variable *field,
                          double **values);

/* Adds axis->count nodes at first + i * step. With `undo`, such as exp, those are logarithms. */
eos_status eos_step_even_axis(eos_table *table, const eos_variable *axis, double first, double step,
                              double (*undo)(double));

double eos_power_of_ten(double exponent);
bool eos_values_are_zero(const double *values, size_t count);

/* Refuses a header that announces more numbers than the file has room for. The count is a double
 * so that a product of sizes cannot wrap round. */
eos_status eos_step_check_room(const eos_lines *lines, double count);

/* Reads `count` free-format numbers into memory that the caller frees, after a failure too. */
eos_status eos_step_numbers(eos_lines *lines, double **values, size_t count, const char *what);

/* Fails with "the file ends after 3 of the 12 THINGS of WHAT". */
eos_status eos_step_fail_ended(const eos_lines *lines, size_t done, size_t count,
                               const char *things, const char *what);

/* Refuses more on the current line, or in the file, after `what`. */
eos_status eos_step_end_line(eos_lines *lines, const char *what);
eos_status eos_step_end_file(eos_lines *lines, const char *what);

/* Refuses more on the line that ends a row of `count` values, which began on `first_line`. */
eos_status eos_step_end_row(eos_lines *lines, size_t first_line, size_t count);

/* Refuses a file that was plainly cut inside its last number, and leaves a notice if it may be. */
eos_status eos_step_check_last_number(eos_table *table, const eos_lines *lines);

/* Checks the end of a free-format file, then finishes the table. */
eos_status eos_step_finish_text(eos_table *table, eos_lines *lines);

/* Runs a reader on the lines of the request's file. */
typedef eos_status eos_line_reader(eos_table **table, const eos_request *request, eos_lines *lines);
eos_status eos_step_read_lines(eos_table **table, const eos_request *request,
                               eos_line_reader *reader);

/* Takes the next line that is not empty off the front of a probe's text; empty past its end. */
eos_span eos_step_take_line(const char **text);

#endif
