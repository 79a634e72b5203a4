/* Tables from points in memory. */
#include "support/test.h"

static eos_status create(eos_table **table, size_t count, const double *x, const double *y,
                         const double *f) {
    const eos_variable axes[] = {{.values = x, .count = count}, {.values = y, .count = count}};
    eos_table_data data = EOS_TABLE_DATA_INIT;
    data.axis_count = 2;
    data.axes = axes;
    data.field_count = 1;
    data.fields = &(eos_variable){.values = f};
    return eos_table_create_from_points(table, &data);
}

START_TEST(shuffled_points_give_the_grid) {
    enum { NX = 7, NY = 600, NZ = 3, COUNT = NX * NY * NZ };
    static double columns[4][COUNT];
    uint64_t seed = 4;
    for (int i = 0; i < COUNT; i++) {
        const int x = i % NX, y = i / NX % NY, z = i / NX / NY;
        const double point[] = {x - 3, y * y, -z, x + 10 * y + 1e4 * z};
        const size_t other = test_random(&seed) % (size_t)(i + 1);
        for (int c = 0; c < 4; c++) {
            columns[c][i] = columns[c][other];
            columns[c][other] = point[c];
        }
    }
    const eos_variable axes[] = {{.name = "rho", .units = "g/cc", columns[0], COUNT},
                                 {.values = columns[1], COUNT},
                                 {.values = columns[2], COUNT}};
    const eos_table_data data = {
        sizeof data,           3, axes, 1, &(eos_variable){.values = columns[3]}, 1,
        &(eos_note){"a", "b"}, _i};
    eos_table *table;
    assert_ok(eos_table_create_from_points(&table, &data));
    ck_assert_str_eq(eos_table_axis(table, 0)->units, "g/cc");
    ck_assert_str_eq(eos_table_note(table, 0)->text, "b");
    ck_assert_uint_eq(eos_table_stride(table, _i == EOS_ORDER_C ? 2 : 0), 1);
    for (size_t i = 0; i < COUNT; i++) {
        const size_t x = i % NX, y = i / NX % NY, z = i / NX / NY;
        const size_t node = x * eos_table_stride(table, 0) + y * eos_table_stride(table, 1) +
                            (NZ - 1 - z) * eos_table_stride(table, 2);
        assert_close(eos_table_axis(table, 1)->values[y], (double)(y * y), 0);
        assert_close(eos_table_field(table, 0)->values[node], (double)(x + 10 * y + 10000 * z), 0);
    }
    eos_table_destroy(table);
}
END_TEST

START_TEST(repeats_and_holes) {
    const double x[] = {0, 0, 2, -0.0}, y[] = {10, 20, 10, 20};
    eos_table *table;
    assert_ok(create(&table, 4, x, y, (double[]){1, 2, 3, 2}));
    const eos_variable *f = eos_table_field(table, 0);
    ck_assert(f->count == 4 && f->values[1] == 2 && f->values[2] == 3 && isnan(f->values[3]));
    eos_table_destroy(table);
    assert_fails(create(&table, 4, x, y, (double[]){1, 2, 3, 5}), EOS_ERROR_TABLE,
                 "points 1 and 3");
    ck_assert_ptr_null(table);
}
END_TEST

START_TEST(close_nodes_in_memory_stay_apart) {
    eos_table *table;
    assert_ok(create(&table, 4, (double[]){1, 9, 1, 8.99999}, (double[]){1, 1, 2, 2},
                     (double[]){1, 2, 3, 4}));
    ck_assert_uint_eq(eos_table_axis(table, 0)->count, 3);
    eos_table_destroy(table);
}
END_TEST

START_TEST(scattered_points_are_refused) {
    enum { COUNT = 100000 };
    static double x[COUNT], y[COUNT];
    uint64_t seed = 5;
    for (int i = 0; i < COUNT; i++) {
        x[i] = test_uniform(&seed, 0, 1);
        y[i] = test_uniform(&seed, 0, 1);
    }
    eos_table *table;
    assert_fails(create(&table, COUNT, x, y, x), EOS_ERROR_TABLE, "not on a grid");
    assert_fails(create(&table, 4, x, y, x), EOS_ERROR_TABLE, "not on a grid");
}
END_TEST

START_TEST(bad_arguments) {
    const double good[] = {1, 2};
    eos_table *table;
    assert_fails(create(&table, 0, good, good, good), EOS_ERROR_TABLE, "no points");
    assert_fails(create(&table, 1, good, good, good), EOS_ERROR_TABLE, "two or more nodes");
    assert_fails(create(&table, 2, good, NULL, good), EOS_ERROR_ARGUMENT, "axis 1");
    assert_fails(create(&table, 2, good, (double[]){1, NAN}, good), EOS_ERROR_TABLE, "point 1: y");
    assert_fails(create(&table, (size_t)1 << 40, good, good, good), EOS_ERROR_LIMIT, "limit");
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_loop_test(tests, shuffled_points_give_the_grid, EOS_ORDER_C, EOS_ORDER_FORTRAN + 1);
    tcase_add_test(tests, repeats_and_holes);
    tcase_add_test(tests, close_nodes_in_memory_stay_apart);
    tcase_add_test(tests, scattered_points_are_refused);
    tcase_add_test(tests, bad_arguments);
}
