#include "commands.h"
#include "common/output.h"
#include "common/reading.h"
#include "digits.h"
#include "json.h"
#include "questions.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Examples:\n"
    "  eos-table info water\n"
    "  eos-table info formula:ideal-gas,gamma=1.4,cv=717.6 --units cgs --json\n"
    "\n"
    "Usage: eos-table info TABLE [OPTION...]\n"
    "Describes a table: its axes, fields and notes, and the usual questions that it can answer.\n"
    "The column \"space\" says whether a variable is interpolated in its logarithm by default.\n"
    "For a file of several materials it lists those, until --material chooses one.\n"
    "\n"
    "  --json              write JSON, with every note in full\n";

typedef struct description {
    const char *name;
    eos_open_options given; /* as options, without the material of FILE:MATERIAL */
    eos_material_list *materials;
    eos_table *table; /* NULL if there are several materials, and none was chosen */
    question_list questions;
    char *example;
} description;

/* Nodes printed to a few digits are off by a small part of a cell. */
static bool is_even(const double *nodes, size_t count, bool in_log) {
    const double first = in_log ? log(nodes[0]) : nodes[0];
    const double step =
        ((in_log ? log(nodes[count - 1]) : nodes[count - 1]) - first) / (double)(count - 1);
    for (size_t i = 1; i < count; i++)
        if (!(fabs((in_log ? log(nodes[i]) : nodes[i]) - first - (double)i * step) <= 0.01 * step))
            return false;
    return true;
}

static const char *spacing(const eos_variable *axis) {
    if (is_even(axis->values, axis->count, false))
        return "even";
    if (axis->values[0] > 0 && is_even(axis->values, axis->count, true))
        return "logarithmic";
    if (axis->values[0] == 0 && axis->count > 3 && is_even(axis->values + 1, axis->count - 1, true))
        return "logarithmic after 0";
    return "irregular";
}

static const char *space(const eos_variable *variable) {
    if (variable->traits & EOS_TRAIT_INTEGER)
        return "integer";
    return variable->traits & EOS_TRAIT_LOG ? "log" : "linear";
}

static size_t count_holes(const eos_variable *field) {
    size_t holes = 0;
    for (size_t i = 0; i < field->count; i++)
        holes += !isfinite(field->values[i]);
    return holes;
}

static double end_of_range(const eos_table *table, const eos_variable *variable, bool greatest) {
    double range[2] = {NAN, NAN};
    eos_table_range(table, variable->name, &range[0], &range[1]);
    return range[greatest];
}

static void write_number(FILE *file, double value) {
    char text[EOS_NUMBER_SIZE];
    eos_number_write(text, value);
    print_argument(file, text);
}

/* An eos-query command for the middle node, which opens the table in the same way. */
static int make_example(description *about) {
    const cli_option_list reading = cli_reading_of(&about->given);
    size_t size;
    FILE *file = open_memstream(&about->example, &size);
    if (!file)
        return CLI_FAIL("out of memory");
    fputs("eos-query", file);
    for (const cli_option *option = reading.options; option->name; option++) {
        if (option->text ? !*option->text : *option->number == 0)
            continue;
        fprintf(file, " --%s", option->name);
        if (option->text)
            print_argument(file, *option->text);
        else
            write_number(file, *option->number);
    }
    fputs(*about->name == '-' ? " --" : "", file);
    print_argument(file, about->name);
    for (size_t a = 0; a < eos_table_rank(about->table); a++) {
        const eos_variable *axis = eos_table_axis(about->table, a);
        write_number(file, axis->values[axis->count / 2]);
    }
    return fclose(file) == 0 ? CLI_SUCCESS : CLI_FAIL("out of memory");
}

static phrase variable_cell(const eos_table *table, const eos_variable *variable, size_t column) {
    if (column == 2 || column == 3)
        return phrase_of("%g", end_of_range(table, variable, column == 3));
    if (column == 5)
        return axis_index(table, variable) < 0 ? phrase_of("%zu", count_holes(variable))
                                               : phrase_of("%zu", variable->count);
    const char *const texts[] = {variable->name, variable->units, "", "", space(variable)};
    return phrase_of("%s", texts[column]);
}

