/* Batches of vectors on the CPU. */
#include "cpu.h"

#include "fused.h"

enum { PAIRWISE_RUN = 64 };

#define DEFINE_LOOP(real)                                                                          \
    static inline void apply_##real(eos_vec_operation operation, const eos_vec_job *job) {         \
        typedef real number;                                                                       \
        const number *a = job->in[0], *b = job->in[1], *c = job->in[2];                            \
        number *out = job->out;                                                                    \
        const number scalar = (number)job->scalar;                                                 \
        const int width = job->width, out_width = eos_vec_output_width(operation, width);          \
        for (size_t left = job->rows; left > 0; left--) {                                          \
            if (width == 1)                                                                        \
                *out = eos_##real##_element(operation, a, b, scalar);                              \
            else if (width == 2)                                                                   \
                eos_##real##2_row(operation, a, b, c, out);                                        \
            else if (width == 3)                                                                   \
                eos_##real##3_row(operation, a, b, c, out);                                        \
            else                                                                                   \
                eos_##real##4_row(operation, a, b, c, out);                                        \
            a += width, b += width, c += width, out += out_width;                                  \
        }                                                                                          \
    }

DEFINE_LOOP(float)
DEFINE_LOOP(double)

static inline void apply(eos_vec_operation operation, const eos_vec_job *job) {
    if (job->type == EOS_TYPE_FLOAT)
        apply_float(operation, job);
    else
        apply_double(operation, job);
}

EOS_FUSED static void apply_fused(eos_vec_operation operation, const eos_vec_job *job) {
    apply(operation, job);
}

eos_status eos_cpu_vec_apply(const eos_device *device, eos_vec_operation operation,
                             const eos_vec_job *job) {
    (void)device;
    if (eos_fused_available())
        apply_fused(operation, job);
    else
        apply(operation, job);
    return EOS_SUCCESS;
}

/* Pairwise, so that a sum's error grows with the logarithm of the count. */
static double reduce(eos_vec_reduction reduction, const eos_vec_job *job, size_t first,
                     size_t count) {
    if (count > PAIRWISE_RUN)
        return eos_vec_combine(reduction, reduce(reduction, job, first, count / 2),
                               reduce(reduction, job, first + count / 2, count - count / 2));
    const float *floats = job->in[0];
    const double *doubles = job->in[0];
    double result = eos_vec_identity(reduction);
    for (size_t i = first; i < first + count; i++)
        result = eos_vec_combine(reduction, result,
                                 job->type == EOS_TYPE_FLOAT ? floats[i] : doubles[i]);
    return result;
}

eos_status eos_cpu_vec_reduce(const eos_device *device, eos_vec_reduction reduction,
                              const eos_vec_job *job, double *result) {
    (void)device;
    *result = reduce(reduction, job, 0, job->rows);
    return EOS_SUCCESS;
}
