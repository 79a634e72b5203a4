/* Fluid properties exported from the NIST Chemistry WebBook: an isotherm, an isobar, an isochore or
 * a saturation curve, in units that the user chose.
 *
 * The axis is T, or P on an isotherm. If columns were moved or deleted it is the first, or the
 * second if the first is constant. Amounts per mole stay so, with a notice. "undefined" and
 * "infinite" are holes. phase is 0 for liquid, 1 for vapour, 2 for supercritical fluid and 3 for
 * liquid with vapour. Of real files, only an isotherm and a saturation curve have been tried. */
#include "io/row_list.h"

#include "grid/labels.h"
#include "io/letter_case.h"
#include "text/cells.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TITLE = 64, MOST_HEADING_LINES = 20 };

/* The words of the last column, which become 0, 1 and so on. */
static const char *const phases[] = {"liquid", "vapor", "supercritical", "liquid and vapor"};
enum { PHASES = sizeof phases / sizeof *phases };

typedef struct title {
    char whole[LONGEST_TITLE], name[LONGEST_TITLE + 8], units[2 * LONGEST_TITLE];
    const char *ending; /* "_liquid", "_vapour" or "" */
} title;

typedef struct layout {
    char separator;
    size_t cells, width; /* in a row, and of those that are kept */
    size_t phase_column; /* among those kept; 0 if there is none */
    bool is_text[EOS_ROW_MOST_VALUES];
    title titles[EOS_ROW_MOST_VALUES];
    eos_variable variables[EOS_ROW_MOST_VALUES];
} layout;

/* Users move and delete columns, so any of the WebBook's own turns of phrase will do. */
static bool has_webbook_titles(eos_span line) {
    return eos_step_after(line, "temperature (") && eos_step_after(line, "pressure (") &&
           (eos_step_after(line, "joule-thomson") || eos_step_after(line, "sound spd. (") ||
            eos_step_after(line, " (l, ") || eos_step_after(line, " (v, "));
}

/* Whether a title is like "Cv (J/g*K)", and is neither a comment nor a logarithm. */
static bool has_units(eos_span text) {
    const char *open = eos_span_find(text, " (");
    return open && text.end[-1] == ')' && !eos_span_find((eos_span){open + 2, text.end}, "(") &&
           !eos_step_begins(text, "log") && eos_line_classify(&text) == EOS_LINE_CONTENT;
}

/* A tab, or what a spreadsheet has put in its place; 0 if this is not the line of titles. */
static char find_separator(eos_span line) {
    for (const char *separator = "\t,;"; *separator && has_webbook_titles(line); separator++) {
        eos_cutter cutter = {.rest = line, .separator = *separator, .titles = true};
        eos_span first, second;
        if (eos_cell_next(&cutter, &first) && has_units(first) && eos_cell_next(&cutter, &second) &&
            has_units(second))
            return *separator;
    }
    return 0;
}

/* Column text copes with an empty column, or with rows that are parted otherwise than the titles.
 */
static bool fits_first_row(eos_span titles, char separator, eos_span row) {
    eos_cutter cutter = {.rest = titles, .separator = separator, .titles = true};
    size_t count = 0;
    for (eos_span text; eos_cell_next(&cutter, &text) && text.begin < text.end;)
        count++;
    return eos_line_classify(&row) != EOS_LINE_CONTENT ||
           eos_row_shape_with(row, separator).extent == count;
}

static bool detect(const eos_probe *probe) {
    const char *text = probe->text;
    for (size_t i = 0; i < MOST_HEADING_LINES; i++) {
        const eos_span line = eos_step_take_line(&text);
        const char separator = find_separator(line);
        if (separator)
            return fits_first_row(line, separator, eos_step_take_line(&text));
    }
    return false;
}

/* Rewrites the WebBook's own spellings. Its pound is a force in a surface tension. */
static void spell_units(char *out, eos_span units) {
    static const char *const forms[][2] = {{"lb-mole", "lbmol"},
                                           {"*R", "*degR"},
                                           {"R/", "degR/"},
                                           {"lb/ft", "lbf/ft"},
                                           {"lb/in", "lbf/inch"}};
    const size_t count = sizeof forms / sizeof *forms;
    const char *limit = out + LONGEST_TITLE;
    while (units.begin < units.end && out < limit) {
        size_t i = 0;
        while (i < count && !eos_span_starts_with(units, forms[i][0]))
            i++;
        if (i == count) {
            *out++ = *units.begin++;
            continue;
        }
        out = stpcpy(out, forms[i][1]);
        units.begin += strlen(forms[i][0]);
    }
    *out = '\0';
}

