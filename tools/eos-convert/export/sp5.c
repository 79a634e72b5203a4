/* SP5, for singularity-eos: each material on (rho, T) and on (rho, e), with its cold curve.
 *
 * Each axis has three even patches, and the cold curve is the lowest isotherm. singularity-eos
 * works out the sound speed from dPdRho and dPdE, so dPdRho is written to give the table's own, or
 * safe:cs where that is not positive. */
#include "common/tables.h"
#include "image.h"
#include "report.h"
#include "sp5_axis.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 256 };
enum {
    PRESSURE,
    ENERGY,
    TEMPERATURE,
    MODULUS,
    DP_DRHO,
    DP_DE,
    DT_DRHO,
    DT_DE,
    DE_DRHO,
    DE_DT,
    FIELDS
};

static const char *const field_names[FIELDS] = {"pressure",    "specific internal energy",
                                                "temperature", "bulk modulus",
                                                "dPdRho",      "dPdE",
                                                "dTdRho",      "dTdE",
                                                "dEdRho",      "dEdT"};

typedef struct material {
    image *h5;
    int id;
    char group[16];
} material;

/* The fields on rho and one other axis, with density fastest. */
typedef struct sheet {
    const sp5_axis *axes[2];
    size_t counts[2];
    double *fields[FIELDS];
} sheet;

/* dPdRho and dTdRho are at fixed e, and dEdRho at fixed T. singularity-eos works the bulk modulus
 * out again from dPdRho and dPdE, so dPdRho is what gives the sound speed that is wanted. */
static int fill_sheet(source *from, sheet *s, const char *name) {
    states found;
    double *slopes[3];
    CLI_TRY(source_find_grid(from, &found, name, s->counts, s->axes[0]->nodes, s->axes[1]->nodes));
    report_outside(*name == 'T' ? "rho and T" : "rho and e", &found);
    CLI_TRY(source_ask(from, "rho,T", "dP/dT,de/drho,de/dT", found.count, found.rho, found.T,
                       slopes, NULL));
    double **f = s->fields;
    f[PRESSURE] = found.P;
    f[ENERGY] = found.e;
    f[TEMPERATURE] = found.T;
    for (size_t i = MODULUS; i < FIELDS; i++)
        CLI_TRY(source_allocate(from, &f[i], found.count));
    for (size_t k = 0; k < found.count; k++) {
        const double rho = found.rho[k], squared = found.cs[k] * found.cs[k];
        f[MODULUS][k] = rho * squared;
        /* Where e or T is level, the slopes in them are left at 0. */
        if (isfinite(slopes[0][k] + slopes[1][k] + slopes[2][k])) {
            f[DE_DRHO][k] = slopes[1][k];
            f[DE_DT][k] = slopes[2][k];
            f[DT_DE][k] = isnormal(slopes[2][k]) ? 1 / slopes[2][k] : 0;
            f[DP_DE][k] = slopes[0][k] * f[DT_DE][k];
            f[DT_DRHO][k] = -slopes[1][k] * f[DT_DE][k];
        }
        f[DP_DRHO][k] = squared - f[DP_DE][k] * (found.P[k] / rho) / rho;
    }
    return CLI_SUCCESS;
}

static int report_sheet(source *from, const sheet *s, const states *samples, bool is_on_energy) {
    double *at[2];
    const double *given[] = {samples->rho, is_on_energy ? samples->e : samples->T};
    for (size_t a = 0; a < 2; a++) {
        CLI_TRY(source_allocate(from, &at[a], samples->count));
        for (size_t k = 0; k < samples->count; k++)
            at[a][k] = sp5_axis_coordinate(s->axes[a], given[a][k]);
    }
    written_array array = {
        s->counts, {s->axes[0]->coordinates, s->axes[1]->coordinates}, s->fields[PRESSURE], false};
    CLI_TRY(report_error(from, is_on_energy ? "P(rho,e)" : "P(rho,T)", &array, samples, at,
                         samples->P));
    array.values = s->fields[is_on_energy ? TEMPERATURE : ENERGY];
    return report_error(from, is_on_energy ? "T(rho,e)" : "e(rho,T)", &array, samples, at,
                        is_on_energy ? samples->T : samples->e);
}

