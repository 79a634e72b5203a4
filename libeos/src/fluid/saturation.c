/* The pieces of the saturation curve; see detail/model/two_phase.h.
 *
 * The two phases are smooth in T until either enters another cell of the table. So the curve is cut
 * there, and each part is halved until a polynomial fits it to rounding. */
#include "coexistence.h"

#include "error.h"
#include "illinois.h"

#include <eos/detail/model/two_phase.h>

#include <math.h>
#include <stdlib.h>

enum { TERMS = EOS_DETAIL_PIECE_TERMS, FITTED = EOS_DETAIL_SATURATED_COUNT };

/* Beside the critical point, at a jump and on noisy data no polynomial fits. So each halving
 * doubles the error that is allowed, as does each that passes the share of a row of the table.
 * After the last, a piece is straight. */
enum { MOST_HALVINGS = 16, ROW_HALVINGS = 48, MOST_CUTS = 48 };
#define FIT_ERROR 1e-13
#define MOST_ERROR 1e-4

/* The most that the phases' densities may differ by where the curve ends. */
#define WIDEST_END 10

typedef struct fit {
    eos_isotherm line;
    eos_block pieces, knots, logs;
    int halvings, cuts; /* in this row */
} fit;

static size_t piece_count(const fit *f) {
    return f->pieces.size / sizeof(eos_detail_piece);
}

static eos_status add_knot(fit *f, const eos_coexistence *at) {
    uint64_t unused;
    EOS_TRY(eos_block_append(&f->knots, &at->T, sizeof(double), 1, &unused));
    return eos_block_append(&f->logs, &at->fitted[EOS_DETAIL_SATURATED_P], sizeof(double), 1,
                            &unused);
}

/* The polynomial through these points, by Newton's divided differences. */
static void interpolate(const double *t, const eos_coexistence *at, size_t count, size_t which,
                        double *terms) {
    double differences[TERMS];
    for (size_t k = 0; k < count; k++)
        differences[k] = at[k].fitted[which] - at[0].fitted[which];
    for (size_t order = 1; order < count; order++)
        for (size_t k = count - 1; k >= order; k--)
            differences[k] = (differences[k] - differences[k - 1]) / (t[k] - t[k - order]);
    for (size_t power = 0; power < TERMS; power++)
        terms[power] = 0;
    for (size_t k = count; k-- > 0;) {
        for (size_t power = TERMS - 1; power > 0; power--)
            terms[power] = terms[power - 1] - t[k] * terms[power];
        terms[0] = differences[k] - t[k] * terms[0];
    }
    terms[0] += at[0].fitted[which];
}

static double weight_of(const eos_detail_piece *piece, double T) {
    return (T - piece->middle) * piece->per_half;
}

static void make_piece(eos_detail_piece *piece, const eos_coexistence *at, size_t count) {
    double t[TERMS];
    piece->middle = (at[0].T + at[count - 1].T) / 2;
    piece->per_half = 2 / (at[count - 1].T - at[0].T);
    for (size_t k = 0; k < count; k++)
        t[k] = weight_of(piece, at[k].T);
    for (size_t which = 0; which < FITTED; which++)
        interpolate(t, at, count, which, piece->terms[which]);
}

static bool fits(const eos_detail_piece *piece, const eos_coexistence *at, double error) {
    const eos_detail_context c = {.lean = 0};
    bool is_close = at->found == EOS_TWO_PHASES;
    for (size_t which = 0; is_close && which < FITTED; which++) {
        const double y = at->fitted[which];
        const double size = which <= EOS_DETAIL_VAPOUR_VOLUME ? fmax(1, fabs(y) / 16)
                            : which == EOS_DETAIL_LIQUID_VOLUME
                                ? y
                                : fabs(y) + fabs(at->fitted[which % 2 ? which + 1 : which - 1]);
        double slope;
        const double fitted =
            eos_detail_piece_polynomial(&c, eos_detail_record_of(&piece->middle, 0, 0),
                                        (uint32_t)which, weight_of(piece, at->T), &slope);
        is_close = !isgreater(fabs(fitted - y), error * size);
    }
    return is_close;
}

/* Through Chebyshev's extrema, with a check where it can err most. */
static bool try_piece(fit *f, const eos_coexistence *a, const eos_coexistence *middle,
                      const eos_coexistence *b, double error, eos_detail_piece *piece) {
    eos_coexistence at[TERMS] = {[0] = *a, [TERMS - 1] = *b};
    const double half = (b->T - a->T) / 2;
    for (size_t k = 1; k + 1 < TERMS; k++) {
        at[k] =
            eos_coexistence_at(&f->line, middle->T - half * cos(M_PI * (double)k / (TERMS - 1)));
        if (at[k].found != EOS_TWO_PHASES)
            return false;
    }
    make_piece(piece, at, TERMS);
    if (!fits(piece, middle, error))
        return false;
    const eos_coexistence aside = eos_coexistence_at(&f->line, middle->T + 0.78 * half);
    return fits(piece, &aside, error);
}

