/* HeFESTo's fort.56. It is column text, but older files have no titles, and the title "alpha(1e5
 * K^-1)" means that the expansivity has been multiplied by 1e5, which is the reverse of a unit.
 *
 * So alpha keeps the file's numbers, in the units "1e-5 K^-1". A file without titles gets the usual
 * ones. Some versions write the adiabatic and the isothermal bulk modulus under the titles KT or
 * KS, and Qs, and a notice says so. Only curves have been tried on a real file. */
#include "io/steps.h"

#include "io/letter_case.h"
#include "units/convert.h"

#include <math.h>
#include <string.h>

enum { P, DEPTH, T, RHO, VB, VS, VP, ALPHA = 11, CP, MODULUS, AFTER_MODULUS, NUMBERS = 17 };
enum { MOST_HEADING_LINES = 20 };

#define TITLES(moduli)                                                                             \
    "P(GPa),depth_PREM(km),T(K),rho(g/cm^3),VB(km/s),VS(km/s),VP(km/s),VSQ(km/s),VPQ(km/s),"       \
    "H(kJ/g),S(J/g/K),alpha,cp(J/g/K)," moduli ",Qp(-),rho_0(g/cm^3)"

typedef struct start {
    bool has_titles;
    const char *restored; /* the titles, if the file has the usual ones in one letter case */
    size_t numbers;       /* with which the first row begins */
    double row[NUMBERS + 1];
} start;

/* Titles come after free text. Users delete columns, so the one title that matters must do. */
static start look_at(const eos_probe *probe) {
    const char *text = probe->text;
    start file = {0};
    eos_span line = eos_step_take_line(&text);
    file.numbers = eos_step_leading_numbers(line, file.row, NUMBERS + 1);
    for (int i = 0; i < MOST_HEADING_LINES && file.numbers == 0; i++) {
        file.has_titles = eos_step_after(line, "alpha(1e5") != NULL;
        if (file.has_titles && eos_step_begins(line, "p(gpa)") && eos_step_after(line, "qs(-)") &&
            eos_case_is_uniform(line))
            file.restored =
                eos_step_after(line, "kt(gpa)") ? TITLES("KT(GPa),Qs(-)") : TITLES("KS(GPa),Qs(-)");
        line = eos_step_take_line(&text);
        if (file.has_titles) {
            file.numbers = eos_step_leading_numbers(line, file.row, NUMBERS + 1);
            break;
        }
    }
    return file;
}

static bool is_close(double a, double b) {
    return isless(fabs(a - b), 1e-3 * fabs(b));
}

/* Without titles, the speeds of bulk sound, shear and compression give the file away. */
static bool detect(const eos_probe *probe) {
    const start file = look_at(probe);
    const double *row = file.row;
    return file.has_titles ||
           (file.numbers == NUMBERS && row[VS] != 0 &&
            is_close(row[VB] * row[VB] + 4 * row[VS] * row[VS] / 3, row[VP] * row[VP]));
}

/* Some versions write Ks and KT where their titles announce a modulus and Qs. Then the two columns
 * obey Ks / KT = 1 + alpha^2 T Ks / (rho cp), in which the powers of ten come to 1e-7. */
static bool has_both_moduli(const start *file) {
    const double *row = file->row;
    if (file->numbers <= AFTER_MODULUS || row[RHO] * row[CP] == 0)
        return false;
    const double excess =
        1e-7 * row[ALPHA] * row[ALPHA] * row[T] * row[MODULUS] / (row[RHO] * row[CP]);
    return is_close(row[AFTER_MODULUS] * (1 + excess), row[MODULUS]);
}

/* Without titles of the file's, the expansivity is the one field that has no units. */
static bool is_scaled_expansivity(const eos_variable *field) {
    const eos_span name = eos_span_of(field->name);
    return eos_step_begins(name, "alpha(1e5") ||
           (eos_span_equals_folded(name, "alpha") &&
            (!*field->units || eos_step_begins(eos_span_of(field->units), "1e5")));
}

static eos_status correct_titles(eos_table *table) {
    for (size_t f = 0; f < table->field_count; f++) {
        const eos_variable *field = &table->fields[f];
        if (strcmp(field->name, "H") == 0 && !eos_table_lookup(table, "h"))
            EOS_TRY(eos_table_rename_field(table, f, "h"));
        if (!is_scaled_expansivity(field))
            continue;
        if (!eos_table_lookup(table, "alpha"))
            EOS_TRY(eos_table_rename_field(table, f, "alpha"));
        if (strcmp(field->name, "alpha") == 0)
            EOS_TRY(eos_table_state_units(table, "alpha=1e-5 K^-1"));
    }
    return EOS_SUCCESS;
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    const start file = look_at(request->probe);
    if (!file.has_titles && file.numbers != NUMBERS)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "line 1: expected HeFESTo's titles, or a row of %d numbers", NUMBERS);
    eos_request titled = *request;
    if (file.numbers == NUMBERS && !titled.options.names)
        titled.options.names = file.restored;
    if (!file.has_titles && !titled.options.names)
        titled.options.names =
            has_both_moduli(&file) ? TITLES("Ks(GPa),KT(GPa)") : TITLES("KT(GPa),Qs(-)");
    EOS_TRY(eos_reader_columns.read(table, &titled));
    if (request->options.names)
        return EOS_SUCCESS;
    if (file.has_titles && has_both_moduli(&file) && eos_table_lookup(*table, "Qs"))
        EOS_TRY(
            eos_table_add_note(*table, EOS_NOTE_NOTICE,
                               "whatever their titles say, columns 14 and 15 hold the adiabatic "
                               "and the isothermal bulk modulus, in GPa"));
    return correct_titles(*table);
}

const eos_reader eos_reader_hefesto = {.name = "hefesto",
                                       .honours = EOS_HONOURS_AXES | EOS_HONOURS_NAMES,
                                       .detect = detect,
                                       .read = read_table};
