/* From what is given to a point of a formula. The grid's axes hold only the outside policies: the
 * main one is that which is not given, or else T. What has no closed form is left to a walk.
 *
 * Two fields that only a T below 0 would have give the state at T = 0, flagged no-root. It keeps
 * the given P, or else h. */
#ifndef EOS_DETAIL_SOLVE_FORMULA_H
#define EOS_DETAIL_SOLVE_FORMULA_H

#include "../grid/locate.h"
#include "formula_walk.h"

/* A point of a formula, and the room to find it. */
typedef struct eos_detail_formula_place {
    eos_detail_formula_point point;
    eos_detail_formula_line line;
    uint32_t flags;
} eos_detail_formula_place;

/* Applies an outside policy. Only T can be extrapolated, below 0, and not in Tillotson's formula.
 */
EOS_INLINE double eos_detail_confine_formula(const eos_detail_axis *axis, double x,
                                             uint32_t *flags) {
    *flags |= x < axis->low ? axis->below : x > axis->high ? axis->above : 0;
    return eos_detail_clamp(x, axis->reach_low, axis->reach_high);
}

EOS_INLINE double eos_detail_formula_input(const eos_detail_grid *grid, const double *in, int dir,
                                           uint32_t *flags) {
    double x = in[grid->axes[dir].input];
    if ((grid->uses & EOS_DETAIL_STATES) && eos_lane_to_bits(x) << 1 == EOS_DETAIL_INFINITY << 1)
        x = eos_detail_nan_where(1, x);
    return eos_detail_clamp(eos_detail_admit(x, 1, flags), -EOS_DETAIL_FORMULA_REACH,
                            EOS_DETAIL_FORMULA_REACH);
}

/* The T at which an isochore has this value of P, s or h, from its point at T = 0. */
EOS_INLINE double eos_detail_formula_temperature(const eos_detail_formula *f, uint32_t key,
                                                 double value, const eos_detail_formula_point *p) {
    if (key == EOS_DETAIL_MEMBER_P)
        return (value / f->pressure_unit - p->P) / (p->dP_de * f->cv);
    if (key == EOS_DETAIL_MEMBER_H)
        return (value - eos_detail_formula_enthalpy(f, p)) / ((1 + p->dP_de / p->rho) * f->cv);
    return eos_detail_isentrope_temperature(f, p->rho, value);
}

/* a / b where both are positive, up to 1e150; otherwise 0. */
EOS_INLINE double eos_detail_positive_ratio(double a, double b) {
    return a > 0 && b > a * 1e-150 ? a / b : 0;
}

/* Two fields of a gas, in closed form. The line becomes the isotherm of the answer, if that is
 * inside. */
EOS_OUTLINE void eos_detail_solve_gas_pair(const eos_detail_formula *f,
                                           eos_detail_formula_line *line) {
    const int has_P = line->key == EOS_DETAIL_MEMBER_P, has_h = line->key == EOS_DETAIL_MEMBER_H;
    const double P = has_P ? line->target / f->pressure_unit + f->P_inf : 0;
    double heat = (line->target - f->q) / (has_h ? f->gamma : 1), rho;
    if (line->kind == EOS_DETAIL_MEMBER_S) {
        /* The heat goes as rho to the power of gamma - 1, and so P + P_inf as that of gamma. */
        const double first = f->cv * eos_detail_isentrope_temperature(f, f->rho0, line->held);
        const double growth = has_P ? eos_detail_positive_ratio(P, f->gruneisen * f->rho0 * first)
                                    : eos_detail_positive_ratio(heat, first);
        if (growth == 0 || (line->key == EOS_DETAIL_MEMBER_E && f->P_inf > 0))
            return;
        const double rise = eos_detail_log(growth) / (has_P ? f->gamma : f->gruneisen);
        rho = f->rho0 * eos_detail_exp(eos_lane_min(rise, 300));
    } else if (line->kind == EOS_DETAIL_MEMBER_H) {
        heat = (line->held - f->q) / f->gamma;
        rho = eos_detail_positive_ratio(P, f->gruneisen * heat);
    } else if (has_P) {
        rho = eos_detail_positive_ratio(P + eos_lane_product(f->gruneisen, f->P_inf),
                                        f->gruneisen * (line->held - f->q));
    } else {
        rho = eos_detail_positive_ratio(f->P_inf, line->held - f->q - heat);
    }
    if (!(rho >= f->rho_low && rho <= f->rho_high))
        return;
    if (has_P && line->kind != EOS_DETAIL_MEMBER_H)
        heat = P / (f->gruneisen * rho);
    if (!(heat >= 0 && heat / f->cv <= f->T_high))
        return;
    line->kind = EOS_DETAIL_MEMBER_T;
    line->held = heat / f->cv;
    line->x = rho;
    line->stage = EOS_DETAIL_LINE_LAST;
}

