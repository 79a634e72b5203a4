/* A model from a file, with its options as text. */
#include "tables.h"

#define AIR EOS_SOURCE_DIR "/tables/ideal-gas.csv"

static double pressure(const char *options, double rho, double T) {
    eos_model *model;
    const eos_plan *plan;
    double members[EOS_MAX_OUTPUTS];
    uint32_t flags;
    assert_ok(eos_model_open(&model, AIR, options));
    assert_ok(eos_model_get_plan(model, "rho,T", &plan));
    batch_eval(plan, 1, AT(rho, T), NULL, members, &flags);
    eos_model_destroy(model);
    return members[2];
}

START_TEST(options_reach_both_steps) {
    const double edge = 287.05 * 1e5;
    assert_close(pressure(NULL, 1, 2e5), edge, 1e-12);
    assert_close(pressure(" ; ;", 1, 2e5), edge, 1e-12);
    assert_close(pressure("units=cgs,P=bar;outside=clamp,T=extrapolate", 1e-3, 2e5), 2e-5 * edge,
                 1e-12);
    assert_close(pressure("\tunits = cgs \r\n floor = P=1e9 ;threads=2;", 1e-3, 2e5), 1e9, 0);
    assert_close(pressure("units=cgs; outside=nan; units=; outside=extrapolate", 1, 2e5), 2 * edge,
                 1e-12);
}
END_TEST

static const struct {
    const char *options;
    eos_status status;
    const char *words;
} refusals[] = {
    {"cubic", EOS_ERROR_ARGUMENT, "\"cubic\" where NAME=VALUE"},
    {"given=rho,e", EOS_ERROR_ARGUMENT, "\"given\"; choose from format, material"},
    {"method=cubic, log=none", EOS_ERROR_ARGUMENT, "cubic, log=none"},
    {"threads=1.5", EOS_ERROR_ARGUMENT, "threads is \"1.5\""},
    {"threads=4294967297", EOS_ERROR_ARGUMENT, "not a count"},
    {"ion_mass=1,5", EOS_ERROR_ARGUMENT, "ion_mass is \"1,5\""},
    {"ion_mass=1.5", EOS_ERROR_ARGUMENT, "ion_mass"},
    {"limits=fields=1", EOS_ERROR_LIMIT, "fields"},
    {"fields=P", EOS_ERROR_QUESTION, "ideal-gas.csv: a model needs e"},
};

START_TEST(what_is_refused) {
    eos_model *model = (eos_model *)&model;
    assert_fails(eos_model_open(&model, AIR, refusals[_i].options), refusals[_i].status,
                 refusals[_i].words);
    ck_assert_ptr_null(model);
    assert_fails(eos_model_open(&model, NULL, ""), EOS_ERROR_ARGUMENT, "path is NULL");
    assert_fails(eos_model_open(NULL, AIR, ""), EOS_ERROR_ARGUMENT, "model is NULL");
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_test(tests, options_reach_both_steps);
    tcase_add_loop_test(tests, what_is_refused, 0, COUNT(refusals));
}
