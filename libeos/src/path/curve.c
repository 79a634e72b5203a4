/* The physics of each kind of path. */
#include "path/curve.h"

#include "thermo/thermo.h"

#include <math.h>

const char *const eos_path_kinds[] = {"hugoniot", "isentrope", "isotherm", "isobar", NULL};
const char *const eos_path_columns[] = {"rho", "T", "P", "e", "up", "Us", NULL};

static double volume_lost(const eos_curve *curve, const eos_curve_point *point) {
    return 1 / curve->start.columns[EOS_PATH_RHO] - 1 / point->columns[EOS_PATH_RHO];
}

static double pressure_gained(const eos_curve *curve, const double *columns) {
    return (columns[EOS_PATH_P] - curve->start.columns[EOS_PATH_P]) * curve->pressure_scale;
}

/* Mass and momentum are conserved across the shock. It has no speeds unless it compresses matter
 * and does not lower its pressure. */
static void find_speeds(const eos_curve *curve, eos_curve_point *point) {
    const double volume = 1 / curve->start.columns[EOS_PATH_RHO] + curve->pore_volume,
                 squeeze = volume_lost(curve, point) + curve->pore_volume,
                 rise = pressure_gained(curve, point->columns);
    const bool is_real = isgreaterequal(rise, 0) && isgreater(squeeze, 0);
    const double up = is_real ? sqrt(rise * squeeze) * curve->speed_scale : NAN;
    point->columns[EOS_PATH_UP] = up;
    point->columns[EOS_PATH_US] = up * volume / squeeze;
    point->flags |= isgreater(up, 0) || point->is_lost ? 0 : EOS_FLAG_UNSTABLE;
}

/* No shock or compression cools matter, and nothing cools it below absolute zero. But between its
 * nodes a table obeys the first law only roughly, and so a cold curve can have more energy than
 * the work has supplied. Such a path goes on as a simulation would, with the pressure of the cold
 * edge at its own energy. Returns whether this clamped point is one of those. */
static bool continue_below_cold_edge(const eos_curve *curve, const double *reached,
                                     eos_curve_point *point) {
    const int cold = curve->cold_axis;
    double *columns = point->columns;
    if (cold < 0 || point->flags % EOS_FLAG_BAD_INPUT != EOS_FLAG_BELOW(curve->axes[cold]) ||
        !(isgreaterequal(columns[EOS_PATH_RHO], curve->start.columns[EOS_PATH_RHO]) ||
          columns[EOS_PATH_T] == curve->absolute_zero))
        return false;
    columns[EOS_PATH_E] -= curve->cold_slope * (reached[cold] - point->at[curve->axes[cold]]);
    return true;
}

static void look_up(const eos_curve *curve, eos_curve_point *point) {
    double *columns = point->columns, reached[2];
    const double *const in[] = {&point->at[0], &point->at[1], &point->at[2]};
    double *const out[] = {&columns[EOS_PATH_RHO],
                           &columns[EOS_PATH_P],
                           &columns[EOS_PATH_E],
                           &reached[0],
                           &reached[1],
                           curve->has_T ? &columns[EOS_PATH_T] : &point->s,
                           &point->s};
    columns[EOS_PATH_T] = NAN;
    point->s = 0;
    point->is_lost = eos_eval(curve->plan, 1, in, out, &point->flags) != EOS_SUCCESS;
    const bool is_clamped =
        point->flags % EOS_FLAG_BAD_INPUT != 0 &&
        (reached[0] != point->at[curve->axes[0]] || reached[1] != point->at[curve->axes[1]]);
    point->is_lost = point->is_lost || (point->flags & EOS_FLAG_HOLE) ||
                     (is_clamped && !continue_below_cold_edge(curve, reached, point)) ||
                     !isgreater(columns[EOS_PATH_RHO], 0) ||
                     !isfinite(columns[EOS_PATH_P] + columns[EOS_PATH_E] + point->s);
}

void eos_curve_look_up(const eos_curve *curve, eos_curve_point *point) {
    look_up(curve, point);
    if (!curve->has_cold_curve)
        return;
    eos_curve_point cold = *point;
    cold.at[curve->axes[curve->cold_axis]] = curve->absolute_zero;
    look_up(curve, &cold);
    point->cold_P = cold.is_lost ? NAN : cold.columns[EOS_PATH_P];
    point->cold_e = cold.columns[EOS_PATH_E];
}

/* A distance is a change in asinh(x / linear_within), which is logarithmic but can reach 0. */
eos_curve_point eos_curve_move(const eos_curve *curve, const eos_curve_point *from,
                               eos_heading heading, double distance) {
    eos_curve_point point = *from;
    for (size_t i = 0; i < 2; i++) {
        double *x = &point.at[curve->axes[i]];
        const double change = distance * heading.along[i];
        *x = *x * cosh(change) + hypot(*x, curve->linear_within[i]) * sinh(change);
    }
    point.heading = heading;
    point.distance = distance;
    eos_curve_look_up(curve, &point);
    if (curve->kind == EOS_HUGONIOT)
        find_speeds(curve, &point);
    return point;
}

/* A pressure of exactly 0 beneath another may stand for a tension that was cut off. */
static bool knows_cold_state(const eos_curve_point *point) {
    return !isnan(point->cold_P) && (point->cold_P != 0 || point->columns[EOS_PATH_P] == 0);
}

/* The cold curve is an isentrope, so the heat that it seems to take up is the error of
 * interpolation. A solid's other isentropes share that error, which would make hundreds of kelvins.
 */
static double heat_between(const eos_curve *curve, const eos_curve_point *a,
                           const eos_curve_point *b) {
    const bool has_cold = curve->has_cold_curve && knows_cold_state(a) && knows_cold_state(b);
    const eos_curve_point *ends[] = {a, b};
    double rho[2], P[2], e[2];
    for (size_t i = 0; i < 2; i++) {
        rho[i] = ends[i]->columns[EOS_PATH_RHO];
        P[i] = ends[i]->columns[EOS_PATH_P] - (has_cold ? ends[i]->cold_P : 0);
        e[i] = ends[i]->columns[EOS_PATH_E] - (has_cold ? ends[i]->cold_e : 0);
    }
    return e[1] - e[0] - curve->pressure_scale * eos_thermo_work(rho[0], P[0], rho[1], P[1]);
}

double eos_curve_residual(const eos_curve *curve, const eos_curve_point *near,
                          const eos_curve_point *point) {
    const double *start = curve->start.columns, *here = point->columns;
    const double scale = curve->pressure_scale;
    switch (curve->kind) {
    case EOS_HUGONIOT:
        /* Pores close without resistance, so only the rise of pressure does work on them. */
        return here[EOS_PATH_E] - start[EOS_PATH_E] -
               (here[EOS_PATH_P] + start[EOS_PATH_P]) * scale * volume_lost(curve, point) / 2 -
               pressure_gained(curve, here) * curve->pore_volume / 2;
    case EOS_ISENTROPE:
        /* The first law, step by step, is more exact than an entropy that was itself computed. */
        return curve->follows_s ? point->s - curve->start.s : heat_between(curve, near, point);
    case EOS_ISOTHERM:
        return here[EOS_PATH_T] - start[EOS_PATH_T];
    default:
        return here[EOS_PATH_P] - start[EOS_PATH_P];
    }
}
