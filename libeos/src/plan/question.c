/* The options that say what is given, and how the table is interpolated. */
#include "question.h"

#include "error.h"
#include "fluid.h"
#include "pair.h"
#include "text/title.h"
#include "units/origin.h"

#include <stdlib.h>
#include <string.h>

bool eos_options_put_question(const eos_plan_options *o) {
    return (o->given && *o->given) || (o->get && *o->get) ||
           (o->search && *o->search && !eos_name_equal_folded(o->search, "index"));
}

const eos_variable *eos_question_axis(const eos_question *question, size_t dir) {
    return &question->table->axes[question->table_axis[dir]];
}

static uint32_t direction_of(const eos_question *q, const eos_variable *axis) {
    uint32_t dir = 0;
    while (eos_question_axis(q, dir) != axis)
        dir++;
    return dir;
}

bool eos_question_lacks_axis(const eos_question *q, size_t dir) {
    const uint32_t input = q->grid.axes[dir].input;
    return input >= q->grid.inputs || q->given[input] != eos_question_axis(q, dir);
}

eos_detail_source eos_question_source(eos_question *q, const eos_variable *variable) {
    eos_detail_source source;
    return eos_fluid_source(q, variable, &source) ? source
                                                  : eos_question_stored_source(q, variable);
}

eos_detail_source eos_question_stored_source(eos_question *q, const eos_variable *variable) {
    if (eos_table_axis_index(q->table, variable) >= 0)
        return (eos_detail_source){EOS_DETAIL_AXIS, direction_of(q, variable), 0};
    uint32_t kind = EOS_DETAIL_FIELD;
    if ((q->method == EOS_METHOD_NEAREST && variable != q->safe_cs) ||
        (variable->traits & EOS_TRAIT_INTEGER)) {
        kind = EOS_DETAIL_STEPPED_FIELD;
        q->grid.uses |= EOS_USES_NEAREST;
    } else if (eos_question_is_log(q, variable)) {
        kind = EOS_DETAIL_LOG_FIELD;
        q->grid.uses |= EOS_USES_LOG;
    }
    uint32_t index = 0;
    while (index < q->field_count && q->fields[index] != variable)
        index++;
    q->field_count += index == q->field_count;
    q->fields[index] = variable;
    q->field_kinds[index] = kind;
    return (eos_detail_source){kind, index,
                               kind == EOS_DETAIL_LOG_FIELD ? eos_field_log_shift(variable) : 0};
}

eos_status eos_question_refuse_logarithm(const eos_variable *variable, const char *name) {
    if (strcmp(name, variable->name) == 0)
        return EOS_SUCCESS;
    eos_title title = {0};
    const eos_status status = eos_title_set(&title, eos_span_of(name), eos_span_of(""));
    const bool says_log = title.logarithm != EOS_LOG_NONE;
    eos_title_free(&title);
    EOS_TRY(status);
    if (says_log)
        return EOS_FAIL(EOS_ERROR_NAME, "%s: values are physical, not logarithms; use the name %s",
                        name, variable->name);
    return EOS_SUCCESS;
}

static eos_status read_choices(eos_question *q, const eos_plan_options *options) {
    static const char *const methods[] = {"linear", "cubic", "nearest", "consistent", NULL};
    static const char *const roots[] = {"low", "high", NULL};
    static const char *const storages[] = {"double", "float", NULL};
    if (options->mix && *options->mix)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the option mix is only for a mixture of materials");
    int high, as_float;
    EOS_TRY(eos_name_choose(&q->method, options->method, methods, "method"));
    EOS_TRY(eos_name_choose(&high, options->root, roots, "root"));
    EOS_TRY(eos_name_choose(&as_float, options->storage, storages, "storage"));
    q->grid.rank = (uint32_t)q->table->rank;
    q->grid.high_root = (uint32_t)high;
    q->grid.uses =
        (q->method == EOS_METHOD_CUBIC ? EOS_USES_CUBIC : 0) | (as_float ? EOS_USES_FLOAT : 0);
    return EOS_SUCCESS;
}

static eos_status name_inputs(eos_question *q, const char *given, const eos_question_names *names) {
    size_t count = names ? names->input_count : q->table->rank;
    if (!names && given && *given) {
        EOS_TRY(eos_name_list_parse(&q->given_list, given, "given"));
        count = q->given_list.count;
    } else if (!names && given) {
        count = 0;
    }
    if (count > q->table->rank || count + 1 < q->table->rank) {
        eos_error_set("too %s names are given: %zu, for a table of rank %zu with ",
                      count > q->table->rank ? "many" : "few", count, q->table->rank);
        eos_table_append_names(q->table);
        return EOS_ERROR_QUESTION;
    }
    q->grid.inputs = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        q->input_names[i] = names                 ? names->inputs[i]
                            : q->given_list.names ? q->given_list.names[i]
                                                  : q->table->axes[i].name;
    return EOS_SUCCESS;
}

