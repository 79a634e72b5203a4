/* The names in `get`: variables, bounds, derivatives and derived quantities. */
#include "question.h"

#include "error.h"
#include "fluid.h"
#include "pair.h"

#include <stdio.h>
#include <string.h>

enum { NAME_SIZE = 256 };

static const char derived_prefix[] = "derived:";

/* A part of an output's name, and the variable that it finds, if any. A name that is known, but
 * that the table cannot give, leaves a failure. */
typedef struct part {
    char name[NAME_SIZE];
    const eos_variable *variable;
    eos_status status;
} part;

static bool find_part(eos_question *q, const char *start, const char *end, part *found) {
    if (end - start >= NAME_SIZE)
        return false;
    snprintf(found->name, sizeof found->name, "%.*s", (int)(end - start), start);
    found->status = eos_question_lookup(q, found->name, &found->variable);
    return found->variable || found->status != EOS_SUCCESS;
}

static void set_operand(eos_question *q, size_t index, uint32_t kind, const eos_variable *operand) {
    eos_detail_output *output = &q->outputs[index];
    output->kind = kind;
    output->source_count = 1;
    output->sources[0] = eos_question_source(q, operand);
    snprintf(q->output_units[index], EOS_UNITS_SIZE, "%s", operand->units);
}

static eos_status resolve_bound(eos_question *q, size_t index, const char *name,
                                const eos_variable *operand) {
    const eos_variable *along =
        eos_question_axis(q, !eos_question_lacks_axis(q, 0) && eos_question_is_fluid(q));
    if (q->grid.uses & EOS_USES_PAIR)
        return EOS_FAIL(EOS_ERROR_QUESTION, "%s cannot be asked for with two fields given, or h",
                        name);
    if (!q->solved && q->grid.inputs == q->grid.rank)
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "%s runs along the axis that is not given, but every axis is", name);
    if (operand != along && eos_table_axis_index(q->table, operand) >= 0)
        return EOS_FAIL(EOS_ERROR_QUESTION, "%s runs along %s, and %s is another axis", name,
                        along->name, operand->name);
    set_operand(q, index, name[1] == 'i' ? EOS_DETAIL_LEAST : EOS_DETAIL_GREATEST, operand);
    if (q->outputs[index].sources[0].kind == EOS_DETAIL_STEPPED_FIELD)
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "%s needs a field that is interpolated, by the linear or cubic method",
                        name);
    q->grid.uses |= EOS_USES_BOUNDS;
    return EOS_SUCCESS;
}

static eos_status resolve_derivative(eos_question *q, size_t index, const char *name,
                                     const eos_variable *of, const eos_variable *by) {
    uint32_t dir = 0;
    while (dir < q->grid.rank && q->given[q->grid.axes[dir].input] != by)
        dir++;
    if (dir == q->grid.rank)
        return EOS_FAIL(EOS_ERROR_QUESTION, "%s needs %s to be among the given names", name,
                        by->name);
    if (of->traits & EOS_TRAIT_INTEGER)
        return EOS_FAIL(EOS_ERROR_QUESTION, "%s is an integer field, which has no derivative",
                        of->name);
    set_operand(q, index, EOS_DETAIL_DERIVATIVE, of);
    eos_detail_output *output = &q->outputs[index];
    output->dirs[0] = dir;
    eos_units_quotient(q->output_units[index], of->units, by->units);
    if (q->grid.uses & (EOS_USES_PAIR | EOS_DETAIL_FLUID))
        return EOS_SUCCESS;
    output->source_count = 3;
    output->sources[1] = eos_question_source(q, q->given[q->grid.axes[0].input]);
    output->sources[2] = eos_question_source(q, by);
    return EOS_SUCCESS;
}

