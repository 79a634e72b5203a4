/* The block of prepared data, as it is built and as it begins. */
#ifndef EOS_SRC_BLOCK_BLOCK_H
#define EOS_SRC_BLOCK_BLOCK_H

#include <eos/detail/grid/context.h>
#include <eos/plan.h>

#include <stdbool.h>

#define EOS_BLOCK_MAGIC "libeos\0p"

/* Bytes at a block's end that hold nothing: SIMD code loads whole vectors around a value. */
enum { EOS_BLOCK_SLACK = 128 };

typedef struct eos_block_header {
    char magic[8];
    uint64_t checksum; /* of all that follows it */
    uint64_t size;
    /* Strings, one after another: each input's name, units and axis, then each output's name and
     * units. */
    uint64_t text, text_size;
    eos_view view; /* its pointer is null */
} eos_block_header;

/* A block that grows. Growing moves it, so hold offsets rather than pointers. */
typedef struct eos_block {
    unsigned char *bytes;
    size_t size;
} eos_block;

static inline eos_block_header *eos_block_header_of(const eos_block *block) {
    return (eos_block_header *)block->bytes;
}

/* Each appends at a multiple of alignment: bytes that the caller must set, zeros, or a copy. */
eos_status eos_block_reserve(eos_block *block, size_t size, size_t alignment, uint64_t *offset);
eos_status eos_block_extend(eos_block *block, size_t size, size_t alignment, uint64_t *offset);
eos_status eos_block_append(eos_block *block, const void *data, size_t size, size_t alignment,
                            uint64_t *offset);
eos_status eos_block_append_string(eos_block *block, const char *text);

/* What a view's member `plain` should be, once the rest of its block is valid. */
uint32_t eos_block_plain_outputs(const unsigned char *bytes);

/* Whether a grid with these outputs may have the bit EOS_DETAIL_ISOCHORES. */
bool eos_block_is_on_isochores(const eos_detail_grid *grid, const eos_detail_output *outputs,
                               size_t count);

/* Detects damage, not forgery. size is a multiple of EOS_BLOCK_ALIGNMENT. */
uint64_t eos_block_checksum(const unsigned char *bytes, size_t size);

#endif
