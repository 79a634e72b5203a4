/* Small functions over lanes, and a logarithm and an exponential that give the same bits on every
 * back end. Both are within 3 units in the last place. */
#ifndef EOS_DETAIL_ELEMENTARY_H
#define EOS_DETAIL_ELEMENTARY_H

#include "lane_scalar.h"

#define EOS_DETAIL_SIGN 0x8000000000000000U
#define EOS_DETAIL_INFINITY 0x7ff0000000000000U
#define EOS_DETAIL_NAN 0x7ff8000000000000U
#define EOS_DETAIL_TINY 0x1p-1022
#define EOS_DETAIL_HUGE 0x1.fffffffffffffp1023
#define EOS_DETAIL_BELOW_ONE 0x1.fffffffffffffp-1
#define EOS_DETAIL_LN2_HIGH 0x1.62e42fefa39efp-1
#define EOS_DETAIL_LN2_LOW 0x1.abc9e3b39803fp-56

EOS_INLINE eos_lane eos_detail_abs(eos_lane x) {
    return eos_lane_from_bits(eos_lane_to_bits(x) & ~EOS_DETAIL_SIGN);
}

EOS_INLINE eos_lane eos_detail_clamp(eos_lane x, double low, double high) {
    return eos_lane_min(eos_lane_max(x, eos_lane_of(low)), eos_lane_of(high));
}

/* NaN where the mask is set. Chosen among bits, which -ffast-math cannot reason away. */
EOS_INLINE eos_lane eos_detail_nan_where(eos_lane_mask mask, eos_lane x) {
    const eos_lane_bits bits = eos_lane_to_bits(x);
    return eos_lane_from_bits(eos_lane_select_bits(mask, (bits & 0) | EOS_DETAIL_NAN, bits));
}

EOS_INLINE eos_lane_index eos_detail_min_index(eos_lane_index a, uint32_t b) {
    return eos_lane_select_index(a < eos_lane_index_of(b), a, eos_lane_index_of(b));
}

/* a / b without a trap: 0 / 0 is 0, and anything else over 0 is infinite. */
EOS_INLINE eos_lane eos_detail_ratio(eos_lane a, eos_lane b) {
    const eos_lane_mask flat = b == 0.0;
    const eos_lane quotient = a / eos_lane_select(flat, eos_lane_of(1), b);
    const eos_lane_bits bits = eos_lane_to_bits(quotient);
    const eos_lane_mask steep = flat & (a != 0.0) & eos_lane_not(eos_lane_is_nan(a));
    return eos_lane_from_bits(
        eos_lane_select_bits(steep, (bits & EOS_DETAIL_SIGN) | EOS_DETAIL_INFINITY, bits));
}

EOS_INLINE eos_lane eos_detail_horner(eos_lane sum, eos_lane x, double coefficient) {
    return eos_lane_fma(sum, x, eos_lane_of(coefficient));
}

/* log(x / base) + octaves * log(2), for normal positive numbers. The quotient is never formed, so
 * the result is exactly 0 at x = base and keeps its precision next to it. Powers of two bring x to
 * within a factor of 1.51 of base; what is left is 2 atanh((x - base) / (x + base)). */
EOS_INLINE eos_lane eos_detail_log_ratio(eos_lane x, eos_lane base, eos_lane_index octaves) {
    const eos_lane_bits bits = eos_lane_to_bits(x);
    const eos_lane_bits biased = (bits - eos_lane_to_bits(base) + 0x8008000000000000U) >> 52;
    const eos_lane reduced = eos_lane_from_bits(bits - (biased << 52) + EOS_DETAIL_SIGN);
    const eos_lane k = eos_lane_from_index((eos_lane_index)biased + octaves - 2048);

    const eos_lane s = (reduced - base) / (reduced + base);
    const eos_lane z = s * s;
    eos_lane sum = eos_lane_of(2.0 / 21);
    EOS_UNROLL
    for (int power = 19; power >= 3; power -= 2)
        sum = eos_detail_horner(sum, z, 2.0 / power);
    const eos_lane tail = eos_lane_fma(s * z, sum, k * EOS_DETAIL_LN2_LOW);
    return eos_lane_fma(k, eos_lane_of(EOS_DETAIL_LN2_HIGH), eos_lane_fma(s, eos_lane_of(2), tail));
}

/* For x > 0. */
EOS_INLINE eos_lane eos_detail_log(eos_lane x) {
    const eos_lane_mask subnormal = x < EOS_DETAIL_TINY;
    const eos_lane scale = eos_lane_select(subnormal, eos_lane_of(0x1p54), eos_lane_of(1));
    return eos_detail_log_ratio(x * scale, eos_lane_of(1), 0 - eos_lane_when(subnormal, 54));
}

/* For any x but NaN. The power of two is applied in halves, so that it can over- or underflow. */
EOS_INLINE eos_lane eos_detail_exp(eos_lane x) {
    x = eos_detail_clamp(x, -746, 710);
    const eos_lane_index biased =
        eos_lane_to_index(eos_detail_horner(x, eos_lane_of(0x1.71547652b82fep0), 2046.5));
    const eos_lane k = eos_lane_from_index(biased - 2046);
    const eos_lane r = eos_lane_fma(k, eos_lane_of(-EOS_DETAIL_LN2_LOW),
                                    eos_lane_fma(k, eos_lane_of(-EOS_DETAIL_LN2_HIGH), x));

    double factorial = 6227020800.0;
    eos_lane sum = eos_lane_of(1 / factorial);
    EOS_UNROLL
    for (int power = 13; power >= 1; power--) {
        factorial /= power;
        sum = eos_detail_horner(sum, r, 1 / factorial);
    }
    const eos_lane_index half = biased >> 1;
    sum = eos_lane_product(sum, eos_lane_from_bits((eos_lane_bits)half << 52));
    return eos_lane_product(sum, eos_lane_from_bits((eos_lane_bits)(biased - half) << 52));
}

#endif
