/* Random numbers, one at a time in your own code or in bulk, with the same bits on CPU and GPU.
 * They are for simulation, not for secrets.
 *
 * A generator is a stream of 32-bit words. A draw of k words starts at a multiple of k.
 *
 * PHILOX (4x32-10) needs no set-up and no library but libm. An eos_philox is a small value for one
 * thread; give each thread, particle or cell a subsequence of its own. Seed, subsequence and offset
 * (in words) select the same words as in cuRAND's curand_init. In host and device code:
 *
 *     void        eos_philox4x32(const uint32_t counter[4], const uint32_t key[2], uint32_t out[4])
 *     eos_philox  eos_philox_make(uint64_t seed, uint64_t subsequence, uint64_t offset)
 *     void        eos_philox_skip(eos_philox *g, uint64_t words)
 *     void        eos_philox_skip_subsequences(eos_philox *g, uint64_t subsequences)
 *                                                                                          words
 *     uint32_t    eos_philox_uint32(g)                                                       1
 *     float       eos_philox_uniform_float(g)            in [0, 1), 24 bits                  1
 *     double      eos_philox_uniform(g)                  in [0, 1), 53 bits                  2
 *     double      eos_philox_log_uniform(g, low, high)   in [low, high]; NaN unless          2
 *                                                        0 < low <= high < infinity
 *     eos_float2  eos_philox_normal_pair_float(g)        two independent standard normals    2
 *     eos_double2 eos_philox_normal_pair(g)                                                  4
 *     float       eos_philox_normal_float(g)             the first of such a pair            2
 *     double      eos_philox_normal(g)                                                       4
 *
 * MTGP32, the Mersenne Twister for GPUs, has the same eight draws in device code, named
 * eos_mtgp32_uint32 and so on, which take the handle from eos_rng_mtgp32 by value. Each block has a
 * state of its own. A draw is a barrier: every thread of a block must make every draw. One that
 * skips a draw can hang the kernel.
 *
 * Normals reach out to 6.7 in float and 8.5 in double. -ffast-math and --use_fast_math can change
 * the last bits of normals and log-uniforms.
 *
 * eos_mtgp32_uint32 gives the words of cuRAND's curand after curandMakeMTGP32KernelState with the
 * same seed, and MTGP32 fills those of curandGenerate. Philox fills follow one subsequence, as the
 * inline draws do, whereas curandGenerate interleaves many. Real numbers differ from cuRAND's,
 * whose uniforms lie in (0, 1] and whose normals depend on the device. */
#ifndef EOS_RNG_H
#define EOS_RNG_H

#include "detail/rng/mtgp32.h"
#include "detail/rng/philox.h"

/* The rest is for host code. */
#ifndef __CUDACC_RTC__
#include "status.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A generator for bulk fills. Every call moves it on, so one thread at a time may use it. */
typedef struct eos_rng eos_rng;

/* Start from EOS_RNG_OPTIONS_INIT. NULL or 0 means the default, which is named first. */
typedef struct eos_rng_options {
    size_t size;
    const char *generator; /* "philox", or "mtgp32" if the library was built with CUDA */
    const char *device;    /* "cpu", "cuda" or "cuda:N" */
    uint64_t seed;         /* MTGP32 uses 32 bits: the exclusive or of the two halves */
    uint64_t subsequence;  /* Philox only */
    uint64_t offset;       /* Philox only: the words to skip */
} eos_rng_options;

#define EOS_RNG_OPTIONS_INIT                                                                       \
    { sizeof(eos_rng_options), NULL, NULL, 0, 0, 0 }

/* Makes a generator; options may be NULL. The caller destroys it. On failure *rng is NULL. */
EOS_API eos_status eos_rng_create(eos_rng **rng, const eos_rng_options *options);

/* Frees a generator, which ends its handles; NULL is allowed. */
EOS_API void eos_rng_destroy(eos_rng *rng);

/* These fill out, which stays the caller's, with the next count values; type is EOS_TYPE_DOUBLE or
 * EOS_TYPE_FLOAT, and parameters are rounded to it. Several fills give what one long fill would,
 * except that an odd count of normals drops the other half of the last pair.
 *
 * For a GPU, out may be in host memory, and is then complete on return. For device memory the call
 * puts one kernel on stream, a cudaStream_t, and neither allocates nor waits. Work on an MTGP32
 * generator must not overlap, so keep it on one stream. A CUDA graph can capture MTGP32 fills;
 * Philox fills refuse capture, because every replay would repeat the same numbers. */
EOS_API eos_status eos_rng_fill_uint32(eos_rng *rng, size_t count, uint32_t *out, void *stream);

/* In [low, high), or all equal to low if high is. */
EOS_API eos_status eos_rng_fill_uniform(eos_rng *rng, size_t count, void *out, int type, double low,
                                        double high, void *stream);

/* In [low, high], uniform in the logarithm; low must be positive. A float takes one word. */
EOS_API eos_status eos_rng_fill_log_uniform(eos_rng *rng, size_t count, void *out, int type,
                                            double low, double high, void *stream);

/* Normal, with this mean and standard deviation. */
EOS_API eos_status eos_rng_fill_normal(eos_rng *rng, size_t count, void *out, int type, double mean,
                                       double deviation, void *stream);

/* Skips words of a Philox generator, in constant time. MTGP32 cannot skip. */
EOS_API eos_status eos_rng_skip(eos_rng *rng, uint64_t words);

/* Gives the handle by which a kernel draws from an MTGP32 generator on a GPU, after checking the
 * launch it is for: at most EOS_MTGP32_MAX_BLOCKS blocks of EOS_MTGP32_MAX_THREADS threads. The
 * handle lasts as long as the generator, and the states continue from launch to launch. */
EOS_API eos_status eos_rng_mtgp32(eos_rng *rng, size_t blocks, size_t threads, eos_mtgp32 *handle);

/* Waits for an MTGP32 generator's GPU, and fails if since the last check a kernel has drawn from
 * outside those limits or after some threads of a block had returned. Such draws give NaN, or the
 * word 0. For other generators it does nothing. */
EOS_API eos_status eos_rng_check(eos_rng *rng);

/* Saves a generator's state in eos_rng_state_size bytes of the caller's host memory, and restores
 * it into a generator of the same kind, on any device and any machine of the same byte order. Both
 * wait for an MTGP32 generator's GPU. A damaged state is refused and changes nothing. */
EOS_API size_t eos_rng_state_size(const eos_rng *rng);
EOS_API eos_status eos_rng_save(const eos_rng *rng, void *state, size_t size);
EOS_API eos_status eos_rng_restore(eos_rng *rng, const void *state, size_t size);

#ifdef __cplusplus
}
#endif
#endif
#endif
