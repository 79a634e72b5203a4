/* The inline call in a host that traps. It runs in the host's own environment, so the mathematics
 * itself has to raise nothing. */
#include "core/state_cases.h"
#include "hosts.h"

#include <fenv.h>
#include <stdlib.h>

enum { TRIALS = 240, POINTS = 150, TRAPPED = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW };
enum { INSIDE, OUTSIDE, NOT_A_NUMBER, PLACES };

#define ANY_OF(...)                                                                                \
    ((const char *[]){__VA_ARGS__})[test_random(seed) % LENGTH(((const char *[]){__VA_ARGS__}))]

static eos_plan_options any_question(uint64_t *seed) {
    eos_plan_options options = OPTIONS();
    options.given = ANY_OF("rho,T", "rho,e", "P,T");
    options.get = ANY_OF("P,e,T", "cs,cv,gamma", "safe:cs", "rho");
    options.method = ANY_OF("linear", "linear", "cubic");
    options.log = ANY_OF("none", "rho,T,P,e");
    options.outside = ANY_OF("clamp", "nan", "extrapolate");
    return options;
}

static double any_value(const eos_variable *given, int place, uint64_t *seed) {
    double value;
    do
        value = somewhere_on(given, seed);
    while (isnan(value));
    if (place == INSIDE || test_random(seed) % 2)
        return value;
    return place == NOT_A_NUMBER ? NAN : value * pow(10, test_uniform(seed, -1, 1));
}

static bool may_overflow(const eos_plan_options *options, uint32_t flags) {
    return flags && strcmp(options->outside, "extrapolate") == 0;
}

static void evaluate_points(const eos_table *table, eos_plan_options options, int place,
                            uint64_t *seed) {
    eos_plan *plan;
    const eos_variable *given[2];
    assert_ok(eos_plan_create(&plan, table, &options));
    for (size_t i = 0; i < 2; i++)
        assert_ok(eos_table_find(table, eos_plan_input_name(plan, i), &given[i]));
    for (int k = 0; k < POINTS; k++) {
        const double in[] = {any_value(given[0], place, seed), any_value(given[1], place, seed), 0};
        double out[3];
        uint32_t flags;
        feclearexcept(TRAPPED);
        backend_eval(plan, 1, in, NULL, out, &flags);
        const int raised = fetestexcept(TRAPPED);
        assert_that(!raised || (may_overflow(&options, flags) && raised & FE_OVERFLOW),
                    "exception %d for %s of %s = (%a, %a), %s, log %s, %s, flags %x", raised,
                    options.get, options.given, in[0], in[1], options.method, options.log,
                    options.outside, flags);
    }
    eos_plan_destroy(plan);
}

START_TEST(no_exception_is_raised) {
    backend_select("inline");
    uint64_t seed = 1 + (uint64_t)_i;
    for (int trial = 0; trial < TRIALS / ROUGH_KINDS; trial++) {
        eos_table *table = table_rough(2, _i % ROUGH_KINDS, &seed);
        evaluate_points(table, any_question(&seed), _i / ROUGH_KINDS, &seed);
        eos_table_destroy(table);
    }
}
END_TEST

/* Every member of every call, whether it is answered inline or by a cold call. */
START_TEST(nor_is_one_by_a_state) {
    static const char *const inputs[STATE_CALLS][2] = {
        [FROM_RHO_E] = {"rho", "e"}, [FROM_RHO_T] = {"rho", "T"}, [FROM_RHO_P] = {"rho", "P"},
        [FROM_P_T] = {"P", "T"},     [COLDEST] = {"rho", "e"},    [FROM_P_H] = {"P", "e"},
        [FROM_P_S] = {"P", "e"},     [FROM_RHO_S] = {"rho", "T"}};
    uint64_t seed = 100 + (uint64_t)_i;
    const int place = _i / ROUGH_KINDS;
    for (int trial = 0; trial < 8; trial++) {
        eos_table *table = table_rough(2, _i % ROUGH_KINDS, &seed);
        eos_plan_options options = any_question(&seed);
        options.given = options.get = NULL;
        eos_model *model;
        eos_model_view view;
        /* A terraced table's pressure may be level throughout. */
        while (eos_model_create(&model, table, &options) == EOS_ERROR_QUESTION) {
            ck_assert_ptr_nonnull(strstr(eos_last_error(), "a pressure that changes"));
            eos_table_destroy(table);
            table = table_rough(2, _i % ROUGH_KINDS, &seed);
        }
        assert_ok(eos_model_get_view(model, &view));
        for (int k = 0; k < STATE_CALLS * POINTS; k++) {
            const int call = k % STATE_CALLS;
            double in[3] = {0};
            for (size_t i = 0; i < 2; i++) {
                const eos_variable *given;
                assert_ok(eos_table_find(table, inputs[call][i], &given));
                in[i] = any_value(given, place, &seed);
                in[i] = isnan(in[i]) && k % 2 ? INFINITY : in[i];
            }
            eos_state s;
            feclearexcept(TRAPPED);
            call_in_a_loop(&view, call, 2, 1, in, &s);
            const int raised = fetestexcept(TRAPPED);
            assert_that(!raised || (may_overflow(&options, s.flags) && raised & FE_OVERFLOW),
                        "exception %d in call %d at (%a, %a), %s, log %s, %s, flags %x", raised,
                        call, in[0], in[1], options.method, options.log, options.outside, s.flags);
        }
        eos_model_destroy(model);
        eos_table_destroy(table);
    }
}
END_TEST

