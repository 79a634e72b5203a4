/* Text in scratch files, for the tests of readers. */
#ifndef EOS_TESTS_TEXT_FILES_H
#define EOS_TESTS_TEXT_FILES_H

#include "support/test.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct scratch {
    char path[32];
} scratch;

/* The caller removes the file. */
static inline scratch write_bytes(const char *bytes, size_t size) {
    scratch file = {"/tmp/eos-text-XXXXXX"};
    const int descriptor = mkstemp(file.path);
    assert_that(descriptor >= 0 && write(descriptor, bytes, size) == (ssize_t)size,
                "cannot write %s", file.path);
    close(descriptor);
    return file;
}

static inline scratch write_scratch(const char *text) {
    return write_bytes(text, strlen(text));
}

static inline eos_status open_text(eos_table **table, const char *text,
                                   const eos_open_options *options) {
    const scratch file = write_scratch(text);
    const eos_status status = eos_table_open(table, file.path, options);
    unlink(file.path);
    return status;
}

#endif
