/* The prepared data of a mixture. */
#ifndef EOS_DETAIL_MIXTURE_LAYOUT_H
#define EOS_DETAIL_MIXTURE_LAYOUT_H

#include "../grid/layout.h"

#define EOS_DETAIL_MOST_MIXED 16
#define EOS_DETAIL_MIX_MOST_P 1e100

/* A plan whose whole block lies inside the mixture's, and a copy of its grid. */
typedef struct eos_detail_inner_plan {
    uint64_t block; /* offset */
    eos_detail_grid grid;
} eos_detail_inner_plan;

/* The outputs of an ingredient's forward plan. Its inverse has the first three. */
#define EOS_DETAIL_INVERSE_OUTPUTS "rho,P,e"
#define EOS_DETAIL_FORWARD_OUTPUTS EOS_DETAIL_INVERSE_OUTPUTS ",dP/drho,dP/dT,de/drho,de/dT"
enum { EOS_DETAIL_INVERSE_OUTPUT_COUNT = 3, EOS_DETAIL_FORWARD_OUTPUT_COUNT = 7 };

typedef struct eos_detail_ingredient {
    double rho_low, rho_high, T_low, T_high;
    double P_low;                     /* below any pressure that it has */
    eos_detail_inner_plan alone;      /* the mixture's own question */
    eos_detail_inner_plan forward;    /* from rho and T */
    eos_detail_inner_plan inverse[2]; /* from P and T, to the lowest root and to the highest */
} eos_detail_ingredient;

enum { EOS_DETAIL_EQUILIBRIUM, EOS_DETAIL_PARTIAL_PRESSURE };

/* What a mixture's grid has in place of values. Its ingredients follow it. */
typedef struct eos_detail_mixture {
    uint32_t count, rule;
    uint32_t question;      /* EOS_DETAIL_FROM_RHO_E, _RHO_T or _P_T */
    uint32_t first;         /* which input is the first in that name */
    uint32_t policy;        /* the flags that the option `outside` adds to a cell with no answer */
    uint32_t high_root;     /* given P and T */
    uint32_t alone_outputs; /* rho, e, and the rest of the whole's that are asked for */
    uint32_t needs_slopes;  /* cs, gruneisen or cv is among them */
    double first_T;         /* where the search for T starts */
    double pressure_unit;   /* rho times e, in the units of P */
} eos_detail_mixture;

/* The kinds of a mixture's outputs: those of the whole, then those of material dirs[0]. Each has
 * in dirs[1] the output of an ingredient's plan `alone` that stands for it. */
enum {
    EOS_DETAIL_MIX_RHO,
    EOS_DETAIL_MIX_T,
    EOS_DETAIL_MIX_P,
    EOS_DETAIL_MIX_E,
    EOS_DETAIL_MIX_H,
    EOS_DETAIL_MIX_CS,
    EOS_DETAIL_MIX_GRUNEISEN,
    EOS_DETAIL_MIX_CV,
    EOS_DETAIL_MIX_OWN_RHO,
    EOS_DETAIL_MIX_OWN_E,
    EOS_DETAIL_MIX_OWN_VOLUME,
    EOS_DETAIL_MIX_KINDS
};

EOS_INLINE const eos_detail_ingredient *eos_detail_ingredients(const eos_detail_mixture *mixture) {
    return (const eos_detail_ingredient *)(const void *)(mixture + 1);
}

#endif
