/* The liquid and the vapour that coexist on one isotherm.
 *
 * The pressure is that of the table's own curve, or else the one at which both phases have the same
 * Gibbs energy, which is Maxwell's rule of equal areas. The consistent method always takes the
 * second, so that its mixtures obey the same laws. The densities are the outermost at which the
 * surface has that pressure. */
#include "coexistence.h"

#include "error.h"

#include <eos/detail/model/fluid_point.h>
#include <eos/detail/solve/newton.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* The vapour over a cold solid is held at this part of the table's least density. */
#define THINNEST 1e-100

/* A smaller fall of P, as a part of it, may come from the table's printing and is no loop. */
#define LEAST_LOOP 1e-6

/* Phases whose densities are closer are taken as one. */
#define LEAST_GAP 1e-4

/* Nodes outside a stored curve from which its ends are looked for. */
enum { MARGIN = 3 };

eos_status eos_isotherm_begin(eos_isotherm *line, const eos_fluid_work *work) {
    const size_t vacuum = work->axes[1]->values[0] <= 0, count = work->axes[1]->count - vacuum;
    *line = (eos_isotherm){.work = work,
                           .place = eos_fluid_place(work),
                           .rho = work->axes[1]->values + vacuum,
                           .count = count,
                           .P = malloc(2 * count * sizeof(double)),
                           .densest = INFINITY};
    if (!line->P)
        return EOS_FAIL_MEMORY("the saturation curve");
    line->a = line->P + count;
    return EOS_SUCCESS;
}

void eos_isotherm_free(eos_isotherm *line) {
    free(line->P);
}

static const eos_detail_fluid_place *state_at(eos_isotherm *line, double rho) {
    line->place.x[EOS_DETAIL_ALONG_RHO] = rho;
    eos_detail_single_phase_at(&line->place, 0);
    return &line->place;
}

static double node_P(eos_isotherm *line, size_t i) {
    if (isinf(line->P[i]))
        line->P[i] = state_at(line, line->rho[i])->own[EOS_DETAIL_FLUID_P].value;
    return line->P[i];
}

/* The density between nodes i and i + 1 at which the pressure rises through P. */
static double cross(eos_isotherm *line, size_t i, double P) {
    const double low = line->rho[i], high = line->rho[i + 1];
    double rho =
        low + (high - low) * (P - node_P(line, i)) / (node_P(line, i + 1) - node_P(line, i));
    eos_detail_newton bracket;
    eos_detail_newton_begin(&bracket, low, high);
    for (;;) {
        const eos_detail_local at = state_at(line, rho)->own[EOS_DETAIL_FLUID_P];
        const double next = eos_detail_newton_guess(rho, at.value - P, at.slope[1]);
        if (isgreater(at.slope[1], 0) && fabs(next - rho) <= 4 * DBL_EPSILON * rho)
            return next;
        if (!eos_detail_newton_step(&bracket, &rho, at.value - P, next))
            return rho;
    }
}

/* The integral of P / rho^2, by Gauss's rule in ln rho. */
static double work_between(eos_isotherm *line, double from, double to) {
    const double half = log(to / from) / 2, middle = sqrt(from * to), side = exp(half * sqrt(0.6));
    const double at[] = {middle / side, middle, middle * side}, weights[] = {5, 8, 5};
    double sum = 0;
    for (size_t k = 0; k < 3; k++)
        sum += weights[k] * state_at(line, at[k])->own[EOS_DETAIL_FLUID_P].value / at[k];
    return sum * half / 9;
}

/* The Helmholtz energy, in the units of P / rho, at a density that is not below node i. */
static double free_energy(eos_isotherm *line, size_t i, double rho) {
    const eos_detail_fluid *f = line->work->fluid;
    if (f->free_energy) {
        const eos_detail_source a = {EOS_DETAIL_FLUID_VARIABLE, EOS_DETAIL_FLUID_A,
                                     f->per_pressure_scale};
        return eos_detail_fluid_variable(state_at(line, rho), &a).value;
    }
    for (size_t *k = &line->a_count; *k <= i; ++*k)
        line->a[*k] =
            *k ? line->a[*k - 1] + work_between(line, line->rho[*k - 1], line->rho[*k]) : 0;
    return line->a[i] + work_between(line, line->rho[i], rho);
}

