/* Reading the rows. A plain row is read in one sweep; any other is cut into cells. */
#include "text/rows.h"

#include "text/number.h"
#include "text/touching.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static inline const char *skip_spaces(const char *at) {
    while (*at == ' ')
        at++;
    return at;
}

/* Passes over a cell that needs no second look, or gives NULL. */
static const char *skip_ignored(const char *at, const char *end, char separator) {
    const char *begin = at;
    for (; at < end && *at != separator && !eos_char_is_blank(*at); at++)
        if (*at == '"' || *at == '#' || *at == '!' || *at == '%' || *at == '/' || *at == '`')
            return NULL;
    return at > begin ? at : NULL;
}

/* The line ends with a NUL, which stops every loop. */
static bool read_plain(eos_rows *rows, eos_span line) {
    const char separator = rows->separator, mark = (char)(rows->mark ? rows->mark : '.');
    if (!separator || mark == separator || rows->mark_in_doubt)
        return false;
    const char *at = line.begin;
    for (size_t i = 0; i < rows->width; i++) {
        const char *before = at;
        at = skip_spaces(at);
        while (*at == '\t' && separator == ' ')
            at = skip_spaces(at + 1);
        if (i > 0 && separator != ' ') {
            if (*at != separator)
                return false;
            at = skip_spaces(at + 1);
        } else if (i > 0 && at == before) {
            return false;
        }
        if (i >= rows->required && at == line.end)
            rows->values[i] = (double)NAN;
        else if (rows->columns[i].ignored)
            at = skip_ignored(at, line.end, separator);
        else if (rows->columns[i].text_line && *at >= 'A' &&
                 !eos_number_read(at, line.end, mark, &rows->values[i])) {
            rows->values[i] = (double)NAN; /* one more word in a column of words */
            at = skip_ignored(at, line.end, separator);
        } else
            at = eos_number_read(at, line.end + EOS_LINE_PADDING, mark, &rows->values[i]);
        if (!at)
            return false;
    }
    /* The first decimal mark has to be recorded. */
    return eos_skip_blanks(at, line.end) == line.end &&
           (rows->mark || !memchr(line.begin, '.', eos_span_length(line)));
}

static eos_status read_cell(eos_rows *rows, size_t index, eos_span text) {
    eos_column *column = &rows->columns[index];
    if (column->ignored)
        return EOS_SUCCESS;
    const eos_cell cell = eos_cell_read(text);
    rows->values[index] = cell.value;
    if (column->is_optional)
        return EOS_SUCCESS;
    if (cell.kind == EOS_CELL_TEXT && !column->text_line) {
        column->text_line = rows->line;
        column->text = eos_span_excerpt(text);
        rows->has_text = true;
    }
    if (cell.is_error && !*rows->error_notice.text)
        snprintf(rows->error_notice.text, sizeof rows->error_notice.text,
                 "line %zu: \"%.20s\" in column %zu is a spreadsheet's error; it and any others "
                 "were taken as missing values",
                 rows->line, eos_span_excerpt(text).text, index + 1);
    return cell.mark ? eos_rows_note_mark(rows, rows->line, cell.mark, text) : EOS_SUCCESS;
}

static eos_status read_fixed(eos_rows *rows, eos_span line) {
    size_t done = 0;
    for (size_t i = 0; i < rows->width; i++) {
        const eos_column *column = &rows->columns[i];
        const eos_span text = eos_span_cut(line, column->offset, column->width);
        const bool last = i + 1 == rows->width;
        if (!eos_span_is_blank(eos_span_cut(line, done, column->offset - done)) ||
            (last && !eos_span_is_blank((eos_span){text.end, line.end})))
            return EOS_FAIL_LINE(
                &rows->lines, "%s is not in bytes %zu-%zu, where the header puts it",
                column->title.text, column->offset + 1, column->offset + column->width);
        EOS_TRY(read_cell(rows, i, eos_span_trim(text)));
        done = column->offset + column->width;
    }
    return EOS_SUCCESS;
}

