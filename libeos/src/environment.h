/* The floating-point environment in which the library computes: rounding to nearest, subnormal
 * numbers kept, and no traps. Results are then the same in every host, and holes or far-off points
 * cannot stop one that traps.
 *
 * Either macro, as a block's first statement, sets it until the block is left by any path. The
 * caller's modes and flags then come back as they were. */
#ifndef EOS_SRC_ENVIRONMENT_H
#define EOS_SRC_ENVIRONMENT_H

#include <fenv.h>
#include <stdint.h>

#define EOS_UNTIL_BLOCK_ENDS(leave) __attribute__((cleanup(leave), unused))

/* For code that calls other libraries. HDF5 depends on it: as they start, 1.14.3 raises exceptions
 * and version 2 crashes unless rounding is to nearest. */
#define EOS_OWN_ENVIRONMENT                                                                        \
    EOS_UNTIL_BLOCK_ENDS(fesetenv) const fenv_t callers_environment = eos_environment_enter()

static inline fenv_t eos_environment_enter(void) {
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    return callers;
}

/* For batch calls, where that would take longer than a lookup. On x86-64 it leaves the x87 unit
 * alone, so the block may use no long double and convert no text. */
#ifdef __x86_64__
#define EOS_OWN_ARITHMETIC                                                                         \
    EOS_UNTIL_BLOCK_ENDS(eos_arithmetic_leave) const uint32_t callers_mxcsr = eos_arithmetic_enter()

static inline uint32_t eos_mxcsr_get(void) {
    uint32_t word = 0;
    __asm__ volatile("stmxcsr %0" : "=m"(word) : : "memory");
    return word;
}

static inline void eos_mxcsr_set(uint32_t word) {
    __asm__ volatile("ldmxcsr %0" : : "m"(word) : "memory");
}

static inline uint32_t eos_arithmetic_enter(void) {
    const uint32_t flags = 0x3f, default_modes = 0x1f80, callers = eos_mxcsr_get();
    if ((callers & ~flags) != default_modes)
        eos_mxcsr_set((callers & flags) | default_modes);
    return callers;
}

static inline void eos_arithmetic_leave(const uint32_t *callers) {
    eos_mxcsr_set(*callers);
}
#else
#define EOS_OWN_ARITHMETIC EOS_OWN_ENVIRONMENT
#endif

#endif
