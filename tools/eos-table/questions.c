/* The library itself says what can be answered: each question is tried on a miniature of the
 * table, which has its names, units and notes but costs nothing to prepare. */
#include "questions.h"

#include "commands.h"

#include <stdlib.h>
#include <string.h>

static int make_miniature(eos_table **miniature, const eos_table *table) {
    static const double rising[1 << EOS_MAX_RANK] = {1, 2, 3, 4, 5, 6, 7, 8};
    const size_t rank = eos_table_rank(table), count = rank + eos_table_field_count(table);
    eos_variable *variables = malloc(count * sizeof *variables);
    if (!variables)
        return CLI_FAIL("out of memory");
    for (size_t i = 0; i < count; i++) {
        variables[i] = *cli_table_variable(table, i);
        variables[i].values = rising;
        variables[i].count = i < rank ? 2 : 0;
        variables[i].traits &= EOS_TRAIT_INTEGER;
    }
    const eos_note mass = {"particle_mass", cli_table_note(table, "particle_mass")};
    const eos_table_data data = {sizeof data,     rank,  variables,  count - rank, variables + rank,
                                 *mass.text != 0, &mass, EOS_ORDER_C};
    const int status = cli_check(eos_table_create(miniature, &data));
    free(variables);
    return status;
}

static bool can_answer(const eos_table *table, const char *given, const char *get) {
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.given = given;
    options.get = get;
    options.log = "none";
    eos_plan *plan;
    const eos_status status = eos_plan_create(&plan, table, &options);
    eos_plan_destroy(plan);
    return status == EOS_SUCCESS;
}

/* Adds the question with `field` in place of an axis, or the forward one if axis is -1. */
static void add(question_list *questions, const eos_table *table, int axis,
                const eos_variable *field) {
    question next = {{""}, {""}};
    for (size_t a = 0; a < eos_table_rank(table); a++)
        phrase_add(&next.given, "%s%s", a ? "," : "",
                   ((int)a == axis ? field : eos_table_axis(table, a))->name);
    if (axis >= 0) {
        next.get = phrase_of("%s", eos_table_axis(table, (size_t)axis)->name);
        if (!can_answer(table, next.given.text, next.get.text))
            return;
    }
    for (const char *const *name = cli_derived_names; *name; name++)
        if (!find_variable(table, *name) && can_answer(table, next.given.text, *name))
            phrase_add(&next.get, "%s%s", *next.get.text ? "," : "", *name);
    questions->items[questions->count++] = next;
}

static bool is_all_zero(const eos_table *table, const char *name) {
    double least, greatest;
    return eos_table_range(table, name, &least, &greatest) == EOS_SUCCESS && least == 0 &&
           greatest == 0;
}

/* These depend on the values and the notes, so the table itself is asked. A stored field of zeros
 * is replaced if it can be, which shows at the middle node. */
static bool is_computed(const eos_table *table, const char *name) {
    const bool is_stored = find_variable(table, name) != NULL;
    if (is_stored && !is_all_zero(table, name))
        return false;
    const char *phases = strcmp(name, "quality") == 0 ? NULL : "as-given";
    const eos_plan_options options = {
        .size = sizeof options, .get = name, .log = "none", .phases = phases};
    eos_plan *plan;
    if (eos_plan_create(&plan, table, &options) != EOS_SUCCESS)
        return false;
    double at[EOS_MAX_RANK] = {0}, value = 0;
    for (size_t a = 0; a < eos_table_rank(table); a++)
        at[a] = eos_table_axis(table, a)->values[eos_table_axis(table, a)->count / 2];
    eos_eval(plan, 1, (const double *[]){at, at + 1, at + 2}, (double *[]){&value}, NULL);
    eos_plan_destroy(plan);
    return !is_stored || value != 0;
}

static phrase list_computed(const eos_table *table) {
    static const char *const names[] = {
        "s", "a", "g", "rho", "energy_density", "mu_l", "cs2", "relativistic:cs", "quality"};
    phrase list = {""};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (is_computed(table, names[i]))
            phrase_add(&list, "%s%s", *list.text ? "," : "", names[i]);
    return list;
}

int questions_find(question_list *questions, const eos_table *table) {
    /* An axis, and the field that codes hold in its place. */
    static const char *const swaps[MOST_QUESTIONS - 1][2] = {{"T", "e"},  {"T", "P"}, {"T", "s"},
                                                             {"e", "T"},  {"e", "P"}, {"rho", "P"},
                                                             {"nb", "P"}, {"n", "P"}, {"P", "rho"}};
    questions->computed = list_computed(table);
    /* What a single curve gives depends on its values. */
    const bool has_fraction = axis_index(table, find_variable(table, "Ye")) >= 0;
    eos_table *miniature = NULL;
    if (eos_table_rank(table) - has_fraction > 1) {
        CLI_TRY(make_miniature(&miniature, table));
        table = miniature;
    }
    questions->count = 0;
    add(questions, table, -1, NULL);
    for (size_t i = 0; i < sizeof swaps / sizeof *swaps; i++) {
        const int axis = axis_index(table, find_variable(table, swaps[i][0]));
        const eos_variable *field = find_variable(table, swaps[i][1]);
        if (axis >= 0 && field && axis_index(table, field) < 0)
            add(questions, table, axis, field);
    }
    if (questions->count == 1)
        add(questions, table, (int)eos_table_rank(table) - 1, eos_table_field(table, 0));
    questions->takes_pairs = eos_table_rank(table) == 2 && can_answer(table, "P,h", NULL);
    eos_table_destroy(miniature);
    return CLI_SUCCESS;
}
