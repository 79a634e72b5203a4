/* Checking a mixture's block that came from outside, as validate.c does for any other. */
#include "mixture.h"

#include "error.h"
#include "validate.h"

#include <string.h>

static eos_status fail(void) {
    return EOS_FAIL(EOS_ERROR_FORMAT, "the block is not consistent in its mixture");
}

static bool holds(uint64_t size, uint64_t offset, uint64_t bytes) {
    return eos_block_holds(size, offset, bytes, 1, EOS_BLOCK_ALIGNMENT);
}

static eos_status check_inner(const unsigned char *bytes, uint64_t size,
                              const eos_detail_inner_plan *plan, uint32_t outputs) {
    if (!holds(size, plan->block, sizeof(eos_block_header)))
        return fail();
    const eos_view *view = &((const eos_block_header *)(bytes + plan->block))->view;
    eos_detail_grid grid = plan->grid;
    grid.high_root = view->grid.high_root;
    if ((view->uses & EOS_DETAIL_MIXTURE) || view->questions || view->materials ||
        view->inputs != 2 || grid.rank != 2 || view->outputs != outputs ||
        memcmp((const char *)&grid, (const char *)&view->grid, sizeof grid) != 0)
        return fail();
    return eos_block_check(bytes + plan->block, size - plan->block);
}

/* The solver samples P and e of a table as fields, without asking. */
static eos_status check_lookup(const unsigned char *bytes, uint64_t size,
                               const eos_detail_inner_plan *plan, uint32_t outputs) {
    EOS_TRY(check_inner(bytes, size, plan, outputs));
    const eos_detail_output *list =
        (const eos_detail_output *)(bytes + plan->block + plan->grid.outputs);
    return list[1].sources[0].kind == EOS_DETAIL_AXIS || list[2].sources[0].kind == EOS_DETAIL_AXIS
               ? fail()
               : EOS_SUCCESS;
}

eos_status eos_mixture_block_check(const unsigned char *bytes, uint64_t size) {
    const eos_view *view = &((const eos_block_header *)bytes)->view;
    const eos_detail_grid *grid = &view->grid;
    if (view->uses != EOS_DETAIL_MIXTURE || view->materials || view->questions || view->plain ||
        grid->rank != 2 || grid->uses != view->uses || view->inputs < 3 ||
        !holds(size, grid->outputs, view->outputs * sizeof(eos_detail_output)) ||
        !holds(size, grid->values,
               sizeof(eos_detail_mixture) + (view->inputs - 2) * sizeof(eos_detail_ingredient)))
        return fail();
    const eos_detail_mixture *mixture = (const eos_detail_mixture *)(bytes + grid->values);
    if (mixture->count != view->inputs - 2 || mixture->first > 1 || mixture->high_root > 1 ||
        mixture->alone_outputs < 2 || mixture->alone_outputs > EOS_DETAIL_MIX_OWN_RHO)
        return fail();
    const eos_detail_output *outputs = (const eos_detail_output *)(bytes + grid->outputs);
    for (uint32_t k = 0; k < view->outputs; k++)
        if (outputs[k].dirs[1] >= mixture->alone_outputs)
            return fail();
    for (uint32_t i = 0; i < mixture->count; i++) {
        const eos_detail_ingredient *own = eos_detail_ingredients(mixture) + i;
        EOS_TRY(check_inner(bytes, size, &own->alone, mixture->alone_outputs));
        EOS_TRY(check_lookup(bytes, size, &own->forward, EOS_DETAIL_FORWARD_OUTPUT_COUNT));
        for (size_t root = 0; root < 2; root++)
            EOS_TRY(
                check_lookup(bytes, size, &own->inverse[root], EOS_DETAIL_INVERSE_OUTPUT_COUNT));
    }
    return EOS_SUCCESS;
}
