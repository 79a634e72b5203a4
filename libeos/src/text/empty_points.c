/* Rows whose cells are all empty. A table skips them, but among points each needs its answer, so
 * that the later answers line up with their points.
 *
 * That includes a row of bare separators, and "" in a single column. Blank lines are no points, nor
 * are empty rows above the titles or under a heading, nor a row of dashes above the first
 * numbers. */
#include "text/rows.h"

#include <string.h>

/* A line of nothing but these and blanks counts under the first of them that it has. */
static const char bare_marks[EOS_BARE_KINDS + 1] = ",;|\"\t";

static char find_bare_mark(eos_span line) {
    for (const char *at = line.begin; at < line.end; at++)
        if (*at != ' ' && !memchr(bare_marks, *at, EOS_BARE_KINDS))
            return 0;
    const char *mark = bare_marks;
    while (*mark && !memchr(line.begin, *mark, eos_span_length(line)))
        mark++;
    return *mark;
}

static bool is_rows_own(const eos_rows *rows, char mark) {
    return mark && (mark == rows->separator || mark == '"');
}

void eos_rows_count_bare(eos_rows *rows, eos_span line) {
    const char mark = find_bare_mark(line);
    if (mark)
        rows->bare.lines[strchr(bare_marks, mark) - bare_marks]++;
}

bool eos_rows_is_empty_point(const eos_rows *rows, eos_span line) {
    if (!rows->separator)
        return false;
    if (!eos_span_find(line, "-"))
        return is_rows_own(rows, find_bare_mark(line));
    /* One dash is a gap, and more are a rule. */
    const eos_row_shape shape = eos_row_shape_with(line, rows->separator);
    return shape.texts == 0 && shape.cells >= rows->required && shape.extent <= rows->width &&
           !eos_span_find(line, "--");
}

/* A line with text only in columns that are ignored, such as a point's label. It may have passed
 * for a row of units, but no units stand above a label. */
static bool is_labelled_empty_point(const eos_rows *rows, const eos_remark *remark) {
    eos_cutter above = {.rest = eos_span_of(remark->text), .separator = rows->separator};
    eos_cutter below = {.rest = eos_span_of(rows->first.text), .separator = rows->separator};
    size_t c = 0;
    for (eos_span text, under; eos_cell_next(&above, &text); c++) {
        const bool over_label =
            eos_cell_next(&below, &under) && eos_cell_read(under).kind == EOS_CELL_TEXT;
        if (text.begin < text.end && (c >= rows->width || !rows->columns[c].ignored ||
                                      (remark->used && !over_label && eos_title_is_units(text))))
            return false;
    }
    return !remark->is_comment && c >= rows->required;
}

static size_t count_between(const eos_rows *rows, const eos_bare *from, const eos_bare *to) {
    size_t count = 0;
    for (size_t i = 0; i < EOS_BARE_KINDS; i++)
        count += is_rows_own(rows, bare_marks[i]) ? to->lines[i] - from->lines[i] : 0;
    return count;
}

/* With no rows, the separator is not known, and the last line of text is the titles. */
static size_t count_without_rows(const eos_rows *rows) {
    const eos_remark *titles = &rows->misfit;
    size_t count = 0;
    for (size_t i = 0; i < EOS_BARE_KINDS; i++)
        if (bare_marks[i] != '\t' || (titles->text && strchr(titles->text, '\t')))
            count += rows->bare.lines[i] - titles->bare_above.lines[i];
    return count;
}

size_t eos_rows_count_empty_above(const eos_rows *rows, bool has_titles) {
    if (!rows->first.text)
        return rows->at_end ? count_without_rows(rows) : 0;
    const eos_remark start = {0}, *top = has_titles ? &rows->titles : &start;
    size_t count = 0;
    for (const eos_remark *remark = rows->remarks; remark->line < rows->first.line; remark++) {
        if (remark->line <= top->line || (remark->is_comment && !has_titles))
            continue;
        if (!has_titles)
            return 0; /* they set a heading off from the rows */
        if (is_labelled_empty_point(rows, remark))
            count++;
        else if (remark->used)
            top = remark; /* the units */
    }
    return count + count_between(rows, &top->bare_above, &rows->first.bare_above);
}

size_t eos_rows_count_empty_below(const eos_rows *rows) {
    size_t count = count_between(rows, &rows->first.bare_above, &rows->bare);
    for (size_t i = 0; i < rows->remark_count; i++)
        count += rows->remarks[i].line > rows->first.line && !rows->remarks[i].is_comment;
    return count;
}
