/* One function for each common shape of question, and one for all the others. */
#include "point.h"

/* Rank and uses, from the narrowest to the widest. */
#define SHAPES(X)                                                                                  \
    X(forward_2, 2, 0)                                                                             \
    X(forward_log_2, 2, EOS_USES_LOG)                                                              \
    X(forward_log_3, 3, EOS_USES_LOG)                                                              \
    X(inverse_2, 2, EOS_USES_INVERSE)                                                              \
    X(inverse_log_2, 2, EOS_USES_INVERSE | EOS_USES_LOG | EOS_USES_DERIVATIVES)                    \
    X(inverse_log_3, 3, EOS_USES_INVERSE | EOS_USES_LOG)

/* A rank of 0 stands for any shape. */
EOS_INLINE void eval(const eos_point *point, uint32_t rank, uint32_t uses, const double *in,
                     double *out, uint32_t *flags, const int32_t *material) {
    const eos_view *view = &point->view;
    const eos_detail_grid *grid = material          ? eos_detail_find_material(view, *material)
                                  : view->materials ? NULL
                                                    : &view->grid;
    if (!grid) {
        eos_point_refuse(point, EOS_FLAG_UNKNOWN_MATERIAL, out, flags);
        return;
    }
    const eos_shape shape = {rank, view->outputs, uses};
    const uint32_t found = rank ? eos_detail_eval_as(view, grid, shape, in, out)
                                : eos_detail_eval_any(view->block, grid, view->outputs, in, out);
    if (flags)
        *flags = found;
}

#define DEFINE(name, rank, uses)                                                                   \
    static void name(const eos_point *point, const double *in, double *out, uint32_t *flags,       \
                     const int32_t *material) {                                                    \
        eval(point, rank, uses, in, out, flags, material);                                         \
    }
SHAPES(DEFINE)
DEFINE(any, 0, 0)

eos_point_function *eos_point_choose(const eos_view *view) {
#define TRY(name, rank, uses)                                                                      \
    if (eos_view_fits(view, (eos_shape){rank, view->outputs, uses}))                               \
        return name;
    SHAPES(TRY)
    return any;
}