static phrase axis_cell(const void *table, size_t row, size_t column) {
    const eos_variable *axis = eos_table_axis(table, row);
    return column == 6 ? phrase_of("%s", spacing(axis)) : variable_cell(table, axis, column);
}

static phrase field_cell(const void *table, size_t row, size_t column) {
    return variable_cell(table, eos_table_field(table, row), column);
}

static phrase material_cell(const void *list, size_t row, size_t column) {
    const eos_material *material = &((const eos_material_list *)list)->materials[row];
    return phrase_of("%s", column ? material->name : material->id);
}

static phrase question_cell(const void *list, size_t row, size_t column) {
    const question *item = &((const question_list *)list)->items[row];
    return column ? item->get : item->given;
}

/* A note that follows one with the same key goes on without it. */
static void print_note(FILE *file, const eos_note *note, const eos_note *previous) {
    enum { MOST_LINES = 12 };
    const bool continues = previous && strcmp(previous->key, note->key) == 0;
    size_t lines = 0;
    for (const char *line = note->text; *line; lines++) {
        const size_t length = strcspn(line, "\n");
        char *copy = lines < MOST_LINES ? strndup(line, length) : NULL;
        if (copy && strcmp(note->key, "notice") == 0)
            cli_respell(copy);
        if (copy)
            print_paragraph(file, lines || continues ? "  " : phrase_of("%s: ", note->key).text,
                            copy);
        free(copy);
        line += length + (line[length] != '\0');
    }
    if (lines > MOST_LINES)
        fprintf(file, "  (%zu more lines; --json shows them)\n", lines - MOST_LINES);
}

static size_t count_lines(const char *text) {
    size_t count = *text != '\0';
    for (; (text = strchr(text, '\n')); text++)
        count += text[1] != '\0';
    return count;
}

/* These notes are rows of numbers, or have a line of their own. */
static bool is_told_otherwise(const char *key) {
    return strcmp(key, "format") == 0 || strcmp(key, "libeos_phases") == 0 ||
           strcmp(key, "libeos_saturation") == 0 || strcmp(key, "libeos_metastable") == 0;
}

static void print_phases(FILE *file, const eos_table *table) {
    const size_t points = count_lines(cli_table_note(table, "libeos_saturation"));
    if (points > 0)
        fprintf(file, "Stores a saturation curve of %zu points. ", points);
    if (is_in_equilibrium(table, NULL))
        fputs("Its phases are in equilibrium by default.\n", file);
    else if (points > 0)
        fputs("--phases equilibrium uses it.\n", file);
}

static void print_table(FILE *file, const description *about) {
    static const char *const axis_titles[] = {"axis",  "units", "least",   "greatest",
                                              "space", "nodes", "spacing", NULL};
    static const char *const field_titles[] = {"field", "units", "least", "greatest",
                                               "space", "holes", NULL};
    const eos_table *table = about->table;
    print_columns(file, axis_titles, eos_table_rank(table), axis_cell, table);
    fputc('\n', file);
    print_columns(file, field_titles, eos_table_field_count(table), field_cell, table);
    fputc('\n', file);
    for (size_t i = 0; i < eos_table_note_count(table); i++)
        if (!is_told_otherwise(eos_table_note(table, i)->key))
            print_note(file, eos_table_note(table, i), i ? eos_table_note(table, i - 1) : NULL);
    print_phases(file, table);
    fputc('\n', file);
    print_columns(file, (const char *const[]){"given", "get any field, its derivatives, and", NULL},
                  about->questions.count, question_cell, &about->questions);
    if (about->questions.takes_pairs)
        fputs("\nOther pairs can be given too, such as P,h.\n", file);
    if (*about->questions.computed.text)
        fprintf(file, "\nComputed on request: %s\n", about->questions.computed.text);
    fputs("\nTry: ", file);
    fputs(about->example, file);
    fputc('\n', file);
}

static void print_description(FILE *file, const description *about) {
    const size_t count = about->materials->count;
    print_clean(file, about->name);
    if (!about->table) {
        fprintf(file, ": %zu materials; choose one with --material\n\n", count);
        print_columns(file, (const char *const[]){"material", "name", NULL}, count, material_cell,
                      about->materials);
        return;
    }
    fprintf(file, ": format %s, %zu nodes", cli_table_note(about->table, "format"),
            node_count(about->table));
    if (count > 1)
        fprintf(file, ", one of %zu materials", count);
    fputs("\n\n", file);
    print_table(file, about);
}

