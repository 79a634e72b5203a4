/* The shape of a question: what a program can fix at compile time, to pay for nothing else. */
#ifndef EOS_SHAPE_H
#define EOS_SHAPE_H

#include "detail/lane/platform.h"

/* What a plan needs beyond a linear, forward lookup of fields. INVERSE and CUBIC must match the
 * plan exactly. The others may be set without need, so add LOG and HOLES if your users choose the
 * table. The output quality and the consistent method need DERIVATIVES. eos_view_shape tells what a
 * view needs. */
#define EOS_USES_INVERSE (1U << 0)     /* a field is given in place of an axis */
#define EOS_USES_CUBIC (1U << 1)       /* the cubic method */
#define EOS_USES_NEAREST (1U << 2)     /* the nearest method, or an integer field */
#define EOS_USES_LOG (1U << 3)         /* an axis or field in log space */
#define EOS_USES_HOLES (1U << 4)       /* a field with holes */
#define EOS_USES_EXTRAPOLATE (1U << 5) /* that policy, on any side */
#define EOS_USES_DERIVATIVES (1U << 6) /* derivatives or derived quantities */
#define EOS_USES_BOUNDS (1U << 7)      /* min() or max() */
#define EOS_USES_FLOAT (1U << 8)       /* float storage */
#define EOS_USES_PAIR (1U << 12)       /* two fields are given, or the derived h */
#define EOS_USES_FORMULA (1U << 16)    /* a formula in place of a table */

typedef struct eos_shape {
    uint32_t rank;    /* of the table */
    uint32_t outputs; /* their number */
    uint32_t uses;    /* EOS_USES_ bits */
} eos_shape;

#endif
