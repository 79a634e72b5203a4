/* What the parts of eos-bench share. */
#ifndef EOS_BENCH_H
#define EOS_BENCH_H

#include "points.h"

#include <eos/eos.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { BENCH_MOST_OUTPUTS = 3, BENCH_MATERIALS = 8, BENCH_NAME_SIZE = 96 };

/* grids.c */
typedef enum bench_grid {
    GRID_SMALL,
    GRID_MEDIUM,
    GRID_LARGE,
    GRID_LOG_UNIFORM,
    GRID_UNIFORM,
    GRID_3D,
    GRID_ALUMINIUM,
    GRID_WATER,
    GRID_COUNT
} bench_grid;

const char *grid_name(bench_grid grid);
bool grid_is_real(bench_grid grid);

/* Made at first use and kept. NULL for a real table that is not at hand. */
const eos_table *grid_table(bench_grid grid);
void grids_release(void);

/* cases.c: how a lookup is called, or what stands in for it. */
typedef enum bench_call {
    CALL_BATCH,
    CALL_FLAGS,
    CALL_STRIDED, /* the arrays are members of one struct */
    CALL_FLOATS,
    CALL_MATERIALS,
    CALL_THREADS,
    CALL_THRUST,
    CALL_INLINE,
    CALL_INLINE_AS,
    CALL_PINNED,
    CALL_PAGEABLE,
    CALL_CEILING,
    CALL_GSL,
    CALL_PLAIN,
    CALL_LINK,  /* the same bytes over the bus in both directions at once, and no lookup */
    CALL_MEMCPY /* cudaMemcpy in, the batch call, cudaMemcpy out */
} bench_call;

typedef struct bench_case {
    const char *id; /* G for a GPU and C for a CPU; a number follows if it has a target */
    bench_grid grid;
    bool coherent;
    const char *question; /* forward, inverse, hydro, log or cubic */
    bench_call call, baseline;
    double first_step, target; /* for the ratio of their rates; 0 if there is none */
} bench_case;

extern const bench_case bench_cases[];
extern const size_t bench_case_count;

const char *call_name(bench_call call);
void case_name(const bench_case *c, char name[BENCH_NAME_SIZE]);

/* One side of a comparison, ready to run. */
typedef struct bench_job {
    bench_call call;
    const eos_table *table;
    eos_plan_options options;
    eos_plan *plan;
    size_t inputs, outputs;
    eos_array in[EOS_MAX_RANK], out[BENCH_MOST_OUTPUTS];
    eos_batch batch;
    bench_plain plain;
} bench_job;

/* What differs between a CPU and a GPU. A failure ends the program with a message. */
typedef struct bench_machine {
    const char *device;
    const char *(*describe)(void);
    void *(*allocate)(size_t bytes, bench_call call); /* where that call keeps its arrays */
    void (*release)(void *memory);
    void (*copy)(void *to, const void *from, size_t bytes);
    void (*fill)(const eos_array *array, size_t count, const bench_draw *draw);
    /* Runs the calls that are not the library's batch call. */
    void (*run)(const bench_job *job);
    double (*time)(void (*work)(const bench_job *), const bench_job *job);
} bench_machine;

extern const bench_machine bench_cpu, bench_gpu;

void bench_die(const char *doing, const char *cause) __attribute__((noreturn));
double bench_now(void);

/* gsl.c */
bool gsl_is_linked(void);
void gsl_run(const bench_job *job);

/* check.c: whether a sample of a job's results, copied to the host, is right. */
bool check_results(const bench_job *job, size_t count, const double *const *in,
                   const double *const *out);

/* measure.c */
typedef struct bench_settings {
    size_t points;
    int repeats, threads;
} bench_settings;

typedef struct bench_row {
    const char *id, *name, *units, *baseline;
    double rate, baseline_rate, first_step, target;
    const char *result; /* "checked", "WRONG", "measured" for a size, or why it was skipped */
} bench_row;

bench_row measure_case(const bench_machine *chosen, const bench_case *c,
                       const bench_settings *settings, const char *name);

/* The time of one eos_eval on a few points, waiting included. */
bench_row measure_latency(const bench_machine *chosen, size_t points, const char *name);

/* The size of a plan's prepared data, beside that of the fields it uses. */
bench_row measure_memory(const bench_machine *chosen, const bench_case *c, const char *name);

/* report.c */
void report_begin(bool json);
void report_machine(const char *description, size_t points);
void report_row(const bench_row *row);
void report_end(void);

#ifdef __cplusplus
}
#endif
#endif
