/* A polytrope with a thermal part, whose mu_l is 0 at Ye = 0.1 + nb / 10. */
#ifndef EOS_TESTS_CORE_NUCLEAR_TABLE_H
#define EOS_TESTS_CORE_NUCLEAR_TABLE_H

#include "tables.h"

#ifdef __cplusplus
extern "C" {
#endif

#define NEUTRON 939.5654                       /* MeV */
#define GRAMS (1.78266192162790e-27 * NEUTRON) /* of a neutron */

/* On uneven nodes: nb from 0.01 to 2, T from 1 to `hottest`, and Ye from 0.05 to 0.5. `leptons` is
 * the text of that note. */
eos_table *table_nuclear(size_t rank, const size_t *counts, double hottest, const char *leptons);

#ifdef __cplusplus
}
#endif
#endif
