/* Finding the titles, and their units, among the lines above the first row.
 *
 * They may follow a comment marker or "VARIABLES =", and a row of units may follow them. Titles are
 * cut at the rows' own separator whenever that gives one for each column, so they may hold blanks;
 * otherwise blanks and the other separators are tried. */
#include "text/rows.h"

#include <stdlib.h>
#include <string.h>

/* A line cut into as many pieces as there are columns, or at most one more. */
typedef struct pieces {
    eos_span *cells;
    size_t room;
    size_t count; /* up to the last that is not empty; `room` if there are too many */
} pieces;

/* Besides at a separator, titles can be cut in these ways. */
enum { AT_WORDS = ' ', AT_WIDE_GAPS = 'w', AFTER_BRACKETS = 'b' };

static bool is_at_blanks(char way) {
    return way == AT_WORDS || way == AT_WIDE_GAPS || way == AFTER_BRACKETS;
}

static bool joins_previous(eos_span previous, eos_span word, char way) {
    const char last = previous.end[-1];
    if (*word.begin == '(' || *word.begin == '[' || eos_title_is_logarithm(previous))
        return true;
    if (way == AT_WIDE_GAPS)
        return word.begin - previous.end == 1 && *previous.end == ' ';
    return way == AFTER_BRACKETS && last != ')' && last != ']';
}

/* Takes a column's number off the front of its title: "2:T", "[2]=T", "(2) T" or "2. T". */
static bool take_number(eos_span *cell, size_t number) {
    const char *at = cell->begin, *end = cell->end;
    at += at < end && (*at == '[' || *at == '(');
    size_t found = 0;
    for (; at < end && eos_char_is_digit(*at) && found <= number; at++)
        found = 10 * found + (size_t)(*at - '0');
    const char *marks = at;
    while (at < end && *at && strchr("]):=.", *at))
        at++;
    if (found != number || at == marks || (at < end && at[-1] == '.' && eos_char_is_digit(*at)))
        return false;
    *cell = eos_span_trim((eos_span){at, end});
    return true;
}

/* Titles over blank-separated rows may still be written as a list: "rho", "T". */
static eos_span without_list_marks(eos_span word) {
    if (eos_span_length(word) < 2 || (word.end[-1] != ',' && word.end[-1] != ';'))
        return word;
    word.end--;
    const bool quoted = eos_span_length(word) > 2 && *word.begin == '"' && word.end[-1] == '"';
    return quoted ? (eos_span){word.begin + 1, word.end - 1} : word;
}

/* Titles that are numbered from 1 need no guess at where each one ends. */
static bool cut_numbered(pieces *titles, eos_span line) {
    eos_cutter cutter = {.rest = line, .separator = ' ', .titles = true};
    titles->count = 0;
    for (eos_span word; titles->count < titles->room && eos_cell_next(&cutter, &word);) {
        word = without_list_marks(word);
        if (take_number(&word, titles->count + 1)) {
            titles->cells[titles->count++] = word;
            continue;
        }
        if (titles->count == 0)
            return false;
        eos_span *last = &titles->cells[titles->count - 1];
        *last = (eos_span){last->begin < last->end ? last->begin : word.begin, word.end};
    }
    for (size_t i = 0; i < titles->count; i++)
        if (titles->cells[i].begin == titles->cells[i].end)
            return false;
    return titles->count > 1;
}

static void cut(pieces *cut_line, eos_span line, char way, bool join) {
    const bool at_blanks = is_at_blanks(way);
    eos_cutter cutter = {.rest = line, .separator = (char)(at_blanks ? ' ' : way), .titles = true};
    size_t count = cut_line->count = 0;
    for (eos_span cell; cut_line->count < cut_line->room && eos_cell_next(&cutter, &cell);) {
        const bool empty = cell.begin == cell.end;
        eos_span *previous = count ? &cut_line->cells[count - 1] : NULL;
        if (at_blanks)
            cell = without_list_marks(cell);
        else if (join && eos_cell_read(cell).kind == EOS_CELL_TEXT)
            take_number(&cell, count + 1);
        if (at_blanks && join && !empty && previous && previous->begin < previous->end &&
            joins_previous(*previous, cell, way))
            previous->end = cell.end;
        else if (count < cut_line->room)
            cut_line->cells[count++] = cell;
        if (!empty)
            cut_line->count = count;
    }
}

static bool is_label(eos_span cell) {
    return cell.begin < cell.end && cell.end[-1] == ':';
}

