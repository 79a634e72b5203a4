/* Athena++'s eos_table: the logarithms of three ratios, on axes that are even in log10 of rho and
 * of x. For P / (rho e), x is e. For rho e / P and rho cs^2 / P, it is P / rho times a constant.
 *
 * Beyond the table, each ratio stays as it is at the edge. */
#include "image.h"
#include "report.h"
#include "text.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { ARRAYS = 3 };

/* What is written for a ratio that has no logarithm. */
#define LEAST_RATIO 1e-10
/* Cold vapour has P / rho down to 1e-100, and would take all the nodes. */
#define MOST_DECADES 16

static const char *const array_names[ARRAYS] = {"p/e(e/rho,rho)", "e/p(p/rho,rho)",
                                                "asq*rho/p(p/rho,rho)"};

typedef struct sheet {
    size_t counts[2];    /* of rho and of x */
    double limits[2][2]; /* likewise */
    double *coordinates[2];
    double ratios[ARRAYS];
    double *arrays[ARRAYS];
} sheet;

/* The logarithm that an array holds for a state, or NaN. */
static double logarithm_of(const states *s, size_t k, size_t array) {
    const double flow = s->P[k] / s->rho[k];
    const double ratio = array == 0   ? flow / s->e[k]
                         : array == 1 ? s->e[k] / flow
                                      : s->cs[k] * s->cs[k] / flow;
    return flow > 0 && ratio > 0 && isfinite(ratio) ? log10(ratio) : NAN;
}

/* The constant makes the hottest e and P / rho meet, so that one range suits both. */
static int choose_grid(source *from, sheet *s, const states *samples) {
    double *rho, *e, least_flow = INFINITY, greatest_flow = 0, greatest_e = 0;
    size_t densities, energies;
    CLI_TRY(source_values(from, "rho", 0, &rho, &densities));
    CLI_TRY(source_values(from, "e", 0, &e, &energies));
    for (size_t k = 0; k < samples->count; k++) {
        if (isnan(logarithm_of(samples, k, 0)) || samples->rho[k] < rho[0])
            continue;
        least_flow = fmin(least_flow, samples->P[k] / samples->rho[k]);
        greatest_flow = fmax(greatest_flow, samples->P[k] / samples->rho[k]);
        greatest_e = fmax(greatest_e, samples->e[k]);
    }
    if (greatest_flow == 0)
        return CLI_FAIL("Athena++ needs P and e to be positive, and nowhere are both");
    s->ratios[0] = 1;
    s->ratios[1] = s->ratios[2] = greatest_e / greatest_flow;
    s->limits[0][0] = log10(rho[0]);
    s->limits[0][1] = log10(rho[densities - 1]);
    s->limits[1][1] = log10(e[energies - 1]);
    s->limits[1][0] =
        fmax(log10(fmin(e[0], least_flow * s->ratios[1])), s->limits[1][1] - MOST_DECADES);
    for (size_t a = 0; a < 2; a++) {
        /* Rounding must not take the ends outside the table. */
        s->limits[a][0] += 1e-13;
        s->limits[a][1] -= 1e-13;
        s->counts[a] = from->options->nodes[a];
        CLI_TRY(source_even_nodes(from, &s->coordinates[a], s->counts[a], s->limits[a][0],
                                  s->limits[a][1]));
    }
    return CLI_SUCCESS;
}

/* Beyond the table a ratio stays what it is at the edge, as in an ideal gas. */
static int fill_arrays(source *from, sheet *s) {
    const size_t count = s->counts[0] * s->counts[1];
    double *rho, *e, *P;
    CLI_TRY(source_allocate(from, &rho, count));
    CLI_TRY(source_allocate(from, &e, count));
    CLI_TRY(source_allocate(from, &P, count));
    for (size_t k = 0; k < count; k++) {
        rho[k] = pow(10, s->coordinates[0][k % s->counts[0]]);
        e[k] = pow(10, s->coordinates[1][k / s->counts[0]]);
        P[k] = rho[k] * e[k] / s->ratios[1];
    }
    states found[2];
    CLI_TRY(source_find_states(from, &found[0], "e", count, rho, e));
    CLI_TRY(source_find_states(from, &found[1], "P", count, rho, P));
    report_outside("rho and e", &found[0]);
    report_outside("rho and P", &found[1]);
    for (size_t a = 0; a < ARRAYS; a++) {
        size_t floored = 0;
        CLI_TRY(source_allocate(from, &s->arrays[a], count));
        for (size_t k = 0; k < count; k++) {
            const double value = logarithm_of(&found[a > 0], k, a);
            floored += isnan(value) != 0;
            s->arrays[a][k] = isnan(value) ? log10(LEAST_RATIO) : value;
        }
        if (floored > 0)
            cli_say("%s is not positive at %zu of the %zu nodes, and is written as %g there",
                    array_names[a], floored, count, LEAST_RATIO);
    }
    return CLI_SUCCESS;
}

