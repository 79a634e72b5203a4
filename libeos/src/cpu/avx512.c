/* Eight lanes with AVX-512 (F, DQ and VL). */
#define EOS_LANES 8
#include "lane_vector.h"

#include <immintrin.h>

EOS_INLINE eos_lane eos_lane_select(eos_lane_mask mask, eos_lane yes, eos_lane no) {
    return (eos_lane)((mask & (eos_lane_mask)yes) | (~mask & (eos_lane_mask)no));
}

EOS_INLINE int eos_lane_any(eos_lane_mask mask) {
    return _mm512_movepi64_mask((__m512i)mask) != 0;
}

EOS_INLINE eos_lane_index eos_lane_to_index(eos_lane x) {
    return (eos_lane_index)_mm512_cvttpd_epi64(x);
}

EOS_INLINE eos_lane_index eos_lane_times(eos_lane_index index, uint32_t factor) {
    return (eos_lane_index)_mm512_mul_epu32((__m512i)index, _mm512_set1_epi32((int)factor));
}

EOS_INLINE eos_lane eos_lane_min(eos_lane a, eos_lane b) {
    return _mm512_min_pd(a, b);
}

EOS_INLINE eos_lane eos_lane_max(eos_lane a, eos_lane b) {
    return _mm512_max_pd(a, b);
}

EOS_INLINE eos_lane eos_lane_fma(eos_lane a, eos_lane b, eos_lane c) {
    return _mm512_fmadd_pd(a, b, c);
}

EOS_INLINE eos_lane eos_lane_sqrt(eos_lane x) {
    return _mm512_sqrt_pd(x);
}

EOS_INLINE eos_lane_bits eos_lane_load_bits(const uint64_t *base, eos_lane_index index) {
    return (eos_lane_bits)_mm512_i64gather_epi64((__m512i)index, base, 8);
}

EOS_INLINE eos_lane_index eos_lane_load_index(const uint32_t *base, eos_lane_index index) {
    return (eos_lane_index)_mm512_cvtepu32_epi64(_mm512_i64gather_epi32((__m512i)index, base, 4));
}

/* The pairs of every second lane. */
EOS_INLINE __m512d load_four_pairs(const double *base, eos_lane_index index, uint32_t scale,
                                   int lane) {
    const __m256d low = _mm256_loadu2_m128d(EOS_AT(lane + 2), EOS_AT(lane));
    const __m256d high = _mm256_loadu2_m128d(EOS_AT(lane + 6), EOS_AT(lane + 4));
    return _mm512_insertf64x4(_mm512_castpd256_pd512(low), high, 1);
}

EOS_INLINE void eos_lane_load_pair(const double *base, uint32_t first, eos_lane_index index,
                                   uint32_t scale, eos_lane *lower, eos_lane *upper) {
    base += first;
    EOS_PIN(base);
    const __m512d even = load_four_pairs(base, index, scale, 0),
                  odd = load_four_pairs(base, index, scale, 1);
    *lower = _mm512_unpacklo_pd(even, odd);
    *upper = _mm512_unpackhi_pd(even, odd);
}

#include "kernel.h"

const eos_cpu_isa eos_cpu_avx512 = {"avx512", EOS_LANES, kernel};
