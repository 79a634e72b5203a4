/* Following a curve with a pair of compasses. Each step finds where the curve leaves a small circle
 * around the last point, by turning from the last heading towards it: the residual's sign tells
 * which way that is. No slopes are needed and no variable has to rise, so kinks, plateaus and loops
 * are all the same, and another branch is met only if it comes within a step. */
#include "path/curve.h"

#include "error.h"
#include "illinois.h"

#include <math.h>
#include <stdlib.h>

/* Steps of 0.5% keep an ideal gas's isentrope to 1e-5 over six decades of density. */
#define LONGEST_STEP 0.005
/* A step that has to turn by more than GENTLE_TURN is halved until it is short. One that meets an
 * edge is halved until it is the shortest. */
#define SHORT_STEP 1e-6
#define SHORTEST_STEP 1e-10
#define GENTLE_TURN 0.3
#define SHARPEST_TURN 3.14
/* An end that lies on the table's edge is reached to within this part of itself. */
#define AT_THE_END 1e-8

enum { SECTORS = 64, SHORTEST_LAP = 16, MOST_STEPS = 400000, MOST_ITERATIONS = 64 };

typedef struct circle {
    const eos_curve *curve;
    const eos_curve_point *centre;
    eos_heading heading; /* from which turns are measured, anticlockwise */
    double radius;
    uint32_t met; /* the flags of the last lost point */
} circle;

typedef struct probe {
    double turn, residual; /* the residual of a lost point is NaN */
    eos_curve_point point;
} probe;

static probe probe_at(circle *c, double turn) {
    const double cosine = cos(turn), sine = sin(turn), *old = c->heading.along;
    const eos_heading heading = {
        {old[0] * cosine - old[1] * sine, old[0] * sine + old[1] * cosine}};
    probe p = {turn, NAN, eos_curve_move(c->curve, c->centre, heading, c->radius)};
    if (p.point.is_lost)
        c->met = p.point.flags;
    else
        p.residual = eos_curve_residual(c->curve, c->centre, &p.point);
    return p;
}

static bool on_same_side(const probe *a, const probe *b) {
    return !isnan(b->residual) && b->residual != 0 && (a->residual < 0) == (b->residual < 0);
}

/* By the Illinois method, from a point that is not lost to one that is on the other side. That one
 * may be lost, and then the curve may not lie between them. Returns whether it does. */
static bool find_crossing(circle *c, probe near, probe far, eos_curve_point *found) {
    eos_illinois bracket = {{near.residual, far.residual}, -1};
    for (int i = 0; i < MOST_ITERATIONS && far.residual != 0; i++) {
        const double a = bracket.residual[0], b = bracket.residual[1];
        const double turn = near.turn + (far.turn - near.turn) * (isnan(b) ? 0.5 : a / (a - b));
        if (fmin(fabs(turn - near.turn), fabs(turn - far.turn)) * c->radius < 1e-17)
            break;
        const probe middle = probe_at(c, turn);
        const int moved = !on_same_side(&near, &middle);
        *(moved ? &far : &near) = middle;
        eos_illinois_move(&bracket, moved, middle.residual);
    }
    *found = isless(fabs(far.residual), fabs(near.residual)) ? far.point : near.point;
    return !isnan(far.residual);
}

static bool step(circle *c, double left_sign, double most_turn, eos_curve_point *found) {
    probe near = probe_at(c, 0);
    *found = near.point;
    if (isnan(near.residual) || near.residual == 0)
        return near.residual == 0;
    const double side = near.residual * left_sign > 0 ? -1 : 1;
    while (fabs(near.turn) < most_turn) {
        const double turned = fabs(near.turn);
        const probe far = probe_at(
            c, side * fmin(turned + fmin(fmax(7 * turned, 0.005), GENTLE_TURN), most_turn));
        if (!on_same_side(&near, &far))
            return find_crossing(c, near, far, found);
        near = far;
    }
    return false;
}

