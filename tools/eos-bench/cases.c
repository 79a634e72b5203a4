/* What is measured, against what, the least ratio to keep, and the ratio aimed for.
 *
 * Grids
 *   128x96, 256x128,  log-spaced, with each node moved by up to 0.3 of a cell; they hold a gas with
 *   1024x512          radiation and a cold curve
 *   uniform,          256x128 nodes, evenly spaced; the second is interpolated on log axes
 *   log-uniform
 *   220x180x60        log axes in rho and T, and 19 fields, of which three are asked for
 *   aluminium, iron,  SESAME 3720 (111x78), SESAME 2140 (101x23) and five-phase water (345x230)
 *   water
 *
 * Orders
 *   random            each coordinate is log-uniform over its axis, or uniform if the axis is; on a
 *                     real table, in a uniformly chosen cell
 *   coherent          point k is at 0.5 + 0.49 sin(0.001 k) of one axis and
 *                     0.5 + 0.49 sin(0.0007 k + 1) of the next
 *
 * Questions
 *   forward, inverse  (rho, T) -> P; (rho, e) -> T, P
 *   hydro-safe, hydro (rho, e) -> T, P and the safe sound speed, or the derived one
 *   log, cubic        forward, with both axes and P in log space; forward by the cubic method
 *
 * Baselines
 *   ceiling           the same reads and writes, and no lookup
 *   inverted table    T, P and cs found in advance on 256x256 nodes that are even in log rho and
 *                     log (e + shift), with no flags
 *   plain kernel      what codes write for themselves: log10 and an even index, with no flags, a
 *                     search for each field, and an inverse by bisection
 *   GSL forward       GSL's bilinear (rho, T) -> P with accelerators, whatever libeos is asked. GSL
 *                     is under the GPL, so only the program in the build tree links it
 *
 * bench.h lists the ways of calling. The results of both sides must agree with a plain reference to
 * 1e-11 of the cell's largest value, unless a peer states a wider tolerance. */
#include "bench.h"

#include <stdio.h>

#define RANDOM false
#define COHERENT true

