/* Workloads with files: opening each sample, saving, checking, repairing, and reading points. */
#include "hosts.h"

#include <eos/check.h>
#include <eos/points.h>

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static void open_sample(const sample_file *s) {
    eos_table *table;
    if (!s->format) {
        REFUSED(eos_table_open(&table, s->path, &s->options), EOS_ERROR_FILE);
        return;
    }
    STEP(eos_table_open(&table, s->path, &s->options));
    digest_table(table);
    eos_table_destroy(table);

    eos_material_list *list;
    STEP(eos_material_list_read(&list, s->path, &s->options));
    for (size_t i = 0; i < list->count; i++) {
        digest_text(list->materials[i].id);
        digest_text(list->materials[i].name);
    }
    eos_material_list_destroy(list);
}

static void refuse_files(void) {
    eos_table *table;
    eos_open_options options = EOS_OPEN_OPTIONS_INIT;
    REFUSED(eos_table_open(&table, "twice.csv", NULL), EOS_ERROR_TABLE);
    REFUSED(eos_table_open(&table, "sesame.txt", NULL), EOS_ERROR_ARGUMENT);
    options.fields = "nothing";
    REFUSED(eos_table_open(&table, "swift", &options), EOS_ERROR_NAME);
    options.ion_mass = -1.5;
    REFUSED(eos_table_open(&table, "ionmix", &options), EOS_ERROR_ARGUMENT);
    eos_model *model;
    REFUSED(eos_model_open(&model, "bare.txt", "names=rho,T,P; threads=1"), EOS_ERROR_QUESTION);
}

static void save_and_reopen(const char *source, const char *ending, size_t count) {
    static atomic_int saved;
    char path[32];
    snprintf(path, sizeof path, "saved-%d.%s",
             atomic_fetch_add_explicit(&saved, 1, memory_order_relaxed), ending);
    eos_table *table, *again;
    STEP(eos_table_open(&table, source, NULL));
    const eos_table *const tables[] = {table, table};
    eos_save_options options = EOS_SAVE_OPTIONS_INIT;
    /* A failed first try may leave no file, or this would be refused. */
    STEP(eos_table_save(table, path, &options));
    options.overwrite = 1;
    STEP(eos_table_save_set(tables, count, path, &options));
    eos_open_options which = EOS_OPEN_OPTIONS_INIT;
    which.material = count > 1 ? "2" : NULL;
    STEP(eos_table_open(&again, path, &which));
    digest_table(again);
    eos_table_destroy(again);
    eos_table_destroy(table);
    assert_that(remove(path) == 0, "cannot remove %s", path);
}

static void save_csv(void) {
    save_and_reopen("dirty.csv", "csv", 1);
}

static void save_hdf5(void) {
    save_and_reopen("dirty.csv", EOS_HAVE_HDF5 ? "h5" : "csv", EOS_HAVE_HDF5 ? 2 : 1);
}

static void save_curve(void) {
    save_and_reopen("phases.csv", "csv", 1);
    if (EOS_HAVE_HDF5)
        save_and_reopen("phases.csv", "h5", 1);
}

static void save_formula(void) {
    if (EOS_HAVE_HDF5)
        save_and_reopen("formula:ideal-gas,gamma=1.5,cv=800", "h5", 1);
    else
        save_csv();
}

static void digest_findings(const eos_report *report,
                            const eos_finding *(*numbered)(const eos_report *, size_t)) {
    const eos_finding *finding;
    for (size_t i = 0; (finding = numbered(report, i)); i++) {
        digest_text(finding->kind);
        digest_text(finding->description);
        digest(&finding->count, sizeof finding->count);
        digest(&finding->value, sizeof finding->value);
    }
}

static void digest_report(const eos_report *report) {
    digest_findings(report, eos_report_finding);
    digest_findings(report, eos_report_caution);
    const eos_estimate *estimate;
    for (size_t i = 0; (estimate = eos_report_estimate(report, i)); i++) {
        digest_text(estimate->log);
        digest(&estimate->mean, sizeof estimate->mean);
    }
    for (size_t i = 0; eos_report_skipped(report, i); i++)
        digest_text(eos_report_skipped(report, i));
    digest_text(eos_report_summary(report)->log);
}

