/* Plans: one question about a table, prepared for one device, and the calls that answer it.
 *
 * A plan never changes, so any number of threads may share it. It holds its own copy of what it
 * needs: the table may be destroyed first. Inputs and outputs are in the table's units. */
#ifndef EOS_PLAN_H
#define EOS_PLAN_H

#include "flags.h"
#include "table.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

#define EOS_MAX_MIXED 16
#define EOS_MAX_INPUTS 18 /* those of the largest mixture */
#define EOS_MAX_OUTPUTS 128

typedef struct eos_plan eos_plan;
typedef struct eos_view eos_view; /* defined in <eos/inline.h> */

/* Start from EOS_PLAN_OPTIONS_INIT. NULL or 0 means the default, which is named first. */
typedef struct eos_plan_options {
    size_t size;
    /* The inputs, as "rho,T"; by default the axes. One or two axes may be swapped for fields or for
     * the derived h. They may come in any order. A title such as "logT" is refused here and in
     * `get`, since the values are T and not its logarithm. */
    const char *given;
    /* The outputs, as "T,P,cs"; by default the axes solved for, if any, and every field not given.
     * Also derivatives ("dP/drho"), bounds along the axis that is not given ("min(e)", "max(e)")
     * and the derived cs, cs2, cv, cp, Ks, KT, gruneisen, gamma, h and relativistic:cs. A field of
     * the same name wins over a derived quantity, unless that is asked for as "derived:cs".
     * "safe:cs" is a sound speed for wave speeds and time steps: finite and positive on any table,
     * and continuous except with phases in equilibrium. s, a, g, energy_density and, on a nuclear
     * table, rho and mu_l are computed if they are not stored, and can be given too. */
    const char *get;
    /* "cpu", "cuda" (the calling thread's current device) or "cuda:N". "cpu:scalar", "cpu:avx2",
     * "cpu:avx512" and "cpu:neon" force an instruction set. "external" is for a block that you will
     * copy to a device yourself: see eos_plan_attach_view. Its batch calls and its own view work on
     * the CPU. */
    const char *device;
    /* "linear", "cubic", "nearest" or "consistent", which interpolates the free energy of a table
     * on (rho, T) and takes P, e, s and every derived quantity from that. */
    const char *method;
    /* Axes and fields interpolated in their logarithm, as "rho,T,P", or "none". By default those
     * that the table marks. "e+0.02" is the logarithm of that sum. "auto" takes the spaces with the
     * least estimated error; eos_plan_log tells which. */
    const char *log;
    /* "clamp", "extrapolate", "nan" or "error", for every axis or for one axis or side, as in
     * "nan,rho=clamp,T.above=extrapolate". The more specific entry wins. */
    const char *outside;
    const char *root;    /* "low" or "high": which of several roots an inverse returns */
    const char *search;  /* "index" or "thrust" */
    const char *storage; /* "double" or "float": how fields are held; arithmetic is double */
    int threads;         /* CPU threads for each batch call; 0 or 1 starts none */
    const char *limits;  /* other size limits, as "memory=64GB" */
    /* The least value of some outputs, in their units, as "P=0,cs=100". Other outputs do not
     * change with them. */
    const char *floor;
    const char *mix; /* for a mixture: "equilibrium" or "partial-pressure" */
    /* "as-given", or "equilibrium": inside the saturation curve, liquid and vapour mix by the lever
     * rule, and "quality" is the vapour's share of the mass. A table that is stored with its curve,
     * such as the bundled water, is in equilibrium by default. */
    const char *phases;
} eos_plan_options;

#define EOS_PLAN_OPTIONS_INIT                                                                      \
    {                                                                                              \
        sizeof(eos_plan_options), NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL,   \
            NULL, NULL, NULL                                                                       \
    }

/* Prepares a question; options may be NULL. That takes time and memory in proportion to the table.
 * A question that the table cannot answer, or a device that is missing, is an error. The caller
 * destroys the plan. On failure *plan is NULL. */
EOS_API eos_status eos_plan_create(eos_plan **plan, const eos_table *table,
                                   const eos_plan_options *options);

/* Prepares one question for several materials: tables[k] answers the points whose id is ids[k]. Ids
 * may be sparse and grids may differ; the rank and the units of the inputs and outputs may not.
 * Defaults come from tables[0]. An unknown id flags that point alone. The caller destroys the
 * plan. */
EOS_API eos_status eos_plan_create_set(eos_plan **plan, size_t count,
                                       const eos_table *const *tables, const int32_t *ids,
                                       const eos_plan_options *options);

/* Prepares one question for cells that hold up to EOS_MAX_MIXED materials at once. They are
 * formulas, or tables on (rho, T), all in the same units. `given` is "rho,T", "rho,e" or "P,T" of
 * the whole, and the inputs go on with each material's mass fraction. The outputs are rho, T, P, e,
 * h, cs, gruneisen and cv of the whole, and rho1, e1, volume1 and so on. `outside` is "clamp",
 * "nan" or "error". <eos/mixture.h> has the inline call. The caller destroys the plan. */
EOS_API eos_status eos_plan_create_mixture(eos_plan **plan, size_t count,
                                           const eos_table *const *tables,
                                           const eos_plan_options *options);

/* Frees a plan, which ends its views; NULL is allowed. No call on it may still be running. */
EOS_API void eos_plan_destroy(eos_plan *plan);

/* Names and units of the inputs and outputs, in call order. The strings belong to the plan; units
 * that are not stated are "", and an index past the end gives NULL. */
