/* A search for a variable's value along a line of a formula, on which another is held: an isochore,
 * an isotherm, an isentrope, or a line of fixed e. For P and h it is e = h - P / rho, with both as
 * they are given. So on each, a point follows from one coordinate in closed form.
 *
 * The line is walked from stop to stop, as a table's is from node to node, and each root is refined
 * as it is met. Where the line leaves the range of T, the walk keeps to the edge.
 *
 * Registers add up along a chain of calls in a user's kernel. So the search is a state that says
 * where to evaluate next, and one loop at the top calls the formula and the search in turn. */
#ifndef EOS_DETAIL_SOLVE_FORMULA_WALK_H
#define EOS_DETAIL_SOLVE_FORMULA_WALK_H

#include "../model/formula_variable.h"
#include "newton.h"

/* No given value counts for more than this, so that no step overflows. */
#define EOS_DETAIL_FORMULA_REACH 1e150

/* What the point that has just been evaluated is for. */
enum {
    EOS_DETAIL_LINE_LAST,      /* the answer */
    EOS_DETAIL_LINE_BY_ENERGY, /* the answer, if its T is in range */
    EOS_DETAIL_LINE_COLD,      /* T = 0, from which a closed form starts */
    EOS_DETAIL_LINE_FIRST,     /* the start of a walk */
    EOS_DETAIL_LINE_WALKING,
    EOS_DETAIL_LINE_TURNING, /* a bisection for where the variable turns back */
    EOS_DETAIL_LINE_REFINING
};

typedef struct eos_detail_formula_line {
    double held, target;
    uint32_t kind, key; /* the variables that have those values */
    uint32_t high_root, stage, samples;
    uint32_t count, count_on_edge;      /* of roots */
    uint32_t is_on_edge;                /* the point has left the line */
    double x, value, miss, slope;       /* where it was last sampled: T on an isochore, else rho */
    double from, from_miss, from_slope; /* the stop before */
    double stop;                        /* the next */
    double sign;                        /* 1 if the variable rises through the root in hand */
    double best, best_value; /* the chosen root and its T, or else the nearest approach */
    eos_detail_newton newton;
} eos_detail_formula_line;

EOS_INLINE int eos_detail_is_isochore(const eos_detail_formula_line *line) {
    return line->kind == EOS_DETAIL_MEMBER_RHO;
}

/* Whether it holds s, e or h, as when two fields are given, so that T changes along rho. */
EOS_INLINE int eos_detail_holds_field(const eos_detail_formula_line *line) {
    return line->kind > EOS_DETAIL_MEMBER_T;
}

/* The P in e = h - P / rho: the given one, unless a gas has no such tension. */
EOS_INLINE double eos_detail_line_pressure(const eos_detail_formula *f,
                                           const eos_detail_formula_line *line) {
    const double P = line->kind == EOS_DETAIL_MEMBER_H ? line->target / f->pressure_unit : 0;
    return f->family == EOS_DETAIL_GAS || f->family == EOS_DETAIL_JWL ? eos_lane_max(P, -f->P_inf)
                                                                      : P;
}

/* What a line that holds a field has at x: T on an isentrope, and otherwise e. */
EOS_OUTLINE EOS_DETAIL_PURE double eos_detail_line_height(const eos_detail_formula *f,
                                                          const eos_detail_formula_line *line) {
    if (line->kind == EOS_DETAIL_MEMBER_S)
        return eos_detail_isentrope_temperature(f, line->x, line->held);
    return eos_detail_clamp(line->held - eos_detail_line_pressure(f, line) / line->x,
                            -EOS_DETAIL_FORMULA_REACH, EOS_DETAIL_FORMULA_REACH);
}

/* Returns whether the point is outside. One that rounding has put below T = 0 is still on its line.
 */
