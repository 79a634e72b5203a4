/* Query points from text. HDF5 and pipes are tested through eos-query. */
#include "text/files.h"

#define INPUTS(count, list)                                                                        \
    (&(eos_points_options){sizeof(eos_points_options), .input_count = (count), .inputs = (list)})

static const eos_variable inputs[] = {{.name = "rho", .units = "kg/m^3"},
                                      {.name = "T", .units = "K", .title = "warmth"}};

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

static const char *const readable[][2] = {
    {"", ""},
    {"rho (kg/m^3),T (K),flags\n", ""},
    {"1000 300", "1000,300 "},
    {"1000,300,\n-2.5,\n,4\n", "1000,300 -2.5,nan nan,4 "},
    {"# my points\n1000 300\n# more\n\n2 3\n", "1000,300 2,3 "},
    {"x,y\n1000,300\n", "1000,300 "},
    {"1000,5;300\n", "1000.5,300 "},
    {"# T rho\n300 1000\n", "1000,300 "},
    {"# 1:T 2:rho\n300 1000\n", "1000,300 "},
    {"# [1]=T [2]=rho\n300 1000\n", "1000,300 "},
    {"id;Temperature;note;Density\nA;300;a b;1000\nB;3;;2\n", "1000,300 2,3 "},
    {"warmth,RHO\n300,1000\n", "1000,300 "},
    {"rho (g/cc),T (degC)\n1,26.85\n", "1000,300 "},
    {"rho,T\ng/cc,K\n1,300\n", "1000,300 "},
    {"logT,log10(rho [g/cc])\n2,-1\n", "100,100 "},
    {"logT,T,rho\n2,101,5\n", "5,101 "},
    {"rho (kg/m^3),T (K),T (K),flags\nnan,300,nan,bad-input\n2,3,4,below:rho|below:T\n",
     "nan,300 2,3 "},
};

static const char *const refused[][2] = {
    {"hello\n", "line 1: \"hello\" is not a row"},
    {"1000\n", "1 column, but a point has 2 (rho, T)"},
    {"0 1000 300\n", "add titles"},
    {"1,2,\n1,2,3\n", "line 2"},
    {"1 2\n3\n", "line 2"},
    {"1 2\n3 warm\n", "line 2: \"warm\" in column 2"},
    {"cold 2\n3 4\n", "line 1"},
    {"rho,T\nabout 1.5,2\n3,4\n", "line 2: \"about 1.5,2\" is not a row"},
    {"rho,T\nthin,warm\n3,4\n", "line 2: \"thin,warm\" is not a row"},
    {"1 000;2 000\n3;4\n", "line 1: \"1 000;2 000\" is not a row"},
    {"1g 300K\n3 4\n", "line 1: \"1g 300K\" is not a row"},
    {"rho,P\n1,2\n", "line 1: no column is named T"},
    {"Temperatur,Dichte\n1,2\n", "no column is named rho"},
    {"T,rho,P\n1,2\n", "do not match"},
    {"rho,Temp,Temperature\n1,2,3\n", "could both be T"},
    {"rho (Pa),T\n1,2\n", "\"Pa\", which cannot be converted"},
    {"rho (bushels),T\n1,2\n", "\"bushels\", which cannot be converted"},
    {"rho\tT\n1,000\t300\n", "thousands"},
};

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
    tcase_add_test(tests, bad_arguments);
}