static int report_array(source *from, const sheet *s, const states *samples, size_t a) {
    static const char *const names[ARRAYS] = {"P(rho,e)", "e(rho,P)", "cs^2(rho,P)"};
    double *at[2], *expected;
    CLI_TRY(source_allocate(from, &at[0], samples->count));
    CLI_TRY(source_allocate(from, &at[1], samples->count));
    CLI_TRY(source_allocate(from, &expected, samples->count));
    for (size_t k = 0; k < samples->count; k++) {
        at[0][k] = log10(samples->rho[k]);
        at[1][k] = log10(s->ratios[a] * (a == 0 ? samples->e[k] : samples->P[k] / samples->rho[k]));
        expected[k] = logarithm_of(samples, k, a);
    }
    const written_array array = {
        s->counts, {s->coordinates[0], s->coordinates[1]}, s->arrays[a], true};
    return report_error(from, names[a], &array, samples, at, expected);
}

static void write_text(FILE *file, const sheet *s) {
    fprintf(file, "# Written by eos-convert, in cgs units\n# n_var, n_espec, n_rho\n%d %zu %zu\n",
            ARRAYS, s->counts[1], s->counts[0]);
    fputs("# The limits of log10 e, those of log10 rho, and the ratios\n", file);
    write_row(file, s->limits[1], 2);
    write_row(file, s->limits[0], 2);
    write_row(file, s->ratios, ARRAYS);
    for (size_t a = 0; a < ARRAYS; a++) {
        fprintf(file, "# %s\n", array_names[a]);
        for (size_t j = 0; j < s->counts[1]; j++)
            write_row(file, s->arrays[a] + j * s->counts[0], s->counts[0]);
    }
}

static void write_binary(FILE *file, const sheet *s) {
    const int32_t counts[] = {ARRAYS, (int32_t)s->counts[1], (int32_t)s->counts[0]};
    (void)fwrite(counts, sizeof counts, 1, file);
    (void)fwrite(s->limits[1], sizeof s->limits[1], 1, file);
    (void)fwrite(s->limits[0], sizeof s->limits[0], 1, file);
    (void)fwrite(s->ratios, sizeof s->ratios, 1, file);
    for (size_t a = 0; a < ARRAYS; a++)
        (void)fwrite(s->arrays[a], sizeof(double), s->counts[0] * s->counts[1], file);
}

static int write_hdf5(FILE *file, const sheet *s) {
#if EOS_HAVE_HDF5
    image h5;
    CLI_TRY(image_begin(&h5));
    image_dataset(&h5, "LogEspecLim", 1, (size_t[]){2}, s->limits[1]);
    image_dataset(&h5, "LogDensLim", 1, (size_t[]){2}, s->limits[0]);
    image_dataset(&h5, "ratios", 1, (size_t[]){ARRAYS}, s->ratios);
    for (size_t a = 0; a < ARRAYS; a++)
        image_dataset(&h5, array_names[a], 2, (size_t[]){s->counts[1], s->counts[0]}, s->arrays[a]);
    return image_end(&h5, file, CLI_SUCCESS);
#else
    (void)file, (void)s;
    return EXPORT_FAIL_WITHOUT_HDF5();
#endif
}

static int write_table(source *from, void *file) {
    sheet s;
    states samples;
    CLI_TRY(source_sample(from, &samples));
    CLI_TRY(choose_grid(from, &s, &samples));
    CLI_TRY(fill_arrays(from, &s));
    for (size_t a = 0; a < ARRAYS; a++)
        CLI_TRY(report_array(from, &s, &samples, a));

    const char *dot = strrchr(from->options->path, '.'), *ending = dot ? dot + 1 : "";
    if (strcmp(ending, "hdf5") == 0 || strcmp(ending, "h5") == 0)
        return write_hdf5(file, &s);
    (strcmp(ending, "data") == 0 || strcmp(ending, "bin") == 0 ? write_binary : write_text)(file,
                                                                                            &s);
    return CLI_SUCCESS;
}

int export_athena(FILE *file, const eos_table *const *tables, size_t count,
                  const export_options *options) {
    (void)count;
    return source_run(tables[0], options, false, write_table, file);
}