static bool is_prose_word(eos_span cell) {
    static const char *const words[] = {"and", "of",   "the", "for",  "in",     "is", "are", "vs",
                                        "at",  "from", "by",  "with", "versus", "to", "on",  "="};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (eos_span_equals_folded(cell, words[i]))
            return true;
    return is_label(cell);
}

/* A number, or a damaged one such as "1 000" or "300K"; but not "1000/T". */
static bool starts_as_number(eos_span text) {
    while (text.begin < text.end &&
           (*text.begin == '-' || *text.begin == '+' || *text.begin == '.'))
        text.begin++;
    const char *at = text.begin;
    while (at < text.end && eos_char_is_digit(*at))
        at++;
    return at > text.begin && !(at + 1 < text.end && *at == '/' && !eos_char_is_digit(at[1]));
}

typedef struct tally {
    size_t numbers, telling, brief, units, prose, labels, empty;
} tally;

static tally count_kinds(const pieces *line) {
    tally found = {0};
    for (size_t i = 0; i < line->count; i++) {
        const eos_span text = line->cells[i];
        const eos_cell cell = eos_cell_read(text);
        const bool number = starts_as_number(text);
        const bool telling = !number && eos_title_is_telling(text);
        found.numbers += number;
        found.telling += telling;
        found.brief += !number && !telling && eos_span_length(text) == 1;
        found.units +=
            cell.kind == EOS_CELL_EMPTY || (cell.kind == EOS_CELL_TEXT && eos_title_is_units(text));
        found.prose += is_prose_word(text);
        found.labels += is_label(text);
        found.empty += text.begin == text.end;
    }
    return found;
}

static eos_span without_label(const eos_remark *remark) {
    eos_span line = eos_span_of(remark->text), rest = line, word;
    if (remark->is_comment && eos_span_next_word(&rest, &word) &&
        (eos_span_equals_folded(word, "columns:") || eos_span_equals_folded(word, "fields:")))
        return rest;
    const char *equals = eos_span_find(line, "="); /* Tecplot */
    if (equals &&
        eos_span_equals_folded(eos_span_trim((eos_span){line.begin, equals}), "variables"))
        return (eos_span){equals + 1, line.end};
    return line;
}

/* R writes no title above its row names. */
static void add_row_names(pieces *titles, const eos_rows *rows, const eos_remark *remark) {
    if (*remark->text != '"' || titles->count == 0 || titles->count + 1 != rows->required ||
        *rows->first.text != '"')
        return;
    memmove(titles->cells + 1, titles->cells, titles->count++ * sizeof *titles->cells);
    titles->cells[0].end = titles->cells[0].begin;
}

static bool cut_to_fit(pieces *titles, const eos_rows *rows, const eos_remark *remark, char way) {
    cut(titles, without_label(remark), way, true);
    add_row_names(titles, rows, remark);
    return titles->count > 0 && titles->count >= rows->required && titles->count <= rows->width;
}

/* Whether cutting at blanks has left parts of two titles in one piece, as "temperature,Gas" is.
 * In "rho,g/cc" they are a title and its units. */
static bool straddles(const pieces *titles, const char *separators) {
    for (; *separators; separators++)
        for (size_t i = 0; i < titles->count; i++) {
            eos_cutter cutter = {
                .rest = titles->cells[i], .separator = *separators, .titles = true};
            eos_span before, after;
            if (eos_cell_next(&cutter, &before) && eos_cell_next(&cutter, &after) &&
                after.begin < after.end && *after.end != '"' && !eos_title_is_units(after))
                return true;
        }
    return false;
}

/* Those that stand between the titles: the rows' own, and any other that gives the right number. */
static void find_separators(char found[4], pieces *titles, const eos_rows *rows,
                            const eos_remark *remark) {
    for (const char *separator = ",;|"; *separator; separator++)
        if (*separator == rows->separator ||
            (cut_to_fit(titles, rows, remark, *separator) && titles->count > 1))
            *found++ = *separator;
    *found = '\0';
}

/* The line next to the rows needs only to fit them; any other has to look like titles too. */
static bool pass_as_titles(const pieces *titles, const eos_rows *rows, const eos_remark *remark,
                           bool next, bool own_way) {
    const tally found = count_kinds(titles);
    /* Between separators, and on a line of its own, even "in" is a title. */
    const bool is_prose = own_way && next && !remark->is_comment ? found.labels : found.prose;
    if (is_prose || (own_way ? 2 * found.numbers >= titles->count : found.numbers > 0))
        return false;
    const bool blanks = rows->separator == ' ' || rows->separator == '\t';
    const bool is_sentence = titles->cells[titles->count - 1].end[-1] == '.';
    return 2 * (found.telling + found.brief) >= titles->count ||
           (next && (own_way || (blanks && !is_sentence)));
}

