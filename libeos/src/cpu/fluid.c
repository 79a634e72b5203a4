/* One point of any question about a fluid, which is scalar code under every instruction set. */
#include "isa.h"

#include <eos/detail/answer/fluid.h>
#include <eos/plan.h>

void eos_cpu_fluid_point(const eos_cpu_run *run, size_t point) {
    const double in[] = {run->in[0][point], run->in[run->grid->inputs > 1][point]};
    double out[EOS_MAX_OUTPUTS];
    const uint32_t flags = eos_detail_eval_fluid(run->block, run->grid, run->outputs, in, out);
    eos_cpu_write_point(run, point, out, flags);
}