static void check_and_repair(const char *path) {
    eos_table *table, *repaired;
    eos_report *report;
    STEP(eos_table_open(&table, path, NULL));
    STEP(eos_table_check(&report, table, NULL));
    digest_report(report);
    eos_report_destroy(report);
    STEP(eos_table_repair(&repaired, table, "holes,energy"));
    digest_table(repaired);
    eos_table_destroy(repaired);
    eos_table_destroy(table);
}

static void check_dirty(void) {
    check_and_repair("dirty.csv");
}

static void check_smooth(void) {
    check_and_repair("smooth.csv");
}

/* One step, since points that have failed can only be destroyed. */
static eos_status read_all(const char *path, double values[2][8], double *progress) {
    const eos_variable inputs[] = {{.name = "rho", .units = "kg/m^3"}, {.name = "T", .units = "K"}};
    eos_points_options options = EOS_POINTS_OPTIONS_INIT;
    options.input_count = LENGTH(inputs);
    options.inputs = inputs;
    eos_points *points;
    eos_status status = eos_points_open(&points, path, &options);
    for (size_t done = 0, count = 1; status == EOS_SUCCESS && count > 0; done += count) {
        status =
            eos_points_read(points, 2, (double *[]){values[0] + done, values[1] + done}, &count);
        progress[done] = eos_points_progress(points);
    }
    eos_points_destroy(points);
    return status;
}

static void read_points(void) {
    const char *const paths[] = {"points.csv", "points.h5"};
    for (int i = 0; i <= EOS_HAVE_HDF5; i++) {
        double values[2][8] = {{0}}, progress[8] = {0};
        STEP(read_all(paths[i], values, progress));
        digest(values, sizeof values);
        digest(progress, sizeof progress);
    }
}

static eos_status read_beside_lone_axis(const char *path, const eos_table *table) {
    eos_points_options options = EOS_POINTS_OPTIONS_INIT;
    options.input_count = options.table_count = 1;
    options.inputs = &(eos_variable){.name = "rho"};
    options.tables = &table;
    eos_points *points;
    double rho[8];
    size_t count;
    eos_status status = eos_points_open(&points, path, &options);
    if (status == EOS_SUCCESS)
        status = eos_points_read(points, LENGTH(rho), (double *[]){rho}, &count);
    assert_that(status != EOS_SUCCESS || eos_points_notice(points, 0), "T was not compared");
    eos_points_destroy(points);
    return status;
}

static void compare_with_lone_axis(void) {
    eos_table *table;
    eos_open_options options = EOS_OPEN_OPTIONS_INIT;
    options.units = "T=degC";
    STEP(eos_table_open(&table, "athtab", &options));
    digest_table(table);
    STEP(read_beside_lone_axis("points.csv", table));
    if (EOS_HAVE_HDF5)
        STEP(read_beside_lone_axis("points.h5", table));
    eos_table_destroy(table);
}

static void (*const others[])(void) = {refuse_files,          save_csv,     save_hdf5,
                                       check_dirty,           check_smooth, read_points,
                                       compare_with_lone_axis};

static void run(size_t number) {
    if (number < SAMPLES)
        open_sample(&sample_files[number]);
    else
        others[number - SAMPLES]();
}

const workloads file_workloads = {"files", run, SAMPLES + LENGTH(others), false};

static void use_curves(void) {
    save_curve();
    if (!getenv("EOS_LONG_TESTS"))
        return;
    check_and_repair("loops.csv");
    check_and_repair("phases.csv");
}

static void (*const slow_ones[])(void) = {use_curves, save_formula};

static void run_slow(size_t number) {
    slow_ones[number]();
}

const workloads slow_file_workloads = {"slow files", run_slow, LENGTH(slow_ones), true};
