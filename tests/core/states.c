/* Models and states on the CPU. */
#include "state_cases.h"

#include <stdio.h>
#include <stdlib.h>

static eos_state state_at(const eos_model *model, int call, size_t rank, double a, double b) {
    eos_model_view view;
    eos_state state;
    assert_ok(eos_model_get_view(model, &view));
    call_in_a_loop(&view, call, rank, 1, AT(a, b, 1), &state);
    return state;
}

START_TEST(members_have_the_bits_of_plans) {
    check_states_against_plans(call_in_a_loop, "cpu", NULL, 90 + (uint64_t)_i);
}
END_TEST

static const char *const files[] = {"sesame-binary/93270littlebin", "swift/SESAME_iron_2140.txt",
                                    "swift/HM80_HHe.txt", "swift/CMS19_H.txt"};

START_TEST(so_they_do_on_published_tables) {
    check_states_against_plans(call_in_a_loop, "cpu", files[_i], 9);
}
END_TEST

/* P = rho T + rho^2 and e = 1.5 T + rho. */
static void gas(const double *at, double *f) {
    f[0] = at[0] * at[1] + at[0] * at[0];
    f[1] = 1.5 * at[1] + at[0];
}

static eos_table *gas_table(void) {
    double nodes[400];
    uint64_t seed = 1;
    jittered_nodes(nodes, COUNT(nodes), 1, 4, false, &seed);
    return table_from(2,
                      LIST({.name = "rho", .values = nodes, .count = COUNT(nodes)},
                           {.name = "T", .values = nodes, .count = COUNT(nodes)}),
                      2, LIST({.name = "P"}, {.name = "e"}), gas);
}

static eos_model *gas_model(void) {
    eos_table *table = gas_table();
    eos_model *model;
    assert_ok(eos_model_create(&model, table, NULL));
    eos_table_destroy(table);
    return model;
}

START_TEST(every_call_finds_the_same_state) {
    static const double inputs[][2] = {{2, 6.5}, {2, 3}, {2, 10}, {10, 3}, {2, 2.3410655}};
    eos_model *model = gas_model();
    const eos_state s = state_at(model, _i, 2, inputs[_i][0], inputs[_i][1]);
    const double got[] = {s.rho, s.T, s.P, s.e, s.h, s.cs, s.gruneisen, s.cv, s.dP_drho, s.dP_de};
    const double exact[] = {2, 3, 10, 6.5, 11.5, 3, 2 / 3.0, 1.5, 7 - 4 / 3.0, 4 / 3.0};
    for (size_t m = 0; m < COUNT(got); m++)
        assert_close(got[m], exact[m], m == 8 ? 3e-3 : 3e-4);
    assert_close(s.s, 1.5 * log(3) + log(2), 1e-5); /* from 0 at rho = 4, T = 1 */
    ck_assert_uint_eq(s.flags, 0);
    const eos_state coldest = state_at(model, COLDEST, 2, 2, 0);
    ck_assert(coldest.T == 1 && coldest.flags == 0);
    assert_close(coldest.e, 3.5, 1e-15);
    eos_model_destroy(model);
}
END_TEST

/* An ideal gas with R = 1 and cv = 1.5, for which log space is exact but in s. */
static void gas_by_pressure(const double *at, double *f) {
    f[0] = at[0] / at[1];
    f[1] = 1.5 * at[1];
    f[2] = 2.5 * log(at[1]) - log(at[0]);
}

START_TEST(a_table_over_P_and_T_answers_every_call) {
    const double inputs[][2] = {
        [FROM_RHO_E] = {2, 24},     [FROM_RHO_T] = {2, 16},     [FROM_RHO_P] = {2, 32},
        [FROM_P_T] = {32, 16},      [COLDEST] = {2, 0},         [FROM_P_H] = {32, 40},
        [FROM_P_S] = {32, log(32)}, [FROM_RHO_S] = {2, log(32)}};
    eos_table *table =
        table_from(2, LIST(VARIABLE("P", 32, 50, 200), VARIABLE("T", 5, 11, 40)), 3,
                   LIST({.name = "rho"}, {.name = "e"}, {.name = "s"}), gas_by_pressure);
    eos_model *model;
    assert_ok(eos_model_create(&model, table, &OPTIONS(.log = "P,T,rho,e")));
    const eos_state s = state_at(model, _i, 2, inputs[_i][0], inputs[_i][1]);
    const double got[] = {s.rho, s.T, s.P, s.e, s.s, s.h, s.cv, s.dP_drho, s.dP_de};
    const double exact[] = {2, 16, 32, 24, log(32), 40, 1.5, 16, 4 / 3.0};
    for (size_t m = 0; m < COUNT(got); m++)
        assert_close(got[m], exact[m], 1e-13);
    ck_assert_uint_eq(s.flags, 0);
    eos_model_destroy(model);
    eos_table_destroy(table);
}
END_TEST