static bool cut_titles(pieces *titles, const eos_rows *rows, const eos_remark *remark, bool next) {
    const eos_row_shape as_row = eos_row_shape_with(eos_span_of(remark->text), rows->separator);
    if (as_row.numbers > as_row.texts)
        return false;
    if (cut_numbered(titles, without_label(remark)) && titles->count >= rows->required &&
        titles->count <= rows->width) {
        const tally found = count_kinds(titles);
        if (found.numbers == 0 && (next || found.telling > 0))
            return true;
    }

    /* Where the rows' own separator fits, no other way is tried; but tabs may only align. */
    const char own = (char)(rows->separator == ' ' ? '\t' : rows->separator);
    if (cut_to_fit(titles, rows, remark, own)) {
        const bool has_index =
            rows->separator == '\t' && !remark->is_comment && *remark->text == '\t';
        const bool aligns = own == '\t' && count_kinds(titles).empty > has_index;
        const bool passes = pass_as_titles(titles, rows, remark, next, titles->count > 1);
        if (passes || (titles->count > 1 && !aligns))
            return passes;
    }
    char separators[4];
    find_separators(separators, titles, rows, remark);
    const char ways[] = {AT_WORDS, AT_WIDE_GAPS, AFTER_BRACKETS, '\t', ';', ',', '|'};
    for (size_t i = 0; i < sizeof ways; i++)
        if (cut_to_fit(titles, rows, remark, ways[i]) &&
            !(is_at_blanks(ways[i]) && straddles(titles, separators)) &&
            pass_as_titles(titles, rows, remark, next, false))
            return true;
    return false;
}

static bool cut_units(pieces *units, const eos_rows *rows, const eos_remark *remark) {
    const char ways[] = {rows->separator, AT_WORDS, AT_WIDE_GAPS};
    for (size_t i = 0; i < sizeof ways; i++) {
        cut(units, eos_span_of(remark->text), ways[i], false);
        const bool has_gaps =
            i == 0 && rows->separator != ' ' && strchr(remark->text, rows->separator) != NULL;
        if (units->count > rows->width || (!has_gaps && units->count < rows->required))
            continue;
        const tally found = count_kinds(units);
        if (2 * found.numbers < units->count && 2 * found.units >= units->count && !found.telling)
            return true;
    }
    units->count = 0;
    return false;
}

static eos_status set_titles(eos_rows *rows, eos_remark *remark, const pieces *titles,
                             const pieces *units) {
    remark->used = true;
    rows->titles = *remark;
    rows->required = titles->count;
    for (size_t i = 0; i < titles->count; i++)
        EOS_TRY(eos_title_set(&rows->columns[i].title, titles->cells[i],
                              i < units->count ? units->cells[i] : eos_span_of("")));
    return EOS_SUCCESS;
}

/* Whether the line names two axes and then has a number for each further column. */
static bool starts_matrix(const eos_rows *rows, eos_span line, eos_row_shape shape) {
    if (rows->separator != ' ' || shape.numbers < 2 || shape.numbers + 1 != rows->required)
        return false;
    eos_cutter cutter = {.rest = line, .separator = ' '};
    eos_span cell = line, down, across;
    for (size_t i = 0; i < shape.texts && eos_cell_next(&cutter, &cell); i++)
        if (eos_cell_read(cell).kind == EOS_CELL_NUMBER || is_label(cell))
            return false;
    return eos_title_split_pair(eos_span_trim((eos_span){line.begin, cell.end}), &down, &across);
}

/* Whether a line that is not a row may have been meant as one. */
static bool is_stray(const eos_rows *rows, const eos_remark *remark) {
    if (remark->is_comment || remark->used)
        return false;
    const eos_span line = eos_span_of(remark->text);
    const eos_row_shape own = eos_row_shape_guess(line),
                        shape = eos_row_shape_with(line, rows->separator);
    const bool as_wide = shape.extent >= rows->required && shape.extent <= rows->width;
    if (remark->line < rows->titles.line)
        return as_wide && shape.texts == 0;
    size_t numeric = 0;
    eos_cutter cutter = {.rest = line, .separator = rows->separator};
    for (eos_span cell; eos_cell_next(&cutter, &cell);)
        numeric += starts_as_number(cell);
    if (rows->titles.text && !rows->titles.is_comment)
        return as_wide || numeric > 0 || own.numbers > 0;
    return (rows->for_table && starts_matrix(rows, line, shape)) ||
           (own.numbers > 0 && own.texts == 0) || 2 * numeric > shape.extent ||
           (as_wide && (2 * numeric >= shape.extent || shape.numbers >= shape.texts)) ||
           (own.numbers > 1 && own.texts == 1 && !eos_span_find(line, ":"));
}

