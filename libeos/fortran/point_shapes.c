/* One function for each common question, and one for all the others. */
#include "point.h"

#include "../src/backend/kernels.h"

#define KERNELS(X)                                                                                 \
    X(forward_any_axes_2d) X(log_any_axes_2d) X(inverse_any_axes_2d) X(linear_2d) X(fields_3d)

EOS_INLINE void eval(const eos_point *point, eos_detail_scope scope, const double *in, double *out,
                     uint32_t *flags, const int32_t *material) {
    const eos_view *view = &point->view;
    const eos_detail_grid *grid = material          ? eos_detail_find_material(view, *material)
                                  : view->materials ? NULL
                                                    : &view->grid;
    if (!grid) {
        eos_point_refuse(point, EOS_FLAG_UNKNOWN_MATERIAL, out, flags);
        return;
    }
    const eos_detail_context c = eos_detail_context_of(view->block, grid, scope);
    const uint32_t found = eos_detail_eval(&c, view->outputs, in, out);
    if (flags)
        *flags = found;
}

#define DEFINE(name)                                                                               \
    static void name(const eos_point *point, const double *in, double *out, uint32_t *flags,       \
                     const int32_t *material) {                                                    \
        eval(point, eos_kernel_##name, in, out, flags, material);                                  \
    }
KERNELS(DEFINE)

/* Through the inline calls of C, which know the steps of every kind of plan. */
static void any(const eos_point *point, const double *in, double *out, uint32_t *flags,
                const int32_t *material) {
    const uint32_t found = material ? eos_view_eval_material(&point->view, *material, in, out)
                                    : eos_view_eval(&point->view, in, out);
    if (flags)
        *flags = found;
}

eos_point_function *eos_point_choose(const eos_view *view) {
#define TRY(name)                                                                                  \
    if (eos_detail_scope_fits(eos_kernel_##name, view->grid.rank, view->uses, view->uses_all))     \
        return name;
    KERNELS(TRY)
    return any;
}
