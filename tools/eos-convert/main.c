/* eos-convert: reads tables, edits them as asked, and saves them in one file. */
#include "common/list.h"
#include "common/progress.h"
#include "common/signals.h"
#include "common/tables.h"
#include "csv_losses.h"
#include "edit.h"
#include "export/export.h"
#include "staged.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const char help[] =
    "Examples:\n"
    "  # A table as HDF5, and then a part of it as CSV in other units.\n"
    "  eos-convert saha-hydrogen hydrogen.h5 --compress\n"
    "  eos-convert hydrogen.h5 hot.csv --fields P,e --units cgs --crop T=1e4:1e5 --rename e=eps\n"
    "  # Two materials in one file, of which one is a formula.\n"
    "  eos-convert mie-gruneisen formula:ideal-gas,gamma=1.4,cv=717.6 both.h5 --id 1,2\n"
    "  # Tables for SWIFT, Athena++ and singularity-eos.\n"
    "  eos-convert both.h5:1 metal.txt --to swift\n"
    "  eos-convert hydrogen.h5 hydrogen.tab --to athena --nodes 100,200 \\\n"
    "      --method cubic --log rho,T,P,e\n"
    "  eos-convert water water.sp5 --id 1 --nodes 100,100 --log-type 0 --phases equilibrium\n"
    "\n"
    "Usage: eos-convert IN... OUT [OPTION...]\n"
    "\n"
    "Converts tables, on their own grids, to HDF5 (OUT ends in .h5, .hdf5 or .nc) or CSV (.csv).\n"
    "It also writes tables for other codes, resampling them as needed and reporting the error.\n"
    "Every material of every input is taken, unless IN is FILE:MATERIAL or --material lists\n"
    "some. A material keeps its number or name, or else is named after its file.\n"
    "\n"
    "Changes, in this order:\n"
    "  --crop AXIS=LOW:HIGH,...\n"
    "                      keep the whole cells that cover these ranges, in the output's units;\n"
    "                      either end may be left out\n"
    "  --repair KINDS      holes fills each isolated hole from its neighbours, and energy makes\n"
    "                      e rise with T by the least change; the output records every change\n"
    "  --rename OLD=NEW,...\n"
    "                      rename axes and fields\n"
    "  --id IDS            the ids of the materials in the output, in order\n"
    "\n"
    "The output:\n"
    "  --to FORMAT         hdf5, csv, swift, athena or sp5, whatever the output's name\n"
    "  --compress          compress HDF5, without loss\n"
    "  --force             overwrite OUT\n"
    "\n"
    "Tables for other codes:\n"
    "They need two axes, known units and no holes. Only they take the options of interpolation.\n"
    "Athena++ gets binary if OUT ends in .data or .bin, HDF5 if in .hdf5, and otherwise text.\n"
    "SP5, for singularity-eos, is also chosen by the ending .sp5. It takes several materials,\n"
    "whose ids must be whole numbers.\n"
    "  --nodes N,M         the size of a new grid, in density and in T or e (default: 512,512);\n"
    "                      for SWIFT, a table keeps its own axes of rho and T\n"
    "  --log-type 0|1|2    the logarithm that singularity-eos was built with: the true one, or\n"
    "                      the fast one of first or second order (default: 2)\n";

/* The edits, in the order in which they are made. */
static const struct {
    const char *option;
    int (*apply)(eos_table **table, const char *option);
} edits[] = {{"crop", edit_crop}, {"repair", edit_repair}, {"rename", edit_rename}};

enum { EDIT_COUNT = sizeof edits / sizeof *edits };

typedef struct job {
    eos_open_options open;
    const char *edits[EDIT_COUNT];
    const char *output, *format, *ids;
    bool compress, force;
    const char *nodes, *log_type;
    const export_format *target; /* NULL for the formats that the library saves */
    export_options resampling;

    cli_list materials;
    size_t input_count, table_count;
    eos_table **tables;
} job;

/* In a merged file, a table that names no material is called after its own file. */
static int name_after_file(eos_table **table, const char *path) {
    if (*cli_table_note(*table, "material") || *cli_table_note(*table, "material_name"))
        return CLI_SUCCESS;
    char copy[PATH_MAX];
    size_t length = (size_t)snprintf(copy, sizeof copy, "%s", path);
    while (length > 1 && copy[length - 1] == '/')
        copy[--length] = '\0';
    char *name = strrchr(copy, '/') ? strrchr(copy, '/') + 1 : copy;
    char *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';
    return edit_set_note(table, "material_name", name);
}

