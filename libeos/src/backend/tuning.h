/* Every choice that changes speed and no result, with the measurement behind it. Rates are those of
 * eos-bench, on an H100 in billions of points a second or on one Xeon core in ns. The threads and
 * points of each CUDA kernel stand beside it, in cuda/lookup/rank2.cu and rank3.cu. */
#ifndef EOS_SRC_BACKEND_TUNING_H
#define EOS_SRC_BACKEND_TUNING_H

enum {
    /* ---- Layout of the fields ---- */

    /* Fields of up to this many bytes are stored twice, each value beside its neighbour, which
     * halves the loads. On a GPU the limit is that of the target on memory; on a CPU, larger tables
     * lose more to the cache than they gain. */
    EOS_TUNE_CPU_TWICE_BYTES = 16 << 20,
    EOS_TUNE_GPU_TWICE_BYTES = 64000000,
    /* A CPU stores them once if they then fit its first cache, which is taken to have this size. */
    EOS_TUNE_CPU_FIRST_CACHE = 32 << 10,
    /* It does so too if they then take between these quarters of its second cache. A state of water
     * in random order falls from 134 ns to 95, and eight materials from 16 ns to 14. */
    EOS_TUNE_CPU_ONCE_FROM_QUARTERS = 1,
    EOS_TUNE_CPU_ONCE_TO_QUARTERS = 5,
    /* Fields and a fluid's patches start on a boundary of the longest cache line, a GPU's. */
    EOS_TUNE_CACHE_LINE = 128,
    /* Values are laid out in bricks that stay in the second cache: 4 ns a value, against 24 for one
     * field after another. */
    EOS_TUNE_BRICK_VALUES = 16 << 10,
    EOS_TUNE_BRICK_SIDE = 32,

    /* ---- Index of an axis ---- */

    /* Buckets for each node, and besides, before a second level is used. A grid whose nodes are
     * moved by 0.3 of a cell needs up to 8. */
    EOS_TUNE_AXIS_BUCKETS_PER_NODE = 8,
    EOS_TUNE_AXIS_SPARE_BUCKETS = 128,

    /* ---- Guide of an inverse ---- */

    /* Twice as many take a quarter of a bisection less on aluminium, and gain nothing on a GPU. */
    EOS_TUNE_GUIDE_BUCKETS_PER_NODE = 4,
    /* In bisections: what a walk costs, and the inverse of what sharing a row may add on average.
     * Shared rows keep the guide in a cache: the random inverse on 256x128 gains from 31 to 44. */
    EOS_TUNE_GUIDE_WALK_COST = 16,
    EOS_TUNE_GUIDE_SHARING_DIVISOR = 4,
    /* Nodes at the start of a column that its baseline leaves out, since a row at T = 0 is often
     * only a filler. Of random points on water, 2% then need a walk and not 5%, over a fifth as
     * many cells. */
    EOS_TUNE_GUIDE_SKIPPED_NODES = 1,
    /* Nodes that are sampled to choose the range of the buckets. */
    EOS_TUNE_GUIDE_SAMPLES = 4096,
    /* A CPU sets points aside when more than one cell in this many needs a walk. */
    EOS_TUNE_GUIDE_WALK_RARITY = 128,

    /* ---- Fluids ---- */
    /* Guesses along each of a fluid's two given variables. On water, 92% of the single-phase points
     * then take two of Newton's steps, and the rest three. */
    EOS_TUNE_FLUID_GUESSES = 256,

    /* ---- CPU ---- */

    /* Vectors in a tile, with four lanes and otherwise. */
    EOS_TUNE_CPU_TILE_OF_FOUR = 8,
    EOS_TUNE_CPU_TILE = 16,
    /* Arrays are touched in bursts, which the processor's own prefetcher follows badly, and so are
     * fetched this many points ahead. */
    EOS_TUNE_CPU_PREFETCH = 192,
    /* Points staged at a time, and taken by a thread at a time. */
    EOS_TUNE_CPU_CHUNK = 1024,
    EOS_TUNE_CPU_SLICE = 8192,
    /* Points of a fluid that are sorted by their phase at a time. */
    EOS_TUNE_CPU_FLUID_CHUNK = 256,
    /* Points that were set aside and are answered at a time. */
    EOS_TUNE_CPU_DEFERRED_PIECE = 16,
    /* Elements that a thread copies at a time, on their way to a GPU and back. */
    EOS_TUNE_CPU_COPY_SLICE = 1 << 14,

    /* ---- GPU ---- */

    /* Left to the first-level cache when a table is held in shared memory. Taking it too lifts the
     * random forward lookup on 256x128 from 103 to 108, but slows the coherent one. */
    EOS_TUNE_GPU_CACHE_BYTES = 32 << 10,
    /* Values are held in shared memory, from 80 to 103 on 256x128, for tables of between these
     * eighths of its size. Smaller ones stay in the cache, and larger ones gain too little. */
    EOS_TUNE_GPU_HOLD_FROM_EIGHTHS = 5,
    EOS_TUNE_GPU_HOLD_TO_EIGHTHS = 32,
    /* Above this, threads share their loads instead: from 0.89 to 0.94 of the ceiling on 1024x512.
     */
    EOS_TUNE_GPU_PAIR_FROM_EIGHTHS = 16,
    /* From this many rounds on, a 32nd of a batch is left to short blocks that fill the tail, which
     * lifts the coherent forward lookup from 0.95 to 0.97 of the ceiling. */
    EOS_TUNE_GPU_TAIL_FROM_ROUNDS = 64,
    EOS_TUNE_GPU_TAIL_DIVISOR = 32,
    /* Host arrays pass through the card in pieces of at most so many bytes, and at least so many
     * points, which reaches 0.97 of the bus. */
    EOS_TUNE_GPU_STAGING_BYTES = 16 << 20,
    EOS_TUNE_GPU_STAGING_POINTS = 1 << 14,
    /* The Thrust search takes so few points at a time that their cells stay in a cache. */
    EOS_TUNE_THRUST_GPU_POINTS = 1 << 20,
    EOS_TUNE_THRUST_CPU_POINTS = 1 << 10
};

#endif
