/* The benchmark's section on the vector kernels and the random fills. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The strings last until the callback returns. */
typedef struct support_row {
    const char *name;     /* such as "vec norm double3" or "philox normal float" */
    const char *units;    /* of both rates */
    const char *baseline; /* what the baseline is, or "" if there is none */
    double rate;
    double baseline_rate; /* this and the ratio are 0 without a baseline */
    double ratio;
    double target; /* for the ratio; 0 if there is none */
    bool checked;  /* the results were compared with the CPU's, and agreed */
} support_row;

typedef void support_report(const support_row *row, void *context);

/* Measures on the thread's current GPU, with four arrays of `bytes` each, and reports each row as
 * it is done. After a failure it returns false, having said why on standard error. */
bool support_measure(size_t bytes, support_report *report, void *context);

#ifdef __cplusplus
}
#endif
#endif
