/* The inline Philox functions, and the conversions from bits that every generator shares. */
#include "generators.h"

#include <float.h>

/* The three known answers that the authors of Philox publish with Random123. */
START_TEST(known_answers) {
    static const struct {
        uint32_t counter[4], key[2], out[4];
    } known[] = {{{0, 0, 0, 0}, {0, 0}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
                 {{0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff},
                  {0xffffffff, 0xffffffff},
                  {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
                 {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
                  {0xa4093822, 0x299f31d0},
                  {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}}};
    uint32_t out[4];
    eos_philox4x32(known[_i].counter, known[_i].key, out);
    ck_assert_mem_eq(out, known[_i].out, sizeof out);
}
END_TEST

/* The third known answer, reached through seed, subsequence and offsets. */
START_TEST(streams_map_onto_the_counter) {
    const uint64_t block = 0x85a308d3243f6a88U;
    eos_philox philox = eos_philox_make(0x299f31d0a4093822U, 0x0370734413198a2eU - 5, block);
    for (int i = 0; i < 3; i++)
        eos_philox_skip(&philox, block);
    ck_assert_uint_ne(eos_philox_uint32(&philox), 0xd16cfe09);
    eos_philox_skip_subsequences(&philox, 5);
    ck_assert_uint_eq(eos_philox_uint32(&philox), 0x94fdcceb);
    ck_assert(eos_philox_uniform(&philox) == (double)(0x5001e42024126ea1U >> 11) * 0x1p-53);
}
END_TEST

START_TEST(a_subsequence_runs_into_the_next) {
    eos_philox philox = eos_philox_make(3, 8, 3), next = eos_philox_make(3, 9, 0);
    for (int i = 0; i < 4; i++)
        eos_philox_skip(&philox, UINT64_MAX);
    eos_philox_uint32(&philox);
    ck_assert_uint_eq(eos_philox_uint32(&philox), eos_philox_uint32(&next));
}
END_TEST

START_TEST(skipping_equals_drawing) {
    eos_philox drawn = eos_philox_make(11, 12, 0);
    for (uint64_t before = 0; before < 9; before++, eos_philox_uint32(&drawn))
        for (uint64_t words = 0; words < 9; words++) {
            eos_philox skipped = drawn, direct = eos_philox_make(11, 12, before + words);
            eos_philox_skip(&skipped, words);
            ck_assert_uint_eq(eos_philox_uint32(&skipped), eos_philox_uint32(&direct));
        }
}
END_TEST

static void compare_one_draw(eos_rng *rng, eos_philox *philox, uint64_t which) {
    uint32_t word = 0;
    float floats[2] = {0};
    double doubles[2] = {0};
    if (which == 0) {
        assert_ok(eos_rng_fill_uint32(rng, 1, &word, NULL));
        ck_assert_uint_eq(word, eos_philox_uint32(philox));
    } else if (which == 1) {
        assert_ok(eos_rng_fill_uniform(rng, 1, floats, EOS_TYPE_FLOAT, 0, 1, NULL));
        ck_assert(floats[0] == eos_philox_uniform_float(philox));
    } else if (which == 2) {
        assert_ok(eos_rng_fill_uniform(rng, 1, doubles, EOS_TYPE_DOUBLE, 0, 1, NULL));
        ck_assert(doubles[0] == eos_philox_uniform(philox));
    } else if (which == 3) {
        assert_ok(eos_rng_fill_log_uniform(rng, 1, doubles, EOS_TYPE_DOUBLE, 0.1, 7e5, NULL));
        ck_assert(doubles[0] == eos_philox_log_uniform(philox, 0.1, 7e5));
    } else if (which == 4) {
        assert_ok(eos_rng_fill_normal(rng, 1, floats, EOS_TYPE_FLOAT, 0, 1, NULL));
        ck_assert(floats[0] == eos_philox_normal_float(philox));
    } else if (which == 5) {
        assert_ok(eos_rng_fill_normal(rng, 1, doubles, EOS_TYPE_DOUBLE, 0, 1, NULL));
        ck_assert(doubles[0] == eos_philox_normal(philox));
    } else if (which == 6) {
        assert_ok(eos_rng_fill_normal(rng, 2, floats, EOS_TYPE_FLOAT, 0, 1, NULL));
        ck_assert(floats[1] == eos_philox_normal_pair_float(philox).y);
    } else if (which == 7) {
        assert_ok(eos_rng_fill_normal(rng, 2, doubles, EOS_TYPE_DOUBLE, 0, 1, NULL));
        ck_assert(doubles[1] == eos_philox_normal_pair(philox).y);
    } else {
        assert_ok(eos_rng_skip(rng, 1001));
        eos_philox_skip(philox, 1001);
    }
}

START_TEST(draws_equal_fills_in_any_order) {
    eos_rng_options options = options_for(NULL, NULL, 0x123456789aU);
    options.subsequence = 0xfedcba9876U;
    options.offset = 0x3fffffff1U;
    eos_rng *rng = NULL;
    assert_ok(eos_rng_create(&rng, &options));
    eos_philox philox = eos_philox_make(options.seed, options.subsequence, options.offset);
    uint64_t seed = 5;
    for (int i = 0; i < 500; i++)
        compare_one_draw(rng, &philox, test_random(&seed) % 9);
    eos_rng_destroy(rng);
}
END_TEST

static void assert_box_muller(double x, double y, long double u, long double turns,
                              double epsilon) {
    const long double radius = sqrtl(-2 * logl(u)), angle = 8 * atanl(1) * turns;
    assert_that(hypotl(x - radius * cosl(angle), y - radius * sinl(angle)) <= 3 * epsilon * radius,
                "u = %La and %La turns give (%.17g, %.17g)", u, turns, x, y);
}

/* The first cases are the ends of the radius's range and the angles where the quadrant changes. */
START_TEST(normals_follow_box_and_muller) {
    uint64_t seed = 9;
    for (uint64_t i = 0; i < 50000; i++) {
        const uint64_t r = i < 64 ? 0 - i / 32 : test_random(&seed) >> i % 32;
        const uint64_t a = i < 64 ? (i << 61) - i / 8 % 2 : test_random(&seed);
        const eos_double2 pair = eos_detail_normal_pair(r, a);
        assert_box_muller(pair.x, pair.y, ((r >> 11) + 1) * 0x1p-53L, a * 0x1p-64L, DBL_EPSILON);
        const uint32_t r32 = (uint32_t)(r >> 32), a32 = (uint32_t)(a >> 32);
        const eos_float2 floats = eos_detail_normal_pair_float(r32, a32);
        assert_box_muller(floats.x, floats.y, ((float)r32 + 0.5F) * 0x1p-32L, a32 * 0x1p-32L,
                          FLT_EPSILON);
    }
}
END_TEST

START_TEST(extreme_bits_stay_in_range) {
    ck_assert(eos_detail_uniform(0) == 0 && eos_detail_uniform(UINT64_MAX) == 1 - 0x1p-53);
    ck_assert(eos_detail_uniform_float(UINT32_MAX) == 1 - 0x1p-24F);
    uint64_t seed = 2;
    for (int i = 0; i < 1000; i++) {
        const double low = exp(test_uniform(&seed, -740, 700)), high = 3 * low;
        assert_that(eos_detail_log_uniform(0, low, high) >= low, "below %g", low);
        assert_that(eos_detail_log_uniform(UINT64_MAX, low, high) <= high, "above %g", high);
    }
}
END_TEST

START_TEST(a_bad_range_gives_nan) {
    eos_philox philox = eos_philox_make(1, 0, 0);
    ck_assert(isnan(eos_philox_log_uniform(&philox, 0, 1)));
    ck_assert(isnan(eos_philox_log_uniform(&philox, 2, 1)));
    ck_assert(isnan(eos_philox_log_uniform(&philox, 1, INFINITY)));
    ck_assert(isnan(eos_philox_log_uniform(&philox, NAN, 1)));
    ck_assert(eos_philox_log_uniform(&philox, 0.3, 0.3) == 0.3);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_loop_test(tests, known_answers, 0, 3);
    tcase_add_test(tests, streams_map_onto_the_counter);
    tcase_add_test(tests, a_subsequence_runs_into_the_next);
    tcase_add_test(tests, skipping_equals_drawing);
    tcase_add_test(tests, draws_equal_fills_in_any_order);
    tcase_add_test(tests, normals_follow_box_and_muller);
    tcase_add_test(tests, extreme_bits_stay_in_range);
    tcase_add_test(tests, a_bad_range_gives_nan);
}
