/* Column text: one row for each node, or a matrix. docs/column-text.md has the rules.
 *
 * A file of the formats nist, fpeos, militzer, lorene or rns is read here too if the option axes or
 * names is set. Comments, and free text above the titles, become `comment` notes. A line of whole
 * numbers above the rows is accepted if it gives their count, as "49 141" does for 6909 rows. A
 * column of text is left out with a notice, and the index column of pandas or R silently. A `phase`
 * column of whole numbers is never blended. */
#include "io/columns/sheet.h"

#include "fluid/notes.h"
#include "io/steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The columns that hold data. Each list has room for all of the file's. */
typedef struct selection {
    size_t count;
    size_t *numbers; /* places in the file, from 1 */
    const eos_title **titles;
    eos_variable *variables;
} selection;

static bool has_numbers(const eos_sheet *sheet, size_t column) {
    for (size_t i = 0; i < sheet->count; i++)
        if (!isnan(sheet->values[column][i]))
            return true;
    return false;
}

/* "(1.5)" and "1.5-" are negative numbers to a spreadsheet, so their column is no mere label. */
static bool is_marked_negative(eos_span text) {
    const size_t length = eos_span_length(text);
    if (length < 2 || !(text.end[-1] == '-' || (*text.begin == '(' && text.end[-1] == ')')))
        return false;
    const eos_span digits = {text.begin + (*text.begin == '('), text.end - 1};
    return eos_cell_read(digits).kind == EOS_CELL_NUMBER;
}

/* What pandas and R put before the first column. */
static bool is_row_index(const eos_sheet *sheet) {
    const char *title = sheet->rows.columns[0].title.text;
    if (!title || (*title && strcmp(title, "Unnamed: 0") != 0 && strcmp(title, "#") != 0 &&
                   !eos_name_equal_folded(title, "index")))
        return false;
    for (size_t i = 0; i < sheet->count; i++)
        if (sheet->values[0][i] != floor(sheet->values[0][i]))
            return false;
    return sheet->rows.required > 2;
}

static eos_status select_columns(selection *kept, eos_table *table, eos_sheet *sheet) {
    for (size_t c = is_row_index(sheet); c < sheet->rows.width; c++) {
        const eos_column *column = &sheet->rows.columns[c];
        const char *title = column->title.text ? column->title.text : "";
        const bool numbers = has_numbers(sheet, c);
        if (column->text_line && (numbers || is_marked_negative(eos_span_of(column->text.text))))
            return eos_rows_fail_text(&sheet->rows, c);
        if (column->text_line || (*title && !numbers))
            EOS_TRY(eos_step_note(table, EOS_NOTE_NOTICE, "column %zu%s%.80s%s %s", c + 1,
                                  *title ? " (" : "", title, *title ? ")" : "",
                                  column->text_line ? "holds text, and was left out"
                                                    : "has no values"));
        if (!column->text_line && (numbers || *title))
            kept->numbers[kept->count++] = c + 1;
    }
    if (kept->count < 2)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "line %zu: the rows have %zu column%s of numbers, but a table needs two or "
                        "more, separated by commas, semicolons, tabs or blanks",
                        sheet->lines[0], kept->count, kept->count == 1 ? "" : "s");
    return EOS_SUCCESS;
}

/* The names may be for the columns that were kept, or for all. */
static eos_status apply_names(eos_rows *rows, const selection *kept, const eos_name_list *names) {
    const bool for_kept = names->count == kept->count;
    if (!for_kept && (names->count < rows->required || names->count > rows->width))
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "the option names has %zu titles, but the file has %zu columns",
                        names->count, kept->count);
    for (size_t i = 0; i < names->count; i++)
        EOS_TRY(eos_title_set(&rows->columns[for_kept ? kept->numbers[i] - 1 : i].title,
                              eos_span_of(names->names[i]), eos_span_of("")));
    return EOS_SUCCESS;
}

