/* What the cubic method guarantees, and the order of both methods. */
#include "tables.h"

#include <stdio.h>

#define CUBIC(...) OPTIONS(.method = "cubic", __VA_ARGS__)

START_TEST(no_overshoot) {
    const eos_variable x = VARIABLE("x", 0, 1, 2, 3), f = VARIABLE("f", 1, 1, 1, 100);
    assert_answer(ask_line(_i, x, 1, &f, CUBIC(.get = "f"), 1.5), 1, 0, "ok");
    assert_answer(ask_line(_i, x, 1, &f, CUBIC(.get = "f"), 3), 100, 0, "ok");
}
END_TEST

START_TEST(parabolas_edges_and_holes) {
    const eos_variable x = VARIABLE("x", 4, 5, 7, 8), f = VARIABLE("f", 16, 25, 49, 64);
    assert_answer(ask_line(_i, x, 1, &f, CUBIC(.get = "f"), 4.5), 20.25, 1e-15, "ok");
    assert_answer(ask_line(_i, x, 1, &f, CUBIC(.get = "df/dx"), 6), 12, 1e-14, "ok");
    assert_answer(ask_line(_i, x, 1, &f, CUBIC(.get = "df/dx"), 8), 16, 1e-14, "ok");
    assert_answer(ask_line(_i, x, 1, &f, CUBIC(.given = "f", .get = "x"), 36), 6, 1e-15, "ok");
    const eos_plan_options beyond = CUBIC(.get = "f", .outside = "extrapolate");
    assert_answer(ask_line(_i, x, 1, &f, beyond, 10), 96, 1e-14, "above:x");
    assert_answer(ask_line(_i, x, 1, &f, beyond, 3), 8, 1e-14, "below:x");
    const eos_variable holed = VARIABLE("f", 16, 25, 49, NAN);
    assert_answer(ask_line(_i, x, 1, &holed, CUBIC(.get = "f"), 6), 36, 1e-15, "ok");
    assert_answer(ask_line(_i, x, 1, &holed, CUBIC(.get = "f"), 7), 49, 0, "ok");
    assert_answer(ask_line(_i, x, 1, &holed, CUBIC(.get = "f"), 7.5), NAN, 0, "hole");

    const eos_variable from_zero = VARIABLE("x", 0, 2, 5, 9);
    const eos_plan_options in_log = CUBIC(.get = "df/dx", .log = "x");
    assert_close(ask_line(_i, from_zero, 1, &f, in_log, nextafter(2, 0)).out[0],
                 ask_line(_i, from_zero, 1, &f, in_log, 2).out[0], 1e-13);
}
END_TEST

START_TEST(few_nodes) {
    eos_table *table = table_of(2, LIST(VARIABLE("x", 0, 1), VARIABLE("y", 0, 1, 5)), 1,
                                &VARIABLE("f", 7, 7, 7, 7, 7, 7));
    assert_answer(ask(table, CUBIC(), AT(0.3, 2.2)), 7, 0, "ok");
    eos_table_destroy(table);
    table = table_b();
    assert_answer(ask(table, CUBIC(), AT(3.3, 12)), 3.3 * 12, 1e-15, "ok");
    eos_table_destroy(table);
}
END_TEST

typedef struct cell {
    size_t index[EOS_MAX_RANK];
    double least, greatest;
    bool rises, falls; /* along the chosen axis */
} cell;

static cell pick_cell(const eos_table *table, size_t axis, uint64_t *seed) {
    const size_t rank = eos_table_rank(table);
    cell c = {{0}, INFINITY, -INFINITY, true, true};
    for (size_t a = 0; a < rank; a++)
        c.index[a] = test_random(seed) % (eos_table_axis(table, a)->count - 1);
    for (size_t corner = 0; corner < (size_t)1 << rank; corner++) {
        const double *value = eos_table_field(table, 0)->values;
        for (size_t a = 0; a < rank; a++)
            value += (c.index[a] + (corner >> a & 1)) * eos_table_stride(table, a);
        c.least = fmin(c.least, *value);
        c.greatest = fmax(c.greatest, *value);
        if (!(corner >> axis & 1)) {
            c.rises = c.rises && value[eos_table_stride(table, axis)] >= *value;
            c.falls = c.falls && value[eos_table_stride(table, axis)] <= *value;
        }
    }
    return c;
}

/* Walks through a cell and just across its upper face. The trapezoids of the slope add up to the
 * values only if the final clamp to the corners' range has nothing to hide. */
