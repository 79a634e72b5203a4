/* Per-point flags: what is doubtful about a result. Zero means nothing is. A flagged point fails a
 * batch call only under the policy `error`, and EOS_FLAG_ERROR then tells which points did. */
#ifndef EOS_FLAGS_H
#define EOS_FLAGS_H

/* The point lies outside the table in the k-th name of `given`, counted from 0. A given field whose
 * value the table does not reach gets EOS_FLAG_NO_ROOT instead. */
#define EOS_FLAG_BELOW(k) (1U << (2 * (k)))
#define EOS_FLAG_ABOVE(k) (2U << (2 * (k)))

#define EOS_FLAG_BAD_INPUT (1U << 8)         /* an input is NaN; so is every output */
#define EOS_FLAG_HOLE (1U << 9)              /* an output is NaN because the table lacks a node */
#define EOS_FLAG_MULTIPLE_ROOTS (1U << 10)   /* the option `root` chose among several */
#define EOS_FLAG_NO_ROOT (1U << 11)          /* the table does not reach the given value */
#define EOS_FLAG_UNSTABLE (1U << 12)         /* a sound speed is not positive, or is infinite */
#define EOS_FLAG_UNKNOWN_MATERIAL (1U << 13) /* the plan has no such id; every output is NaN */
#define EOS_FLAG_ERROR (1U << 14)            /* outside or no root, where the policy is `error` */
#define EOS_FLAG_WRONG_VIEW (1U << 15)   /* an inline call was given a view that does not fit it */
#define EOS_FLAG_SUPERLUMINAL (1U << 16) /* a sound speed is above that of light */
#define EOS_FLAG_FLOORED (1U << 17)      /* the option `floor` raised an output */

#endif
