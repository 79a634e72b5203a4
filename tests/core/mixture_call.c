/* The inline call is slow to compile, so the suites share this copy. */
#include "backend.h"

#include <eos/mixture.h>

uint32_t inline_mixture(const eos_plan *plan, const double *in, double *out) {
    eos_view view;
    assert_that(eos_plan_view(plan, &view) == EOS_SUCCESS, "no view");
    return eos_view_eval_mixture(&view, in, out);
}
