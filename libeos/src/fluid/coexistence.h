/* The liquid and the vapour that coexist at one temperature, on a fluid's single-phase surface. */
#ifndef EOS_SRC_FLUID_COEXISTENCE_H
#define EOS_SRC_FLUID_COEXISTENCE_H

#include "fluid.h"

typedef enum eos_phases_found {
    EOS_TWO_PHASES,
    EOS_ONE_PHASE,
    EOS_NO_LIQUID /* it would lie beyond the table, or in a hole */
} eos_phases_found;

typedef struct eos_coexistence {
    eos_phases_found found;
    double T;
    double density[2];                         /* of the vapour and the liquid */
    double fitted[EOS_DETAIL_SATURATED_COUNT]; /* as a piece of the curve holds them */
} eos_coexistence;

typedef struct eos_isotherm {
    const eos_fluid_work *work;
    eos_detail_fluid_place place;
    const double *rho; /* the positive nodes */
    size_t count;
    double *P, *a;  /* at those, once they have been asked for */
    size_t a_count; /* how many of a are known */
    double densest; /* a loop that begins above this is not that of boiling */
} eos_isotherm;

/* The block must not grow until it is freed, which it must be after a failure too. */
eos_status eos_isotherm_begin(eos_isotherm *line, const eos_fluid_work *work);
void eos_isotherm_free(eos_isotherm *line);

eos_coexistence eos_coexistence_at(eos_isotherm *line, double T);

#endif
