#include "commands.h"
#include "common/output.h"
#include "common/progress.h"
#include "compare.h"
#include "json.h"
#include "print.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Examples:\n"
    "  # Is a converted table the same?\n"
    "  eos-convert mie-gruneisen metal.csv --units cgs\n"
    "  eos-table diff mie-gruneisen metal.csv --tolerance 1e-12\n"
    "  # A table against a formula.\n"
    "  eos-table diff ideal-gas formula:ideal-gas,gamma=1.4,cv=717.625 --fields P,e \\\n"
    "      --method cubic --log auto --phases as-given\n"
    "\n"
    "Usage: eos-table diff A B [OPTION...]\n"
    "Compares the fields that both tables have, over their common range and in the units of A:\n"
    "each table at its own nodes against the other interpolated. An axis of one may be a field\n"
    "of the other. The relative difference is |a - b| / max(|a|, |b|), and \"typical\" is its\n"
    "median. Where a field crosses zero, read the absolute difference.\n"
    "\n"
    "  --tolerance R       exit with status 1 if the relative difference exceeds R anywhere, or\n"
    "                      if only one table has a hole somewhere. A field that only one table\n"
    "                      has is listed, and does not fail\n"
    "  --json              write JSON\n";

typedef struct comparison {
    eos_open_options open;
    eos_plan_options plan;
    double tolerance; /* NaN if none is set */
    bool as_json;
    char *names[2];
    eos_table *tables[2];
    size_t count;
    difference *differences;
} comparison;

static const eos_variable *field_in(const eos_table *table, const char *name) {
    const eos_variable *variable = find_variable(table, name);
    return axis_index(table, variable) < 0 ? variable : NULL;
}

static int open_side(comparison *job, size_t side) {
    return cli_table_open(&job->tables[side], job->names[side], &job->open);
}

/* Writes the option `units` that brings B to the units of A. */
static void write_units(FILE *file, const comparison *job) {
    const eos_variable *a;
    for (size_t i = 0; (a = cli_table_variable(job->tables[0], i)); i++) {
        const eos_variable *b = find_variable(job->tables[1], a->name);
        if (b && *a->units && *b->units && (job->open.units || strcmp(a->units, b->units) != 0))
            fprintf(file, "%s%s=%s", ftell(file) ? "," : "", b->name, a->units);
        else if (b && !*a->units != !*b->units)
            cli_say("only %s states units for %s; the numbers are compared as they are",
                    job->names[!*a->units], a->name);
    }
}

static int reopen_second(comparison *job, const char *units) {
    eos_open_options open = job->open;
    open.units = units;
    char path[PATH_MAX];
    CLI_TRY(cli_table_locate(path, job->names[1], &open));
    eos_table_destroy(job->tables[1]);
    cli_progress_reading(job->names[1], NULL);
    if (eos_table_open(&job->tables[1], path, &open) == EOS_SUCCESS)
        return CLI_SUCCESS;
    return CLI_FAIL("%s; --fields leaves a field out", eos_last_error());
}

static int match_units(comparison *job) {
    char *units = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&units, &length);
    if (!file)
        return CLI_FAIL("out of memory");
    write_units(file, job);
    int status = fclose(file) == 0 ? CLI_SUCCESS : CLI_FAIL("out of memory");
    if (status == CLI_SUCCESS && length > 0)
        status = reopen_second(job, units);
    free(units);
    return status;
}

static int match_axes(const comparison *job) {
    if (eos_table_rank(job->tables[0]) != eos_table_rank(job->tables[1]))
        return CLI_FAIL("%s has %zu axes and %s has %zu, so they cannot be compared", job->names[0],
                        eos_table_rank(job->tables[0]), job->names[1],
                        eos_table_rank(job->tables[1]));
    for (size_t side = 0; side < 2; side++)
        for (size_t a = 0; a < eos_table_rank(job->tables[side]); a++) {
            const char *name = eos_table_axis(job->tables[side], a)->name;
            if (!find_variable(job->tables[1 - side], name))
                return CLI_FAIL("%s has the axis %s, which %s lacks; if only the name differs, "
                                "use eos-convert --rename",
                                job->names[side], name, job->names[1 - side]);
        }
    return CLI_SUCCESS;
}

static int compare_all(comparison *job) {
    const size_t most = eos_table_field_count(job->tables[0]);
    job->differences = calloc(most, sizeof *job->differences);
    if (!job->differences)
        return CLI_FAIL("out of memory");
    uint64_t points = 0;
    for (size_t f = 0; f < most; f++) {
        difference *next = &job->differences[job->count];
        next->fields[0] = eos_table_field(job->tables[0], f);
        next->fields[1] = field_in(job->tables[1], next->fields[0]->name);
        if (!next->fields[1])
            continue;
        cli_progress((double)f / (double)most, "comparing");
        CLI_TRY(compare_field(next, (const eos_table *const *)job->tables, &job->plan));
        points += next->points + next->lone_holes;
        job->count++;
    }
    cli_progress_clear();
    if (job->count == 0)
        return CLI_FAIL("the tables have no field in common; eos-table info lists their fields");
    if (points == 0)
        return CLI_FAIL("neither table has a node within the range of the other; eos-table info "
                        "shows their ranges and units");
    return CLI_SUCCESS;
}

