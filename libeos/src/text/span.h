/* Pieces of a line. A span borrows its text and need not end with a NUL. */
#ifndef EOS_SRC_TEXT_SPAN_H
#define EOS_SRC_TEXT_SPAN_H

#include <stdbool.h>
#include <stddef.h>

typedef struct eos_span {
    const char *begin;
    const char *end;
} eos_span;

static inline size_t eos_span_length(eos_span span) {
    return (size_t)(span.end - span.begin);
}

static inline bool eos_char_is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

static inline bool eos_char_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline const char *eos_skip_blanks(const char *at, const char *end) {
    while (at < end && eos_char_is_blank(*at))
        at++;
    return at;
}

eos_span eos_span_of(const char *text);
eos_span eos_span_trim(eos_span span);
bool eos_span_is_blank(eos_span span);
bool eos_span_equals(eos_span span, const char *text);
bool eos_span_starts_with(eos_span span, const char *text);

/* Apart from the case of ASCII letters; text is in lower case. */
bool eos_span_equals_folded(eos_span span, const char *text);

/* Where text first occurs in the span, or NULL. */
const char *eos_span_find(eos_span span, const char *text);

/* The `width` bytes from `offset` (counted from 0), or as many of them as the span has. */
eos_span eos_span_cut(eos_span span, size_t offset, size_t width);

/* Takes the next blank-separated word off the front of *rest; false if there is none. */
bool eos_span_next_word(eos_span *rest, eos_span *word);
size_t eos_span_count_words(eos_span span);

/* A NUL-terminated copy in UTF-8, from malloc; NULL if memory is short. Text that is not valid
 * UTF-8 is taken to be Latin-1. Control characters other than tabs and newlines become blanks. */
char *eos_span_copy(eos_span span);

/* The start of a span, printable, for a message: `eos_span_excerpt(word).text`. */
typedef struct eos_excerpt {
    char text[48];
} eos_excerpt;
eos_excerpt eos_span_excerpt(eos_span span);

#endif
