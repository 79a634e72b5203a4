/* The batch calls on host arrays, on the device that the variant names, against long double. */
#include "support/test.h"

#include <eos/vec.h>

#include <float.h>
#include <stdlib.h>

enum { ROWS = 1003, MOST = 4 * ROWS };

static const char *device;

typedef union numbers {
    float floats[MOST + 1];
    double doubles[MOST + 1];
} numbers;

static long double get(const numbers *array, int type, size_t index) {
    return type == EOS_TYPE_FLOAT ? array->floats[index] : array->doubles[index];
}

static eos_vec_batch batch_of(size_t count, int components, const void *a, void *out) {
    eos_vec_batch batch = EOS_VEC_BATCH_INIT;
    batch.count = count;
    batch.components = components;
    batch.a = a;
    batch.out = out;
    batch.device = device;
    return batch;
}

/* Expected values, and the size of the terms in them, against which error is measured. */
typedef struct answer {
    int count;
    long double values[4], size;
} answer;

static long double dot(const long double *a, const long double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static long double length(const long double *a) {
    return sqrtl(dot(a, a));
}

static long double expect_number(eos_vec_operation operation, long double a, long double b,
                                 long double s) {
    const long double by_operation[] = {[EOS_VEC_ADD] = a + b,
                                        [EOS_VEC_SUB] = a - b,
                                        [EOS_VEC_MUL] = a * b,
                                        [EOS_VEC_SCALE] = s * a,
                                        [EOS_VEC_LERP] = a + s * (b - a),
                                        [EOS_VEC_AXPY] = s * a + b,
                                        [EOS_VEC_SQUARE] = a * a,
                                        [EOS_VEC_SQUARE_PLUS_ONE] = a * a + 1,
                                        [EOS_VEC_TIMES_SUCCESSOR] = a * (a + 1)};
    return by_operation[operation];
}

/* Base times height over two. */
static answer expect_area(const long double *u, const long double *v) {
    long double height[4];
    for (int i = 0; i < 4; i++)
        height[i] = v[i] - u[i] * dot(u, v) / dot(u, u);
    return (answer){1, {length(u) * length(height) / 2}, length(u) * length(v)};
}

/* The rows are padded with zeros to four components. */
static answer expect(eos_vec_operation operation, int width, const long double *a,
                     const long double *b, const long double *c, long double s) {
    long double u[4], v[4];
    answer each = {width, {0}, 1};
    for (int i = 0; i < 4; i++) {
        u[i] = b[i] - a[i];
        v[i] = c[i] - a[i];
        each.values[i] =
            operation < EOS_VEC_DOT ? expect_number(operation, a[i], b[i], s) : a[i] / length(a);
    }
    const long double both = length(a) * length(b), z = a[0] * b[1] - a[1] * b[0];
    const answer cross = {3, {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], z}, both};
    switch (operation) {
    case EOS_VEC_DOT:
        return (answer){1, {dot(a, b)}, both};
    case EOS_VEC_CROSS:
        return width == 3 ? cross : (answer){1, {z}, both};
    case EOS_VEC_NORM:
        return (answer){1, {length(a)}, length(a)};
    case EOS_VEC_DISTANCE:
        return (answer){1, {length(u)}, length(u)};
    case EOS_VEC_COS_ANGLE:
        return (answer){1, {dot(a, b) / both}, 1};
    case EOS_VEC_TRIANGLE_AREA:
        return expect_area(u, v);
    default:
        return each;
    }
}

static void draw_inputs(numbers in[3], int type, double centre, double size) {
    uint64_t seed = 7;
    for (int array = 0; array < 3; array++)
        for (size_t i = 0; i < MOST; i++) {
            const double value = centre + size * test_uniform(&seed, -1, 1);
            if (type == EOS_TYPE_FLOAT)
                in[array].floats[i] = (float)value;
            else
                in[array].doubles[i] = value;
        }
}

