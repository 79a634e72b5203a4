/* Rows as an aligned table, or as JSON. */
#include "bench.h"

#include <stdio.h>

static bool as_json;
static const char *machine;
static size_t machine_points, rows;

void report_begin(bool json) {
    as_json = json;
    if (json)
        printf("{\"version\": \"%s\", \"rows\": [", eos_version());
}

void report_machine(const char *description, size_t points) {
    machine = description;
    machine_points = points;
    if (!as_json)
        printf("%s%s; %zu points\n%-3s %-46s %9s %-8s %-13s %9s %6s %6s %6s  %s\n",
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

static void write_json(const bench_row *row, double ratio) {
    printf("%s\n  {", rows ? "," : "");
    write_string("id", row->id);
    write_string("case", row->name);
    write_string("machine", machine);
    write_string("units", row->units);
    write_number("rate", row->rate);
    write_string("baseline", row->baseline);
    write_number("baseline_rate", row->baseline_rate);
    write_number("ratio", ratio);
    write_number("first_step", row->first_step);
    write_number("target", row->target);
    write_string("result", row->result);
    printf("\"points\": %zu}", machine_points);
}

static void write_cell(int width, int decimals, double value) {
    if (value > 0)
        printf(" %*.*f", width, decimals, value);
    else
        printf(" %*s", width, "");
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
        printf("%-3s %-46s", row->id, row->name);
        write_cell(9, row->rate < 1000, row->rate);
        printf(" %-8s %-13s", row->units, row->baseline);
        write_cell(9, row->baseline_rate < 1000, row->baseline_rate);
        write_cell(6, 2, ratio);
        write_cell(6, 2, row->first_step);
        write_cell(6, 2, row->target);
        printf("  %s%s\n", row->result, verdict(row, ratio));
    }
    rows++;
    fflush(stdout);
}

void report_end(void) {
    if (as_json)
        printf("\n]}\n");
}
