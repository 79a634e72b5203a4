/* Baseline x86-64 has no fused multiply-add, so there fma() is a call into libm. A function marked
 * EOS_FUSED is compiled, with all that it calls, to use the instruction instead; call it only if
 * eos_fused_available(). The results are the same either way. */
#ifndef EOS_SRC_FUSED_H
#define EOS_SRC_FUSED_H

#include <stdbool.h>

#if defined(__x86_64__) && !defined(__FMA__)
#define EOS_FUSED __attribute__((target("fma"), flatten))

static inline bool eos_fused_available(void) {
    return __builtin_cpu_supports("fma");
}
#else
#define EOS_FUSED __attribute__((flatten))

static inline bool eos_fused_available(void) {
    return true;
}
#endif

#endif