START_TEST(a_nan_or_infinite_input_is_bad) {
    static const double bad[] = {NAN, INFINITY, -INFINITY};
    uint64_t seed = 2;
    const size_t rank = 2 + (size_t)_i % 2;
    eos_table *table = table_rough(rank, ROUGH_SMOOTH, &seed);
    eos_model *model;
    eos_model_view view;
    assert_ok(eos_model_create(
        &model, table,
        &OPTIONS(.method = _i / 2 % 2 ? "cubic" : NULL, .outside = _i / 4 ? "extrapolate" : NULL)));
    assert_ok(eos_model_get_view(model, &view));
    for (int call = 0; call < STATE_CALLS; call++)
        for (size_t k = 0; k < rank * COUNT(bad); k++) {
            double in[] = {3, 20, 3};
            eos_state s;
            if ((call == COLDEST && k % rank == 1) ||
                ((call == FROM_P_T || call == FROM_RHO_S || call >= FROM_P_H) && rank == 3))
                continue;
            in[k % rank] = bad[k / rank];
            call_in_a_loop(&view, call, rank, 1, in, &s);
            ck_assert_uint_eq(s.flags, EOS_FLAG_BAD_INPUT);
            ck_assert(isnan(s.rho) && isnan(s.T) && isnan(s.P) && isnan(s.cs) && isnan(s.dP_de));
        }
    eos_model_destroy(model);
    eos_table_destroy(table);
}
END_TEST

START_TEST(the_usual_table_is_answered_inline) {
    uint64_t seed = 3;
    const size_t rank = 2 + (size_t)_i % 2;
    eos_table *table = table_rough(rank, ROUGH_HOLES, &seed);
    eos_model *model;
    eos_model_view view;
    assert_ok(eos_model_create(
        &model, table, &OPTIONS(.log = _i / 2 ? "rho,T,P,e" : NULL, .outside = "extrapolate")));
    assert_ok(eos_model_get_view(model, &view));
    for (uint32_t question = 0; question <= EOS_DETAIL_FROM_RHO_P; question++)
        ck_assert(view.inline_calls & eos_detail_call_bit(question, (uint32_t)rank));
    eos_model_destroy(model);
    model = gas_model();
    assert_ok(eos_model_get_view(model, &view));
    ck_assert(view.plain_calls & eos_detail_call_bit(EOS_DETAIL_FROM_RHO_E, 2));
    eos_model_destroy(model);
    eos_table_destroy(table);
}
END_TEST

START_TEST(what_makes_no_model_is_refused) {
    uint64_t seed = 4;
    eos_model *model = NULL;
    eos_table *table = table_b();
    assert_fails(eos_model_create(&model, table, NULL), EOS_ERROR_QUESTION, "a model needs e");
    ck_assert_ptr_null(model);
    eos_table_destroy(table);
    table = table_rough(1, ROUGH_SMOOTH, &seed);
    assert_fails(eos_model_create(&model, table, NULL), EOS_ERROR_QUESTION, "two axes");
    eos_table_destroy(table);
    table = table_rough(2, ROUGH_SMOOTH, &seed);
    assert_fails(eos_model_create(&model, table, &OPTIONS(.get = "P")), EOS_ERROR_ARGUMENT, "get");
    assert_fails(eos_model_create(&model, table, &OPTIONS(.method = "nearest")), EOS_ERROR_QUESTION,
                 "no inverse");
    assert_fails(eos_model_create(&model, NULL, NULL), EOS_ERROR_ARGUMENT, "NULL");
    assert_fails(eos_model_create(NULL, table, NULL), EOS_ERROR_ARGUMENT, "NULL");
    eos_table_destroy(table);
}
END_TEST

START_TEST(a_call_that_does_not_fit_says_so) {
    eos_table *table = table_of(2, LIST(VARIABLE("rho", 1, 2), VARIABLE("e", 1, 2)), 1,
                                &VARIABLE("P", 1, 2, 2, 4));
    eos_model *model;
    const eos_plan *plan;
    assert_ok(eos_model_create(&model, table, NULL));
    const eos_state s = state_at(model, FROM_RHO_E, 2, 1.5, 1.5);
    ck_assert(s.P == 2.25 && isnan(s.T) && isnan(s.cv) && s.flags == 0);
    ck_assert_uint_eq(state_at(model, FROM_RHO_T, 2, 1, 1).flags, EOS_FLAG_WRONG_VIEW);
    ck_assert_uint_eq(state_at(model, FROM_RHO_E, 3, 1, 1).flags, EOS_FLAG_WRONG_VIEW);
    assert_fails(eos_model_get_plan(model, "rho,T", &plan), EOS_ERROR_QUESTION, "has no T");
    assert_fails(eos_model_get_plan(model, "rho,e,Ye", &plan), EOS_ERROR_QUESTION, "2 axes");
    assert_fails(eos_model_get_plan(model, "rho,h", &plan), EOS_ERROR_NAME, "\"rho,e\"");
    const eos_model_view empty = {0};
    eos_state none;
    call_in_a_loop(&empty, _i, 2, 1, AT(1, 1, 1), &none);
    ck_assert(isnan(none.P) && none.flags == EOS_FLAG_WRONG_VIEW);
    eos_model_destroy(model);
    eos_table_destroy(table);
}
END_TEST

