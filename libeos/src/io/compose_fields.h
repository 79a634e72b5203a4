/* The quantities of CompOSE under their standard names, for every format that carries them.
 *
 *   nb, Ye, T    the axes nb, yq and t                                 fm^-3, 1, MeV
 *   P            Q1 times nb                                           MeV/fm^3
 *   s            Q2                                                    kB/baryon
 *   Q3, Q4, Q5   mu_b / m_n - 1, mu_q / m_n and mu_l / m_n             1
 *   a, e         Q6 and Q7: per unit mass, without the rest mass       c^2
 *   cs           the root of cs2, if any; a hole where it is negative  c
 *   Q8, ...      the model's own further columns                       not stated
 *
 * Other fields keep their names. The note particle_mass is the file's neutron mass in kg. */
#ifndef EOS_SRC_IO_COMPOSE_FIELDS_H
#define EOS_SRC_IO_COMPOSE_FIELDS_H

#include "io/reader.h"

/* Adds the axis that a file calls "nb", "yq" or "t". Any other keeps its name. */
eos_status eos_compose_add_axis(eos_table *table, const char *own_name, const double *nodes,
                                size_t count);

/* Adds the field that a file calls own_name ("Q1" to "Q7", "cs2", "Y[e]" or any other), for the
 * caller to fill with the file's values as they are. *values is NULL if it is not wanted. */
eos_status eos_compose_add_field(eos_table *table, const eos_request *request, const char *own_name,
                                 double **values);

/* Takes the place of eos_table_finish: turns Q1 into P, adds cs from cs2, and notes the masses of
 * the neutron and the proton, which are in MeV, or 0 if the file does not give them. */
eos_status eos_compose_finish(eos_table *table, const eos_request *request, double neutron_mass,
                              double proton_mass);

#endif
