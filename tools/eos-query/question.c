#include "question.h"

#include "common/tables.h"

#include <stdio.h>
#include <string.h>

enum { LIST_SIZE = 4096 };

/* Takes the next name off a list such as "rho, T"; false at its end. */
static bool next_name(const char **list, char name[LIST_SIZE]) {
    if (!*list || !**list)
        return false;
    *list += strspn(*list, " ");
    const size_t length = strcspn(*list, ",");
    size_t kept = length;
    while (kept > 0 && (*list)[kept - 1] == ' ')
        kept--;
    snprintf(name, LIST_SIZE, "%.*s", (int)kept, *list);
    *list += length + ((*list)[length] == ',');
    return true;
}

/* Whether a name may stand for something that is computed from other fields. */
static bool may_be_computed(const char *name) {
    static const char *const derived[] = {"cs", "cv", "cp", "Ks", "KT", "gruneisen", "gamma", "h"};
    for (size_t i = 0; i < sizeof derived / sizeof *derived; i++)
        if (strcmp(name, derived[i]) == 0)
            return true;
    return strpbrk(name, "/(:") != NULL;
}

/* Lists the fields that a question needs, if its names are all that it needs. */
static bool list_fields(char fields[LIST_SIZE], const eos_plan_options *options) {
    char name[LIST_SIZE];
    for (const char *list = options->get; next_name(&list, name);)
        if (may_be_computed(name))
            return false;
    const char *log = options->log && strcmp(options->log, "none") != 0 ? options->log : NULL;
    return options->get && snprintf(fields, LIST_SIZE, "%s%s%s%s%s", options->get,
                                    options->given ? "," : "", options->given ? options->given : "",
                                    log ? "," : "", log ? log : "") < LIST_SIZE;
}

static eos_status open_table(question *asked, const char *path, const eos_open_options *open,
                             const eos_plan_options *options) {
    char fields[LIST_SIZE];
    eos_open_options narrow = *open;
    narrow.fields = fields;
    if (list_fields(fields, options)) {
        /* Only the whole table can tell what is wrong with a name or an option. */
        const eos_status status = eos_table_open(&asked->table, path, &narrow);
        if (status != EOS_ERROR_NAME && status != EOS_ERROR_ARGUMENT && status != EOS_ERROR_UNITS)
            return status;
    }
    return eos_table_open(&asked->table, path, open);
}

int question_prepare(question *asked, const char *path, const char *name,
                     const eos_open_options *open, const eos_plan_options *options) {
    *asked = (question){0};
    CLI_TRY(cli_check(open_table(asked, path, open, options)));
    cli_table_report(asked->table, name);
    CLI_TRY(cli_check(eos_plan_create(&asked->plan, asked->table, options)));

    asked->input_count = eos_plan_input_count(asked->plan);
    asked->output_count = eos_plan_output_count(asked->plan);
    for (size_t i = 0; i < asked->input_count; i++) {
        eos_variable *input = &asked->inputs[i];
        input->name = eos_plan_input_name(asked->plan, i);
        input->units = eos_plan_input_units(asked->plan, i);
        const eos_variable *variable;
        if (eos_table_find(asked->table, input->name, &variable) == EOS_SUCCESS)
            input->title = variable->title;
    }
    return CLI_SUCCESS;
}

void question_free(question *asked) {
    eos_plan_destroy(asked->plan);
    eos_table_destroy(asked->table);
}
