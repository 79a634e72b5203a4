/* Moving a plan's block out, and making a plan or a view on a block that comes in. */
#include "plan.h"

#include "environment.h"
#include "error.h"
#include "validate.h"

#include <eos/detail/mixture/layout.h>
#include <eos/model.h>

#include <stdlib.h>
#include <string.h>

size_t eos_plan_block_size(const eos_plan *plan) {
    return plan ? plan->block_size : 0;
}

eos_status eos_plan_export(const eos_plan *plan, void *block, size_t size) {
    if (!plan || !block)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the argument %s is NULL", plan ? "block" : "plan");
    if (size < plan->block_size)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the block needs %zu bytes, not %zu", plan->block_size,
                        size);
    return plan->device.backend->copy(&plan->device, block, plan->view.block, plan->block_size);
}

/* A GPU fetches a pair by one aligned load, which a CPU's layout does not allow. */
static bool has_aligned_pairs(const eos_detail_grid *grid) {
    uint32_t odd = grid->plane | grid->axes[0].stride | grid->axes[0].step | grid->axes[1].stride;
    if (grid->rank > 2)
        odd |= grid->axes[2].stride | grid->axes[2].step;
    return !(grid->uses & EOS_DETAIL_PAIRED) || odd % 2 == 0;
}

/* For a valid block. */
static bool suits_gpu(const unsigned char *block) {
    const eos_view *view = &((const eos_block_header *)block)->view;
    bool suits = true;
    for (size_t i = 0; i < eos_detail_grid_count(view); i++)
        suits &= has_aligned_pairs((const eos_detail_grid *)(block + view->grids) + i);
    if (!(view->uses & EOS_DETAIL_MIXTURE))
        return suits;
    const eos_detail_mixture *mixture = (const eos_detail_mixture *)(block + view->grid.values);
    for (size_t i = 0; i < mixture->count; i++) {
        const eos_detail_ingredient *own = eos_detail_ingredients(mixture) + i;
        suits &= has_aligned_pairs(&own->alone.grid) && has_aligned_pairs(&own->forward.grid) &&
                 has_aligned_pairs(&own->inverse[0].grid) &&
                 has_aligned_pairs(&own->inverse[1].grid);
    }
    return suits;
}

static eos_status check_for(const eos_plan *plan, const unsigned char *block, size_t size) {
    EOS_TRY(eos_block_check(block, size));
    if (plan->for_gpu && !suits_gpu(block))
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "the block is laid out for a CPU; export it from a plan or model made for "
                        "the device \"external\" or \"cuda\"");
    return EOS_SUCCESS;
}

/* The checks run on the host, on a copy that lasts only as long as they do. */
static eos_status attach_resident(const eos_plan *plan, const void *block, size_t size,
                                  eos_block_loader *load, void *owner) {
    const eos_device *device = &plan->device;
    eos_block_header header;
    EOS_TRY(device->backend->copy(device, &header, block, sizeof header));
    size = header.size >= sizeof header && header.size < size ? header.size : size;
    unsigned char *copy = malloc(size);
    if (!copy)
        return EOS_FAIL_MEMORY("checking a block");
    eos_status status = device->backend->copy(device, copy, block, size);
    if (status == EOS_SUCCESS)
        status = check_for(plan, copy, size);
    if (status == EOS_SUCCESS)
        status = load(owner, copy, block);
    free(copy);
    return status;
}

eos_status eos_block_attach(const eos_plan *plan, const void *block, size_t size,
                            const eos_plan_options *options, eos_block_loader *load, void *owner) {
    const eos_plan_options o = *options;
    if (o.given || o.get || o.method || o.log || o.outside || o.root || o.search || o.storage ||
        o.limits || o.floor || o.mix || o.phases)
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "a block holds its question; only device and threads can be set");
    if (!block || (uintptr_t)block % EOS_BLOCK_ALIGNMENT != 0)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the block is NULL or not aligned to %d bytes",
                        EOS_BLOCK_ALIGNMENT);
    if (size < sizeof(eos_block_header))
        return EOS_FAIL(EOS_ERROR_FORMAT, "the block is cut short: it has only %zu bytes", size);
    const eos_device *device = &plan->device;
    bool resident;
    EOS_TRY(device->backend->is_resident(device, block, "the block", &resident));
    if (resident && device->backend->is_gpu)
        return attach_resident(plan, block, size, load, owner);
    EOS_TRY(check_for(plan, block, size));
    return load(owner, block, NULL);
}

static eos_status load_plan(void *plan, const unsigned char *block, const void *resident) {
    if (((const eos_block_header *)block)->view.questions)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "the block is a model's; use eos_model_attach or eos_model_attach_view");
    return eos_plan_load(plan, block, 0, resident);
}

eos_status eos_plan_attach(eos_plan **plan, const void *block, size_t size,
                           const eos_plan_options *options) {
    EOS_OWN_ENVIRONMENT;
    eos_plan_options own;
    eos_status status = eos_plan_begin(plan, &own, options);
    if (status == EOS_SUCCESS)
        status = eos_block_attach(*plan, block, size, &own, load_plan, *plan);
    return eos_plan_conclude(plan, status);
}

static const eos_plan_options external = {sizeof external, .device = EOS_EXTERNAL_DEVICE};

static eos_status begin_view(void *view, size_t view_size, const void *copy, uint32_t layout) {
    EOS_TRY(eos_plan_clear_view(view, view_size, layout));
    if (!copy || (uintptr_t)copy % EOS_BLOCK_ALIGNMENT != 0)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the block's copy is NULL or not aligned to %d bytes",
                        EOS_BLOCK_ALIGNMENT);
    return EOS_SUCCESS;
}

eos_status eos_plan_attach_view_for_layout(eos_view *view, const void *block, size_t size,
                                           const void *copy, uint32_t layout) {
    EOS_TRY(begin_view(view, sizeof *view, copy, layout));
    eos_plan *plan;
    EOS_TRY(eos_plan_attach(&plan, block, size, &external));
    *view = plan->view;
    view->block = copy;
    eos_plan_destroy(plan);
    return EOS_SUCCESS;
}

eos_status eos_model_attach_view_for_layout(eos_model_view *view, const void *block, size_t size,
                                            const void *copy, uint32_t layout) {
    EOS_TRY(begin_view(view, sizeof *view, copy, layout));
    eos_model *model;
    EOS_TRY(eos_model_attach(&model, block, size, &external));
    const eos_status status = eos_model_view_for_layout(model, view, layout);
    view->block = copy;
    view->arrays = eos_detail_arrays_of(copy, &view->grid);
    eos_model_destroy(model);
    return status;
}
