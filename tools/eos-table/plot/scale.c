#include "plot/scale.h"

#include "common/cli.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LABELS = 9 };

/* Even steps give a ratio of the arithmetic to the geometric mean below 1.4. */
#define LOG_SPREAD 1.8
#define SIGNED_LOG_SPREAD 10.0

typedef struct statistics {
    double least, greatest, least_size; /* the last leaves out zeros, like the means */
    double mean_size, geometric_size;
} statistics;

static statistics measure(const double *values, size_t count) {
    statistics found = {INFINITY, -INFINITY, INFINITY, 0, 0};
    double nonzero = 0, log_sum = 0;
    for (const double *v = values; v < values + count; v++) {
        if (!isfinite(*v))
            continue;
        found.least = fmin(found.least, *v);
        found.greatest = fmax(found.greatest, *v);
        if (*v == 0)
            continue;
        found.least_size = fmin(found.least_size, fabs(*v));
        found.mean_size += (fabs(*v) - found.mean_size) / ++nonzero;
        log_sum += log(fabs(*v));
    }
    found.geometric_size = nonzero > 0 ? exp(log_sum / nonzero) : 1;
    return found;
}

static double least_positive(const double *values, size_t count) {
    double least = INFINITY;
    for (const double *v = values; v < values + count; v++)
        least = *v > 0 && *v < least ? *v : least;
    return least;
}

static scale_kind choose_kind(const scale *self, const statistics *found, bool is_axis) {
    const bool has_range = !isnan(self->low);
    if (found->mean_size < LOG_SPREAD * found->geometric_size ||
        (has_range && self->low > 0 && self->high < 10 * self->low))
        return SCALE_LINEAR;
    if (has_range ? self->low > 0 : found->least > 0 || (is_axis && found->least == 0))
        return SCALE_LOG;
    const bool is_wide = found->mean_size > SIGNED_LOG_SPREAD * found->geometric_size;
    return is_wide && !has_range ? SCALE_SIGNED_LOG : SCALE_LINEAR;
}

int scale_fit(scale *self, const double *values, size_t count, bool is_axis, const char *name) {
    const statistics found = measure(values, count);
    if (found.least > found.greatest)
        return CLI_FAIL("%s has only holes here, so there is nothing to plot", name);
    if (self->kind == SCALE_AUTO)
        self->kind = choose_kind(self, &found, is_axis);
    const bool is_log = self->kind == SCALE_LOG;
    if (is_log && (isnan(self->low) ? found.greatest : self->low) <= 0)
        return CLI_FAIL("a log scale needs positive values of %s; use signed-log", name);
    if (is_log && !is_axis && found.least <= 0)
        cli_say("a log scale leaves out where %s is not positive; signed-log shows it", name);
    if (isnan(self->low)) {
        self->low = is_log ? least_positive(values, count) : found.least;
        self->high = found.greatest;
    }
    if (self->high - self->low <= 1e-12 * fabs(self->high)) {
        const double margin = self->high == 0 ? 1 : fabs(self->high) / 10;
        self->low -= margin;
        self->high += margin;
    }
    const double reach = fmax(fabs(self->low), fabs(self->high));
    const double small =
        fmin(fmax(found.least_size, 1e-3 * found.geometric_size),
             self->low < 0 && self->high > 0 ? fmin(-self->low, self->high) / 300 : reach / 100);
    self->threshold = pow(10, floor(log10(fmax(small, fmax(1e-300, 1e-30 * reach)))));
    self->cuts_low = (is_log ? least_positive(values, count) : found.least) < self->low;
    self->cuts_high = found.greatest > self->high;
    return CLI_SUCCESS;
}

static double transform(const scale *self, double value) {
    if (self->kind == SCALE_LINEAR)
        return value / 2; /* so that no range overflows */
    return self->kind == SCALE_LOG ? log(value) : asinh(value / self->threshold);
}

double scale_fraction(const scale *self, double value) {
    const double low = transform(self, self->low);
    return (transform(self, value) - low) / (transform(self, self->high) - low);
}

static double value_at(const scale *self, double fraction) {
    const double low = transform(self, self->low);
    const double x = low + fraction * (transform(self, self->high) - low);
    if (self->kind == SCALE_LINEAR)
        return 2 * x;
    return self->kind == SCALE_LOG ? exp(x) : self->threshold * sinh(x);
}

double scale_value(const scale *self, double fraction) {
    return fmin(fmax(value_at(self, fraction), self->low), self->high);
}

void scale_widen(scale *self, double margin) {
    const double low = value_at(self, -margin), high = value_at(self, 1 + margin);
    if (isfinite(transform(self, low)) && isfinite(transform(self, high))) {
        self->low = low;
        self->high = high;
    }
}

