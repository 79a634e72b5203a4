#include "state_cases.h"

#include "fluid_tables.h"
#include "formula_cases.h"

#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 150, MEMBERS = 11, TRIALS = 40, MOST_NODES = 14 };

#define PICK(list) (list)[test_random(seed) % COUNT(list)]

static void inverted_gas(const double *at, double *f) {
    f[0] = at[0] * at[1] / 1.5 + at[0] * at[0];
    f[1] = at[1] / 1.5 + 1 / at[0];
}

static void gas_by_pressure(const double *at, double *f) {
    f[0] = at[0] / at[1];
    f[1] = 1.5 * at[1] + at[0] / 50;
}

static void gas_with_more(const double *at, double *f) {
    f[0] = at[0] * at[1] + at[1] * at[1];
    f[1] = 1.5 * at[0] + at[1];
    f[2] = 9 + log(at[0] * sqrt(at[0]) / at[1]);
    f[3] = 1.5 + at[0] / 100;
}

/* On (rho, T) and perhaps Ye; on (rho, e); on (P, T); and on (T, rho), with s and cv stored. */
static eos_table *random_table(int trial, uint64_t *seed) {
    double x[MOST_NODES], y[MOST_NODES];
    jittered_nodes(x, MOST_NODES, 0.5, 40, true, seed);
    jittered_nodes(y, MOST_NODES, 0.5, 40, true, seed);
#define AXES(a, b)                                                                                 \
    LIST({a, .values = x, .count = MOST_NODES}, {b, .values = y, .count = MOST_NODES})
    switch (trial % 8) {
    case 5:
        return table_from(2, AXES("rho", "e"), 2, LIST({.name = "P"}, {.name = "T"}), inverted_gas);
    case 6:
        return table_from(2, AXES("P", "T"), 2, LIST({.name = "rho"}, {.name = "e"}),
                          gas_by_pressure);
    case 7:
        return table_from(2, AXES("T", "rho"), 4,
                          LIST({.name = "P"}, {.name = "e"}, {.name = "s"}, {.name = "cv"}),
                          gas_with_more);
    default:
        return table_rough(trial % 8 < 3 ? 2 : 3, (int)(test_random(seed) % ROUGH_KINDS), seed);
    }
}

static const eos_variable *variable(const eos_table *table, const char *name) {
    const eos_variable *found;
    return eos_table_find(table, name, &found) == EOS_SUCCESS ? found : NULL;
}

static void draw_points(const eos_table *table, const char *const *names, double *in,
                        uint64_t *seed) {
    static const double odd[] = {NAN, 0, -3, 0.1, 1e3, 1e30};
    for (size_t i = 0; i < eos_table_rank(table); i++) {
        const eos_variable *like = variable(table, variable(table, names[i]) ? names[i] : "e");
        for (size_t k = 0; k < POINTS; k++)
            in[i * POINTS + k] = test_random(seed) % 16 ? somewhere_on(like, seed) : PICK(odd);
    }
}

/* Returns whether the table can answer. */
static bool ask_plan(const eos_table *table, eos_plan_options options, const char *given,
                     const char *get, const double *in, double *out, uint32_t *flags) {
    eos_plan *plan;
    options.given = given;
    options.get = get;
    options.device = "cpu";
    if (eos_plan_create(&plan, table, &options) != EOS_SUCCESS)
        return false;
    batch_eval(plan, POINTS, in, NULL, out, flags);
    eos_plan_destroy(plan);
    return true;
}

