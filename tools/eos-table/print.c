#include "print.h"

#include <stdarg.h>
#include <string.h>

enum { LINE_WIDTH = 100, MOST_COLUMNS = 8 };

/* The length of the UTF-8 sequence here, or 0 if it is not one that XML allows. */
static size_t sequence_length(const unsigned char *s) {
    static const unsigned long least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (s[0] < 0x80)
        return 1;
    if (s[0] < 0xc0 || s[0] > 0xf4)
        return 0;
    const size_t length = 2U + (s[0] >= 0xe0) + (s[0] >= 0xf0);
    unsigned long code = s[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((s[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (s[i] & 0x3fU);
    }
    const bool is_reserved = (code >= 0xd800 && code < 0xe000) || (code & 0xfffe) == 0xfffe ||
                             (code >= 0xfdd0 && code < 0xfdf0);
    return code < least[length] || code > 0x10ffff || is_reserved ? 0 : length;
}

bool take_character(char character[CHARACTER_SIZE], const char **text, bool keep_controls) {
    const unsigned char *s = (const unsigned char *)*text;
    if (!*s)
        return false;
    unsigned char bytes[CHARACTER_SIZE] = {0};
    const size_t length = sequence_length(s);
    if (length) {
        memcpy(bytes, s, length);
    } else {
        bytes[0] = (unsigned char)(0xc0 | *s >> 6);
        bytes[1] = (unsigned char)(0x80 | (*s & 0x3f));
    }
    *text += length ? length : 1;
    if (!keep_controls && (*bytes < ' ' || *bytes == 0x7f || (*bytes == 0xc2 && bytes[1] < 0xa0))) {
        bytes[0] = ' ';
        bytes[1] = '\0';
    }
    memcpy(character, bytes, sizeof bytes);
    return true;
}

phrase phrase_of(const char *format, ...) {
    phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

void phrase_add(phrase *start, const char *format, ...) {
    const size_t length = strlen(start->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(start->text + length, sizeof start->text - length, format, arguments);
    va_end(arguments);
}

phrase phrase_of_value(double value, const char *units) {
    const bool has_units = *units && strcmp(units, "1") != 0;
    return phrase_of("%g%s%s", value, has_units ? " " : "", has_units ? units : "");
}

phrase phrase_of_point(const eos_table *table, const double *point) {
    phrase result = {""};
    for (size_t a = 0; a < eos_table_rank(table); a++) {
        const eos_variable *axis = eos_table_axis(table, a);
        phrase_add(&result, "%s%s = %s", a ? ", " : "", axis->name,
                   phrase_of_value(point[a], axis->units).text);
    }
    return result;
}

/* Writes the characters before `end`, if there is a file, and returns how many they are. */
static int put(FILE *file, const char *text, const char *end) {
    int count = 0;
    for (char c[CHARACTER_SIZE]; text < end && take_character(c, &text, false); count++)
        if (file)
            fputs(c, file);
    return count;
}

static int put_all(FILE *file, const char *text) {
    return put(file, text, text + strlen(text));
}

void print_clean(FILE *file, const char *text) {
    put_all(file, text);
}

void print_argument(FILE *file, const char *text) {
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+,-./:=@_";
    const char *quote = text[strspn(text, plain)] ? "'" : "";
    fprintf(file, " %s", quote);
    for (char c[CHARACTER_SIZE]; take_character(c, &text, false);)
        fputs(*c == '\'' ? "'\\''" : c, file);
    fputs(quote, file);
}

void print_paragraph(FILE *file, const char *lead, const char *text) {
    static const char blanks[] = " \t\r\n";
    const int indent = put_all(file, lead);
    int column = indent;
    for (text += strspn(text, blanks); *text; text += strspn(text, blanks)) {
        const char *end = text + strcspn(text, blanks);
        if (column > indent && column + 1 + put(NULL, text, end) > LINE_WIDTH) {
            fprintf(file, "\n%*s", indent, "");
            column = indent;
        }
        if (column > indent)
            column += put_all(file, " ");
        column += put(file, text, end);
        text = end;
    }
    fputc('\n', file);
}

static phrase title_or_cell(const char *const *titles, cell_text *cell, const void *context,
                            size_t line, size_t column) {
    return line == 0 ? phrase_of("%s", titles[column]) : cell(context, line - 1, column);
}

void print_columns(FILE *file, const char *const *titles, size_t rows, cell_text *cell,
                   const void *context) {
    int widths[MOST_COLUMNS] = {0};
    for (size_t line = 0; line <= rows; line++)
        for (size_t c = 0; titles[c]; c++) {
            const int width = put_all(NULL, title_or_cell(titles, cell, context, line, c).text);
            widths[c] = width > widths[c] ? width : widths[c];
        }
    for (size_t line = 0; line <= rows; line++) {
        int owed = 0;
        for (size_t c = 0; titles[c]; c++) {
            const phrase text = title_or_cell(titles, cell, context, line, c);
            if (*text.text) {
                fprintf(file, "%*s", owed, "");
                owed = -put_all(file, text.text);
            }
            owed += widths[c] + 2;
        }
        fputc('\n', file);
    }
}
