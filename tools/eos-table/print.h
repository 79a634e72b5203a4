/* Text for people. What comes from a file may hold any bytes, so it is cleaned on the way out. */
#ifndef EOS_TABLE_PRINT_H
#define EOS_TABLE_PRINT_H

#include <eos/table.h>

#include <stdbool.h>
#include <stdio.h>

#define PRINT_FORMAT(index) __attribute__((format(printf, index, (index) + 1)))

enum { CHARACTER_SIZE = 5, PHRASE_SIZE = 512 };

/* Takes one character off a string, as valid UTF-8; false at the end. A stray byte is read as
 * Latin-1. Unless they are to be kept, control characters become blanks. */
bool take_character(char character[CHARACTER_SIZE], const char **text, bool keep_controls);

/* A short string returned by value, as in `phrase_of("%d", n).text`. Longer text is cut. */
typedef struct phrase {
    char text[PHRASE_SIZE];
} phrase;

phrase phrase_of(const char *format, ...) PRINT_FORMAT(1);
void phrase_add(phrase *start, const char *format, ...) PRINT_FORMAT(2);

/* "300 K", and "rho = 1 kg/m^3, T = 300 K". */
phrase phrase_of_value(double value, const char *units);
phrase phrase_of_point(const eos_table *table, const double *point);

/* Writes text without its control characters. */
void print_clean(FILE *file, const char *text);

/* Writes a blank, then text quoted for a shell if it needs that. */
void print_argument(FILE *file, const char *text);

/* Writes a lead, then text that is wrapped and indented to the lead's width, then a line end. */
void print_paragraph(FILE *file, const char *lead, const char *text);

/* Writes rows in aligned columns. cell(context, row, column) gives each text. */
typedef phrase cell_text(const void *context, size_t row, size_t column);
void print_columns(FILE *file, const char *const *titles, size_t rows, cell_text *cell,
                   const void *context);

#endif