/* Each patch stores both its ends, so the axis has this many more nodes in the file. */
static size_t stored_count(const sp5_axis *axis) {
    return axis->count + axis->patch_count - 1;
}

static size_t node_stored_at(const sp5_axis *axis, size_t place) {
    size_t patch = 0;
    while (place - patch > axis->ends[patch + 1])
        patch++;
    return place - patch;
}

static void write_grid(image *h5, const char *field, int dimension, const sp5_axis *axis) {
    char path[2 * PATH_SIZE];
    const int length = snprintf(path, sizeof path, "%s/grids/grid_[%d]", field, dimension);
    for (size_t p = 0; p < axis->patch_count; p++) {
        const double first = axis->coordinates[axis->ends[p]],
                     last = axis->coordinates[axis->ends[p + 1]];
        const int steps = (int)(axis->ends[p + 1] - axis->ends[p]);
        snprintf(path + length, sizeof path - (size_t)length, "/patch_[%zu]", p + 1);
        image_dataset(h5, path, 1, (size_t[]){3}, (double[]){first, last, (last - first) / steps});
        image_integers(h5, path, "npoints", (int[]){steps + 1}, 1);
    }
    path[length] = '\0';
    image_integers(h5, path, "ngrids", (int[]){(int)axis->patch_count}, 1);
}

/* With rank 1, this writes the sheet's first row: its coldest isotherm. */
static int write_sheet(source *from, const material *m, const char *group, const sheet *s, int rank,
                       unsigned fields) {
    const size_t shape[] = {stored_count(s->axes[0]), rank == 2 ? stored_count(s->axes[1]) : 1};
    double *stored;
    CLI_TRY(source_allocate(from, &stored, shape[0] * shape[1]));
    for (size_t f = 0; f < FIELDS; f++) {
        if (!(fields >> f & 1))
            continue;
        for (size_t i = 0; i < shape[0]; i++)
            for (size_t j = 0; j < shape[1]; j++)
                stored[i * shape[1] + j] =
                    s->fields[f][node_stored_at(s->axes[0], i) +
                                 s->counts[0] * node_stored_at(s->axes[1], j)];
        char path[PATH_SIZE], data[2 * PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s/%s", m->group, group, field_names[f]);
        snprintf(data, sizeof data, "%s/data", path);
        image_dataset(m->h5, data, rank, shape, stored);
        image_integers(m->h5, path, "rank", &rank, 1);
        image_integers(m->h5, path, "dims", (int[]){(int)shape[rank - 1], (int)shape[0]},
                       (size_t)rank);
        image_integers(m->h5, path, "index_types", (int[]){0, 0}, (size_t)rank);
        for (int a = 0; a < rank; a++)
            write_grid(m->h5, path, rank - a, s->axes[a]);
    }
    return CLI_SUCCESS;
}

/* Where the table has no such note, the value is the one that singularity-eos takes by default. */
static void write_facts(const eos_table *table, const material *m) {
    static const struct {
        const char *attribute, *note;
        double otherwise;
    } facts[] = {{"meanAtomicMass", "atomic_mass", 1},
                 {"meanAtomicNumber", "atomic_number", 1},
                 {"normalDensity", "normal_density", 0},
                 {"solidBulkModulus", "bulk_modulus", 0},
                 {"exchangeCoefficient", "exchange_coefficient", 0}};
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) {
        const double value = strtod(cli_table_note(table, facts[i].note), NULL);
        const bool is_known = isfinite(value) && value > 0;
        image_number(m->h5, m->group, facts[i].attribute, is_known ? value : facts[i].otherwise);
        if (!is_known && facts[i].otherwise != 0)
            cli_say("the table has no note %s, so %s is written as 1", facts[i].note,
                    facts[i].attribute);
    }
    char name[PATH_SIZE];
    snprintf(name, sizeof name, "%s", cli_table_note(table, "material_name"));
    image_integers(m->h5, m->group, "matid", &m->id, 1);
    image_text(m->h5, m->group, "name", *name ? name : m->group);
    image_text(m->h5, m->group, "comments", "Resampled by eos-convert");
    /* A name is a link beside the numbers, so it cannot be one of those, or a path. */
    if (name[strspn(name, "-.0123456789")] && !strchr(name, '/') && !image_has(m->h5, name))
        image_link(m->h5, name, m->group);
}

