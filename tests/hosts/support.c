/* Workloads with random numbers and vectors. */
#include "hosts.h"

#include <eos/rng.h>
#include <eos/vec.h>

#include <stdlib.h>

enum { ROWS = 13 };

static void draw(const char *generator) {
    eos_rng_options options = EOS_RNG_OPTIONS_INIT;
    options.generator = generator;
    eos_rng *rng;
    STEP(eos_rng_create(&rng, &options));
    const size_t size = eos_rng_state_size(rng);
    void *state = malloc(size);
    for (int type = EOS_TYPE_DOUBLE; type <= EOS_TYPE_FLOAT; type++) {
        double out[4][ROWS] = {{0}};
        STEP(eos_rng_save(rng, state, size));
        STEP(eos_rng_fill_uint32(rng, ROWS, (uint32_t *)(void *)out[0], NULL));
        STEP(eos_rng_restore(rng, state, size));
        STEP(eos_rng_fill_uniform(rng, ROWS, out[1], type, 0, 1e-310, NULL));
        STEP(eos_rng_fill_log_uniform(rng, ROWS, out[2], type, 1e-40, 0.3, NULL));
        STEP(eos_rng_fill_normal(rng, ROWS, out[3], type, 0.1, 3, NULL));
        REFUSED(eos_rng_fill_uniform(rng, ROWS, out[1], type, 2.5, 1.5, NULL), EOS_ERROR_ARGUMENT);
        digest(out, sizeof out);
    }
    free(state);
    eos_rng_destroy(rng);
}

static void apply_each_operation(void) {
    double a[3 * ROWS] = {0, 0, 0, 1e-310, 0, 3e-310, 1e300, -1e300, 1, NAN}, b[3 * ROWS];
    uint64_t seed = 6;
    for (size_t k = 0; k < LENGTH(a); k++) {
        b[k] = test_uniform(&seed, -2, 2);
        a[k] = k < 10 ? a[k] : test_uniform(&seed, -2, 2);
    }
    double out[3 * ROWS] = {0};
    const eos_vec_batch batch = {sizeof batch, ROWS, 3,   EOS_TYPE_DOUBLE, a, b, b, out,
                                 0.3,          NULL, NULL};
    for (int operation = EOS_VEC_ADD; operation <= EOS_VEC_TRIANGLE_AREA; operation++) {
        STEP(eos_vec_apply((eos_vec_operation)operation, &batch));
        digest(out, sizeof out);
    }
    for (int reduction = EOS_VEC_SUM; reduction <= EOS_VEC_MAX; reduction++) {
        STEP(eos_vec_reduce((eos_vec_reduction)reduction, &batch, out));
        digest(out, sizeof *out);
    }
}

static void run(size_t number) {
    if (number == 0)
        apply_each_operation();
    else
        draw(number == 1 ? "philox" : "mtgp32");
}

const workloads support_workloads = {"support", run, 2 + EOS_HAVE_CUDA, false};
