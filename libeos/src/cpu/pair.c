/* The kernel for a pair, which is scalar under every instruction set. */
#include "isa.h"

#include <eos/detail/answer/any.h>
#include <eos/plan.h>

static void run_pair(const eos_cpu_run *run) {
    for (size_t point = 0; point < run->count; point++) {
        double in[EOS_MAX_RANK] = {0}, out[EOS_MAX_OUTPUTS];
        for (uint32_t i = 0; i < run->grid->inputs; i++)
            in[i] = run->in[i][point];
        const uint32_t flags = eos_detail_eval_any(run->block, run->grid, run->outputs, in, out);
        eos_cpu_write_point(run, point, out, flags);
    }
}

const eos_cpu_kernel eos_cpu_pair = {"any_pair", NULL, run_pair};
