/* A user's code, which test_inline.py compiles with the options under test. */
#ifdef UNFORCED
#define EOS_INLINE static inline
#endif
#include <eos/inline.h>
#include <eos/state.h>

#define OPTIONAL (EOS_USES_LOG | EOS_USES_HOLES | EOS_USES_EXTRAPOLATE)

/* The driver's questions have rank 2 and two outputs. */
#define SHAPED(name, uses)                                                                         \
    EOS_OUTLINE uint32_t name(const eos_view *view, const double *in, double *out) {               \
        const eos_shape shape = {2, 2, uses};                                                      \
        return eos_view_eval_as(view, shape, in, out);                                             \
    }

/* The first two know of no holes, and so give the compiler the most to assume. */
SHAPED(plain, 0)
SHAPED(plain_inverse, EOS_USES_INVERSE)
SHAPED(linear, OPTIONAL | EOS_USES_DERIVATIVES)
SHAPED(linear_inverse, OPTIONAL | EOS_USES_DERIVATIVES | EOS_USES_INVERSE)
SHAPED(cubic, OPTIONAL | EOS_USES_CUBIC)
SHAPED(cubic_inverse, OPTIONAL | EOS_USES_CUBIC | EOS_USES_INVERSE)

uint32_t lookup(const eos_view *view, const double *in, double *out) {
    const uint32_t uses = eos_view_shape(view).uses;
    const int inverse = (uses & EOS_USES_INVERSE) != 0;
    if (uses & EOS_USES_CUBIC)
        return inverse ? cubic_inverse(view, in, out) : cubic(view, in, out);
    if (uses & ~EOS_USES_INVERSE)
        return inverse ? linear_inverse(view, in, out) : linear(view, in, out);
    return inverse ? plain_inverse(view, in, out) : plain(view, in, out);
}

#ifdef STATES
eos_state state(const eos_model_view *view, double rho, double e) {
    return eos_state_from_rho_e(view, rho, e);
}
#endif
