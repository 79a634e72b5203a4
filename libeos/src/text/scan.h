/* Runs of numbers that continue from line to line. `what` names them in messages: "the densities".
 *
 * The free-format functions take from lines->rest and move on when it is used up. eos_lines_next
 * sets it to the whole line, so call eos_scan_skip_line after handling a line by other means. */
#ifndef EOS_SRC_TEXT_SCAN_H
#define EOS_SRC_TEXT_SCAN_H

#include "text/lines.h"
#include "text/number.h"

static inline void eos_scan_skip_line(eos_lines *lines) {
    lines->rest.begin = lines->rest.end;
}

/* Moves lines->rest to the next character that is not blank, or sets lines->at_end. */
eos_status eos_scan_skip_blanks(eos_lines *lines);

/* Reads `count` numbers separated by blanks or line ends. NULL values checks and drops them. */
eos_status eos_scan_numbers(eos_lines *lines, double *values, size_t count, const char *what);

/* Reads a whole number from least to greatest, which may be written as 8.3E+01. */
eos_status eos_scan_count(eos_lines *lines, size_t *count, size_t least, size_t greatest,
                          const char *what);

/* Reads `count` numbers of `width` bytes each, which may touch, with `per_line` on a full line.
 * It continues in the current line if lines->rest starts at one of its fields, and ignores what
 * follows a line's last field. NULL values checks and drops them. */
eos_status eos_scan_fixed(eos_lines *lines, double *values, size_t count, size_t width,
                          size_t per_line, const char *what);

#endif
