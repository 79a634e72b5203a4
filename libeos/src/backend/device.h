/* The `device` option: where work runs. */
#ifndef EOS_SRC_BACKEND_DEVICE_H
#define EOS_SRC_BACKEND_DEVICE_H

#include <eos/status.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct eos_device {
    const struct eos_backend *backend;
    int number;   /* of a GPU; 0 for the CPU */
    char isa[16]; /* what follows "cpu:", unchecked, or "" */
} eos_device;

/* Reads NULL, "", "cpu", "cpu:ISA", "cuda" (the thread's current device) or "cuda:N". A GPU must
 * exist; for the CPU, CUDA is left alone. */
eos_status eos_device_parse(eos_device *device, const char *text);

/* Whether the text names a GPU, which need not exist. */
bool eos_device_names_gpu(const char *text);

#ifdef __cplusplus
}
#endif
#endif
