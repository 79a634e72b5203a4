/* What titles say about a column's quantity, units and logarithm. */
#include "support/test.h"

#include "text/title.h"

static const struct {
    const char *text, *name, *units;
    eos_logarithm logarithm;
} cases[] = {
    {"Press (GPa)", "P", "GPa", EOS_LOG_NONE},
    {"Mass density [g/cm^3]", "rho", "g/cm^3", EOS_LOG_NONE},
    {"s (J/(kg K))", "s", "J/(kg K)", EOS_LOG_NONE},
    {"alpha,1/K", "alpha", "1/K", EOS_LOG_NONE},
    {"P(bar)", "P", "bar", EOS_LOG_NONE},
    {"T/K", "T", "K", EOS_LOG_NONE},
    {"T_eV", "T", "eV", EOS_LOG_NONE},
    {"T (\xB0"
     "C)",
     "T",
     "\xC2\xB0"
     "C",
     EOS_LOG_NONE},
    {"T \xEF\xBC\x88K\xEF\xBC\x89", "T", "K", EOS_LOG_NONE},
    {"Density (l, kg/m3)", "rho", "kg/m3", EOS_LOG_NONE},
    {"T_m", "T_m", "", EOS_LOG_NONE},
    {"P/rho", "P/rho", "", EOS_LOG_NONE},
    {"P(rho,T)", "P", "", EOS_LOG_NONE},
    {"dT/dP (K/GPa)", "dT/dP", "K/GPa", EOS_LOG_NONE},
    {"Y[He4]", "Y[He4]", "", EOS_LOG_NONE},
    {"A[N]", "A[N]", "", EOS_LOG_NONE},
    {"'=x", "=x", "", EOS_LOG_NONE},
    {"logic", "logic", "", EOS_LOG_NONE},
    {"LOGIC", "LOGIC", "", EOS_LOG_NONE},
    {"dlogP/dlogT", "dlogP/dlogT", "", EOS_LOG_NONE},
    {"log(P)/log(T)", "log(P)/log(T)", "", EOS_LOG_NONE},
    {"logT", "T", "", EOS_LOG_DECIMAL},
    {"LOGRHO", "rho", "", EOS_LOG_DECIMAL},
    {"logRho [g/cc]", "rho", "g/cc", EOS_LOG_DECIMAL},
    {"log10(P/GPa)", "P", "GPa", EOS_LOG_DECIMAL},
    {"log10(rho [g/cc])", "rho", "g/cc", EOS_LOG_DECIMAL},
    {"log(T) [K]", "T", "K", EOS_LOG_DECIMAL},
    {"log_kappa", "kappa", "", EOS_LOG_DECIMAL},
    {"lg T", "T", "", EOS_LOG_DECIMAL},
    {"rho (log10 g/cc)", "rho", "g/cc", EOS_LOG_DECIMAL},
    {"logT (log K)", "T", "K", EOS_LOG_DECIMAL},
    {"lnP", "P", "", EOS_LOG_NATURAL},
    {"ln(T/K)", "T", "K", EOS_LOG_NATURAL},
};

START_TEST(titles) {
    eos_title title = {0};
    assert_ok(eos_title_set(&title, eos_span_of(cases[_i].text), eos_span_of("")));
    ck_assert_str_eq(title.standard ? title.standard : title.stem, cases[_i].name);
    ck_assert_str_eq(title.units, cases[_i].units);
    ck_assert_int_eq(title.logarithm, cases[_i].logarithm);
    eos_title_free(&title);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_loop_test(tests, titles, 0, sizeof cases / sizeof *cases);
}