/* Whether a line that does not fit the rows may have been meant as their titles. */
static bool is_misfit(pieces *titles, const eos_rows *rows, const eos_remark *remark) {
    const char ways[] = {rows->separator, AT_WORDS, ';', ','};
    for (size_t i = 0; i < sizeof ways; i++) {
        cut(titles, eos_span_of(remark->text), ways[i], true);
        const tally found = count_kinds(titles);
        if (!found.prose && !found.numbers && found.telling > 0 &&
            (remark->is_comment ? found.telling == titles->count && titles->count > 1
                                : 2 * found.telling >= titles->count))
            return true;
    }
    return false;
}

static eos_status find_titles(eos_rows *rows, size_t above, pieces *titles, pieces *units) {
    eos_remark *remarks = rows->remarks;
    if (above >= 2 && cut_units(units, rows, &remarks[above - 1]) &&
        cut_titles(titles, rows, &remarks[above - 2],
                   !remarks[above - 2].is_comment || remarks[above - 1].is_comment)) {
        remarks[above - 1].used = true;
        return set_titles(rows, &remarks[above - 2], titles, units);
    }
    units->count = 0;
    /* A line of titles wins over any comment below it. */
    size_t last_plain = above;
    while (last_plain > 0 && remarks[last_plain - 1].is_comment)
        last_plain--;
    if (last_plain > 0 && cut_titles(titles, rows, &remarks[last_plain - 1], false))
        return set_titles(rows, &remarks[last_plain - 1], titles, units);
    /* Other words directly under sure titles are a fault to report, not the titles. */
    if (last_plain > 1 && !remarks[last_plain - 2].is_comment &&
        cut_titles(titles, rows, &remarks[last_plain - 2], false) &&
        count_kinds(titles).telling == titles->count)
        return set_titles(rows, &remarks[last_plain - 2], titles, units);
    if (last_plain == above && above > 0 && cut_titles(titles, rows, &remarks[above - 1], true))
        return set_titles(rows, &remarks[above - 1], titles, units);
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = above; i-- > 0;)
            if (cut_titles(titles, rows, &remarks[i],
                           pass && (i + 1 == above || i + 1 == last_plain)))
                return set_titles(rows, &remarks[i], titles, units);
    if (last_plain > 0 && is_misfit(titles, rows, &remarks[last_plain - 1]))
        rows->misfit = remarks[last_plain - 1];
    else if (above > 0 && is_misfit(titles, rows, &remarks[above - 1]))
        rows->misfit = remarks[above - 1];
    return EOS_SUCCESS;
}

eos_status eos_rows_read_header(eos_rows *rows) {
    size_t above = 0;
    while (rows->remarks[above].line < rows->first.line)
        above++;
    const size_t room = rows->width + 1;
    eos_span *cells = calloc(2 * room, sizeof *cells);
    if (!cells)
        return EOS_FAIL_MEMORY("the titles");
    const eos_status status =
        find_titles(rows, above, &(pieces){cells, room, 0}, &(pieces){cells + room, room, 0});
    free(cells);
    EOS_TRY(status);
    for (size_t i = 0; i < above; i++) {
        if (!is_stray(rows, &rows->remarks[i]))
            continue;
        if (rows->stray.text) {
            /* Of a good row and the damaged one after it, name the second. */
            const eos_row_shape shape =
                eos_row_shape_with(eos_span_of(rows->stray.text), rows->separator);
            if (shape.cells == rows->width && shape.texts == 0)
                rows->stray = rows->remarks[i];
            return eos_rows_fail_stray(rows);
        }
        rows->stray = rows->remarks[i];
    }
    return EOS_SUCCESS;
}

/* Whether one of the last few lines so far could be the titles of this blank-separated row. */
eos_status eos_rows_titles_fit(const eos_rows *rows, eos_span row, bool *fit) {
    enum { NEAREST = 4 };
    const size_t width = eos_row_shape_with(row, ' ').cells;
    const eos_rows trial = {
        .separator = ' ', .width = width, .required = width, .first.text = row.begin};
    pieces titles = {calloc(width + 1, sizeof(eos_span)), width + 1, 0};
    if (!titles.cells)
        return EOS_FAIL_MEMORY("the titles");
    *fit = false;
    for (size_t back = 1; back <= NEAREST && back <= rows->remark_count && !*fit; back++)
        *fit = cut_titles(&titles, &trial, &rows->remarks[rows->remark_count - back], true);
    free(titles.cells);
    return EOS_SUCCESS;
}
