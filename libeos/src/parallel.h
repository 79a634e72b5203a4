/* The one place where the library starts threads. */
#ifndef EOS_SRC_PARALLEL_H
#define EOS_SRC_PARALLEL_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void eos_parallel_work(void *context, size_t start, size_t end);

/* Divides the range from 0 to count among at most that many threads, at multiples of grain, and
 * returns when all have done their share. Work that computes sets its own floating-point
 * environment: set around this call, it would pass to new threads, which the host then reuses. */
void eos_parallel_for(int threads, size_t count, size_t grain, eos_parallel_work *work,
                      void *context);

#ifdef __cplusplus
}
#endif
#endif
