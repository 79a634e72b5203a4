/* The user's loop as -march=native builds it on a recent x86 processor. */
#include "loop.h"

void loop_avx2(const bench_job *job) {
    loop_over_points(job);
}
