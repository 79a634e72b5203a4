/* A path is the curve on which a residual is zero, in the plane of a table's two state axes. It is
 * found with forward lookups alone, so it serves every kind of table and method. */
#ifndef EOS_SRC_PATH_CURVE_H
#define EOS_SRC_PATH_CURVE_H

#include "units/units.h"

#include <eos/plan.h>

enum { EOS_HUGONIOT, EOS_ISENTROPE, EOS_ISOTHERM, EOS_ISOBAR };
enum {
    EOS_PATH_RHO,
    EOS_PATH_T,
    EOS_PATH_P,
    EOS_PATH_E,
    EOS_PATH_UP,
    EOS_PATH_US,
    EOS_PATH_COLUMNS
};

extern const char *const eos_path_kinds[], *const eos_path_columns[];

/* Of length 1, in the plane. Distances there are logarithmic; see eos_curve_move. */
typedef struct eos_heading {
    double along[2];
} eos_heading;

typedef struct eos_curve_point {
    double at[EOS_MAX_RANK]; /* by the table's axes */
    double columns[EOS_PATH_COLUMNS], s;
    double cold_P, cold_e; /* at this density and absolute zero, if the curve has_cold_curve */
    uint32_t flags;
    bool is_lost;        /* it is in a hole, or outside where the table is not extrapolated */
    eos_heading heading; /* of the step that led here */
    double distance;
} eos_curve_point;

typedef struct eos_curve {
    int kind;
    eos_plan *plan; /* from the axes to rho, P, e, the two state axes, and perhaps T and s */
    bool has_T, follows_s;
    size_t axes[2];
    double linear_within[2]; /* how near to 0 an axis's distances stop being logarithmic */
    double pressure_scale;   /* from the units of P to those of rho times e */
    double speed_scale;      /* from the root of e's units to those of up and Us */
    double mass_per_energy;  /* 1 / c^2 in the units of e, for nuclear matter; otherwise 0 */
    double light_speed;      /* in the units of Us; 0 if it is not known */
    char speed_units[EOS_UNITS_SIZE];
    /* The state axis that is T, or else e; -1 if neither is. Below it, e falls at cold_slope. */
    int cold_axis;
    double cold_slope, absolute_zero;
    bool
        has_cold_curve; /* it is an isentrope, on a table over a density and T from absolute zero */
    eos_curve_point start;
    double pore_volume; /* per mass, of porous matter ahead of a shock; `start` is its solid */
    size_t end_column;
    double end_value;
} eos_curve;

/* request.c: reads what a caller asks for. The caller destroys the plan, also after a failure. */
eos_status eos_curve_prepare(eos_curve *curve, const eos_table *table, const char *kind,
                             const char *from, const char *to, const eos_plan_options *options);

/* curve.c: fills a point from its coordinates. */
void eos_curve_look_up(const eos_curve *curve, eos_curve_point *point);

eos_curve_point eos_curve_move(const eos_curve *curve, const eos_curve_point *from,
                               eos_heading heading, double distance);

double eos_curve_distance(const eos_curve *curve, const eos_curve_point *a,
                          const eos_curve_point *b);

/* Zero if a point is on the curve, as `near` is. */
double eos_curve_residual(const eos_curve *curve, const eos_curve_point *near,
                          const eos_curve_point *point);

/* follow.c: the curve as short steps from its start. */
typedef struct eos_trail {
    eos_curve_point *points; /* the caller frees them, also after a failure */
    size_t count, capacity;
    double left_sign; /* that of the residual on its left */
    uint32_t stopped; /* the flags of what it met, or 0 if it reached its end */
    bool is_closed;   /* what it met was itself */
} eos_trail;

eos_status eos_trail_follow(eos_trail *trail, const eos_curve *curve);

/* The point of the curve that is this part of the way through the step to points[index]. */
eos_curve_point eos_trail_between(const eos_trail *trail, const eos_curve *curve, size_t index,
                                  double part);

#endif
