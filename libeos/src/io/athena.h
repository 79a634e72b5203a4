/* Athena++'s eos_table, which comes as text, as binary and as HDF5.
 *
 * Its arrays are [x][rho], on axes that are even in log10. The first holds log10(P / (rho e)), and
 * its x is e times the first ratio. The others lie on P / rho, not on e, and are not loaded.
 *
 * The file states no units. P is interpolated in logarithms, just as Athena++ does. A run's
 * dens_pow is not in the file, and is taken to be -1. Text may leave out the line of ratios, unless
 * it has as many densities as arrays. Binary is little-endian. The readers have been tried only on
 * files made with Athena++'s own script. */
#ifndef EOS_SRC_IO_ATHENA_H
#define EOS_SRC_IO_ATHENA_H

#include "io/reader.h"

enum { EOS_ATHENA_MOST_ARRAYS = 64 };

typedef struct eos_athena_header {
    size_t array_count, energy_count, density_count;
    double energy_limits[2], density_limits[2]; /* log10 of x and of rho */
    double ratio;
} eos_athena_header;

/* Whether the counts, limits and ratio can be those of a table. It sets no message. */
bool eos_athena_is_plausible(const eos_athena_header *header);

/* Begins the table, and gives the place for the first array as the file has it. */
eos_status eos_athena_begin(eos_table **table, const eos_request *request,
                            const eos_athena_header *header, double **values);

/* Turns that array into P. The caller then finishes the table. */
void eos_athena_find_pressures(const eos_table *table, double *values);

#endif
