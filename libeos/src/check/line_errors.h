/* The error of interpolation along one axis, found by leaving nodes out. */
#ifndef EOS_SRC_CHECK_LINE_ERRORS_H
#define EOS_SRC_CHECK_LINE_ERRORS_H

#include "table.h"

enum { EOS_ESTIMATE_NEAREST, EOS_ESTIMATE_LINEAR, EOS_ESTIMATE_CUBIC, EOS_ESTIMATE_METHODS };

extern const char *const eos_estimate_methods[EOS_ESTIMATE_METHODS];

/* Relative errors; NaN if the field has too many holes to tell. */
typedef struct eos_line_error {
    double mean, greatest;
} eos_line_error;

/* Estimates the error of each method on the full grid. The axis has three nodes or more. */
eos_status eos_line_errors_measure(eos_line_error errors[EOS_ESTIMATE_METHODS],
                                   const eos_table *table, const eos_variable *field, size_t axis,
                                   bool log_axis, bool log_field);

#endif
