#include "device.h"

#include "error.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBER_DIGITS = 9 };

/* The text after "prefix:", or NULL if there is none. */
static const char *after_colon(const char *text, const char *prefix) {
    const size_t length = strlen(prefix);
    const bool matches = strncmp(text, prefix, length) == 0 && text[length] == ':';
    return matches && text[length + 1] ? text + length + 1 : NULL;
}

static bool is_number(const char *text) {
    const size_t digits = strspn(text, "0123456789");
    return digits <= MAX_NUMBER_DIGITS && !text[digits];
}

static eos_status choose_gpu(eos_device *device, int number) {
    device->cuda = true;
    device->number = number;
#if EOS_HAVE_CUDA
    return eos_device_find_gpu(&device->number);
#else
    return EOS_FAIL(EOS_ERROR_UNAVAILABLE, "this libeos was built without CUDA; use the device "
                                           "\"cpu\", or rebuild it with -DEOS_CUDA=ON");
#endif
}

eos_status eos_device_parse(eos_device *device, const char *text) {
    *device = (eos_device){0};
    if (!text || !*text || strcmp(text, "cpu") == 0)
        return EOS_SUCCESS;
    const char *isa = after_colon(text, "cpu");
    if (isa && strlen(isa) < sizeof device->isa) {
        memcpy(device->isa, isa, strlen(isa));
        return EOS_SUCCESS;
    }
    if (strcmp(text, "cuda") == 0)
        return choose_gpu(device, -1);
    const char *number = after_colon(text, "cuda");
    if (number && is_number(number))
        return choose_gpu(device, (int)strtol(number, NULL, 10));
    return EOS_FAIL(EOS_ERROR_ARGUMENT,
                    "\"%s\" is not a device; use \"cpu\", \"cuda\", or \"cuda:N\" for GPU number N",
                    text);
}
