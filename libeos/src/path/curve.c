/* The physics of each kind of path. */
#include "path/curve.h"

#include "thermo/thermo.h"

#include <math.h>

const char *const eos_path_kinds[] = {"hugoniot", "isentrope", "isotherm", "isobar", NULL};
const char *const eos_path_columns[] = {"rho", "T", "P", "e", "up", "Us", NULL};

/* One side of a shock. P is in the units of rho times e, and the mass is that of the energy, rest
 * energy included, for each unit of rest mass. */
typedef struct side {
    double volume, P, e, mass;
} side;

static side side_of(const eos_curve *curve, const eos_curve_point *point) {
    const double *columns = point->columns;
    return (side){1 / columns[EOS_PATH_RHO], columns[EOS_PATH_P] * curve->pressure_scale,
                  columns[EOS_PATH_E], 1 + curve->mass_per_energy * columns[EOS_PATH_E]};
}

/* The Taub adiabat, in a form that is Hugoniot's condition if energy has no mass. Pores close
 * without resistance, so only the rise of pressure does work on them. */
static double energy_unaccounted(const eos_curve *curve, const eos_curve_point *point) {
    const side a = side_of(curve, &curve->start), b = side_of(curve, point);
    return (b.e - a.e) * (a.mass + b.mass) - (a.P + b.P) * (a.mass * a.volume - b.mass * b.volume) -
           curve->mass_per_energy * a.P * b.P * (a.volume + b.volume) * (a.volume - b.volume) -
           (b.P - a.P) * curve->pore_volume;
}

/* Mass and momentum are conserved across the shock, and the matter ahead is at rest. It has no
 * speeds unless it compresses matter and does not lower its pressure. */
static void find_speeds(const eos_curve *curve, eos_curve_point *point) {
    const side a = side_of(curve, &curve->start), b = side_of(curve, point);
    const double ahead = a.mass / (a.volume + curve->pore_volume), behind = b.mass / b.volume;
    const double inertia_ahead = ahead + curve->mass_per_energy * b.P,
                 inertia_behind = behind + curve->mass_per_energy * a.P;
    const double rise = b.P - a.P, squeeze = behind - ahead;
    const bool is_real = isgreaterequal(rise, 0) && isgreater(squeeze, 0);
    const double up =
        is_real ? sqrt(rise / inertia_ahead * squeeze / inertia_behind) * curve->speed_scale : NAN;
    const double Us = up * inertia_behind / squeeze;
    point->columns[EOS_PATH_UP] = up;
    point->columns[EOS_PATH_US] = Us;
    if (!point->is_lost && !isgreater(up, 0))
        point->flags |= EOS_FLAG_UNSTABLE;
    if (!point->is_lost && curve->light_speed > 0 && isgreater(Us, curve->light_speed))
        point->flags |= EOS_FLAG_SUPERLUMINAL;
}

/* No shock or compression cools matter, and nothing cools it below absolute zero. But between its
 * nodes a table obeys the first law only roughly, and so a cold curve can have more energy than
 * the work has supplied. Such a path goes on as a simulation would, with the pressure of the cold
 * edge at its own energy. Returns whether this clamped point is one of those. */
static bool continue_below_cold_edge(const eos_curve *curve, const double *reached,
                                     eos_curve_point *point) {
    const int cold = curve->cold_axis;
    double *columns = point->columns;
    if (curve->cold_slope == 0 ||
        point->flags % EOS_FLAG_BAD_INPUT != EOS_FLAG_BELOW(curve->axes[cold]) ||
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
                     !isfinite(columns[EOS_PATH_P] + columns[EOS_PATH_E]) ||
                     (curve->follows_s && !isfinite(point->s));
}

void eos_curve_look_up(const eos_curve *curve, eos_curve_point *point) {
    look_up(curve, point);
    if (!curve->has_cold_curve)
        return;
    eos_curve_point cold = *point;
    cold.at[curve->axes[curve->cold_axis]] = curve->absolute_zero;
    look_up(curve, &cold);
    point->cold_P =
        cold.is_lost || (cold.flags & EOS_FLAG_FLOORED) ? NAN : cold.columns[EOS_PATH_P];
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

double eos_curve_distance(const eos_curve *curve, const eos_curve_point *a,
                          const eos_curve_point *b) {
    double apart[2];
    for (size_t i = 0; i < 2; i++)
        apart[i] = asinh(a->at[curve->axes[i]] / curve->linear_within[i]) -
                   asinh(b->at[curve->axes[i]] / curve->linear_within[i]);
    return hypot(apart[0], apart[1]);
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
    switch (curve->kind) {
    case EOS_HUGONIOT:
        return energy_unaccounted(curve, point);
    case EOS_ISENTROPE:
        /* The first law, step by step, is more exact than an entropy that was itself computed. */
        return curve->follows_s ? point->s - curve->start.s : heat_between(curve, near, point);
    case EOS_ISOTHERM:
        return here[EOS_PATH_T] - start[EOS_PATH_T];
    default:
        return here[EOS_PATH_P] - start[EOS_PATH_P];
    }
}