static void compare(eos_vec_operation operation, int type, int width, double centre, double size) {
    static numbers in[3], out, on_cpu;
    draw_inputs(in, type, centre, size);
    memset(&out, 0xff, sizeof out);
    on_cpu = out;
    eos_vec_batch batch = batch_of(ROWS, width, &in[0], &out);
    batch.type = type;
    batch.b = &in[1];
    batch.c = &in[2];
    batch.scalar = 0.375;
    assert_ok(eos_vec_apply(operation, &batch));

    const long double tolerance = 2 * (type == EOS_TYPE_FLOAT ? FLT_EPSILON : DBL_EPSILON);
    size_t next = 0;
    for (size_t row = 0; row < ROWS; row++) {
        long double rows[3][4] = {{0}};
        for (int i = 0; i < 3 * width; i++)
            rows[i / width][i % width] = get(&in[i / width], type, row * width + i % width);
        const answer expected = expect(operation, width, rows[0], rows[1], rows[2], batch.scalar);
        for (int i = 0; i < expected.count; i++, next++)
            assert_that(fabsl(get(&out, type, next) - expected.values[i]) <=
                            tolerance * expected.size,
                        "operation %d, type %d, width %d, row %zu: %.17Lg, not %.17Lg", operation,
                        type, width, row, get(&out, type, next), expected.values[i]);
    }
    ck_assert_msg(isnan(get(&out, type, next)), "operation %d wrote past the end", operation);

    if (strcmp(device, "cpu") == 0)
        return;
    batch.device = "cpu";
    batch.out = &on_cpu;
    assert_ok(eos_vec_apply(operation, &batch));
    ck_assert_mem_eq((const char *)&out, (const char *)&on_cpu, sizeof out);
}

START_TEST(matches_higher_precision) {
    const eos_vec_operation operation = (eos_vec_operation)_i;
    for (int width = 2; width <= (operation == EOS_VEC_CROSS ? 3 : 4); width++) {
        compare(operation, EOS_TYPE_DOUBLE, width, 0, 1);
        compare(operation, EOS_TYPE_FLOAT, width, 0, 1);
    }
}
END_TEST

START_TEST(survives_extreme_magnitudes) {
    const eos_vec_operation operation = (eos_vec_operation)_i;
    for (int width = 2; width <= 4; width++) {
        compare(operation, EOS_TYPE_DOUBLE, width, 0, 1e200);
        compare(operation, EOS_TYPE_DOUBLE, width, 0, 1e-200);
        compare(operation, EOS_TYPE_FLOAT, width, 0, 1e30);
        compare(operation, EOS_TYPE_FLOAT, width, 0, 1e-30);
    }
}
END_TEST

START_TEST(area_is_accurate_far_from_the_origin) {
    compare(EOS_VEC_TRIANGLE_AREA, EOS_TYPE_DOUBLE, _i, 1e9, 1);
    compare(EOS_VEC_TRIANGLE_AREA, EOS_TYPE_FLOAT, _i, 1e3, 1);
}
END_TEST

START_TEST(output_may_replace_an_input) {
    double a[2][3] = {{1, 0, 0}, {0, 2, 0}}, b[2][3] = {{0, 1, 0}, {0, 0, 3}};
    eos_vec_batch batch = batch_of(2, 3, a, b);
    batch.b = b;
    assert_ok(eos_vec_apply(EOS_VEC_CROSS, &batch));
    ck_assert(b[0][0] == 0 && b[0][1] == 0 && b[0][2] == 1);
    ck_assert(b[1][0] == 6 && b[1][1] == 0 && b[1][2] == 0);
}
END_TEST

static double reduced(eos_vec_reduction reduction, const eos_vec_batch *batch) {
    double result = -1;
    assert_ok(eos_vec_reduce(reduction, batch, &result));
    return result;
}

/* Long enough to reach a GPU in several parts, and for a float sum to lose digits. */
START_TEST(long_arrays) {
    const size_t count = ((size_t)1 << 22) + 77;
    float *values = malloc(count * sizeof *values);
    ck_assert_ptr_nonnull(values);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)i;
    eos_vec_batch batch = batch_of(count, 0, values, values);
    batch.type = EOS_TYPE_FLOAT;
    batch.scalar = -2;
    assert_ok(eos_vec_apply(EOS_VEC_SCALE, &batch));
    for (size_t i = 0; i < count; i++)
        assert_that(values[i] == -2 * (float)i, "value %zu is %g", i, values[i]);
    ck_assert(reduced(EOS_VEC_SUM, &batch) == -(double)count * (double)(count - 1));
    ck_assert(reduced(EOS_VEC_MIN, &batch) == -2 * (double)(count - 1));
    ck_assert(reduced(EOS_VEC_MAX, &batch) == 0);
    free(values);
}
END_TEST

START_TEST(reductions) {
    static numbers in[3];
    draw_inputs(in, EOS_TYPE_DOUBLE, 2, 1);
    double *values = in[0].doubles;
    values[17] = 0.5;
    values[MOST - 1] = 3.5;
    long double sum = 0;
    for (size_t i = 0; i < MOST; i++)
        sum += values[i];
    const eos_vec_batch batch = batch_of(ROWS, 4, values, NULL);
    assert_close(reduced(EOS_VEC_SUM, &batch), (double)sum, 4 * DBL_EPSILON);
    ck_assert(reduced(EOS_VEC_MIN, &batch) == 0.5);
    ck_assert(reduced(EOS_VEC_MAX, &batch) == 3.5);

    const size_t places[] = {0, 2001, MOST - 1};
    values[places[_i]] = NAN;
    for (int reduction = EOS_VEC_SUM; reduction <= EOS_VEC_MAX; reduction++)
        ck_assert(isnan(reduced((eos_vec_reduction)reduction, &batch)));
}
END_TEST

