/* What the parts of eos-bench share. */
#ifndef EOS_BENCH_H
#define EOS_BENCH_H

#include "inverted.h"
#include "peer.h"
#include "points.h"

#include <eos/eos.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { BENCH_MOST_OUTPUTS = 3, BENCH_MATERIALS = 8, BENCH_MOST_BUFFERS = 10, BENCH_NAME_SIZE = 96 };

#ifdef _OPENMP
#define BENCH_OMP(words) _Pragma(#words)
#else
#define BENCH_OMP(words)
#endif

/* grids.c */
typedef enum bench_grid {
    GRID_SMALL,
    GRID_MEDIUM,
    GRID_LARGE,
    GRID_LOG_UNIFORM,
    GRID_UNIFORM,
    GRID_3D,
    GRID_3D_QUARTER,
    GRID_ALUMINIUM,
    GRID_IRON,
    GRID_WATER,
    GRID_COUNT
} bench_grid;

const char *grid_name(bench_grid grid);
bool grid_is_real(bench_grid grid);

/* Made at first use and kept. NULL for a real table that is not at hand. */
const eos_table *grid_table(bench_grid grid);
eos_table *grid_open(bench_grid grid, const char *units); /* a real one that is at hand, anew */
const eos_variable *grid_field(const eos_table *table, const char *name);
void grids_release(void);

/* cases.c: how a lookup is called, or what stands in for it. */
typedef enum bench_call {
    CALL_BATCH,
    CALL_FLAGS,
    CALL_STRIDED, /* the arrays are members of one struct */
    CALL_FLOATS,
    CALL_MATERIALS, /* which change every four points */
    CALL_SHUFFLED,  /* materials that change at every point */
    CALL_THREADS,
    CALL_THREADS_LARGE, /* on a batch that no cache holds */
    CALL_THRUST,
    CALL_INLINE,
    CALL_INLINE_BOUNDED, /* in a kernel whose launch bounds limit its registers */
    CALL_INLINE_AS,
    CALL_STATE,
    CALL_FLOORED, /* the batch call, and then a state, with floors */
    CALL_FLOORED_STATE,
    CALL_PINNED,
    CALL_PAGEABLE,
    CALL_CEILING,
    CALL_GSL,
    CALL_INVERTED,
    CALL_PLAIN,
    CALL_ONE_SEARCH, /* the plain kernel, improved: its fields share a search */
    CALL_PEER,
    CALL_PEER_EVEN, /* on a log-uniform grid of the same size */
    CALL_LINK,      /* the same bytes over the bus in both directions at once, and no lookup */
    CALL_MEMCPY     /* cudaMemcpy in, the batch call, cudaMemcpy out */
} bench_call;

typedef struct bench_case {
    const char *id; /* G for a GPU and C for a CPU; the name of its target follows */
    bench_grid grid;
    bool coherent;
    const char *question; /* forward, inverse, hydro, hydro-safe, log or cubic */
    bench_call call, baseline;
    double first_step, target; /* for the ratio of their rates; 0 if there is none */
} bench_case;

extern const bench_case bench_cases[];
extern const size_t bench_case_count;

const char *call_name(bench_call call);
bool call_is_peer(bench_call call);
void case_name(const bench_case *c, char name[BENCH_NAME_SIZE]);

/* The grid for one side of a case. A baseline that needs an even one gets that, its best case. */
bench_grid case_grid(const bench_case *c, bench_call call);

typedef struct bench_machine bench_machine;

/* One side of a comparison. The caller of job_set_up sets the first four and the batch's count. */
typedef struct bench_job {
    const bench_machine *machine;
    bench_call call;
    int threads;
    const eos_peer_method *peer;

    const eos_table *table;
    eos_plan_options options;
    bool inverse;
    eos_plan *plan;
    eos_model *model;
    size_t inputs, outputs;
    eos_array in[EOS_MAX_RANK], out[BENCH_MOST_OUTPUTS];
    eos_batch batch;
    bench_plain plain;
    bench_inverted inverted, inverted_on_host;
    double *inverted_values;
    eos_peer_table peer_table;
    void *peer_state;
    void *buffers[BENCH_MOST_BUFFERS];
    size_t buffer_count;
} bench_job;

/* What differs between a CPU and a GPU. A failure ends the program with a message. */
struct bench_machine {
    const char *device;
    const char *(*describe)(void);
    void *(*allocate)(size_t bytes, bench_call call); /* where that call keeps its arrays */
    void (*release)(void *memory);
    void (*copy)(void *to, const void *from, size_t bytes);
    /* Copies count elements of this size, stride bytes apart, to a dense array on the host. */
    void (*gather)(void *to, const void *from, size_t stride, size_t size, size_t count);
    void (*fill)(const eos_array *array, size_t count, const bench_draw *draw);
    /* Runs the calls that are not the library's batch call. */
    void (*run)(const bench_job *job);
    void (*wait)(void);
};