EOS_OUTLINE int eos_detail_line_leaves(const eos_detail_formula *f, eos_detail_formula_line *line,
                                       const eos_detail_formula_point *p) {
    const double size = eos_detail_abs(line->held) + eos_detail_abs(p->e) + f->heat0 +
                        eos_detail_abs(eos_lane_product(p->rho, p->de_drho));
    line->is_on_edge = p->T > f->T_high || (line->kind == EOS_DETAIL_MEMBER_S
                                                ? p->T < EOS_DETAIL_TINY * f->T_entropy
                                                : p->T * f->cv < -64 * EOS_DETAIL_EPSILON * size);
    return p->T < 0 || p->T > f->T_high;
}

EOS_INLINE void eos_detail_evaluate_line(const eos_detail_formula *f, eos_detail_formula_line *line,
                                         eos_detail_formula_point *p) {
    if (!eos_detail_holds_field(line)) {
        eos_detail_formula_at(f, eos_detail_is_isochore(line) ? line->held : line->x,
                              line->stage == EOS_DETAIL_LINE_BY_ENERGY,
                              eos_detail_is_isochore(line) ? line->x : line->held, p);
        return;
    }
    const double height = eos_detail_line_height(f, line);
    eos_detail_formula_at(f, line->x, line->kind != EOS_DETAIL_MEMBER_S, height, p);
    if (eos_detail_line_leaves(f, line, p))
        eos_detail_formula_at(f, line->x, 0, p->T < 0 ? 0 : f->T_high, p);
}

EOS_INLINE int eos_detail_is_rounding(const eos_detail_formula_line *line, double change) {
    return eos_detail_abs(change) <= 4 * EOS_DETAIL_EPSILON * eos_detail_abs(line->target);
}

/* Sets the miss and its slope along the line. */
EOS_OUTLINE void eos_detail_sample_line(const eos_detail_formula *f, eos_detail_formula_line *line,
                                        const eos_detail_formula_point *p) {
    const eos_detail_formula_slopes slopes = eos_detail_formula_slopes_of(f, p, line->key);
    double rise = p->de_drho; /* of e; on an isentrope its sign is to hold on the edge too */
    if (line->kind == EOS_DETAIL_MEMBER_S)
        rise = p->P / (p->rho * p->rho);
    else if (eos_detail_holds_field(line) && !line->is_on_edge)
        rise = eos_detail_line_pressure(f, line) / (p->rho * p->rho);
    line->slope = eos_detail_is_isochore(line)
                      ? slopes.by_e * f->cv
                      : slopes.by_rho + eos_lane_product(slopes.by_e, rise);
    if (line->key >= EOS_DETAIL_FORMULA_A && !eos_detail_is_isochore(line)) /* those terms cancel */
        line->slope =
            (line->key == EOS_DETAIL_FORMULA_A ? p->P / p->rho
                                               : p->dP_drho + eos_lane_product(p->dP_de, rise)) /
            p->rho;
    line->value = eos_detail_formula_value(f, p, line->key);
    line->miss = line->value - line->target;
    /* Where a formula has become an ideal gas, h is level but for its rounding. */
    if (line->key == EOS_DETAIL_MEMBER_H && eos_detail_is_rounding(line, line->miss))
        line->miss = 0;
}

/* The nearer of `next` and a stop that lies after x. */
EOS_INLINE double eos_detail_nearer_stop(double x, double stop, double next) {
    return stop > x ? eos_lane_min(stop, next) : next;
}

/* Tillotson's lines have loops below rho0, and between the two energies of vaporisation. They have
 * kinks at those and at e = 0, and so a stop on each side, for its slope. */
