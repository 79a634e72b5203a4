/* The C side of eos_eval_point. Fortran cannot inline <eos/inline.h>, so the code that suits a
 * plan's shape is chosen once, when the plan is made. */
#ifndef EOS_FORTRAN_POINT_H
#define EOS_FORTRAN_POINT_H

#include <eos/inline.h>

typedef struct eos_point eos_point;

/* flags and material are NULL when Fortran leaves them out. */
typedef void eos_point_function(const eos_point *point, const double *in, double *out,
                                uint32_t *flags, const int32_t *material);

struct eos_point {
    eos_point_function *eval;
    const eos_plan *plan;
    eos_view view;
};

eos_status eos_point_create(eos_point **point, const eos_plan *plan);
void eos_point_destroy(eos_point *point);
eos_point_function eos_point_eval;

/* On x86-64, only for a processor with AVX2 and FMA. */
eos_point_function *eos_point_choose(const eos_view *view);

static inline void eos_point_refuse(const eos_point *point, uint32_t reason, double *out,
                                    uint32_t *flags) {
    eos_detail_refuse(reason, point->view.outputs, out);
    if (flags)
        *flags = reason;
}

#endif
