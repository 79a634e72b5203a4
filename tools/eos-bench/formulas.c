/* A formula in a state call, against the same formula written by hand with its constants in a
 * struct. Both give P and cs from rho and e, on one core. */
#include "bench.h"

#include <eos/state.h>

#include <stdlib.h>

enum { POINTS = 4096, TURNS = 25 };

typedef struct points {
    double rho[POINTS], e[POINTS], P[POINTS], cs[POINTS];
} points;

/* Not constant, as a code reads them from its input. */
struct {
    double gamma, P_inf, rho0, c0, s, gruneisen, A, B, R1, R2, omega;
    struct {
        double a, b, A, B, e0;
    } rock;
} bench_constants = {1.4,    1e9,   2700, 5300, 1.4, 2,
                     3.7e11, 3.2e9, 4.2,  0.95, 0.3, {0.5, 1.3, 1.8e10, 1.7e10, 1.6e7}};
#define C bench_constants

/* The compiler may turn the first loop into vector code, as it cannot one that chooses a material
 * at each point. The second takes one point at a time. */
#define LOOPS(formula)                                                                             \
    static void formula##_free(points *p) {                                                        \
        for (size_t k = 0; k < POINTS; k++)                                                        \
            formula(p, k);                                                                         \
    }                                                                                              \
    static void formula##_scalar(points *p) {                                                      \
        for (size_t k = 0; k < POINTS; k++) {                                                      \
            formula(p, k);                                                                         \
            __asm__ volatile("");                                                                  \
        }                                                                                          \
    }

static inline void gas(points *p, size_t k) {
    p->P[k] = (C.gamma - 1) * p->rho[k] * p->e[k];
    p->cs[k] = sqrt(C.gamma * (C.gamma - 1) * p->e[k]);
}
LOOPS(gas)

static inline void stiffened(points *p, size_t k) {
    p->P[k] = (C.gamma - 1) * p->rho[k] * p->e[k] - C.gamma * C.P_inf;
    p->cs[k] = sqrt(C.gamma * (p->P[k] + C.P_inf) / p->rho[k]);
}
LOOPS(stiffened)

static inline void us_up(points *p, size_t k) {
    const double V = C.rho0 / p->rho[k], x = 1 - V, sx = x > 0 ? C.s * x : 0, Us = 1 / (1 - sx);
    const double H = C.c0 * C.c0 * Us * Us;
    const double P = H * x + C.gruneisen * (p->e[k] - H * x * x / 2);
    p->P[k] = C.rho0 * P;
    p->cs[k] = V * sqrt(H * Us * (1 + sx - C.gruneisen * x) + C.gruneisen * P);
}
LOOPS(us_up)

static inline void jwl(points *p, size_t k) {
    const double rho = p->rho[k], V = C.rho0 / rho;
    const double first = C.A * exp(-C.R1 * V), second = C.B * exp(-C.R2 * V);
    const double heat = p->e[k] - (first / C.R1 + second / C.R2) / C.rho0;
    p->P[k] = first + second + C.omega * rho * heat;
    p->cs[k] = sqrt((first * C.R1 + second * C.R2) * V / rho + C.omega * (1 + C.omega) * heat);
}
LOOPS(jwl)

/* The points need only its condensed form. */
static inline void tillotson(points *p, size_t k) {
    const double rho = p->rho[k], e = p->e[k], eta = rho / C.rho0, mu = eta - 1;
    const double w = 1 / (1 + e / (C.rock.e0 * eta * eta)), bw = C.rock.b * w;
    p->P[k] = (C.rock.a + bw) * rho * e + (C.rock.A + C.rock.B * mu) * mu;
    p->cs[k] = sqrt((C.rock.a + bw * (3 - 2 * w)) * e + (C.rock.A + 2 * C.rock.B * mu) / C.rho0 +
                    (C.rock.a + bw * w) * p->P[k] / rho);
}
LOOPS(tillotson)

static void by_state(const eos_model_view view, points *p) {
    for (size_t k = 0; k < POINTS; k++) {
        const eos_state state = eos_state_from_rho_e(&view, p->rho[k], p->e[k]);
        p->P[k] = state.P;
        p->cs[k] = state.cs;
    }
}

static const struct {
    const char *names[2], *text;
    void (*by_hand[2])(points *p);
} formulas[] = {{{"ideal-gas state", "ideal-gas state, scalar"},
                 "formula:ideal-gas,gamma=1.4,cv=718",
                 {gas_free, gas_scalar}},
                {{"stiffened-gas state", "stiffened-gas state, scalar"},
                 "formula:stiffened-gas,gamma=1.4,cv=718,P_inf=1e9",
                 {stiffened_free, stiffened_scalar}},
                {{"us-up state", "us-up state, scalar"},
                 "formula:us-up,rho0=2700,c0=5300,s=1.4,gruneisen=2,cv=900,T0=300",
                 {us_up_free, us_up_scalar}},
                {{"jwl state", "jwl state, scalar"},
                 "formula:jwl,rho0=2700,A=3.7e11,B=3.2e9,R1=4.2,R2=0.95,omega=0.3,cv=1000",
                 {jwl_free, jwl_scalar}},
                {{"tillotson state", "tillotson state, scalar"},
                 "formula:tillotson,rho0=2700,a=0.5,b=1.3,A=1.8e10,B=1.7e10,e0=1.6e7,e_iv=1e7,e_cv="
                 "1.8e7,alpha=5,beta=5,cv=790",
                 {tillotson_free, tillotson_scalar}}};

const char *formula_name(size_t index) {
    return index / 2 < sizeof formulas / sizeof *formulas ? formulas[index / 2].names[index % 2]
                                                          : NULL;
}

bench_row measure_formula(size_t index) {
    eos_table *table;
    eos_model *model;
    eos_model_view view;
    bench_must(eos_table_open(&table, formulas[index / 2].text, NULL), "opening a formula");
    bench_must(eos_model_create(&model, table, NULL), "making a model");
    bench_must(eos_model_get_view(model, &view), "making a model");
    static points sides[2];
    for (size_t k = 0; k < POINTS; k++) {
        sides[0].rho[k] = sides[1].rho[k] = 2600 + 0.3 * (double)k;
        sides[0].e[k] = sides[1].e[k] = 6e6 + 1e3 * (double)k;
    }
    bench_row row = {.id = "F",
                     .name = formula_name(index),
                     .units = "Mpt/s",
                     .baseline = "by hand",
                     .target = 0.8,
                     .points = POINTS};
    for (int turn = 0; turn < TURNS; turn++) {
        const double start = bench_now();
        by_state(view, &sides[0]);
        const double middle = bench_now();
        formulas[index / 2].by_hand[index % 2](&sides[1]);
        row.baseline_rate = fmax(row.baseline_rate, POINTS / (bench_now() - middle) / 1e6);
        row.rate = fmax(row.rate, POINTS / (middle - start) / 1e6);
    }
    bool right = true;
    for (size_t k = 0; k < POINTS; k++)
        right &= fabs(sides[0].P[k] / sides[1].P[k] - 1) < 1e-12 &&
                 fabs(sides[0].cs[k] / sides[1].cs[k] - 1) < 1e-12;
    row.result = right ? "checked" : "WRONG";
    eos_model_destroy(model);
    eos_table_destroy(table);
    return row;
}
