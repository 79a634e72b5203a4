#include "size_limits.h"

#include "error.h"
#include "names.h"
#include "text/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *const names[] = {"nodes", "fields", "line", "memory"};
static const eos_limits defaults = {{250e6, 4096, 64e6, 16e9}};
const eos_limits eos_highest_limits = {
    {EOS_MAX_NODES, EOS_MAX_FIELDS, EOS_MAX_LINE_BYTES, (double)(SIZE_MAX / 4)}};

static bool counts_bytes(eos_limit limit) {
    return limit == EOS_LIMIT_LINE || limit == EOS_LIMIT_MEMORY;
}

/* What a number before these units is multiplied by, or 0. */
static double scale_of(eos_span units, eos_limit limit) {
    static const struct {
        const char *name;
        double bytes;
    } known[] = {{"kb", 1e3},     {"mb", 1e6},     {"gb", 1e9},     {"tb", 1e12},
                 {"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}, {"tib", 0x1p40}};
    for (size_t i = 0; counts_bytes(limit) && i < sizeof known / sizeof *known; i++)
        if (eos_span_equals_folded(units, known[i].name))
            return known[i].bytes;
    return eos_span_length(units) == 0;
}

static eos_status read_amount(eos_limits *limits, eos_limit limit, eos_span text) {
    const double highest = eos_highest_limits.most[limit];
    double amount = highest;
    if (!eos_span_equals_folded(text, "max")) {
        const char *after = eos_number_read(text.begin, text.end, '.', &amount);
        const double scale =
            after ? scale_of(eos_span_trim((eos_span){after, text.end}), limit) : 0;
        amount = scale > 0 && islessequal(amount, highest) && amount > 0 ? amount * scale : 0;
    }
    if (amount < 1 || amount > highest)
        return EOS_FAIL(
            EOS_ERROR_ARGUMENT,
            "the option limits sets %s to \"%s\"; give max, or a number from 1 to %.0f%s",
            names[limit], eos_span_excerpt(text).text, highest,
            counts_bytes(limit) ? " in bytes, or with kB, MB, GB or TB" : "");
    limits->most[limit] = floor(amount);
    return EOS_SUCCESS;
}

static eos_status read_entry(void *limits, char *entry) {
    const char *equals = strchr(entry, '=');
    for (eos_limit limit = 0; equals && limit < EOS_LIMIT_COUNT; limit++)
        if (eos_span_equals_folded(eos_span_trim((eos_span){entry, equals}), names[limit]))
            return read_amount(limits, limit, eos_span_trim(eos_span_of(equals + 1)));
    return EOS_FAIL(
        EOS_ERROR_ARGUMENT,
        "the option limits has \"%s\"; set nodes, fields, line or memory, as in memory=64GB",
        eos_span_excerpt(eos_span_of(entry)).text);
}

eos_status eos_limits_parse(eos_limits *limits, const char *option) {
    *limits = defaults;
    return eos_name_list_read(option, "limits", read_entry, limits);
}

/* As the option takes it. Bytes go in the largest units that leave two digits. */
static eos_number_string amount_text(eos_limit limit, double amount, double (*round_to)(double)) {
    static const char *const units[] = {"", "kB", "MB", "GB", "TB"};
    size_t i = 0;
    for (; counts_bytes(limit) && amount >= 1e4 && i + 1 < sizeof units / sizeof *units; i++)
        amount /= 1000;
    eos_number_string text;
    snprintf(text.text, sizeof text.text, "%.0f%s", round_to(amount), units[i]);
    return text;
}

eos_status eos_limits_check(const eos_limits *limits, eos_limit limit, double amount,
                            const char *what) {
    if (amount <= limits->most[limit])
        return EOS_SUCCESS;
    const eos_number_string needed = amount_text(limit, amount, ceil);
    const char *things = !counts_bytes(limit) ? names[limit] : amount < 1e4 ? "bytes" : "";
    eos_error_set("%s %s%s%s, over the limit ", what, needed.text, *things ? " " : "", things);
    if (amount > eos_highest_limits.most[limit])
        eos_error_append("of %.0f, which cannot be raised", eos_highest_limits.most[limit]);
    else
        eos_error_append("%s=%s; to allow it, set the option limits to %s=%s or more", names[limit],
                         amount_text(limit, limits->most[limit], floor).text, names[limit],
                         needed.text);
    return EOS_ERROR_LIMIT;
}

eos_status eos_limits_check_values(const eos_limits *limits, double count, const char *what) {
    return eos_limits_check(limits, EOS_LIMIT_MEMORY, count * sizeof(double), what);
}
