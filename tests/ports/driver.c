/* Usage: driver [POINTS], from the root of the checkout.
 *
 * Puts the blocks of many plans and models into a device's memory, and compares every inline call
 * there with the batch call on the CPU, bit for bit. It is compiled with ordinary options. */
#include "port.h"

#include <eos/eos.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define WATER "tables/water.csv"
#define HYDROGEN "tables/saha-hydrogen.csv"
#define COPPER "tables/mie-gruneisen.csv"
#define ROUGH "rough" /* made below */
#define AIR "formula:ideal-gas,gamma=1.4,cv=717.6"
#define STIFF "formula:stiffened-gas,gamma=2.35,cv=1816,P_inf=1e9,q=-1167e3"
#define METAL "formula:us-up,rho0=2700,c0=5300,s=1.4,gruneisen=2,cv=900,T0=300"
#define JWL "formula:jwl,rho0=1600,A=3.7e11,B=3.2e9,R1=4.2,R2=0.95,omega=0.3,cv=1000"
#define ROCK                                                                                       \
    "formula:tillotson,rho0=2700,a=0.5,b=1.3,A=1.8e10,B=1.7e10,e0=1.6e7,e_iv=3.5e6,e_cv=1.8e7,"    \
    "alpha=5,beta=4,cv=790"
/* Those of EOS_REAL_TABLES. */
#define ALUMINIUM "/tables/sesame-binary/93270littlebin"
#define IRON "/tables/swift/SESAME_iron_2140.txt"
#define ICE "/tables/aneos-sesame/5-phase-water_NEW-SESAME-STD.TXT"

typedef struct trial {
    int call;
    const char *tables[3];
    double ranges[4]; /* of the first two inputs; the others lie from 0 to 1 */
    const char *given, *get, *method, *log, *outside, *storage, *floor, *mix, *phases;
} trial;