/* Counts the cells without reading them; *extent leaves out the empty ones at the end. */
static size_t count_cells(eos_span line, char separator, size_t *extent) {
    eos_cutter cutter = {.rest = line, .separator = separator};
    size_t cells = *extent = 0;
    for (eos_span text; eos_cell_next(&cutter, &text);) {
        cells++;
        if (text.begin < text.end)
            *extent = cells;
    }
    return cells;
}

static eos_status read_cells(eos_rows *rows, eos_span line) {
    if (!rows->separator)
        return read_fixed(rows, line);
    eos_rows_note_summary(rows, line);
    size_t extent, words, cells = count_cells(line, rows->separator, &extent);
    if (cells < rows->required && rows->separator == ' ') {
        EOS_TRY(eos_touching_part(&rows->parted, line));
        line = rows->parted ? eos_span_of(rows->parted) : line;
        if (rows->parted && read_plain(rows, line))
            return EOS_SUCCESS;
        cells = count_cells(line, ' ', &extent);
    }
    eos_cutter cutter = {.rest = line, .separator = rows->separator};
    if (cells < rows->required || extent > rows->width) {
        if (rows->separator != '\t' || count_cells(line, ' ', &words) != rows->required)
            return eos_rows_fail_count(rows, line, cells);
        cutter.separator = ' ';
    }
    for (size_t i = 0; i < rows->width; i++) {
        eos_span text;
        EOS_TRY(read_cell(rows, i, eos_cell_next(&cutter, &text) ? text : eos_span_of("")));
    }
    return EOS_SUCCESS;
}

/* Files that were joined repeat their titles. */
static bool is_title_again(const eos_rows *rows, eos_span line) {
    if (eos_span_starts_with(line, "\xEF\xBB\xBF"))
        line.begin += 3;
    return rows->titles.text && eos_span_equals(line, rows->titles.text);
}

static eos_status give_empty_point(eos_rows *rows) {
    for (size_t i = 0; i < rows->width; i++)
        rows->values[i] = (double)NAN;
    return EOS_SUCCESS;
}

/* Past a limit, comments among the rows are passed over. Those that hold a note of libeos change
 * results, so they may not be. */
static eos_status remember_comment(eos_rows *rows, eos_span line) {
    if (rows->remark_count < EOS_MAX_REMARKS && rows->remark_bytes < ((size_t)1 << 20))
        return eos_rows_remember(rows, line, true);
    if (!rows->for_table || !eos_span_starts_with(eos_span_trim(line), "libeos_"))
        return EOS_SUCCESS;
    if (rows->remark_count >= 10 * EOS_MAX_REMARKS || rows->remark_bytes > EOS_MAX_REMARK_BYTES)
        return EOS_FAIL_LINE(&rows->lines,
                             "the comments hold too many notes; HDF5 has room for more");
    return eos_rows_remember(rows, line, true);
}

eos_status eos_rows_next(eos_rows *rows, bool wait) {
    if (rows->first.text && !rows->first_is_read) {
        rows->first_is_read = true;
        rows->line = rows->first.line;
        return read_cells(rows, eos_span_of(rows->first.text));
    }
    if (rows->empty_below > 0) {
        rows->empty_below--;
        return give_empty_point(rows);
    }
    while (!rows->at_end && (wait || eos_lines_ready(&rows->lines))) {
        EOS_TRY(eos_lines_next(&rows->lines));
        eos_span line = rows->lines.line;
        rows->line = rows->lines.number;
        rows->at_end = rows->lines.at_end;
        if (rows->at_end)
            break;
        if (read_plain(rows, line)) {
            rows->summary.rows = 0;
            return EOS_SUCCESS;
        }
        const eos_line_kind kind = eos_line_classify(&line);
        if (kind == EOS_LINE_EMPTY && !rows->for_table &&
            eos_rows_is_empty_point(rows, rows->lines.line))
            return give_empty_point(rows);
        if (kind == EOS_LINE_EMPTY || is_title_again(rows, line))
            continue;
        if (kind == EOS_LINE_CONTENT)
            return read_cells(rows, line);
        EOS_TRY(remember_comment(rows, line));
    }
    rows->line = 0;
    return EOS_SUCCESS;
}
