#include "text/scan.h"

#include <math.h>

static eos_status fail_ended(const eos_lines *lines, size_t index, size_t count, const char *what) {
    return EOS_FAIL_LINE(lines,
                         "the file ends after %zu of the %zu numbers of %s; it may have been cut "
                         "short",
                         index, count, what);
}

static eos_status fail_number(const eos_lines *lines, eos_span text, const char *what) {
    return EOS_FAIL_LINE(lines, "expected a number for %s, but found \"%s\"", what,
                         eos_span_excerpt(text).text);
}

eos_status eos_scan_skip_blanks(eos_lines *lines) {
    for (;;) {
        lines->rest.begin = eos_skip_blanks(lines->rest.begin, lines->rest.end);
        if (lines->rest.begin < lines->rest.end || lines->at_end)
            return EOS_SUCCESS;
        EOS_TRY(eos_lines_next(lines));
    }
}

eos_status eos_scan_numbers(eos_lines *lines, double *values, size_t count, const char *what) {
    for (size_t i = 0; i < count; i++) {
        EOS_TRY(eos_scan_skip_blanks(lines));
        if (lines->at_end)
            return fail_ended(lines, i, count, what);
        double dropped;
        const char *after = eos_number_read(
            lines->rest.begin,
            lines->rest.end + (lines->rest.end == lines->line.end ? EOS_LINE_PADDING : 0), '.',
            values ? values + i : &dropped);
        if (!after || (after < lines->rest.end && !eos_char_is_blank(*after))) {
            eos_span word;
            eos_span_next_word(&lines->rest, &word);
            return fail_number(lines, word, what);
        }
        lines->rest.begin = after;
    }
    return EOS_SUCCESS;
}

eos_status eos_scan_count(eos_lines *lines, size_t *count, size_t least, size_t greatest,
                          const char *what) {
    double value;
    EOS_TRY(eos_scan_numbers(lines, &value, 1, what));
    if (!isfinite(value) || value != floor(value) || value < (double)least ||
        value > (double)greatest || value > 0x1p53)
        return EOS_FAIL_LINE(lines, "%s is %s, but must be a whole number from %zu to %zu", what,
                             eos_number_text(value).text, least, greatest);
    *count = (size_t)value;
    return EOS_SUCCESS;
}

eos_status eos_scan_fixed(eos_lines *lines, double *values, size_t count, size_t width,
                          size_t per_line, const char *what) {
    for (size_t i = 0; i < count; i++) {
        if (lines->rest.begin == lines->rest.end ||
            (size_t)(lines->rest.begin - lines->line.begin) >= width * per_line)
            EOS_TRY(eos_lines_next(lines));
        if (lines->at_end)
            return fail_ended(lines, i, count, what);
        const eos_span field = eos_span_cut(lines->rest, 0, width);
        double dropped;
        if (!eos_span_number(field, values ? values + i : &dropped))
            return fail_number(lines, field, what);
        /* Numbers stand at the right of their fields, so a short field has lost digits. */
        if (eos_span_length(field) < width)
            return EOS_FAIL_LINE(lines,
                                 "\"%s\" in %s is narrower than %zu characters; the line may "
                                 "have been cut short",
                                 eos_span_excerpt(field).text, what, width);
        lines->rest.begin = field.end;
    }
    return EOS_SUCCESS;
}
