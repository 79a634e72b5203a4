#include "text/cells.h"

#include "text/number.h"

#include <math.h>
#include <string.h>

static bool is_one_of(char c, const char *set) {
    return c && strchr(set, c);
}

/* Those of Excel, with its commonest translations, and of Google Sheets. */
static const char *const spreadsheet_errors[] = {
    "#N/A",     "#DIV/0!",    "#VALUE!",   "#NUM!",         "#NAME?",    "#NULL!",   "#REF!",
    "#SPILL!",  "#CALC!",     "#FIELD!",   "#BLOCKED!",     "#CONNECT!", "#BUSY!",   "#UNKNOWN!",
    "#PYTHON!", "#EXTERNAL!", "#TIMEOUT!", "#GETTING_DATA", "#ERROR!",   "#NV",      "#WERT!",
    "#ZAHL!",   "#BEZUG!",    "#VALEUR!",  "#NOMBRE!",      "#NOM?",     "#NUL!",    "#N/D",
    "#VALOR!",  "#VALORE!",   "#NOME?",    "#RIF!",         "#¡DIV/0!",  "#¡VALOR!", "#¡NUM!",
    "#¡REF!",   "#¿NOMBRE?"};

/* The length of the error that the text starts with, or 0. LibreOffice's are "Err:502" and so on.
 */
static size_t measure_error(eos_span text) {
    int64_t number;
    if (eos_span_starts_with(text, "Err:") && eos_span_integer(eos_span_cut(text, 4, 3), &number))
        return strlen("Err:502");
    for (size_t i = 0; i < sizeof spreadsheet_errors / sizeof *spreadsheet_errors; i++)
        if (eos_span_starts_with(text, spreadsheet_errors[i]))
            return strlen(spreadsheet_errors[i]);
    return 0;
}

/* An error starts as a comment does, but is a whole cell. "#NV 3" is too likely a comment. */
static bool starts_comment(const char *at, const char *end) {
    if (*at != '#')
        return *at == '!';
    const size_t length = measure_error((eos_span){at, end});
    const char *ends_cell = length == strlen("#NV") ? ";" : " \t,;|";
    return length == 0 || (at + length < end && !is_one_of(at[length], ends_cell));
}

static bool is_only(eos_span text, const char *set) {
    while (text.begin < text.end && is_one_of(*text.begin, set))
        text.begin++;
    return text.begin == text.end;
}

eos_line_kind eos_line_classify(eos_span *line) {
    eos_span text = eos_span_trim(*line);
    if (is_only(text, " \t,;|\"-=_+:*") || eos_span_starts_with(text, "```") ||
        (eos_span_length(text) <= 5 && eos_span_starts_with(text, "sep=")))
        return EOS_LINE_EMPTY;
    /* A spreadsheet may quote every cell of text. */
    text.begin += eos_span_starts_with(text, "\"# libeos_");
    if (!starts_comment(text.begin, text.end) && *text.begin != '%' &&
        !eos_span_starts_with(text, "//"))
        return EOS_LINE_CONTENT;
    for (const char marker = *text.begin; text.begin < text.end && *text.begin == marker;)
        text.begin++;
    *line = text;
    return is_only(text, " \t,;-=_*#") ? EOS_LINE_EMPTY : EOS_LINE_COMMENT;
}

static bool separates(const eos_cutter *cutter, char c) {
    return cutter->separator == ' ' ? eos_char_is_blank(c) : c == cutter->separator;
}

/* The quote that closes the one at `at`, or NULL. */
static const char *find_closing_quote(const char *at, const char *end) {
    for (at++; at < end; at++)
        if (*at == '"' && (++at == end || *at != '"'))
            return at - 1;
    return NULL;
}