/* Below the table, the vapour is an ideal gas. */
static double thin_P(eos_isotherm *line) {
    const double scale = fabs(node_P(line, line->count - 1)) / line->rho[line->count - 1];
    const double warmth =
        1 + eos_detail_absolute_T(&line->place) /
                (line->work->axes[0]->values[1] - line->work->fluid->absolute_zero);
    return fmax(node_P(line, 0), 1e-30 * warmth * line->rho[0] * (scale > 0 ? scale : 1));
}

/* Where the search for each phase begins, and which phase a lone root belongs to. */
typedef struct search {
    size_t vapour_from, liquid_from;
    double parting;
    double ln_P, high; /* a first trial, and the most that it can be */
} search;

typedef struct roots {
    eos_phases_found found;
    size_t cells[2];
    double density[2];
} roots;

static roots find_roots(eos_isotherm *line, const search *s, double P) {
    /* Over a cold solid, even the least density of the table may be under tension. */
    const bool is_thin = P <= thin_P(line) || islessequal(node_P(line, 0), 0);
    size_t i = is_thin ? 0 : s->vapour_from, j = s->liquid_from;
    while (i > 0 && !isless(node_P(line, i), P))
        i--;
    while (!is_thin && i < line->count && isless(node_P(line, i), P))
        i++;
    while (j + 1 < line->count && islessequal(node_P(line, j), P))
        j++;
    if (!isgreater(node_P(line, j), P))
        return (roots){EOS_NO_LIQUID, {0, 0}, {0, 0}};
    while (j > 0 && isgreater(node_P(line, j - 1), P))
        j--;
    if (j <= i)
        return (roots){EOS_ONE_PHASE, {0, 0}, {line->rho[j], line->rho[j]}};
    if (isnan(node_P(line, i)) || isnan(node_P(line, j - 1)))
        return (roots){EOS_NO_LIQUID, {0, 0}, {0, 0}};
    return (roots){EOS_TWO_PHASES,
                   {i - (i > 0), j - 1},
                   {i > 0 ? cross(line, i - 1, P) : line->rho[0] * fmin(P / thin_P(line), 1),
                    cross(line, j - 1, P)}};
}

/* The vapour's Gibbs energy less the liquid's, which rises with P. */
static double excess(eos_isotherm *line, const roots *r, double P) {
    const double vapour = r->density[0], liquid = r->density[1], thinnest = line->rho[0];
    const double a = vapour < thinnest ? free_energy(line, 0, thinnest) +
                                             thin_P(line) / thinnest * log(vapour / thinnest)
                                       : free_energy(line, r->cells[0], vapour);
    return (a - free_energy(line, r->cells[1], liquid)) + P * (1 / vapour - 1 / liquid);
}

/* Newton's method in ln P, in which an ideal vapour's Gibbs energy is linear. */
static roots balance(eos_isotherm *line, search *s, double least) {
    double low = -INFINITY;
    for (int turn = 0;; turn++) {
        const double P = exp(s->ln_P);
        const roots r = find_roots(line, s, P);
        if (r.found == EOS_NO_LIQUID)
            return r;
        const double step = r.found == EOS_TWO_PHASES
                                ? -excess(line, &r, P) / (P / r.density[0] - P / r.density[1])
                            : r.density[0] <= s->parting ? INFINITY
                                                         : -INFINITY;
        if (isnan(step))
            return (roots){EOS_NO_LIQUID, {0, 0}, {0, 0}};
        const double rounding = 16 * DBL_EPSILON * fmax(fabs(s->ln_P), 1) * (1 + turn * turn);
        *(step > 0 ? &low : &s->high) = s->ln_P;
        if (fabs(step) <= rounding || s->high - low <= rounding || s->high <= least || turn == 60)
            return r;
        const double next = s->ln_P + step;
        s->ln_P = fmax(next > low && next < s->high ? next
                       : isinf(low)                 ? s->high - ldexp(1, turn - 8)
                                                    : (low + s->high) / 2,
                       least);
    }
}