/* A line of whole numbers above the rows gives their count, or the sizes of the grid. */
static eos_status check_sizes(const eos_sheet *sheet) {
    const eos_span line = eos_span_of(sheet->rows.stray.text);
    const eos_row_shape shape = eos_row_shape_guess(line);
    eos_cutter cutter = {.rest = line, .separator = shape.separator};
    const eos_remark *titles = &sheet->rows.titles;
    const bool among_rows =
        titles->text && !titles->is_comment && titles->line < sheet->rows.stray.line;
    bool agrees = false, whole = shape.texts == 0 && !among_rows;
    double product = 1;
    for (eos_span text; whole && eos_cell_next(&cutter, &text) && text.begin < text.end;) {
        int64_t size = 0;
        whole = eos_span_integer(text, &size) && size > 0;
        product *= (double)size;
        agrees |= product == (double)sheet->count;
    }
    if (whole && agrees)
        return EOS_SUCCESS;
    const eos_status status = eos_rows_fail_stray(&sheet->rows);
    if (whole)
        eos_error_append(" (nor does it give the number of rows, which is %zu)", sheet->count);
    return status;
}

static eos_status fill_selected(eos_table *table, eos_sheet *sheet, selection *kept,
                                const eos_name_list *names, const char *axes) {
    if (sheet->rows.stray.text)
        EOS_TRY(check_sizes(sheet));
    if (sheet->rows.misfit.text && names->count == 0) {
        const eos_status status = eos_rows_fail_misfit(&sheet->rows);
        eos_error_append(", in the file or with the option names");
        return status;
    }
    EOS_TRY(select_columns(kept, table, sheet));
    /* Early, before the work of finding the axes. */
    if (kept->count > EOS_GRID_MAX_AXES)
        EOS_TRY(eos_limits_check(&table->limits, EOS_LIMIT_FIELDS,
                                 (double)(kept->count - EOS_GRID_MAX_AXES),
                                 "the columns give at least"));
    if (names->count > 0)
        EOS_TRY(apply_names(&sheet->rows, kept, names));
    for (size_t i = 0; i < kept->count; i++) {
        const size_t c = kept->numbers[i] - 1;
        kept->titles[i] = &sheet->rows.columns[c].title;
        kept->variables[i] = (eos_variable){.values = sheet->values[c], .count = sheet->count};
    }
    EOS_TRY(eos_sheet_describe(kept->variables, kept->titles, kept->count));

    eos_table_data data = EOS_TABLE_DATA_INIT;
    EOS_TRY(eos_sheet_choose_axes(table, sheet, kept->variables, kept->numbers, kept->count, axes,
                                  &data.axis_count));
    data.axes = kept->variables;
    data.fields = kept->variables + data.axis_count;
    data.field_count = kept->count - data.axis_count;
    return eos_grid_fill(table, &data, sheet->count, sheet->lines);
}

static eos_status fill_columns(eos_table *table, eos_sheet *sheet, const eos_name_list *names,
                               const char *axes) {
    const size_t width = sheet->rows.width;
    selection kept = {0, calloc(width, sizeof(size_t)), calloc(width, sizeof(const eos_title *)),
                      calloc(width, sizeof(eos_variable))};
    const eos_status status = kept.numbers && kept.titles && kept.variables
                                  ? fill_selected(table, sheet, &kept, names, axes)
                                  : EOS_FAIL_MEMORY("the columns");
    free(kept.numbers);
    free(kept.titles);
    free(kept.variables);
    return status;
}

static bool has_counting_edges(const eos_sheet *sheet) {
    for (size_t c = 1; c < sheet->rows.width; c++)
        if (sheet->values[c][0] != (double)(c - 1))
            return false;
    for (size_t i = 1; i < sheet->count; i++)
        if (sheet->values[0][i] != (double)(i - 1))
            return false;
    return !sheet->rows.stray.text;
}

/* pandas numbers the columns and rows of an array that has no titles. Unlike the inside of a
 * matrix, that array is a long pair of columns, or starts with a coordinate that repeats. */
static bool is_untitled_frame(const eos_sheet *sheet) {
    const size_t rows = sheet->count - 1;
    size_t repeats = 0;
    for (size_t i = 1; i <= rows; i++)
        repeats += sheet->values[1][i] == sheet->values[1][1];
    return rows >= 4 && (sheet->rows.width == 3 || (repeats > 1 && 2 * repeats <= rows));
}

static eos_status strip_frame(eos_sheet *sheet) {
    sheet->count--;
    memmove(sheet->lines, sheet->lines + 1, sheet->count * sizeof *sheet->lines);
    for (size_t c = 0; c < sheet->rows.width; c++)
        memmove(sheet->values[c], sheet->values[c] + 1, sheet->count * sizeof(double));
    return eos_title_set(&sheet->rows.columns[0].title, eos_span_of(""), eos_span_of(""));
}