/* A table keeps its notes, but may have been cut to what no saturation curve can be fitted to. */
static void warn_of_lost_equilibrium(const eos_table *table) {
    const eos_plan_options options = {
        .size = sizeof options, .get = "quality", .limits = "memory=max"};
    eos_plan *plan = NULL;
    if (strcmp(cli_table_note(table, "libeos_phases"), "equilibrium") == 0 &&
        eos_plan_create(&plan, table, &options) != EOS_SUCCESS)
        cli_say("notice: lookups in the new table leave the phases as given, since %s",
                eos_last_error());
    eos_plan_destroy(plan);
}

/* An HDF5 file keeps the formula itself, which no lookup would match to renamed variables. */
static int require_whole_formula(const eos_table *table) {
    if (!*cli_table_note(table, "libeos_formula"))
        return CLI_SUCCESS;
    eos_plan *plan;
    CLI_TRY(cli_check(eos_plan_create(&plan, table, NULL)));
    eos_plan_destroy(plan);
    return CLI_SUCCESS;
}

static int add_table(job *j, const char *path, const char *material) {
    eos_table **tables = realloc(j->tables, (j->table_count + 1) * sizeof(eos_table *));
    if (!tables)
        return CLI_FAIL("out of memory");
    j->tables = tables;
    eos_table **table = &tables[j->table_count];
    j->open.material = material;
    CLI_TRY(cli_table_open(table, path, &j->open));
    j->table_count++;
    for (size_t i = 0; i < EDIT_COUNT; i++)
        if (j->edits[i]) {
            cli_progress(-1, "applying --%s", edits[i].option);
            CLI_TRY(edits[i].apply(table, j->edits[i]));
        }
    if (!j->target)
        warn_of_lost_equilibrium(*table);
    if (!j->target && strcmp(j->format, "hdf5") == 0)
        CLI_TRY(require_whole_formula(*table));
    return j->input_count > 1 ? name_after_file(table, path) : CLI_SUCCESS;
}

static int add_every_material(job *j, const char *path) {
    eos_material_list *found;
    cli_progress_reading(path, NULL);
    CLI_TRY(cli_check(eos_material_list_read(&found, path, &j->open)));
    /* Opening a file that lists nothing tells why. */
    int status = found->count == 0 ? add_table(j, path, "") : CLI_SUCCESS;
    for (size_t i = 0; i < found->count && status == CLI_SUCCESS; i++) {
        status = add_table(j, path, found->materials[i].id);
        if (status != CLI_SUCCESS && found->count > 1)
            cli_say("that was material %s, one of %zu; --material chooses among them",
                    *found->materials[i].id ? found->materials[i].id : "/", found->count);
    }
    eos_material_list_destroy(found);
    return status;
}

static int add_input(job *j, const char *input) {
    char path[PATH_MAX];
    j->open.material = NULL;
    CLI_TRY(cli_table_locate(path, input, &j->open));
    if (j->open.material)
        return add_table(j, path, j->open.material);
    for (size_t i = 0; i < j->materials.count; i++)
        CLI_TRY(add_table(j, path, j->materials.entries[i]));
    return j->materials.count == 0 ? add_every_material(j, path) : CLI_SUCCESS;
}

static int set_ids(job *j) {
    cli_list ids;
    int status = cli_list_split(&ids, j->ids, "--id");
    if (status == CLI_SUCCESS && j->ids && ids.count != j->table_count)
        status = CLI_FAIL_USAGE("--id needs an entry for each of the %zu materials, and has %zu",
                                j->table_count, ids.count);
    for (size_t i = 0; i < ids.count && status == CLI_SUCCESS; i++)
        status = edit_set_note(&j->tables[i], "material", ids.entries[i]);
    free(ids.entries);
    return status;
}