EOS_API size_t eos_plan_input_count(const eos_plan *plan);
EOS_API size_t eos_plan_output_count(const eos_plan *plan);
EOS_API const char *eos_plan_input_name(const eos_plan *plan, size_t index);
EOS_API const char *eos_plan_input_units(const eos_plan *plan, size_t index);
EOS_API const char *eos_plan_output_name(const eos_plan *plan, size_t index);
EOS_API const char *eos_plan_output_units(const eos_plan *plan, size_t index);

/* Where the plan runs, such as "cpu:avx2" or "cuda:0". The string belongs to the plan. */
EOS_API const char *eos_plan_device(const eos_plan *plan);

/* What the plan interpolates in its logarithm, as a value for the option log; of a set or a
 * mixture, that of the first table. The string belongs to the plan. */
EOS_API const char *eos_plan_log(const eos_plan *plan);

/* The kernel that answers the plan on dense arrays, such as "inverse_2d". One whose name begins
 * with "any" is general, and slower. The names may change between releases; the string is static.
 */
EOS_API const char *eos_plan_kernel(const eos_plan *plan);

/* Writes flags as "ok" or as words such as "below:rho|hole". Like snprintf, it returns the length
 * of the whole text and writes at most size bytes. */
EOS_API size_t eos_plan_describe_flags(const eos_plan *plan, uint32_t flags, char *text,
                                       size_t size);

/* Evaluates count points: in[i][k] is input i of point k, and likewise out. flags may be NULL. An
 * output may be the same array as an input. For a CUDA plan the arrays are either all in host or
 * all in device memory. The results are complete on return, also with EOS_ERROR_OUTSIDE. */
EOS_API eos_status eos_eval(const eos_plan *plan, size_t count, const double *const *in,
                            double *const *out, uint32_t *flags);

/* Element k is at (char *)data + k * stride, aligned for its type. The stride is in bytes; it may
 * be negative, or 0 to use one element for every point. Inputs are never written. */
typedef struct eos_array {
    const void *data;
    ptrdiff_t stride;
    int type; /* EOS_TYPE_DOUBLE or EOS_TYPE_FLOAT */
} eos_array;

/* Totals over points. Calls add to them, so set them to zero first. */
typedef struct eos_counts {
    uint64_t flagged;    /* points with any flag */
    uint64_t by_bit[32]; /* points with the flag 1 << k */
} eos_counts;

/* Start from EOS_BATCH_INIT, which sets the two strides to those of dense arrays. They are in
 * bytes, like those of an eos_array, but may not both be 0. */
typedef struct eos_batch {
    size_t size;
    size_t count;         /* of points; with 0, no pointer is read */
    const eos_array *in;  /* one for each input; the list itself is in host memory */
    const eos_array *out; /* one for each output; likewise */
    uint32_t *flags;      /* optional */
    ptrdiff_t flags_stride;
    const int32_t *materials; /* each point's id; for plans from eos_plan_create_set only */
    ptrdiff_t materials_stride;
    eos_counts *counts; /* optional; in the same kind of memory as the arrays */
    void *stream;       /* a cudaStream_t, for CUDA plans */
} eos_batch;

#define EOS_BATCH_INIT                                                                             \
    { sizeof(eos_batch), 0, NULL, NULL, NULL, sizeof(uint32_t), NULL, sizeof(int32_t), NULL, NULL }

/* The full form of eos_eval. On device arrays it puts one kernel on the stream and returns without
 * allocating or waiting, so a CUDA graph can capture it. The exception is a plan with an `error`
 * policy, which has to wait for its answer. On host arrays the results are complete on return.
 *
 * Managed memory counts as device memory. Host arrays are copied through the GPU in pieces. On one
 * CUDA plan, calls with host arrays or an `error` policy take turns. */
EOS_API eos_status eos_eval_batch(const eos_plan *plan, const eos_batch *batch);

/* The plan as a plain struct for <eos/inline.h>, to be copied freely; it lasts as long as the plan.
 * The view of a CUDA plan works in device code only, that of a CPU plan in host code only. Call it
 * through eos_plan_view, which supplies the layout. */
EOS_API eos_status eos_plan_view_for_layout(const eos_plan *plan, eos_view *view, uint32_t layout);

/* A plan's prepared data is one block without pointers, which can be copied, shared between
 * processes and used in place. It suits this version of the library only: it is no file format. Its
 * checksum detects damage, not forgery. */
#define EOS_BLOCK_ALIGNMENT 16

/* In bytes. */
EOS_API size_t eos_plan_block_size(const eos_plan *plan);

/* Copies the block into size bytes of host memory or, from a CUDA plan, of device memory too. */
EOS_API eos_status eos_plan_export(const eos_plan *plan, void *block, size_t size);

/* Checks an exported block and makes a plan that uses it in place. The block stays the caller's; it
 * must be aligned to EOS_BLOCK_ALIGNMENT and remain unchanged while the plan lives. Of the options,
 * which may be NULL, only device and threads may be set. Given a CUDA device and a block in host
 * memory, the plan uploads a copy of its own. A block for a GPU must come from a plan for "cuda" or
 * "external", since a CPU's layout may be refused there. The caller destroys the plan. */
EOS_API eos_status eos_plan_attach(eos_plan **plan, const void *block, size_t size,
                                   const eos_plan_options *options);

/* Call it through eos_plan_attach_view, in <eos/inline.h>, which supplies the layout. */
EOS_API eos_status eos_plan_attach_view_for_layout(eos_view *view, const void *block, size_t size,
                                                   const void *copy, uint32_t layout);

#ifdef __cplusplus
}
#endif
#endif
