/* The entropy of a table that has neither it nor a free energy, from T ds = de - P / rho^2 drho.
 *
 * 1. A line of nodes along which matter is heated, usually an isochore, is integrated from its cold
 *    end, and across its holes. That is exact where e is linear in T between nodes.
 * 2. This leaves a constant for each line. Every cell between two lines says what their constants
 *    differ by, and the median is taken: real tables obey the first law only roughly.
 * 3. The least entropy is made 0.
 *
 * Between T = 0 and the next node the heat capacity is taken to grow as T. The result has a hole
 * wherever P, e or T has one. */
#include "thermo/computed.h"

#include "error.h"
#include "fused.h"
#include "nodes.h"
#include "ranges.h"

#include <eos/detail/lane/elementary.h>

#include <stdlib.h>
#include <string.h>

/* The median of more cells than the most, spread over a line, is no better. */
enum { FEWEST_VOTES = 7, MOST_VOTES = 63 };

/* P is in the units of rho times e, and T is absolute. All are NaN if one is. */
typedef struct node_state {
    double rho, P, e, T;
} node_state;

/* The nodes at one value of the third axis. */
typedef struct sheet {
    const eos_table *table;
    const eos_heat_operands *from;
    size_t along, across; /* axes */
    double *entropy;
    size_t first;
    node_state *lines[2]; /* room for two */
} sheet;

static size_t length_of(const sheet *s) {
    return s->table->axes[s->along].count;
}

static size_t node_at(const sheet *s, size_t line, size_t k) {
    return s->first + line * s->table->strides[s->across] + k * s->table->strides[s->along];
}

static double value_at(const sheet *s, const eos_variable *variable, size_t line, size_t k) {
    if (variable == &s->table->axes[s->along] || variable == &s->table->axes[s->across])
        return variable->values[variable == &s->table->axes[s->along] ? k : line];
    return variable->values[node_at(s, line, k)];
}

/* Returns how many of its nodes have a state. */
static size_t read_line(const sheet *s, size_t line, node_state *states) {
    const eos_heat_operands *from = s->from;
    size_t count = 0;
    for (size_t k = 0; k < length_of(s); k++) {
        const node_state at = {value_at(s, from->density, line, k),
                               value_at(s, from->P, line, k) * from->pressure_scale,
                               value_at(s, from->e, line, k),
                               value_at(s, from->T, line, k) - from->absolute_zero};
        const bool exists = isfinite(at.rho + at.P + at.e + at.T) && at.rho > 0 && at.T >= 0;
        states[k] = exists ? at : (node_state){NAN, NAN, NAN, NAN};
        count += exists;
    }
    return count;
}

static double heat_between(const node_state *a, const node_state *b) {
    return b->e - a->e - eos_thermo_work(a->rho, a->P, b->rho, b->P);
}

static double entropy_between(const node_state *a, const node_state *b) {
    const double heat = heat_between(a, b), sum = a->T + b->T;
    if (a->T == 0 || b->T == 0)
        return sum == 0 ? 0 : eos_entropy_from_zero(heat, sum);
    if (fabs(b->T - a->T) < 1e-6 * sum)
        return 2 * heat / sum;
    return heat * eos_detail_log(b->T / a->T) / (b->T - a->T);
}

static void integrate_line(const sheet *s, size_t line, const node_state *states) {
    const node_state *last = NULL;
    double sum = 0;
    for (size_t k = 0; k < length_of(s); k++) {
        if (isnan(states[k].T))
            continue;
        sum += last ? entropy_between(last, &states[k]) : 0;
        last = &states[k];
        s->entropy[node_at(s, line, k)] = sum;
    }
}

