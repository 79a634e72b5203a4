/* Units of measure. */
#ifndef EOS_SRC_UNITS_H
#define EOS_SRC_UNITS_H

#include <math.h>
#include <stdbool.h>

/* A value v in this unit is v * factor + offset in kg^mass m^length s^time K^temperature. */
typedef struct eos_unit {
    double factor;
    double offset;
    int mass, length, time, temperature;
} eos_unit;

/* Reads units such as "g/cm^3", "MJ/kg/K" or "c^2"; false if they are not recognised. quantity is
 * the standard name of what is measured, or NULL: with "T", eV and MeV are temperatures. */
bool eos_unit_parse(eos_unit *unit, const char *text, const char *quantity);

/* The SI value of units of kg^mass m^length s^time, or NaN if they are not recognised as such. */
double eos_unit_factor(const char *text, int mass, int length, int time);

static inline bool eos_unit_same_dimensions(const eos_unit *a, const eos_unit *b) {
    return a->mass == b->mass && a->length == b->length && a->time == b->time &&
           a->temperature == b->temperature;
}

/* The ratio of two units' factors; exactly 1 if they differ only by rounding. */
static inline double eos_unit_ratio(double factor, double other) {
    return fabs(factor / other - 1) < 1e-14 ? 1 : factor / other;
}

/* Writes the units of a / b; "" if either is not stated. */
enum { EOS_UNITS_SIZE = 128 };
void eos_units_quotient(char text[EOS_UNITS_SIZE], const char *a, const char *b);

#endif
