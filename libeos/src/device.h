/* The `device` option: where work runs. */
#ifndef EOS_SRC_DEVICE_H
#define EOS_SRC_DEVICE_H

#include <eos/status.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct eos_device {
    bool cuda;
    int number;   /* of the GPU; 0 for the CPU */
    char isa[16]; /* what follows "cpu:", unchecked, or "" */
} eos_device;

/* Reads NULL, "", "cpu", "cpu:ISA", "cuda" (the thread's current device) or "cuda:N". A GPU must
 * exist; for the CPU, CUDA is left alone. */
eos_status eos_device_parse(eos_device *device, const char *text);

/* In cuda/runtime: checks that GPU *number exists, or replaces -1 by the thread's current one. */
eos_status eos_device_find_gpu(int *number);
eos_status eos_device_count_gpus(int *count);

#ifdef __cplusplus
}
#endif
#endif