static void compare_call(state_caller *caller, const eos_table *table, eos_plan_options options,
                         const eos_model *model, int call, uint64_t *seed) {
    static const char *const inputs[][3] = {
        {"rho", "e", "Ye"}, {"rho", "T", "Ye"}, {"rho", "P", "Ye"}, {"P", "T", "Ye"},
        {"rho", "s", "Ye"}, {"rho", "e", "Ye"}, {"P", "h", "Ye"},   {"P", "s", "Ye"}};
    const size_t rank = eos_table_rank(table);
    const bool by_energy = call == FROM_RHO_E || call == COLDEST;
    const char *const members[] = {"rho",
                                   "T",
                                   "P",
                                   "e",
                                   "s",
                                   "h",
                                   "safe:cs",
                                   "gruneisen",
                                   "cv",
                                   by_energy ? "dP/drho" : "dP_drho",
                                   by_energy ? "dP/de" : "dP_de"};
    char given[16];
    snprintf(given, sizeof given, "%s,%s%s", inputs[call][0], inputs[call][1],
             rank == 3 ? ",Ye" : "");
    double in[EOS_MAX_RANK * POINTS] = {0}, out[MEMBERS * POINTS];
    uint32_t flags[POINTS], unused[POINTS];
    eos_state states[POINTS];
    eos_model_view view;
    assert_ok(eos_model_get_view(model, &view));
    draw_points(table, inputs[call], in, seed);
    caller(&view, call, rank, POINTS, in, states);
    if (call == COLDEST && strcmp(eos_table_axis(table, 0)->name, "P") == 0)
        return; /* no plan gives the least energy on such a table's isochores */
    if (call == COLDEST) {
        memcpy(in + POINTS, in + 2 * POINTS, POINTS * sizeof *in);
        if (ask_plan(table, options, rank == 3 ? "rho,Ye" : "rho", "min(e)", in, out, flags))
            for (size_t k = 0; k < POINTS; k++)
                in[POINTS + k] = isnan(out[k]) ? fmax(variable(table, "e")->values[0], 0) : out[k];
    }

    const bool answers = ask_plan(table, options, given, "rho,T,P,e,safe:cs", in, out, flags) &&
                         !(rank == 3 && (*given == 'P' || call == FROM_RHO_S));
    for (size_t m = 0; m < MEMBERS; m++) {
        const bool has = answers && ask_plan(table, options, given, members[m], in, out, unused);
        for (size_t k = 0; k < POINTS; k++) {
            if (isinf(in[POINTS + k]))
                continue; /* the least energy has overflowed, far outside */
            double got;
            memcpy(&got, (const char *)&states[k] + m * sizeof got, sizeof got);
            assert_that(has ? same_bits(got, out[k]) : isnan(got),
                        "%s from %s (call %d) at (%g, %g), %s, log %s, %s: %a, not %a", members[m],
                        given, call, in[k], in[POINTS + k], options.method, options.log,
                        options.outside, got, out[k]);
            assert_that(states[k].flags == (answers ? flags[k] : EOS_FLAG_WRONG_VIEW),
                        "from %s (call %d) at (%g, %g): flags %u, not %u", given, call, in[k],
                        in[POINTS + k], states[k].flags, flags[k]);
        }
    }

    const eos_plan *own;
    if (!answers)
        return;
    assert_ok(eos_model_get_plan(model, given, &own));
    batch_eval(own, POINTS, in, NULL, out, flags);
    for (size_t i = 0; i < MEMBERS * POINTS; i++) {
        double got;
        memcpy(&got, (const char *)&states[i % POINTS] + i / POINTS * sizeof got, sizeof got);
        assert_that(same_bits(got, out[i]) && flags[i % POINTS] == states[i % POINTS].flags,
                    "the model's plan differs in %s from %s", members[i / POINTS], given);
    }
}

static void compare_calls(state_caller *caller, const eos_table *table, eos_plan_options options,
                          int calls, uint64_t *seed) {
    eos_model *model;
    assert_ok(eos_model_create(&model, table, &options));
    for (int call = 0; call < calls; call++)
        compare_call(caller, table, options, model, call, seed);
    eos_model_destroy(model);
}

void check_states_against_plans(state_caller *caller, const char *device, const char *path,
                                uint64_t seed) {
    static const char *const logs[] = {NULL, NULL, "rho,T", "rho,T,P,e"},
                             *const methods[] = {"linear", "linear", "linear", "cubic"},
                             *const outsides[] = {NULL, NULL, "extrapolate", "nan", "error"},
                             *const storages[] = {NULL, NULL, NULL, NULL, NULL, "float"},
                             *const roots[] = {"low", "high"},
                             *const floors[] = {NULL, NULL, "P=30,cs=4,T=2",
                                                "rho=2,e=20,cv=1.6,s=3"};
    eos_table *table;
    if (path) {
        char whole[4096];
        snprintf(whole, sizeof whole, "%s/tables/%s", getenv("EOS_REAL_TABLES"), path);
        assert_ok(eos_table_open(&table, whole, NULL));
        compare_calls(caller, table, OPTIONS(.device = device), FROM_P_H, &seed);
        eos_table_destroy(table);
    }
    for (int trial = 0; !path && trial < TRIALS; trial++) {
        table = random_table(trial, &seed);
        eos_plan_options options = OPTIONS(.device = device);
        options.log = logs[test_random(&seed) % COUNT(logs)];
        options.method = methods[test_random(&seed) % COUNT(methods)];
        options.outside = outsides[test_random(&seed) % COUNT(outsides)];
        options.storage = storages[test_random(&seed) % COUNT(storages)];
        options.root = roots[test_random(&seed) % COUNT(roots)];
        options.floor = floors[test_random(&seed) % COUNT(floors)];
        /* The pairs are slow, and every kind of table meets them once. */
        compare_calls(caller, table, options, trial < 8 ? STATE_CALLS : FROM_P_H, &seed);
        eos_table_destroy(table);
    }
    for (int kind = 0; !path && kind < 3; kind++) {
        table = table_van_der_waals(12, 0.7);
        compare_calls(
            caller, table,
            OPTIONS(.device = device, .method = kind ? "consistent" : methods[2 + seed % 2],
                    .outside = outsides[test_random(&seed) % 4],
                    .floor = kind == 2 ? "P=0.5" : NULL, .phases = kind < 2 ? "equilibrium" : NULL),
            STATE_CALLS, &seed);
        eos_table_destroy(table);
    }
    /* NOLINTNEXTLINE(bugprone-suspicious-missing-comma) */
    static const char *const formulas[] = {AIR, STIFF_WATER, METAL, EXPLOSIVE, ROCK};
    for (size_t i = 0; !path && i < COUNT(formulas); i++) {
        table = table_in(formulas[i], test_random(&seed) % 3 ? NULL : "cgs,P=GPa");
        const char *outside = outsides[test_random(&seed) % COUNT(outsides)];
        compare_calls(caller, table, OPTIONS(.device = device, .outside = outside), STATE_CALLS,
                      &seed);
        eos_table_destroy(table);
    }
}
