/* The FPEOS database: labelled points whose volume and energy are those of one formula unit.
 *
 * The energy is divided by the mass that the density and the volume imply, which is the note
 * formula_mass, to give MJ/kg beside g/cm^3, K and GPa. The file's own numbers stay too, as
 * V_formula, E_formula and E_formula_error. Nodes that have no point are holes. */
#include "io/labelled.h"
#include "units/units.h"

enum { RHO, T, P, E, P_ERROR, E_ERROR, OWN_V, OWN_E, OWN_E_ERROR, MASS, WIDTH };

static bool detect(const eos_probe *probe) {
    const eos_span row = eos_labelled_first_row(probe);
    return eos_step_begins(row, "f=") && eos_step_after(row, "rho[");
}

static eos_status read_row(eos_table *table, eos_lines *lines, eos_row_list *rows) {
    eos_span formula;
    EOS_TRY(eos_labelled_skip(lines, (eos_label){"f", ""}));
    eos_span_next_word(&lines->rest, &formula);
    if (rows->count == 0)
        EOS_TRY(eos_step_note_span(table, EOS_NOTE_MATERIAL_NAME, formula));

    const size_t line = lines->number;
    double atoms, rho, volume, temperature, pressure[2], energy[2];
    EOS_TRY(eos_labelled_read(lines, (eos_label){"n", ""}, &atoms, 1));
    EOS_TRY(eos_labelled_read(lines, (eos_label){"rho", "[g/cc]"}, &rho, 1));
    EOS_TRY(eos_labelled_read(lines, (eos_label){"v", "[a^3]"}, &volume, 1));
    EOS_TRY(eos_labelled_read(lines, (eos_label){"t", "[k]"}, &temperature, 1));
    EOS_TRY(eos_labelled_read(lines, (eos_label){"p", "[gpa]"}, pressure, 2));
    EOS_TRY(eos_labelled_read(lines, (eos_label){"e", "[ha]"}, energy, 2));
    if (!eos_step_begins(lines->rest, "#"))
        EOS_TRY(eos_step_end_row(lines, line, 9));
    const double kilograms = 1e-27 * rho * volume;
    const double row[WIDTH] = {rho,       temperature, pressure[0], energy[0], pressure[1],
                               energy[1], volume,      energy[0],   energy[1], kilograms};
    return eos_row_list_add(rows, lines, row, WIDTH);
}

static eos_status read_rows(eos_table *table, const eos_request *request, eos_lines *lines,
                            eos_row_list *rows) {
    /* The titles are the names that the columns have as plain column text. */
    static const eos_variable variables[MASS] = {
        {.name = "rho", .units = "g/cm^3", .title = "x"},
        {.name = "T", .units = "K", .title = "y"},
        {.name = "P", .units = "GPa", .title = "f2"},
        {.name = "e", .units = "MJ/kg"},
        {.name = "P_error", .units = "GPa", .title = "f3"},
        {.name = "e_error", .units = "MJ/kg"},
        {.name = "V_formula", .units = "angstrom^3", .title = "f"},
        {.name = "E_formula", .units = "Ha", .title = "f4"},
        {.name = "E_formula_error", .units = "Ha", .title = "f5"}};
    for (;;) {
        EOS_TRY(eos_row_list_next_line(table, lines, rows));
        if (lines->at_end)
            break;
        EOS_TRY(read_row(table, lines, rows));
    }
    double mass;
    EOS_TRY(eos_labelled_mass(rows, MASS, "rho times V", &mass));
    const double megajoules = 1e-6 * eos_unit_factor("Ha", 1, 2, -2);
    eos_row_list_scale(rows, E, megajoules / mass);
    eos_row_list_scale(rows, E_ERROR, megajoules / mass);
    EOS_TRY(eos_step_note_number(table, "formula_mass", mass, "kg"));
    return eos_row_list_fill(table, request, rows, variables, MASS, 2);
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_row_list_read(table, request, read_rows);
}

const eos_reader eos_reader_fpeos = {
    .name = "fpeos", .gives_way = true, .detect = detect, .read = read_table};
