#include "source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_SAMPLES = 20000, MOST_SAMPLES = 1000000, NAMES_SIZE = 1024 };

const eos_variable *source_variable(const source *from, const char *name) {
    const eos_variable *found;
    return eos_table_find(from->table, name, &found) == EOS_SUCCESS ? found : NULL;
}

bool source_has_axis(const source *from, const char *name) {
    const eos_variable *found = source_variable(from, name);
    return found == eos_table_axis(from->table, 0) || found == eos_table_axis(from->table, 1);
}

int source_run(const eos_table *table, const export_options *options, bool needs_temperature,
               int (*write)(source *from, void *context), void *context) {
    static const char *const needed[] = {"rho", "P", "e", "T"};
    source from = {table, options, 0, NULL};
    if (eos_table_rank(table) != 2)
        return CLI_FAIL("this format needs a table with two axes, not %zu", eos_table_rank(table));
    for (size_t i = 0; i < 3U + needs_temperature; i++)
        if (!source_variable(&from, needed[i]))
            return CLI_FAIL("this format needs %s: %s", needed[i], eos_last_error());
    const int status = write(&from, context);
    while (from.block_count > 0)
        free(from.blocks[--from.block_count]);
    free((void *)from.blocks);
    return status;
}

int source_allocate(source *from, double **values, size_t count) {
    double **blocks =
        (double **)realloc((void *)from->blocks, (from->block_count + 1) * sizeof *blocks);
    if (!blocks)
        return CLI_FAIL("out of memory");
    from->blocks = blocks;
    *values = blocks[from->block_count++] = calloc(count + 1, sizeof **values);
    return *values ? CLI_SUCCESS : CLI_FAIL("out of memory");
}

static int compare(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

void sort_values(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare);
}

int source_values(source *from, const char *name, double floor, double **values, size_t *count) {
    const eos_variable *variable = source_variable(from, name);
    CLI_TRY(source_allocate(from, values, variable->count));
    size_t kept = 0;
    for (size_t i = 0; i < variable->count; i++)
        if (isfinite(variable->values[i]) && variable->values[i] > floor)
            (*values)[kept++] = variable->values[i];
    sort_values(*values, kept);
    *count = 0;
    for (size_t i = 0; i < kept; i++)
        if (i == 0 || (*values)[i] != (*values)[*count - 1])
            (*values)[(*count)++] = (*values)[i];
    return *count >= 2 ? CLI_SUCCESS
                       : CLI_FAIL("this format needs %s to take two or more%s values", name,
                                  floor == 0 ? " positive" : "");
}

int source_even_nodes(source *from, double **nodes, size_t count, double first, double last) {
    CLI_TRY(source_allocate(from, nodes, count));
    for (size_t i = 0; i < count; i++)
        (*nodes)[i] =
            i + 1 < count ? first + (double)i * ((last - first) / (double)(count - 1)) : last;
    return CLI_SUCCESS;
}

static int evaluate(source *from, const eos_plan *plan, size_t count, const double *const *in,
                    double **out, size_t *outside) {
    const uint32_t beyond = EOS_FLAG_NO_ROOT | EOS_FLAG_BELOW(1) | EOS_FLAG_ABOVE(1);
    for (size_t i = 0; i < eos_plan_output_count(plan); i++)
        CLI_TRY(source_allocate(from, &out[i], count));
    uint32_t *flags = calloc(count + 1, sizeof *flags);
    if (!flags)
        return CLI_FAIL("out of memory");
    const int status = cli_check(eos_eval(plan, count, in, out, flags));
    for (size_t k = 0; outside && k < count; k++)
        *outside += (flags[k] & beyond) != 0;
    free(flags);
    return status;
}

int source_ask(source *from, const char *given, const char *get, size_t count, const double *first,
               const double *second, double **out, size_t *outside) {
    eos_plan_options options = from->options->plan;
    options.given = given;
    options.get = get;
    eos_plan *plan;
    CLI_TRY(cli_check(eos_plan_create(&plan, from->table, &options)));
    const int status = evaluate(from, plan, count, (const double *[]){first, second}, out, outside);
    eos_plan_destroy(plan);
    return status;
}

units_text source_entropy_units(const source *from) {
    const eos_plan_options options = {.size = sizeof options,
                                      .get = "s",
                                      .log = "none",
                                      .limits = "memory=max",
                                      .phases = "as-given"};
    units_text units = {""};
    eos_plan *plan;
    if (eos_plan_create(&plan, from->table, &options) == EOS_SUCCESS)
        snprintf(units.text, sizeof units.text, "%s", eos_plan_output_units(plan, 0));
    eos_plan_destroy(plan);
    return units;
}

