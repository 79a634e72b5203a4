/* Paths: a Hugoniot, isentrope, isotherm or isobar, as rows of states.
 *
 * A path never changes, so any number of threads may read it. It does not depend on its table, and
 * every pointer taken from it lasts until eos_path_destroy. Values are in the table's units. */
#ifndef EOS_PATH_H
#define EOS_PATH_H

#include "plan.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct eos_path eos_path;

/* Follows one branch of a curve, through plateaus and loops, on the CPU.
 *
 *   kind     "hugoniot", "isentrope", "isotherm" or "isobar"
 *   from     the start, by what a plan could be given, as "rho=2.7,T=298" or "nb=0.1,T=5,Ye=0.3";
 *            a Hugoniot of porous matter takes its solid's state and "porosity=0.4"
 *   to       the end: where a column first has a value, as "P=100" or "up=3.5"
 *   points   the number of rows, from 2 to a million; 0 means 100
 *   options  NULL, or those of a plan without given, get and search; an isobar ignores floor
 *
 * A start outside the table is an error. Leaving the table is none: see eos_path_message. The
 * caller destroys the path. On failure *path is NULL. */
EOS_API eos_status eos_path_create(eos_path **path, const eos_table *table, const char *kind,
                                   const char *from, const char *to, size_t points,
                                   const eos_plan_options *options);

/* Frees a path; NULL is allowed. */
EOS_API void eos_path_destroy(eos_path *path);

/* The columns rho, T, P, e and, for a Hugoniot, the particle speed up and the shock speed Us; then
 * NULL. Each has a name, units, and `count` values. T is NaN if the table has none. */
EOS_API const eos_variable *eos_path_column(const eos_path *path, size_t index);

/* Those of each row, with the table's axes as the inputs; and the words for them, as
 * eos_plan_describe_flags writes them. */
EOS_API const uint32_t *eos_path_flags(const eos_path *path);
EOS_API size_t eos_path_describe_flags(const eos_path *path, uint32_t flags, char *text,
                                       size_t size);

/* "" if the path reached its end. Otherwise where and why it stopped; its last row is then there,
 * and is flagged. */
EOS_API const char *eos_path_message(const eos_path *path);

#ifdef __cplusplus
}
#endif
#endif