eos_status eos_question_check_invertible(const eos_question *q, const eos_variable *field) {
    if (q->grid.inputs < q->table->rank)
        return EOS_FAIL(EOS_ERROR_QUESTION, "too few names are given: %u, for a table of rank %zu",
                        q->grid.inputs, q->table->rank);
    if (field->traits & EOS_TRAIT_INTEGER)
        return EOS_FAIL(EOS_ERROR_QUESTION, "%s is an integer field, which cannot be inverted",
                        field->name);
    if (q->method == EOS_METHOD_NEAREST)
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "the nearest method has no inverse; to give %s, use linear or cubic",
                        field->name);
    return EOS_SUCCESS;
}

static eos_status find_inputs(eos_question *q) {
    q->enthalpy = (eos_variable){"h", q->enthalpy_units, NULL, 0, 0, 0, ""};
    for (uint32_t i = 0; i < q->grid.inputs; i++) {
        if (eos_pair_is_enthalpy(q->table, q->input_names[i]))
            q->given[i] = &q->enthalpy;
        else
            EOS_TRY(eos_question_find(q, q->input_names[i], &q->given[i]));
        EOS_TRY(eos_question_refuse_logarithm(q->given[i], q->input_names[i]));
        for (uint32_t j = 0; j < i; j++)
            if (q->given[j] == q->given[i])
                return EOS_FAIL(EOS_ERROR_QUESTION, "%s is given twice", q->given[i]->name);
    }
    return EOS_SUCCESS;
}

/* Puts the axis that is not given, or else the last, in direction 0. */
static eos_status resolve_inputs(eos_question *q) {
    const size_t rank = q->table->rank;
    uint32_t input_of[EOS_MAX_RANK] = {EOS_MAX_RANK, EOS_MAX_RANK, EOS_MAX_RANK};
    uint32_t key_input = q->grid.inputs;
    for (uint32_t i = 0; i < q->grid.inputs; i++) {
        const int axis = eos_table_axis_index(q->table, q->given[i]);
        if (axis >= 0) {
            input_of[axis] = i;
        } else {
            EOS_TRY(eos_question_check_invertible(q, q->given[i]));
            q->key = q->given[i];
            q->solved = 1;
            q->grid.uses |= EOS_USES_INVERSE;
            key_input = i;
        }
    }
    size_t main_axis = 0;
    while (main_axis + 1 < rank && input_of[main_axis] != EOS_MAX_RANK)
        main_axis++;
    for (size_t axis = 0, next = 1; axis < rank; axis++) {
        const size_t dir = axis == main_axis ? 0 : next++;
        q->table_axis[dir] = axis;
        /* NOLINTNEXTLINE(clang-analyzer-core.*): a rank is at most EOS_MAX_RANK */
        q->grid.axes[dir].input = input_of[axis] == EOS_MAX_RANK ? key_input : input_of[axis];
    }
    return EOS_SUCCESS;
}

static eos_status read_log(eos_question *q, const char *text) {
    EOS_TRY(eos_question_read_logs(q, text));
    for (size_t dir = 0; dir < q->table->rank; dir++) {
        const eos_variable *axis = eos_question_axis(q, dir);
        const double origin = q->grid.axes[dir].origin = eos_axis_origin(axis);
        /* The first cell of an axis that starts at 0 is linear, and here there is no other. */
        if (eos_question_is_log(q, axis) && !(axis->count == 2 && axis->values[0] == origin)) {
            q->grid.axes[dir].is_log = 1;
            q->grid.uses |= EOS_USES_LOG;
        }
    }
    return EOS_SUCCESS;
}

static eos_status add_output(eos_question *q, const char *name) {
    if (q->output_count == EOS_MAX_OUTPUTS)
        return EOS_FAIL(EOS_ERROR_LIMIT,
                        "a plan has at most %d outputs; name fewer in the option get",
                        EOS_MAX_OUTPUTS);
    const size_t index = q->output_count++;
    eos_detail_output *output = &q->outputs[index];
    q->output_names[index] = name ? name : "";
    if (!name) {
        *output = (eos_detail_output){.kind = EOS_DETAIL_ABSENT, .source_count = 1};
        return EOS_SUCCESS;
    }
    if (!(q->grid.uses & EOS_DETAIL_STATES) || eos_detail_is_flagged_member((uint32_t)index))
        output->hole_flag = EOS_FLAG_HOLE;
    return eos_question_resolve_output(q, index);
}

/* By name, since a computed field may stand for a stored one. */
static bool is_given(const eos_question *q, const eos_variable *variable) {
    for (uint32_t i = 0; i < q->grid.inputs; i++)
        if (strcmp(variable->name, q->given[i]->name) == 0)
            return true;
    return false;
}

