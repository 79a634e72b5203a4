/* The isentrope through (rho0, 0) of us-up and of Tillotson's formula, which has no elementary
 * form. de = P / rho^2 drho is integrated by Runge and Kutta's rule, from one Chebyshev point of a
 * piece to the next. The fit is then compared with the integral at the piece's end. */
#include "formula.h"

#include "error.h"

#include <math.h>

enum { TERMS = EOS_DETAIL_FIT_TERMS, STEPS = 12 };
#define TOLERANCE 1e-10

/* de/dv. For us-up, v = 1 + stretch * up / c0; for Tillotson's formula, v = rho / rho0. */
static double slope(const eos_detail_formula *f, double v, double e) {
    if (f->family == EOS_DETAIL_TILLOTSON) {
        eos_detail_formula_point p = {.rho = v * f->rho0, .e = e};
        eos_detail_tillotson_condensed(f, &p);
        return p.P / (p.rho * v);
    }
    const double stretch = eos_detail_us_up_stretch(f), up = (v - 1) / stretch, Us = 1 + f->s * up;
    const double P = f->c0_squared * up * Us + f->gruneisen * (e - f->c0_squared * up * up / 2);
    return P / (Us * Us * stretch);
}

static double integrate(const eos_detail_formula *f, double from, double to, double e) {
    const double h = (to - from) / STEPS;
    for (int i = 0; i < STEPS; i++) {
        const double v = from + i * h, k1 = slope(f, v, e);
        const double k2 = slope(f, v + h / 2, e + h / 2 * k1);
        const double k3 = slope(f, v + h / 2, e + h / 2 * k2);
        e += h / 6 * (k1 + 2 * k2 + 2 * k3 + slope(f, v + h, e + h * k3));
    }
    return e;
}

static double last_v(const eos_detail_formula *f) {
    if (f->family == EOS_DETAIL_TILLOTSON)
        return f->rho_high / f->rho0;
    const double x = 1 - f->rho0 / f->rho_high;
    return 1 + eos_detail_us_up_stretch(f) * x / (1 - f->s * x);
}

/* Moves *e from the piece's start to its end, and returns the size of e in it. */
static double fit_piece(const eos_detail_formula *f, double start, double end, double *e,
                        double *terms) {
    double v = start, size = 0;
    for (int j = TERMS - 1; j >= 0; j--) {
        const double angle = M_PI * (j + 0.5) / TERMS;
        const double next = (start + end) / 2 + (end - start) / 2 * cos(angle);
        *e = integrate(f, v, next, *e);
        v = next;
        size = fmax(size, fabs(*e));
        for (int k = 0; k < TERMS; k++)
            terms[k] += (k ? 2.0 : 1.0) / TERMS * *e / ((v - 1) * (v - 1)) * cos(k * angle);
    }
    *e = integrate(f, v, end, *e);
    return size;
}

eos_status eos_formula_fit(eos_formula *formula) {
    eos_detail_formula *f = &formula->constants;
    if (f->family != EOS_DETAIL_US_UP && f->family != EOS_DETAIL_TILLOTSON)
        return EOS_SUCCESS;
    const double last = last_v(f);
    double start = 1, e = 0;
    while (start <= last) {
        const double end =
            eos_lane_from_bits(eos_lane_to_bits(start) + ((uint64_t)1 << EOS_DETAIL_FIT_SHIFT));
        eos_detail_fit_piece *piece = &formula->isentrope[f->pieces++];
        const double size = fit_piece(f, start, end, &e, piece->terms);
        for (int k = 0; k < TERMS; k++)
            piece->ceiling += fabs(piece->terms[k]) * (1 + TOLERANCE);
        if (!(fabs(eos_detail_fitted_energy(f, end) - e) <= TOLERANCE * size) ||
            f->pieces == EOS_DETAIL_FIT_MOST_PIECES)
            return EOS_FAIL(EOS_ERROR_ARGUMENT,
                            "the isentrope bends too sharply to be fitted; check the parameters %s",
                            f->family == EOS_DETAIL_US_UP ? "gruneisen and s"
                                                          : "a, b and e0, which is in J/kg");
        start = end;
    }
    return EOS_SUCCESS;
}