static int choose_format(job *j) {
    static const char *const formats[][2] = {
        {"csv", "csv"}, {"h5", "hdf5"}, {"hdf5", "hdf5"}, {"nc", "hdf5"}, {"hdf", "hdf5"}};
    const char *dot = strrchr(j->output, '.');
    const char *wanted = j->format ? j->format : (dot ? dot + 1 : "");
    j->target = j->format || strcasecmp(wanted, "sp5") == 0 ? export_find(wanted) : NULL;
    if (j->target)
        return CLI_SUCCESS;
    size_t i = 0;
    while (i < sizeof formats / sizeof *formats && strcasecmp(wanted, formats[i][0]) != 0)
        i++;
    if (i == sizeof formats / sizeof *formats && j->format)
        return CLI_FAIL_USAGE("--to takes hdf5, csv, swift, athena or sp5, not \"%s\"", j->format);
    if (i == sizeof formats / sizeof *formats)
        return CLI_FAIL_USAGE("the output %s ends in neither .h5 nor .csv; rename it, or use --to",
                              j->output);
    j->format = formats[i][1];
    return CLI_SUCCESS;
}

/* Before any reading, which may be long. */
static int check_output(job *j) {
    CLI_TRY(choose_format(j));
    j->resampling.path = j->output;
    j->resampling.plan.limits = j->open.limits;
    CLI_TRY(export_prepare(&j->resampling, j->target, j->nodes, j->log_type));
    if (j->target && j->compress)
        return CLI_FAIL_USAGE("--compress does not apply to %s", j->target->name);
    if (j->target && j->open.units && strcasecmp(j->open.units, j->target->units) != 0)
        return CLI_FAIL_USAGE("a table for %s is always in %s units; leave --units out",
                              j->target->name, j->target->units);
    if (j->target)
        j->open.units = j->target->units;
    if (strcmp(j->output, "-") == 0)
        return CLI_FAIL_USAGE("the output must be a file");
    if (!j->force && access(j->output, F_OK) == 0)
        return CLI_FAIL("%s exists; use --force to overwrite it", j->output);
    return CLI_SUCCESS;
}

static int show_progress(double fraction, void *context) {
    cli_progress(fraction, "writing %s", ((const job *)context)->output);
    return 0;
}

static int save(job *j) {
    show_progress(0, j);
    eos_detail_watch_saving(cli_remove_on_signal);
    const eos_save_options options = {sizeof options, j->format,     j->force,
                                      j->compress,    show_progress, j};
    const eos_status status = eos_table_save_set((const eos_table *const *)j->tables,
                                                 j->table_count, j->output, &options);
    cli_progress_clear();
    if (status == EOS_ERROR_NAME)
        return CLI_FAIL("%s with --id", eos_last_error());
    if (status == EOS_SUCCESS && strcmp(j->format, "csv") == 0)
        warn_of_csv(j->tables[0], j->output);
    return cli_check(status);
}

static int run(job *j, char **inputs) {
    CLI_TRY(check_output(j));
    CLI_TRY(cli_list_split(&j->materials, j->open.material, "--material"));
    for (size_t i = 0; i < j->input_count; i++)
        CLI_TRY(add_input(j, inputs[i]));
    CLI_TRY(set_ids(j));
    return j->target ? export_save(j->target, (const eos_table *const *)j->tables, j->table_count,
                                   &j->resampling, j->force)
                     : save(j);
}

int main(int argc, char **argv) {
    job j = {.open = EOS_OPEN_OPTIONS_INIT, .resampling.plan = EOS_PLAN_OPTIONS_INIT};
    enum { PLAIN_COUNT = 6 };
    cli_option options[PLAIN_COUNT + EDIT_COUNT + 1] = {{"id", .text = &j.ids},
                                                        {"to", .text = &j.format},
                                                        {"nodes", .text = &j.nodes},
                                                        {"log-type", .text = &j.log_type},
                                                        {"compress", .flag = &j.compress},
                                                        {"force", .flag = &j.force}};
    for (size_t i = 0; i < EDIT_COUNT; i++)
        options[PLAIN_COUNT + i] = (cli_option){edits[i].option, .text = &j.edits[i]};
    const int count = cli_parse(
        &(cli_command){"eos-convert", help, options, &j.open, &j.resampling.plan}, argc, argv);
    if (count < 2)
        return CLI_FAIL_USAGE("name one or more inputs, and then the output");
    j.input_count = (size_t)count - 1;
    j.output = argv[count - 1];

    const int status = run(&j, argv);
    for (size_t i = 0; i < j.table_count; i++)
        eos_table_destroy(j.tables[i]);
    free(j.tables);
    free(j.materials.entries);
    return status;
}
