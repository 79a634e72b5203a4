/* A result depends on the plan and the point alone: every back end, in batches, gives the bits of
 * the scalar one, point by point. Every mix of options, so that each specialised kernel is met. */
#include "tables.h"

enum { POINTS = 203, OUTPUTS = 4 };

#define PICK(list) (list)[test_random(seed) % COUNT(list)]

static eos_plan_options random_options(size_t rank, uint64_t *seed) {
    static const char *const givens[][4] = {{"rho", "rho", "P", "e"},
                                            {"rho,T", "T,rho", "rho,e", "P,T"},
                                            {"rho,T,Ye", "Ye,rho,T", "rho,e,Ye", "rho,T,P"}};
    static const char *const logs[][4] = {{NULL, NULL, "rho", "rho,P,e"},
                                          {NULL, NULL, "T,e", "rho,T,P,e"},
                                          {NULL, NULL, "Ye", "rho,T,P,e"}};
    static const char *const gets[] = {"P", "P,e", "rho,P", "e,P,rho", "P,cs", "h,Ks,gamma,e"};
    static const char *const methods[] = {"linear", "linear", "cubic"}, *const roots[] = {"low",
                                                                                          "high"};
    static const char *const outsides[] = {"clamp", "clamp", "extrapolate", "rho=nan"};
    static const char *const storages[] = {NULL, NULL, NULL, NULL, "float"};
    eos_plan_options options = OPTIONS();
    options.given = PICK(givens[rank - 1]);
    options.get = PICK(gets);
    options.log = PICK(logs[rank - 1]);
    options.method = PICK(methods);
    options.root = PICK(roots);
    options.outside = PICK(outsides);
    options.storage = PICK(storages);
    return options;
}

static void compare(const eos_table *table, eos_plan_options options, uint64_t *seed) {
    static const double odd[] = {NAN, 0, -0.0, -3, 0.1, 1e3, 1e300, INFINITY, -INFINITY};
    eos_plan *plan = backend_plan(table, options), *scalar;
    options.device = "cpu:scalar";
    assert_ok(eos_plan_create(&scalar, table, &options));
    double in[EOS_MAX_RANK * POINTS] = {0}, out[OUTPUTS * POINTS];
    uint32_t flags[POINTS];
    for (size_t i = 0; i < eos_plan_input_count(plan); i++) {
        const eos_variable *given;
        assert_ok(eos_table_find(table, eos_plan_input_name(plan, i), &given));
        for (size_t k = 0; k < POINTS; k++)
            in[i * POINTS + k] = test_random(seed) % 16 ? somewhere_on(given, seed) : PICK(odd);
    }
    /* In place: a point that is answered late must not find its inputs overwritten. */
    memcpy(out, in, sizeof in);
    backend_eval(plan, POINTS, out, NULL, out, flags);
    for (size_t k = 0; k < POINTS; k++) {
        double expected[OUTPUTS];
        uint32_t expected_flags;
        batch_eval(scalar, 1, AT(in[k], in[POINTS + k], in[2 * POINTS + k]), NULL, expected,
                   &expected_flags);
        for (size_t i = 0; i < eos_plan_output_count(plan); i++) {
            const double got = out[i * POINTS + k];
            assert_that(same_bits(got, expected[i]) && flags[k] == expected_flags,
                        "%s of %s = (%g, %g, %g), %s, %s: %a with flags %u, not %a with %u",
                        eos_plan_output_name(plan, i), options.given, in[k], in[POINTS + k],
                        in[2 * POINTS + k], options.method, options.outside, got, flags[k],
                        expected[i], expected_flags);
            assert_that(!isnan(got) || flags[k], "a NaN has no flag");
        }
    }
    eos_plan_destroy(plan);
    eos_plan_destroy(scalar);
}

START_TEST(same_bits_as_scalar) {
    const size_t rank = 1 + (size_t)_i;
    uint64_t seed = 21 + rank;
    for (int trial = 0; trial < (backend_is_fast() ? 600 : 150); trial++) {
        eos_table *table = table_rough(rank, trial % ROUGH_KINDS, &seed);
        compare(table, random_options(rank, &seed), &seed);
        eos_table_destroy(table);
    }
}
END_TEST

static void smooth(const double *at, double *f) {
    f[0] = at[0] * at[1] + at[0] * at[0] + at[2];
    f[1] = 1.5 * at[1] + log(at[0]) + 2;
}

