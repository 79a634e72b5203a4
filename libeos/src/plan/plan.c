/* A plan's life: making it, asking about it, and ending it. */
#include "plan.h"

#include "environment.h"
#include "error.h"
#include "formula/formula.h"
#include "mixture.h"
#include "prepare.h"
#include "seams.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_THREADS = 4096 };

eos_status eos_plan_begin(eos_plan **plan, eos_plan_options *own, const eos_plan_options *options) {
    if (!plan)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the argument plan is NULL");
    *plan = calloc(1, sizeof **plan);
    if (!*plan)
        return EOS_FAIL_MEMORY("a plan");
    *own = (eos_plan_options)EOS_PLAN_OPTIONS_INIT;
    EOS_TRY(eos_options_read(own, sizeof *own, options, "eos_plan_options"));
    if (own->threads < 0 || own->threads > MAX_THREADS)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "threads is %d; it may be from 0 to %d", own->threads,
                        MAX_THREADS);
    (*plan)->threads = own->threads;
    eos_device device;
    const bool is_external = own->device && strcmp(own->device, EOS_EXTERNAL_DEVICE) == 0;
    EOS_TRY(eos_device_parse(&device, is_external ? NULL : own->device));
    (*plan)->device = device;
    (*plan)->for_gpu = is_external || device.backend->is_gpu;
    return device.backend->create(*plan);
}

static const char *next_string(const char **text) {
    const char *string = *text;
    *text += strlen(string) + 1;
    return string;
}

eos_status eos_plan_load(eos_plan *plan, const unsigned char *block, uint32_t question,
                         const void *resident) {
    const eos_block_header *header = (const eos_block_header *)block;
    plan->view = header->view;
    plan->view.block = block;
    if (plan->view.questions) {
        plan->view.questions = plan->view.plain = 0;
        plan->view.grids += question * sizeof(eos_detail_grid);
        plan->view.grid = *eos_detail_grids(&plan->view);
        plan->view.uses = plan->view.uses_all = plan->view.grid.uses;
    }
    plan->block_size = header->size;
    plan->text = malloc(header->text_size);
    plan->outputs = malloc(plan->view.outputs * sizeof *plan->outputs);
    if (!plan->text || !plan->outputs)
        return EOS_FAIL_MEMORY("a plan");
    memcpy(plan->outputs, block + plan->view.grid.outputs,
           plan->view.outputs * sizeof *plan->outputs);

    const char *text = memcpy(plan->text, block + header->text, header->text_size);
    for (size_t i = 0; i < plan->view.inputs; i++) {
        plan->inputs[i].name = next_string(&text);
        plan->inputs[i].units = next_string(&text);
        plan->inputs[i].axis = next_string(&text);
    }
    for (size_t i = 0; i < plan->view.outputs; i++) {
        plan->results[i].name = next_string(&text);
        plan->results[i].units = next_string(&text);
    }
    plan->log = text < plan->text + header->text_size ? text : "";
    const eos_detail_grid *grids = eos_detail_grids(&plan->view);
    for (size_t i = 0; i < eos_detail_grid_count(&plan->view); i++)
        for (size_t dir = 0; dir < grids[i].rank; dir++)
            if ((grids[i].axes[dir].below | grids[i].axes[dir].above) & EOS_FLAG_ERROR)
                plan->can_fail = true;
    return plan->device.backend->upload(plan, block, resident);
}

eos_status eos_plan_conclude(eos_plan **plan, eos_status status) {
    if (status != EOS_SUCCESS && plan) {
        eos_plan_destroy(*plan);
        *plan = NULL;
    }
    return status;
}

void eos_plan_take_block(eos_plan *plan, unsigned char *block) {
    if (plan->device.backend->is_gpu)
        free(block);
    else
        plan->own_block = block;
}

eos_status eos_plan_fill(eos_plan *plan, size_t count, const eos_table *const *tables,
                         const int32_t *ids, const eos_plan_options *options) {
    eos_block block = {NULL, 0};
    eos_status status = eos_prepare(&block, count, tables, ids, options, plan->for_gpu);
    if (status == EOS_SUCCESS)
        status = eos_plan_load(plan, block.bytes, 0, NULL);
    eos_plan_take_block(plan, block.bytes);
    return status;
}

static eos_status create(eos_plan **plan, size_t count, const eos_table *const *tables,
                         const int32_t *ids, const eos_plan_options *options) {
    EOS_OWN_ENVIRONMENT;
    static const char *const searches[] = {"index", "thrust", NULL};
    eos_plan_options own;
    EOS_TRY(eos_plan_begin(plan, &own, options));
    int thrust;
    EOS_TRY(eos_name_choose(&thrust, own.search, searches, "search"));
    for (size_t i = 0; i < count; i++)
        if (!tables[i])
            return EOS_FAIL(EOS_ERROR_ARGUMENT, "a table is NULL");
    if (thrust && eos_table_is_formula(tables[0]))
        return EOS_FAIL(EOS_ERROR_QUESTION, "a formula has nothing to search; leave search out");
    eos_trimmed trimmed;
    eos_status status = eos_trimmed_make(&trimmed, count, tables, &own, own.given && *own.given);
    if (status == EOS_SUCCESS)
        status = eos_plan_fill(*plan, count, trimmed.tables, ids, &own);
    if (status == EOS_SUCCESS && thrust)
        status = eos_thrust.load(*plan, trimmed.tables[0], NULL);
    eos_trimmed_free(&trimmed);
    return status;
}

