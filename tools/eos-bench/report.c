/* Rows as an aligned table, or as JSON. */
#include "bench.h"

#include <stdio.h>

static bool as_json;
static const char *device, *description;
static size_t rows;

void report_begin(bool json) {
    as_json = json;
    if (json)
        printf("{\"version\": \"%s\", \"rows\": [", eos_version());
}

void report_machine(const bench_machine *machine, size_t points) {
    device = machine->device;
    description = machine->describe();
    if (!as_json)
        printf("%s%s; %zu points\n%-3s %-48s %9s %-8s %-26s %8s %6s %6s %6s  %s\n",
               rows ? "\n" : "", description, points, "", "case", "rate", "", "baseline", "rate",
               "ratio", "first", "target", "result");
}

static void write_string(const char *key, const char *text) {
    printf("\"%s\": \"", key);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        printf(*c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
    printf("\", ");
}

static void write_number(const char *key, double value) {
    if (value > 0)
        printf("\"%s\": %.5g, ", key, value);
    else
        printf("\"%s\": null, ", key);
}

typedef struct error_text {
    char text[48];
} error_text;

static error_text describe(bench_errors errors) {
    error_text described = {""};
    if (errors.greatest > 0)
        snprintf(described.text, sizeof described.text, "%.0e / %.0e / %.0e", errors.median,
                 errors.percentile_99, errors.greatest);
    return described;
}

static void write_json(const bench_row *row, double ratio) {
    printf("%s\n  {", rows ? "," : "");
    write_string("id", row->id);
    write_string("case", row->name);
    write_string("device", device);
    write_string("machine", description);
    write_string("units", row->units);
    write_number("rate", row->rate);
    write_string("baseline", row->baseline);
    write_number("baseline_rate", row->baseline_rate);
    write_number("ratio", ratio);
    write_number("first_step", row->first_step);
    write_number("target", row->target);
    write_string("result", row->result);
    write_number("peer_tolerance", row->peer_tolerance);
    write_number("inexact", row->inexact);
    write_string("errors", describe(row->errors).text);
    write_string("baseline_errors", describe(row->baseline_errors).text);
    printf("\"peer\": %s, \"threads\": %d, \"points\": %zu}", row->is_peer ? "true" : "false",
           row->threads, row->points);
}

static void write_cell(int width, int decimals, double value) {
    if (value > 0)
        printf(" %*.*f", width, decimals, value);
    else
        printf(" %*s", width, "");
}

static int decimals_of(double value) {
    return value < 10 ? 2 : value < 1000;
}

static const char *verdict(const bench_row *row, double ratio) {
    if (row->id[0] == 'M')
        return ratio > row->target ? ", above its limit" : "";
    if (ratio == 0 || ratio >= row->target)
        return "";
    return ratio < row->first_step ? ", below the first step" : ", below target";
}

void report_row(const bench_row *row) {
    const double ratio = row->baseline_rate > 0 ? row->rate / row->baseline_rate : 0;
    if (as_json) {
        write_json(row, ratio);
    } else {
        printf("%-3s %-48s", row->id, row->name);
        write_cell(9, decimals_of(row->rate), row->rate);
        printf(" %-8s %-26s", row->units, row->baseline);
        write_cell(8, decimals_of(row->baseline_rate), row->baseline_rate);
        write_cell(6, 2, ratio);
        write_cell(6, 2, row->first_step);
        write_cell(6, 2, row->target);
        printf("  %s", row->result);
        if (row->peer_tolerance > 0)
            printf(" (peer to %g)", row->peer_tolerance);
        if (row->inexact > 0)
            printf(" (its T is over 1%% off at %.0f%% of the points)", 100 * row->inexact);
        if (row->errors.greatest > 0)
            printf(" (errs by %s, the peer by %s)", describe(row->errors).text,
                   describe(row->baseline_errors).text);
        printf("%s\n", verdict(row, ratio));
    }
    rows++;
    fflush(stdout);
}

void report_end(void) {
    if (as_json)
        printf("\n]}\n");
}
