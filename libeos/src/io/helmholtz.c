/* Timmes's helm_table.dat (Timmes and Swesty 2000): the free energy f of electrons and positrons,
 * as a function of d = rho Ye and T. It has a line of nine numbers for each node, density fastest,
 * and then three lines of four. It states neither its sizes nor its axes, which are even in their
 * logarithms. Its first corner is an ideal gas, f_d = R T / d, and they are measured there.
 *
 * A file without such a corner must be 271 by 101 or 541 by 201, and gets Timmes's limits: 1e-12 to
 * 1e15 g/cm^3, and 1e3 to 1e13 K. No real file has been tried.
 *
 * The table is in cgs, for Ye = 1. Its user looks it up at rho Ye, multiplies e, s and a by Ye, and
 * adds ions, radiation and Coulomb terms. The six higher derivatives at each node are the fields
 * d2a/drho2, d2a/dT2, d2a/drhodT, d3a/drho2dT, d3a/drhodT2 and d4a/drho2dT2, which the consistent
 * method takes in place of its own estimates. */
#include "io/row_list.h"

#include <math.h>

enum { F, F_D, F_T, F_DD, F_TT, F_DT, F_DDT, F_DTT, F_DDTT, FIRST_WIDTH };
enum { LATER_WIDTH = 4, LATER_BLOCKS = 3 };

static const double gas_constant = 8.31446e7; /* erg/K/mol */

/* The decimal logarithms of each axis's ends, for d and for T. */
typedef struct extent {
    size_t count[2];
    double first[2], last[2];
} extent;

static const extent published[] = {{{271, 101}, {-12, 3}, {15, 13}},
                                   {{541, 201}, {-12, 3}, {15, 13}}};
enum { PUBLISHED = sizeof published / sizeof *published };

static size_t node_count(const extent *grid) {
    return grid->count[0] * grid->count[1];
}

static bool is_ideal_gas(const double *row) {
    return isgreater(row[F_D], 0) && isless(row[F_DD], 0) &&
           isless(fabs(row[F_DT] * (row[F_D] / -row[F_DD]) - gas_constant), 1e-3 * gas_constant);
}

/* Whether the lines narrow where those of a published table do. */
static bool has_published_size(const eos_probe *probe) {
    eos_limits limits;
    eos_lines lines;
    if (eos_limits_parse(&limits, NULL) != EOS_SUCCESS)
        return false;
    bool found = false, is_open = eos_lines_open(&lines, probe->path, &limits) == EOS_SUCCESS;
    for (size_t count = 0, p = 0; is_open && !found && p < PUBLISHED; count++) {
        is_open = eos_step_next_line(&lines) == EOS_SUCCESS && !lines.at_end;
        if (count == node_count(&published[p])) {
            found = eos_span_count_words(lines.line) == LATER_WIDTH;
            p++;
        }
    }
    eos_lines_close(&lines);
    return found;
}

static bool detect(const eos_probe *probe) {
    const char *text = probe->text;
    double row[FIRST_WIDTH + 1];
    return eos_step_leading_numbers(eos_step_take_line(&text), row, FIRST_WIDTH + 1) ==
               FIRST_WIDTH &&
           (is_ideal_gas(row) || has_published_size(probe));
}

/* Reads as far as the end of the first line of four. The first line of all goes into `corner`. */
static eos_status read_first_block(eos_lines *lines, eos_row_list *rows, double *corner) {
    for (;;) {
        double later[FIRST_WIDTH], *row = rows->count ? later : corner;
        EOS_TRY(eos_step_require_line(lines, "the lines of four numbers"));
        EOS_TRY(eos_scan_numbers(lines, row, LATER_WIDTH, "a line of nine"));
        if (rows->count && eos_span_is_blank(lines->rest))
            return EOS_SUCCESS;
        EOS_TRY(eos_step_row(lines, row + LATER_WIDTH, FIRST_WIDTH - LATER_WIDTH,
                             "the end of a line of nine"));
        EOS_TRY(eos_row_list_add(rows, lines, row, FIRST_WIDTH));
    }
}

/* The first of their lines has been read. */
static eos_status skip_later_blocks(eos_lines *lines, size_t nodes) {
    for (size_t i = 1; i < LATER_BLOCKS * nodes; i++) {
        double row[LATER_WIDTH];
        EOS_TRY(eos_step_next_line(lines));
        if (lines->at_end)
            return eos_step_fail_ended(lines, i, LATER_BLOCKS * nodes, "lines", "four numbers");
        EOS_TRY(eos_step_row(lines, row, LATER_WIDTH, "a line of four"));
    }
    return eos_step_end_file(lines, "three lines of four numbers for each line of nine");
}

static double round_if_close(double exponent) {
    return isless(fabs(exponent - round(exponent)), 5e-3) ? round(exponent) : exponent;
}

