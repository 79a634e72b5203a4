#include "commands.h"
#include "common/output.h"
#include "common/progress.h"
#include "json.h"
#include "print.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Examples:\n"
    "  # What is wrong with a table, and how best to interpolate it.\n"
    "  eos-table check saha-hydrogen\n"
    "  # For a script: fail on any finding but those that are expected.\n"
    "  eos-table check ideal-gas --json --strict --ignore pressure-flat-with-density\n"
    "\n"
    "Usage: eos-table check TABLE [OPTION...]\n"
    "Finds holes, fill values and unphysical states, and estimates the error of interpolation.\n"
    "Fill values and two-phase regions are guessed from the shape of the data, so look at\n"
    "eos-table plot --findings before you rely on them.\n"
    "\n"
    "  --json              write JSON, with the estimates for every method and space. Its\n"
    "                      members are those of the structs in <eos/check.h>, and a number that\n"
    "                      is not finite is null\n"
    "  --strict            exit with status 1 if there is a finding\n"
    "  --ignore KINDS      leave out these kinds of finding or caution\n"
    "\n"
    "Kinds of finding:\n"
    "  holes               nodes where a value is missing or not finite\n"
    "  fill-values         nodes with a likely stand-in for data, such as -999, 1e30 or a floor\n"
    "  coincident-nodes    pairs of nodes on an axis that are only a rounding error apart\n"
    "  energy-falls-with-temperature, energy-flat-with-temperature\n"
    "                      pairs of neighbouring nodes across which e does not rise with T\n"
    "  pressure-falls-with-density, pressure-flat-with-density\n"
    "                      pairs across which P does not rise with the density\n"
    "  sound-speed-not-positive, sound-speed-superluminal\n"
    "                      nodes where the stored sound speed is so; without one, cells where\n"
    "                      the relativistic one that P and e imply is so\n"
    "  thermodynamic-inconsistency\n"
    "                      nodes where P = T dP/dT + rho^2 de/drho fails by over 5%\n"
    "\n"
    "Kinds of caution:\n"
    "Cautions say where --method consistent and --phases equilibrium fail on a table over rho\n"
    "and T. They never change the exit status.\n"
    "  consistent-method-unstable\n"
    "                      cells where that method gives a negative heat capacity or cs^2\n"
    "  saturation-curve-fails\n"
    "                      no saturation curve is found, for the reason given\n"
    "  mixture-unstable    cells where liquid and vapour in equilibrium are unstable\n"
    "  mixture-differs-from-table\n"
    "                      nodes where equilibrium moves the P or e of a plateau by over 5%\n"
    "  two-phases-outside-curve\n"
    "                      pairs of a loop or a plateau outside the curve, as at melting\n"
    "  too-large-to-try    the method is tried on up to 250,000 nodes and the curve on up to\n"
    "                      30,000; crop the table with eos-convert to check a part\n";

static int show_progress(double fraction, void *context) {
    (void)context;
    cli_progress(fraction, "checking");
    return 0;
}

int check_table(eos_report **report, const eos_table *table, const char *ignore, uint32_t *marks) {
    const eos_check_options options = {sizeof options, ignore, marks, show_progress, NULL};
    show_progress(0, NULL);
    const eos_status status = eos_table_check(report, table, &options);
    cli_progress_clear();
    return cli_check(status);
}

static void print_places(FILE *file, const eos_table *table, const eos_finding *finding) {
    phrase box = {""};
    for (size_t a = 0; a < eos_table_rank(table); a++) {
        const eos_variable *axis = eos_table_axis(table, a);
        phrase_add(&box, "%s%s ", a ? ", " : "", axis->name);
        if (finding->low[a] < finding->high[a])
            phrase_add(&box, "%g to ", finding->low[a]);
        phrase_add(&box, "%s", phrase_of_value(finding->high[a], axis->units).text);
    }
    print_paragraph(file, "  Where:   ", box.text);
    const phrase worst = phrase_of_point(table, finding->worst);
    print_paragraph(file, "  Worst:   ", phrase_of("%g at %s", finding->value, worst.text).text);
}

static void print_finding(FILE *file, const eos_table *table, const eos_finding *finding) {
    fputs(finding->kind, file);
    if (finding->count)
        fprintf(file, ": %" PRIu64, finding->count);
    if (finding->two_phase)
        fprintf(file, " (%" PRIu64 " in a two-phase region)", finding->two_phase);
    fputc('\n', file);
    print_paragraph(file, "  What:    ", finding->description);
    if (finding->count)
        print_places(file, table, finding);
    print_paragraph(file, "  Effect:  ", finding->effect);
    fputc('\n', file);
}

/* A row of the printed estimates: one field in one space, linear and cubic. */
typedef struct estimate_row {
    const eos_estimate *by_method[2];
} estimate_row;

static phrase estimate_cell(const void *rows, size_t row, size_t column) {
    const eos_estimate *const *both = ((const estimate_row *)rows)[row].by_method;
    if (column == 0)
        return phrase_of("%s", both[0]->field);
    if (column == 1)
        return phrase_of("%s%s", both[0]->log, both[0]->is_default_space ? " (default)" : "");
    const eos_estimate *estimate = both[column / 2 - 1];
    return phrase_of("%.1e", column % 2 ? estimate->greatest : estimate->mean);
}

