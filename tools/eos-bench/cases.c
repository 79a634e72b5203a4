/* What is measured, against what, and the ratio aimed for. */
#include "bench.h"

#include <stdio.h>

#define RANDOM false
#define COHERENT true

const bench_case bench_cases[] = {
    {"G1", GRID_SMALL, COHERENT, "forward", CALL_BATCH, CALL_CEILING, 0.85, 0.95},
    {"G1", GRID_MEDIUM, COHERENT, "forward", CALL_BATCH, CALL_CEILING, 0.85, 0.95},
    {"G1", GRID_LARGE, COHERENT, "forward", CALL_BATCH, CALL_CEILING, 0.85, 0.95},
    {"G1", GRID_ALUMINIUM, COHERENT, "forward", CALL_BATCH, CALL_CEILING, 0.85, 0.95},
    {"G1", GRID_WATER, COHERENT, "forward", CALL_BATCH, CALL_CEILING, 0.85, 0.95},
    {"G2", GRID_ALUMINIUM, RANDOM, "forward", CALL_BATCH, CALL_CEILING, 0.70, 0.88},
    {"G3", GRID_MEDIUM, RANDOM, "forward", CALL_BATCH, CALL_CEILING, 0.54, 0.75},
    {"G3", GRID_MEDIUM, RANDOM, "forward", CALL_BATCH, CALL_PEER_EVEN, 1.0, 1.4},
    {"G4", GRID_MEDIUM, COHERENT, "inverse", CALL_BATCH, CALL_CEILING, 0.70, 0.90},
    {"G4", GRID_MEDIUM, RANDOM, "inverse", CALL_BATCH, CALL_CEILING, 0.20, 0.45},
    {"G4", GRID_MEDIUM, RANDOM, "inverse", CALL_BATCH, CALL_PEER_EVEN, 0, 9},
    {"G5", GRID_MEDIUM, COHERENT, "log", CALL_BATCH, CALL_CEILING, 0, 0.80},
    {"G5", GRID_MEDIUM, COHERENT, "cubic", CALL_BATCH, CALL_CEILING, 0, 0.60},
    {"G6", GRID_3D, COHERENT, "forward", CALL_BATCH, CALL_PLAIN, 0, 2},
    {"G6", GRID_3D, RANDOM, "forward", CALL_BATCH, CALL_PLAIN, 0, 2},
    {"G6", GRID_3D, COHERENT, "inverse", CALL_BATCH, CALL_PLAIN, 0, 2},
    {"G6", GRID_3D, RANDOM, "inverse", CALL_BATCH, CALL_PLAIN, 0, 2},
    {"G7", GRID_MEDIUM, COHERENT, "forward", CALL_INLINE_AS, CALL_BATCH, 0, 0.80},
    {"G7", GRID_MEDIUM, RANDOM, "forward", CALL_INLINE_AS, CALL_BATCH, 0, 0.80},
    {"G7", GRID_MEDIUM, COHERENT, "forward", CALL_INLINE, CALL_BATCH, 0, 0.80},
    {"G7", GRID_MEDIUM, RANDOM, "forward", CALL_INLINE, CALL_BATCH, 0, 0.80},
    {"G8", GRID_MEDIUM, RANDOM, "forward", CALL_PINNED, CALL_LINK, 0, 0.85},
    {"G8", GRID_MEDIUM, RANDOM, "forward", CALL_PAGEABLE, CALL_MEMCPY, 0, 2},
    {"G", GRID_SMALL, RANDOM, "forward", CALL_BATCH, CALL_CEILING, 0, 0},
    {"G", GRID_LARGE, RANDOM, "forward", CALL_BATCH, CALL_CEILING, 0, 0},
    {"G", GRID_WATER, RANDOM, "forward", CALL_BATCH, CALL_CEILING, 0, 0},
    {"G", GRID_MEDIUM, RANDOM, "forward", CALL_BATCH, CALL_PLAIN, 0, 0},
    {"G", GRID_MEDIUM, COHERENT, "forward", CALL_BATCH, CALL_PLAIN, 0, 0},
    {"G", GRID_MEDIUM, COHERENT, "forward", CALL_BATCH, CALL_PEER_EVEN, 0, 0},
    {"G", GRID_MEDIUM, RANDOM, "forward", CALL_BATCH, CALL_PEER, 0, 0},
    {"G", GRID_MEDIUM, COHERENT, "forward", CALL_BATCH, CALL_PEER, 0, 0},
    {"G", GRID_MEDIUM, COHERENT, "inverse", CALL_BATCH, CALL_PEER_EVEN, 0, 0},
    {"G", GRID_MEDIUM, COHERENT, "forward", CALL_INLINE_BOUNDED, CALL_BATCH, 0, 0},
    {"G", GRID_3D, COHERENT, "forward", CALL_BATCH, CALL_CEILING, 0, 0},
    {"G", GRID_3D, COHERENT, "inverse", CALL_BATCH, CALL_CEILING, 0, 0},
    {"G", GRID_3D, COHERENT, "forward", CALL_BATCH, CALL_ONE_SEARCH, 0, 0},
    {"G", GRID_3D, RANDOM, "forward", CALL_BATCH, CALL_ONE_SEARCH, 0, 0},
    {"G", GRID_3D, COHERENT, "inverse", CALL_BATCH, CALL_ONE_SEARCH, 0, 0},
    {"G", GRID_3D, RANDOM, "inverse", CALL_BATCH, CALL_ONE_SEARCH, 0, 0},
    {"G", GRID_ALUMINIUM, COHERENT, "inverse", CALL_BATCH, CALL_CEILING, 0, 0},
    {"G", GRID_ALUMINIUM, RANDOM, "inverse", CALL_BATCH, CALL_CEILING, 0, 0},
    {"G", GRID_WATER, COHERENT, "inverse", CALL_BATCH, CALL_CEILING, 0, 0},
    {"G", GRID_WATER, RANDOM, "inverse", CALL_BATCH, CALL_CEILING, 0, 0},
    {"G", GRID_MEDIUM, COHERENT, "hydro", CALL_BATCH, CALL_CEILING, 0, 0},
    {"G", GRID_MEDIUM, COHERENT, "forward", CALL_THRUST, CALL_CEILING, 0, 0},
    {"G", GRID_MEDIUM, RANDOM, "forward", CALL_THRUST, CALL_CEILING, 0, 0},
    {"G", GRID_MEDIUM, COHERENT, "forward", CALL_FLAGS, CALL_BATCH, 0, 0},
    {"G", GRID_MEDIUM, COHERENT, "forward", CALL_STRIDED, CALL_BATCH, 0, 0},
    {"G", GRID_MEDIUM, COHERENT, "forward", CALL_FLOATS, CALL_BATCH, 0, 0},
    {"G", GRID_MEDIUM, COHERENT, "forward", CALL_MATERIALS, CALL_BATCH, 0, 0},

    {"C1", GRID_MEDIUM, RANDOM, "forward", CALL_BATCH, CALL_GSL, 18, 35},
    {"C1", GRID_MEDIUM, COHERENT, "forward", CALL_BATCH, CALL_GSL, 2.5, 5},
    {"C2", GRID_UNIFORM, RANDOM, "forward", CALL_BATCH, CALL_PEER, 0, 1},
    {"C2", GRID_UNIFORM, COHERENT, "forward", CALL_BATCH, CALL_PEER, 0, 1},
    {"C2", GRID_LOG_UNIFORM, RANDOM, "forward", CALL_BATCH, CALL_PEER, 0, 1},
    {"C2", GRID_LOG_UNIFORM, COHERENT, "forward", CALL_BATCH, CALL_PEER, 0, 1},
    {"C2", GRID_UNIFORM, RANDOM, "forward", CALL_BATCH, CALL_PLAIN, 0, 0},
    {"C2", GRID_UNIFORM, COHERENT, "forward", CALL_BATCH, CALL_PLAIN, 0, 0},
    {"C2", GRID_LOG_UNIFORM, RANDOM, "forward", CALL_BATCH, CALL_PLAIN, 0, 0},
    {"C2", GRID_LOG_UNIFORM, COHERENT, "forward", CALL_BATCH, CALL_PLAIN, 0, 0},
    {"C3", GRID_MEDIUM, RANDOM, "inverse", CALL_BATCH, CALL_GSL, 2.7, 6.75},
    {"C3", GRID_MEDIUM, RANDOM, "inverse", CALL_BATCH, CALL_PEER_EVEN, 10, 25},
    {"C4", GRID_MEDIUM, RANDOM, "forward", CALL_INLINE_AS, CALL_PEER, 0, 4},
    {"C4", GRID_MEDIUM, RANDOM, "forward", CALL_INLINE, CALL_PEER, 0, 4},
    {"C4", GRID_MEDIUM, RANDOM, "forward", CALL_INLINE_AS, CALL_GSL, 0, 0},
    {"C4", GRID_MEDIUM, RANDOM, "forward", CALL_INLINE, CALL_GSL, 0, 0},
    {"C5", GRID_MEDIUM, RANDOM, "forward", CALL_THREADS, CALL_BATCH, 0, 12},
    {"C5", GRID_MEDIUM, RANDOM, "forward", CALL_THREADS_LARGE, CALL_CEILING, 0, 0.80},
    {"C", GRID_MEDIUM, RANDOM, "forward", CALL_BATCH, CALL_CEILING, 0, 0},
    {"C", GRID_MEDIUM, RANDOM, "forward", CALL_BATCH, CALL_PLAIN, 0, 0},
    {"C", GRID_MEDIUM, RANDOM, "forward", CALL_BATCH, CALL_PEER, 0, 0},
    {"C", GRID_MEDIUM, COHERENT, "forward", CALL_BATCH, CALL_PEER, 0, 0},
    {"C", GRID_MEDIUM, COHERENT, "inverse", CALL_BATCH, CALL_PEER_EVEN, 0, 0},
    {"C", GRID_ALUMINIUM, RANDOM, "forward", CALL_BATCH, CALL_GSL, 0, 0},
    {"C", GRID_WATER, RANDOM, "forward", CALL_BATCH, CALL_GSL, 0, 0},
    {"C", GRID_ALUMINIUM, RANDOM, "inverse", CALL_BATCH, CALL_GSL, 0, 0},
    {"C", GRID_WATER, RANDOM, "inverse", CALL_BATCH, CALL_GSL, 0, 0},
    {"C", GRID_MEDIUM, RANDOM, "hydro", CALL_BATCH, CALL_GSL, 0, 0},
    {"C", GRID_MEDIUM, RANDOM, "log", CALL_BATCH, CALL_GSL, 0, 0},
    {"C", GRID_MEDIUM, RANDOM, "cubic", CALL_BATCH, CALL_GSL, 0, 0},
    {"C", GRID_3D, RANDOM, "forward", CALL_BATCH, CALL_PLAIN, 0, 0},
    {"C", GRID_3D, RANDOM, "inverse", CALL_BATCH, CALL_PLAIN, 0, 0},
    {"C", GRID_MEDIUM, RANDOM, "forward", CALL_THRUST, CALL_GSL, 0, 0},
    {"C", GRID_MEDIUM, RANDOM, "forward", CALL_FLAGS, CALL_BATCH, 0, 0},
    {"C", GRID_MEDIUM, RANDOM, "forward", CALL_STRIDED, CALL_BATCH, 0, 0},
    {"C", GRID_MEDIUM, RANDOM, "forward", CALL_FLOATS, CALL_BATCH, 0, 0},
    {"C", GRID_MEDIUM, RANDOM, "forward", CALL_MATERIALS, CALL_BATCH, 0, 0},
};

