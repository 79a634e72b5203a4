#include "copy.h"

#include "parallel.h"
#include "tuning.h"

#include <string.h>

typedef struct copy_job {
    char *to;
    const char *from;
    ptrdiff_t to_stride, from_stride;
    size_t size;
} copy_job;

static void copy_range(void *context, size_t start, size_t end) {
    const copy_job c = *(const copy_job *)context;
    char *to = c.to + (ptrdiff_t)start * c.to_stride;
    const char *from = c.from + (ptrdiff_t)start * c.from_stride;
    const ptrdiff_t count = (ptrdiff_t)(end - start);
    if (c.to_stride == (ptrdiff_t)c.size && c.from_stride == c.to_stride)
        memcpy(to, from, (end - start) * c.size);
    else if (c.size == 8)
        for (ptrdiff_t k = 0; k < count; k++)
            memcpy(to + k * c.to_stride, from + k * c.from_stride, 8);
    else
        for (ptrdiff_t k = 0; k < count; k++)
            memcpy(to + k * c.to_stride, from + k * c.from_stride, 4);
}

void eos_copy_elements(char *to, ptrdiff_t to_stride, const char *from, ptrdiff_t from_stride,
                       size_t size, size_t count, int threads) {
    eos_parallel_for(threads, count, EOS_TUNE_CPU_COPY_SLICE, copy_range,
                     &(copy_job){to, from, to_stride, from_stride, size});
}