static bool begin_at_curve(eos_isotherm *line, search *s) {
    double vapour, liquid;
    if (!eos_curve_at(&line->work->single_phase->curve, line->work->fluid->absolute_zero,
                      line->place.x[0], &s->ln_P, &vapour, &liquid))
        return false;
    const size_t i = eos_detail_find_interval(line->rho, (uint32_t)line->count, vapour),
                 j = eos_detail_find_interval(line->rho, (uint32_t)line->count, liquid) + MARGIN;
    s->vapour_from = i < MARGIN ? 0 : i - MARGIN;
    s->liquid_from = j < line->count ? j : line->count - 1;
    s->parting = (vapour + liquid) / 2;
    s->high = s->ln_P + 1 + fabs(log(vapour / liquid));
    return true;
}

/* The loop of boiling is the first, and the deepest. A peak beyond it is one of melting. */
static bool begin_at_loop(eos_isotherm *line, search *s) {
    size_t peak = 0, fall = 0;
    for (; fall < line->count &&
           isgreater(node_P(line, fall), fmax(0, node_P(line, peak) * (1 - LEAST_LOOP)));
         fall++)
        peak = node_P(line, fall) > node_P(line, peak) ? fall : peak;
    if (fall == line->count || isnan(node_P(line, fall)) || line->rho[peak] >= line->densest)
        return false;
    size_t lowest = fall;
    for (size_t i = fall; i < line->count && !isnan(node_P(line, i)); i++)
        lowest = node_P(line, i) < node_P(line, lowest) ? i : lowest;
    double highest = thin_P(line);
    for (size_t i = 0; i < lowest; i++)
        highest = fmax(highest, node_P(line, i));
    *s = (search){
        .liquid_from = line->count - 1, .parting = line->rho[lowest], .high = log(highest)};
    while (isnan(node_P(line, s->liquid_from)))
        s->liquid_from--;
    s->ln_P = s->high - 1e-9;
    return true;
}

static void describe_phase(eos_isotherm *line, double rho, double *e, double *s) {
    const eos_detail_fluid *f = line->work->fluid;
    const bool is_beyond = rho < line->work->axes[1]->values[0];
    const eos_detail_fluid_place *at = state_at(line, is_beyond ? line->rho[0] : rho);
    *e = at->own[EOS_DETAIL_FLUID_E].value;
    *s = line->work->s ? at->own[EOS_DETAIL_FLUID_S].value : 0;
    if (is_beyond && eos_detail_absolute_T(at) > 0)
        *s -= at->own[EOS_DETAIL_FLUID_P].value * f->pressure_scale /
              (line->rho[0] * eos_detail_absolute_T(at)) * log(rho / line->rho[0]) *
              f->per_entropy_scale;
}

eos_coexistence eos_coexistence_at(eos_isotherm *line, double T) {
    const eos_fluid_work *work = line->work;
    const bool has_curve = work->single_phase && work->single_phase->curve.count > 0;
    eos_coexistence c = {.found = EOS_ONE_PHASE, .T = T};
    line->place.x[EOS_DETAIL_ALONG_T] = T;
    line->a_count = 0;
    for (size_t i = 0; i < line->count; i++)
        line->P[i] = INFINITY;
    search s;
    if (!(has_curve ? begin_at_curve(line, &s) : begin_at_loop(line, &s)))
        return c;

    const double least = log(thin_P(line) * THINNEST);
    s.ln_P = fmax(s.ln_P, least);
    const roots r = !has_curve || work->fluid->free_energy ? balance(line, &s, least)
                                                           : find_roots(line, &s, exp(s.ln_P));
    c.found = r.found;
    if (r.found == EOS_TWO_PHASES && r.density[1] < r.density[0] * (1 + LEAST_GAP))
        c.found = EOS_ONE_PHASE;
    if (c.found != EOS_TWO_PHASES)
        return c;

    c.density[0] = r.density[0], c.density[1] = r.density[1];
    c.fitted[EOS_DETAIL_SATURATED_P] = s.ln_P;
    c.fitted[EOS_DETAIL_VAPOUR_VOLUME] = -log(r.density[0]);
    c.fitted[EOS_DETAIL_LIQUID_VOLUME] = 1 / r.density[1];
    for (size_t phase = 0; phase < 2; phase++)
        describe_phase(line, r.density[phase], &c.fitted[EOS_DETAIL_VAPOUR_E + phase],
                       &c.fitted[EOS_DETAIL_VAPOUR_S + phase]);
    return c;
}
