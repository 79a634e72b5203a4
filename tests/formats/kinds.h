/* One small file of each format. */
#ifndef EOS_TESTS_FORMATS_KINDS_H
#define EOS_TESTS_FORMATS_KINDS_H

#include "writers.h"

enum { SWIFT, HM80, SESAME_LITTLE, SESAME_BIG, SESAME_ASCII, SESAME_ASCII2 };
enum { ANEOS = SESAME_ASCII2 + 1, ATHTAB, COMPOSE, IONMIX, PERPLEX, KINDS };

/* `field` holds array 0 of the formula, and `number` is its first value as the file spells it. */
typedef struct file_kind {
    const char *format, *path, *field, *number;
} file_kind;

extern const file_kind kinds[KINDS];

void write_kind(file_text *text, int kind, size_t height);

#endif
