/* How values are spread along an axis or a colour bar, and where their ticks go. */
#ifndef EOS_TABLE_SCALE_H
#define EOS_TABLE_SCALE_H

#include "print.h"

typedef enum scale_kind { SCALE_AUTO, SCALE_LINEAR, SCALE_LOG, SCALE_SIGNED_LOG } scale_kind;

typedef struct scale {
    scale_kind kind;
    double low, high;         /* NaN until chosen */
    double threshold;         /* a signed logarithm is linear within about this of zero */
    bool cuts_low, cuts_high; /* whether some values lie beyond that end */
} scale;

/* Chooses whatever the user did not, to suit these values. An axis may start at 0 and still get a
 * logarithm. Returns an exit status. */
int scale_fit(scale *self, const double *values, size_t count, bool is_axis, const char *name);

/* 0 at low and 1 at high; not finite for a value that the scale cannot show. */
double scale_fraction(const scale *self, double value);
double scale_value(const scale *self, double fraction);

/* Adds this fraction of the length at each end. */
void scale_widen(scale *self, double margin);

enum { MOST_TICKS = 160, TICK_LABEL_SIZE = 48 };

typedef struct tick_list {
    size_t count;
    struct {
        double fraction;
        char label[TICK_LABEL_SIZE]; /* "" for a minor tick */
    } items[MOST_TICKS];
} tick_list;

void scale_ticks(tick_list *ticks, const scale *self);

/* Typeset forms: "2×10⁻⁵", "kg/m³". */
phrase typeset_number(double value, int digits);
phrase typeset_units(const char *units);

#endif
