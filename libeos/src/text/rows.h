/* Rows of numbers under optional titles, as people and programs save them, read in one pass.
 *
 * preamble.c finds the first row and with it the separator, header.c or journal.c the titles, and
 * rows.c reads the numbers. Messages name lines but not the file. */
#ifndef EOS_SRC_TEXT_ROWS_H
#define EOS_SRC_TEXT_ROWS_H

#include "text/cells.h"
#include "text/lines.h"
#include "text/title.h"

#define EOS_MAX_COLUMNS ((size_t)1 << 16)
#define EOS_MAX_REMARKS ((size_t)10000)
#define EOS_MAX_REMARK_BYTES ((size_t)64 << 20)

/* A line that was kept: everything above the first row, that row, and later comments. */
typedef struct eos_remark {
    const char *text; /* without a comment's marker; NULL where there is no such line */
    size_t line;
    bool is_comment;
    bool used; /* as titles, units or the first row */
} eos_remark;

typedef struct eos_column {
    eos_title title;
    bool ignored;         /* the caller's to set: the cells are not looked at */
    size_t offset, width; /* in a table of fixed widths */
    size_t text_line;     /* the first line where the cell was no number, or 0 */
    eos_excerpt text;
} eos_column;

typedef struct eos_rows {
    eos_lines lines;
    size_t width; /* columns; 0 if the file has neither rows nor titles */
    eos_column *columns;
    char separator; /* 0 for fixed widths */

    double *values; /* the current row; NaN for what is not a number */
    size_t line;
    bool at_end;
    bool has_text; /* some column's text_line is set */

    size_t remark_count;
    eos_remark *remarks;
    eos_remark titles; /* the line that the titles came from */
    eos_remark misfit; /* without titles: a line that seems to hold too few or too many */
    eos_remark stray;  /* a line of numbers above the first row that does not match the rows */

    /* The rest is private. */
    eos_remark first; /* the first row, until it has been read */
    size_t required;  /* cells that every row must have */
    size_t remark_bytes;
    char mark; /* the decimal mark, once one has been seen */
    size_t mark_line;
    bool mark_in_doubt; /* every comma so far could be one between thousands */
    eos_excerpt mark_example;
} eos_rows;

/* Reads as far as the first row; a NULL path is standard input. For a table it looks at the second
 * row too, so that a line of sizes is not taken for the first. Close it after a failure too. */
eos_status eos_rows_open(eos_rows *rows, const char *path, const eos_limits *limits,
                         bool for_table);
void eos_rows_close(eos_rows *rows);

/* Reads the next row, or sets at_end. Unless `wait`, it sets line to 0 instead of waiting for a
 * pipe. Text among the cells is no error here, but is recorded in the column. */
eos_status eos_rows_next(eos_rows *rows, bool wait);

/* Refuses the rows read so far if their commas may be decimal marks or part the thousands. */
eos_status eos_rows_check_marks(const eos_rows *rows);

/* Errors for what the caller finds that it cannot accept. */
eos_status eos_rows_fail_text(const eos_rows *rows, size_t column);
eos_status eos_rows_fail_stray(const eos_rows *rows);
eos_status eos_rows_fail_misfit(const eos_rows *rows);

/* Shared by the files named above. */
eos_status eos_rows_remember(eos_rows *rows, eos_span text, bool is_comment);
eos_status eos_rows_set_width(eos_rows *rows, size_t width);
eos_status eos_rows_read_header(eos_rows *rows);
eos_status eos_rows_read_journal(eos_rows *rows);

#endif
