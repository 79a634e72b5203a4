/* What a table's density, P, e and T mean together, for derived quantities and for the audit.
 * A message set here lacks its subject, as in "needs the units of P": the caller prepends one. */
#ifndef EOS_SRC_THERMO_H
#define EOS_SRC_THERMO_H

#include "table.h"

typedef struct eos_scales {
    double pressure; /* from the units of P to those of density times e */
    double energy;   /* the SI value of the unit of e; 0 if the table states no units at all */
} eos_scales;

/* The variable that serves as density: rho, or else nb or n if the table knows its particles'
 * mass, or else NULL. */
const eos_variable *eos_thermo_density(const eos_table *table);

/* The density is rho, nb or n. */
eos_status eos_thermo_scales(eos_scales *scales, const eos_table *table,
                             const eos_variable *density, const eos_variable *pressure,
                             const eos_variable *energy);

/* Absolute zero in these units of temperature; 0 if they are not recognised. */
double eos_thermo_absolute_zero(const char *units);

/* Whether the table states, in a field or a note, that T is absolute zero throughout. */
bool eos_thermo_is_cold(const eos_table *table);

/* For a table whose state changes along one axis only: fails if the table shows that the entropy
 * changes along it too. It has a density, P and e, to which the scales belong. */
eos_status eos_thermo_require_isentrope(const eos_table *table, size_t axis,
                                        const eos_scales *scales);

#endif
