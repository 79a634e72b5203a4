/* Query points from text. HDF5 and pipes are tested through eos-query. */
#include "text/files.h"
#include "text/point_examples.h"

#define INPUTS(count, list)                                                                        \
    (&(eos_points_options){sizeof(eos_points_options), .input_count = (count), .inputs = (list)})

/* Reads one point at a time, as "RHO,T " each. */
static eos_status read_all(const char *text, char *found, size_t size) {
    const scratch file = write_scratch(text);
    eos_points *points;
    eos_status status = eos_points_open(&points, file.path, INPUTS(2, inputs));
    unlink(file.path);
    double rho, T;
    size_t count;
    *found = '\0';
    while (status == EOS_SUCCESS &&
           (status = eos_points_read(points, 1, (double *[]){&rho, &T}, &count)) == EOS_SUCCESS &&
           count > 0)
        snprintf(found + strlen(found), size - strlen(found), "%.15g,%.15g ", rho, T);
    eos_points_destroy(points);
    return status;
}

START_TEST(files_that_are_read) {
    char found[128];
    assert_ok(read_all(readable[_i][0], found, sizeof found));
    ck_assert_str_eq(found, readable[_i][1]);
}
END_TEST

START_TEST(files_that_are_refused) {
    char found[128];
    ck_assert_int_ne(read_all(refused[_i][0], found, sizeof found), EOS_SUCCESS);
    ck_assert_msg(strstr(eos_last_error(), refused[_i][1]), "%s", eos_last_error());
    ck_assert_ptr_nonnull(strstr(eos_last_error(), "/tmp/eos-text-"));
}
END_TEST

START_TEST(unknown_words_above_the_points_are_noticed) {
    const scratch file = write_scratch(_i ? "# T rho\n300 1\n" : "# Temperatur Dichte\n300 1\n");
    eos_points *points;
    assert_ok(eos_points_open(&points, file.path, INPUTS(2, inputs)));
    unlink(file.path);
    ck_assert_pstr_eq(eos_points_notice(points, 0),
                      _i ? NULL
                         : "line 1: \"Temperatur Dichte\" names no input, so the columns are taken "
                           "in the order rho, T");
    ck_assert_ptr_null(eos_points_notice(points, 1));
    eos_points_destroy(points);
}
END_TEST

START_TEST(bad_arguments) {
    eos_points *points;
    size_t count;
    assert_fails(eos_points_open(&points, "/nonexistent", INPUTS(2, inputs)), EOS_ERROR_FILE,
                 "/nonexistent");
    assert_fails(eos_points_open(&points, NULL, INPUTS(2, inputs)), EOS_ERROR_ARGUMENT, "NULL");
    assert_fails(eos_points_open(&points, "-", INPUTS(1, &(eos_variable){0})), EOS_ERROR_ARGUMENT,
                 "no name");
    assert_fails(eos_points_read(points, 1, NULL, &count), EOS_ERROR_ARGUMENT, "NULL");
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_loop_test(tests, files_that_are_read, 0, sizeof readable / sizeof *readable);
    tcase_add_loop_test(tests, files_that_are_refused, 0, sizeof refused / sizeof *refused);
    tcase_add_loop_test(tests, unknown_words_above_the_points_are_noticed, 0, 2);
    tcase_add_test(tests, bad_arguments);
}
