/* The lane type and its primitives for one point at a time, on the host or in a kernel.
 *
 * The mathematics under detail/ is written over eos_lane (a real), eos_lane_bits (its bits),
 * eos_lane_index (a cell, offset or set of flags) and eos_lane_mask (a comparison's outcome), with
 * the arithmetic, bitwise and comparison operators and the functions below. The library's SIMD
 * back ends supply the same names for compiler vectors. */
#ifndef EOS_DETAIL_LANE_H
#define EOS_DETAIL_LANE_H

#include "platform.h"

#ifndef __CUDACC_RTC__
#include <math.h>
#include <string.h>
#endif

#define EOS_LANES 1

typedef double eos_lane;
typedef uint64_t eos_lane_bits;
typedef uint32_t eos_lane_index;
typedef int eos_lane_mask;

EOS_INLINE eos_lane eos_lane_of(double value) {
    return value;
}

EOS_INLINE eos_lane_index eos_lane_index_of(uint32_t value) {
    return value;
}

/* HIP has no memcpy on a device until its runtime's header is included. */
#ifdef __GNUC__
#define EOS_DETAIL_COPY __builtin_memcpy
#else
#define EOS_DETAIL_COPY memcpy
#endif

EOS_INLINE eos_lane_bits eos_lane_to_bits(eos_lane x) {
#if EOS_DETAIL_ON_CUDA
    return (eos_lane_bits)__double_as_longlong(x);
#else
    eos_lane_bits bits;
    EOS_DETAIL_COPY(&bits, &x, sizeof bits);
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__ && defined(EOS_DETAIL_BITS_REGISTER)
    /* Hides where the bits came from: the compiler would assume that they are no NaN's. */
    __asm__("" : EOS_DETAIL_BITS_REGISTER(bits));
#endif
    return bits;
#endif
}

EOS_INLINE eos_lane eos_lane_from_bits(eos_lane_bits bits) {
#if EOS_DETAIL_ON_CUDA
    return __longlong_as_double((long long)bits);
#else
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__ && defined(EOS_DETAIL_BITS_REGISTER)
    __asm__("" : EOS_DETAIL_BITS_REGISTER(bits));
#endif
    eos_lane x;
    EOS_DETAIL_COPY(&x, &bits, sizeof x);
    return x;
#endif
}

/* Truncates a value in [0, 2^31). */
EOS_INLINE eos_lane_index eos_lane_to_index(eos_lane x) {
    return (eos_lane_index)(int32_t)x;
}

/* The difference of two indices may be negative. */
EOS_INLINE eos_lane eos_lane_from_index(eos_lane_index index) {
    return (eos_lane)(int32_t)index;
}

EOS_INLINE eos_lane_mask eos_lane_not(eos_lane_mask mask) {
    return !mask;
}

EOS_INLINE int eos_lane_any(eos_lane_mask mask) {
    return mask;
}

/* Whether it is set in some lanes, but in no more than half. */
EOS_INLINE int eos_lane_few(eos_lane_mask mask) {
    (void)mask;
    return 0;
}

EOS_INLINE eos_lane eos_lane_select(eos_lane_mask mask, eos_lane yes, eos_lane no) {
    return mask ? yes : no;
}

EOS_INLINE eos_lane_index eos_lane_select_index(eos_lane_mask mask, eos_lane_index yes,
                                                eos_lane_index no) {
    return mask ? yes : no;
}

EOS_INLINE eos_lane_bits eos_lane_select_bits(eos_lane_mask mask, eos_lane_bits yes,
                                              eos_lane_bits no) {
    return mask ? yes : no;
}

/* The value where the mask is set, and 0 elsewhere. */
EOS_INLINE eos_lane_index eos_lane_when(eos_lane_mask mask, uint32_t value) {
    return mask ? value : 0;
}

EOS_INLINE eos_lane_index eos_lane_times(eos_lane_index index, uint32_t factor) {
    return index * factor;
}

/* index >> bits. */
EOS_INLINE eos_lane_index eos_lane_shift(eos_lane_index index, eos_lane_index bits) {
    return index >> bits;
}

/* The upper word of bits, shifted further. A GPU has that word in a register of its own. */
EOS_INLINE eos_lane_index eos_lane_top(eos_lane_bits bits, eos_lane_index shift) {
#if EOS_DETAIL_ON_GPU
    return (eos_lane_index)(bits >> 32) >> shift;
#else
    return (eos_lane_index)(bits >> (shift + 32));
#endif
}

/* Both give b when the two are equal or unordered. */
EOS_INLINE eos_lane eos_lane_min(eos_lane a, eos_lane b) {
#if EOS_DETAIL_ON_CUDA
    /* Left to itself, the compiler makes this an fmin, which takes twice the instructions. */
    asm("{.reg .pred p; setp.lt.f64 p, %0, %1; selp.f64 %0, %0, %1, p;}" : "+d"(a) : "d"(b));
    return a;
#else
    return a < b ? a : b;
#endif
}

