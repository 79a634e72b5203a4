/* What the tests of generators share. */
#ifndef EOS_TESTS_RNG_GENERATORS_H
#define EOS_TESTS_RNG_GENERATORS_H

#include "support/test.h"

#include <eos/rng.h>

/* The words that an MTGP32 fill takes before it returns to its first state. */
enum { ROUND = 192 * 256 };

enum { WORDS, UNIFORM, LOG_UNIFORM, NORMAL };

typedef struct distribution {
    int shape, type;
    double first, second;
} distribution;

enum { DISTRIBUTIONS = 7 };
static const distribution distributions[DISTRIBUTIONS] = {
    {WORDS, EOS_TYPE_FLOAT, 0, 0x1p32},
    {UNIFORM, EOS_TYPE_FLOAT, -3, 5},
    {UNIFORM, EOS_TYPE_DOUBLE, -3, 5},
    {LOG_UNIFORM, EOS_TYPE_FLOAT, 0x1p-20, 1e9},
    {LOG_UNIFORM, EOS_TYPE_DOUBLE, 1e-200, 1e250},
    {NORMAL, EOS_TYPE_FLOAT, 2, 0.5},
    {NORMAL, EOS_TYPE_DOUBLE, -7, 3}};

static inline size_t value_size(const distribution *d) {
    return d->type == EOS_TYPE_FLOAT ? sizeof(float) : sizeof(double);
}

static inline eos_status fill(eos_rng *rng, const distribution *d, size_t count, void *out) {
    switch (d->shape) {
    case WORDS:
        return eos_rng_fill_uint32(rng, count, (uint32_t *)out, NULL);
    case UNIFORM:
        return eos_rng_fill_uniform(rng, count, out, d->type, d->first, d->second, NULL);
    case LOG_UNIFORM:
        return eos_rng_fill_log_uniform(rng, count, out, d->type, d->first, d->second, NULL);
    default:
        return eos_rng_fill_normal(rng, count, out, d->type, d->first, d->second, NULL);
    }
}

static inline eos_rng_options options_for(const char *generator, const char *device,
                                          uint64_t seed) {
    eos_rng_options options = EOS_RNG_OPTIONS_INIT;
    options.generator = generator;
    options.device = device;
    options.seed = seed;
    return options;
}

static inline eos_rng *make_rng(const char *generator, const char *device, uint64_t seed) {
    const eos_rng_options options = options_for(generator, device, seed);
    eos_rng *rng = NULL;
    assert_ok(eos_rng_create(&rng, &options));
    return rng;
}

/* Call it from test_suite. */
static inline void need_generator(const char *generator, const char *device) {
    const eos_rng_options options = options_for(generator, device, 0);
    eos_rng *rng = NULL;
    if (eos_rng_create(&rng, &options) == EOS_ERROR_UNAVAILABLE)
        test_skip(eos_last_error());
    eos_rng_destroy(rng);
}

#endif
