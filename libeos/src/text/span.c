#include "text/span.h"

#include "text/encoding.h"

#include <stdlib.h>
#include <string.h>

eos_span eos_span_of(const char *text) {
    return (eos_span){text, text + strlen(text)};
}

eos_span eos_span_trim(eos_span span) {
    span.begin = eos_skip_blanks(span.begin, span.end);
    while (span.end > span.begin && eos_char_is_blank(span.end[-1]))
        span.end--;
    return span;
}

bool eos_span_is_blank(eos_span span) {
    return eos_skip_blanks(span.begin, span.end) == span.end;
}

bool eos_span_starts_with(eos_span span, const char *text) {
    const size_t length = strlen(text);
    return eos_span_length(span) >= length && (!length || memcmp(span.begin, text, length) == 0);
}

bool eos_span_equals(eos_span span, const char *text) {
    return eos_span_length(span) == strlen(text) && eos_span_starts_with(span, text);
}

bool eos_span_equals_folded(eos_span span, const char *text) {
    for (; span.begin < span.end && *text; span.begin++, text++) {
        const char c = *span.begin;
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != *text)
            return false;
    }
    return span.begin == span.end && !*text;
}

const char *eos_span_find(eos_span span, const char *text) {
    for (; span.begin < span.end; span.begin++)
        if (*span.begin == *text && eos_span_starts_with(span, text))
            return span.begin;
    return NULL;
}

eos_span eos_span_cut(eos_span span, size_t offset, size_t width) {
    if (offset >= eos_span_length(span))
        return (eos_span){span.end, span.end};
    span.begin += offset;
    if (width < eos_span_length(span))
        span.end = span.begin + width;
    return span;
}

bool eos_span_next_word(eos_span *rest, eos_span *word) {
    const char *at = eos_skip_blanks(rest->begin, rest->end);
    word->begin = at;
    while (at < rest->end && !eos_char_is_blank(*at))
        at++;
    rest->begin = word->end = at;
    return word->begin < at;
}

size_t eos_span_count_words(eos_span span) {
    size_t count = 0;
    for (eos_span word; eos_span_next_word(&span, &word);)
        count++;
    return count;
}

/* Writes whole characters while they fit, then a NUL. Returns whether all were written. */
static bool write_printable(char *out, size_t size, eos_span span) {
    const bool latin1 = !eos_utf8_is_valid(span.begin, eos_span_length(span));
    size_t used = 0;
    for (; span.begin < span.end; span.begin++) {
        const unsigned char c = (unsigned char)*span.begin;
        const bool starts_character = latin1 || (c & 0xC0) != 0x80;
        if (starts_character && used + EOS_UTF8_MAX_BYTES >= size)
            break;
        if ((c < ' ' && c != '\t' && c != '\n') || c == 0x7F)
            out[used++] = ' ';
        else if (latin1)
            used += eos_utf8_encode(out + used, c);
        else
            out[used++] = (char)c;
    }
    out[used] = '\0';
    return span.begin == span.end;
}

char *eos_span_copy(eos_span span) {
    const size_t size = 2 * eos_span_length(span) + EOS_UTF8_MAX_BYTES + 1;
    char *copy = malloc(size);
    if (copy)
        write_printable(copy, size, span);
    return copy;
}

eos_excerpt eos_span_excerpt(eos_span span) {
    eos_excerpt excerpt;
    if (!write_printable(excerpt.text, sizeof excerpt.text - 3, span))
        memcpy(excerpt.text + strlen(excerpt.text), "...", 4);
    return excerpt;
}