EOS_INLINE double eos_detail_tillotson_stop(const eos_detail_formula *f,
                                            const eos_detail_formula_line *line, double x) {
    const int parts = 8;
    const int is_isochore = eos_detail_is_isochore(line);
    if ((is_isochore ? line->held : x) >= f->rho0)
        return is_isochore ? f->T_high : 2 * x;
    double next = is_isochore        ? f->T_high
                  : x < f->rho0 / 64 ? f->rho0 / 64
                                     : eos_lane_min(f->rho0, x * 1.125);
    EOS_KEEP_LOOP
    for (int k = -1; (is_isochore || line->kind == EOS_DETAIL_MEMBER_H) && k <= parts; k++) {
        const double e = k < 0 ? 0 : f->e_iv + eos_lane_product(k, (f->e_cv - f->e_iv) / parts);
        const double per = is_isochore ? f->cv : line->held - e;
        if (eos_detail_abs(per) < 1e-100)
            continue;
        const double at = (is_isochore ? e : eos_detail_line_pressure(f, line)) / per;
        next = eos_detail_nearer_stop(x, at * 1.000001, next);
        if (k <= 0 || k == parts)
            next = eos_detail_nearer_stop(x, at * 0.999999, next);
    }
    return next;
}

/* The stop after x, such that the variable turns at most once between them. At fixed e, P may fall
 * under strong compression before the line ends at T = 0. */
EOS_INLINE double eos_detail_formula_stop(const eos_detail_formula *f,
                                          const eos_detail_formula_line *line, double x) {
    double next = EOS_DETAIL_HUGE;
    if (f->family == EOS_DETAIL_TILLOTSON)
        next = eos_detail_tillotson_stop(f, line, x);
    else if (!eos_detail_is_isochore(line) && x < f->rho0)
        next = f->rho0;
    else if (eos_detail_holds_field(line) && line->kind != EOS_DETAIL_MEMBER_S &&
             !line->is_on_edge && x < 1024 * f->rho0)
        next = x * (f->family == EOS_DETAIL_US_UP ? 1.25 : 2);
    return eos_lane_min(next, eos_detail_is_isochore(line) ? f->T_high : f->rho_high);
}

EOS_INLINE void eos_detail_make_stop(eos_detail_formula_line *line) {
    line->from = line->x;
    line->from_miss = line->miss;
    line->from_slope = line->slope;
}

/* Takes note of the stretch from the stop before to x, and returns whether it has a root to refine.
 * Along an isotherm, P counts only where it rises. */
EOS_INLINE int eos_detail_pass_stretch(const eos_detail_formula *f, eos_detail_formula_line *line) {
    const int rises = line->from_miss <= 0 && line->miss > 0,
              falls = line->from_miss >= 0 && line->miss < 0,
              level = line->from_miss == 0 && line->miss == 0;
    const int must_rise = line->kind == EOS_DETAIL_MEMBER_T && line->key == EOS_DETAIL_MEMBER_P;
    const double low = level && line->high_root ? line->x : line->from;
    const double high = line->from_miss == 0 ? low : line->x;
    eos_detail_make_stop(line);
    if (!rises && (must_rise || !(falls || level)))
        return 0;
    eos_detail_newton_begin(&line->newton, low, high);
    line->sign = rises ? 1 : -1;
    line->x = !eos_detail_is_isochore(line) && high <= f->rho0 ? high : low;
    line->stage = EOS_DETAIL_LINE_REFINING;
    return 1;
}

/* By the variable's value, since a far target would round every miss to the same. */
EOS_INLINE void eos_detail_note_nearest(eos_detail_formula_line *line) {
    const double value = line->value, best = line->best_value;
    if (line->count + line->count_on_edge > 0)
        return;
    if (line->stage == EOS_DETAIL_LINE_FIRST ||
        ((value < line->target) == (best < line->target)
             ? (value < line->target ? value > best : value < best)
             : eos_detail_abs(line->miss) < eos_detail_abs(best - line->target))) {
        line->best = line->x;
        line->best_value = value;
    }
}