/* Finds, by false position, where a phase passes a node that it lies on both sides of. */
static bool find_crossing(fit *f, eos_coexistence a, eos_coexistence b, eos_coexistence *at) {
    const double *rho = f->line.rho, T_low = a.T, T_high = b.T;
    for (size_t phase = 0; phase < 2; phase++) {
        const double low = fmin(a.density[phase], b.density[phase]) * (1 + 1e-11),
                     high = fmax(a.density[phase], b.density[phase]) * (1 - 1e-11);
        const uint32_t count = (uint32_t)f->line.count;
        const size_t first = eos_detail_find_interval(rho, count, low) + (rho[0] <= low),
                     last = eos_detail_find_interval(rho, count, high);
        if (first > last || rho[last] > high)
            continue;
        const double node = rho[(first + last) / 2];
        eos_illinois bracket = {{log(a.density[phase] / node), log(b.density[phase] / node)}, -1};
        const double *misses = bracket.residual;
        for (int turn = 0; turn < 40; turn++) {
            *at = eos_coexistence_at(&f->line,
                                     a.T + (b.T - a.T) * misses[0] / (misses[0] - misses[1]));
            if (at->found != EOS_TWO_PHASES)
                return false;
            const double miss = log(at->density[phase] / node);
            if (fabs(miss) < 1e-14 || at->T <= a.T || at->T >= b.T)
                break;
            const int side = (miss > 0) != (misses[0] > 0);
            *(side ? &b : &a) = *at;
            eos_illinois_move(&bracket, side, miss);
        }
        const double margin = 1e-9 * (T_high - f->line.work->fluid->absolute_zero);
        return at->T > T_low + margin && at->T < T_high - margin;
    }
    return false;
}

static eos_status fit_between(fit *f, const eos_coexistence *a, const eos_coexistence *b,
                              int halvings, int cuts) {
    eos_coexistence middle;
    if (cuts < MOST_CUTS && f->cuts < 2 * (int)f->line.count && find_crossing(f, *a, *b, &middle)) {
        f->cuts++;
        EOS_TRY(fit_between(f, a, &middle, halvings, cuts + 1));
        return fit_between(f, &middle, b, halvings, cuts + 1);
    }
    eos_detail_piece piece;
    const int excess = f->halvings > ROW_HALVINGS ? f->halvings - ROW_HALVINGS : 0;
    const double error = fmin(ldexp(FIT_ERROR, halvings + excess), MOST_ERROR);
    middle = eos_coexistence_at(&f->line, (a->T + b->T) / 2);
    const bool can_halve = middle.found == EOS_TWO_PHASES &&
                           b->T - a->T > 1e-9 * (b->T - f->line.work->fluid->absolute_zero);
    if (!can_halve || !try_piece(f, a, &middle, b, error, &piece)) {
        if (can_halve && halvings < (excess < ROW_HALVINGS ? MOST_HALVINGS : MOST_HALVINGS / 4)) {
            f->halvings++;
            EOS_TRY(fit_between(f, a, &middle, halvings + 1, MOST_CUTS));
            return fit_between(f, &middle, b, halvings + 1, MOST_CUTS);
        }
        make_piece(&piece, (eos_coexistence[]){*a, *b}, 2);
    }
    uint64_t unused;
    EOS_TRY(eos_block_append(&f->pieces, &piece, sizeof piece, 1, &unused));
    return add_knot(f, b);
}

/* The next temperature at which the table, or its own curve, has a row; infinity past the last. */
static double next_row(const eos_fluid_work *work, double T) {
    const eos_variable *axis = work->axes[0];
    const size_t node = eos_detail_find_interval(axis->values, (uint32_t)axis->count, T) + 1;
    if (node == axis->count)
        return INFINITY;
    const eos_note_rows *curve = work->single_phase ? &work->single_phase->curve : NULL;
    const double margin = 1e-9 * (T - work->fluid->absolute_zero);
    for (size_t i = 0; curve && !work->fluid->free_energy && i < curve->count; i++) {
        const double row = curve->values[i * EOS_CURVE_COLUMNS + EOS_CURVE_T];
        if (row > T + margin && row < axis->values[node] - margin)
            return row;
    }
    return axis->values[node];
}

/* The last two phases before a temperature at which there is only one. */
static eos_coexistence find_end(fit *f, eos_coexistence last, double above) {
    for (int turn = 0; turn < 30; turn++) {
        const eos_coexistence middle = eos_coexistence_at(&f->line, (last.T + above) / 2);
        if (middle.found == EOS_TWO_PHASES)
            last = middle;
        else
            above = middle.T;
    }
    return last;
}