const bench_case bench_cases[] = {
    {"GH1", GRID_ALUMINIUM, COHERENT, "hydro-safe", CALL_BATCH, CALL_INVERTED, 0, 0.9},
    {"GH1", GRID_ALUMINIUM, RANDOM, "hydro-safe", CALL_BATCH, CALL_INVERTED, 0, 1.0},
    {"GH1", GRID_IRON, COHERENT, "hydro-safe", CALL_BATCH, CALL_INVERTED, 0, 0.9},
    {"GH1", GRID_IRON, RANDOM, "hydro-safe", CALL_BATCH, CALL_INVERTED, 0, 1.0},
    {"GH1", GRID_WATER, COHERENT, "hydro-safe", CALL_BATCH, CALL_INVERTED, 0, 0.9},
    {"GH1", GRID_WATER, RANDOM, "hydro-safe", CALL_BATCH, CALL_INVERTED, 0, 0.5},
    {"GH1", GRID_ALUMINIUM, COHERENT, "hydro", CALL_BATCH, CALL_INVERTED, 0, 0.72},
    {"GH1", GRID_ALUMINIUM, RANDOM, "hydro", CALL_BATCH, CALL_INVERTED, 0, 0.8},
    {"GH1", GRID_IRON, COHERENT, "hydro", CALL_BATCH, CALL_INVERTED, 0, 0.72},
    {"GH1", GRID_IRON, RANDOM, "hydro", CALL_BATCH, CALL_INVERTED, 0, 0.8},
    {"GH1", GRID_WATER, COHERENT, "hydro", CALL_BATCH, CALL_INVERTED, 0, 0.72},
    {"GH1", GRID_WATER, RANDOM, "hydro", CALL_BATCH, CALL_INVERTED, 0, 0.4},
    {"GH2", GRID_ALUMINIUM, COHERENT, "hydro-safe", CALL_STATE, CALL_INVERTED, 0, 0.765},
    {"GH2", GRID_ALUMINIUM, RANDOM, "hydro-safe", CALL_STATE, CALL_INVERTED, 0, 0.85},
    {"GH2", GRID_IRON, COHERENT, "hydro-safe", CALL_STATE, CALL_INVERTED, 0, 0.765},
    {"GH2", GRID_IRON, RANDOM, "hydro-safe", CALL_STATE, CALL_INVERTED, 0, 0.85},
    {"GH2", GRID_WATER, COHERENT, "hydro-safe", CALL_STATE, CALL_INVERTED, 0, 0.765},
    {"GH2", GRID_WATER, RANDOM, "hydro-safe", CALL_STATE, CALL_INVERTED, 0, 0.425},
    {"GH6", GRID_MEDIUM, COHERENT, "forward", CALL_MATERIALS, CALL_BATCH, 0, 0.7},
    {"GH6", GRID_MEDIUM, COHERENT, "forward", CALL_SHUFFLED, CALL_BATCH, 0, 0.7},
    {"GH6", GRID_ALUMINIUM, COHERENT, "hydro-safe", CALL_SHUFFLED, CALL_BATCH, 0, 0.7},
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
    {"GF", GRID_MEDIUM, COHERENT, "forward", CALL_FLOORED, CALL_BATCH, 0, 0.95},
    {"GF", GRID_ALUMINIUM, COHERENT, "hydro-safe", CALL_FLOORED, CALL_BATCH, 0, 0.95},
    {"GF", GRID_ALUMINIUM, COHERENT, "hydro-safe", CALL_FLOORED_STATE, CALL_STATE, 0, 0.95},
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

    {"CH3", GRID_ALUMINIUM, COHERENT, "hydro-safe", CALL_BATCH, CALL_INVERTED, 0, 1.5},
    {"CH3", GRID_ALUMINIUM, RANDOM, "hydro-safe", CALL_BATCH, CALL_INVERTED, 0, 1.5},
    {"CH3", GRID_IRON, COHERENT, "hydro-safe", CALL_BATCH, CALL_INVERTED, 0, 1.5},
    {"CH3", GRID_IRON, RANDOM, "hydro-safe", CALL_BATCH, CALL_INVERTED, 0, 1.5},
    {"CH3", GRID_WATER, COHERENT, "hydro-safe", CALL_BATCH, CALL_INVERTED, 0, 1.5},
    {"CH3", GRID_WATER, RANDOM, "hydro-safe", CALL_BATCH, CALL_INVERTED, 0, 1.5},
    {"CH4", GRID_ALUMINIUM, COHERENT, "hydro-safe", CALL_STATE, CALL_INVERTED, 0, 0.8},
    {"CH4", GRID_ALUMINIUM, RANDOM, "hydro-safe", CALL_STATE, CALL_INVERTED, 0, 0.8},
    {"CH4", GRID_IRON, COHERENT, "hydro-safe", CALL_STATE, CALL_INVERTED, 0, 0.8},
    {"CH4", GRID_IRON, RANDOM, "hydro-safe", CALL_STATE, CALL_INVERTED, 0, 0.8},
    {"CH4", GRID_WATER, COHERENT, "hydro-safe", CALL_STATE, CALL_INVERTED, 0, 0.8},
    {"CH4", GRID_WATER, RANDOM, "hydro-safe", CALL_STATE, CALL_INVERTED, 0, 0.8},
    {"CH6", GRID_MEDIUM, RANDOM, "forward", CALL_MATERIALS, CALL_BATCH, 0, 0.5},
    {"CH6", GRID_MEDIUM, RANDOM, "forward", CALL_SHUFFLED, CALL_BATCH, 0, 0.5},
    {"CH6", GRID_ALUMINIUM, RANDOM, "hydro-safe", CALL_SHUFFLED, CALL_BATCH, 0, 0.5},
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
    {"CF", GRID_MEDIUM, RANDOM, "forward", CALL_FLOORED, CALL_BATCH, 0, 0.95},
    {"CF", GRID_ALUMINIUM, RANDOM, "hydro-safe", CALL_FLOORED, CALL_BATCH, 0, 0.95},
    {"CF", GRID_ALUMINIUM, RANDOM, "hydro-safe", CALL_FLOORED_STATE, CALL_STATE, 0, 0.95},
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
};

const size_t bench_case_count = sizeof bench_cases / sizeof *bench_cases;

const char *call_name(bench_call call) {
    static const char *const names[] = {[CALL_BATCH] = "batch call",
                                        [CALL_FLAGS] = "with flags",
                                        [CALL_STRIDED] = "structs",
                                        [CALL_FLOATS] = "float arrays",
                                        [CALL_MATERIALS] = "8 materials",
                                        [CALL_SHUFFLED] = "8 materials shuffled",
                                        [CALL_STATE] = "state",
                                        [CALL_FLOORED] = "floors",
                                        [CALL_FLOORED_STATE] = "state with floors",
                                        [CALL_INVERTED] = "inverted table",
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