/* Appends an exponent such as "-12" in raised characters, and returns what follows it. */
static const char *add_raised(phrase *result, const char *text) {
    static const char *const digits[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    if (*text == '-') {
        phrase_add(result, "⁻");
        text++;
    }
    for (; *text >= '0' && *text <= '9'; text++)
        phrase_add(result, "%s", digits[*text - '0']);
    return text;
}

phrase typeset_units(const char *units) {
    phrase result = {""};
    while (*units) {
        const size_t exponent = *units == '^' ? strspn(units + 1, "-0123456789") : 0;
        if (exponent > 0 && units[1 + exponent] != '.')
            units = add_raised(&result, units + 1);
        else
            phrase_add(&result, "%c", *units++);
    }
    return result;
}

static phrase typeset_power(double value, int digits) {
    phrase plain = phrase_of("%.*e", digits - 1, fabs(value));
    char *letter = strchr(plain.text, 'e');
    if (value == 0 || !letter)
        return phrase_of("0");
    *letter = '\0';
    const double mantissa = strtod(plain.text, NULL);
    phrase result = phrase_of("%s", value < 0 ? "−" : "");
    if (mantissa != 1)
        phrase_add(&result, "%.*g×", digits, mantissa);
    phrase_add(&result, "10");
    add_raised(&result, phrase_of("%ld", strtol(letter + 1, NULL, 10)).text);
    return result;
}

static bool is_moderate(double value) {
    return fabs(value) >= 1e-3 && fabs(value) < 1e5;
}

static phrase typeset_plain(double value, int digits) {
    return phrase_of("%s%.*g", value < 0 ? "−" : "", digits, fabs(value));
}

phrase typeset_number(double value, int digits) {
    return (is_moderate(value) ? typeset_plain : typeset_power)(value, digits);
}

static void add_tick(tick_list *ticks, const scale *self, double value, const char *label) {
    const double fraction = scale_fraction(self, value);
    if (!(fraction >= -1e-9 && fraction <= 1 + 1e-9) || ticks->count == MOST_TICKS)
        return;
    ticks->items[ticks->count].fraction = fraction;
    snprintf(ticks->items[ticks->count++].label, TICK_LABEL_SIZE, "%.*s", TICK_LABEL_SIZE - 1,
             label);
}

static void even_ticks(tick_list *ticks, const scale *self) {
    const double rough = self->high / 8 - self->low / 8, power = pow(10, floor(log10(rough)));
    const double reach = fmax(fabs(self->low), fabs(self->high));
    const int multiple = rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2;
    const int parts = multiple == 2 ? 4 : 5;
    const double step = multiple * power / parts, first = floor(self->low / step / parts) * parts;
    for (int k = 0; k < MOST_TICKS; k++) {
        const double value = (first + k) * step;
        const phrase label = (is_moderate(reach) ? typeset_plain : typeset_power)(value, 14);
        add_tick(ticks, self, value, k % parts ? "" : label.text);
    }
}

static void log_ticks(tick_list *ticks, const scale *self) {
    const double decades = log10(self->high) - log10(self->low);
    const int step = (int)ceil(decades / MOST_LABELS);
    const bool is_plain = decades < 2.5 && is_moderate(self->low) && is_moderate(self->high);
    for (int k = (int)floor(log10(self->low)); k <= (int)ceil(log10(self->high)); k++)
        for (int m = 1; m < (step == 1 ? 10 : 2); m++) {
            const double value = m * pow(10, k);
            const phrase label = (is_plain ? typeset_plain : typeset_power)(value, 6);
            if (m == 1 ? k % step == 0 : decades < 2.5 && (m == 2 || m == 5))
                add_tick(ticks, self, value, label.text);
            else if (step < 6)
                add_tick(ticks, self, value, "");
        }
}

static void signed_log_ticks(tick_list *ticks, const scale *self) {
    const double decades = (transform(self, self->high) - transform(self, self->low)) / M_LN10;
    const int step = (int)fmax(ceil(decades / MOST_LABELS), 1);
    const int first = (int)round(log10(self->threshold));
    add_tick(ticks, self, 0, "0");
    for (int k = 1; k <= 32; k++)
        for (int sign = -1; sign <= 1; sign += 2) {
            const double value = sign * pow(10, first + k);
            add_tick(ticks, self, value, k % step ? "" : typeset_power(value, 6).text);
        }
}

void scale_ticks(tick_list *ticks, const scale *self) {
    ticks->count = 0;
    if (self->kind == SCALE_LINEAR || (self->low > 0 && self->high < 8 * self->low) ||
        (self->high < 0 && self->low > 8 * self->high))
        even_ticks(ticks, self);
    else
        (self->kind == SCALE_LOG ? log_ticks : signed_log_ticks)(ticks, self);
}
