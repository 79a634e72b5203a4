/* Checking a block that came from outside. */
#ifndef EOS_SRC_PLAN_VALIDATE_H
#define EOS_SRC_PLAN_VALIDATE_H

#include "block/block.h"

/* Refuses a block in host memory unless every lookup on it stays inside it. */
eos_status eos_block_check(const unsigned char *bytes, size_t size);

/* Whether a block of `size` bytes has room for an aligned array at this offset. */
static inline bool eos_block_holds(uint64_t size, uint64_t offset, uint64_t count, size_t item,
                                   size_t alignment) {
    return offset % alignment == 0 && offset <= size && count <= (size - offset) / item;
}

#endif