static bool is_alone(const comparison *job, size_t side, const eos_variable *field) {
    return !find_variable(job->tables[1 - side], field->name);
}

static phrase difference_cell(const void *context, size_t row, size_t column) {
    const comparison *job = context;
    const difference *d = &job->differences[row];
    if (column == 0)
        return phrase_of("%s", d->fields[0]->name);
    if (column == 1)
        return phrase_of("%" PRIu64, d->points);
    if (d->points == 0 || (column == 5 && d->greatest == 0))
        return phrase_of("%s", "");
    if (column == 5)
        return phrase_of_point(job->tables[d->worst_table], d->worst);
    if (column == 4)
        return phrase_of_value(d->greatest_absolute, d->fields[0]->units);
    return phrase_of("%.2g", column == 2 ? difference_typical(d) : d->greatest);
}

static void print_comparison(FILE *file, const comparison *job) {
    static const char *const titles[] = {
        "field", "points", "typical", "greatest", "greatest absolute", "greatest relative at",
        NULL};
    print_columns(file, titles, job->count, difference_cell, job);
    for (const difference *d = job->differences; d < job->differences + job->count; d++)
        if (d->lone_holes)
            print_paragraph(file, "",
                            phrase_of("Points where only one table has a hole in %s: %" PRIu64,
                                      d->fields[0]->name, d->lone_holes)
                                .text);
    for (size_t side = 0; side < 2; side++) {
        phrase names = {""};
        const eos_variable *field;
        for (size_t f = 0; (field = eos_table_field(job->tables[side], f)); f++)
            if (is_alone(job, side, field))
                phrase_add(&names, "%s%s", *names.text ? ", " : "", field->name);
        if (*names.text)
            print_paragraph(file, side ? "Only in B: " : "Only in A: ", names.text);
    }
}

static void write_comparison(FILE *file, const comparison *job) {
    json out = {.file = file};
    json_open(&out, NULL, '{');
    json_open(&out, "fields", '[');
    for (const difference *d = job->differences; d < job->differences + job->count; d++) {
        json_open(&out, NULL, '{');
        json_text(&out, "name", d->fields[0]->name);
        json_text(&out, "units", d->fields[0]->units);
        json_number(&out, "points", (double)d->points);
        json_number(&out, "lone_holes", (double)d->lone_holes);
        if (d->points) {
            json_number(&out, "typical", difference_typical(d));
            json_number(&out, "greatest", d->greatest);
            json_number(&out, "greatest_absolute", d->greatest_absolute);
            json_point(&out, "worst", job->tables[d->worst_table], d->worst);
        }
        json_close(&out, '}');
    }
    json_close(&out, ']');
    for (size_t side = 0; side < 2; side++) {
        json_open(&out, side ? "only_in_b" : "only_in_a", '[');
        const eos_variable *field;
        for (size_t f = 0; (field = eos_table_field(job->tables[side], f)); f++)
            if (is_alone(job, side, field))
                json_text(&out, NULL, field->name);
        json_close(&out, ']');
    }
    json_close(&out, '}');
}

static int judge(const comparison *job) {
    int status = CLI_SUCCESS;
    for (const difference *d = job->differences; d < job->differences + job->count; d++)
        if (d->greatest > job->tolerance)
            status = CLI_FAIL("%s differs by %.3g, more than the tolerance of %g",
                              d->fields[0]->name, d->greatest, job->tolerance);
        else if (d->lone_holes)
            status = CLI_FAIL("%s has holes in one table only", d->fields[0]->name);
    return status;
}

static int run(comparison *job) {
    CLI_TRY(open_side(job, 0));
    CLI_TRY(open_side(job, 1));
    CLI_TRY(match_units(job));
    CLI_TRY(match_axes(job));
    CLI_TRY(compare_all(job));
    cli_output output;
    CLI_TRY(cli_output_open(&output, NULL, false));
    (job->as_json ? write_comparison : print_comparison)(output.file, job);
    CLI_TRY(cli_output_close(&output, CLI_SUCCESS));
    return isnan(job->tolerance) ? CLI_SUCCESS : judge(job);
}

int command_diff(int argc, char **argv) {
    comparison job = {
        .open = EOS_OPEN_OPTIONS_INIT, .plan = EOS_PLAN_OPTIONS_INIT, .tolerance = NAN};
    const cli_option options[] = {
        {"tolerance", .number = &job.tolerance}, {"json", .flag = &job.as_json}, {0}};
    if (cli_parse(&(cli_command){"eos-table diff", help, options, &job.open, &job.plan}, argc,
                  argv) != 2)
        return CLI_FAIL_USAGE("name two tables");
    if (job.tolerance < 0)
        return CLI_FAIL_USAGE("--tolerance cannot be negative");
    job.plan.limits = job.open.limits;
    job.plan.phases = job.plan.phases ? job.plan.phases : "as-given";
    memcpy(job.names, argv, sizeof job.names);
    const int status = run(&job);
    free(job.differences);
    eos_table_destroy(job.tables[0]);
    eos_table_destroy(job.tables[1]);
    return status;
}