eos_curve_point eos_trail_between(const eos_trail *trail, const eos_curve *curve, size_t index,
                                  double part) {
    const eos_curve_point *end = &trail->points[index];
    circle c = {curve, end - 1, end->heading, part * end->distance, 0};
    eos_curve_point found;
    if (part > 0 && part < 1 && step(&c, trail->left_sign, SHARPEST_TURN, &found))
        return found;
    return part < 0.5 ? end[-1] : *end;
}

static eos_status append(eos_trail *trail, const eos_curve_point *point) {
    if (trail->count == trail->capacity) {
        const size_t capacity = 2 * trail->capacity + 1024;
        eos_curve_point *points = realloc(trail->points, capacity * sizeof *points);
        if (!points)
            return EOS_FAIL_MEMORY("a path");
        trail->points = points;
        trail->capacity = capacity;
    }
    trail->points[trail->count++] = *point;
    return EOS_SUCCESS;
}

/* Positive until the end is reached. */
static double left_to_go(const eos_curve *curve, const eos_trail *trail,
                         const eos_curve_point *point) {
    const double sign = trail->points[0].columns[curve->end_column] < curve->end_value ? 1 : -1;
    return sign * (curve->end_value - point->columns[curve->end_column]);
}

static void shorten_last_step(eos_trail *trail, const eos_curve *curve) {
    eos_curve_point end = trail->points[trail->count - 1];
    double before = 0, after = 1;
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        const double part = (before + after) / 2;
        const eos_curve_point middle = eos_trail_between(trail, curve, trail->count - 1, part);
        const bool has_passed = islessequal(left_to_go(curve, trail, &middle), 0);
        *(has_passed ? &after : &before) = part;
        if (has_passed)
            end = middle;
    }
    trail->points[trail->count - 1] = end;
}

/* What is left of the distance to the end is rounding, so the last row says what was asked for. */
static bool settle_on_end(eos_trail *trail, const eos_curve *curve) {
    double *last = &trail->points[trail->count - 1].columns[curve->end_column];
    const double end = curve->end_value,
                 size = end != 0 ? end : trail->points[0].columns[curve->end_column];
    if (!islessequal(fabs(*last - end), AT_THE_END * fabs(size)))
        return false;
    *last = end;
    return true;
}

/* Whether the last step came back to an earlier point, in the same direction. */
static bool has_returned(const eos_trail *trail, const eos_curve *curve, size_t earlier) {
    const eos_curve_point *a = &trail->points[earlier], *b = &trail->points[trail->count - 1];
    const double *u = a->heading.along, *v = b->heading.along;
    return trail->count > earlier + SHORTEST_LAP && u[0] * v[0] + u[1] * v[1] > 0 &&
           eos_curve_distance(curve, a, b) < b->distance;
}

/* One of the ways out of the start. */
typedef struct way {
    eos_curve_point first;
    double left_sign, gain; /* the gain is how far it gets towards the end */
} way;

static eos_status walk(eos_trail *trail, const eos_curve *curve, const way *out) {
    trail->count = trail->stopped = 0;
    trail->left_sign = out->left_sign;
    EOS_TRY(append(trail, &curve->start));
    /* The limit of a weak shock. */
    trail->points[0].columns[EOS_PATH_US] =
        curve->pore_volume > 0 ? 0 : out->first.columns[EOS_PATH_US];
    EOS_TRY(append(trail, &out->first));
    circle c = {curve, .radius = SHORT_STEP};
    size_t mark = 1; /* it doubles, as in Brent's search for a cycle that misses the start */
    for (int tries = 0; tries < MOST_STEPS && c.radius >= SHORTEST_STEP; tries++) {
        c.centre = &trail->points[trail->count - 1];
        if (islessequal(left_to_go(curve, trail, c.centre), 0)) {
            shorten_last_step(trail, curve);
            settle_on_end(trail, curve);
            return EOS_SUCCESS;
        }
        c.heading = c.centre->heading;
        c.met = 0;
        trail->is_closed = has_returned(trail, curve, 1) || has_returned(trail, curve, mark);
        if (trail->is_closed)
            break;
        mark *= trail->count > 2 * mark ? 2 : 1;
        eos_curve_point next;
        const bool found =
            step(&c, out->left_sign, c.radius > SHORT_STEP ? GENTLE_TURN : SHARPEST_TURN, &next);
        if (found)
            EOS_TRY(append(trail, &next));
        c.radius = found ? fmin(1.5 * c.radius, LONGEST_STEP) : c.radius / 2;
    }
    if (!settle_on_end(trail, curve))
        trail->stopped = c.met ? c.met : EOS_FLAG_NO_ROOT;
    return EOS_SUCCESS;
}

