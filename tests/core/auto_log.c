/* log = "auto". */
#include "tables.h"

#include <eos/check.h>

#include <stdio.h>
#include <stdlib.h>

enum { NODES = 25 };

/* A power law; a sum that is linear as it is; one that passes through 0; and one with zeros. */
static void laws(const double *at, double *f) {
    f[0] = pow(at[0], 3) * exp(at[1]);
    f[1] = 5 + at[1];
    f[2] = f[0] - 2;
    f[3] = at[0] < 2 ? 0 : f[0];
}

static eos_table *table_of_laws(void) {
    double x[NODES], y[NODES];
    uint64_t seed = 1;
    jittered_nodes(x, NODES, 1, 1e8, true, &seed);
    jittered_nodes(y, NODES, -1, 5, false, &seed);
    return table_from(
        2, LIST({"x", .values = x, .count = NODES}, {"y", .values = y, .count = NODES}), 4,
        LIST({.name = "f"}, {.name = "sum"}, {.name = "dip"}, {.name = "cut"}), laws);
}

START_TEST(it_finds_the_space_and_tells_it) {
    eos_table *table = table_of_laws();
    eos_plan *plan = backend_plan(table, OPTIONS(.log = "auto"));
    const char *told = eos_plan_log(plan);
    ck_assert_msg(strncmp(told, "x,f,dip+3,cut+", 14) == 0, "%s", told);
    double exact[4];
    laws(AT(3e4, 1.1), exact);
    const answer chosen = ask(table, OPTIONS(.log = "auto"), AT(3e4, 1.1)),
                 named = ask(table, OPTIONS(.log = told), AT(3e4, 1.1)),
                 alone = ask(table, OPTIONS(.log = "auto", .get = "dip"), AT(3e4, 1.1));
    for (size_t k = 0; k < COUNT(exact); k++) {
        assert_close(chosen.out[k], exact[k], 1e-9);
        ck_assert(chosen.out[k] == named.out[k]);
    }
    ck_assert(alone.out[0] == chosen.out[2]);
    eos_plan_destroy(plan);
    assert_fails(eos_plan_create(&plan, table, &OPTIONS(.log = "x+1")), EOS_ERROR_QUESTION, "axis");
    assert_fails(eos_plan_create(&plan, table, &OPTIONS(.log = "dip+1")), EOS_ERROR_QUESTION,
                 "no logarithm");
    eos_table_destroy(table);
}
END_TEST

static void power_laws(const double *x, double *f) {
    f[0] = pow(x[0], 1.5) * pow(x[1], 0.5);
    f[1] = pow(x[0], 0.5) * pow(x[1], 0.5);
}

START_TEST(a_mixture_tells_the_space_of_its_first_table) {
    eos_table *table =
        table_from(2, LIST(VARIABLE("rho", 1, 3, 10, 30, 100), VARIABLE("T", 1, 3, 10, 30, 100)), 2,
                   LIST({.name = "P"}, {.name = "e"}), power_laws);
    eos_plan *plan;
    assert_ok(eos_plan_create_mixture(&plan, 2, (const eos_table *[]){table, table},
                                      &OPTIONS(.log = "auto")));
    ck_assert_str_eq(eos_plan_log(plan), "rho,T,P,e");
    eos_plan_destroy(plan);
    eos_table_destroy(table);
}
END_TEST

static void check_recommends_the_same(const eos_table *table) {
    eos_report *report;
    assert_ok(eos_table_check(&report, table, NULL));
    const eos_summary *summary = eos_report_summary(report);
    eos_plan *plan = backend_plan(table, OPTIONS(.log = "auto", .method = summary->method,
                                                 .get = eos_table_field(table, 0)->name));
    ck_assert_str_eq(eos_plan_log(plan), summary->log ? summary->log : "none");
    eos_plan_destroy(plan);
    eos_report_destroy(report);
}

START_TEST(it_refuses_nothing_and_is_what_a_check_recommends) {
    uint64_t seed = (uint64_t)_i;
    eos_table *table =
        _i == 0   ? table_of_laws()
        : _i == 1 ? table_b()
        : _i == 2 ? table_of(1, &VARIABLE("x", 0, 1e-305, 1, 1e305), 3,
                             LIST(VARIABLE("f", 0, 0, 0, 0), VARIABLE("k", NAN, -1, NAN, NAN),
                                  VARIABLE("m", -1e307, 1, 2, 1e307)))
                  : table_rough(1 + (size_t)_i % 3, _i % ROUGH_KINDS, &seed);
    eos_plan_destroy(backend_plan(table, OPTIONS(.log = "auto")));
    check_recommends_the_same(table);
    eos_table_destroy(table);
}
END_TEST