/* Of two fields, the line holds s if that is one, or else e, or else h. */
EOS_INLINE void eos_detail_open_formula_pair(const eos_detail_formula *f,
                                             eos_detail_formula_line *line) {
    const uint32_t key = line->key, kind = line->kind;
    if (key == EOS_DETAIL_MEMBER_S || kind == EOS_DETAIL_MEMBER_P ||
        (key == EOS_DETAIL_MEMBER_E && kind == EOS_DETAIL_MEMBER_H)) {
        const double target = line->target;
        line->key = kind, line->target = line->held;
        line->kind = key, line->held = target;
    }
    eos_detail_begin_walk(f, line);
}

/* Reads the inputs, and sets the first stage. Returns whether there is a point to evaluate. */
EOS_OUTLINE int eos_detail_open_formula(const unsigned char *block, const eos_detail_grid *grid,
                                        const double *in, eos_detail_formula_place *place) {
    const eos_detail_formula *f = eos_detail_formula_of(block, grid);
    eos_detail_formula_line *line = &place->line;
    place->flags = line->samples = line->is_on_edge = 0;
    line->kind = f->given[grid->axes[1].input];
    line->held = eos_detail_formula_input(grid, in, 1, &place->flags);
    if (!eos_detail_holds_field(line))
        line->held = eos_detail_confine_formula(&grid->axes[1], line->held, &place->flags);
    line->high_root = grid->high_root;
    line->stage = EOS_DETAIL_LINE_LAST;
    if (grid->inputs < 2) { /* a plan of bounds, which may ask for its own input too */
        line->key = line->kind;
        line->target = line->x = grid->axes[0].low;
        return 1;
    }
    line->key = f->given[grid->axes[0].input];
    line->target = line->x = eos_detail_formula_input(grid, in, 0, &place->flags);
    if ((place->flags & EOS_DETAIL_LOST) && (grid->uses & (EOS_USES_INVERSE | EOS_USES_PAIR)))
        return 0;
    const int is_isochore = eos_detail_is_isochore(line);
    if (is_isochore && line->key == EOS_DETAIL_MEMBER_T) {
        line->x = eos_detail_confine_formula(&grid->axes[0], line->x, &place->flags);
    } else if (is_isochore && line->key == EOS_DETAIL_MEMBER_E) {
        line->stage = EOS_DETAIL_LINE_BY_ENERGY;
    } else if (is_isochore && f->family != EOS_DETAIL_TILLOTSON &&
               line->key <= EOS_DETAIL_MEMBER_H) {
        line->x = 0;
        line->stage = EOS_DETAIL_LINE_COLD;
    } else if (eos_detail_holds_field(line)) {
        eos_detail_open_formula_pair(f, line);
    } else if (f->family == EOS_DETAIL_GAS && line->key == EOS_DETAIL_MEMBER_P &&
               line->held > 1e-60) {
        const double P = line->target / f->pressure_unit + f->P_inf;
        line->x = eos_detail_confine_formula(
            &grid->axes[0], P / (f->gruneisen * f->cv * line->held), &place->flags);
    } else {
        eos_detail_begin_walk(f, line);
    }
    return 1;
}

