/* The decimal mark of the rows, and whether it may stand between thousands instead.
 *
 * Points and commas as decimal marks in one file are refused. So are commas that could all stand
 * between thousands, as in 1,000, unless semicolons separate the cells. Between semicolons, points
 * that all could are decimal marks, with a notice. */
#include "text/rows.h"

#include <stdio.h>

static bool could_be_thousands(eos_span number, char mark) {
    number.begin += *number.begin == '-' || *number.begin == '+';
    const size_t length = eos_span_length(number);
    return length >= 5 && length <= 7 && *number.begin != '0' && number.end[-4] == mark &&
           eos_char_is_digit(number.end[-3]) && eos_char_is_digit(number.end[-2]);
}

eos_status eos_rows_note_mark(eos_rows *rows, size_t line, char mark, eos_span text) {
    if (!rows->mark) {
        rows->mark = mark;
        rows->mark_line = line;
        rows->mark_example = eos_span_excerpt(text);
        /* Semicolons are what spreadsheets write where the comma is the decimal mark. */
        rows->mark_in_doubt = mark == (rows->separator == ';' ? '.' : ',');
    }
    if (mark != rows->mark)
        return EOS_FAIL(
            EOS_ERROR_FORMAT,
            "line %zu: \"%s\" has a %s, but \"%s\" on line %zu has a %s; use one decimal "
            "mark, and none between thousands",
            line, eos_span_excerpt(text).text, mark == ',' ? "comma" : "point",
            rows->mark_example.text, rows->mark_line, mark == ',' ? "point" : "comma");
    rows->mark_in_doubt = rows->mark_in_doubt && could_be_thousands(text, mark);
    return EOS_SUCCESS;
}

bool eos_rows_commas_are_in_doubt(const eos_rows *rows) {
    return rows->mark_in_doubt && rows->mark == ',';
}

eos_status eos_rows_check_commas(const eos_rows *rows) {
    if (!eos_rows_commas_are_in_doubt(rows))
        return EOS_SUCCESS;
    return EOS_FAIL(
        EOS_ERROR_FORMAT,
        "line %zu: the comma in \"%s\" may be a decimal mark or stand between thousands; "
        "write decimal points, and nothing between thousands",
        rows->mark_line, rows->mark_example.text);
}

eos_notice eos_rows_check_points(const eos_rows *rows) {
    eos_notice notice = {""};
    if (rows->mark_in_doubt && rows->mark == '.')
        snprintf(notice.text, sizeof notice.text,
                 "line %zu: the point in \"%.12s\" was taken as a decimal mark, but every point in "
                 "the file could stand between thousands; if so, remove them",
                 rows->mark_line, rows->mark_example.text);
    return notice;
}
