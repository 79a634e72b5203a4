/* False position with the Illinois rule, for a root whose function has no slopes to offer: M.
 * Dowell and P. Jarratt, BIT 11, 168 (1971).
 *
 * The caller tries the point at the share residual[0] / (residual[0] - residual[1]) of its bracket.
 * An end that is kept twice running has its residual halved, so both ends close in on the root. */
#ifndef EOS_SRC_ILLINOIS_H
#define EOS_SRC_ILLINOIS_H

typedef struct eos_illinois {
    double residual[2];
    int kept; /* the end that the last step left in place; at first -1 */
} eos_illinois;

/* The trial has taken the place of this end, 0 or 1. */
static inline void eos_illinois_move(eos_illinois *bracket, int end, double residual) {
    bracket->residual[end] = residual;
    bracket->residual[!end] /= bracket->kept == !end ? 2 : 1;
    bracket->kept = !end;
}

#endif
