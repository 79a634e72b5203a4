/* The names that a question can use as fields, although its table does not store them. Each is
 * computed at the nodes when it is first named, and from then on is like any other field. */
#include "question.h"

#include "error.h"
#include "fluid.h"
#include "formula/formula.h"
#include "nodes.h"
#include "thermo/computed.h"
#include "units/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    eos_field_maker *make;
    bool replaces_zeros;  /* a stored field of zeros counts as absent */
    bool follows_density; /* it is about proportional to that, and so takes its space */
} recipes[EOS_COMPUTED_FIELDS] = {{"s", eos_thermo_entropy, true, false},
                                  {"a", eos_thermo_helmholtz, true, false},
                                  {"g", eos_thermo_gibbs, true, false},
                                  {"mu_l", eos_thermo_lepton_potential, false, false},
                                  {"energy_density", eos_thermo_energy_density, false, true},
                                  {"rho", eos_thermo_mass_density, false, true},
                                  {"nb", NULL, false, true}};

enum { ENTROPY, RHO = EOS_COMPUTED_FIELDS - 2, NB };

struct eos_computed_field {
    eos_variable variable;
    char units[EOS_UNITS_SIZE];
    double values[];
};

static size_t recipe_for(const char *name) {
    const char *meaning = eos_name_meaning(name);
    size_t i = 0;
    while (i < EOS_COMPUTED_FIELDS && strcmp(meaning ? meaning : name, recipes[i].name) != 0)
        i++;
    return i;
}

/* A formula has a and g, exactly, if it has an entropy. */
static bool suits_formula(const eos_table *table, size_t i) {
    return !eos_table_is_formula(table) ||
           (recipes[i].replaces_zeros && eos_table_lookup(table, "s"));
}

/* Once rho has taken the place of the axis nb, that is a field. */
static eos_status make(const eos_question *q, size_t i, char *units, double *values) {
    if (!suits_formula(q->stored, i))
        return EOS_FAIL(EOS_ERROR_QUESTION, "needs a table; it is not available for this formula");
    if (i == ENTROPY && values && q->single_phase && q->single_phase->entropy) {
        memcpy(values, q->single_phase->entropy, q->stored->node_count * sizeof *values);
        values = NULL;
    }
    if (i != NB)
        return recipes[i].make(q->stored, units, values);
    const eos_variable *nb = eos_table_lookup(q->stored, "nb");
    snprintf(units, EOS_UNITS_SIZE, "%s", nb->units);
    for (size_t node = 0; values && node < q->stored->node_count; node++)
        values[node] = eos_node_value(q->stored, nb, node);
    return EOS_SUCCESS;
}

static eos_status compute(eos_question *q, size_t i) {
    const size_t count = q->stored->node_count;
    eos_computed_field *field = malloc(sizeof *field + count * sizeof(double));
    if (!field)
        return EOS_FAIL_MEMORY(recipes[i].name);
    field->variable = (eos_variable){recipes[i].name, field->units, field->values, count, 0, 0, ""};
    eos_status status = make(q, i, field->units, field->values);
    if (status == EOS_SUCCESS && q->chooses_logs && i < RHO)
        status = eos_question_choose_log(q, &field->variable);
    if (status == EOS_SUCCESS)
        q->computed[i] = field;
    else
        free(field);
    return status;
}

bool eos_computed_can_give(const eos_table *table, const char *name) {
    char units[EOS_UNITS_SIZE];
    const size_t i = recipe_for(name);
    return eos_table_lookup(table, name) || (i < NB && suits_formula(table, i) &&
                                             recipes[i].make(table, units, NULL) == EOS_SUCCESS);
}

size_t eos_computed_names(const eos_table *table, const char *names[EOS_COMPUTED_FIELDS]) {
    size_t count = 0;
    for (size_t i = 0; i < NB; i++)
        if (!eos_table_lookup(table, recipes[i].name) &&
            eos_computed_can_give(table, recipes[i].name))
            names[count++] = recipes[i].name;
    return count;
}

const eos_variable *eos_computed_variable(const eos_question *q, size_t index) {
    return q->computed[index] ? &q->computed[index]->variable : NULL;
}

