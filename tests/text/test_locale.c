/* A host that runs under a locale with a decimal comma, and traps floating-point exceptions. */
#include "text/files.h"

#include <fenv.h>
#include <locale.h>

START_TEST(numbers_keep_their_point) {
    ck_assert(strtod("1.5", NULL) == 1);
    eos_table *table;
    /* The last value is halfway between two doubles, so the C library has to settle it. */
    assert_ok(open_text(&table, "x,f\n1.5,2.5\n2.5,9007199254740993.0\n", NULL));
    ck_assert(eos_table_axis(table, 0)->values[0] == 1.5);
    ck_assert(eos_table_field(table, 0)->values[1] == 9007199254740992.0);
    eos_table_destroy(table);
    assert_fails(open_text(&table, "x,f\n1.5,2.5\n1.5,3.5\n2,1\n", NULL), EOS_ERROR_TABLE,
                 "x = 1.5");
    ck_assert_str_eq(localeconv()->decimal_point, ",");
}
END_TEST

START_TEST(no_exception_is_left_raised) {
    eos_table *table;
    feclearexcept(FE_ALL_EXCEPT);
    assert_ok(open_text(&table, "x,logf\n1,999\n2,nan\n3,1e999\n4,1e-999\n", NULL));
    ck_assert_int_eq(fetestexcept(FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO), 0);
    eos_table_destroy(table);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8") &&
        (setenv("LOCPATH", EOS_TEST_LOCALES, 1) != 0 || !setlocale(LC_NUMERIC, "comma")))
        test_skip("no locale with a decimal comma");
    tcase_add_test(tests, numbers_keep_their_point);
    tcase_add_test(tests, no_exception_is_left_raised);
}
