#include "copy.h"

#include <string.h>

enum { SLICE = 1 << 14 };

static void copy_slice(char *to, ptrdiff_t to_stride, const char *from, ptrdiff_t from_stride,
                       size_t size, ptrdiff_t start, ptrdiff_t end) {
    if (to_stride == (ptrdiff_t)size && from_stride == to_stride)
        memcpy(to + start * to_stride, from + start * to_stride, (size_t)(end - start) * size);
    else if (size == 8)
        for (ptrdiff_t k = start; k < end; k++)
            memcpy(to + k * to_stride, from + k * from_stride, 8);
    else
        for (ptrdiff_t k = start; k < end; k++)
            memcpy(to + k * to_stride, from + k * from_stride, 4);
}

void eos_copy_elements(char *to, ptrdiff_t to_stride, const char *from, ptrdiff_t from_stride,
                       size_t size, size_t count, int threads) {
    const ptrdiff_t end = (ptrdiff_t)count;
    if (threads <= 1 || count <= SLICE) {
        copy_slice(to, to_stride, from, from_stride, size, 0, end);
        return;
    }
#ifdef _OPENMP
#pragma omp parallel for num_threads(threads) schedule(static)
#endif
    for (ptrdiff_t start = 0; start < end; start += SLICE)
        copy_slice(to, to_stride, from, from_stride, size, start,
                   start + SLICE < end ? start + SLICE : end);
}
