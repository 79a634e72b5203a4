/* Saved generators: a header, the live words of each MTGP32 state if there are any, a checksum. */
#include "rng.h"

#include "error.h"

#include <stdlib.h>

#define PHILOX_MARK 0x313030504e524f45U /* "EORNP001" on a little-endian machine */
#define MTGP32_MARK 0x3130304d4e524f45U /* "EORNM001" */

typedef struct header {
    uint64_t mark;
    uint64_t seed, subsequence, block;
    uint64_t position; /* within Philox's block, or MTGP32's round */
} header;

typedef uint32_t live_words[EOS_DETAIL_MTGP32_LAG];

size_t eos_rng_state_size(const eos_rng *rng) {
    if (!rng)
        return 0;
    const size_t states = rng->mtgp32 ? EOS_MTGP32_MAX_BLOCKS : 0;
    return sizeof(header) + states * sizeof(live_words) + sizeof(uint64_t);
}

/* FNV-1a. */
static uint64_t checksum(const unsigned char *bytes, size_t size) {
    uint64_t sum = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ bytes[i]) * 0x100000001b3U;
    return sum;
}

static eos_status check_arguments(const eos_rng *rng, const void *state, size_t size) {
    EOS_TRY(eos_rng_require(rng));
    if (!state)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the generator's saved state is NULL");
    if (size < eos_rng_state_size(rng))
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "a saved %s generator takes %zu bytes, not %zu",
                        rng->mtgp32 ? "mtgp32" : "philox", eos_rng_state_size(rng), size);
    return EOS_SUCCESS;
}

/* Gives a copy in host memory, which the caller frees, also after a failure. */
static eos_status fetch_states(const eos_rng *rng, eos_detail_mtgp32_states **states) {
    *states = malloc(sizeof **states);
    if (!*states)
        return EOS_FAIL_MEMORY("the MTGP32 states");
    return eos_rng_read_states(rng, 0, *states, sizeof **states);
}

static eos_status save_mtgp32(const eos_rng *rng, unsigned char *to) {
    eos_detail_mtgp32_states *states = NULL;
    const eos_status status = fetch_states(rng, &states);
    for (size_t block = 0; status == EOS_SUCCESS && block < EOS_MTGP32_MAX_BLOCKS; block++) {
        const eos_detail_mtgp32_state *state = &states->of_block[block];
        live_words words;
        for (uint32_t i = 0; i < EOS_DETAIL_MTGP32_LAG; i++)
            words[i] = state->ring[(state->oldest + i) % EOS_DETAIL_MTGP32_RING];
        memcpy(to + block * sizeof words, words, sizeof words);
    }
    free(states);
    return status;
}

static eos_status restore_mtgp32(eos_rng *rng, const unsigned char *from) {
    eos_detail_mtgp32_states *states = NULL;
    eos_status status = fetch_states(rng, &states);
    if (status == EOS_SUCCESS) {
        for (size_t block = 0; block < EOS_MTGP32_MAX_BLOCKS; block++) {
            eos_detail_mtgp32_state *state = &states->of_block[block];
            memcpy(state->ring, from + block * sizeof(live_words), sizeof(live_words));
            state->oldest = 0;
        }
        status = eos_rng_write_states(rng, 0, states, sizeof *states);
    }
    free(states);
    return status;
}

eos_status eos_rng_save(const eos_rng *rng, void *state, size_t size) {
    EOS_TRY(check_arguments(rng, state, size));
    unsigned char *bytes = state;
    const eos_philox *philox = &rng->philox;
    header head = {PHILOX_MARK, philox->seed, philox->subsequence, philox->block, philox->used};
    if (rng->mtgp32) {
        head = (header){.mark = MTGP32_MARK, .position = rng->cursor};
        EOS_TRY(save_mtgp32(rng, bytes + sizeof head));
    }
    memcpy(bytes, &head, sizeof head);
    const size_t summed = eos_rng_state_size(rng) - sizeof(uint64_t);
    const uint64_t sum = checksum(bytes, summed);
    memcpy(bytes + summed, &sum, sizeof sum);
    return EOS_SUCCESS;
}

eos_status eos_rng_restore(eos_rng *rng, const void *state, size_t size) {
    EOS_TRY(check_arguments(rng, state, size));
    const unsigned char *bytes = state;
    header head;
    memcpy(&head, bytes, sizeof head);
    if (head.mark != (rng->mtgp32 ? MTGP32_MARK : PHILOX_MARK))
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "these bytes are not a %s generator saved by eos_rng_save on a machine of "
                        "this byte order",
                        rng->mtgp32 ? "mtgp32" : "philox");
    const size_t summed = eos_rng_state_size(rng) - sizeof(uint64_t);
    const uint64_t sum = checksum(bytes, summed);
    if (memcmp(bytes + summed, &sum, sizeof sum) != 0 ||
        head.position >= (rng->mtgp32 ? EOS_MTGP32_ROUND : 4))
        return EOS_FAIL(EOS_ERROR_FORMAT, "the generator's saved state is damaged");

    if (rng->mtgp32) {
        EOS_TRY(restore_mtgp32(rng, bytes + sizeof head));
        rng->cursor = (uint32_t)head.position;
    } else {
        rng->philox = eos_philox_make(head.seed, head.subsequence, head.position);
        eos_detail_philox_advance(&rng->philox, head.block);
    }
    return EOS_SUCCESS;
}