/* As on a table, roots are in the order of T, and then of rho. One on an edge is a last resort. */
EOS_INLINE void eos_detail_note_root(eos_detail_formula_line *line, double T) {
    const int is_better = line->is_on_edge   ? line->count == 0
                          : line->count == 0 ? 1
                                             : (T < line->best_value) != (line->high_root != 0);
    const int is_level =
        !eos_detail_is_isochore(line) && eos_detail_is_rounding(line, line->x * line->slope / 256);
    line->count += line->is_on_edge ? 0U : is_level ? 2U : 1U;
    line->count_on_edge += line->is_on_edge;
    if (is_better) {
        line->best = line->x;
        line->best_value = T;
    }
}

/* Whether the variable heads for the target at one stop and away from it at the next, on one side.
 */
EOS_INLINE int eos_detail_turns_back(const eos_detail_formula_line *line) {
    return line->miss > 0 ? line->from_miss > 0 && line->from_slope < 0 && line->slope > 0
                          : line->from_miss < 0 && line->from_slope > 0 && line->slope < 0;
}

EOS_INLINE void eos_detail_begin_walk(const eos_detail_formula *f, eos_detail_formula_line *line) {
    line->x = eos_detail_is_isochore(line) ? 0 : f->rho_low;
    line->count = line->count_on_edge = line->samples = 0;
    line->from_miss = line->best_value = 0;
    line->stage = EOS_DETAIL_LINE_FIRST;
}

EOS_INLINE int eos_detail_refine_root(eos_detail_formula_line *line) {
    const double miss = line->sign * line->miss, slope = line->sign * line->slope;
    const double size = eos_lane_max(eos_detail_abs(line->target), eos_detail_abs(line->x * slope));
    return eos_detail_abs(miss) > 2 * EOS_DETAIL_EPSILON * size &&
           eos_detail_newton_step(&line->newton, &line->x, miss,
                                  eos_detail_newton_guess(line->x, miss, slope));
}

/* Returns whether x is a stop. If it is not, it has moved towards a turn. */
EOS_INLINE int eos_detail_reaches_stop(eos_detail_formula_line *line) {
    if (line->stage == EOS_DETAIL_LINE_WALKING && eos_detail_turns_back(line)) {
        eos_detail_newton_begin(&line->newton, line->from, line->x);
        line->stage = EOS_DETAIL_LINE_TURNING;
    }
    if (line->stage != EOS_DETAIL_LINE_TURNING)
        return 1;
    const int has_crossed = (line->miss > 0) != (line->from_miss > 0);
    const double heading = line->from_miss > 0 ? line->slope : -line->slope;
    line->slope = 0;
    return has_crossed || !eos_detail_newton_step(&line->newton, &line->x, heading, line->x);
}

/* One step of a walk, after a sample. Returns 0 at the chosen root, or else where the variable
 * comes nearest. */
EOS_OUTLINE int eos_detail_walk_formula(const eos_detail_formula *f, eos_detail_formula_line *line,
                                        const eos_detail_formula_point *p) {
    enum { MOST_SAMPLES = 8192 }; /* which only a forged block could reach */
    if (++line->samples == MOST_SAMPLES)
        return 0;
    if (line->stage == EOS_DETAIL_LINE_REFINING) {
        if (eos_detail_refine_root(line))
            return 1;
        eos_detail_note_root(line, p->T);
    } else {
        if (!eos_detail_reaches_stop(line))
            return 1;
        line->stop = eos_detail_formula_stop(f, line, line->x);
        if (line->stop <= line->x &&
            line->miss == 0) /* a stretch has its start, and the last its end too */
            line->miss = -line->from_miss;
        eos_detail_note_nearest(line);
        if (line->stage == EOS_DETAIL_LINE_FIRST)
            eos_detail_make_stop(line);
        else if (eos_detail_pass_stretch(f, line))
            return 1;
    }
    const int goes_on = line->stop > line->from, moves = goes_on || line->x != line->best;
    line->x = goes_on ? line->stop : line->best;
    line->stage = goes_on ? EOS_DETAIL_LINE_WALKING : EOS_DETAIL_LINE_LAST;
    return moves;
}

#endif