bool eos_cell_next(eos_cutter *cutter, eos_span *cell) {
    const char *at = cutter->rest.begin, *end = cutter->rest.end;
    while (at < end && eos_char_is_blank(*at) && !(*at == '\t' && cutter->separator == '\t'))
        at++;
    const char *begin = at;
    const char *closing = at < end && *at == '"' ? find_closing_quote(at, end) : NULL;
    if (closing)
        at = closing + 1;
    for (int depth = 0; at < end && (depth > 0 || !separates(cutter, *at)); at++) {
        if (cutter->titles)
            depth += is_one_of(*at, "([") - (depth > 0 && is_one_of(*at, ")]"));
        else if ((at == begin || eos_char_is_blank(at[-1])) && starts_comment(at, end))
            break;
    }
    if (cutter->done || (cutter->separator == ' ' && at == begin))
        return false;
    cutter->done = at == end || !separates(cutter, *at);
    cutter->rest.begin = at + !cutter->done;
    *cell = eos_span_trim((eos_span){begin, at});
    if (closing && cell->end == closing + 1)
        *cell = eos_span_trim((eos_span){begin + 1, closing});
    return true;
}

/* Text pasted from a page has no-break spaces around it and typographic minus signs in it. */
static eos_span make_plain(eos_span text, char *plain, size_t size) {
    if (eos_span_length(text) > size)
        return text;
    size_t length = 0;
    while (text.begin < text.end) {
        const bool minus = eos_span_starts_with(text, "\xE2\x88\x92");
        const bool space = eos_span_starts_with(text, "\xC2\xA0");
        plain[length++] = (char)(minus ? '-' : space || *text.begin == '\xA0' ? ' ' : *text.begin);
        text.begin += minus ? 3 : space ? 2 : 1;
    }
    return eos_span_trim((eos_span){plain, plain + length});
}

static bool read_whole(eos_span text, eos_cell *cell) {
    const size_t length = eos_span_length(text);
    const bool comma = memchr(text.begin, ',', length) != NULL;
    cell->mark = (char)(comma ? ',' : memchr(text.begin, '.', length) ? '.' : 0);
    return eos_number_read(text.begin, text.end, comma ? ',' : '.', &cell->value) == text.end;
}

eos_cell eos_cell_read(eos_span text) {
    eos_cell cell = {.kind = EOS_CELL_NUMBER};
    if (text.begin < text.end && read_whole(text, &cell))
        return cell;
    char plain[64] = "";
    text = make_plain(text, plain, sizeof plain);
    if (is_only(text, "-")) /* a dash is how a printed table leaves a gap */
        return (eos_cell){.kind = EOS_CELL_EMPTY, .value = (double)NAN};
    if (read_whole(text, &cell))
        return cell;
    const bool is_error = measure_error(text) == eos_span_length(text);
    return (eos_cell){is_error ? EOS_CELL_NUMBER : EOS_CELL_TEXT, (double)NAN, 0, is_error};
}

eos_row_shape eos_row_shape_with(eos_span line, char separator) {
    eos_row_shape shape = {.separator = separator};
    eos_cutter cutter = {.rest = line, .separator = separator};
    for (eos_span text; eos_cell_next(&cutter, &text);) {
        const eos_cell_kind kind = eos_cell_read(text).kind;
        shape.cells++;
        shape.numbers += kind == EOS_CELL_NUMBER;
        shape.texts += kind == EOS_CELL_TEXT;
        if (text.begin < text.end)
            shape.extent = shape.cells;
    }
    return shape;
}

static bool is_better(eos_row_shape a, eos_row_shape b) {
    if ((a.texts == 0) != (b.texts == 0))
        return a.texts == 0;
    return a.texts > 0 && a.numbers + b.texts > b.numbers + a.texts;
}

eos_row_shape eos_row_shape_guess(eos_span line) {
    /* From the weakest claim to the strongest: "1,5;2,5" is two numbers, and so is "1, 5". */
    eos_row_shape best = eos_row_shape_with(line, ' ');
    for (const char *separator = ",|\t;"; *separator; separator++) {
        const eos_row_shape shape = eos_row_shape_with(line, *separator);
        if (shape.cells > 1 && (shape.numbers > 0 || best.numbers == 0) && !is_better(best, shape))
            best = shape;
    }
    return best;
}