static eos_status refuse(const eos_fluid_work *work, const eos_coexistence *at) {
    const bool has_curve = work->single_phase && work->single_phase->curve.count > 0;
    const char *cause =
        at->found == EOS_NO_LIQUID ? "the table has no liquid at the vapour's pressure"
        : at->found == EOS_TWO_PHASES
            ? "the loops end before a critical point, as in a table that is already in "
              "equilibrium"
        : has_curve ? "the table does not have two phases at its curve's pressure"
                    : "the isotherm has no loop, and the table stores no curve";
    return EOS_FAIL(EOS_ERROR_QUESTION, "finds no saturation curve: at %s = %s, %s",
                    work->axes[0]->name, eos_number_text(at->T).text, cause);
}

static eos_status trace(fit *f, const eos_fluid_work *work) {
    EOS_TRY(eos_isotherm_begin(&f->line, work));
    eos_coexistence last = eos_coexistence_at(&f->line, work->axes[0]->values[0]);
    if (last.found != EOS_TWO_PHASES)
        return refuse(work, &last);
    f->line.densest = last.density[1];
    EOS_TRY(add_knot(f, &last));
    for (bool goes_on = true; goes_on && isfinite(next_row(work, last.T));) {
        eos_coexistence next = eos_coexistence_at(&f->line, next_row(work, last.T));
        if (next.found == EOS_NO_LIQUID)
            return refuse(work, &next);
        goes_on = next.found == EOS_TWO_PHASES;
        if (!goes_on)
            next = find_end(f, last, next.T);
        if (!goes_on &&
            (next.T < work->axes[0]->values[1] || next.density[1] > WIDEST_END * next.density[0]))
            return refuse(work, &next);
        f->halvings = f->cuts = 0;
        if (next.T > last.T)
            EOS_TRY(fit_between(f, &last, &next, 0, 0));
        last = next;
    }
    /* A curve that outlasts the table holds on its last isotherm too. */
    work->fluid->critical_T =
        isfinite(next_row(work, last.T)) ? last.T : nextafter(last.T, INFINITY);
    return piece_count(f) > 0 ? EOS_SUCCESS : refuse(work, &last);
}

/* Bounds a polynomial by the sizes of its terms. sign is 1 for the greatest value. */
static double bound(const double *terms, double sign) {
    double reach = 1e-12 * (1e-3 + fabs(terms[0]));
    for (size_t power = 1; power < TERMS; power++)
        reach += fabs(terms[power]);
    return terms[0] + sign * reach;
}

static eos_status store_spans(const fit *f, const eos_fluid_work *work) {
    const eos_variable *T = work->axes[0];
    EOS_TRY(eos_block_reserve(work->block, 2 * T->count * sizeof(double), EOS_BLOCK_ALIGNMENT,
                              &work->fluid->spans));
    double(*spans)[2] = (double(*)[2])(work->block->bytes + work->fluid->spans);
    for (size_t row = 0; row < T->count; row++)
        spans[row][0] = INFINITY, spans[row][1] = 0;
    for (size_t k = 0; k < piece_count(f); k++) {
        const eos_detail_piece *piece = (const eos_detail_piece *)f->pieces.bytes + k;
        double *span =
            spans[eos_detail_find_interval(T->values, (uint32_t)T->count - 1, piece->middle)];
        span[0] = fmin(span[0], exp(-bound(piece->terms[EOS_DETAIL_VAPOUR_VOLUME], 1)));
        span[1] =
            fmax(span[1], 1 / fmax(bound(piece->terms[EOS_DETAIL_LIQUID_VOLUME], -1), 1e-300));
    }
    spans[T->count - 1][0] = spans[T->count - 2][0],
                     spans[T->count - 1][1] = spans[T->count - 2][1];
    return EOS_SUCCESS;
}

static eos_status store(const fit *f, const eos_fluid_work *work) {
    uint64_t unused;
    EOS_TRY(store_spans(f, work));
    work->fluid->piece_count = (uint32_t)piece_count(f);
    EOS_TRY(eos_block_append(work->block, f->pieces.bytes, f->pieces.size, EOS_BLOCK_ALIGNMENT,
                             &work->fluid->pieces));
    EOS_TRY(eos_block_append(work->block, f->knots.bytes, f->knots.size, sizeof(double),
                             &work->fluid->knots));
    return eos_block_append(work->block, f->logs.bytes, f->logs.size, sizeof(double), &unused);
}

eos_status eos_fluid_add_saturation(const eos_fluid_work *work) {
    fit f = {.pieces = {NULL, 0}};
    eos_status status = trace(&f, work);
    if (status == EOS_SUCCESS)
        status = store(&f, work);
    eos_isotherm_free(&f.line);
    free(f.pieces.bytes);
    free(f.knots.bytes);
    free(f.logs.bytes);
    return status;
}