static eos_status fill(eos_table *table, eos_sheet *sheet, const eos_name_list *names,
                       const char *axes, bool as_matrix) {
    if (as_matrix)
        return eos_sheet_fill_matrix(table, sheet, names);
    if (!eos_sheet_is_matrix(sheet))
        return fill_columns(table, sheet, names, axes);
    const bool counting = has_counting_edges(sheet);
    if (counting && (axes || is_untitled_frame(sheet))) {
        EOS_TRY(strip_frame(sheet));
        EOS_TRY(
            eos_table_add_note(table, EOS_NOTE_NOTICE,
                               "the first row and column only count 0, 1, 2 and so on, and were "
                               "left out; if they are axes, choose the format matrix"));
        return fill_columns(table, sheet, names, axes);
    }
    if (axes)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the file is a matrix, whose axes are its first column "
                                            "and its first row; leave the option axes out");
    if (counting)
        EOS_TRY(
            eos_table_add_note(table, EOS_NOTE_NOTICE,
                               "the first row and column count 0, 1, 2 and so on, and were taken "
                               "as axes; if they only number the cells, use the option axes"));
    if (sheet->rows.stray.text &&
        eos_row_shape_guess(eos_span_of(sheet->rows.stray.text)).texts == 0)
        EOS_TRY(
            eos_step_note(table, EOS_NOTE_NOTICE,
                          "line %zu is one number short, so it was taken as an axis of a matrix",
                          sheet->rows.stray.line));
    return eos_sheet_fill_matrix(table, sheet, names);
}

/* What follows "KEY:" in a comment, without a spreadsheet's padding; begin is NULL for another. */
static eos_span note_line(const eos_remark *remark, const char *key) {
    eos_span text = eos_span_of(remark->text + strspn(remark->text, ",;\t "));
    if (!remark->is_comment || !eos_span_starts_with(text, key) || text.begin[strlen(key)] != ':')
        return (eos_span){NULL, NULL};
    text.begin += strlen(key) + 1;
    while (text.begin < text.end && strchr(",;\"\t ", text.end[-1]))
        text.end--;
    return eos_span_trim(text);
}

static const char *const phase_notes[] = EOS_PHASE_NOTES;

/* The comments that begin with a note's key are its lines. */
static eos_status add_phase_note(eos_table *table, const eos_rows *rows, const char *key) {
    size_t size = 1;
    for (size_t i = 0; i < rows->remark_count; i++)
        size += strlen(rows->remarks[i].text);
    char *text = malloc(size), *end = text;
    if (!text)
        return EOS_FAIL_MEMORY("the comments");
    for (size_t i = 0; i < rows->remark_count; i++) {
        const eos_span line = note_line(&rows->remarks[i], key);
        if (line.begin == line.end)
            continue;
        memcpy(end, line.begin, eos_span_length(line));
        end += eos_span_length(line);
        *end++ = '\n';
    }
    const eos_status status = eos_step_note_span(table, key, (eos_span){text, end - (end > text)});
    free(text);
    return status;
}

static eos_status add_comments(eos_table *table, const eos_rows *rows) {
    for (const char *const *key = phase_notes; *key; key++)
        EOS_TRY(add_phase_note(table, rows, *key));
    for (size_t i = 0; i < rows->remark_count; i++) {
        bool is_note = false;
        for (const char *const *key = phase_notes; *key; key++)
            is_note |= note_line(&rows->remarks[i], *key).begin != NULL;
        if (is_note || rows->remarks[i].used || rows->remarks[i].line == rows->stray.line)
            continue;
        eos_span text = eos_span_trim(eos_span_of(rows->remarks[i].text));
        /* A spreadsheet pads a heading to the width of the table. */
        while (!rows->remarks[i].is_comment && text.begin < text.end &&
               text.end[-1] == rows->separator)
            text.end--;
        EOS_TRY(eos_step_note_span(table, "comment", text));
    }
    return EOS_SUCCESS;
}

/* Without titles, nothing tells a curve of many fields from a matrix. */
static eos_status notice_matrix(eos_table *table, bool has_zero_corner) {
    enum { MANY_FIELDS = 4 };
    if (has_zero_corner)
        return eos_table_add_note(table, EOS_NOTE_NOTICE,
                                  "the file was read as columns, but may be a matrix with 0 in its "
                                  "corner; if so, use the option format matrix");
    if (table->rank > 1 || table->field_count < MANY_FIELDS)
        return EOS_SUCCESS;
    return eos_step_note(table, EOS_NOTE_NOTICE,
                         "the file was read as a curve with %zu fields, but has no titles and may "
                         "be a matrix; if so, it needs its axes in its first row and column, and "
                         "the option format matrix",
                         table->field_count);
}