/* In "Density (l, kg/m3)" the letter is the phase. */
static void split_title(title *parts, bool has_lost_case) {
    const eos_span whole = eos_span_of(parts->whole);
    const char *open = parts->whole + strcspn(parts->whole, "("), *close = strrchr(open, ')');
    const eos_span stem = eos_span_trim((eos_span){whole.begin, open});
    eos_span units = close ? (eos_span){open + 1, close} : eos_span_of("");
    const bool is_liquid = eos_step_begins(units, "l,"), is_vapour = eos_step_begins(units, "v,");
    if (is_liquid || is_vapour)
        units.begin = eos_step_after(units, ",");
    parts->ending = is_liquid ? "_liquid" : is_vapour ? "_vapour" : "";
    char given[LONGEST_TITLE];
    snprintf(given, sizeof given, "%.*s", (int)eos_span_length(units), units.begin);
    if (has_lost_case)
        eos_case_restore_units(given);
    spell_units(parts->units, eos_span_trim(eos_span_of(given)));

    const char *standard = eos_name_standard(whole.begin);
    const eos_span name = standard ? eos_span_of(standard) : stem;
    snprintf(parts->name, sizeof parts->name, "%.*s", (int)eos_span_length(name), name.begin);
}

/* A quantity that is there for both phases ends in its phase. One that a user has repeated in other
 * units keeps its whole title. */
static void tell_names_apart(layout *file) {
    bool is_paired[EOS_ROW_MOST_VALUES] = {false}, is_repeated[EOS_ROW_MOST_VALUES] = {false};
    for (size_t c = 0; c < file->cells; c++)
        for (size_t earlier = 0; earlier < c; earlier++) {
            const title *a = &file->titles[earlier], *b = &file->titles[c];
            if (strcmp(a->name, b->name) != 0)
                continue;
            if (strcmp(a->ending, b->ending) == 0)
                is_repeated[c] = true;
            else
                is_paired[c] = is_paired[earlier] = true;
        }
    for (size_t c = 0; c < file->cells; c++) {
        title *parts = &file->titles[c];
        if (is_repeated[c])
            memcpy(parts->name, parts->whole, sizeof parts->whole);
        else if (is_paired[c])
            memcpy(strchr(parts->name, '\0'), parts->ending, strlen(parts->ending) + 1);
    }
}

/* Users put headings above the titles. */
static eos_status read_titles(eos_table *table, layout *file, eos_lines *lines) {
    for (size_t i = 0; !file->separator; i++) {
        EOS_TRY(eos_step_require_line(lines, "the WebBook's titles"));
        file->separator = find_separator(lines->line);
        if (!file->separator && i < MOST_HEADING_LINES)
            EOS_TRY(eos_step_note_span(table, "comment", lines->line));
    }
    eos_cutter cutter = {.rest = lines->line, .separator = file->separator, .titles = true};
    for (eos_span text; eos_cell_next(&cutter, &text) && text.begin < text.end;) {
        if (file->cells == EOS_ROW_MOST_VALUES)
            return EOS_FAIL_LINE(lines, "the titles are too many for the WebBook's; choose the "
                                        "format columns");
        title *parts = &file->titles[file->cells++];
        snprintf(parts->whole, sizeof parts->whole, "%s", eos_span_excerpt(text).text);
        split_title(parts, eos_case_is_uniform(lines->line));
    }
    tell_names_apart(file);
    return EOS_SUCCESS;
}

static bool is_infinite(eos_span text) {
    return eos_span_equals_folded(text, "infinite");
}

