/* What the numbered tables of SESAME mean, whatever file they come in.
 *
 * The list `parts` in sesame_tables.c has the name, the fields and the units of each. Tables from
 * 502 on store logarithms, are interpolated in them by default, and have T in eV. Only tables 301
 * to 306 and 401 have been tried on a real file.
 *
 * A free energy that is all zeros means that the table has none, and gives no field a. The parts
 * total and maxwell keep table 401 as their saturation curve, which a plan uses only with phases =
 * "equilibrium". */
#ifndef EOS_SRC_IO_SESAME_TABLES_H
#define EOS_SRC_IO_SESAME_TABLES_H

#include "io/reader.h"

enum {
    EOS_SESAME_CONSTANTS = 201,
    EOS_SESAME_TOTAL = 301,
    EOS_SESAME_MAXWELL = 311,
    EOS_SESAME_CURVE = 401,
    EOS_SESAME_MOST_ARRAYS = 8
};

typedef struct eos_sesame_part {
    int number;
    int layout;       /* 0 is NR, NT, rho, T and then the arrays */
    const char *name; /* NULL if it goes by its number alone */
    size_t least_arrays;
    eos_variable arrays[EOS_SESAME_MOST_ARRAYS]; /* those past the last have no name */
} eos_sesame_part;

/* NULL for a table that is not understood. */
const eos_sesame_part *eos_sesame_part_of(int64_t number);

/* Finds a part by name or number; NULL is the total. The error lists those that there are. */
eos_status eos_sesame_part_choose(const eos_sesame_part **part, const char *wanted);

/* Appends "total (301)" or the like to the current message. */
void eos_sesame_part_append(const eos_sesame_part *part, bool is_first);

/* How many arrays follow the axes in a table of NR, NT, rho and T; 0 if the count does not fit. */
size_t eos_sesame_count_arrays(const double *words, size_t count);

/* Keeps table 401 as the table's saturation curve. One that is malformed is passed over, as any
 * table is that was not asked for. */
eos_status eos_sesame_add_curve(eos_table *table, const double *words, size_t count);

/* Adds the axes and fields of a part to a table in EOS_ORDER_FORTRAN. May change the words. */
eos_status eos_sesame_add_part(eos_table *table, const eos_request *request,
                               const eos_sesame_part *part, double *words, size_t count);

#endif
