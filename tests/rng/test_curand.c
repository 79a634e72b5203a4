/* Fills on the variant's device against cuRAND's host generators, which need no GPU. */
#include "generators.h"

#include <curand.h>
#include <stdlib.h>

static const char *device;
static const uint64_t seeds[] = {1234, 0xdeadbeef12345678U};

/* The caller frees the words. */
static uint32_t *from_curand(curandRngType_t type, uint64_t seed, size_t count) {
    uint32_t *words = malloc(count * sizeof *words);
    curandGenerator_t generator = NULL;
    ck_assert_int_eq(curandCreateGeneratorHost(&generator, type), CURAND_STATUS_SUCCESS);
    ck_assert_int_eq(curandSetPseudoRandomGeneratorSeed(generator, seed), CURAND_STATUS_SUCCESS);
    ck_assert_int_eq(curandGenerate(generator, words, count), CURAND_STATUS_SUCCESS);
    ck_assert_int_eq(curandDestroyGenerator(generator), CURAND_STATUS_SUCCESS);
    return words;
}

/* Long enough to come back from a GPU in two parts. */
START_TEST(mtgp32_gives_the_same_words) {
    const size_t count = (size_t)90 * ROUND;
    uint32_t *expected = from_curand(CURAND_RNG_PSEUDO_MTGP32, seeds[_i], count);
    uint32_t *words = malloc(count * sizeof *words);
    ck_assert_ptr_nonnull(words);
    eos_rng *rng = make_rng("mtgp32", device, seeds[_i]);
    assert_ok(eos_rng_fill_uint32(rng, 301, words, NULL));
    assert_ok(eos_rng_fill_uint32(rng, count - 301, words + 301, NULL));
    for (size_t i = 0; i < count; i++)
        assert_that(words[i] == expected[i], "word %zu differs", i);
    eos_rng_destroy(rng);
    free(words);
    free(expected);
}
END_TEST

/* cuRAND's bulk Philox takes four words from each of 65536 subsequences in turn. */
START_TEST(philox_gives_the_same_subsequences) {
    enum { SUBSEQUENCES = 65536, WORDS_EACH = 12 };
    uint32_t *expected =
        from_curand(CURAND_RNG_PSEUDO_PHILOX4_32_10, seeds[_i], SUBSEQUENCES * WORDS_EACH);
    eos_rng_options options = options_for("philox", device, seeds[_i]);
    for (; options.subsequence < SUBSEQUENCES; options.subsequence += 4369) {
        eos_rng *rng = NULL;
        uint32_t words[WORDS_EACH];
        assert_ok(eos_rng_create(&rng, &options));
        assert_ok(eos_rng_fill_uint32(rng, WORDS_EACH, words, NULL));
        for (size_t i = 0; i < WORDS_EACH; i++)
            ck_assert_uint_eq(words[i],
                              expected[(i / 4 * SUBSEQUENCES + options.subsequence) * 4 + i % 4]);
        eos_rng_destroy(rng);
    }
    free(expected);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    device = variant;
    need_generator("mtgp32", device);
    tcase_add_loop_test(tests, mtgp32_gives_the_same_words, 0, 2);
    tcase_add_loop_test(tests, philox_gives_the_same_subsequences, 0, 2);
}