/* Within a factor of 2 of a scene's point; outside, some inputs are far off, 0 or negative. */
static void point_near(const scene *s, int place, double *in, uint64_t *seed) {
    static const double odd[] = {0, -1, 1e-6, 1e6, 1e-30, 1e30};
    for (size_t i = 0; i < SCENE_INPUTS; i++) {
        in[i] = s->at[i] * pow(2, test_uniform(seed, -1, 1));
        if (place != INSIDE && test_random(seed) % 2)
            in[i] *= place == NOT_A_NUMBER   ? NAN
                     : test_random(seed) % 2 ? odd[test_random(seed) % LENGTH(odd)]
                                             : pow(10, test_uniform(seed, -3, 3));
    }
}

static void assert_nothing_raised(const scene *s, const double *in, uint32_t flags, int call) {
    const int raised = fetestexcept(TRAPPED);
    const bool may = s->options.outside && may_overflow(&s->options, flags);
    assert_that(!raised || (may && raised & FE_OVERFLOW),
                "exception %d in call %d at (%a, %a, %a, %a), flags %x", raised, call, in[0], in[1],
                in[2], in[3], flags);
}

static int points_to_try(void) {
    return getenv("EOS_LONG_TESTS") ? 60 * POINTS : POINTS;
}

START_TEST(nor_by_any_model_or_solver) {
    const scene *s = &scenes[_i];
    eos_plan *plan = plan_scene(s);
    uint64_t seed = 200;
    for (int k = 0; k < points_to_try(); k++) {
        double in[SCENE_INPUTS], out[SCENE_OUTPUTS];
        uint32_t flags;
        point_near(s, k % PLACES, in, &seed);
        feclearexcept(TRAPPED);
        if (s->tables[1])
            flags = inline_mixture(plan, in, out);
        else
            inline_eval(plan, 1, in, NULL, out, &flags);
        assert_nothing_raised(s, in, flags, 0);
    }
    eos_plan_destroy(plan);
}
END_TEST

/* Each call, with and without a hint, around the state at a scene's point. */
START_TEST(nor_by_their_states) {
    const scene *s = &scenes[_i];
    if (s->tables[1])
        return;
    eos_table *table = open_scene_table(s->tables[0]);
    const size_t rank = eos_table_rank(table);
    eos_plan_options options = s->options;
    options.get = rank == 3 ? "rho,T,P,e,h,Ye" : "rho,T,P,e,h";
    options.floor = NULL;
    const answer state = ask(table, options, s->at);
    const double rho = state.out[0], T = state.out[1], P = state.out[2], e = state.out[3];
    options.given = options.get = NULL;
    eos_model *model;
    eos_model_view view;
    assert_ok(eos_model_create(&model, table, &options));
    assert_ok(eos_model_get_view(model, &view));
    eos_state got;
    call_in_a_loop(&view, FROM_RHO_T, rank, 1, AT(rho, T, state.out[5]), &got);
    const double inputs[STATE_CALLS][2] = {
        [FROM_RHO_E] = {rho, e}, [FROM_RHO_T] = {rho, T},    [FROM_RHO_P] = {rho, P},
        [FROM_P_T] = {P, T},     [COLDEST] = {rho, e},       [FROM_P_H] = {P, state.out[4]},
        [FROM_P_S] = {P, got.s}, [FROM_RHO_S] = {rho, got.s}};
    static const int hinted[HINTED_CALLS] = {FROM_RHO_E, FROM_RHO_P, FROM_RHO_S};
    uint64_t seed = 300;
    eos_hint hint = {{0}};
    for (int k = 0; k < 2 * points_to_try(); k++) {
        const int turn = k % (STATE_CALLS + HINTED_CALLS);
        const int call = turn < STATE_CALLS ? turn : hinted[turn - STATE_CALLS];
        double in[SCENE_INPUTS];
        point_near(&(scene){.at = {inputs[call][0], inputs[call][1], state.out[5]}}, k % PLACES, in,
                   &seed);
        in[k % 2] = isnan(in[k % 2]) && k % 4 < 2 ? INFINITY : in[k % 2];
        feclearexcept(TRAPPED);
        if (turn < STATE_CALLS)
            call_in_a_loop(&view, call, rank, 1, in, &got);
        else
            got = state_near(&view, turn - STATE_CALLS, in[0], in[1], &hint);
        assert_nothing_raised(s, in, got.flags, turn);
    }
    eos_model_destroy(model);
    eos_table_destroy(table);
}
END_TEST

void add_inline_tests(TCase *tests) {
    tcase_add_loop_test(tests, nor_by_any_model_or_solver, 0, SCENES);
    tcase_add_loop_test(tests, nor_by_their_states, 0, SCENES);
    tcase_add_loop_test(tests, nor_is_one_by_a_state, 0, PLACES * ROUGH_KINDS);
    tcase_add_loop_test(tests, no_exception_is_raised, 0, PLACES * ROUGH_KINDS);
}