/* The derived h is a variable where it is given. */
static bool find_input(eos_question *q, const char *name, part *found) {
    bool is_given = false;
    for (size_t i = 0; i < q->grid.inputs; i++)
        is_given |= q->given[i] == &q->enthalpy;
    if (!is_given || !eos_pair_is_enthalpy(q->table, name))
        return find_part(q, name, name + strlen(name), found);
    *found = (part){"h", &q->enthalpy, EOS_SUCCESS};
    return true;
}

/* Splits dF/dX; names may hold "/d" themselves. */
static bool find_derivative(eos_question *q, const char *name, part *of, part *by) {
    for (const char *bar = name; *name == 'd' && (bar = strstr(bar + 1, "/d"));)
        if (find_part(q, name + 1, bar, of) &&
            (of->status != EOS_SUCCESS || find_input(q, bar + 2, by)))
            return true;
    return false;
}

static eos_status fail_unknown(const eos_table *table, const char *name) {
    const char *computed[EOS_COMPUTED_FIELDS];
    const size_t count = eos_computed_names(table, computed);
    const eos_variable *none;
    if (eos_table_find(table, name, &none) == EOS_SUCCESS)
        eos_error_set("%s cannot be derived", name);
    eos_error_append("; also derivatives such as d%s/d%s, and the derived ", table->fields[0].name,
                     table->axes[0].name);
    for (size_t i = 0; i < count; i++)
        eos_error_append("%s, ", computed[i]);
    eos_derived_append_names();
    return EOS_ERROR_NAME;
}

eos_status eos_question_resolve_output(eos_question *q, size_t index) {
    const char *name = q->output_names[index];
    const bool only_derived = strncmp(name, derived_prefix, sizeof derived_prefix - 1) == 0;
    name += only_derived ? sizeof derived_prefix - 1 : 0;
    const eos_variable *variable = NULL;
    if (!only_derived)
        EOS_TRY(eos_question_lookup(q, name, &variable));

    const char *end = name + strlen(name);
    if (!variable && (strncmp(name, "min(", 4) == 0 || strncmp(name, "max(", 4) == 0) &&
        end[-1] == ')') {
        part operand;
        if (!find_part(q, name + 4, end - 1, &operand))
            return fail_unknown(q->stored, name);
        EOS_TRY(operand.status);
        EOS_TRY(eos_question_refuse_logarithm(operand.variable, operand.name));
        return resolve_bound(q, index, name, operand.variable);
    }
    if (q->grid.inputs < q->grid.rank)
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "too few names are given for %s: add %s, or a field in its place", name,
                        eos_question_axis(q, !eos_question_lacks_axis(q, 0))->name);
    if (variable) {
        EOS_TRY(eos_question_refuse_logarithm(variable, name));
        if (eos_fluid_derives(q, variable))
            return eos_fluid_resolve_stored(q, index, variable);
        set_operand(q, index, EOS_DETAIL_VALUE, variable);
        eos_question_limit_stored_cs(q, index, variable);
        return EOS_SUCCESS;
    }

    if (strcmp(name, EOS_SAFE_CS_NAME) == 0)
        return eos_derived_resolve_safe_cs(q, index);

    part of, by;
    const bool is_derivative = find_derivative(q, name, &of, &by);
    q->outputs[index].kind = eos_derived_kind(name);
    if (!is_derivative && q->outputs[index].kind == EOS_DETAIL_VALUE)
        return fail_unknown(q->stored, name);
    if (q->method == EOS_METHOD_NEAREST)
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "%s needs slopes, which the nearest method lacks; use linear or cubic",
                        name);
    q->grid.uses |= EOS_USES_DERIVATIVES;
    if (!is_derivative)
        return eos_derived_resolve(q, index);
    EOS_TRY(of.status);
    EOS_TRY(by.status);
    EOS_TRY(eos_question_refuse_logarithm(of.variable, of.name));
    EOS_TRY(eos_question_refuse_logarithm(by.variable, by.name));
    return resolve_derivative(q, index, name, of.variable, by.variable);
}
