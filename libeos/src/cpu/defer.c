/* An inverse whose points are slow here and there. One slow lane holds up its whole vector, so the
 * kernel sets those points aside, and they are answered together afterwards. */
#include "isa.h"

#include <eos/plan.h>

enum { PIECE = EOS_TUNE_CPU_DEFERRED_PIECE };

void eos_cpu_run_deferring(const eos_cpu_isa *isa, eos_cpu_run run) {
    eos_cpu_deferred slow;
    slow.count = 0;
    run.deferred = &slow;
    const eos_cpu_kernel *kernel = eos_cpu_kernel_for(isa, run.grid);
    kernel->run(&run);

    double results[EOS_MAX_OUTPUTS][PIECE], *out[EOS_MAX_OUTPUTS];
    uint32_t flags[PIECE];
    for (size_t i = 0; i < run.outputs; i++)
        out[i] = results[i];
    for (size_t k = slow.count; k % isa->lanes != 0; k++)
        for (size_t i = 0; i < run.grid->rank; i++)
            slow.in[i][k] = slow.in[i][k - 1];
    for (size_t start = 0; start < slow.count; start += PIECE) {
        const size_t count = slow.count - start < PIECE ? slow.count - start : PIECE;
        const double *in[] = {slow.in[0] + start, slow.in[1] + start, slow.in[2] + start};
        kernel->run(&(eos_cpu_run){run.block, run.grid,
                                   (count + isa->lanes - 1) & ~(isa->lanes - 1), in, out,
                                   run.outputs, flags, NULL});
        for (size_t k = 0; k < count; k++) {
            const size_t point = slow.points[start + k];
            for (size_t i = 0; i < run.outputs; i++)
                run.out[i][point] = results[i][k];
            if (run.flags)
                run.flags[point] = flags[k];
        }
    }
}
