/* Checking an inverse against a brute-force scan of forward lookups. */
#ifndef EOS_TESTS_CORE_ROOTS_H
#define EOS_TESTS_CORE_ROOTS_H

#include "tables.h"

/* Swaps one axis for a field, at random points, for both choices of root. Each answer must return
 * the given value, and have the root and the flags that a scan along that axis finds. */
void check_roots(const eos_table *table, size_t axis, const char *field, eos_plan_options options,
                 size_t count, uint64_t *seed);

#endif
