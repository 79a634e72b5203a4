#include "io/words.h"

#include "error.h"

#include <string.h>
#include <sys/types.h>

static bool is_swapped(const eos_words *words) {
    return words->big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

double eos_words_decode(const eos_words *words, const unsigned char *bytes) {
    if (words->width == sizeof(float)) {
        uint32_t bits;
        float value;
        memcpy(&bits, bytes, sizeof bits);
        bits = is_swapped(words) ? __builtin_bswap32(bits) : bits;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    uint64_t bits;
    double value;
    memcpy(&bits, bytes, sizeof bits);
    bits = is_swapped(words) ? __builtin_bswap64(bits) : bits;
    memcpy(&value, &bits, sizeof value);
    return value;
}

eos_status eos_words_read_bytes(const eos_words *words, uint64_t offset, void *bytes, size_t size) {
    if (fseeko(words->file, (off_t)offset, SEEK_SET) != 0)
        return eos_fail_errno("read it");
    if (fread(bytes, 1, size, words->file) == size)
        return EOS_SUCCESS;
    return ferror(words->file) ? eos_fail_errno("read it")
                               : EOS_FAIL(EOS_ERROR_FILE, "the file shrank while it was read");
}

eos_status eos_words_read(const eos_words *words, uint64_t offset, double *values, size_t count) {
    EOS_TRY(eos_words_read_bytes(words, offset, values, count * words->width));
    if (words->width == sizeof(double) && !is_swapped(words))
        return EOS_SUCCESS;
    /* From the back, so that floats widen in place. */
    for (size_t i = count; i-- > 0;)
        values[i] = eos_words_decode(words, (const unsigned char *)values + i * words->width);
    return EOS_SUCCESS;
}
