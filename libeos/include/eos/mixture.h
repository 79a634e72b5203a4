/* One cell that holds several materials, inside your own loop or kernel: C11, C++11, CUDA, HIP,
 * SYCL or OpenMP.
 *
 * The view comes from eos_plan_view, of a plan made by eos_plan_create_mixture. Nothing here calls
 * the library or allocates, and any number of threads may use one view. */
#ifndef EOS_MIXTURE_H
#define EOS_MIXTURE_H

#include "detail/mixture/answer.h"
#include "inline.h"

/* in: the two values that are given, then each material's mass fraction. Returns the cell's flags.
 * Inputs and outputs are in the plan's order and units. The view of any other plan gives NaN and
 * EOS_FLAG_WRONG_VIEW. */
EOS_INLINE uint32_t eos_view_eval_mixture(const eos_view *view, const double *in, double *out) {
    if (view->layout != EOS_VIEW_LAYOUT)
        return eos_detail_refuse(EOS_FLAG_WRONG_VIEW, 1, out);
    if (!(view->uses & EOS_DETAIL_MIXTURE))
        return eos_detail_refuse(EOS_FLAG_WRONG_VIEW, view->outputs, out);
    return eos_detail_eval_mixture(view->block, eos_detail_grids(view), view->outputs, in, out);
}

#endif