/* The first row shows whether a user has added columns of text, which have no units. */
static eos_status describe_columns(eos_table *table, layout *file, eos_span first_row) {
    eos_cutter cutter = {.rest = first_row, .separator = file->separator};
    for (size_t c = 0; c < file->cells; c++) {
        const title *parts = &file->titles[c];
        const eos_span whole = eos_span_of(parts->whole);
        eos_variable variable = {.name = parts->name, .units = parts->units, .title = parts->whole};
        eos_span text;
        const bool has_word =
            eos_cell_next(&cutter, &text) && eos_cell_read(text).kind == EOS_CELL_TEXT;
        if (eos_span_equals_folded(whole, "phase")) {
            variable = (eos_variable){
                .name = "phase", .units = "1", .title = parts->whole, .traits = EOS_TRAIT_INTEGER};
            file->phase_column = file->width;
        } else if (eos_step_begins(whole, "quality")) {
            variable.units = "1";
        } else if (c > 1 && has_word && !*parts->units) {
            file->is_text[c] = true;
            EOS_TRY(eos_step_note(table, EOS_NOTE_NOTICE,
                                  "column %zu (%s) holds text, and was left out", c + 1,
                                  parts->whole));
            continue;
        }
        file->variables[file->width++] = variable;
    }
    return EOS_SUCCESS;
}

static eos_status read_phase(const eos_lines *lines, eos_span word, double *value) {
    for (size_t i = 0; i < PHASES; i++)
        if (eos_span_equals_folded(word, phases[i])) {
            *value = (double)i;
            return EOS_SUCCESS;
        }
    *value = NAN;
    return eos_cell_read(word).kind != EOS_CELL_TEXT
               ? EOS_SUCCESS
               : EOS_FAIL_LINE(lines,
                               "\"%s\" is not a phase that the WebBook names; the file may have "
                               "been cut short (if not, choose the format columns)",
                               eos_span_excerpt(word).text);
}

/* Beside decimal points, a comma stands between thousands. */
static eos_status read_value(const eos_lines *lines, eos_span text, double *value) {
    if (eos_number_read(text.begin, text.end, '.', value) == text.end)
        return EOS_SUCCESS;
    const eos_cell cell = eos_cell_read(text);
    *value = is_infinite(text) ? (double)INFINITY : cell.value;
    if ((cell.kind == EOS_CELL_TEXT && !is_infinite(text)) ||
        (cell.mark == ',' && eos_span_find(lines->line, ".")))
        return EOS_FAIL_LINE(lines, "expected a plain number, but found \"%s\"",
                             eos_span_excerpt(text).text);
    return EOS_SUCCESS;
}

static eos_status read_row(const layout *file, const eos_lines *lines, double *row) {
    eos_cutter cutter = {.rest = lines->line, .separator = file->separator};
    eos_span text;
    for (size_t c = 0, kept = 0; c < file->cells; c++) {
        if (!eos_cell_next(&cutter, &text))
            return EOS_FAIL_LINE(
                lines,
                "the row has %zu of the %zu values expected; the file may have been "
                "cut short",
                c, file->cells);
        if (file->is_text[c])
            continue;
        const bool is_phase = kept > 0 && kept == file->phase_column;
        EOS_TRY((is_phase ? read_phase : read_value)(lines, text, &row[kept++]));
    }
    while (eos_cell_next(&cutter, &text))
        if (text.begin < text.end)
            return EOS_FAIL_LINE(lines, "the row has more than the %zu values expected",
                                 file->cells);
    return EOS_SUCCESS;
}

/* Where a curve crosses saturation it has a row for each phase. The second moves on along the axis
 * by a hair, which is wide enough to survive a change of units or of a temperature's zero. */
static eos_status open_jumps(eos_table *table, const layout *file, eos_row_list *rows,
                             const eos_variable *axis) {
    double *x = rows->columns[0];
    const double *phase = rows->columns[file->phase_column];
    const double heading = isless(x[rows->count - 1], x[0]) ? -1 : 1;
    for (size_t i = 1; i < rows->count; i++) {
        if (x[i] != x[i - 1] || !islessgreater(phase[i], phase[i - 1]))
            continue;
        const double node = x[i];
        const double hair = 1e-12 * (fabs(node) + (strcmp(axis->name, "T") == 0 ? 500 : 0));
        for (size_t j = i; j < rows->count && x[j] == node; j++)
            x[j] += heading * hair;
        EOS_TRY(
            eos_step_note(table, EOS_NOTE_NOTICE,
                          "the fields jump from %s to %s at %s = %s %s, where the curve crosses "
                          "saturation",
                          phases[(size_t)phase[i - 1]], phases[(size_t)phase[i]], axis->name,
                          eos_number_text(node).text, axis->units));
    }
    return EOS_SUCCESS;
}