bool eos_computed_follows_density(const eos_question *q, const eos_variable *variable) {
    for (size_t i = 0; i < EOS_COMPUTED_FIELDS; i++)
        if (q->computed[i] && variable == &q->computed[i]->variable)
            return recipes[i].follows_density;
    return false;
}

eos_status eos_question_lookup(eos_question *q, const char *name, const eos_variable **variable) {
    EOS_TRY(eos_fluid_find_quality(q, name, variable));
    if (*variable)
        return EOS_SUCCESS;
    const eos_variable *stored = eos_table_lookup(q->stored, name);
    const size_t i = recipe_for(stored ? stored->name : name);
    *variable = eos_table_lookup(q->table, name);
    if (q->only_stored)
        return EOS_SUCCESS;
    if (i == NB && stored && q->mass_densities)
        *variable = NULL;
    else if (i >= NB || (*variable && (!recipes[i].replaces_zeros || eos_thermo_is_stated(stored))))
        return EOS_SUCCESS;
    if (!q->computed[i]) {
        char units[EOS_UNITS_SIZE];
        if (make(q, i, units, NULL) != EOS_SUCCESS) {
            eos_error_prepend("unknown name \"%s\"; computing it ", name);
            return *variable ? EOS_SUCCESS : EOS_ERROR_NAME;
        }
        EOS_TRY(compute(q, i));
    }
    *variable = &q->computed[i]->variable;
    return EOS_SUCCESS;
}

eos_status eos_question_find(eos_question *q, const char *name, const eos_variable **variable) {
    EOS_TRY(eos_question_lookup(q, name, variable));
    return *variable ? EOS_SUCCESS : eos_table_find(q->stored, name, variable);
}

eos_status eos_question_own_table(eos_question *q) {
    if (q->own_table)
        return EOS_SUCCESS;
    const size_t size = q->stored->field_count * sizeof(eos_variable);
    q->own_table = malloc(sizeof *q->own_table + size);
    if (!q->own_table)
        return EOS_FAIL_MEMORY("a question");
    *q->own_table = *q->stored;
    q->own_table->fields = memcpy(q->own_table + 1, q->stored->fields, size);
    q->table = q->own_table;
    return EOS_SUCCESS;
}

eos_status eos_question_give_mass_density(eos_question *q) {
    const int axis = eos_table_axis_index(q->stored, eos_table_lookup(q->stored, "nb"));
    bool is_given = false;
    for (size_t i = 0; i < q->grid.inputs; i++)
        is_given |= recipe_for(q->input_names[i]) == RHO;
    if (!is_given || axis < 0 || eos_table_lookup(q->table, "rho"))
        return EOS_SUCCESS;
    char units[EOS_UNITS_SIZE];
    double ratio;
    if (eos_thermo_mass_per_baryon(q->stored, units, &ratio) != EOS_SUCCESS)
        return EOS_SUCCESS; /* finding the name will tell why */
    EOS_TRY(eos_question_own_table(q));
    eos_variable *nodes = &q->own_table->axes[axis];
    eos_computed_field *rho = malloc(sizeof *rho + nodes->count * sizeof(double));
    if (!(q->mass_densities = rho))
        return EOS_FAIL_MEMORY("the densities");
    memcpy(rho->units, units, sizeof units);
    for (size_t i = 0; i < nodes->count; i++) {
        rho->values[i] = nodes->values[i] * ratio;
        if (!isfinite(rho->values[i]) || (i > 0 && rho->values[i] <= rho->values[i - 1]))
            return EOS_FAIL(EOS_ERROR_QUESTION, "nb = %s has no rho of its own; give nb instead",
                            eos_number_text(nodes->values[i]).text);
    }
    for (size_t side = 0; side < 2; side++)
        q->own_table->end_rounding[axis][side] =
            q->stored->end_rounding[axis][side] * ratio +
            EOS_CONVERSION_ROUNDING * fabs(nodes->values[side ? nodes->count - 1 : 0] * ratio);
    /* It still answers to nb in the options log and outside. */
    *nodes = (eos_variable){"rho", rho->units, rho->values, nodes->count, nodes->traits, 0, "nb"};
    return EOS_SUCCESS;
}
