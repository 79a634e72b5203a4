#include "companion.h"

#include "device.h"
#include "error.h"

eos_status eos_detail_report(eos_status status, const char *text) {
    return EOS_FAIL(status, "%s", text);
}

eos_status eos_detail_options_read(void *own, size_t own_size, const void *given,
                                   const char *type_name) {
    return eos_options_read(own, own_size, given, type_name);
}

eos_status eos_detail_gpu_count(int *count) {
    eos_device first;
    *count = 0;
    EOS_TRY(eos_device_parse(&first, "cuda:0"));
#if EOS_HAVE_CUDA
    EOS_TRY(eos_device_count_gpus(count));
#endif
    return EOS_SUCCESS;
}
