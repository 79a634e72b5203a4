/* The number parser, against the compiler's literals and the C library. */
#include "support/test.h"

#include "text/number.h"

#include <fenv.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

static void check(const char *text, double expected) {
    double value = 0;
    assert_that(eos_span_number(eos_span_of(text), &value), "\"%s\" was refused", text);
    assert_that(value == expected && signbit(value) == signbit(expected), "\"%s\" gave %a, not %a",
                text, value, expected);
}

START_TEST(fortran_forms) {
    check("1.5D+03", 1500);
    check("2.5-101", 2.5e-101);
    check("2.5+101", 2.5e101);
    check("-.34E-01", -0.034);
    check(" 1.d0 ", 1);
    check("+1.25Q2", 125);
    check("1.5E-003", 0.0015);
}
END_TEST

START_TEST(extremes) {
    check("-0.0", -0.0);
    check("0e999999999999999999999", 0);
    check("1e999999999999999999999", HUGE_VAL);
    check("-Infinity", -HUGE_VAL);
    check("1.7976931348623158e308", DBL_MAX);
    check("1.7976931348623159e308", HUGE_VAL);
    check("2.2250738585072011e-308", 0x0.fffffffffffffp-1022);
    check("2.4703282292062328e-324", 0x1p-1074);
    check("2.4703282292062327e-324", 0);
    check("9007199254740993", 9007199254740992.0);
    check("9007199254740995", 9007199254740996.0);
    check("18446744073709551616", 0x1p64);
    check("0.000000000000000000000000000001", 1e-30);

    char text[1024];
    snprintf(text, sizeof text, "9007199254740993.%0900d", 1);
    check(text, 9007199254740994.0);
}
END_TEST

START_TEST(the_rounding_mode_does_not_matter) {
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        fesetround(modes[i]);
        check("0.1", 0x1.999999999999ap-4);
        check("0.3", 0x1.3333333333333p-2);
        check("9007199254740993", 0x1p53);
        ck_assert_int_eq(fegetround(), modes[i]);
    }
}
END_TEST

START_TEST(words_and_refusals) {
    double value = 0;
    const char *const missing[] = {"NaN", "-nan", "nan(ind)", "undefined", "NA", "n/a", "#N/A"};
    for (size_t i = 0; i < sizeof missing / sizeof *missing; i++)
        ck_assert_msg(eos_span_number(eos_span_of(missing[i]), &value) && isnan(value), "%s",
                      missing[i]);
    const char *const wrong[] = {"",     "-",   ".",      "e5",    "1e",    "1e+",  "1,5", "1 2",
                                 "0x10", "--1", "10-100", "1.5-2", "1.2.3", "name", "1_0"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        ck_assert_msg(!eos_span_number(eos_span_of(wrong[i]), &value), "%s", wrong[i]);

    const eos_span comma = eos_span_of("-1,25e1;");
    ck_assert(eos_number_read(comma.begin, comma.end, ',', &value) == comma.end - 1);
    ck_assert(value == -12.5);
    int64_t whole = 0;
    ck_assert(eos_span_integer(eos_span_of(" -42 "), &whole) && whole == -42);
    ck_assert(!eos_span_integer(eos_span_of("4.0"), &whole));
    ck_assert(!eos_span_integer(eos_span_of("99999999999999999999"), &whole));
}
END_TEST

START_TEST(random_digits_round_as_in_the_c_library) {
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        char text[64];
        const size_t count = 1 + test_random(&seed) % 26, point = test_random(&seed) % (count + 1);
        for (size_t k = 0; k <= count; k++)
            text[k] = (char)(k == point ? '.' : '0' + test_random(&seed) % 10);
        snprintf(text + count + 1, 8, "e%d",
                 i % 2 ? (int)(test_random(&seed) % 700) - 360 : i % 59 - 29);
        check(text, strtod(text, NULL));
    }
}
END_TEST

START_TEST(numbers_near_halfway_round_as_in_the_c_library) {
    uint64_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        const double low = ldexp(test_uniform(&seed, 1, 2), (int)(test_random(&seed) % 400) - 200);
        char text[64];
        snprintf(text, sizeof text, "%.*Le", 16 + i % 24,
                 ((long double)low + nextafter(low, HUGE_VAL)) / 2);
        check(text, strtod(text, NULL));
    }
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_test(tests, fortran_forms);
    tcase_add_test(tests, extremes);
    tcase_add_test(tests, the_rounding_mode_does_not_matter);
    tcase_add_test(tests, words_and_refusals);
    tcase_add_test(tests, random_digits_round_as_in_the_c_library);
    tcase_add_test(tests, numbers_near_halfway_round_as_in_the_c_library);
}