static int write_material(source *from, void *context) {
    const material *m = context;
    const size_t *nodes = from->options->nodes;
    sp5_axis rho, T, e;
    CLI_TRY(sp5_axis_choose(from, &rho, "rho", 0, nodes[0]));
    CLI_TRY(sp5_axis_choose(from, &T, "T", -INFINITY, nodes[1]));
    CLI_TRY(sp5_axis_choose(from, &e, "e", -INFINITY, nodes[1]));
    sheet on_T = {{&rho, &T}, {nodes[0], nodes[1]}, {NULL}}, on_e = on_T;
    on_e.axes[1] = &e;
    states samples;
    CLI_TRY(fill_sheet(from, &on_T, "T"));
    CLI_TRY(fill_sheet(from, &on_e, "e"));
    CLI_TRY(source_sample(from, &samples));
    CLI_TRY(report_sheet(from, &on_T, &samples, false));
    CLI_TRY(report_sheet(from, &on_e, &samples, true));

    CLI_TRY(write_sheet(from, m, "dependsLogRhoLogT", &on_T, 2, ~(1U << TEMPERATURE)));
    CLI_TRY(write_sheet(from, m, "dependsLogRhoLogSie", &on_e, 2, ~(1U << ENERGY | 1U << DE_DT)));
    /* Along the cold curve, dPdRho is the slope of P. */
    for (size_t i = 0; i < nodes[0]; i++)
        on_T.fields[DP_DRHO][i] += on_T.fields[DP_DE][i] * on_T.fields[DE_DRHO][i];
    CLI_TRY(
        write_sheet(from, m, "coldCurve", &on_T, 1,
                    1U << PRESSURE | 1U << ENERGY | 1U << MODULUS | 1U << DP_DRHO | 1U << DE_DRHO));
    image_number(m->h5, m->group, "rhoOffset", rho.offset);
    image_number(m->h5, m->group, "TOffset", T.offset);
    image_number(m->h5, m->group, "sieOffset", e.offset);
    write_facts(from->table, m);
    return CLI_SUCCESS;
}

/* A material that has no id is numbered by its place. */
static int add_material(image *h5, const eos_table *table, size_t index, size_t count,
                        const export_options *options) {
    const char *given = cli_table_note(table, "material");
    double id = (double)index + 1;
    if (*given && (!cli_read_number(given, &id) || !(fabs(id) <= INT_MAX) || id != floor(id)))
        return CLI_FAIL("in SP5 a material has a number, not \"%s\"; give one with --id", given);
    material m = {h5, (int)id, ""};
    snprintf(m.group, sizeof m.group, "%d", m.id);
    if (image_has(h5, m.group))
        return CLI_FAIL("two materials have the number %d; give each its own with --id", m.id);
    if (count > 1)
        cli_say("material %d:", m.id);
    return source_run(table, options, true, write_material, &m);
}

int export_sp5(FILE *file, const eos_table *const *tables, size_t count,
               const export_options *options) {
    image h5;
    CLI_TRY(image_begin(&h5));
    image_integers(&h5, "/", "log_type", &options->log_type, 1);
    int status = CLI_SUCCESS;
    for (size_t i = 0; i < count && status == CLI_SUCCESS; i++)
        status = add_material(&h5, tables[i], i, count, options);
    return image_end(&h5, file, status);
}
