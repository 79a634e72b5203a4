/* Militzer's tables of hydrogen with helium, and of helium: labelled points whose energies and
 * entropy are per electron. rs is the radius, in bohr, of the sphere that holds one electron.
 *
 * They are divided by the mass that the density and that volume imply, which is the note
 * mass_per_electron, to give MJ/kg beside g/cm^3, K and GPa. The file's own numbers stay too, as
 * rs, E_per_electron, F_per_electron and S_per_electron.
 *
 * The columns also answer to the names that they have as plain column text: x, y, f, f2 and so on.
 * There x is rs, which is no axis here, so a plan must be given x by name. */
#include "io/labelled.h"
#include "units/units.h"

#include <math.h>

enum { RHO, T, P, E, A, S, RS, OWN_E, OWN_A, OWN_S, MASS, WIDTH };

static bool detect(const eos_probe *probe) {
    const eos_span row = eos_labelled_first_row(probe);
    return eos_step_begins(row, "rs=") && eos_step_after(row, "rho");
}

/* `energy` is the end of the energies' labels. The mass is left in g/cm^3 times bohr^3. */
static eos_status read_row(eos_lines *lines, eos_row_list *rows, const char *energy) {
    double rs, row[WIDTH];
    EOS_TRY(eos_labelled_read(lines, (eos_label){"rs", ""}, &rs, 1));
    EOS_TRY(eos_labelled_read(lines, (eos_label){"rho", "(g/cc)"}, &row[RHO], 1));
    EOS_TRY(eos_labelled_read(lines, (eos_label){"t", "(k)"}, &row[T], 1));
    EOS_TRY(eos_labelled_read(lines, (eos_label){"e", energy}, &row[E], 1));
    EOS_TRY(eos_labelled_read(lines, (eos_label){"p", "(gpa)"}, &row[P], 1));
    EOS_TRY(eos_labelled_read(lines, (eos_label){"f", energy}, &row[A], 1));
    /* The entropy is in kB even where its label says Ha/kb. */
    const char *entropy = eos_step_after(lines->rest, "kb/el)") ? "kb/el)" : "kb/e)";
    EOS_TRY(eos_labelled_read(lines, (eos_label){"s", entropy}, &row[S], 1));
    EOS_TRY(eos_step_end_row(lines, lines->number, 7));
    row[RS] = rs;
    row[OWN_E] = row[E];
    row[OWN_A] = row[A];
    row[OWN_S] = row[S];
    row[MASS] = row[RHO] * 4 / 3 * M_PI * rs * rs * rs;
    return eos_row_list_add(rows, lines, row, WIDTH);
}

static const char *find_energy_units(eos_span row) {
    static const char *const spellings[] = {"(ha/e)", "(ha/el)", "(ev/e)"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (eos_step_after(row, spellings[i]))
            return spellings[i];
    return "(ev/el)";
}

static eos_status read_rows(eos_table *table, const eos_request *request, eos_lines *lines,
                            eos_row_list *rows) {
    EOS_TRY(eos_row_list_next_line(table, lines, rows));
    const char *energy = find_energy_units(lines->line), *unit = energy[1] == 'h' ? "Ha" : "eV";
    /* The titles are the names that the columns have as plain column text. */
    const eos_variable variables[MASS] = {{.name = "rho", .units = "g/cm^3", .title = "f"},
                                          {.name = "T", .units = "K", .title = "y"},
                                          {.name = "P", .units = "GPa", .title = "f3"},
                                          {.name = "e", .units = "MJ/kg"},
                                          {.name = "a", .units = "MJ/kg"},
                                          {.name = "s", .units = "MJ/kg/K"},
                                          {.name = "rs", .units = "bohr", .title = "x"},
                                          {.name = "E_per_electron", .units = unit, .title = "f2"},
                                          {.name = "F_per_electron", .units = unit, .title = "f4"},
                                          {.name = "S_per_electron", .units = "kB", .title = "f5"}};
    while (!lines->at_end) {
        EOS_TRY(read_row(lines, rows, energy));
        EOS_TRY(eos_row_list_next_line(table, lines, rows));
    }
    EOS_TRY(eos_row_list_check_last_run(rows, "isochore"));

    double mass;
    EOS_TRY(eos_labelled_mass(rows, MASS, "rho times the volume of a sphere of radius rs", &mass));
    mass *= eos_unit_factor("bohr^3 g/cm^3", 1, 0, 0);
    const double joules = eos_unit_factor(unit, 1, 2, -2);
    eos_row_list_scale(rows, E, 1e-6 * joules / mass);
    eos_row_list_scale(rows, A, 1e-6 * joules / mass);
    eos_row_list_scale(rows, S, 1e-6 * eos_unit_factor("kB K", 1, 2, -2) / mass);
    EOS_TRY(eos_step_note_number(table, "mass_per_electron", mass, "kg"));
    return eos_row_list_fill(table, request, rows, variables, MASS, 2);
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_row_list_read(table, request, read_rows);
}

const eos_reader eos_reader_militzer = {
    .name = "militzer", .gives_way = true, .detect = detect, .read = read_table};