/* The point on the circle at the start of a sector, with exact headings along the axes. */
static probe probe_sector(circle *c, int sector) {
    static const eos_heading axes[] = {{{1, 0}}, {{0, 1}}, {{-1, 0}}, {{0, -1}}};
    sector = (sector + SECTORS) % SECTORS;
    c->heading = axes[sector / (SECTORS / 4)];
    return probe_at(c, sector % (SECTORS / 4) * 2 * M_PI / SECTORS);
}

static bool find_way(circle *c, int sector, way *out) {
    const probe before = probe_sector(c, sector - 1);
    probe b = probe_sector(c, sector + 1);
    const probe a = probe_sector(c, sector);
    b.turn = a.turn + 2 * M_PI / SECTORS;
    const bool a_tells = isgreater(fabs(a.residual), 0), b_tells = isgreater(fabs(b.residual), 0);
    out->left_sign = b_tells ? b.residual : a_tells ? -a.residual : -before.residual;
    out->left_sign = isless(out->left_sign, 0) ? -1 : 1;
    out->first = a.point;
    if (a.residual == 0)
        return true;
    if (a_tells)
        return b.residual != 0 && !on_same_side(&a, &b) && find_crossing(c, a, b, &out->first);
    return b_tells && find_crossing(c, b, a, &out->first);
}

static eos_status fail_unstable(const eos_curve *curve) {
    const double *start = curve->start.columns;
    return EOS_FAIL(EOS_ERROR_QUESTION,
                    "no shock starts at rho = %s, P = %s: the table is unstable there, and "
                    "compression lowers P. For porous matter, give the state of its solid, and "
                    "add porosity=SHARE to the option from",
                    eos_number_text(start[EOS_PATH_RHO]).text,
                    eos_number_text(start[EOS_PATH_P]).text);
}

/* The way towards the end is taken, unless only the other gets there, as it may from inside a loop.
 * A Hugoniot goes the way of a shock, which compresses matter or, having closed its pores, raises
 * its pressure. */
eos_status eos_trail_follow(eos_trail *trail, const eos_curve *curve) {
    const bool is_shock = curve->kind == EOS_HUGONIOT;
    const size_t rising = curve->pore_volume > 0 ? EOS_PATH_P : EOS_PATH_RHO,
                 column = is_shock ? rising : curve->end_column;
    const double start = curve->start.columns[column],
                 sign = is_shock || curve->end_value > start ? 1 : -1;
    circle c = {curve, &curve->start, .radius = SHORT_STEP};
    way best = {.gain = -INFINITY}, worst = {.gain = INFINITY}, next;
    for (int sector = 0; sector < SECTORS; sector++) {
        if (!find_way(&c, sector, &next))
            continue;
        next.gain = sign * (next.first.columns[column] - start);
        best = next.gain > best.gain ? next : best;
        worst = next.gain <= worst.gain ? next : worst;
    }
    *trail = (eos_trail){.stopped = c.met ? c.met : EOS_FLAG_NO_ROOT};
    if (is_shock && best.gain >= 0 && isnan(best.first.columns[EOS_PATH_UP]))
        return fail_unstable(curve);
    EOS_TRY(best.gain >= 0 ? walk(trail, curve, &best) : append(trail, &curve->start));
    if (!trail->stopped || is_shock || isinf(worst.gain))
        return EOS_SUCCESS;
    eos_trail other = {0};
    const eos_status status = walk(&other, curve, &worst);
    const bool is_better = status == EOS_SUCCESS && !other.stopped;
    free(is_better ? trail->points : other.points);
    if (is_better)
        *trail = other;
    return status;
}