extern const bench_machine bench_cpu, bench_gpu;

void bench_die(const char *doing, const char *cause) __attribute__((noreturn));
void bench_must(eos_status status, const char *doing);
double bench_now(void);

/* In (0, 1]. */
static inline double bench_uniform(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (double)((*state >> 11) + 1) / 9007199254740992.0;
}

/* job.c. Where it can, a job uses the arrays of the other side, which may be NULL. */
eos_status job_set_up(bench_job *job, const bench_case *c, const bench_job *other);
void job_tear_down(bench_job *job);
void job_run(const bench_job *job);
void job_spoil_results(const bench_job *job);
/* *inexact is the share of the sample at which an inverted table's T is more than 1% off. */
bool job_check(const bench_job *job, double *inexact);

/* peer.c */
void peer_load(const char *path);
bool peer_is_loaded(void);
const eos_peer_water *peer_water(void); /* or NULL */
/* The next method that suits a case, or with NULL the first. NULL if there is no more. */
const eos_peer_method *peer_next(const eos_peer_method *after, const bench_case *c);
void peer_prepare(bench_job *job);
void peer_run(const bench_job *job);

/* inverted.c: describes the job's table inverted in advance, on the host. The caller frees the
 * values that it returns. */
double *inverted_make(const bench_job *job, bench_inverted *inverted);

/* gsl.c */
bool gsl_is_linked(void);
void gsl_run(const bench_job *job);

/* check.c: whether a sample of a job's results, copied to the host, is right. */
bool check_results(const bench_job *job, size_t count, const double *const *in,
                   const double *const *out, double *inexact);

/* The answers of the job's question by the scalar CPU code. */
void check_exact_answers(const bench_job *job, size_t count, const double *const *in,
                         double *const *out);

/* The error that a linear lookup is allowed, as a part of the largest value at a cell's corners. */
double check_tolerance(const bench_job *job);

/* measure.c */
typedef struct bench_settings {
    size_t points;
    int repeats, threads;
} bench_settings;

/* Relative, against a peer's formulation. */
typedef struct bench_errors {
    double median, percentile_99, greatest;
} bench_errors;

typedef struct bench_row {
    const char *id, *name, *units, *baseline;
    double rate, baseline_rate, first_step, target;
    const char *result; /* "checked", "WRONG", "measured" for a size, or why it was skipped */
    size_t points;      /* this and the rest are 0 where they do not apply */
    int threads;
    bool is_peer;
    double peer_tolerance;
    double inexact; /* see job_check */
    bench_errors errors, baseline_errors;
} bench_row;

/* peer is the method for a case whose baseline is a peer, and otherwise NULL. */
bench_row measure_case(const bench_machine *machine, const bench_case *c,
                       const eos_peer_method *peer, const bench_settings *settings,
                       const char *name);

/* The time of one eos_eval on a few points, waiting included. */
bench_row measure_latency(const bench_machine *machine, size_t points, const char *name);

/* mixtures.c: the best of a few timings, on a part of `points`. */
typedef struct bench_mixture {
    const char *id, *name;
    size_t materials;
    bool is_hot;
    double target_rate; /* in millions of cells a second, or 0 */
} bench_mixture;

bench_row measure_mixture(const bench_machine *machine, const bench_mixture *c, size_t points);

/* steam.c: the best of a few timings, on a part of `points`. */
typedef struct bench_steam {
    const char *id, *name;
    bool coherent, one_point;
    double target;      /* for the ratio to the peer */
    double target_rate; /* on a GPU, in millions of points a second */
} bench_steam;

bench_row measure_steam(const bench_machine *machine, const bench_steam *c, size_t points);

/* formulas.c: the name is NULL past the last. */
const char *formula_name(size_t index);
bench_row measure_formula(size_t index);

/* memory.c */
typedef struct bench_size {
    bench_grid grid;
    bool inverse, all_fields, model;
} bench_size;

typedef struct bench_preparation {
    double bytes, field_bytes, seconds;
} bench_preparation;

bench_preparation prepare_plan(const bench_machine *machine, const bench_size *size);

/* The size of a plan's prepared data, beside that of the fields it uses. */
bench_row size_row(bench_preparation p, const char *name);

/* The time to make a plan on the table of rank 3, beside that on a quarter of it. */
bench_row preparation_row(bench_preparation whole, bench_preparation quarter, const char *name);

/* report.c */
void report_begin(bool json);
void report_machine(const bench_machine *machine, size_t points);
void report_row(const bench_row *row);
void report_end(void);

#ifdef __cplusplus
}
#endif
#endif
