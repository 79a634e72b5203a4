/* The device of port.h through OpenMP's target constructs. It is C and C++ alike. */
#include "port.h"

#include <omp.h>

const char *device_name(void) {
    return omp_get_num_devices() > 0 ? "an OpenMP device" : NULL;
}

void *device_allocate(size_t size) {
    return omp_target_alloc(size, omp_get_default_device());
}

void device_free(void *memory) {
    omp_target_free(memory, omp_get_default_device());
}

void device_write(void *to, const void *from, size_t size) {
    omp_target_memcpy(to, from, size, 0, 0, omp_get_default_device(), omp_get_initial_device());
}

void device_read(void *to, const void *from, size_t size) {
    omp_target_memcpy(to, from, size, 0, 0, omp_get_initial_device(), omp_get_default_device());
}

void device_run(job work) {
#pragma omp target teams distribute parallel for map(to : work)
    for (int k = 0; k < work.count; k++)
        answer(&work, k);
}