START_TEST(no_rows) {
    const eos_vec_batch batch = batch_of(0, 3, NULL, NULL);
    assert_ok(eos_vec_apply(EOS_VEC_NORM, &batch));
    ck_assert(reduced(EOS_VEC_SUM, &batch) == 0);
    ck_assert(reduced(EOS_VEC_MIN, &batch) == INFINITY);
    ck_assert(reduced(EOS_VEC_MAX, &batch) == -INFINITY);
}
END_TEST

START_TEST(bad_batches_are_refused) {
    double a[16] = {0}, out[16];
    eos_vec_batch batch = batch_of(2, 4, a, out);
    assert_fails(eos_vec_apply(EOS_VEC_NORM, NULL), EOS_ERROR_ARGUMENT, "NULL");
    assert_fails(eos_vec_apply((eos_vec_operation)0, &batch), EOS_ERROR_ARGUMENT, "operation");
    assert_fails(eos_vec_reduce((eos_vec_reduction)1, &batch, a), EOS_ERROR_ARGUMENT, "reduction");
    assert_fails(eos_vec_reduce(EOS_VEC_SUM, &batch, NULL), EOS_ERROR_ARGUMENT, "result");
    assert_fails(eos_vec_apply(EOS_VEC_DOT, &batch), EOS_ERROR_ARGUMENT, "b is NULL");
    assert_fails(eos_vec_apply(EOS_VEC_CROSS, &batch), EOS_ERROR_ARGUMENT, "2 or 3 components");
    const eos_vec_batch streamed = {sizeof streamed, 1, .a = a, .out = out, .stream = a};
    assert_fails(eos_vec_apply(EOS_VEC_SQUARE, &streamed), EOS_ERROR_ARGUMENT, "stream");
    batch.type = 2;
    assert_fails(eos_vec_apply(EOS_VEC_NORM, &batch), EOS_ERROR_ARGUMENT, "type is 2");
    batch = batch_of(2, 5, a, out);
    assert_fails(eos_vec_apply(EOS_VEC_NORM, &batch), EOS_ERROR_ARGUMENT, "not 5");
    batch = batch_of(2, -1, a, out);
    assert_fails(eos_vec_apply(EOS_VEC_SQUARE, &batch), EOS_ERROR_ARGUMENT, "negative");
    batch = batch_of(SIZE_MAX / 4, 4, a, out);
    assert_fails(eos_vec_apply(EOS_VEC_SQUARE, &batch), EOS_ERROR_LIMIT, "rows");
    batch = batch_of(2, 4, (char *)a + 4, out);
    assert_fails(eos_vec_apply(EOS_VEC_NORM, &batch), EOS_ERROR_ARGUMENT, "aligned");
    batch = batch_of(2, 4, a, a);
    assert_fails(eos_vec_apply(EOS_VEC_NORM, &batch), EOS_ERROR_ARGUMENT, "overlaps");
    batch.out = a + 7;
    assert_fails(eos_vec_apply(EOS_VEC_SQUARE, &batch), EOS_ERROR_ARGUMENT, "overlaps");
    batch.out = a + 8;
    assert_ok(eos_vec_apply(EOS_VEC_SQUARE, &batch));
    batch.device = "cuda:4096";
    assert_fails(eos_vec_apply(EOS_VEC_SQUARE, &batch), EOS_ERROR_UNAVAILABLE, "");
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    device = variant;
    const eos_vec_batch empty = batch_of(0, 1, NULL, NULL);
    if (eos_vec_apply(EOS_VEC_SQUARE, &empty) == EOS_ERROR_UNAVAILABLE)
        test_skip(eos_last_error());
    if (LDBL_MANT_DIG <= DBL_MANT_DIG || LDBL_MAX_EXP <= DBL_MAX_EXP)
        test_skip("the reference needs a long double that is wider than double");
    tcase_add_loop_test(tests, matches_higher_precision, EOS_VEC_ADD, EOS_VEC_TRIANGLE_AREA + 1);
    tcase_add_loop_test(tests, survives_extreme_magnitudes, EOS_VEC_NORM, EOS_VEC_COS_ANGLE + 1);
    tcase_add_loop_test(tests, area_is_accurate_far_from_the_origin, 2, 5);
    tcase_add_test(tests, output_may_replace_an_input);
    tcase_add_test(tests, long_arrays);
    tcase_add_loop_test(tests, reductions, 0, 3);
    tcase_add_test(tests, no_rows);
    tcase_add_test(tests, bad_batches_are_refused);
}
