/* What each instruction set supplies: kernels for runs of points of one material. */
#ifndef EOS_SRC_CPU_ISA_H
#define EOS_SRC_CPU_ISA_H

#include "backend/tuning.h"

#include <eos/detail/grid/context.h>

enum { EOS_CPU_MOST_LANES = 8, EOS_CPU_MOST_POINTS = EOS_TUNE_CPU_CHUNK };

/* Points of a run that a kernel has set aside, and their inputs. They are at most half of it. */
typedef struct eos_cpu_deferred {
    size_t count;
    uint16_t points[EOS_CPU_MOST_POINTS / 2];
    double in[3][EOS_CPU_MOST_POINTS / 2];
} eos_cpu_deferred;

/* Arrays are contiguous, and count is a multiple of the kernel's lanes. */
typedef struct eos_cpu_run {
    const unsigned char *block;
    const eos_detail_grid *grid;
    size_t count;
    const double *const *in;
    double *const *out;
    uint32_t outputs;
    uint32_t *flags;            /* or NULL */
    eos_cpu_deferred *deferred; /* or NULL, to answer every point */
} eos_cpu_run;

typedef struct eos_cpu_kernel {
    const char *name;
    const eos_detail_scope *scope;
    void (*run)(const eos_cpu_run *run);
} eos_cpu_kernel;

typedef struct eos_cpu_isa {
    const char *name;
    size_t lanes;
    const eos_cpu_kernel *kernels; /* that of fluids, and then one of the rest fits any table */
} eos_cpu_isa;

extern const eos_cpu_isa eos_cpu_scalar, eos_cpu_avx2, eos_cpu_avx512, eos_cpu_neon;
extern const eos_cpu_kernel eos_cpu_formula, eos_cpu_pair;

static inline const eos_cpu_kernel *eos_cpu_kernel_for(const eos_cpu_isa *isa,
                                                       const eos_detail_grid *grid) {
    if (grid->uses & EOS_USES_FORMULA)
        return &eos_cpu_formula;
    if (grid->uses & EOS_DETAIL_FLUID)
        return isa->kernels;
    if (grid->uses & EOS_USES_PAIR)
        return &eos_cpu_pair;
    const eos_cpu_kernel *kernel = isa->kernels + 1;
    while (!eos_detail_scope_fits(*kernel->scope, grid->rank, grid->uses, grid->uses))
        kernel++;
    return kernel;
}

EOS_INLINE void eos_cpu_prefetch(const double *points) {
    const uintptr_t address = (uintptr_t)points + EOS_TUNE_CPU_PREFETCH * sizeof *points;
    __builtin_prefetch((const void *)address); // NOLINT(performance-no-int-to-ptr)
}

/* For the kernels that answer one point at a time. */
EOS_INLINE void eos_cpu_write_point(const eos_cpu_run *run, size_t point, const double *out,
                                    uint32_t flags) {
    for (uint32_t k = 0; k < run->outputs; k++)
        run->out[k][point] = out[k];
    if (run->flags)
        run->flags[point] = flags;
}

/* fluid.c: answers one point of a run. */
void eos_cpu_fluid_point(const eos_cpu_run *run, size_t point);

/* defer.c: answers a run of at most EOS_CPU_MOST_POINTS, its slow points last. */
void eos_cpu_run_deferring(const eos_cpu_isa *isa, eos_cpu_run run);

#endif
