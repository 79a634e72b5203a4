/* The cold neutron-star tables of LORENE and RNS: a count, and that many rows of four numbers.
 * Both list the energy density over c^2, which includes the internal energy and so is not rho.
 *
 * energy_density is that column times c^2, in erg/cm^3. e follows from it with the baryon mass of
 * both codes, 1.66e-24 g. nb is in fm^-3 for LORENE and in cm^-3 for RNS, whose third column is
 * pseudo_enthalpy and whose first stays as energy_density_over_c2. A table whose nb turns back is
 * refused, as is the eosFP that comes with RNS, which is garbled from line 72.
 *
 * The columns of RNS also answer to the names that they have as plain column text: x, f, f2 and so
 * on. There x is the first column, which is no axis here, so a plan must be given x by name. */
#include "io/row_list.h"

#include <math.h>

enum { NB, P, ENERGY_DENSITY, ENERGY, PSEUDO_ENTHALPY, OVER_C2, WIDTH };
enum { COLUMNS = 4, MOST_COLUMNS = 8 }; /* in the file */
enum { LORENE_COMMENTS_ABOVE = 5, LORENE_COMMENTS_BELOW = 3 };

static const double light_speed_squared = 2.99792458e10 * 2.99792458e10;
static const double baryon_grams = 1.66e-24; /* as both codes have it */

/* At a table's low end nearly all of the energy is rest mass. */
static bool is_baryon_mass(double grams) {
    return isgreater(grams, 1.2e-24) && grams < 2.4e-24;
}

/* Takes comments off a probe's text, and then the line after them. */
static size_t count_comments(const char **text, eos_span *line) {
    size_t count = 0;
    for (; eos_step_begins(*line = eos_step_take_line(text), "#"); count++)
        continue;
    return count;
}

/* The digits with which a line begins. LORENE's remark may touch them. */
static eos_span leading_digits(eos_span line) {
    eos_span digits = {eos_skip_blanks(line.begin, line.end), NULL};
    for (digits.end = digits.begin; digits.end < line.end && eos_char_is_digit(*digits.end);)
        digits.end++;
    return digits;
}

static bool detect_lorene(const eos_probe *probe) {
    const char *text = probe->text;
    eos_span count, line;
    double row[COLUMNS];
    const size_t above = count_comments(&text, &count), below = count_comments(&text, &line);
    if (!above || !below || eos_span_length(leading_digits(count)) == 0 ||
        eos_step_leading_numbers(count, row, 2) == 2 ||
        eos_step_leading_numbers(line, row, COLUMNS) < COLUMNS)
        return false;
    int64_t label;
    eos_span word;
    eos_span_next_word(&line, &word);
    return eos_span_integer(word, &label) && row[1] != 0 &&
           (is_baryon_mass(1e-39 * row[2] / row[1]) ||
            (above == LORENE_COMMENTS_ABOVE && below == LORENE_COMMENTS_BELOW &&
             eos_span_count_words(count) > 1 && eos_span_count_words(line) == COLUMNS - 1));
}

static bool detect_rns(const eos_probe *probe) {
    const char *text = probe->text;
    int64_t count;
    double row[COLUMNS];
    return eos_span_integer(eos_step_take_line(&text), &count) &&
           eos_step_leading_numbers(eos_step_take_line(&text), row, COLUMNS) == COLUMNS &&
           row[3] != 0 && is_baryon_mass(row[0] / row[3]);
}

/* Sorting would hide a table that has gone wrong. */
static eos_status check_order(const eos_row_list *rows) {
    const double *nb = rows->columns[NB];
    for (size_t i = 2; i < rows->count; i++)
        if (isless(nb[0], nb[1]) ? isless(nb[i], nb[i - 1])
                                 : isless(nb[1], nb[0]) && isless(nb[i - 1], nb[i]))
            return EOS_FAIL(EOS_ERROR_TABLE,
                            "line %zu: the baryon density turns back, from %s to %s; correct or "
                            "remove the rows that are out of order, or choose the format columns",
                            rows->lines[i], eos_number_text(nb[i - 1]).text,
                            eos_number_text(nb[i]).text);
    return EOS_SUCCESS;
}

/* `sources` gives the file's column for each of the first `width` of ours, and `per_cc` is the
 * unit of nb. */