/* clang-format off */
static const trial trials[] = {
    {ANY_PLAN, {WATER}, {5e-4, 1e3, 250, 1400}, "rho,T", .get = "P,e"},
    {ANY_PLAN, {WATER}, {5e-4, 1e3, 250, 1400}, "rho,T", "P,dP/dT,derived:cs,cp,KT", .method = "cubic"},
    {ANY_PLAN, {WATER}, {5e-4, 1e3, 250, 1400}, "rho,T", "P,e", "nearest", .storage = "float"},
    {ANY_PLAN, {WATER}, {5e-4, 1e3, 1e5, 5e6}, "rho,e", "T,P,safe:cs,gamma", .floor = "P=1e3"},
    {ANY_PLAN, {WATER}, {1e3, 1e8, 1e5, 5e6}, "P,h", .get = "rho,T,dT/dh"},
    {ANY_PLAN, {WATER}, {1e3, 1e8, 1e3, 1e4}, "P,s", "rho,T,h", .method = "cubic"},
    {ANY_PLAN, {HYDROGEN}, {1e-9, 1e2, 1e7, 1e11}, "rho,e", "T,P,cs,s", .method = "consistent"},
    {ANY_PLAN, {WATER}, {5e-4, 1e3, 1e5, 5e6}, "rho,e", "T,P,cs", .phases = "equilibrium"},
    {ANY_PLAN, {HYDROGEN}, {1e-9, 1e2, 1e7, 1e11}, "rho,e", "T,P,Ks", "cubic", .log = "auto"},
    {ANY_PLAN, {COPPER}, {5e3, 4e4, 1, 1e6}, "rho,T", "P,e,cv", .outside = "extrapolate"},
    {ANY_PLAN, {ROUGH}, {0.9, 70, 1, 900}, "rho,e,Ye", .get = "T,P,derived:cs,min(P)"},
    {ANY_PLAN, {ROUGH}, {0.9, 70, 1, 900}, "rho,e,Ye", "T,P", "cubic", .outside = "nan"},
    {ANY_PLAN, {ROCK}, {1e6, 1e11, 10, 1e5}, "P,T", .get = "rho,e,cs"},
    {ANY_PLAN, {JWL}, {1e7, 1e11, 1e6, 1e8}, "P,h", .get = "rho,T,g"},
    {ANY_PLAN, {ICE}, {1e-3, 1e4, 1e5, 1e9}, "rho,e", "T,P,cs", .method = "cubic"},
    {ANY_PLAN, {ALUMINIUM}, {1e7, 1e13, 1e6, 1e9}, "P,h", .get = "rho,T"},
    {SHAPED, {HYDROGEN}, {1e-9, 1e2, 1e7, 1e11}, "rho,e", "T,P", .log = "rho,T,P,e"},
    {SHAPED, {WATER}, {5e-4, 1e3, 1e5, 5e6}, "rho,e", .get = "T,P"},
    {SET, {WATER, HYDROGEN, METAL}, {1e-3, 4e3, 1e5, 1e9}, "rho,e", .get = "T,P,cs"},
    {MIXTURE, {METAL, JWL, AIR}, {1, 3e3, 1e6, 1e9}, "rho,e", .get = "T,P,cs,rho1,volume2"},
    {MIXTURE, {WATER, STIFF, AIR}, {1, 900, 1e5, 4e6}, "rho,e", .get = "T,P,cs,e1"},
    {MIXTURE, {WATER, ROCK, AIR}, {1, 900, 280, 1200}, "rho,T", "P,cv", .mix = "partial-pressure"},
    {MIXTURE, {ALUMINIUM, IRON, ICE}, {1, 3e3, 1e7, 1e9}, "rho,e", .get = "T,P,cs,volume3"},
    {FROM_RHO_E, {WATER}, {5e-4, 1e3, 1e5, 5e6}, .given = "rho,e"},
    {FROM_RHO_E, {WATER}, {5e-4, 1e3, 1e5, 5e6}, "rho,e", .method = "cubic", .floor = "cs=300"},
    {FROM_RHO_E, {HYDROGEN}, {1e-9, 1e2, 1e7, 1e11}, "rho,e", .log = "rho,T,P,e"},
    {FROM_RHO_E, {COPPER}, {7e3, 2e4, 1e5, 2e7}, "rho,e", .outside = "extrapolate"},
    {FROM_RHO_E, {STIFF}, {1e2, 2e3, 1e5, 1e8}, .given = "rho,e"},
    {FROM_RHO_E, {METAL}, {1e3, 9e3, 1e4, 1e8}, .given = "rho,e"},
    {FROM_RHO_E, {JWL}, {10, 3e3, 1e5, 1e8}, .given = "rho,e"},
    {FROM_RHO_E, {ROCK}, {1e2, 9e3, 1e5, 1e8}, .given = "rho,e"},
    {FROM_RHO_E, {ALUMINIUM}, {1e-2, 1e5, 1e4, 1e11}, .given = "rho,e"},
    {FROM_RHO_E, {IRON}, {1e-2, 1e5, 1e4, 1e11}, .given = "rho,e"},
    {FROM_RHO_T_YE, {ROUGH}, {0.9, 70, 0.9, 70}, .given = "rho,T,Ye"},
    {FROM_P_H, {WATER}, {1e3, 1e8, 1e5, 5e6}, .given = "P,h"},
    {FROM_P_H, {WATER}, {1e3, 1e8, 1e5, 5e6}, "P,h", .method = "consistent", .phases = "equilibrium"},
    {COLDEST, {WATER}, {5e-4, 1e3, 1, 1}, .given = "rho,e"},
};
/* clang-format on */

static void require(eos_status status) {
    if (status != EOS_SUCCESS) {
        printf("%s\n", eos_last_error());
        exit(1);
    }
}

static double uniform(void) {
    static uint64_t seed = 1;
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(seed >> 11) * 0x1p-53;
}

