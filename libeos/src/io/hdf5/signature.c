#include "signature.h"

#include <string.h>

bool eos_h5_has_signature(const unsigned char *bytes, size_t count) {
    static const char signature[] = "\x89HDF\r\n\x1a\n";
    /* A user block, such as MATLAB's header, may come first. */
    for (size_t at = 0; at + sizeof signature - 1 <= count; at = at ? 2 * at : 512)
        if (memcmp(bytes + at, signature, sizeof signature - 1) == 0)
            return true;
    return false;
}
