/* One field as a matrix, with its axes down the first column and along the first row. The corner
 * may be empty, missing, or a label such as "rho (g/cc) \ T (K)".
 *
 * A label names the first axis, as "T / K" does, or both. A matrix with a number in its corner, or
 * with no axes at all, looks just like a curve with several fields, and without titles is read as
 * that. It gets a notice if it has five columns or more, or if its corner is 0 and its first row
 * and column each rise or fall strictly. */
#include "io/columns/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DOWN, ACROSS, FIELD, PARTS };

/* Columns that hold nothing, after a trailing separator, are no part of it. */
static size_t count_across(const eos_sheet *sheet) {
    size_t width = sheet->rows.width;
    for (bool empty = true; empty && width > sheet->rows.required; width -= empty)
        for (size_t i = 0; i < sheet->count; i++)
            empty &= isnan(sheet->values[width - 1][i]) != 0;
    return width - 1;
}

/* Gives the stray line's last `count` cells, if they are numbers and at most a label precedes. */
static bool read_stray(const eos_rows *rows, double *nodes, size_t count, eos_span *corner) {
    const eos_span line = eos_span_of(rows->stray.text);
    const eos_row_shape shape = eos_row_shape_with(line, rows->separator);
    if (shape.numbers != count || shape.extent < count ||
        (rows->separator != ' ' && shape.extent > count + 1))
        return false;
    eos_cutter cutter = {.rest = line, .separator = rows->separator};
    eos_span text;
    *corner = (eos_span){line.begin, line.begin};
    for (size_t i = 0; i < shape.extent && eos_cell_next(&cutter, &text); i++) {
        const eos_cell cell = eos_cell_read(text);
        if (i + count < shape.extent)
            *corner = (eos_span){i ? corner->begin : text.begin, text.end};
        else if (cell.kind != EOS_CELL_NUMBER ||
                 (cell.mark && rows->mark && cell.mark != rows->mark))
            return false;
        else if (nodes)
            nodes[i + count - shape.extent] = cell.value;
    }
    return true;
}

/* Whether a step goes strictly the way of the first. */
static bool steps_on(double first, double second, double from, double to) {
    return second > first ? to > from : to < from;
}

static bool runs_one_way(const double *nodes, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (!steps_on(nodes[0], nodes[1], nodes[i - 1], nodes[i]))
            return false;
    return true;
}

bool eos_sheet_is_matrix(const eos_sheet *sheet) {
    const eos_rows *rows = &sheet->rows;
    const size_t first = rows->stray.text ? 0 : 1;
    if ((rows->titles.text && !rows->titles.is_comment) || rows->width < 3 ||
        sheet->count < first + 2)
        return false;
    eos_span corner;
    if (rows->stray.text ? !read_stray(rows, NULL, count_across(sheet), &corner)
                         : !isnan(sheet->values[0][0]))
        return false;
    /* A summary at its foot is a fault of the matrix, and is reported as that. */
    const size_t count = sheet->count - rows->summary.rows;
    return count >= first + 2 && runs_one_way(sheet->values[0] + first, count - first);
}

bool eos_sheet_has_zero_corner(const eos_sheet *sheet) {
    const size_t across = count_across(sheet);
    if (across < 2 || sheet->count < 2 || sheet->values[0][0] != 0)
        return false;
    for (size_t c = 1; c < across; c++)
        if (!steps_on(sheet->values[1][0], sheet->values[2][0], sheet->values[c][0],
                      sheet->values[c + 1][0]))
            return false;
    return runs_one_way(sheet->values[0] + 1, sheet->count - 1);
}

static eos_status read_titles(eos_title titles[PARTS], eos_span corner,
                              const eos_name_list *names) {
    const eos_span none = eos_span_of("");
    if (names->count > 0) {
        if (names->count != PARTS)
            return EOS_FAIL(
                EOS_ERROR_ARGUMENT,
                "the option names has %zu titles, but a matrix takes three: for its first column, "
                "its first row and its values",
                names->count);
        for (size_t i = 0; i < PARTS; i++)
            EOS_TRY(eos_title_set(&titles[i], eos_span_of(names->names[i]), none));
        return EOS_SUCCESS;
    }
    eos_span down, across;
    if (!eos_title_split_pair(corner, &down, &across))
        return eos_title_set(&titles[DOWN], corner, none);
    EOS_TRY(eos_title_set(&titles[DOWN], down, none));
    return eos_title_set(&titles[ACROSS], across, none);
}

/* The first row's decimal points may be the file's only ones. */
static eos_status note_points(eos_rows *rows, eos_span corner) {
    eos_cutter cutter = {.rest = eos_span_of(rows->stray.text), .separator = rows->separator};
    for (eos_span text; eos_cell_next(&cutter, &text);)
        if (text.begin >= corner.end && eos_cell_read(text).mark == '.')
            EOS_TRY(eos_rows_note_mark(rows, rows->stray.line, '.', text));
    return EOS_SUCCESS;
}

/* `values` has room for the nodes of the first row and, after them, the field. */
static eos_status fill(eos_table *table, eos_sheet *sheet, const eos_name_list *names,
                       eos_title titles[PARTS], double *values, size_t across) {
    const size_t first = sheet->rows.stray.text ? 0 : 1, down = sheet->count - first;
    eos_span corner = eos_span_of("");
    if (first == 0 && !read_stray(&sheet->rows, values, across, &corner))
        return eos_rows_fail_stray(&sheet->rows);
    if (first == 0)
        EOS_TRY(note_points(&sheet->rows, corner));
    for (size_t j = 0; j < across; j++) {
        if (first > 0)
            values[j] = sheet->values[j + 1][0];
        for (size_t i = 0; i < down; i++)
            values[across + i * across + j] = sheet->values[j + 1][first + i];
    }
    EOS_TRY(read_titles(titles, corner, names));
    eos_variable parts[PARTS] = {{.values = sheet->values[0] + first, .count = down},
                                 {.values = values, .count = across},
                                 {.values = values + across, .count = down * across}};
    const eos_title *const parts_titles[] = {&titles[0], &titles[1], &titles[2]};
    EOS_TRY(eos_sheet_describe(parts, parts_titles, PARTS));
    EOS_TRY(eos_table_add_axis(table, &parts[DOWN]));
    const eos_status status = eos_table_add_axis(table, &parts[ACROSS]);
    if (status != EOS_SUCCESS) {
        eos_error_prepend("line %zu, the first row of a matrix: ",
                          first ? sheet->lines[0] : sheet->rows.stray.line);
        return status;
    }
    return eos_table_add_field(table, &parts[FIELD], NULL);
}

eos_status eos_sheet_fill_matrix(eos_table *table, eos_sheet *sheet, const eos_name_list *names) {
    for (size_t c = 0; c < sheet->rows.width; c++)
        if (sheet->rows.columns[c].text_line)
            return eos_rows_fail_text(&sheet->rows, c);
    const size_t across = count_across(sheet);
    if (across == 0 || sheet->count < 2)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "a matrix needs an axis along its first row, another down "
                        "its first column, and values");
    double *values = calloc(across * (sheet->count + 1), sizeof *values);
    if (!values)
        return EOS_FAIL_MEMORY("the matrix");
    eos_title titles[PARTS] = {{0}};
    const eos_status status = fill(table, sheet, names, titles, values, across);
    for (size_t i = 0; i < PARTS; i++)
        eos_title_free(&titles[i]);
    free(values);
    return status;
}
