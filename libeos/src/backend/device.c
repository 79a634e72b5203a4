#include "backend.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBER_DIGITS = 9 };

static const eos_backend *const backends[] = {&eos_backend_cpu, &eos_backend_cuda};

/* Reads what follows the colon: the number of a GPU, or the instruction set of a CPU. */
static bool read_choice(eos_device *device, const char *text) {
    const size_t length = strlen(text);
    if (!device->backend->is_gpu) {
        if (length >= sizeof device->isa)
            return false;
        memcpy(device->isa, text, length);
    } else if (length <= MAX_NUMBER_DIGITS && strspn(text, "0123456789") == length) {
        device->number = (int)strtol(text, NULL, 10);
    } else {
        return false;
    }
    return length > 0;
}

static bool read_name(eos_device *device, const char *text) {
    text = text && *text ? text : backends[0]->name;
    for (size_t i = 0; i < sizeof backends / sizeof(const eos_backend *); i++) {
        const size_t length = strlen(backends[i]->name);
        *device = (eos_device){backends[i], backends[i]->is_gpu ? -1 : 0, ""};
        if (strncmp(text, backends[i]->name, length) == 0 &&
            (!text[length] || (text[length] == ':' && read_choice(device, text + length + 1))))
            return true;
    }
    return false;
}

bool eos_device_names_gpu(const char *text) {
    eos_device device;
    return read_name(&device, text) && device.backend->is_gpu;
}

eos_status eos_device_parse(eos_device *device, const char *text) {
    if (read_name(device, text))
        return device->backend->open(device);
    return EOS_FAIL(EOS_ERROR_ARGUMENT,
                    "\"%s\" is not a device; use \"cpu\", \"cuda\", or \"cuda:N\" for GPU number N",
                    text);
}
