/* The kernel for formulas, which is scalar under every instruction set. */
#include "isa.h"

#include <eos/detail/answer/formula.h>
#include <eos/plan.h>

static void run_formula(const eos_cpu_run *run) {
    for (size_t point = 0; point < run->count; point++) {
        const double in[2] = {run->in[0][point], run->grid->inputs > 1 ? run->in[1][point] : 0};
        double out[EOS_MAX_OUTPUTS];
        const uint32_t flags =
            eos_detail_eval_formula(run->block, run->grid, run->outputs, in, out);
        eos_cpu_write_point(run, point, out, flags);
    }
}

const eos_cpu_kernel eos_cpu_formula = {"formula", NULL, run_formula};