/* Fills in the states at points of the table's own axes. */
static int look_up(source *from, states *found, double *const *at) {
    enum { SAFE = 3, ENTROPY = 5, MOST = 7 };
    double *out[MOST] = {NULL}, *stored = NULL;
    double **const places[MOST] = {&found->rho, &found->P, &found->e, &found->cs,
                                   &found->T,   &found->s, &stored};
    static const char *const names[MOST] = {"rho", "P", "e", "safe:cs", "T", "s", "cs"};
    char get[NAMES_SIZE] = "";
    size_t order[MOST], count = 0, length = 0;
    for (size_t i = 0; i < MOST; i++) {
        if (i == ENTROPY ? !source_entropy_units(from).text[0] && !source_variable(from, "s")
                         : i != SAFE && !source_variable(from, names[i]))
            continue;
        length +=
            (size_t)snprintf(get + length, sizeof get - length, "%s%s", i ? "," : "", names[i]);
        order[count++] = i;
    }
    CLI_TRY(source_ask(from, NULL, get, found->count, at[0], at[1], out, NULL));
    for (size_t i = 0; i < count; i++)
        *places[order[i]] = out[i];
    for (size_t k = 0; stored && k < found->count; k++)
        if (isfinite(stored[k]) && stored[k] > 0)
            found->cs[k] = stored[k];
    return CLI_SUCCESS;
}

int source_find_states(source *from, states *found, const char *name, size_t count,
                       const double *rho, const double *other) {
    const eos_variable *axes[] = {eos_table_axis(from->table, 0), eos_table_axis(from->table, 1)};
    char given[NAMES_SIZE], get[NAMES_SIZE];
    double *at[2];
    snprintf(given, sizeof given, "rho,%s", name);
    snprintf(get, sizeof get, "%s,%s", axes[0]->name, axes[1]->name);
    *found = (states){.count = count};
    CLI_TRY(source_ask(from, given, get, count, rho, other, at, &found->outside));
    for (size_t a = 0; a < 2; a++)
        for (size_t k = 0; k < count; k++)
            if (!isnan(at[a][k]))
                at[a][k] =
                    fmin(fmax(at[a][k], axes[a]->values[0]), axes[a]->values[axes[a]->count - 1]);
    CLI_TRY(look_up(from, found, at));
    for (size_t k = 0; k < count; k++)
        if (!isfinite(found->rho[k] + found->P[k] + found->e[k] + found->cs[k] +
                      (found->T ? found->T[k] : 0)))
            return CLI_FAIL("the table has a hole at or beside rho = %g, %s = %g, and this format "
                            "has no way to "
                            "mark one; use --crop or --repair holes",
                            rho[k], name, other[k]);
    return CLI_SUCCESS;
}

int source_find_grid(source *from, states *found, const char *name, const size_t *counts,
                     const double *rho, const double *other) {
    const size_t count = counts[0] * counts[1];
    double *first, *second;
    CLI_TRY(source_allocate(from, &first, count));
    CLI_TRY(source_allocate(from, &second, count));
    for (size_t k = 0; k < count; k++) {
        first[k] = rho[k % counts[0]];
        second[k] = other[k / counts[0]];
    }
    return source_find_states(from, found, name, count, first, second);
}

int source_sample(source *from, states *found) {
    /* Multiples of these fill a square evenly: they are 1/g and 1/g^2, where g^3 = g + 1. */
    static const double steps[] = {0.7548776662466927, 0.5698402909980532};
    double *at[2];
    const double nodes = (double)eos_table_field(from->table, 0)->count;
    *found = (states){.count = (size_t)fmin(fmax(4 * nodes, FEWEST_SAMPLES), MOST_SAMPLES)};
    for (size_t a = 0; a < 2; a++) {
        const eos_variable *axis = eos_table_axis(from->table, a);
        CLI_TRY(source_allocate(from, &at[a], found->count));
        for (size_t k = 0; k < found->count; k++) {
            const double place = fmod((double)(k + 1) * steps[a], 1) * (double)(axis->count - 1);
            const double *cell = axis->values + (size_t)place;
            at[a][k] = cell[0] + (place - floor(place)) * (cell[1] - cell[0]);
        }
    }
    return look_up(from, found, at);
}