static void write_variable(json *out, const eos_table *table, const eos_variable *variable) {
    json_open(out, NULL, '{');
    json_text(out, "name", variable->name);
    json_text(out, "title", variable->title);
    json_text(out, "units", variable->units);
    json_number(out, "least", end_of_range(table, variable, false));
    json_number(out, "greatest", end_of_range(table, variable, true));
    json_text(out, "space", space(variable));
    if (axis_index(table, variable) >= 0) {
        json_number(out, "count", (double)variable->count);
        json_text(out, "spacing", spacing(variable));
    } else {
        json_number(out, "shift", variable->shift);
        json_number(out, "holes", (double)count_holes(variable));
    }
    json_close(out, '}');
}

static void write_pair(json *out, const char *key, const char *text, const char *second_key,
                       const char *second_text) {
    json_open(out, NULL, '{');
    json_text(out, key, text);
    json_text(out, second_key, second_text);
    json_close(out, '}');
}

static void write_table(json *out, const description *about) {
    const eos_table *table = about->table;
    json_text(out, "format", cli_table_note(table, "format"));
    json_open(out, "axes", '[');
    for (size_t a = 0; a < eos_table_rank(table); a++)
        write_variable(out, table, eos_table_axis(table, a));
    json_close(out, ']');
    json_open(out, "fields", '[');
    for (size_t f = 0; f < eos_table_field_count(table); f++)
        write_variable(out, table, eos_table_field(table, f));
    json_close(out, ']');
    json_open(out, "notes", '[');
    for (size_t i = 0; i < eos_table_note_count(table); i++)
        write_pair(out, "key", eos_table_note(table, i)->key, "text",
                   eos_table_note(table, i)->text);
    json_close(out, ']');
    json_open(out, "questions", '[');
    for (size_t i = 0; i < about->questions.count; i++)
        write_pair(out, "given", about->questions.items[i].given.text, "get",
                   about->questions.items[i].get.text);
    json_close(out, ']');
    json_text(out, "computed", about->questions.computed.text);
    json_text(out, "example", about->example);
}

static void write_description(FILE *file, const description *about) {
    json out = {.file = file};
    json_open(&out, NULL, '{');
    json_text(&out, "file", about->name);
    json_open(&out, "materials", '[');
    for (size_t i = 0; i < about->materials->count; i++)
        write_pair(&out, "id", about->materials->materials[i].id, "name",
                   about->materials->materials[i].name);
    json_close(&out, ']');
    if (about->table)
        write_table(&out, about);
    json_close(&out, '}');
}

static int describe(description *about, bool as_json) {
    char path[PATH_MAX];
    eos_open_options open = about->given;
    CLI_TRY(cli_table_locate(path, about->name, &open));
    cli_progress_reading(about->name, NULL);
    CLI_TRY(cli_check(eos_material_list_read(&about->materials, path, &open)));
    if (about->materials->count <= 1 || open.material) {
        CLI_TRY(cli_check(eos_table_open(&about->table, path, &open)));
        CLI_TRY(questions_find(&about->questions, about->table));
        CLI_TRY(make_example(about));
    }
    cli_output output;
    CLI_TRY(cli_output_open(&output, NULL, false));
    (as_json ? write_description : print_description)(output.file, about);
    return cli_output_close(&output, CLI_SUCCESS);
}

int command_info(int argc, char **argv) {
    description about = {.given = EOS_OPEN_OPTIONS_INIT};
    bool as_json = false;
    const cli_option options[] = {{"json", .flag = &as_json}, {0}};
    if (cli_parse(&(cli_command){"eos-table info", help, options, &about.given, NULL}, argc,
                  argv) != 1)
        return CLI_FAIL_USAGE("name one table");
    about.name = argv[0];
    const int status = describe(&about, as_json);
    free(about.example);
    eos_table_destroy(about.table);
    eos_material_list_destroy(about.materials);
    return status;
}
