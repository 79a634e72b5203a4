#define _DEFAULT_SOURCE /* for madvise */
#include "pages.h"

#include <stdint.h>
#include <sys/mman.h>

void eos_pages_prefer_huge(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20;
    const size_t skipped = (page - (uintptr_t)block % page) % page;
    if (block && size >= skipped + page)
        (void)madvise((char *)block + skipped, (size - skipped) / page * page, MADV_HUGEPAGE);
#else
    (void)block;
    (void)size;
#endif
}
