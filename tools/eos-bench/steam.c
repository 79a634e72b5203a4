/* The bundled water under the consistent method, from P and h to T and density, as a flow or
 * turbine code asks for it. */
#include "bench.h"

#include "common/cli.h"
#include "common/tables.h"

#include <eos/state.h>

#include <limits.h>
#include <stdlib.h>

enum { DISTINCT = 1 << 18, CHECKED = 2000, TURNS = 5 };
enum { PRESSURE, ENTHALPY, TEMPERATURE, DENSITY, COLUMNS };

typedef struct steam {
    const bench_machine *machine;
    const eos_peer_water *peer;
    eos_plan *plan, *forward;
    eos_model *model;
    size_t count, distinct;
    double *arrays[COLUMNS]; /* where the machine keeps them */
} steam;

/* From 2 kPa to 100 MPa, and from cold liquid to steam at 900 K: nearly half of it boils. */
static void draw_points(const steam *s, bool coherent) {
    static double host[TEMPERATURE][DISTINCT];
    uint64_t state = 1;
    for (size_t k = 0; k < s->distinct; k++) {
        const double x = coherent ? 0.5 + 0.49 * sin(0.001 * (double)k) : bench_uniform(&state),
                     y = coherent ? 0.5 + 0.49 * sin(0.0007 * (double)k + 1)
                                  : bench_uniform(&state);
        host[PRESSURE][k] = 2e3 * pow(5e4, x);
        host[ENTHALPY][k] = 1.5e5 + 3.5e6 * y;
    }
    for (size_t i = PRESSURE; i <= ENTHALPY; i++)
        for (size_t start = 0; start < s->count; start += s->distinct)
            s->machine->copy(s->arrays[i] + start, host[i],
                             (s->count - start < s->distinct ? s->count - start : s->distinct) *
                                 sizeof(double));
}

static void run_states(const steam *s) {
    eos_model_view view;
    bench_must(eos_model_get_view(s->model, &view), "getting a view");
    for (size_t k = 0; k < s->count; k++) {
        const eos_state state =
            eos_state_from_P_h(&view, s->arrays[PRESSURE][k], s->arrays[ENTHALPY][k]);
        s->arrays[TEMPERATURE][k] = state.T, s->arrays[DENSITY][k] = state.rho;
    }
}

/* In millions of points a second. */
static double time_side(const steam *s, bool is_peer) {
    const double *const *in = (const double *const *)s->arrays;
    double *const *out = s->arrays + TEMPERATURE;
    const double start = bench_now();
    if (is_peer && s->peer->run(s->count, in, out) != 0)
        bench_die("running the peer", s->peer->name);
    if (!is_peer && s->model)
        run_states(s);
    else if (!is_peer)
        bench_must(eos_eval(s->plan, s->count, in, out, NULL), "looking water up");
    return (double)s->count / (bench_now() - start) / 1e6;
}

/* Copies points from all over the arrays to the host, and returns how many. */
static size_t take_sample(const steam *s, double (*sample)[CHECKED]) {
    const size_t count = s->distinct < CHECKED ? s->distinct : CHECKED;
    for (size_t i = 0; i < COLUMNS; i++)
        s->machine->gather(sample[i], s->arrays[i], s->distinct / count * sizeof(double),
                           sizeof(double), count);
    return count;
}

/* A forward lookup has to give P and h back. P is measured by a liquid's bulk modulus. */
static bool comes_back(const steam *s) {
    double at[COLUMNS][CHECKED], P[CHECKED], h[CHECKED];
    const size_t count = take_sample(s, at);
    bench_must(eos_eval(s->forward, count, (const double *[]){at[TEMPERATURE], at[DENSITY]},
                        (double *[]){P, h}, NULL),
               "checking water");
    bool right = true;
    for (size_t k = 0; k < count; k++)
        right &= fabs(P[k] - at[PRESSURE][k]) < 1e-11 * (P[k] + 2e6 * at[DENSITY][k]) &&
                 fabs(h[k] / at[ENTHALPY][k] - 1) < 1e-9;
    return right;
}

static int compare(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* Of the densities in the arrays, against the peer's formulation. */
static bench_errors density_errors(const steam *s) {
    double at[COLUMNS][CHECKED], T[CHECKED], rho[CHECKED];
    const size_t count = take_sample(s, at);
    if (s->peer->exact(count, (const double *[]){at[PRESSURE], at[ENTHALPY]}, (double *[]){T, rho}))
        bench_die("running the peer", s->peer->name);
    for (size_t k = 0; k < count; k++)
        rho[k] = fmin(fabs(at[DENSITY][k] / rho[k] - 1), 1);
    qsort(rho, count, sizeof *rho, compare);
    return (bench_errors){rho[count / 2], rho[count * 99 / 100], rho[count - 1]};
}

static void prepare(steam *s, bool one_point) {
    char path[PATH_MAX];
    eos_open_options open = EOS_OPEN_OPTIONS_INIT;
    eos_table *water;
    if (cli_table_locate(path, "water", &open) != CLI_SUCCESS)
        bench_die("finding the bundled water", "it is not installed");
    bench_must(eos_table_open(&water, path, &open), "opening water");
    eos_plan_options options = {sizeof options, .device = s->machine->device,
                                .method = "consistent"};
    if (one_point)
        bench_must(eos_model_create(&s->model, water, &options), "making a model");
    options.given = "P,h", options.get = "T,rho";
    if (!one_point)
        bench_must(eos_plan_create(&s->plan, water, &options), "making a plan");
    options.given = "T,rho", options.get = "P,h", options.device = "cpu";
    bench_must(eos_plan_create(&s->forward, water, &options), "making a plan");
    eos_table_destroy(water);
}

bench_row measure_steam(const bench_machine *machine, const bench_steam *c, size_t points) {
    const bool on_gpu = c->target_rate > 0;
    steam s = {machine, on_gpu ? NULL : peer_water(), .count = points / 4 + 1};
    s.distinct = s.count < DISTINCT ? s.count : DISTINCT;
    for (size_t i = 0; i < COLUMNS; i++)
        s.arrays[i] = machine->allocate(s.count * sizeof(double), CALL_BATCH);
    prepare(&s, c->one_point);
    draw_points(&s, c->coherent);
    bench_row row = {.id = c->id,
                     .name = c->name,
                     .units = "Mpt/s",
                     .baseline = s.peer   ? s.peer->name
                                 : on_gpu ? "its target"
                                          : "",
                     .baseline_rate = c->target_rate,
                     .target = s.peer ? c->target : on_gpu,
                     .points = s.count,
                     .is_peer = s.peer != NULL};
    for (int turn = 0; turn < TURNS; turn++) {
        if (s.peer)
            row.baseline_rate = fmax(row.baseline_rate, time_side(&s, true));
        if (s.peer && turn == 0)
            row.baseline_errors = density_errors(&s);
        row.rate = fmax(row.rate, time_side(&s, false));
    }
    if (s.peer)
        row.errors = density_errors(&s);
    row.result = comes_back(&s) ? "checked" : "WRONG";
    for (size_t i = 0; i < COLUMNS; i++)
        machine->release(s.arrays[i]);
    eos_plan_destroy(s.plan);
    eos_plan_destroy(s.forward);
    eos_model_destroy(s.model);
    return row;
}
