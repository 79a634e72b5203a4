/* Small vectors for C, C++ and CUDA, and the same operations over arrays on the CPU or a GPU.
 *
 * The types are eos_float2, eos_float3, eos_float4, eos_double2, eos_double3 and eos_double4, with
 * the members x, y, z and w and no padding. In CUDA code they convert implicitly to and from float2
 * to double4. Each type V, of the real type R, has these inline functions, which work in host and
 * device code, keep no state and need no library but libm:
 *
 *     V V_make(R x, R y, ...)
 *     V V_add(V a, V b)                  a + b
 *     V V_sub(V a, V b)                  a - b
 *     V V_mul(V a, V b)                  the product of each pair of components
 *     V V_scale(V a, R s)                s a
 *     V V_lerp(V a, V b, R t)            exactly a at t = 0, exactly b at t = 1
 *     R V_dot(V a, V b)
 *     V V_cross(V a, V b)                of 3-vectors; of 2-vectors, its z component as an R
 *     R V_norm(V a)
 *     V V_normalize(V a)                 a zero vector stays zero
 *     R V_distance(V a, V b)
 *     R V_cos_angle(V a, V b)            within [-1, 1]; 0 if a or b is zero
 *     R V_triangle_area(V a, V b, V c)   of the triangle with these corners; never negative
 *
 * The last five neither overflow nor underflow on the way to a result that R can hold. A NaN in
 * an argument gives NaN. For single numbers there are, with eos_float_ or eos_double_ before them:
 *
 *     R square(R x)                      x x
 *     R plus_one(R x)                    x + 1
 *     R square_plus_one(R x)             x x + 1
 *     R times_successor(R y)             y (y + 1)
 *     R axpy(R a, R x, R y)              a x + y, rounded once
 *     R lerp(R a, R b, R t)
 *
 * dot and cross overflow when a product does, and distance and triangle_area when a difference of
 * points does. cross and triangle_area keep their digits when products nearly cancel. triangle_area
 * works on the edges a - b and a - c, so distance from the origin costs nothing; if those
 * subtractions round, its error is a few epsilons times the product of the edges' lengths.
 * -ffast-math and --use_fast_math void all this for the inline functions. */
#ifndef EOS_VEC_H
#define EOS_VEC_H

#include "detail/vec/inline.h"

/* The rest is for host code. */
#ifndef __CUDACC_RTC__
#include "status.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What eos_vec_apply computes; s is the batch's scalar. The numbers never change. */
typedef enum eos_vec_operation {
    /* Number by number, for any number of components. */
    EOS_VEC_ADD = 1,             /* a + b */
    EOS_VEC_SUB = 2,             /* a - b */
    EOS_VEC_MUL = 3,             /* a b */
    EOS_VEC_SCALE = 4,           /* s a */
    EOS_VEC_LERP = 5,            /* from a at s = 0 to b at s = 1 */
    EOS_VEC_AXPY = 6,            /* s a + b */
    EOS_VEC_SQUARE = 7,          /* a a */
    EOS_VEC_SQUARE_PLUS_ONE = 8, /* a a + 1 */
    EOS_VEC_TIMES_SUCCESSOR = 9, /* a (a + 1) */
    /* Row by row, for 2, 3 or 4 components. A row gives one number unless stated. */
    EOS_VEC_DOT = 10,          /* of a and b */
    EOS_VEC_CROSS = 11,        /* of a and b; 3 components give a vector, 4 are refused */
    EOS_VEC_NORM = 12,         /* of a */
    EOS_VEC_NORMALIZE = 13,    /* of a; gives a vector */
    EOS_VEC_DISTANCE = 14,     /* between a and b */
    EOS_VEC_COS_ANGLE = 15,    /* between a and b */
    EOS_VEC_TRIANGLE_AREA = 16 /* with the corners a, b and c */
} eos_vec_operation;

/* What eos_vec_reduce computes. The numbers never change. */
typedef enum eos_vec_reduction {
    EOS_VEC_SUM = 101,
    EOS_VEC_MIN = 102,
    EOS_VEC_MAX = 103
} eos_vec_reduction;

/* Arrays of count rows, each of `components` numbers, without gaps: C's a[count][components].
 * Members that an operation does not use are ignored. Start from EOS_VEC_BATCH_INIT. */
typedef struct eos_vec_batch {
    size_t size;
    size_t count;
    int components; /* 0 means 1 */
    int type;       /* of every array: EOS_TYPE_DOUBLE (default) or EOS_TYPE_FLOAT */
    const void *a;
    const void *b;
    const void *c;
    void *out;          /* may be an input of the same shape; other overlaps are refused */
    double scalar;      /* rounded to the arrays' type */
    const char *device; /* "cpu" (default), "cuda" or "cuda:N" */
    void *stream;       /* a cudaStream_t, for a GPU */
} eos_vec_batch;

#define EOS_VEC_BATCH_INIT                                                                         \
    { sizeof(eos_vec_batch), 0, 0, EOS_TYPE_DOUBLE, NULL, NULL, NULL, NULL, 0, NULL, NULL }

/* Applies an operation to every row, with the same bits on every device. For a GPU the arrays are
 * either all in host or all in device memory. On device arrays it puts one kernel on the stream and
 * returns without allocating or waiting; on host arrays the results are complete on return. The
 * arrays stay the caller's, and are fastest on a GPU when aligned to 16 bytes. Threads may call at
 * the same time. */
EOS_API eos_status eos_vec_apply(eos_vec_operation operation, const eos_vec_batch *batch);

/* Reduces all count * components numbers of a, in double precision, to *result in host memory; on a
 * GPU it waits for the stream. Any NaN gives NaN. Of no numbers the sum is 0, the least +infinity
 * and the greatest -infinity. A sum's last bits depend on the device. Threads may call at the same
 * time. */
EOS_API eos_status eos_vec_reduce(eos_vec_reduction reduction, const eos_vec_batch *batch,
                                  double *result);

#ifdef __cplusplus
}
#endif
#endif
#endif