EOS_INLINE eos_lane eos_lane_max(eos_lane a, eos_lane b) {
#if EOS_DETAIL_ON_CUDA
    asm("{.reg .pred p; setp.gt.f64 p, %0, %1; selp.f64 %0, %0, %1, p;}" : "+d"(a) : "d"(b));
    return a;
#else
    return a > b ? a : b;
#endif
}

/* Whether every lane lies from low to high. A NaN does not, and raises no exception. */
EOS_INLINE int eos_lane_all_within(eos_lane x, double low, double high) {
#if EOS_DETAIL_ON_CUDA
    return (x >= low) & (x <= high);
#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
    return (eos_lane_to_bits(x) << 1) <= 0xffe0000000000000U && x >= low && x <= high;
#elif defined(__GNUC__) && !defined(__CUDACC__)
    return __builtin_isgreaterequal(x, low) && __builtin_islessequal(x, high);
#else
    return x == x && x >= low && x <= high;
#endif
}

/* Quiet or signalling, and whatever the compiler has been told about NaN. */
EOS_INLINE eos_lane_mask eos_lane_is_nan(eos_lane x) {
#if EOS_DETAIL_ON_CUDA
    return isnan(x);
#else
    return (eos_lane_to_bits(x) << 1) > 0xffe0000000000000U;
#endif
}

/* a * b, rounded, even where the user's compiler would fuse it with the sum that follows. */
EOS_INLINE eos_lane eos_lane_product(eos_lane a, eos_lane b) {
#if EOS_DETAIL_ON_CUDA
    return __dmul_rn(a, b);
#elif EOS_DETAIL_ON_GPU && defined(__NVPTX__)
    /* The assembler fuses any product whose rounding is not named. */
    __asm__("mul.rn.f64 %0, %0, %1;" : "+d"(a) : "d"(b));
    return a;
#elif defined(EOS_DETAIL_REAL_REGISTER)
    eos_lane product = a * b;
    __asm__("" : EOS_DETAIL_REAL_REGISTER(product));
    return product;
#else
#ifdef __clang__
#pragma clang fp contract(off)
#endif
    return a * b;
#endif
}

EOS_INLINE eos_lane eos_lane_fma(eos_lane a, eos_lane b, eos_lane c) {
#if defined(__GNUC__) && defined(__x86_64__) && !defined(__FMA__) && !defined(__CUDACC__) &&       \
    !defined(__HIP__) && !EOS_DETAIL_ON_GPU
    /* Code built for plain x86-64 would call the C library for each one. */
    if (__builtin_expect(__builtin_cpu_supports("fma") != 0, 1)) {
        __asm__ volatile("vfmadd213sd {%2, %1, %0|%0, %1, %2}" : "+x"(a) : "x"(b), "x"(c));
        return a;
    }
#endif
    return fma(a, b, c);
}

EOS_INLINE eos_lane eos_lane_sqrt(eos_lane x) {
    return sqrt(x);
}

/* The k-th lane's worth of an array of points. */
EOS_INLINE eos_lane eos_lane_read(const double *points, size_t k) {
    /* NOLINTNEXTLINE(clang-analyzer-core.*): a direction beyond the rank is never read */
    return points[k];
}

/* base[first + index * scale]. The parts come separately because SIMD code addresses memory with
 * them as they are, while a GPU does best to add them in 32 bits. */
EOS_INLINE eos_lane eos_lane_load(const double *base, uint32_t first, eos_lane_index index,
                                  uint32_t scale) {
    const uint32_t at = first + index * scale;
    return base[at];
}

EOS_INLINE eos_lane eos_lane_load_float(const float *base, uint32_t first, eos_lane_index index) {
    return (eos_lane)base[first + index];
}

EOS_INLINE eos_lane_bits eos_lane_load_bits(const uint64_t *base, eos_lane_index index) {
    return base[index];
}

EOS_INLINE eos_lane_index eos_lane_load_index(const uint32_t *base, eos_lane_index index) {
    return base[index];
}

/* Two neighbours. Under CUDA they must be aligned to 16 bytes. */
EOS_INLINE void eos_lane_load_pair(const double *base, uint32_t first, eos_lane_index index,
                                   uint32_t scale, eos_lane *lower, eos_lane *upper) {
    const uint32_t at = first + index * scale;
    base += at;
#if EOS_DETAIL_ON_CUDA
    const double2 pair = *(const double2 *)base;
    *lower = pair.x;
    *upper = pair.y;
#else
    *lower = base[0];
    *upper = base[1];
#endif
}

#endif
