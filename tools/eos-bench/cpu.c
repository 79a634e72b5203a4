/* The benchmark's side of a CPU. */
#include "bench.h"

#include <eos/inline.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double bench_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static const char *describe(void) {
    static char text[256];
    char line[200], model[128] = "CPU";
    FILE *file = fopen("/proc/cpuinfo", "r");
    while (file && fgets(line, sizeof line, file) &&
           sscanf(line, "model name : %127[^\n]", model) != 1)
        continue;
    if (file)
        fclose(file);
    eos_plan *plan;
    if (eos_plan_create(&plan, grid_table(GRID_SMALL), NULL) != EOS_SUCCESS)
        bench_die("making a plan", eos_last_error());
    snprintf(text, sizeof text, "%s, best %s", model, eos_plan_device(plan));
    eos_plan_destroy(plan);
    return text;
}

static void *allocate(size_t bytes, bench_call call) {
    (void)call;
    void *memory = aligned_alloc(64, (bytes + 63) / 64 * 64);
    if (!memory)
        bench_die("allocating arrays", "out of memory");
    return memory;
}

static void copy(void *to, const void *from, size_t bytes) {
    memcpy(to, from, bytes);
}

static void fill(const eos_array *array, size_t count, const bench_draw *draw) {
    for (size_t k = 0; k < count; k++)
        bench_store(array, k, bench_coordinate(draw, k));
}

/* The baselines get the instructions that a user's -march=native would give them. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define NATIVE __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define NATIVE
#endif

#define FOR_EACH_POINT(statement)                                                                  \
    for (size_t k = 0; k < p.count; k++)                                                           \
    statement

NATIVE static void run_baseline(const bench_job *job) {
    const bench_plain p = job->plain;
    if (job->call == CALL_CEILING)
        FOR_EACH_POINT(bench_ceiling_point(&p, k));
    else if (p.rank == 2)
        FOR_EACH_POINT(bench_plain_point(&p, 2, 0, k));
    else if (p.inverse)
        FOR_EACH_POINT(bench_plain_point(&p, 3, 1, k));
    else
        FOR_EACH_POINT(bench_plain_point(&p, 3, 0, k));
}

static void run_inline(const bench_job *job) {
    const bench_plain p = job->plain;
    const eos_shape shape = {2, 1, 0};
    eos_view view;
    if (eos_plan_view(job->plan, &view) != EOS_SUCCESS)
        bench_die("getting a view", eos_last_error());
    if (job->call == CALL_INLINE_AS)
        FOR_EACH_POINT(
            eos_view_eval_as(&view, shape, (double[]){p.in[0][k], p.in[1][k]}, &p.out[0][k]));
    else
        FOR_EACH_POINT(eos_view_eval(&view, (double[]){p.in[0][k], p.in[1][k]}, &p.out[0][k]));
}

static void run(const bench_job *job) {
    if (job->call == CALL_CEILING || job->call == CALL_PLAIN)
        run_baseline(job);
    else
        run_inline(job);
}

static double time_work(void (*work)(const bench_job *), const bench_job *job) {
    const double start = bench_now();
    work(job);
    return bench_now() - start;
}

const bench_machine bench_cpu = {"cpu", describe, allocate, free, copy, fill, run, time_work};