eos_status eos_plan_create(eos_plan **plan, const eos_table *table,
                           const eos_plan_options *options) {
    return eos_plan_conclude(plan, create(plan, 1, &table, NULL, options));
}

eos_status eos_plan_create_set(eos_plan **plan, size_t count, const eos_table *const *tables,
                               const int32_t *ids, const eos_plan_options *options) {
    if (count > 0 && tables && ids)
        return eos_plan_conclude(plan, create(plan, count, tables, ids, options));
    if (plan)
        *plan = NULL;
    return EOS_FAIL(EOS_ERROR_ARGUMENT, "a set needs at least one table, and an id for each");
}

static eos_status create_mixture(eos_plan **plan, size_t count, const eos_table *const *tables,
                                 const eos_plan_options *options) {
    EOS_OWN_ENVIRONMENT;
    eos_plan_options own;
    EOS_TRY(eos_plan_begin(plan, &own, options));
    eos_block block = {NULL, 0};
    eos_status status = eos_prepare_mixture(&block, count, tables, &own, (*plan)->for_gpu);
    if (status == EOS_SUCCESS)
        status = eos_plan_load(*plan, block.bytes, 0, NULL);
    eos_plan_take_block(*plan, block.bytes);
    return status;
}

eos_status eos_plan_create_mixture(eos_plan **plan, size_t count, const eos_table *const *tables,
                                   const eos_plan_options *options) {
    return eos_plan_conclude(plan, create_mixture(plan, count, tables, options));
}

void eos_plan_destroy(eos_plan *plan) {
    if (!plan)
        return;
    if (plan->thrust)
        eos_thrust.destroy(plan);
    if (plan->device.backend)
        plan->device.backend->destroy(plan);
    free(plan->own_block);
    free(plan->outputs);
    free(plan->text);
    free(plan);
}

size_t eos_plan_input_count(const eos_plan *plan) {
    return plan ? plan->view.inputs : 0;
}

size_t eos_plan_output_count(const eos_plan *plan) {
    return plan ? plan->view.outputs : 0;
}

const char *eos_plan_input_name(const eos_plan *plan, size_t index) {
    return index < eos_plan_input_count(plan) ? plan->inputs[index].name : NULL;
}

const char *eos_plan_input_units(const eos_plan *plan, size_t index) {
    return index < eos_plan_input_count(plan) ? plan->inputs[index].units : NULL;
}

const char *eos_plan_output_name(const eos_plan *plan, size_t index) {
    return index < eos_plan_output_count(plan) ? plan->results[index].name : NULL;
}

const char *eos_plan_output_units(const eos_plan *plan, size_t index) {
    return index < eos_plan_output_count(plan) ? plan->results[index].units : NULL;
}

const char *eos_plan_device(const eos_plan *plan) {
    return plan ? plan->device_name : NULL;
}

const char *eos_plan_log(const eos_plan *plan) {
    return plan ? plan->log : NULL;
}

const char *eos_plan_kernel(const eos_plan *plan) {
    return plan ? plan->kernel : NULL;
}

static size_t add_word(char *text, size_t size, size_t length, const char *word, const char *axis) {
    return length + (size_t)snprintf(length < size ? text + length : NULL,
                                     length < size ? size - length : 0, "%s%s%s", length ? "|" : "",
                                     word, axis);
}

size_t eos_plan_describe_flags(const eos_plan *plan, uint32_t flags, char *text, size_t size) {
    static const char *const words[] = {
        "bad-input",        "hole",  "multiple-roots", "no-root",      "unstable",
        "unknown-material", "error", "wrong-view",     "superluminal", "floored"};
    size_t length = 0;
    size = text ? size : 0;
    for (size_t i = 0; i < EOS_MAX_RANK; i++) {
        const char *axis = i < eos_plan_input_count(plan) ? plan->inputs[i].axis : "?";
        if (flags & EOS_FLAG_BELOW(i))
            length = add_word(text, size, length, "below:", axis);
        if (flags & EOS_FLAG_ABOVE(i))
            length = add_word(text, size, length, "above:", axis);
    }
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (flags & EOS_FLAG_BAD_INPUT << i)
            length = add_word(text, size, length, words[i], "");
    return length ? length : add_word(text, size, 0, flags ? "?" : "ok", "");
}

eos_status eos_plan_check_layout(uint32_t layout) {
    if (layout != EOS_VIEW_LAYOUT)
        return EOS_FAIL(EOS_ERROR_UNAVAILABLE,
                        "the program was compiled for view layout %u, and libeos %s has layout "
                        "%u; compile it again with this library's headers",
                        layout, eos_version(), EOS_VIEW_LAYOUT);
    return EOS_SUCCESS;
}

/* Until the layouts are known to agree, the caller's view may be of another size. */
eos_status eos_plan_clear_view(void *view, size_t size, uint32_t layout) {
    if (!view)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the argument view is NULL");
    EOS_TRY(eos_plan_check_layout(layout));
    memset(view, 0, size);
    return EOS_SUCCESS;
}

eos_status eos_plan_view_for_layout(const eos_plan *plan, eos_view *view, uint32_t layout) {
    EOS_TRY(eos_plan_clear_view(view, sizeof *view, layout));
    if (!plan)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the argument plan is NULL");
    *view = plan->view;
    return EOS_SUCCESS;
}