static eos_status read_outputs(eos_question *q, const char *get, const eos_question_names *names) {
    if (names) {
        for (size_t i = 0; i < names->output_count; i++)
            EOS_TRY(add_output(q, names->outputs[i]));
    } else if (get && *get) {
        EOS_TRY(eos_name_list_parse(&q->get_list, get, "get"));
        for (size_t i = 0; i < q->get_list.count; i++)
            EOS_TRY(add_output(q, q->get_list.names[i]));
    } else {
        for (size_t i = 0; q->solved && i < q->table->rank; i++)
            if (!is_given(q, &q->table->axes[i]))
                EOS_TRY(add_output(q, q->table->axes[i].name));
        for (size_t i = 0; i < q->table->field_count; i++)
            if (!is_given(q, &q->table->fields[i]))
                EOS_TRY(add_output(q, q->table->fields[i].name));
    }
    return EOS_SUCCESS;
}

/* An empty `given` means the default, except for the bounds of a table of rank 1. */
static const char *given_text(const eos_table *table, const eos_plan_options *options) {
    const char *get = options->get ? options->get : "";
    const bool bounds = strncmp(get, "min(", 4) == 0 || strncmp(get, "max(", 4) == 0;
    if (options->given && *options->given)
        return options->given;
    return table->rank == 1 && bounds ? "" : NULL;
}

static void adopt_fields(eos_question *q, const eos_question *owner) {
    q->owner = owner;
    q->table = owner->table;
    q->mass_densities = owner->mass_densities;
    memcpy((void *)q->computed, (const void *)owner->computed, sizeof q->computed);
    q->safe_cs = owner->safe_cs;
    q->field_count = owner->field_count;
    memcpy((void *)q->fields, (const void *)owner->fields, sizeof q->fields);
    memcpy(q->field_kinds, owner->field_kinds, sizeof q->field_kinds);
}

static eos_status read_options(eos_question *q, const eos_plan_options *options,
                               const eos_question_names *names) {
    EOS_TRY(read_choices(q, options));
    q->material_count = 1;
    q->guide_sixths = 6;
    if (names && names->for_states)
        q->grid.uses |= EOS_DETAIL_STATES;
    if (names && names->owner)
        adopt_fields(q, names->owner);
    EOS_TRY(eos_fluid_begin(q, options));
    EOS_TRY(name_inputs(q, given_text(q->table, options), names));
    q->only_stored = options->search && eos_name_equal_folded(options->search, "thrust");
    if (!q->owner && !q->only_stored)
        EOS_TRY(eos_question_give_mass_density(q));
    EOS_TRY(eos_question_begin_logs(q, options->log));
    EOS_TRY(find_inputs(q));
    const bool is_fluid = eos_question_is_fluid(q);
    EOS_TRY(is_fluid               ? eos_fluid_orient(q)
            : eos_pair_is_given(q) ? eos_pair_orient(q)
                                   : resolve_inputs(q));
    EOS_TRY(read_log(q, options->log));
    EOS_TRY(eos_question_read_outside(q, options->outside));
    if (q->key)
        q->grid.key = eos_question_source(q, q->key);
    if (is_fluid)
        EOS_TRY(eos_fluid_resolve_inputs(q));
    else if (q->grid.uses & EOS_USES_PAIR)
        EOS_TRY(eos_pair_resolve(q));
    EOS_TRY(read_outputs(q, options->get, names));
    if (is_fluid)
        EOS_TRY(eos_fluid_finish(q));
    return eos_question_read_floors(q, options->floor);
}

eos_status eos_question_create(eos_question **question, const eos_table *table,
                               const eos_plan_options *options, const eos_question_names *names) {
    *question = calloc(1, sizeof **question);
    if (!*question)
        return EOS_FAIL_MEMORY("a question");
    (*question)->table = (*question)->stored = table;
    const eos_status status = read_options(*question, options, names);
    if (status != EOS_SUCCESS) {
        eos_question_destroy(*question);
        *question = NULL;
    }
    return status;
}

void eos_question_destroy(eos_question *question) {
    if (!question)
        return;
    eos_name_list_free(&question->given_list);
    eos_name_list_free(&question->get_list);
    free((void *)question->logs);
    if (question->safe_cs && !question->owner) {
        free((void *)question->safe_cs->values);
        free(question->safe_cs);
    }
    for (size_t i = 0; i < EOS_COMPUTED_FIELDS && !question->owner; i++)
        free(question->computed[i]);
    if (!question->owner) {
        free(question->mass_densities);
        eos_single_phase_destroy(question->single_phase);
    }
    free(question->own_table);
    free(question);
}
