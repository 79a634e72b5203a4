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

/* The pairs of every second lane, from this one on. */
EOS_INLINE __m512d load_four_pairs(const double *base, eos_lane_index index, int lane) {
    const __m256d low = _mm256_loadu2_m128d(base + index[lane + 2], base + index[lane]);
    const __m256d high = _mm256_loadu2_m128d(base + index[lane + 6], base + index[lane + 4]);
    return _mm512_insertf64x4(_mm512_castpd256_pd512(low), high, 1);
}

EOS_INLINE void eos_lane_load_pair(const double *base, eos_lane_index index, eos_lane *first,
                                   eos_lane *second) {
    const __m512d even = load_four_pairs(base, index, 0), odd = load_four_pairs(base, index, 1);
    *first = _mm512_unpacklo_pd(even, odd);
    *second = _mm512_unpackhi_pd(even, odd);
}

#include "kernel.h"

const eos_cpu_isa eos_cpu_avx512 = {"avx512", EOS_LANES, kernel};
