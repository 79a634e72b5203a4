/* Fields that follow, node by node, from those that a table stores. A message set here lacks its
 * subject, as those of thermo.h do. */
#ifndef EOS_SRC_THERMO_COMPUTED_H
#define EOS_SRC_THERMO_COMPUTED_H

#include "thermo.h"

/* Writes the field's units and, unless `values` is NULL, its value at every node, with NaN for a
 * hole. Whether the table can give the field does not depend on `values`. */
typedef eos_status eos_field_maker(const eos_table *table, char units[EOS_UNITS_SIZE],
                                   double *values);

/* potentials.c */
eos_field_maker eos_thermo_entropy, eos_thermo_helmholtz, eos_thermo_gibbs;

/* The factor from the units of h, a or g to those of e, or from those of s to those of e / T. */
eos_status eos_thermo_energy_scale(const eos_table *table, const eos_variable *variable,
                                   double *scale);

/* Whether a variable is there, and is more than the zeros that some writers put for none. */
bool eos_thermo_is_stated(const eos_variable *variable);

/* nuclear.c */
eos_field_maker eos_thermo_mass_density, eos_thermo_energy_density, eos_thermo_lepton_potential;

/* Writes the units of the mass density, and its ratio to nb. */
eos_status eos_thermo_mass_per_baryon(const eos_table *table, char units[EOS_UNITS_SIZE],
                                      double *ratio);

/* What an entropy is integrated from. */
typedef struct eos_heat_operands {
    const eos_variable *density, *P, *e, *T;
    double pressure_scale; /* as in eos_scales */
    double absolute_zero;  /* in the units of T */
} eos_heat_operands;

/* entropy.c: in the units of e over those of T. */
eos_status eos_entropy_integrate(const eos_table *table, const eos_heat_operands *from,
                                 double *entropy);

/* The heat from absolute zero to T, over T, has no finite integral if e is linear in T. So between
 * those two nodes the heat capacity is taken to grow as T, as in a metal. */
static inline double eos_entropy_from_zero(double heat, double T) {
    return 2 * heat / T;
}

#endif
