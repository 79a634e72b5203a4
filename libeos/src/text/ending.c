#include "text/ending.h"

#include "error.h"

#include <stdio.h>
#include <string.h>

enum { LINES_COMPARED = 64, LONGEST_NUMBER = 64, FEWEST_ALIKE = 8, FEWEST_DECIMALS = 4 };

/* A line's last cell without its sign, which is empty after a separator. False if it is text. */
static bool find_number(eos_span line, eos_span *number) {
    if (eos_span_is_blank(line) || strchr("#!%/", *eos_span_trim(line).begin))
        return false;
    while (line.end[-1] == ' ')
        line.end--;
    line.end -= line.end[-1] == '"';
    *number = (eos_span){line.end, line.end};
    while (number->begin > line.begin && eos_span_length(*number) < LONGEST_NUMBER &&
           !strchr(" \t,;|\"", number->begin[-1]))
        number->begin--;
    number->begin += number->begin < line.end && (*number->begin == '-' || *number->begin == '+');
    return number->begin == line.end || *number->begin == '.' || eos_char_is_digit(*number->begin);
}

static size_t count_decimals(eos_span number) {
    const char *point = eos_span_find(number, ".");
    return point ? (size_t)(number.end - point) - 1 : 0;
}

static void add_line(eos_endings *above, eos_span line) {
    eos_span number;
    if (!find_number(line, &number))
        return;
    const size_t decimals = count_decimals(number);
    const bool is_alike = above->alike == 0 || decimals == above->decimals;
    *above = (eos_endings){eos_span_length(number), decimals,
                           eos_span_find(number, "+") || eos_span_find(number, "-"),
                           is_alike ? above->alike + 1 : 1, above->varied || !is_alike};
}

void eos_endings_add(eos_endings *above, eos_span text) {
    const char *at = text.end;
    for (size_t ends = 0; at > text.begin; at--)
        if (at[-1] == '\0' && ends++ == LINES_COMPARED)
            break;
    for (const char *end; (end = memchr(at, '\0', (size_t)(text.end - at))); at = end + 1)
        add_line(above, (eos_span){at + (*at == '\n'), end});
}

eos_status eos_endings_check(const eos_endings *above, eos_span line, bool only_programs,
                             eos_notice *notice) {
    eos_span number;
    /* A number that anything follows is whole. */
    if (!find_number(line, &number) || (number.begin < number.end && number.end < line.end))
        return EOS_SUCCESS;
    const bool is_fixed = only_programs ? above->alike >= (above->has_exponent ? 2 : FEWEST_ALIKE)
                                        : above->alike >= FEWEST_ALIKE && !above->varied;
    if (is_fixed && above->decimals >= FEWEST_DECIMALS && number.begin < number.end &&
        count_decimals(number) < above->decimals)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "the file stops at \"%s\", which is shorter than the numbers above it; it "
                        "may have been cut short (if it is whole, add a line end)",
                        eos_span_excerpt(number).text);
    if (eos_span_length(number) < above->width)
        snprintf(notice->text, sizeof notice->text,
                 "the file stops at \"%s\" without a line end; check that it is whole",
                 eos_span_excerpt(number.begin < number.end ? number : line).text);
    return EOS_SUCCESS;
}
