/* Cases with exact answers, among them those that the textbook formulas get wrong. */
#include "support/test.h"

#include <eos/vec.h>

#include <float.h>

#define assert_double3(vector, ex, ey, ez)                                                         \
    do {                                                                                           \
        const eos_double3 v_ = (vector);                                                           \
        ck_assert_msg(v_.x == (ex) && v_.y == (ey) && v_.z == (ez), "%s is (%g, %g, %g)", #vector, \
                      v_.x, v_.y, v_.z);                                                           \
    } while (0)

static const eos_double2 origin = {0, 0};

START_TEST(arithmetic) {
    const eos_double3 a = {1, 2, 3}, b = {4, -5, 7};
    assert_double3(eos_double3_add(a, b), 5, -3, 10);
    assert_double3(eos_double3_sub(a, b), -3, 7, -4);
    assert_double3(eos_double3_mul(a, b), 4, -10, 21);
    assert_double3(eos_double3_scale(a, -2), -2, -4, -6);
    assert_double3(eos_double3_lerp(a, b, 0.25), 1.75, 0.25, 4);
    assert_double3(eos_double3_cross(a, b), 29, 5, -13);
    ck_assert(eos_double3_dot(a, b) == 15);
    ck_assert(eos_float2_cross(eos_float2_make(1, 2), eos_float2_make(3, 4)) == -2);
    ck_assert(eos_float4_add(eos_float4_make(1, 2, 3, 4), eos_float4_make(0, 0, 0, 5)).w == 9);
    ck_assert(eos_double4_distance(eos_double4_make(1, 1, 1, 1), eos_double4_make(2, 3, 3, 5)) ==
              5);
    ck_assert_uint_eq(sizeof(eos_float3), 12);
    ck_assert_uint_eq(sizeof(eos_double3), 24);
}
END_TEST

START_TEST(single_numbers) {
    ck_assert(eos_double_square(-3) == 9);
    ck_assert(eos_double_square_plus_one(3) == 10);
    ck_assert(eos_float_times_successor(eos_float_square(3)) == 90);
    ck_assert(eos_double_axpy(1 + 0x1p-30, 1 - 0x1p-30, -1) == -0x1p-60);
}
END_TEST

START_TEST(lerp_ends_exactly) {
    ck_assert(eos_double_lerp(1e20, 0.1, 1) == 0.1);
    ck_assert(eos_double_lerp(0.1, 1e20, 0) == 0.1);
    ck_assert(eos_double_lerp(-DBL_MAX, DBL_MAX, 0.5) == 0);
}
END_TEST

START_TEST(any_magnitude) {
    const double sizes[] = {1e200, 1e-200, 0x1p1021, 0x1p-1022, 0x1p-1074};
    const double s = sizes[_i];
    const eos_double2 a = {3 * s, 4 * s}, along_x = {s, 0}, ordinary = {0, 2};
    assert_close(eos_double2_norm(a), 5 * s, 2 * DBL_EPSILON);
    assert_close(eos_double2_distance(origin, a), 5 * s, 2 * DBL_EPSILON);
    assert_close(eos_double2_normalize(a).y, 0.8, 2 * DBL_EPSILON);
    assert_close(eos_double2_cos_angle(a, along_x), 0.6, 2 * DBL_EPSILON);
    assert_close(eos_double2_cos_angle(a, ordinary), 0.8, 2 * DBL_EPSILON);
}
END_TEST

START_TEST(any_float_magnitude) {
    const float sizes[] = {0x1p125F, 0x1p-100F, 0x1p-149F};
    const float s = sizes[_i];
    const eos_float3 a = {2 * s, -3 * s, 6 * s}, along_z = {0, 0, s};
    ck_assert(eos_float3_norm(a) == 7 * s);
    ck_assert(eos_float3_cos_angle(a, along_z) == 6.0F / 7);
}
END_TEST

START_TEST(zero_vectors) {
    const eos_double2 a = {1, 2};
    ck_assert(eos_double2_norm(origin) == 0);
    assert_double3(eos_double3_normalize(eos_double3_make(0, 0, 0)), 0, 0, 0);
    ck_assert(eos_double2_cos_angle(origin, a) == 0);
    ck_assert(eos_double2_cos_angle(a, origin) == 0);
    ck_assert(eos_double2_triangle_area(a, a, a) == 0);
}
END_TEST

START_TEST(nan_and_infinity) {
    const eos_double2 bad = {1, NAN}, endless = {INFINITY, 1};
    ck_assert(isnan(eos_double2_norm(bad)));
    ck_assert(isnan(eos_double2_normalize(bad).x));
    ck_assert(isnan(eos_double2_cos_angle(bad, origin)));
    ck_assert(isnan(eos_double2_triangle_area(origin, origin, bad)));
    ck_assert(eos_double2_norm(endless) == INFINITY);
}
END_TEST

START_TEST(parallel_vectors_stay_within_one) {
    uint64_t seed = 1;
    for (int i = 0; i < 10000; i++) {
        const eos_double3 a = {test_uniform(&seed, -1, 1), test_uniform(&seed, -1, 1), 0.3};
        const double cosine = eos_double3_cos_angle(a, eos_double3_scale(a, -3.7));
        assert_that(eos_double3_cos_angle(a, a) == 1, "a vector is not parallel to itself");
        assert_that(cosine >= -1 && cosine < -1 + 4 * DBL_EPSILON, "the cosine is %.17g", cosine);
    }
}
END_TEST

START_TEST(area_far_from_the_origin) {
    const eos_double2 a = {1e15, -1e15}, b = {1e15 + 3, -1e15}, c = {1e15, -1e15 + 5};
    ck_assert(eos_double2_triangle_area(a, b, c) == 7.5);
    ck_assert(eos_double2_triangle_area(a, c, b) == 7.5);
    const eos_float3 d = {1e7F, 1e7F, 1e7F}, e = {1e7F + 3, 1e7F + 4, 1e7F};
    ck_assert(eos_float3_triangle_area(d, e, eos_float3_make(1e7F, 1e7F, 1e7F + 2)) == 5);
}
END_TEST

/* Consecutive Fibonacci numbers span a parallelogram of area 1, however long it is. */
START_TEST(thin_triangles) {
    const eos_double2 u = {1548008755920, 956722026041}, v = {956722026041, 591286729879};
    ck_assert(eos_double2_cross(u, v) == -1);
    ck_assert(eos_double2_triangle_area(origin, u, v) == 0.5);
    const eos_double2 wide = {0x1p1000, 0}, flat = {0, 0x1p-1000};
    ck_assert(eos_double2_triangle_area(origin, wide, flat) == 0.5);
    const eos_double2 far = {0x1p600, 0}, next_to_it = {0x1p600, 1};
    ck_assert(eos_double2_triangle_area(origin, far, next_to_it) == 0x1p599);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_test(tests, arithmetic);
    tcase_add_test(tests, single_numbers);
    tcase_add_test(tests, lerp_ends_exactly);
    tcase_add_loop_test(tests, any_magnitude, 0, 5);
    tcase_add_loop_test(tests, any_float_magnitude, 0, 3);
    tcase_add_test(tests, zero_vectors);
    tcase_add_test(tests, nan_and_infinity);
    tcase_add_test(tests, parallel_vectors_stay_within_one);
    tcase_add_test(tests, area_far_from_the_origin);
    tcase_add_test(tests, thin_triangles);
}