static double sort_for_median(double *values, size_t count) {
    qsort(values, count, sizeof *values, eos_compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* `spread` is the votes' median distance from it. */
static double median_vote(const double *votes, size_t count, double *spread) {
    double copy[MOST_VOTES];
    memcpy(copy, votes, count * sizeof *votes);
    const double median = sort_for_median(copy, count);
    for (size_t i = 0; i < count; i++)
        copy[i] = fabs(copy[i] - median);
    *spread = sort_for_median(copy, count);
    return median;
}

/* The votes are in the order of heating. A line's errors add up towards its hot end, and would
 * spoil the solid, whose heat capacity is ten times smaller: by 20% in T on iron's isentropes. So
 * the colder half decides, unless it agrees less than the whole does, as where it is a filler. */
static double count_votes(const double *votes, size_t count) {
    double spread, cold_spread;
    const double of_all = median_vote(votes, count, &spread);
    if (count / 2 < FEWEST_VOTES)
        return of_all;
    const double of_cold = median_vote(votes, count / 2, &cold_spread);
    return cold_spread < spread ? of_cold : of_all;
}

/* What has to be added to a line, whose states are lines[1], to agree with a known one; NaN if they
 * share no cell. On isotherms, the heat that the lines lack is T times that, plus an error of the
 * cold curve's work that would swamp it at low T. The slope in T is free of this error. */
static double find_offset(const sheet *s, size_t known, size_t line) {
    const node_state *a = s->lines[0], *b = s->lines[1];
    const bool on_isotherms = s->from->T == &s->table->axes[s->along];
    size_t shared = 0, count = 0;
    for (size_t k = 0; k + 1 < length_of(s); k++)
        shared += !isnan(a[k].T + b[k].T + a[k + 1].T + b[k + 1].T);
    double votes[MOST_VOTES];
    for (size_t k = 0, seen = 0; k + 1 < length_of(s); k++) {
        if (isnan(a[k].T + b[k].T + a[k + 1].T + b[k + 1].T) || seen++ % (shared / MOST_VOTES + 1))
            continue;
        double lacks[2];
        for (size_t i = 0, j = k; i < 2; i++, j++) {
            const double has = s->entropy[node_at(s, line, j)] - s->entropy[node_at(s, known, j)];
            lacks[i] = on_isotherms ? heat_between(&a[j], &b[j]) - a[j].T * has
                                    : entropy_between(&a[j], &b[j]) - has;
        }
        votes[count] = on_isotherms ? (lacks[1] - lacks[0]) / (a[k + 1].T - a[k].T)
                                    : (lacks[0] + lacks[1]) / 2;
        count += isfinite(votes[count]) != 0;
    }
    return count ? count_votes(votes, count) : NAN;
}

/* Joins the lines on one side of a known one. A line that cannot be joined is left as holes. */
static void join_lines(sheet *s, size_t known, bool upward) {
    const size_t step = upward ? 1 : (size_t)-1;
    read_line(s, known, s->lines[0]);
    for (size_t line = known + step; line < s->table->axes[s->across].count; line += step) {
        read_line(s, line, s->lines[1]);
        integrate_line(s, line, s->lines[1]);
        const double offset = find_offset(s, known, line);
        for (size_t k = 0; k < length_of(s); k++)
            s->entropy[node_at(s, line, k)] += offset;
        if (isnan(offset))
            continue;
        node_state *spare = s->lines[0];
        s->lines[0] = s->lines[1];
        s->lines[1] = spare;
        known = line;
    }
}

/* The entropy of a gas is infinite at zero density, so there it only continues the next cell. */
static void continue_to_vacuum(const sheet *s) {
    const eos_variable *rho = &s->table->axes[s->across];
    if (rho != s->from->density || rho->values[0] != 0)
        return;
    for (size_t k = 0; k < length_of(s); k++) {
        const double next = s->entropy[node_at(s, 1, k)];
        const double slope = rho->count < 3 ? 0
                                            : (s->entropy[node_at(s, 2, k)] - next) /
                                                  (rho->values[2] - rho->values[1]);
        s->entropy[node_at(s, 0, k)] = next - (isnan(slope) ? 0 : slope * rho->values[1]);
    }
}

static void integrate_sheet(sheet *s) {
    const size_t lines = s->table->axes[s->across].count;
    size_t fullest = 0, most = 0;
    for (size_t line = 0; line < lines && most < length_of(s); line++) {
        const size_t count = read_line(s, line, s->lines[0]);
        fullest = count > most ? line : fullest;
        most = count > most ? count : most;
    }
    read_line(s, fullest, s->lines[0]);
    integrate_line(s, fullest, s->lines[0]);
    join_lines(s, fullest, true);
    join_lines(s, fullest, false);
    continue_to_vacuum(s);
    double least = INFINITY;
    for (size_t line = 0; line < lines; line++)
        for (size_t k = 0; k < length_of(s); k++)
            if (isless(s->entropy[node_at(s, line, k)], least))
                least = s->entropy[node_at(s, line, k)];
    for (size_t line = 0; line < lines; line++)
        for (size_t k = 0; k < length_of(s); k++)
            s->entropy[node_at(s, line, k)] -= least;
}

EOS_FUSED static void integrate_sheet_fused(sheet *s) {
    integrate_sheet(s);
}

/* Matter is heated along T, or else e, or else P. */
static eos_status find_axes(sheet *s) {
    enum { CANDIDATES = 4 };
    const eos_variable *const order[CANDIDATES] = {s->from->T, s->from->e, s->from->P,
                                                   s->from->density};
    size_t axes[CANDIDATES], count = 0;
    for (size_t i = 0; i < CANDIDATES; i++)
        if (eos_table_axis_index(s->table, order[i]) >= 0)
            axes[count++] = (size_t)eos_table_axis_index(s->table, order[i]);
    if (count != 2)
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "needs a free energy, or exactly two axes among rho, T, P and e");
    s->along = axes[0];
    s->across = axes[1];
    return EOS_SUCCESS;
}

eos_status eos_entropy_integrate(const eos_table *table, const eos_heat_operands *from,
                                 double *entropy) {
    sheet s = {.table = table, .from = from, .entropy = entropy};
    EOS_TRY(find_axes(&s));
    if (!entropy)
        return EOS_SUCCESS;
    node_state *room = calloc(2 * length_of(&s), sizeof *room);
    if (!room)
        return EOS_FAIL_MEMORY("an entropy");
    s.lines[0] = room;
    s.lines[1] = room + length_of(&s);
    for (size_t node = 0; node < table->node_count; node++)
        entropy[node] = NAN;
    const size_t third = table->rank == 3 ? 3 - s.along - s.across : 0;
    for (size_t i = 0; i < (table->rank == 3 ? table->axes[third].count : 1); i++) {
        s.first = i * table->strides[third];
        (eos_fused_available() ? integrate_sheet_fused : integrate_sheet)(&s);
    }
    free(room);
    return EOS_SUCCESS;
}
