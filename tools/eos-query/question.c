#include "question.h"

#include "common/list.h"
#include "common/progress.h"
#include "common/tables.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LIST_SIZE = 4096, NO_MATERIAL = INT32_MIN };

static bool names_any(const char *list, const char *const *names) {
    for (const char *name = list; *(name += strspn(name, ", ")); name += strcspn(name, ", "))
        for (const char *const *known = names; *known; known++)
            if (strcspn(name, ", ") == strlen(*known) && strncmp(name, *known, strlen(*known)) == 0)
                return true;
    return false;
}

/* Whether a name in the list may stand for something that is computed from other fields. */
static bool may_be_computed(const char *list) {
    return names_any(list, cli_derived_names) || strpbrk(list, "/(:") != NULL;
}

/* Lists the fields that a question needs, if its names are all that it needs. */
static bool list_fields(char fields[LIST_SIZE], const eos_plan_options *options) {
    const char *log = options->log && strcmp(options->log, "none") != 0 ? options->log : NULL;
    return options->get && !may_be_computed(options->get) && !options->floor && !options->phases &&
           !(options->method && strcasecmp(options->method, "consistent") == 0) &&
           snprintf(fields, LIST_SIZE, "%s%s%s%s%s", options->get, options->given ? "," : "",
                    options->given ? options->given : "", log ? "," : "",
                    log ? log : "") < LIST_SIZE;
}

/* It may stand for an entropy or a free energy, which is then computed from other fields. */
static bool has_field_of_zeros(const eos_table *table) {
    for (size_t f = 0; f < eos_table_field_count(table); f++) {
        const eos_variable *field = eos_table_field(table, f);
        size_t zeros = 0;
        while (zeros < field->count && field->values[zeros] == 0)
            zeros++;
        if (zeros == field->count)
            return true;
    }
    return false;
}

static eos_status open_table(eos_table **table, const char *path, const eos_open_options *open,
                             const eos_plan_options *options) {
    char fields[LIST_SIZE];
    eos_open_options narrow = *open;
    narrow.fields = fields;
    if (!open->fields && list_fields(fields, options)) {
        /* Only the whole table can tell what is wrong with a name or an option. */
        const eos_status status = eos_table_open(table, path, &narrow);
        if (status == EOS_SUCCESS &&
            (has_field_of_zeros(*table) || *cli_table_note(*table, "libeos_phases")))
            eos_table_destroy(*table);
        else if (status != EOS_ERROR_NAME && status != EOS_ERROR_ARGUMENT &&
                 status != EOS_ERROR_UNITS)
            return status;
    }
    return eos_table_open(table, path, open);
}

static int open_tables(question *asked, const char *path, const char *name, eos_open_options open,
                       const eos_plan_options *options, const cli_list *materials) {
    const size_t count = materials->count ? materials->count : 1;
    if (!(asked->tables = calloc(count, sizeof(eos_table *))))
        return CLI_FAIL("out of memory");
    for (; asked->table_count < count; asked->table_count++) {
        eos_table **table = &asked->tables[asked->table_count];
        open.material = materials->count ? materials->entries[asked->table_count] : NULL;
        cli_progress_reading(name, open.material);
        CLI_TRY(cli_check(open_table(table, path, &open, options)));
        cli_table_report(*table, name);
    }
    cli_progress(-1, "making the plan");
    return CLI_SUCCESS;
}

int32_t question_material(double value) {
    return fabs(value) <= INT32_MAX && value == floor(value) ? (int32_t)value : NO_MATERIAL;
}

/* A file's own number for a material, or else the number that chose it. */
static int find_id(int32_t *id, const eos_table *table, const char *chosen_as) {
    const char *note = cli_table_note(table, "material");
    double value;
    *id =
        cli_read_number(*note ? note : chosen_as, &value) ? question_material(value) : NO_MATERIAL;
    if (*id == NO_MATERIAL)
        return CLI_FAIL("the material %s has no number for points to name; give it one with "
                        "eos-convert --id",
                        chosen_as);
    return CLI_SUCCESS;
}

static int plan_set(question *asked, const eos_plan_options *options, const cli_list *materials) {
    int32_t *ids = malloc(materials->count * sizeof *ids);
    int status = ids ? CLI_SUCCESS : CLI_FAIL("out of memory");
    for (size_t i = 0; i < materials->count && status == CLI_SUCCESS; i++)
        status = find_id(&ids[i], asked->tables[i], materials->entries[i]);
    if (status == CLI_SUCCESS)
        status = cli_check(eos_plan_create_set(
            &asked->plan, materials->count, (const eos_table *const *)asked->tables, ids, options));
    free(ids);
    return status;
}

static void describe_columns(question *asked) {
    asked->input_count = eos_plan_input_count(asked->plan);
    asked->output_count = eos_plan_output_count(asked->plan);
    for (size_t i = 0; i < asked->input_count; i++) {
        eos_variable *input = &asked->inputs[i];
        input->name = eos_plan_input_name(asked->plan, i);
        input->units = eos_plan_input_units(asked->plan, i);
        const eos_variable *variable;
        if (eos_table_find(asked->tables[0], input->name, &variable) == EOS_SUCCESS)
            input->title = variable->title;
    }
    if (asked->is_set)
        asked->inputs[asked->input_count++] = (eos_variable){.name = "material", .units = ""};
}

int question_prepare(question *asked, const char *path, const char *name,
                     const eos_open_options *open, const eos_plan_options *options) {
    *asked = (question){0};
    cli_list materials;
    int status = cli_list_split(
        &materials, open->material && *open->material ? open->material : NULL, "--material");
    asked->is_set = materials.count > 1;
    if (status == CLI_SUCCESS)
        status = open_tables(asked, path, name, *open, options, &materials);
    if (status == CLI_SUCCESS)
        status = asked->is_set
                     ? plan_set(asked, options, &materials)
                     : cli_check(eos_plan_create(&asked->plan, asked->tables[0], options));
    if (status == CLI_SUCCESS)
        describe_columns(asked);
    free(materials.entries);
    return status;
}

int question_prepare_mixture(question *asked, const char *name, const cli_repeats *others,
                             const eos_open_options *open, const eos_plan_options *options) {
    *asked = (question){0};
    if (open->material)
        return CLI_FAIL_USAGE("in a mixture, name each material as FILE:MATERIAL");
    if (!(asked->tables = calloc(1 + others->count, sizeof(eos_table *))))
        return CLI_FAIL("out of memory");
    for (size_t i = 0; i <= others->count; i++, asked->table_count++)
        CLI_TRY(cli_table_open(&asked->tables[i], i ? others->values[i - 1] : name, open));
    cli_progress(-1, "making the plan");
    CLI_TRY(cli_check(eos_plan_create_mixture(&asked->plan, asked->table_count,
                                              (const eos_table *const *)asked->tables, options)));
    describe_columns(asked);
    return CLI_SUCCESS;
}

void question_free(question *asked) {
    eos_plan_destroy(asked->plan);
    for (size_t i = 0; i < asked->table_count; i++)
        eos_table_destroy(asked->tables[i]);
    free(asked->tables);
}