/* Three uneven axes, noise that makes e fall here and there, and holes. */
static eos_table *rough_table(void) {
    enum { N = 8 };
    static const double nodes[N] = {1, 2, 2.1, 5, 11, 20, 43, 64};
    static const double Ye[N] = {0, 0.1, 0.15, 0.3, 0.5, 0.6, 0.9, 1};
    double P[N * N * N], e[N * N * N];
    for (int i = 0; i < N * N * N; i++) {
        const double T = nodes[i / N % N];
        P[i] = i % 97 == 50 ? (double)NAN : nodes[i / N / N] * T * (1 + Ye[i % N] + uniform() / 8);
        e[i] = T * (8 + Ye[i % N] + 2 * uniform());
    }
    const eos_variable axes[] = {{.name = "rho", .values = nodes, .count = N},
                                 {.name = "T", .values = nodes, .count = N},
                                 {.name = "Ye", .values = Ye, .count = N}};
    const eos_variable fields[] = {{.name = "P", .values = P}, {.name = "e", .values = e}};
    eos_table *table;
    require(eos_table_create(
        &table, &(eos_table_data){sizeof(eos_table_data), 3, axes, 2, .fields = fields}));
    return table;
}

static eos_table *open_table(const char *name) {
    if (strcmp(name, ROUGH) == 0)
        return rough_table();
    char path[4096];
    snprintf(path, sizeof path, "%s%s", name[0] == '/' ? getenv("EOS_REAL_TABLES") : "", name);
    eos_table *table;
    require(
        eos_table_open(&table, path, &(eos_open_options){sizeof(eos_open_options), .units = "si"}));
    return table;
}

/* A plan, or a model and its plan for the trial's call. */
typedef struct prepared {
    eos_plan *own;
    eos_model *model;
    const eos_plan *plan;
} prepared;

static prepared prepare(const trial *t, const eos_table *const *tables, const char *device) {
    eos_plan_options options = {sizeof options,        .get = t->get,     .device = device,
                                .method = t->method,   .log = t->log,     .outside = t->outside,
                                .storage = t->storage, .floor = t->floor, .mix = t->mix,
                                .phases = t->phases};
    prepared p = {NULL, NULL, NULL};
    if (t->call >= FROM_RHO_E) {
        require(eos_model_create(&p.model, tables[0], &options));
        require(eos_model_get_plan(p.model, t->given, &p.plan));
        return p;
    }
    options.given = t->given;
    require(t->call == SET ? eos_plan_create_set(&p.own, 3, tables, (int32_t[]){0, 1, 2}, &options)
            : t->call == MIXTURE ? eos_plan_create_mixture(&p.own, 3, tables, &options)
                                 : eos_plan_create(&p.own, tables[0], &options));
    p.plan = p.own;
    return p;
}

static void release(prepared p) {
    eos_plan_destroy(p.own);
    eos_model_destroy(p.model);
}

/* Returns the device's copy, which is all that outlasts this call. */
static void *place(prepared p, job *work) {
    const size_t size = p.model ? eos_model_block_size(p.model) : eos_plan_block_size(p.own);
    void *block = aligned_alloc(EOS_BLOCK_ALIGNMENT, size), *copy = device_allocate(size);
    require(p.model ? eos_model_export(p.model, block, size) : eos_plan_export(p.own, block, size));
    device_write(copy, block, size);
    require(p.model ? eos_model_attach_view(&work->model, block, size, copy)
                    : eos_plan_attach_view(&work->plan, block, size, copy));
    memset(block, 0xff, size);
    free(block);
    release(p);
    return copy;
}

static void draw(const trial *t, point *p) {
    static const double odd[] = {NAN, INFINITY, -INFINITY, 0, -3, 1e300, 1e-310};
    for (size_t i = 0; i < INPUTS; i++) {
        const double *range = t->ranges + (i < 2 ? 2 * i : 0);
        p->in[i] =
            i < 2 ? range[0] * pow(range[1] / range[0], uniform()) : fmax(1.2 * uniform() - 0.2, 0);
        if (t->call != COLDEST && uniform() < 0.02)
            p->in[i] = odd[(size_t)(1000 * uniform()) % COUNT(odd)];
    }
    p->material = (int32_t)(3.1 * uniform());
}