/* A comment that happens to have a word for each column is no sure sign. */
static bool has_titles(const eos_rows *rows) {
    bool found = rows->titles.text && !rows->titles.is_comment;
    for (size_t c = 0; rows->titles.text && c < rows->width; c++)
        found |= rows->columns[c].title.standard ||
                 (rows->columns[c].title.units && *rows->columns[c].title.units);
    return found;
}

static eos_status build(eos_table **table, eos_sheet *sheet, const eos_request *request,
                        eos_name_list *names, bool as_matrix) {
    const eos_open_options *options = &request->options;
    EOS_TRY(eos_sheet_read(sheet, request));
    if (options->names)
        EOS_TRY(eos_name_list_parse(names, options->names, "names"));
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_C));
    EOS_TRY(add_comments(*table, &sheet->rows));
    EOS_TRY(eos_step_note_span(*table, EOS_NOTE_NOTICE, eos_span_of(sheet->ending.text)));
    EOS_TRY(
        eos_step_note_span(*table, EOS_NOTE_NOTICE, eos_span_of(sheet->rows.error_notice.text)));

    const bool is_guess =
        !options->format && !options->names && !options->axes && !has_titles(&sheet->rows);
    const bool has_zero_corner =
        is_guess && !sheet->rows.stray.text && eos_sheet_has_zero_corner(sheet);
    const bool has_summary = eos_sheet_ends_in_summary(sheet);
    const eos_status status = fill(*table, sheet, names, options->axes, as_matrix);
    if (status == EOS_ERROR_TABLE && has_summary)
        eos_error_append("; %s", eos_summary_advice);
    if (status == EOS_ERROR_TABLE && has_zero_corner)
        eos_error_append(
            "; if this is a matrix with 0 in its corner, use the option format matrix");
    EOS_TRY(status);
    if (has_summary)
        EOS_TRY(eos_step_note(*table, EOS_NOTE_NOTICE, "line %zu was read as data, but %s",
                              sheet->lines[sheet->count - 1], eos_summary_advice));
    if (is_guess && (has_zero_corner || !sheet->rows.titles.text))
        EOS_TRY(notice_matrix(*table, has_zero_corner));
    const eos_notice points = eos_rows_check_points(&sheet->rows);
    EOS_TRY(eos_step_note_span(*table, EOS_NOTE_NOTICE, eos_span_of(points.text)));
    return eos_table_finish(*table);
}

static eos_status read_sheet(eos_table **table, const eos_request *request, bool as_matrix) {
    eos_sheet sheet;
    eos_name_list names = {0, NULL};
    const eos_status status = build(table, &sheet, request, &names, as_matrix);
    if ((status == EOS_ERROR_FORMAT || status == EOS_ERROR_TABLE) && !request->options.format &&
        !request->options.names && sheet.rows.lines.number > 0 && !has_titles(&sheet.rows))
        eos_error_append("; the file was read as column text because no known format matched it "
                         "(the manual lists the formats, in docs/formats.md)");
    eos_name_list_free(&names);
    eos_sheet_free(&sheet);
    return status;
}

static eos_status read_columns(eos_table **table, const eos_request *request) {
    return read_sheet(table, request, false);
}

static eos_status read_matrix(eos_table **table, const eos_request *request) {
    return read_sheet(table, request, true);
}

/* Any text will do. Only UTF-16 has zero bytes. */
static bool is_text(const eos_probe *probe) {
    size_t mark;
    return eos_encoding_detect(probe->bytes, probe->byte_count, &mark) != EOS_ENCODING_BYTES ||
           !memchr(probe->bytes, '\0', probe->byte_count);
}

/* A matrix with a number in its corner looks just like columns, so it has to be asked for. */
static bool never(const eos_probe *probe) {
    (void)probe;
    return false;
}

const eos_reader eos_reader_matrix = {
    .name = "matrix", .honours = EOS_HONOURS_NAMES, .detect = never, .read = read_matrix};

const eos_reader eos_reader_columns = {.name = "columns",
                                       .honours = EOS_HONOURS_AXES | EOS_HONOURS_NAMES,
                                       .detect = is_text,
                                       .read = read_columns};
