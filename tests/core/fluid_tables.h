/* A van der Waals fluid, in units of its critical point, and the bundled water. */
#ifndef EOS_TESTS_CORE_FLUID_TABLES_H
#define EOS_TESTS_CORE_FLUID_TABLES_H

#include "tables.h"

#ifdef __cplusplus
extern "C" {
#endif

/* P, e, s and cs at rho and T. */
void van_der_waals(const double *at, double *values);

/* On count by count uneven nodes, from T = coldest to 2. It has loops below T = 1. */
eos_table *table_van_der_waals(size_t count, double coldest);

eos_table *table_bundled(const char *name, const char *units);

#ifdef __cplusplus
}
#endif
#endif
