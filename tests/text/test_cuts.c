/* Column text and points, cut at every length. The other formats are in formats/test_every.c. */
#include "text/files.h"

enum { SIDE = 4, FIXED_FROM = 9 };

/* The last numbers grow no wider from row to row: a cut that leaves one as wide as the one above
 * cannot be seen. */
static const struct {
    const char *titles, *row;
    bool is_fixed;
} styles[] = {{"# rho T P\n", "%.6e %.6e %.6e\n", true},
              {"rho,T,P\r\n", "%g,%g,%.4f\r\n", true},
              {"rho; T; P\n", "%g; %g; %g\n", false},
              {"\"rho\",\"T\",\"P\"\n", "\"%g\",\"%g\",\"%g\"\n", false},
              {"", "%g\t%g\t%g\n", false}};

static double formula(double x, double y) {
    return 9000 - 100 * x - y + 0.25;
}

static size_t write_rows(char *text, size_t room, int style) {
    size_t size = (size_t)snprintf(text, room, "%s", styles[style].titles);
    for (int n = 0; n < SIDE * SIDE; n++) {
        const int x = 11 + n / SIDE, y = 21 + n % SIDE;
        size += (size_t)snprintf(text + size, room - size, styles[style].row, (double)x, (double)y,
                                 formula(x, y));
    }
    return size;
}

static bool has_doubt(const eos_table *table) {
    for (size_t i = 0; i < eos_table_note_count(table); i++)
        if (strstr(eos_table_note(table, i)->text, "without a line end"))
            return true;
    return false;
}

/* With one value of rho, T is the only axis. */
static bool holds_true_values(const eos_table *table) {
    const size_t rank = eos_table_rank(table);
    const eos_variable *x = eos_table_axis(table, 0), *y = eos_table_axis(table, rank - 1);
    const eos_variable *field = eos_table_field(table, 0);
    for (size_t n = 0; n < field->count; n++)
        if (!isnan(field->values[n]) &&
            field->values[n] !=
                formula(rank == 2 ? x->values[n / y->count] : 11, y->values[n % y->count]))
            return false;
    return true;
}

static size_t count_lines(const char *text, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += text[i] == '\n';
    return count;
}

START_TEST(a_cut_table_is_refused_or_true_or_in_doubt) {
    char text[1024];
    size_t smaller = 0;
    for (size_t size = write_rows(text, sizeof text, _i); size-- > 0;) {
        const scratch file = write_bytes(text, size);
        eos_table *table;
        const eos_status status = eos_table_open(&table, file.path, NULL);
        unlink(file.path);
        if (status != EOS_SUCCESS) {
            assert_that(strstr(eos_last_error(), file.path), "%s", eos_last_error());
            continue;
        }
        const bool must_refuse = styles[_i].is_fixed && count_lines(text, size) >= FIXED_FROM;
        smaller += holds_true_values(table);
        assert_that(holds_true_values(table) || (has_doubt(table) && !must_refuse),
                    "cut to %zu bytes, it gives other values", size);
        eos_table_destroy(table);
    }
    ck_assert_uint_ge(smaller, SIDE * SIDE - 2);
}
END_TEST

START_TEST(cut_points_are_refused_or_true_or_in_doubt) {
    static const eos_variable inputs[] = {{.name = "rho"}, {.name = "T"}, {.name = "P"}};
    const eos_points_options options = {sizeof options, .input_count = 3, .inputs = inputs};
    char text[1024];
    size_t doubted = 0;
    const size_t whole = write_rows(text, sizeof text, _i);
    /* The first row has none above it to be compared with. */
    for (size_t size = whole; count_lines(text, size) > (*styles[_i].titles != '\0'); size--) {
        const scratch file = write_bytes(text, size);
        eos_points *points;
        double x[SIDE * SIDE], y[SIDE * SIDE], f[SIDE * SIDE];
        size_t count = 0;
        if (eos_points_open(&points, file.path, &options) == EOS_SUCCESS)
            eos_points_read(points, sizeof x / sizeof *x, (double *[]){x, y, f}, &count);
        const bool in_doubt = eos_points_notice(points, 0);
        for (size_t k = 0; k < count; k++)
            assert_that(f[k] == formula(x[k], y[k]) || (in_doubt && k + 1 == count),
                        "cut to %zu bytes, point %zu has other values", size, k);
        assert_that(size + 1 < whole || (count == sizeof x / sizeof *x && !in_doubt),
                    "whole points are doubted");
        doubted += in_doubt;
        eos_points_destroy(points);
        unlink(file.path);
    }
    ck_assert_uint_gt(doubted, 0);
}
END_TEST

/* Whichever buffer the last lines fall into, they are compared. */
START_TEST(a_long_file_is_judged_like_a_short_one) {
    enum { ROW = 16, ROWS = 8192 + 3 };
    static char text[ROW * ROWS + 1];
    for (size_t i = 0; i < ROWS; i++)
        snprintf(text + ROW * i, ROW + 1, "%7zu 1.23456\n", i);
    for (size_t rows = ROWS - 6; rows <= ROWS; rows++) {
        const scratch file = write_bytes(text, ROW * rows - 2);
        eos_table *table;
        assert_fails(eos_table_open(&table, file.path, NULL), EOS_ERROR_FORMAT, "\"1.2345\"");
        unlink(file.path);
    }
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    const int count = sizeof styles / sizeof *styles;
    tcase_add_loop_test(tests, a_cut_table_is_refused_or_true_or_in_doubt, 0, count);
    tcase_add_loop_test(tests, cut_points_are_refused_or_true_or_in_doubt, 0, count);
    tcase_add_test(tests, a_long_file_is_judged_like_a_short_one);
}
