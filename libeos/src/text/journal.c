/* The header of a journal's machine-readable table (AAS, CDS). After the line "Byte-by-byte
 * Description" come, each followed by a rule: nothing; headings; one line for each column, such as
 * "1- 12 E12.6 g/cm3 rho Density"; and perhaps notes. Units in square brackets mean a logarithm. */
#include "text/rows.h"

#include "text/number.h"

static bool is_rule(eos_span line) {
    return eos_span_starts_with(line, "-----") || eos_span_starts_with(line, "=====");
}

static bool take_byte(eos_span *rest, int64_t *byte) {
    const char *begin = eos_skip_blanks(rest->begin, rest->end), *at = begin;
    while (at < rest->end && eos_char_is_digit(*at))
        at++;
    rest->begin = at;
    return eos_span_integer((eos_span){begin, at}, byte);
}

static bool is_format(eos_span word) {
    return eos_span_length(word) >= 2 && eos_char_is_digit(word.begin[1]) &&
           (*word.begin == 'A' || *word.begin == 'I' || *word.begin == 'F' || *word.begin == 'E');
}

/* A line that describes no column continues the explanation above it. */
static eos_status read_description(eos_rows *rows) {
    eos_span rest = rows->lines.line, format, units, label;
    int64_t first, last;
    if (!take_byte(&rest, &first))
        return EOS_SUCCESS;
    last = first;
    rest = eos_span_trim(rest);
    if (eos_span_starts_with(rest, "-")) {
        rest.begin++;
        if (!take_byte(&rest, &last))
            return EOS_SUCCESS;
    }
    if (!eos_span_next_word(&rest, &format) || !is_format(format) ||
        !eos_span_next_word(&rest, &units) || !eos_span_next_word(&rest, &label))
        return EOS_SUCCESS;
    const eos_column *previous = rows->width ? &rows->columns[rows->width - 1] : NULL;
    if (first <= (int64_t)(previous ? previous->offset + previous->width : 0) || last < first ||
        last > (int64_t)EOS_MAX_LINE_BYTES)
        return EOS_FAIL_LINE(&rows->lines, "the bytes of %s are out of order",
                             eos_span_excerpt(label).text);

    EOS_TRY(eos_rows_set_width(rows, rows->width + 1));
    eos_column *column = &rows->columns[rows->width - 1];
    column->offset = (size_t)first - 1;
    column->width = (size_t)(last - first) + 1;
    const bool logarithm = *units.begin == '[';
    if (eos_span_equals(units, "---") || eos_span_equals(units, "[---]"))
        units.end = units.begin;
    EOS_TRY(eos_title_set(&column->title, label, units));
    if (logarithm && column->title.logarithm == EOS_LOG_NONE)
        column->title.logarithm = EOS_LOG_DECIMAL;
    return EOS_SUCCESS;
}

static eos_status skip_notes(eos_rows *rows) {
    eos_lines *lines = &rows->lines;
    for (bool in_note = false;;) {
        EOS_TRY(eos_lines_require(lines, "the rows of the table"));
        if (eos_span_is_blank(lines->line))
            continue;
        in_note = !is_rule(lines->line) && (in_note || eos_span_starts_with(lines->line, "Note"));
        if (in_note && rows->remark_count < EOS_MAX_REMARKS &&
            rows->remark_bytes < EOS_MAX_REMARK_BYTES)
            EOS_TRY(eos_rows_remember(rows, lines->line, true));
        if (!in_note && !is_rule(lines->line)) {
            eos_lines_hold(lines);
            return EOS_SUCCESS;
        }
    }
}

eos_status eos_rows_read_journal(eos_rows *rows) {
    rows->titles = (eos_remark){.text = "", .line = rows->lines.number};
    do {
        EOS_TRY(eos_lines_require(&rows->lines, "the end of the description of its columns"));
        EOS_TRY(read_description(rows));
    } while (rows->width == 0 || !is_rule(rows->lines.line));
    rows->required = rows->width;
    return skip_notes(rows);
}
