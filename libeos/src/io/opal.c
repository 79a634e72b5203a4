/* OPAL's tables of 2005 (Rogers and Nayfonov 2002): isochores of different lengths, hottest first.
 *
 * Units are g/cm^3, MK, Mbar and 1e12 erg/g. Radiation is not included. Besides P, e, s and gamma,
 * the fields are mu_M, log_Ne, dEdrho, chi_rho, chi_T, g2_ratio, which is Gamma2 / (Gamma2 - 1),
 * and cv_scaled, which is about 1.5 for an ideal gas. */
#include "io/row_list.h"

enum { ROW_VALUES = 12, WIDTH = 13 };

static const eos_variable variables[WIDTH] = {
    {.name = "rho", .units = "g/cm^3"},
    {.name = "T", .units = "MK", .title = "T6"},
    {.name = "P", .units = "Mbar"},
    {.name = "e", .units = "1e12 erg/g"},
    {.name = "s", .units = "1e6 erg/g/K"},
    {.name = "gamma", .units = "1", .title = "g1"},
    {.name = "mu_M", .units = "1"},
    {.name = "log_Ne", .units = "1"},
    {.name = "dEdrho", .units = "1e12 erg cm^3/g^2"},
    {.name = "cv_scaled", .units = "1"},
    {.name = "chi_rho", .units = "1", .title = "chir"},
    {.name = "chi_T", .units = "1", .title = "chit"},
    {.name = "g2_ratio", .units = "1", .title = "g2/(g2-1)"}};

/* Where each is in the density followed by a row. */
static const size_t sources[WIDTH] = {0, 1, 4, 5, 6, 11, 2, 3, 7, 8, 9, 10, 12};

static bool detect(const eos_probe *probe) {
    const char *text = probe->text;
    const eos_span line = eos_step_take_line(&text);
    return eos_step_begins(line, "x=") && eos_step_after(line, "z=") &&
           eos_step_begins(eos_step_take_line(&text), "number fractions");
}

static eos_status read_labelled(eos_lines *lines, const char *label, double *value) {
    const char *after = eos_step_after(lines->line, label);
    if (!after)
        return EOS_FAIL_LINE(lines,
                             "expected \"%s\", but found \"%s\"; the file was cut short, or its "
                             "counts do not match the data",
                             label, eos_span_excerpt(lines->line).text);
    lines->rest.begin = after;
    return eos_scan_numbers(lines, value, 1, label);
}

static eos_status read_composition(eos_table *table, eos_lines *lines) {
    double hydrogen, metals;
    EOS_TRY(eos_step_require_line(lines, "the composition"));
    EOS_TRY(read_labelled(lines, "x=", &hydrogen));
    EOS_TRY(read_labelled(lines, "z=", &metals));
    EOS_TRY(eos_step_note_number(table, "X", hydrogen, NULL));
    EOS_TRY(eos_step_note_number(table, "Z", metals, NULL));
    EOS_TRY(eos_step_require_line(lines, "the number fractions"));
    return eos_step_note_span(table, "comment", lines->line);
}

static eos_status read_isochore(eos_lines *lines, eos_row_list *rows) {
    double given[WIDTH], row[WIDTH];
    size_t count;
    EOS_TRY(read_labelled(lines, "density(g/cc)=", given));
    lines->rest = lines->line;
    EOS_TRY(eos_scan_numbers(lines, NULL, 1, "an isochore's index"));
    EOS_TRY(eos_row_list_count(lines, &count, ROW_VALUES));
    EOS_TRY(eos_step_require_line(lines, "an isochore's titles"));
    for (size_t i = 0; i < count; i++) {
        EOS_TRY(eos_step_next_line(lines));
        if (lines->at_end)
            return eos_step_fail_ended(lines, i, count, "rows", "an isochore");
        EOS_TRY(eos_step_row(lines, given + 1, ROW_VALUES, "a row"));
        for (size_t c = 0; c < WIDTH; c++)
            row[c] = given[sources[c]];
        EOS_TRY(eos_row_list_add(rows, lines, row, WIDTH));
    }
    return EOS_SUCCESS;
}

static eos_status read_rows(eos_table *table, const eos_request *request, eos_lines *lines,
                            eos_row_list *rows) {
    EOS_TRY(read_composition(table, lines));
    for (;;) {
        double index;
        EOS_TRY(eos_step_require_line(lines, "the index 0 that closes it"));
        if (eos_step_leading_numbers(lines->line, &index, 1) == 1 && index == 0)
            break;
        EOS_TRY(read_isochore(lines, rows));
    }
    eos_scan_skip_line(lines);
    EOS_TRY(eos_step_end_file(lines, "the index 0"));
    rows->is_closed = true;
    EOS_TRY(eos_table_add_note(table, EOS_NOTE_NOTICE, "OPAL's tables leave out radiation"));
    return eos_row_list_fill(table, request, rows, variables, WIDTH, 2);
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_row_list_read(table, request, read_rows);
}

const eos_reader eos_reader_opal = {.name = "opal", .detect = detect, .read = read_table};