const size_t bench_case_count = sizeof bench_cases / sizeof *bench_cases;

const char *call_name(bench_call call) {
    static const char *const names[] = {[CALL_BATCH] = "batch call",
                                        [CALL_FLAGS] = "with flags",
                                        [CALL_STRIDED] = "structs",
                                        [CALL_FLOATS] = "float arrays",
                                        [CALL_MATERIALS] = "8 materials",
                                        [CALL_THREADS] = "threads",
                                        [CALL_THREADS_LARGE] = "threads, large batch",
                                        [CALL_THRUST] = "thrust",
                                        [CALL_INLINE] = "inline",
                                        [CALL_INLINE_BOUNDED] = "inline, launch bounds",
                                        [CALL_INLINE_AS] = "inline, fixed shape",
                                        [CALL_PINNED] = "pinned host",
                                        [CALL_PAGEABLE] = "pageable host",
                                        [CALL_CEILING] = "ceiling",
                                        [CALL_GSL] = "GSL forward",
                                        [CALL_PLAIN] = "plain kernel",
                                        [CALL_ONE_SEARCH] = "plain, one search",
                                        [CALL_PEER] = "peer",
                                        [CALL_PEER_EVEN] = "peer, log-uniform",
                                        [CALL_LINK] = "link",
                                        [CALL_MEMCPY] = "cudaMemcpy"};
    return names[call];
}

bool call_is_peer(bench_call call) {
    return call == CALL_PEER || call == CALL_PEER_EVEN;
}

bench_grid case_grid(const bench_case *c, bench_call call) {
    const bool even = call == CALL_PLAIN || call == CALL_PEER_EVEN;
    return even && c->grid == GRID_MEDIUM ? GRID_LOG_UNIFORM : c->grid;
}

void case_name(const bench_case *c, char name[BENCH_NAME_SIZE]) {
    const bool usual = c->call == CALL_BATCH;
    snprintf(name, BENCH_NAME_SIZE, "%s %s %s%s%s", grid_name(c->grid), c->question,
             c->coherent ? "coherent" : "random", usual ? "" : ", ",
             usual ? "" : call_name(c->call));
}