static void eval_batch(const eos_plan *plan, bool is_set, size_t count, point *points) {
    eos_array in[INPUTS], out[OUTPUTS];
    for (int i = 0; i < INPUTS; i++)
        in[i] = (eos_array){&points->in[i], sizeof *points, EOS_TYPE_DOUBLE};
    for (int i = 0; i < OUTPUTS; i++)
        out[i] = (eos_array){&points->out[i], sizeof *points, EOS_TYPE_DOUBLE};
    const eos_batch batch = {sizeof batch,
                             count,
                             in,
                             out,
                             &points->flags,
                             sizeof *points,
                             is_set ? &points->material : NULL,
                             .materials_stride = sizeof *points};
    require(eos_eval_batch(plan, &batch));
}

static void set_least_energies(const eos_table *table, size_t count, point *points) {
    const prepared least = prepare(&(trial){ANY_PLAN, .given = "rho", .get = "min(e)"}, &table, "");
    eval_batch(least.plan, false, count, points);
    for (size_t k = 0; k < count; k++)
        points[k].in[1] = points[k].out[0];
    release(least);
}

/* Returns how many points differ. A trial that hardly meets its table fails as a whole. */
static size_t compare(const trial *t, const eos_plan *plan, size_t count, const point *found,
                      const point *expected) {
    size_t wrong = 0, unflagged = 0;
    for (size_t k = 0; k < count; k++) {
        unflagged += expected[k].flags == 0;
        for (size_t i = 0; i < eos_plan_output_count(plan); i++) {
            const double a = found[k].out[i], b = expected[k].out[i];
            if ((eos_lane_to_bits(a) == eos_lane_to_bits(b) || (isnan(a) && isnan(b))) &&
                found[k].flags == expected[k].flags)
                continue;
            if (wrong++ == 0)
                printf("trial %td, %s of %s = (%.17g, %.17g): %a with flags %x, not %a with %x\n",
                       t - trials, eos_plan_output_name(plan, i), t->given, found[k].in[0],
                       found[k].in[1], a, found[k].flags, b, expected[k].flags);
            break;
        }
    }
    if (unflagged >= count / 10)
        return wrong;
    printf("trial %td: only %zu points have no flags\n", t - trials, unflagged);
    return count;
}

static size_t run_trial(const trial *t, size_t count, point *found, point *expected) {
    eos_table *owned[3] = {NULL};
    for (size_t i = 0; i < 3 && t->tables[i]; i++)
        owned[i] = open_table(t->tables[i]);
    const eos_table *const *tables = (const eos_table *const *)owned;
    const size_t size = count * sizeof(point);
    memset(expected, 0, size);
    for (size_t k = 0; k < count; k++)
        draw(t, &expected[k]);

    job work = {t->call, (int)count, .points = device_allocate(size)};
    void *copy = place(prepare(t, tables, "external"), &work);
    device_write(work.points, expected, size);
    device_run(work);
    device_read(found, work.points, size);
    device_free(work.points);
    device_free(copy);

    if (t->call == COLDEST)
        set_least_energies(tables[0], count, expected);
    const prepared on_cpu = prepare(t, tables, "cpu");
    eval_batch(on_cpu.plan, t->call == SET, count, expected);
    const size_t wrong = compare(t, on_cpu.plan, count, found, expected);
    release(on_cpu);
    for (size_t i = 0; i < 3; i++)
        eos_table_destroy(owned[i]);
    return wrong;
}

int main(int argc, char **argv) {
    const size_t count = argc > 1 ? strtoul(argv[1], NULL, 10) : 500;
    const char *device = device_name();
    if (!device) {
        printf("there is no device\n");
        return 0;
    }
    point *points = malloc(2 * count * sizeof *points);
    size_t wrong = 0, tried = 0;
    for (const trial *t = trials; points && t < trials + COUNT(trials); t++) {
        if (t->tables[0][0] == '/' && !getenv("EOS_REAL_TABLES"))
            continue;
        wrong += run_trial(t, count, points, points + count);
        tried += count;
    }
    free(points);
    printf("%zu of %zu points differ on %s\n", wrong, tried, device);
    return wrong != 0 || tried == 0;
}