static int print_estimates(FILE *file, const eos_table *table, const eos_report *report) {
    static const char *const titles[] = {
        "field", "log", "linear: mean", "greatest", "cubic: mean", "greatest", NULL};
    estimate_row *rows = calloc(2 * eos_table_field_count(table), sizeof *rows);
    if (!rows)
        return CLI_FAIL("out of memory");
    size_t count = 0;
    const eos_estimate *estimate;
    for (size_t i = 0; (estimate = eos_report_estimate(report, i)); i++) {
        if (!estimate->is_default_space && !estimate->is_recommended_space)
            continue;
        if (strcmp(estimate->method, "linear") == 0)
            rows[count].by_method[0] = estimate;
        if (strcmp(estimate->method, "cubic") == 0)
            rows[count++].by_method[1] = estimate;
    }
    fputs("\nEstimated relative error of interpolation:\n", file);
    print_columns(file, titles, count, estimate_cell, rows);
    free(rows);
    const eos_summary *summary = eos_report_summary(report);
    fprintf(file, "\nRecommended: --method %s --log", summary->method);
    print_argument(file, summary->log);
    fputc('\n', file);
    return CLI_SUCCESS;
}

static int print_report(FILE *file, const eos_table *table, const eos_report *report) {
    size_t count = 0;
    for (; eos_report_finding(report, count); count++)
        print_finding(file, table, eos_report_finding(report, count));
    if (count)
        fprintf(file, "%zu finding%s.\n", count, count == 1 ? "" : "s");
    else
        fputs("No findings.\n", file);
    for (size_t i = 0; eos_report_caution(report, i); i++) {
        fputs(i ? "Caution: " : "\nCaution: ", file);
        print_finding(file, table, eos_report_caution(report, i));
    }
    for (size_t i = 0; eos_report_skipped(report, i); i++) {
        phrase reason = phrase_of("%s", eos_report_skipped(report, i));
        cli_respell(reason.text);
        print_paragraph(file, "Not checked: ", reason.text);
    }
    const eos_summary *summary = eos_report_summary(report);
    if (!isnan(summary->residual_mean))
        fprintf(file,
                "Relative residual of P = T dP/dT + rho^2 de/drho: mean %.1e, greatest %.1e\n",
                summary->residual_mean, summary->residual_greatest);
    return summary->method ? print_estimates(file, table, report) : CLI_SUCCESS;
}

static void write_finding(json *out, const eos_table *table, const eos_finding *finding) {
    json_open(out, NULL, '{');
    json_text(out, "kind", finding->kind);
    json_number(out, "count", (double)finding->count);
    json_number(out, "two_phase", (double)finding->two_phase);
    json_text(out, "field", finding->field);
    json_text(out, "description", finding->description);
    json_text(out, "effect", finding->effect);
    json_point(out, "low", table, finding->low);
    json_point(out, "high", table, finding->high);
    json_point(out, "worst", table, finding->worst);
    json_number(out, "value", finding->value);
    json_close(out, '}');
}

static void write_estimate(json *out, const eos_estimate *estimate) {
    json_open(out, NULL, '{');
    json_text(out, "field", estimate->field);
    json_text(out, "method", estimate->method);
    json_text(out, "log", estimate->log);
    json_number(out, "mean", estimate->mean);
    json_number(out, "greatest", estimate->greatest);
    json_flag(out, "is_default_space", estimate->is_default_space);
    json_flag(out, "is_recommended_space", estimate->is_recommended_space);
    json_close(out, '}');
}

static int write_report(FILE *file, const eos_table *table, const eos_report *report) {
    const eos_summary *summary = eos_report_summary(report);
    json out = {.file = file};
    json_open(&out, NULL, '{');
    json_open(&out, "findings", '[');
    for (size_t i = 0; eos_report_finding(report, i); i++)
        write_finding(&out, table, eos_report_finding(report, i));
    json_close(&out, ']');
    json_open(&out, "skipped", '[');
    for (size_t i = 0; eos_report_skipped(report, i); i++)
        json_text(&out, NULL, eos_report_skipped(report, i));
    json_close(&out, ']');
    json_open(&out, "summary", '{');
    json_text(&out, "method", summary->method);
    json_text(&out, "log", summary->log);
    json_number(&out, "residual_mean", summary->residual_mean);
    json_number(&out, "residual_greatest", summary->residual_greatest);
    json_close(&out, '}');
    json_open(&out, "estimates", '[');
    for (size_t i = 0; eos_report_estimate(report, i); i++)
        write_estimate(&out, eos_report_estimate(report, i));
    json_close(&out, ']');
    json_open(&out, "cautions", '[');
    for (size_t i = 0; eos_report_caution(report, i); i++)
        write_finding(&out, table, eos_report_caution(report, i));
    json_close(&out, ']');
    json_close(&out, '}');
    return CLI_SUCCESS;
}

static int show(const eos_table *table, const eos_report *report, bool as_json) {
    cli_output output;
    CLI_TRY(cli_output_open(&output, NULL, false));
    return cli_output_close(&output,
                            (as_json ? write_report : print_report)(output.file, table, report));
}

int command_check(int argc, char **argv) {
    eos_open_options open = EOS_OPEN_OPTIONS_INIT;
    bool as_json = false, strict = false;
    const char *ignore = NULL;
    const cli_option options[] = {
        {"json", .flag = &as_json}, {"strict", .flag = &strict}, {"ignore", .text = &ignore}, {0}};
    if (cli_parse(&(cli_command){"eos-table check", help, options, &open, NULL}, argc, argv) != 1)
        return CLI_FAIL_USAGE("name one table");
    eos_table *table;
    CLI_TRY(cli_table_open(&table, argv[0], &open));
    eos_report *report;
    int status = check_table(&report, table, ignore, NULL);
    if (status == CLI_SUCCESS)
        status = show(table, report, as_json);
    if (status == CLI_SUCCESS && strict && eos_report_finding(report, 0))
        status = CLI_FAIL("%s has findings; --ignore accepts those that you expect", argv[0]);
    eos_report_destroy(report);
    eos_table_destroy(table);
    return status;
}