START_TEST(a_view_that_was_refused_does_not_answer_for_the_material_before) {
    eos_model *model = gas_model();
    const eos_plan *plan;
    eos_model_view view;
    eos_view of_plan;
    assert_ok(eos_model_get_view(model, &view));
    assert_ok(eos_model_get_plan(model, "rho,T", &plan));
    assert_ok(eos_plan_view_for_layout(plan, &of_plan, EOS_VIEW_LAYOUT));

    assert_fails(eos_model_get_view(NULL, &view), EOS_ERROR_ARGUMENT, "model is NULL");
    eos_state none;
    call_in_a_loop(&view, FROM_RHO_T, 2, 1, AT(2, 3, 1), &none);
    ck_assert(isnan(none.P) && none.flags == EOS_FLAG_WRONG_VIEW);
    assert_fails(eos_model_get_plan(NULL, "rho,T", &plan), EOS_ERROR_ARGUMENT, "model is NULL");
    assert_fails(eos_plan_view_for_layout(plan, &of_plan, EOS_VIEW_LAYOUT), EOS_ERROR_ARGUMENT,
                 "plan is NULL");
    ck_assert_uint_ne(of_plan.layout, EOS_VIEW_LAYOUT);
    eos_model_destroy(model);
}
END_TEST

START_TEST(a_model_is_exported_and_attached) {
    eos_model *model = gas_model(), *attached;
    const eos_state before = state_at(model, FROM_P_T, 2, 10, 3);
    const size_t size = eos_model_block_size(model);
    /* Four times the size of P, e and safe:cs, although it holds s too. */
    ck_assert_uint_le(size, 4 * 3 * sizeof(double) * 400 * 400);
    void *block = aligned_alloc(EOS_BLOCK_ALIGNMENT, size);
    assert_ok(eos_model_export(model, block, size));
    eos_model_destroy(model);
    eos_plan *plan;
    assert_fails(eos_plan_attach(&plan, block, size, NULL), EOS_ERROR_FORMAT, "eos_model_attach");
    assert_fails(eos_model_attach(&attached, block, size - 16, NULL), EOS_ERROR_FORMAT,
                 "cut short");
    assert_ok(eos_model_attach(&attached, block, size, NULL));
    const eos_state after = state_at(attached, FROM_P_T, 2, 10, 3);
    ck_assert(after.rho == before.rho && after.cs == before.cs);
    eos_model_view view;
    assert_ok(eos_model_get_view(attached, &view));
    ck_assert_ptr_eq(view.block, block);
    eos_model_destroy(attached);

    eos_table *table = table_b();
    assert_ok(eos_plan_create(&plan, table, NULL));
    assert_ok(eos_plan_export(plan, block, size));
    assert_fails(eos_model_attach(&attached, block, size, NULL), EOS_ERROR_FORMAT,
                 "eos_plan_attach");
    eos_plan_destroy(plan);
    eos_table_destroy(table);
    free(block);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_loop_test(tests, members_have_the_bits_of_plans, 0, 3);
    tcase_add_loop_test(tests, every_call_finds_the_same_state, 0, COLDEST);
    tcase_add_loop_test(tests, a_table_over_P_and_T_answers_every_call, 0, STATE_CALLS);
    tcase_add_loop_test(tests, a_nan_or_infinite_input_is_bad, 0, 8);
    tcase_add_loop_test(tests, the_usual_table_is_answered_inline, 0, 4);
    tcase_add_test(tests, what_makes_no_model_is_refused);
    tcase_add_loop_test(tests, a_call_that_does_not_fit_says_so, 0, STATE_CALLS);
    tcase_add_test(tests, a_view_that_was_refused_does_not_answer_for_the_material_before);
    tcase_add_test(tests, a_model_is_exported_and_attached);
    if (getenv("EOS_REAL_TABLES"))
        tcase_add_loop_test(tests, so_they_do_on_published_tables, 0, COUNT(files));
    else
        puts("skipped: the published tables need EOS_REAL_TABLES");
}
