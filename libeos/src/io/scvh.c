/* The tables of Saumon, Chabrier and van Horn (1995): isotherms of different lengths, each a line
 * with log T and a count, and then its rows. Logarithms are decimal, of cgs values.
 *
 * They become physical values, which are interpolated in their logarithms by default. fraction_1
 * and fraction_2 are the number fractions of H2 and H, or of He and He+. Nodes past the end of an
 * isotherm are holes. A file that is cut between isotherms cannot be told from a whole one. */
#include "io/row_list.h"

#include <math.h>

enum { ROW_VALUES = 11, WIDTH = 12 };

static const eos_variable variables[WIDTH] = {
    {.name = "T", .units = "K", .traits = EOS_TRAIT_LOG},
    {.name = "P", .units = "dyn/cm^2", .traits = EOS_TRAIT_LOG},
    {.name = "rho", .units = "g/cm^3", .traits = EOS_TRAIT_LOG},
    {.name = "e", .units = "erg/g", .traits = EOS_TRAIT_LOG},
    {.name = "s", .units = "erg/g/K", .traits = EOS_TRAIT_LOG},
    {.name = "fraction_1", .units = "1"}, /* H2, or He */
    {.name = "fraction_2", .units = "1"}, /* H, or He+ */
    {.name = "dlnrho_dlnT", .units = "1"},
    {.name = "dlnrho_dlnP", .units = "1"},
    {.name = "dlns_dlnT", .units = "1"},
    {.name = "dlns_dlnP", .units = "1"},
    {.name = "grad_ad", .units = "1"}};

/* Where each is in log T followed by a row. */
static const size_t sources[WIDTH] = {0, 1, 4, 6, 5, 2, 3, 7, 8, 9, 10, 11};

/* Two whole numbers above the rows are the sizes of column text. */
static bool detect(const eos_probe *probe) {
    const char *text = probe->text;
    const eos_span head = eos_step_take_line(&text), first = eos_step_take_line(&text);
    eos_span rest = head, word;
    double row[WIDTH];
    int64_t whole;
    return eos_step_leading_numbers(head, row, 2) == 2 && eos_span_next_word(&rest, &word) &&
           !eos_span_integer(word, &whole) && eos_span_integer(rest, &whole) &&
           eos_step_leading_numbers(first, row, WIDTH) == ROW_VALUES;
}

static eos_status read_isotherm(eos_lines *lines, eos_row_list *rows) {
    double given[WIDTH], row[WIDTH];
    size_t count;
    if (eos_span_count_words(lines->line) != 2)
        return EOS_FAIL_LINE(lines,
                             "expected log T and a number of rows, but found \"%s\"; the file was "
                             "cut short, or its counts do not match the data",
                             eos_span_excerpt(lines->line).text);
    EOS_TRY(eos_scan_numbers(lines, given, 1, "log T"));
    EOS_TRY(eos_row_list_count(lines, &count, ROW_VALUES));
    for (size_t i = 0; i < count; i++) {
        EOS_TRY(eos_step_next_line(lines));
        if (lines->at_end)
            return eos_step_fail_ended(lines, i, count, "rows", "an isotherm");
        EOS_TRY(eos_step_row(lines, given + 1, ROW_VALUES, "a row"));
        for (size_t c = 0; c < WIDTH; c++)
            row[c] = variables[c].traits ? pow(10, given[sources[c]]) : given[sources[c]];
        EOS_TRY(eos_row_list_add(rows, lines, row, WIDTH));
    }
    return EOS_SUCCESS;
}

static eos_status read_rows(eos_table *table, const eos_request *request, eos_lines *lines,
                            eos_row_list *rows) {
    for (;;) {
        EOS_TRY(eos_step_next_line(lines));
        if (lines->at_end)
            return eos_row_list_fill(table, request, rows, variables, WIDTH, 2);
        EOS_TRY(read_isotherm(lines, rows));
    }
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_row_list_read(table, request, read_rows);
}

const eos_reader eos_reader_scvh = {.name = "scvh", .detect = detect, .read = read_table};
