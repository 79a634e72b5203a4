/* The ends of an axis, as its author meant them: rounding must not put a point on an end outside.
 *
 * An end that lies inside a decimal of up to ten digits, by 1.8e-15 of its size or less, reaches
 * that decimal and gives the node's value there. On an axis of single-precision numbers the same
 * holds for six digits and 1.2e-7. A converted axis reaches EOS_CONVERSION_ROUNDING beyond each
 * end that is not such a decimal. A saved file does not record its conversion, so then only the
 * first rule holds, counting the offset of degC or degF. Any other end flags the next double. */
#ifndef EOS_SRC_UNITS_ENDS_H
#define EOS_SRC_UNITS_ENDS_H

#include <eos/table.h>

/* The decimal of ten digits that is nearest to x. Digits count from the first of x or of `size`,
 * whichever is greater. */
double eos_short_decimal(double x, double size);

/* For an axis that was kept in single precision: how far an end lies inside the decimal of six
 * digits that it stands for. Otherwise 0. */
double eos_float_end_gap(const eos_variable *axis, int side);

/* The value beyond which a point is outside an axis, below (side 0) or above (side 1). */
double eos_axis_limit(const eos_table *table, size_t axis, int side);

#endif
