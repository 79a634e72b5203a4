/* What each instruction set supplies: a kernel for runs of points of one material. */
#ifndef EOS_SRC_CPU_ISA_H
#define EOS_SRC_CPU_ISA_H

#include <eos/detail/layout.h>

enum { EOS_CPU_MOST_LANES = 8, EOS_CPU_MOST_POINTS = 512 };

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

typedef struct eos_cpu_isa {
    const char *name;
    size_t lanes;
    void (*kernel)(const eos_cpu_run *run);
} eos_cpu_isa;

extern const eos_cpu_isa eos_cpu_scalar, eos_cpu_avx2, eos_cpu_avx512, eos_cpu_neon;

/* defer.c: answers a run of at most EOS_CPU_MOST_POINTS, its slow points last. */
void eos_cpu_run_deferring(const eos_cpu_isa *isa, eos_cpu_run run);

#endif
