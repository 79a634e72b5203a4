/* A peer for eos-bench: bilinear interpolation by bisection, done rightly and in wrong ways. */
#include "eos-bench/peer.h"

#include <stdlib.h>
#include <string.h>

static void *prepare(const eos_peer_table *table) {
    eos_peer_table *copy = malloc(sizeof *copy);
    if (copy)
        *copy = *table;
    return copy;
}

static size_t find_cell(const eos_peer_table *table, int axis, double x, double *t) {
    const double *nodes = table->nodes[axis];
    size_t low = 0;
    for (size_t high = table->counts[axis] - 1; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(nodes[middle] <= x ? &low : &high) = middle;
    }
    *t = (x - nodes[low]) / (nodes[low + 1] - nodes[low]);
    return low;
}

static int exact(void *state, size_t count, const double *const *in, double *const *out) {
    const eos_peer_table *table = state;
    for (size_t k = 0; k < count; k++) {
        double s, t;
        const size_t i = find_cell(table, 0, in[0][k], &s), j = find_cell(table, 1, in[1][k], &t);
        const double *low = table->P + j * table->counts[0] + i, *high = low + table->counts[0];
        out[0][k] =
            (1 - t) * ((1 - s) * low[0] + s * low[1]) + t * ((1 - s) * high[0] + s * high[1]);
    }
    return 0;
}

static int rounded(void *state, size_t count, const double *const *in, double *const *out) {
    exact(state, count, in, out);
    for (size_t k = 0; k < count; k++)
        out[0][k] = (float)out[0][k];
    return 0;
}

static int unfinished(void *state, size_t count, const double *const *in, double *const *out) {
    return exact(state, count - 1, in, out);
}

static int failing(void *state, size_t count, const double *const *in, double *const *out) {
    return exact(state, count, in, out) + 1;
}

/* The variable PEER_FAULT names one of the faults, to be listed alone. */
const eos_peer_method *eos_peer_methods(void) {
    static const eos_peer_method sound[] = {
        {"bisection", "cpu", EOS_PEER_IRREGULAR, 0, 1, 0, prepare, exact, free},
        {"in \"float\" <&|>", "cpu", EOS_PEER_IRREGULAR, 0, 0, 1e-6, prepare, rounded, free},
        {"elsewhere", "cuda", EOS_PEER_UNIFORM, 0, 1, 0, prepare, failing, free},
        {0}};
    static const eos_peer_method faults[][2] = {
        {{"rounded", "cpu", EOS_PEER_IRREGULAR, 0, 1, 0, prepare, rounded, free}},
        {{"unfinished", "cpu", EOS_PEER_IRREGULAR, 0, 1, 0, prepare, unfinished, free}},
        {{"failing", "cpu", EOS_PEER_IRREGULAR, 0, 1, 0, prepare, failing, free}},
        {{"incomplete", "cpu", EOS_PEER_IRREGULAR, 0, 1, 0, prepare, NULL, free}}};
    const char *fault = getenv("PEER_FAULT");
    for (size_t i = 0; fault && i < sizeof faults / sizeof *faults; i++)
        if (strcmp(fault, faults[i]->name) == 0)
            return faults[i];
    return sound;
}