static const char *const files[] = {"sesame-binary/93270littlebin", "swift/SESAME_iron_2140.txt",
                                    "compose/sly9", "isale/dunite_.aneos"};

START_TEST(so_it_is_on_published_tables) {
    eos_table *table = table_published(files[_i], OPEN());
    check_recommends_the_same(table);
    eos_plan_destroy(
        backend_plan(table, OPTIONS(.log = "auto", .get = "P,s,g,safe:cs,energy_density")));
    eos_table_destroy(table);
}
END_TEST

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static size_t index_of(const eos_table *table, size_t node, size_t axis) {
    return node / eos_table_stride(table, axis) % eos_table_axis(table, axis)->count;
}

/* Every field of a table of rank 3, at the nodes whose indices are all even. */
static eos_table *thin(const eos_table *table, double *room) {
    enum { MOST = 16 };
    eos_variable kept[MOST];
    const size_t fields = eos_table_field_count(table), nodes = eos_table_field(table, 0)->count;
    for (size_t v = 0; v < 3 + fields; v++) {
        const eos_variable *own = v < 3 ? eos_table_axis(table, v) : eos_table_field(table, v - 3);
        kept[v] = *own;
        kept[v].values = room;
        for (size_t k = 0; k < nodes; k++)
            if ((index_of(table, k, 0) | index_of(table, k, 1) | index_of(table, k, 2)) % 2 == 0)
                *room++ = own->values[v < 3 ? index_of(table, k, v) : k];
        kept[v].count = (size_t)(room - kept[v].values);
    }
    eos_table *thinned;
    assert_ok(eos_table_create_from_points(&thinned, &(eos_table_data){sizeof(eos_table_data), 3,
                                                                       kept, .field_count = fields,
                                                                       .fields = kept + 3}));
    return thinned;
}

START_TEST(it_recovers_the_nodes_left_out_of_sfho) {
    eos_table *table = table_published("athtab/SFHo_reduced.athtab", OPEN());
    const eos_variable *P = eos_table_field(table, 0);
    const size_t nodes = P->count;
    double *in = malloc(4 * nodes * sizeof *in), *out = in + 3 * nodes, medians[2];
    uint32_t *flags = malloc(nodes * sizeof *flags);
    eos_table *thinned = thin(table, in);
    for (size_t k = 0; k < 3 * nodes; k++)
        in[k] = eos_table_axis(table, k / nodes)->values[index_of(table, k % nodes, k / nodes)];
    for (size_t i = 0; i < 2; i++) {
        eos_plan *plan = backend_plan(thinned, OPTIONS(.get = P->name, .log = i ? "auto" : "none"));
        backend_eval(plan, nodes, in, NULL, out, flags);
        size_t count = 0;
        for (size_t k = 0; k < nodes; k++)
            if (!flags[k] &&
                (index_of(table, k, 0) | index_of(table, k, 1) | index_of(table, k, 2)) % 2)
                out[count++] = fabs(out[k] / P->values[k] - 1);
        qsort(out, count, sizeof *out, compare_doubles);
        medians[i] = out[count / 2];
        printf("median error of %s: %.2e with log %s\n", P->name, medians[i], eos_plan_log(plan));
        eos_plan_destroy(plan);
    }
    ck_assert_double_lt(medians[1], medians[0] / 3);
    free(in);
    free(flags);
    eos_table_destroy(thinned);
    eos_table_destroy(table);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    backend_select(variant);
    tcase_add_test(tests, it_finds_the_space_and_tells_it);
    tcase_add_test(tests, a_mixture_tells_the_space_of_its_first_table);
    tcase_add_loop_test(tests, it_refuses_nothing_and_is_what_a_check_recommends, 0, 15);
    if (!getenv("EOS_REAL_TABLES")) {
        puts("skipped: the published tables need EOS_REAL_TABLES");
        return;
    }
    tcase_add_loop_test(tests, so_it_is_on_published_tables, 0, COUNT(files));
    tcase_add_test(tests, it_recovers_the_nodes_left_out_of_sfho);
}
