/* Floating-point words of a binary file, in either byte order. */
#ifndef EOS_SRC_IO_WORDS_H
#define EOS_SRC_IO_WORDS_H

#include <eos/status.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct eos_words {
    FILE *file;
    size_t width; /* 4 or 8 bytes */
    bool big_endian;
} eos_words;

/* The value of the word at `bytes`. This needs no file. */
double eos_words_decode(const eos_words *words, const unsigned char *bytes);

/* Both read from a byte offset. The caller has checked that the file is long enough. */
eos_status eos_words_read(const eos_words *words, uint64_t offset, double *values, size_t count);
eos_status eos_words_read_bytes(const eos_words *words, uint64_t offset, void *bytes, size_t size);

#endif
