/* What the Fortran and MPI libraries need of the core. Nothing here is public. */
#ifndef EOS_DETAIL_COMPANION_H
#define EOS_DETAIL_COMPANION_H

#include "../status.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sets the calling thread's error message, and returns the status. */
EOS_API eos_status eos_detail_report(eos_status status, const char *text);

/* Copies a caller's options, of this or another version, over the defaults in `own`. */
EOS_API eos_status eos_detail_options_read(void *own, size_t own_size, const void *given,
                                           const char *type_name);

/* The GPUs that this process sees. Having none is an error. */
EOS_API eos_status eos_detail_gpu_count(int *count);

#ifdef __cplusplus
}
#endif
#endif