static eos_status read_curve(eos_table *table, eos_lines *lines, eos_row_list *rows, size_t count,
                             const size_t *sources, size_t width, double per_cc) {
    size_t columns = COLUMNS;
    for (size_t i = 0; i < count; i++) {
        EOS_TRY(eos_row_list_next_line(table, lines, rows));
        if (lines->at_end)
            return eos_step_fail_ended(lines, i, count, "rows", "the table");
        /* Some tables have further columns, which neither code uses. */
        const size_t words = i == 0 ? eos_span_count_words(lines->line) : 0;
        if (words > COLUMNS && words <= MOST_COLUMNS)
            columns = words;
        double given[MOST_COLUMNS], row[WIDTH];
        EOS_TRY(eos_step_row(lines, given, columns, "a row"));
        for (size_t c = 0; c < width; c++)
            row[c] = given[sources[c]];
        const double rho = row[NB] * per_cc * baryon_grams;
        row[ENERGY] = (row[ENERGY_DENSITY] - rho) / rho * light_speed_squared;
        EOS_TRY(eos_row_list_add(rows, lines, row, width));
    }
    EOS_TRY(eos_row_list_next_line(table, lines, rows));
    eos_row_list_scale(rows, ENERGY_DENSITY, light_speed_squared);
    EOS_TRY(eos_step_note_number(table, EOS_NOTE_PARTICLE_MASS, 1.66e-27, NULL));
    EOS_TRY(eos_table_add_note(table, "T", "0 MeV"));
    return check_order(rows);
}

static eos_status read_lorene_rows(eos_table *table, const eos_request *request, eos_lines *lines,
                                   eos_row_list *rows) {
    static const eos_variable variables[] = {{.name = "nb", .units = "fm^-3"},
                                             {.name = "P", .units = "dyn/cm^2"},
                                             {.name = "energy_density", .units = "erg/cm^3"},
                                             {.name = "e", .units = "erg/g"}};
    size_t count;
    EOS_TRY(eos_step_require_line(lines, "the comments"));
    if (!eos_step_begins(lines->line, "#"))
        return EOS_FAIL_LINE(lines, "expected comments above the number of rows");
    eos_lines_hold(lines);
    EOS_TRY(eos_row_list_next_line(table, lines, rows));
    const eos_span digits = leading_digits(lines->line);
    if (digits.begin < digits.end)
        lines->rest = digits;
    EOS_TRY(eos_row_list_count(lines, &count, COLUMNS));
    EOS_TRY(read_curve(table, lines, rows, count, (const size_t[]){1, 3, 2, 2}, 4, 1e39));
    return eos_row_list_fill(table, request, rows, variables, 4, 1);
}

static eos_status read_rns_rows(eos_table *table, const eos_request *request, eos_lines *lines,
                                eos_row_list *rows) {
    /* The titles are the names that the columns have as plain column text. */
    static const eos_variable variables[WIDTH] = {
        {.name = "nb", .units = "cm^-3", .title = "f3"},
        {.name = "P", .units = "dyn/cm^2", .title = "f"},
        {.name = "energy_density", .units = "erg/cm^3"},
        {.name = "e", .units = "erg/g"},
        {.name = "pseudo_enthalpy", .units = "cm^2/s^2", .title = "f2"},
        {.name = "energy_density_over_c2", .units = "g/cm^3", .title = "x"}};
    size_t count;
    EOS_TRY(eos_row_list_count(lines, &count, COLUMNS));
    EOS_TRY(eos_step_end_line(lines, "the number of rows"));
    EOS_TRY(read_curve(table, lines, rows, count, (const size_t[]){3, 1, 0, 0, 2, 0}, WIDTH, 1));
    return eos_row_list_fill(table, request, rows, variables, WIDTH, 1);
}

static eos_status read_lorene(eos_table **table, const eos_request *request) {
    return eos_row_list_read(table, request, read_lorene_rows);
}

static eos_status read_rns(eos_table **table, const eos_request *request) {
    return eos_row_list_read(table, request, read_rns_rows);
}

const eos_reader eos_reader_lorene = {
    .name = "lorene", .gives_way = true, .detect = detect_lorene, .read = read_lorene};
const eos_reader eos_reader_rns = {
    .name = "rns", .gives_way = true, .detect = detect_rns, .read = read_rns};