static void check_walk(const eos_table *table, const eos_plan *plan, size_t axis, uint64_t *seed) {
    enum { STEPS = 32, POINTS = STEPS + 2 };
    const size_t rank = eos_table_rank(table);
    const cell c = pick_cell(table, axis, seed);
    double in[EOS_MAX_RANK * POINTS] = {0}, out[2 * POINTS];
    uint32_t flags[POINTS];
    for (size_t a = 0; a < rank; a++) {
        const double *x = eos_table_axis(table, a)->values + c.index[a];
        const double fixed = test_uniform(seed, x[0], x[1]);
        for (size_t k = 0; k < POINTS; k++)
            in[a * POINTS + k] = a != axis    ? fixed
                                 : k < STEPS  ? x[0] + (x[1] - x[0]) * (double)k / STEPS
                                 : k == STEPS ? nextafter(x[1], 0)
                                              : x[1];
    }
    backend_eval(plan, POINTS, in, NULL, out, flags);
    const double *x = in + axis * POINTS, *slope = out + POINTS, width = x[STEPS] - x[0];
    const double size = c.greatest * 1e-12, range = c.greatest - c.least;
    for (size_t k = 0; k < POINTS; k++) {
        assert_that(c.least <= out[k] && out[k] <= c.greatest, "%.17g leaves its cell", out[k]);
        assert_that(
            ((!c.rises || slope[k] * width >= -size) && (!c.falls || slope[k] * width <= size)) ||
                k > STEPS,
            "the slope %g goes against the data", slope[k]);
        if (k > 0)
            assert_that(
                fabs(out[k] - out[k - 1] - (slope[k] + slope[k - 1]) / 2 * (x[k] - x[k - 1])) <=
                    1e-4 * range + size,
                "values and slopes disagree");
    }
    assert_that(fabs(slope[STEPS + 1] - slope[STEPS]) * width <= 1e-9 * c.greatest,
                "the slope jumps from %g to %g", slope[STEPS], slope[STEPS + 1]);
}

START_TEST(bounded_monotone_and_smooth) {
    static const char *const gets[] = {"P,dP/drho", "P,dP/dT", "P,dP/dYe"};
    const size_t rank = 1 + (size_t)_i;
    uint64_t seed = 11;
    for (int trial = 0; trial < 30; trial++) {
        eos_table *table = table_rough(rank, trial % ROUGH_HOLES, &seed);
        for (size_t axis = 0; axis < rank; axis++) {
            eos_plan *plan = backend_plan(table, CUBIC(.get = gets[axis]));
            for (int walk = 0; walk < (backend_is_fast() ? 150 : 20); walk++)
                check_walk(table, plan, axis, &seed);
            eos_plan_destroy(plan);
        }
        eos_table_destroy(table);
    }
}
END_TEST

/* A van der Waals gas above its critical point, with radiation; the third axis dilutes it. */
static void van_der_waals(const double *at, double *P) {
    const double rho = at[0], T = at[1] ? at[1] : 2;
    *P = 8 * rho * T / (3 - rho) * exp(at[2]) - 3 * rho * rho + 0.05 * pow(T, 4);
}

static double worst_error(size_t rank, size_t count, const char *method) {
    enum { POINTS = 20000, MOST = 256 };
    static const double ranges[][2] = {{0.1, 2}, {1.5, 6}, {0, 1}};
    static double in[EOS_MAX_RANK * POINTS], out[POINTS], nodes[EOS_MAX_RANK][MOST];
    static uint32_t flags[POINTS];
    eos_variable axes[EOS_MAX_RANK];
    uint64_t seed = 3;
    memset(in, 0, sizeof in);
    for (size_t a = 0; a < rank; a++) {
        /* Cells that are alternately narrow and wide, the same way at every size. */
        for (size_t i = 0; i < count; i++)
            nodes[a][i] = ranges[a][0] + (ranges[a][1] - ranges[a][0]) *
                                             ((double)i + 0.3 * (double)(i % 2)) /
                                             (double)(count - 1);
        axes[a] = (eos_variable){.values = nodes[a], .count = count};
        for (size_t k = 0; k < POINTS; k++)
            in[a * POINTS + k] = test_uniform(&seed, ranges[a][0], ranges[a][1]);
    }
    eos_table *table = table_from(rank, axes, 1, &(eos_variable){.name = "P"}, van_der_waals);
    eos_plan *plan = backend_plan(table, OPTIONS(.method = method));
    backend_eval(plan, POINTS, in, NULL, out, flags);
    double worst = 0;
    for (size_t k = 0; k < POINTS; k++) {
        double P;
        van_der_waals(AT(in[k], in[POINTS + k], in[2 * POINTS + k]), &P);
        worst = fmax(worst, fabs(out[k] / P - 1));
    }
    eos_plan_destroy(plan);
    eos_table_destroy(table);
    return worst;
}

START_TEST(convergence) {
    const size_t rank = 1 + (size_t)_i / 2, coarse = rank == 3 ? 17 : 65;
    const char *method = _i % 2 ? "cubic" : "linear";
    const double before = worst_error(rank, coarse, method);
    const double after = worst_error(rank, 2 * coarse - 1, method), order = log2(before / after);
    printf("rank %zu, %s: error %.1e on %zu nodes, order %.2f\n", rank, method, after,
           2 * coarse - 1, order);
    ck_assert_double_gt(order, _i % 2 ? 2.75 : 1.75);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    backend_select(variant);
    tcase_add_loop_test(tests, no_overshoot, 0, EMBEDDINGS);
    tcase_add_loop_test(tests, parabolas_edges_and_holes, 0, EMBEDDINGS);
    tcase_add_test(tests, few_nodes);
    tcase_add_loop_test(tests, bounded_monotone_and_smooth, 0, 3);
    tcase_add_loop_test(tests, convergence, 0, 6);
}
