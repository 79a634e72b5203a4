/* GSL's bilinear interpolation with its accelerators, as a baseline. */
#include "bench.h"

#ifdef BENCH_GSL
#include <gsl/gsl_interp2d.h>

bool gsl_is_linked(void) {
    return true;
}

/* Every table of the benchmark has its first axis fastest, as GSL expects. */
void gsl_run(const bench_job *job) {
    const eos_variable *x = eos_table_axis(job->table, 0), *y = eos_table_axis(job->table, 1);
    const eos_variable *P = grid_field(job->table, "P");
    gsl_interp2d *interpolator = gsl_interp2d_alloc(gsl_interp2d_bilinear, x->count, y->count);
    gsl_interp_accel *x_cache = gsl_interp_accel_alloc(), *y_cache = gsl_interp_accel_alloc();
    gsl_interp2d_init(interpolator, x->values, y->values, P->values, x->count, y->count);
    const bench_plain *p = &job->plain;
    for (size_t k = 0; k < p->count; k++)
        p->out[0][k] = gsl_interp2d_eval(interpolator, x->values, y->values, P->values, p->in[0][k],
                                         p->in[1][k], x_cache, y_cache);
    gsl_interp_accel_free(x_cache);
    gsl_interp_accel_free(y_cache);
    gsl_interp2d_free(interpolator);
}
#else
bool gsl_is_linked(void) {
    return false;
}

void gsl_run(const bench_job *job) {
    (void)job;
    bench_die("running GSL", "it is not linked");
}
#endif
