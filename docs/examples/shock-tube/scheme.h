/* Godunov's first-order method for the Euler equations, with the HLLC flux of Toro, Spruce and
 * Speares (1994). All that it knows of the fluid is (rho, e) -> P, cs. For host and device alike.
 */
#ifndef SCHEME_H
#define SCHEME_H

#include <eos/inline.h>

#include <math.h>

enum { MASS, MOMENTUM, ENERGY, CONSERVED };

typedef struct cell {
    double q[CONSERVED]; /* per volume */
    double pressure, sound;
} cell;

/* A constant, so the compiler keeps only the code for this kind of lookup. */
EOS_INLINE eos_shape scheme_shape(void) {
    const eos_shape shape = {2, 2, EOS_USES_INVERSE | EOS_USES_LOG};
    return shape;
}

EOS_INLINE double velocity(const cell *c) {
    return c->q[MOMENTUM] / c->q[MASS];
}

EOS_INLINE double internal_energy(const cell *c) {
    return c->q[ENERGY] / c->q[MASS] - 0.5 * velocity(c) * velocity(c);
}

/* Sets a cell's pressure and sound speed. Gives its fastest signal, or infinity if it is flagged,
 * so that one maximum over the cells yields both the time step and any trouble. */
EOS_INLINE double look_up(const eos_view *view, cell *c) {
    const double in[] = {c->q[MASS], internal_energy(c)};
    double out[2];
    const uint32_t flags = eos_view_eval_as(view, scheme_shape(), in, out);
    c->pressure = out[0];
    c->sound = out[1];
    return flags ? HUGE_VAL : fabs(velocity(c)) + c->sound;
}

/* What lies beyond a wall. */
EOS_INLINE cell mirror(cell c) {
    c.q[MOMENTUM] = -c.q[MOMENTUM];
    return c;
}

EOS_INLINE void flux(const cell *left, const cell *right, double f[CONSERVED]) {
    const double ul = velocity(left), ur = velocity(right);
    const double sl = fmin(ul - left->sound, ur - right->sound);
    const double sr = fmax(ul + left->sound, ur + right->sound);
    const double ml = left->q[MASS] * (sl - ul), mr = right->q[MASS] * (sr - ur);
    const double contact = (right->pressure - left->pressure + ml * ul - mr * ur) / (ml - mr);

    const cell *c = contact >= 0 ? left : right;
    const double u = velocity(c), s = contact >= 0 ? sl : sr;
    f[MASS] = c->q[MOMENTUM];
    f[MOMENTUM] = c->q[MOMENTUM] * u + c->pressure;
    f[ENERGY] = (c->q[ENERGY] + c->pressure) * u;
    if (sl >= 0 || sr <= 0)
        return;
    const double star_pressure = c->pressure + c->q[MASS] * (s - u) * (contact - u);
    const double work[CONSERVED] = {0, star_pressure, star_pressure * contact};
    for (int k = 0; k < CONSERVED; k++)
        f[k] = (contact * (s * c->q[k] - f[k]) + s * work[k]) / (s - contact);
}

/* A cell one step later; ratio is the step divided by its width. */
EOS_INLINE cell advance(cell left, cell c, cell right, double ratio) {
    double in[CONSERVED], out[CONSERVED];
    flux(&left, &c, in);
    flux(&c, &right, out);
    for (int k = 0; k < CONSERVED; k++)
        c.q[k] += ratio * (in[k] - out[k]);
    return c;
}

/* On a CPU: look_up for a row of cells. */
static inline double look_up_all(const eos_view *view, int count, cell *cells) {
    double fastest = 0;
    for (int i = 0; i < count; i++)
        fastest = fmax(fastest, look_up(view, &cells[i]));
    return fastest;
}

/* On a CPU: advances a row in place, given the cells just beyond its ends. */
static inline void advance_all(cell left, int count, cell *cells, cell right, double ratio) {
    for (int i = 0; i < count; i++) {
        const cell old = cells[i];
        cells[i] = advance(left, old, i + 1 < count ? cells[i + 1] : right, ratio);
        left = old;
    }
}

#endif
