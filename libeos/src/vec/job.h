/* A checked batch, and the back ends that take it. */
#ifndef EOS_SRC_VEC_JOB_H
#define EOS_SRC_VEC_JOB_H

#include "operations.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Elementwise operations and reductions see their arrays as rows of one number. */
typedef struct eos_vec_job {
    size_t rows;
    int width;
    int type;
    const void *in[EOS_VEC_MAX_INPUTS]; /* those not used repeat the first */
    void *out;
    double scalar;
    void *stream;
} eos_vec_job;

static inline size_t eos_vec_number_size(const eos_vec_job *job) {
    return job->type == EOS_TYPE_FLOAT ? sizeof(float) : sizeof(double);
}

void eos_vec_cpu_apply(eos_vec_operation operation, const eos_vec_job *job);
double eos_vec_cpu_reduce(eos_vec_reduction reduction, const eos_vec_job *job);

/* These need at least one row. */
eos_status eos_vec_cuda_apply(eos_vec_operation operation, const eos_vec_job *job, int device);
eos_status eos_vec_cuda_reduce(eos_vec_reduction reduction, const eos_vec_job *job, int device,
                               double *result);

#ifdef __cplusplus
}
#endif
#endif
