/* SWIFT's SESAME-style text: e, P, cs and s on any grid of rho and T, in SI units. */
#include "common/tables.h"
#include "report.h"
#include "text.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <time.h>

enum { COLUMNS = 4 };

typedef struct sheet {
    size_t counts[2];
    const double *nodes[2];
    states found;
} sheet;

static const char *const axis_names[] = {"rho", "T"};

/* A formula's axes are only those of its samples. */
static bool keeps_axis(const source *from, size_t a) {
    return source_has_axis(from, axis_names[a]) && !*cli_table_note(from->table, "libeos_formula");
}

/* An axis that is not kept gets nodes even in the logarithm. */
static int choose_axis(source *from, sheet *s, size_t a) {
    const eos_variable *own = source_variable(from, axis_names[a]);
    s->nodes[a] = own->values;
    s->counts[a] = own->count;
    if (keeps_axis(from, a) && from->options->has_nodes)
        cli_say("the table keeps its own %zu nodes in %s, whatever --nodes says", own->count,
                own->name);
    if (keeps_axis(from, a))
        return own->values[0] >= 0 ? CLI_SUCCESS
                                   : CLI_FAIL("SWIFT takes no negative %s; use --crop", own->name);
    double *values, *nodes;
    size_t count;
    s->counts[a] = from->options->nodes[a];
    CLI_TRY(source_values(from, axis_names[a], 0, &values, &count));
    CLI_TRY(
        source_even_nodes(from, &nodes, s->counts[a], log10(values[0]), log10(values[count - 1])));
    for (size_t i = 0; i < s->counts[a]; i++)
        nodes[i] = pow(10, nodes[i]);
    s->nodes[a] = nodes;
    return CLI_SUCCESS;
}

/* Where a value is not positive, SWIFT puts a tiny one, and the result is NaN. */
static int take_logarithms(source *from, const double *values, size_t count, double **logarithms) {
    CLI_TRY(source_allocate(from, logarithms, count));
    for (size_t i = 0; i < count; i++)
        (*logarithms)[i] = values[i] > 0 ? log10(values[i]) : NAN;
    return CLI_SUCCESS;
}

static int report_resampling(source *from, const sheet *s) {
    states samples = {0};
    double *at[2], *coordinates[2], *values, *expected;
    CLI_TRY(source_sample(from, &samples));
    for (size_t a = 0; a < 2; a++) {
        CLI_TRY(take_logarithms(from, a ? samples.T : samples.rho, samples.count, &at[a]));
        CLI_TRY(take_logarithms(from, s->nodes[a], s->counts[a], &coordinates[a]));
        if (s->nodes[a][0] == 0)
            coordinates[a][0] = coordinates[a][1] - 5; /* as SWIFT does */
    }
    report_outside("rho and T", &s->found);
    for (size_t f = 0; f < 2; f++) {
        CLI_TRY(take_logarithms(from, f ? s->found.e : s->found.P, s->found.count, &values));
        CLI_TRY(take_logarithms(from, f ? samples.e : samples.P, samples.count, &expected));
        const written_array array = {s->counts, {coordinates[0], coordinates[1]}, values, true};
        CLI_TRY(report_error(from, f ? "e(rho,T)" : "P(rho,T)", &array, &samples, at, expected));
    }
    return CLI_SUCCESS;
}

/* The format's own way to leave the entropy out is a column of zeros. */
static int settle_entropy(source *from, states *found) {
    bool is_usable = found->s && strcmp(source_entropy_units(from).text, "J/kg/K") == 0;
    for (size_t k = 0; is_usable && k < found->count; k++)
        is_usable = isfinite(found->s[k]);
    if (is_usable)
        return CLI_SUCCESS;
    cli_say("the table does not give s per unit mass at every node, so it is written as 0");
    return source_allocate(from, &found->s, found->count);
}

/* SWIFT holds the table in floats, and takes logarithms of it. */
static int check_column(const char *name, const double *values, size_t count) {
    size_t not_positive = 0, zeros = 0;
    for (size_t k = 0; k < count; k++) {
        if (fabs(values[k]) > FLT_MAX)
            return CLI_FAIL("%s reaches %g, which SWIFT's floats cannot hold; use --crop", name,
                            values[k]);
        not_positive += values[k] <= 0;
        zeros += values[k] == 0;
    }
    if (not_positive > 0 && zeros < count)
        cli_say("%s is not positive at %zu of the %zu nodes, where SWIFT will put a tiny value",
                name, not_positive, count);
    return CLI_SUCCESS;
}

/* SWIFT skips exactly twelve lines. It checks the date only for its own materials. */
static void write_header(FILE *file, const eos_table *table, const size_t *counts) {
    const char *name = cli_table_note(table, "material_name"),
               *date = cli_table_note(table, "date");
    name = *name ? name : cli_table_note(table, "material");
    const size_t length = strcspn(name, "\r\n");
    fprintf(file, "# Material %.*s\n", length < 200 ? (int)length : 200, name);
    fputs("# Written by eos-convert, in SI units. After these twelve lines come:\n"
          "#   a date, as YYYYMMDD\n"
          "#   num_rho and num_T\n"
          "#   the densities, in kg/m^3\n"
          "#   the temperatures, in K\n"
          "# and then a row for each node, with the density changing fastest:\n"
          "#   the specific internal energy, in J/kg\n"
          "#   the pressure, in Pa\n"
          "#   the sound speed, in m/s\n"
          "#   the specific entropy, in J/kg/K\n"
          "#\n",
          file);
    char today[16] = "19700101";
    struct tm parts;
    if (gmtime_r(&(time_t){time(NULL)}, &parts))
        (void)strftime(today, sizeof today, "%Y%m%d", &parts);
    const bool has_date = strlen(date) == 8 && strspn(date, "0123456789") == 8;
    fprintf(file, "%s\n%zu %zu\n", has_date ? date : today, counts[0], counts[1]);
}

static int write_table(source *from, void *file) {
    sheet s = {0};
    CLI_TRY(choose_axis(from, &s, 0));
    CLI_TRY(choose_axis(from, &s, 1));
    CLI_TRY(source_find_grid(from, &s.found, "T", s.counts, s.nodes[0], s.nodes[1]));
    if (!keeps_axis(from, 0) || !keeps_axis(from, 1))
        CLI_TRY(report_resampling(from, &s));
    CLI_TRY(settle_entropy(from, &s.found));
    static const char *const names[COLUMNS] = {"e", "P", "cs", "s"};
    const double *const columns[COLUMNS] = {s.found.e, s.found.P, s.found.cs, s.found.s};
    for (size_t c = 0; c < COLUMNS; c++)
        CLI_TRY(check_column(names[c], columns[c], s.found.count));

    write_header(file, from->table, s.counts);
    write_row(file, s.nodes[0], s.counts[0]);
    write_row(file, s.nodes[1], s.counts[1]);
    for (size_t k = 0; k < s.found.count; k++)
        write_row(file, (double[]){columns[0][k], columns[1][k], columns[2][k], columns[3][k]},
                  COLUMNS);
    return CLI_SUCCESS;
}

int export_swift(FILE *file, const eos_table *const *tables, size_t count,
                 const export_options *options) {
    (void)count;
    return source_run(tables[0], options, true, write_table, file);
}
