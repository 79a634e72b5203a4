/* A model's life. It is one block with a grid for each question, and a plan on each of those. */
#include "plan.h"

#include "environment.h"
#include "formula.h"
#include "members.h"
#include "prepare.h"
#include "seams.h"

#include <eos/state.h>

#include <stdlib.h>
#include <string.h>

struct eos_model {
    eos_plan *whole;                       /* which holds the block */
    eos_plan *plans[EOS_DETAIL_QUESTIONS]; /* NULL where the table cannot answer */
    eos_model_view view;
};

static bool is_axis(const eos_detail_output *output, uint32_t dir) {
    return output->kind == EOS_DETAIL_VALUE && output->sources[0].kind == EOS_DETAIL_AXIS &&
           output->sources[0].where == dir;
}

/* Whether the members are where eos_detail_members_on_isochores looks for them. */
static bool is_as_expected(const eos_plan *plan, const eos_detail_source *fields) {
    static const int own[] = {EOS_DETAIL_MEMBER_P, EOS_DETAIL_MEMBER_E, EOS_DETAIL_MEMBER_CS};
    const eos_detail_output *members = plan->outputs;
    bool expected =
        is_axis(&members[EOS_DETAIL_MEMBER_RHO], 1) && is_axis(&members[EOS_DETAIL_MEMBER_T], 0);
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        expected &= members[own[i]].sources[0].where == fields[i].where &&
                    members[own[i]].sources[0].kind != EOS_DETAIL_AXIS;
    for (size_t k = EOS_DETAIL_MEMBER_P; k < EOS_DETAIL_MEMBERS; k++)
        if (members[k].kind == EOS_DETAIL_VALUE ||
            (k == EOS_DETAIL_MEMBER_S && members[k].kind != EOS_DETAIL_ABSENT))
            expected &= members[k].sources[0].kind != EOS_DETAIL_AXIS;
    return expected;
}

static void make_view(eos_model *model) {
    const eos_plan *whole = model->whole;
    const uint32_t rank = whole->view.grid.rank;
    eos_model_view *view = &model->view;
    *view = (eos_model_view){.layout = EOS_VIEW_LAYOUT,
                             .block = whole->view.block,
                             .grids = whole->view.grids,
                             .fields = {whole->outputs[EOS_DETAIL_MEMBER_P].sources[0],
                                        whole->outputs[EOS_DETAIL_MEMBER_E].sources[0],
                                        whole->outputs[EOS_DETAIL_MEMBER_CS].sources[0]},
                             .arrays = eos_detail_arrays_of(whole->view.block, &whole->view.grid),
                             .grid = whole->view.grid};
    for (uint32_t k = 0; k < EOS_DETAIL_MEMBERS; k++) {
        view->floored |= (uint32_t)(whole->outputs[k].limits.has_floor != 0) << k;
        view->floors[k] = whole->outputs[k].limits.floor;
    }
    for (uint32_t question = 0; question < EOS_DETAIL_QUESTIONS; question++) {
        const eos_plan *plan = model->plans[question];
        if (!plan)
            continue;
        const uint32_t bit = eos_detail_call_bit(question, rank), uses = plan->view.uses;
        view->answers |= bit;
        if (rank == 2 && !is_as_expected(plan, view->fields))
            continue;
        if (eos_detail_scope_fits(eos_detail_state_scope(question, rank, 0), rank, uses, uses))
            view->inline_calls |= bit;
        if (eos_detail_scope_fits(eos_detail_state_scope(question, rank, 1), rank, uses, uses))
            view->plain_calls |= bit;
    }
}

/* The block names only the first question's inputs and outputs. */
static void name_inputs_and_members(eos_plan *plan, uint32_t question) {
    for (size_t k = 0; k < EOS_DETAIL_MEMBERS; k++)
        plan->results[k].name = eos_member_names[k];
    for (size_t i = 0; i < 2; i++) {
        const size_t member = eos_question_members[question][i];
        plan->inputs[i].name = plan->inputs[i].axis = plan->results[member].name;
        plan->inputs[i].units = plan->results[member].units;
    }
}

static eos_status load(void *owner, const unsigned char *block, const void *resident) {
    eos_model *model = owner;
    eos_plan *whole = model->whole;
    const uint32_t questions = ((const eos_block_header *)block)->view.questions;
    if (!questions)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "the block is a plan's; use eos_plan_attach or eos_plan_attach_view");
    EOS_TRY(eos_plan_load(whole, block, 0, resident));
    for (uint32_t question = 0; question < EOS_DETAIL_QUESTIONS; question++) {
        if (!(questions >> question & 1))
            continue;
        const eos_plan_options where = {sizeof where, .device = whole->device_name,
                                        .threads = whole->threads};
        eos_plan_options unused;
        EOS_TRY(eos_plan_begin(&model->plans[question], &unused, &where));
        EOS_TRY(eos_plan_load(model->plans[question], block, question, whole->view.block));
        name_inputs_and_members(model->plans[question], question);
    }
    make_view(model);
    if (whole->view.grid.uses & EOS_USES_FORMULA)
        eos_formula_fill_view(&model->view, block);
    return EOS_SUCCESS;
}