/* The second step of a closed form along an isochore. Returns whether to evaluate again. */
EOS_OUTLINE int eos_detail_close_formula(const unsigned char *block, const eos_detail_grid *grid,
                                         eos_detail_formula_place *place) {
    eos_detail_formula_line *line = &place->line;
    const int is_cold = line->stage == EOS_DETAIL_LINE_COLD;
    const double T = is_cold
                         ? eos_detail_formula_temperature(eos_detail_formula_of(block, grid),
                                                          line->key, line->target, &place->point)
                         : place->point.T;
    line->x = eos_detail_confine_formula(&grid->axes[0], T, &place->flags);
    line->stage = EOS_DETAIL_LINE_LAST;
    return line->x != place->point.T;
}

EOS_INLINE void eos_detail_follow_formula(const unsigned char *block, const eos_detail_grid *grid,
                                          eos_detail_formula_place *place) {
    eos_detail_formula_line *line = &place->line;
    EOS_KEEP_LOOP
    for (int goes_on = 1; goes_on;) {
        eos_detail_evaluate_line(eos_detail_formula_of(block, grid), line, &place->point);
        if (line->stage >= EOS_DETAIL_LINE_FIRST) {
            eos_detail_sample_line(eos_detail_formula_of(block, grid), line, &place->point);
            goes_on =
                eos_detail_walk_formula(eos_detail_formula_of(block, grid), line, &place->point);
        } else {
            goes_on =
                line->stage != EOS_DETAIL_LINE_LAST && eos_detail_close_formula(block, grid, place);
        }
    }
}

/* For a walk without a root: the policy of the side that stopped it, and a clamp in the direction
 * of each input that has lost its value. Given two fields, the main axis is T and the other rho. */
EOS_OUTLINE EOS_DETAIL_PURE uint32_t
eos_detail_flag_formula_miss(const eos_detail_formula *f, const eos_detail_grid *grid,
                             const eos_detail_formula_place *place) {
    const eos_detail_formula_line *line = &place->line;
    const eos_detail_axis *axis = &grid->axes[eos_detail_holds_field(line) && !line->is_on_edge];
    const uint32_t policy =
        (line->is_on_edge ? place->point.T : line->x) < axis->high ? axis->below : axis->above;
    const uint32_t key_dir = f->given[grid->axes[1].input] == line->key;
    const int lost_key = line->count_on_edge == 0,
              lost_held = line->is_on_edge || line->kind == EOS_DETAIL_MEMBER_H;
    return (policy & ~(EOS_DETAIL_CLAMPED(0) | EOS_DETAIL_CLAMPED(1))) |
           (lost_key ? EOS_DETAIL_CLAMPED(key_dir) : 0) |
           (lost_held ? EOS_DETAIL_CLAMPED(1 - key_dir) : 0);
}

EOS_INLINE void eos_detail_place_formula(const unsigned char *block, const eos_detail_grid *grid,
                                         const double *in, eos_detail_formula_place *place) {
    if (!eos_detail_open_formula(block, grid, in, place))
        return;
    eos_detail_formula_line *line = &place->line;
    if (eos_detail_holds_field(line) &&
        eos_detail_formula_of(block, grid)->family == EOS_DETAIL_GAS)
        eos_detail_solve_gas_pair(eos_detail_formula_of(block, grid), line);
    eos_detail_follow_formula(block, grid, place);
    if (line->samples > 0 && line->count > 1)
        place->flags |= EOS_FLAG_MULTIPLE_ROOTS;
    if (line->samples > 0 && line->count == 0)
        place->flags |=
            eos_detail_flag_formula_miss(eos_detail_formula_of(block, grid), grid, place);
}

#endif
