/* Runs a target on its seeds and on a fixed series of changes to them. Unlike libFuzzer it is blind
 * to coverage, but it is the same in every run and works with any compiler. */
#include "fuzz.h"

#include "formats/fixture.h"

#include <stdlib.h>

enum { MOST_SEEDS = 256, MOST_ADDED = 64 };

static const char *name;
static bytes seeds[MOST_SEEDS];
static size_t seed_count;
static uint64_t state = 9;

void add_seed(const void *data, size_t size) {
    char *copy = malloc(size + 1);
    require(copy && seed_count < MOST_SEEDS);
    seeds[seed_count++] = (bytes){memcpy(copy, data, size), size};
}

static size_t below(size_t count) {
    return count ? (size_t)(test_random(&state) % count) : 0;
}

/* Nudges a word, or gives it an extreme value or that of another. */
static void change_word(char *data, size_t size) {
    static const uint32_t extremes[] = {0, 1, 1U << 24, 1U << 31, ~0U, 0x7ff00000, 0x41e00000};
    const size_t words = size / sizeof(uint32_t);
    uint32_t word;
    if (words == 0)
        return;
    const size_t at = choose_word(words, test_random(&state)) * sizeof word;
    const size_t kind = below(4);
    memcpy(&word, data + (kind == 0 ? below(words) * sizeof word : at), sizeof word);
    if (kind == 1)
        word = extremes[below(sizeof extremes / sizeof *extremes)];
    else if (kind > 1)
        word = kind == 2 ? word + (uint32_t)below(9) - 4 : word ^ 1U << below(32);
    memcpy(data + at, &word, sizeof word);
}

/* Replaces a few bytes with an awkward word, or with a piece of a seed. */
static size_t splice(char *data, size_t size) {
    static const char *const words[] = {"",  "\n", " ",   ",",    "0",     "9",          "-",
                                        ".", "\"", "#",   "(",    ")",     "=",          "/",
                                        "^", "e",  "nan", "\xff", "1e999", "4294967296", "1e-320"};
    bytes added = {words[below(sizeof words / sizeof *words)], 0};
    added.size = strlen(added.data);
    if (below(3) == 0) {
        const bytes other = seeds[below(seed_count)];
        const size_t start = below(other.size), left = other.size - start;
        added = (bytes){other.data + start, below(left < MOST_ADDED ? left : MOST_ADDED)};
    }
    const size_t at = below(size), most = below(2) ? added.size : below(16);
    const size_t removed = most < size - at ? most : size - at;
    memmove(data + at + added.size, data + at + removed, size - at - removed);
    memcpy(data + at, added.data, added.size);
    return size - removed + added.size;
}

static void run_changed(const fuzz_target *chosen, bytes seed, size_t changes) {
    char *data = malloc(seed.size + changes * MOST_ADDED + 1);
    require(data);
    memcpy(data, seed.data, seed.size);
    size_t size = seed.size;
    while (changes-- > 0)
        if (chosen->keeps_size || below(6) == 0)
            change_word(data, size);
        else
            size = splice(data, size);
    chosen->run(name, (bytes){data, size});
    free_texts();
    free(data);
}

START_TEST(no_input_breaks_the_target) {
    const fuzz_target *chosen = find_target(name);
    ck_assert_ptr_nonnull(chosen);
    chosen->seed(name);
    ck_assert_uint_gt(seed_count, 0);
    for (size_t i = 0; i < chosen->seeded_runs; i++)
        run_changed(chosen, seeds[i % seed_count], i < seed_count ? 0 : 1 + below(3));
    while (seed_count)
        free((void *)seeds[--seed_count].data);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    name = variant;
    use_scratch_folder(tests);
    tcase_add_test(tests, no_input_breaks_the_target);
}
