/* Saved generators. The first byte of an input chooses the generator, and whether the checksum is
 * put right. The rest replaces the start of a saved state. */
#include "fuzz.h"

#include "rng/rng.h"

#include <stdlib.h>
#include <string.h>

enum { SEALED = 1, MTGP32 = 2, CUT = 4, HEADER_SIZE = 40, POSITION = 32 };

/* MTGP32 is left without its parameters, which only a build with CUDA has. */
static eos_rng *create(int kind) {
    eos_rng *rng;
    require(eos_rng_create(&rng, NULL) == EOS_SUCCESS);
    if (kind & MTGP32)
        rng->mtgp32 = calloc(1, sizeof *rng->mtgp32);
    return rng;
}

static unsigned char *save(const eos_rng *rng) {
    unsigned char *state = malloc(eos_rng_state_size(rng));
    require(state && eos_rng_save(rng, state, eos_rng_state_size(rng)) == EOS_SUCCESS);
    return state;
}

static void seed(const char *name) {
    (void)name;
    for (int kind = SEALED; kind <= (SEALED | MTGP32); kind += MTGP32) {
        eos_rng *rng = create(kind);
        unsigned char input[1 + HEADER_SIZE] = {(unsigned char)kind}, *state = save(rng);
        memcpy(input + 1, state, HEADER_SIZE);
        add_seed(input, sizeof input);
        free(state);
        eos_rng_destroy(rng);
    }
}

/* FNV-1a, in the last word. */
static void seal(unsigned char *state, size_t size) {
    uint64_t sum = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size - sizeof sum; i++)
        sum = (sum ^ state[i]) * 0x100000001b3U;
    memcpy(state + size - sizeof sum, &sum, sizeof sum);
}

static void run(const char *name, bytes input) {
    (void)name;
    if (input.size == 0)
        return;
    const int kind = (unsigned char)*input.data;
    eos_rng *rng = create(kind);
    const size_t size = eos_rng_state_size(rng), given = input.size <= size ? input.size - 1 : size;
    unsigned char *before = save(rng), *state = save(rng);
    memcpy(state, input.data + 1, given);
    if (kind & SEALED)
        seal(state, size);

    const bool restored = succeeded(eos_rng_restore(rng, state, kind & CUT ? given : size));
    unsigned char *after = save(rng);
    const size_t kept = restored && kind & MTGP32 ? POSITION : 0;
    require(memcmp(after + kept, (restored ? state : before) + kept, size - kept - 8) == 0);
    double values[9];
    require(eos_rng_fill_uniform(rng, 9, values, EOS_TYPE_DOUBLE, 0, 1, NULL) == EOS_SUCCESS);
    for (size_t i = 0; i < 9; i++)
        require(values[i] >= 0 && values[i] < 1);
    free(state);
    free(before);
    free(after);
    eos_rng_destroy(rng);
}

const fuzz_target rng_target = {.name = "rng", .seed = seed, .run = run, .seeded_runs = 60};
