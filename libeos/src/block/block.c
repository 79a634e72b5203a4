#include "block.h"

#include "error.h"
#include "pages.h"

#include <stdlib.h>
#include <string.h>

static size_t round_up(size_t size, size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

/* What is allocated for a block of this size. A large one grows by at least an eighth at a time, so
 * that moving it costs time in proportion to its final size. Pages never touched cost no memory. */
static size_t capacity_for(size_t size) {
    size_t step = 1;
    while (size >= 64 << 10 && step <= size / 8)
        step *= 2;
    return round_up(size, step);
}

eos_status eos_block_reserve(eos_block *block, size_t size, size_t alignment, uint64_t *offset) {
    const size_t start = round_up(block->size, alignment), end = start + size;
    if (!block->bytes || end > capacity_for(block->size)) {
        unsigned char *bytes = realloc(block->bytes, capacity_for(end));
        if (!bytes)
            return EOS_FAIL(EOS_ERROR_MEMORY, "out of memory for %zu bytes of prepared data", end);
        eos_pages_prefer_huge(bytes, capacity_for(end));
        block->bytes = bytes;
    }
    memset(block->bytes + block->size, 0, start - block->size);
    block->size = end;
    *offset = start;
    return EOS_SUCCESS;
}

eos_status eos_block_extend(eos_block *block, size_t size, size_t alignment, uint64_t *offset) {
    EOS_TRY(eos_block_reserve(block, size, alignment, offset));
    memset(block->bytes + *offset, 0, size);
    return EOS_SUCCESS;
}

eos_status eos_block_append(eos_block *block, const void *data, size_t size, size_t alignment,
                            uint64_t *offset) {
    EOS_TRY(eos_block_reserve(block, size, alignment, offset));
    memcpy(block->bytes + *offset, data, size);
    return EOS_SUCCESS;
}

eos_status eos_block_append_string(eos_block *block, const char *text) {
    uint64_t offset;
    return eos_block_append(block, text, strlen(text) + 1, 1, &offset);
}

uint32_t eos_block_plain_outputs(const unsigned char *bytes) {
    const eos_view *view = &((const eos_block_header *)bytes)->view;
    const eos_detail_grid *grid = &view->grid;
    if (view->materials || (view->uses & ~EOS_DETAIL_GENERAL_AXES) != EOS_DETAIL_PAIRED ||
        grid->uses != view->uses || grid->rank != 2 || grid->axes[1].input != 0 ||
        grid->axes[0].input != 1)
        return 0;
    const eos_detail_output *outputs = (const eos_detail_output *)(bytes + grid->outputs);
    for (uint32_t k = 0; k < view->outputs; k++)
        if (outputs[k].kind != EOS_DETAIL_VALUE || outputs[k].sources[0].kind != EOS_DETAIL_FIELD ||
            outputs[k].sources[0].where != k * grid->plane)
            return 0;
    return view->outputs;
}

static bool is_axis(const eos_detail_source *source, uint32_t dir) {
    return source->kind == EOS_DETAIL_AXIS && source->where == dir;
}

static bool is_interpolated(const eos_detail_source *source) {
    return source->kind == EOS_DETAIL_FIELD || source->kind == EOS_DETAIL_LOG_FIELD;
}

bool eos_block_is_on_isochores(const eos_detail_grid *grid, const eos_detail_output *outputs,
                               size_t count) {
    bool conforms = grid->rank == 2 && (grid->uses & EOS_USES_DERIVATIVES) &&
                    !(grid->uses & (EOS_USES_FORMULA | EOS_DETAIL_FLUID));
    for (const eos_detail_output *o = outputs; o < outputs + count; o++)
        if (o->kind == EOS_DETAIL_DERIVATIVE)
            conforms &= (grid->uses & EOS_DETAIL_STATES) != 0; /* a state forms its own */
        else if (o->kind > EOS_DETAIL_DERIVATIVE)
            conforms &= o->dirs[0] == 0 && o->dirs[1] == 1 && o->source_count >= 3 &&
                        is_axis(&o->sources[0], 1) && is_interpolated(&o->sources[1]) &&
                        is_interpolated(&o->sources[2]) &&
                        (o->source_count == 3 || is_axis(&o->sources[3], 0));
    return conforms;
}

uint64_t eos_block_checksum(const unsigned char *bytes, size_t size) {
    /* Each step is one-to-one in the sum and in the word, so any single changed word shows. */
    uint64_t sums[2] = {1, 2};
    for (size_t at = offsetof(eos_block_header, size); at < size; at += sizeof sums) {
        uint64_t words[2];
        memcpy(words, bytes + at, sizeof words);
        for (int i = 0; i < 2; i++) {
            const uint64_t mixed = (sums[i] ^ words[i]) * 0x9e3779b97f4a7c15U;
            sums[i] = mixed << 29 | mixed >> 35;
        }
    }
    return sums[0] + 3 * sums[1];
}