/* f rises with the density, and so falls where the second isotherm begins. */
static bool measure_extent(extent *grid, const eos_row_list *rows, const double *corner) {
    const double *f = rows->columns[F], *f_d = rows->columns[F_D];
    size_t width = 1;
    while (width < rows->count && isgreater(f[width], f[width - 1]))
        width++;
    if (!is_ideal_gas(corner) || width < 2 || width == rows->count || rows->count % width != 0 ||
        !isgreater(f_d[1], 0) || !isgreater(f_d[width], 0))
        return false;
    *grid = (extent){.count = {width, rows->count / width}};
    const double first[2] = {corner[F_D] / -corner[F_DD], corner[F_D] / corner[F_DT]};
    const double ratio[2] = {f_d[0] / f_d[1], f_d[width] / f_d[0]};
    for (size_t a = 0; a < 2; a++) {
        grid->first[a] = round_if_close(log10(first[a]));
        grid->last[a] =
            round_if_close(grid->first[a] + log10(ratio[a]) * (double)(grid->count[a] - 1));
    }
    return true;
}

static eos_status find_extent(extent *grid, const eos_row_list *rows, const double *corner) {
    if (measure_extent(grid, rows, corner))
        return EOS_SUCCESS;
    for (size_t p = 0; p < PUBLISHED; p++)
        if (rows->count == node_count(&published[p])) {
            *grid = published[p];
            return EOS_SUCCESS;
        }
    return EOS_FAIL(EOS_ERROR_FORMAT,
                    "the axes are unknown: the %zu lines of nine numbers are not 271 by 101 or 541 "
                    "by 201, nor whole isotherms that begin in an ideal gas",
                    rows->count);
}

static eos_status add_fields(eos_table *table, const eos_request *request,
                             const eos_row_list *rows) {
    /* The derivatives follow in the file's order, under the names that fluid/free_energy.c reads.
     */
    enum { P, E, S, A, DERIVATIVES, FIELDS = DERIVATIVES + FIRST_WIDTH - F_DD };
    static const eos_variable fields[FIELDS] = {
        {.name = "P", .units = "dyn/cm^2"},
        {.name = "e", .units = "erg/g"},
        {.name = "s", .units = "erg/g/K"},
        {.name = "a", .units = "erg/g"},
        {.name = "d2a/drho2", .units = "erg cm^6/g^3"},
        {.name = "d2a/dT2", .units = "erg/g/K^2"},
        {.name = "d2a/drhodT", .units = "erg cm^3/g^2/K"},
        {.name = "d3a/drho2dT", .units = "erg cm^6/g^3/K"},
        {.name = "d3a/drhodT2", .units = "erg cm^3/g^2/K^2"},
        {.name = "d4a/drho2dT2", .units = "erg cm^6/g^3/K^2"}};
    double *values[FIELDS];
    EOS_TRY(eos_request_expect_fields(request, table, FIELDS));
    for (size_t f = 0; f < FIELDS; f++)
        EOS_TRY(eos_step_field(table, request, &fields[f], &values[f]));
    const size_t width = table->axes[0].count;
    for (size_t n = 0; n < rows->count; n++) {
        const double d = table->axes[0].values[n % width], T = table->axes[1].values[n / width];
        const double a = rows->columns[F][n], s = -rows->columns[F_T][n];
        const double state[DERIVATIVES] = {d * d * rows->columns[F_D][n], a + T * s, s, a};
        for (size_t f = 0; f < FIELDS; f++)
            if (values[f])
                values[f][n % width * table->strides[0] + n / width * table->strides[1]] =
                    f < DERIVATIVES ? state[f] : rows->columns[F_DD + f - DERIVATIVES][n];
    }
    return EOS_SUCCESS;
}

static eos_status read_rows(eos_table *table, const eos_request *request, eos_lines *lines,
                            eos_row_list *rows) {
    eos_variable axes[] = {{.name = "rho", .units = "g/cm^3"}, {.name = "T", .units = "K"}};
    double corner[FIRST_WIDTH] = {0};
    extent grid;
    EOS_TRY(read_first_block(lines, rows, corner));
    EOS_TRY(skip_later_blocks(lines, rows->count));
    EOS_TRY(find_extent(&grid, rows, corner));
    for (size_t a = 0; a < 2; a++) {
        const double step = (grid.last[a] - grid.first[a]) / (double)(grid.count[a] - 1);
        axes[a].count = grid.count[a];
        EOS_TRY(eos_step_even_axis(table, &axes[a], grid.first[a], step, eos_power_of_ten));
    }
    EOS_TRY(add_fields(table, request, rows));
    return eos_table_add_note(
        table, EOS_NOTE_NOTICE,
        "the table holds electrons and positrons only, for Ye = 1: rho stands "
        "for rho Ye, and e, s and a must be multiplied by Ye");
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_row_list_read(table, request, read_rows);
}

const eos_reader eos_reader_helmholtz = {.name = "helmholtz", .detect = detect, .read = read_table};
