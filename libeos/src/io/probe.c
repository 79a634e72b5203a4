/* A first look at a file, for detecting its format. */
#include "reader.h"

#include "error.h"
#include "text/encoding.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool starts_with(const eos_probe *probe, const char *bytes, size_t count) {
    return probe->byte_count >= count && memcmp(probe->bytes, bytes, count) == 0;
}

static void decode(eos_probe *probe) {
    size_t start;
    const eos_encoding encoding = eos_encoding_detect(probe->bytes, probe->byte_count, &start);
    const size_t big = encoding == EOS_ENCODING_UTF16_BIG;
    const size_t width = encoding == EOS_ENCODING_BYTES ? 1 : 2;
    size_t length = 0;
    unsigned char previous = 0;
    for (size_t i = start; i + width <= probe->byte_count; i += width) {
        unsigned char c = probe->bytes[i + big];
        if (width == 2 && (probe->bytes[i + 1 - big] != 0 || c > 127))
            c = '?';
        if (c != '\n' || previous != '\r')
            probe->text[length++] = (char)(c == '\r' ? '\n' : c);
        previous = c;
    }
    probe->text[length] = '\0';
}

static eos_status refuse_archives(const eos_probe *probe) {
    static const struct {
        const char *signature, *kind;
    } archives[] = {{"\x1f\x8b\x08", "gzip"},
                    {"BZh91AY&SY", "bzip2"},
                    {"\xfd\x37zXZ", "xz"},
                    {"\x28\xb5\x2f\xfd", "zstd"},
                    {"PK\x03\x04", "zip"}};
    for (size_t i = 0; i < sizeof archives / sizeof *archives; i++)
        if (starts_with(probe, archives[i].signature, strlen(archives[i].signature)))
            return EOS_FAIL(EOS_ERROR_FORMAT,
                            "this is a %s archive; unpack it, or save a spreadsheet as CSV",
                            archives[i].kind);
    return EOS_SUCCESS;
}

eos_status eos_probe_read(eos_probe *probe, const char *path) {
    memset(probe, 0, sizeof *probe);
    probe->path = path;
    struct stat facts;
    if (stat(path, &facts) != 0)
        return eos_fail_errno("open it");
    probe->is_folder = S_ISDIR(facts.st_mode);
    if (probe->is_folder)
        return EOS_SUCCESS;
    if (!S_ISREG(facts.st_mode))
        return EOS_FAIL(EOS_ERROR_FILE,
                        "a table cannot be read from a pipe or a device; save it to a file first");
    probe->file_size = (uint64_t)facts.st_size;

    FILE *file = fopen(path, "rb");
    if (!file)
        return eos_fail_errno("open it");
    probe->byte_count = fread(probe->bytes, 1, sizeof probe->bytes, file);
    const eos_status status = ferror(file) ? eos_fail_errno("read it") : EOS_SUCCESS;
    (void)fclose(file);
    EOS_TRY(status);
    if (probe->byte_count == 0)
        return EOS_FAIL(EOS_ERROR_FORMAT, "the file is empty");
    decode(probe);
    return refuse_archives(probe);
}