static eos_status begin(eos_model **model, eos_plan_options *own, const eos_plan_options *options) {
    if (!model)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the argument model is NULL");
    *model = calloc(1, sizeof **model);
    if (!*model)
        return EOS_FAIL_MEMORY("a model");
    return eos_plan_begin(&(*model)->whole, own, options);
}

static eos_status conclude(eos_model **model, eos_status status) {
    if (status != EOS_SUCCESS && model) {
        eos_model_destroy(*model);
        *model = NULL;
    }
    return status;
}

static eos_status create(eos_model **model, const eos_table *table,
                         const eos_plan_options *options) {
    eos_plan_options own;
    EOS_TRY(begin(model, &own, options));
    if (!table)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the table is NULL");
    if (eos_options_put_question(&own))
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "a model has its own questions; given, get and search cannot be set");
    eos_plan *whole = (*model)->whole;
    eos_block block = {NULL, 0};
    eos_trimmed trimmed;
    eos_status status = eos_trimmed_make(&trimmed, 1, &table, &own, true);
    if (status == EOS_SUCCESS)
        status = eos_prepare_model(&block, trimmed.tables[0], &own, whole->for_gpu);
    eos_trimmed_free(&trimmed);
    if (status == EOS_SUCCESS)
        status = load(*model, block.bytes, NULL);
    eos_plan_take_block(whole, block.bytes);
    return status;
}

eos_status eos_model_create(eos_model **model, const eos_table *table,
                            const eos_plan_options *options) {
    EOS_OWN_ENVIRONMENT;
    return conclude(model, create(model, table, options));
}

eos_status eos_model_attach(eos_model **model, const void *block, size_t size,
                            const eos_plan_options *options) {
    EOS_OWN_ENVIRONMENT;
    eos_plan_options own;
    eos_status status = begin(model, &own, options);
    if (status == EOS_SUCCESS)
        status = eos_block_attach((*model)->whole, block, size, &own, load, *model);
    return conclude(model, status);
}

void eos_model_destroy(eos_model *model) {
    if (!model)
        return;
    for (size_t question = 0; question < EOS_DETAIL_QUESTIONS; question++)
        eos_plan_destroy(model->plans[question]);
    eos_plan_destroy(model->whole);
    free(model);
}

eos_status eos_model_view_for_layout(const eos_model *model, eos_model_view *view,
                                     uint32_t layout) {
    EOS_TRY(eos_plan_clear_view(view, sizeof *view, layout));
    if (!model)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the argument model is NULL");
    *view = model->view;
    return EOS_SUCCESS;
}

eos_status eos_model_get_plan(const eos_model *model, const char *given, const eos_plan **plan) {
    if (plan)
        *plan = NULL;
    if (!model || !given || !plan)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the argument %s is NULL",
                        !model   ? "model"
                        : !given ? "given"
                                 : "plan");
    uint32_t question, rank;
    EOS_TRY(eos_members_find_question(given, &question, &rank));
    const eos_plan *whole = model->whole;
    if (rank != whole->view.grid.rank)
        return EOS_FAIL(EOS_ERROR_QUESTION, "the model cannot be given %s: its table has %u axes",
                        given, whole->view.grid.rank);
    *plan = model->plans[question];
    if (*plan)
        return EOS_SUCCESS;
    const size_t second = eos_question_members[question][1];
    if (whole->outputs[second].kind == EOS_DETAIL_ABSENT)
        return EOS_FAIL(EOS_ERROR_QUESTION, "the model cannot be given %s: its table has no %s",
                        given, eos_member_names[second]);
    const char *cause = "on its table they do not fix the state";
    if (rank == 3 && (question == EOS_DETAIL_FROM_RHO_S || question >= EOS_DETAIL_FROM_P_H))
        cause = "with a third axis, that needs a plan of its own";
    return EOS_FAIL(EOS_ERROR_QUESTION, "the model cannot be given %s: %s", given, cause);
}

size_t eos_model_block_size(const eos_model *model) {
    return model ? eos_plan_block_size(model->whole) : 0;
}

eos_status eos_model_export(const eos_model *model, void *block, size_t size) {
    if (!model)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the argument model is NULL");
    return eos_plan_export(model->whole, block, size);
}