/* Large tables are laid out otherwise, and a long axis does not fit a GPU's shared memory. */
START_TEST(same_bits_on_large_tables) {
    static const size_t counts[][3] = {{300, 200, 1}, {9000, 130, 1}, {110, 100, 100}};
    static const char *const givens[][2] = {{"rho,T", "rho,e"}, {"rho,T,Ye", "rho,e,Ye"}};
    static double nodes[EOS_MAX_RANK][9000];
    static const char *const names[] = {"rho", "T", "Ye"};
    const size_t rank = counts[_i][2] > 1 ? 3 : 2;
    uint64_t seed = 4;
    eos_variable axes[EOS_MAX_RANK];
    for (size_t a = 0; a < rank; a++) {
        jittered_nodes(nodes[a], counts[_i][a], 0.5, 40, true, &seed);
        axes[a] = (eos_variable){.name = names[a], .values = nodes[a], .count = counts[_i][a]};
    }
    eos_table *table = table_from(rank, axes, 2, LIST({.name = "P"}, {.name = "e"}), smooth);
    for (int k = 0; k < 4; k++)
        compare(table,
                OPTIONS(.given = givens[rank - 2][k % 2], .get = "P,e,T", .method = "linear",
                        .outside = "clamp", .log = k / 2 ? "rho,T,P,e" : NULL),
                &seed);
    const double at[] = {3.3, 7.7, 5};
    double exact[2];
    smooth(AT(at[0], at[1], rank == 3 ? at[2] : 0), exact);
    assert_answer(ask(table, OPTIONS(.get = "P,e"), at), exact[0], 1e-3, "ok");
    assert_answer(
        ask(table, OPTIONS(.given = givens[rank - 2][1], .get = "T,P"), AT(at[0], exact[1], at[2])),
        at[1], 1e-3, "ok");
    eos_table_destroy(table);
}
END_TEST

/* Arithmetic misplaces a point that lies between a node and where an even one would be. */
START_TEST(same_bits_on_nearly_even_axes) {
    enum { NODES = 50 };
    static const char *const gets[] = {"P", "P,dP/drho,dP/dT"};
    double nodes[2][NODES], in[2 * POINTS], out[3 * POINTS], expected[3 * POINTS];
    uint32_t flags[POINTS], expected_flags[POINTS];
    uint64_t seed = 30 + (uint64_t)_i;
    for (size_t a = 0; a < 2; a++) {
        for (size_t i = 0; i < NODES; i++)
            nodes[a][i] =
                (a && _i / 2 ? -2 : 0.3) + 0.1 * ((double)i + test_uniform(&seed, 0, 4e-3));
        for (size_t k = 0; k < POINTS; k++)
            in[a * POINTS + k] = nodes[a][1 + test_random(&seed) % (NODES - 1)] +
                                 (k % 5 ? -0.04 : test_uniform(&seed, -3e-4, 3e-4));
    }
    eos_table *table = table_from(2,
                                  LIST({.name = "rho", .values = nodes[0], .count = NODES},
                                       {.name = "T", .values = nodes[1], .count = NODES}),
                                  2, LIST({.name = "P"}, {.name = "e"}), smooth);
    eos_plan *plan = backend_plan(table, OPTIONS(.get = gets[_i % 2])), *scalar;
    assert_ok(
        eos_plan_create(&scalar, table, &OPTIONS(.get = gets[_i % 2], .device = "cpu:scalar")));
    backend_eval(plan, POINTS, in, NULL, out, flags);
    batch_eval(scalar, POINTS, in, NULL, expected, expected_flags);
    for (size_t i = 0; i < eos_plan_output_count(plan) * POINTS; i++)
        assert_that(same_bits(out[i], expected[i]) &&
                        flags[i % POINTS] == expected_flags[i % POINTS],
                    "value %zu is %a, not %a", i, out[i], expected[i]);
    eos_plan_destroy(plan);
    eos_plan_destroy(scalar);
    eos_table_destroy(table);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    backend_select(variant);
    tcase_add_loop_test(tests, same_bits_as_scalar, 0, 3);
    tcase_add_loop_test(tests, same_bits_on_nearly_even_axes, 0, 4);
    tcase_add_loop_test(tests, same_bits_on_large_tables, 0, backend_is_fast() ? 3 : 1);
}