static eos_status count_distinct(const eos_row_list *rows, size_t column, size_t *count) {
    eos_labels labels;
    const eos_status status =
        eos_labels_from_values(&labels, rows->columns[column], rows->count, rows->count);
    *count = labels.count;
    free(labels.of);
    return status;
}

/* A first column of one value, such as an isotherm's T, becomes a note. The next is the axis. */
static eos_status drop_first_column(eos_table *table, layout *file, eos_row_list *rows) {
    eos_variable constant = file->variables[0];
    constant.values = rows->columns[0];
    constant.count = 1;
    EOS_TRY(eos_table_add_axis(table, &constant));
    free(rows->columns[0]);
    rows->width = --file->width;
    file->phase_column -= file->phase_column > 0;
    memmove((void *)rows->columns, (void *)(rows->columns + 1), rows->width * sizeof(double *));
    memmove(file->variables, file->variables + 1, file->width * sizeof *file->variables);
    return EOS_SUCCESS;
}

static eos_status add_notes(eos_table *table, const layout *file) {
    for (size_t i = 0; file->phase_column && i < PHASES; i++) {
        char key[16];
        snprintf(key, sizeof key, "phase_%zu", i);
        EOS_TRY(eos_table_add_note(table, key, phases[i]));
    }
    for (size_t c = 0; c < file->width; c++)
        if (strstr(file->variables[c].units, "mol"))
            return eos_table_add_note(table, EOS_NOTE_NOTICE,
                                      "the file has amounts per mole, and no molar mass; export it "
                                      "in units of mass to get amounts per mass");
    return EOS_SUCCESS;
}

/* Several curves in one file make a grid. */
static eos_status fill(eos_table *table, const eos_request *request, layout *file,
                       eos_row_list *rows) {
    size_t firsts, seconds;
    EOS_TRY(count_distinct(rows, 0, &firsts));
    EOS_TRY(count_distinct(rows, 1, &seconds));
    const bool is_grid = firsts > 1 && seconds > 1 && 2 * firsts <= rows->count;
    for (size_t c = 0; c < file->width; c++)
        if (strcmp(file->variables[c].name, "P") == 0 && rows->columns[c][0] == 0)
            EOS_TRY(
                eos_table_add_note(table, EOS_NOTE_NOTICE,
                                   "the entropy at P = 0 is a filler, and spoils the first cell"));
    if (firsts == 1)
        EOS_TRY(drop_first_column(table, file, rows));
    if (!is_grid && file->phase_column)
        EOS_TRY(open_jumps(table, file, rows, &file->variables[0]));
    EOS_TRY(add_notes(table, file));
    return eos_row_list_fill(table, request, rows, file->variables, file->width, is_grid ? 2 : 1);
}

static eos_status read_file(eos_table *table, const eos_request *request, eos_lines *lines,
                            eos_row_list *rows, layout *file) {
    EOS_TRY(read_titles(table, file, lines));
    for (;;) {
        EOS_TRY(eos_step_next_line(lines));
        if (lines->at_end)
            break;
        eos_span line = lines->line;
        double row[EOS_ROW_MOST_VALUES];
        if (!eos_char_is_digit(*line.begin) &&
            (eos_line_classify(&line) != EOS_LINE_CONTENT || find_separator(line)))
            continue;
        if (rows->count == 0)
            EOS_TRY(describe_columns(table, file, line));
        EOS_TRY(read_row(file, lines, row));
        EOS_TRY(eos_row_list_add(rows, lines, row, file->width));
    }
    return rows->count ? fill(table, request, file, rows)
                       : EOS_FAIL_LINE(lines, "the file has no rows; it may have been cut short");
}

static eos_status read_rows(eos_table *table, const eos_request *request, eos_lines *lines,
                            eos_row_list *rows) {
    layout *file = calloc(1, sizeof *file);
    const eos_status status =
        file ? read_file(table, request, lines, rows, file) : EOS_FAIL_MEMORY("the titles");
    free(file);
    return status;
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_row_list_read(table, request, read_rows);
}

const eos_reader eos_reader_nist = {
    .name = "nist", .gives_way = true, .detect = detect, .read = read_table};
