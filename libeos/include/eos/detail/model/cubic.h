/* The cubic method along one axis: Hermite's cubic through the values and slopes at a cell's ends.
 *
 * F. N. Fritsch and R. E. Carlson, SIAM J. Numer. Anal. 17, 238 (1980). The slopes are limited when
 * the plan is made (src/plan/slopes.c), so that a cell stays within its corners, and is monotone
 * along an axis if all of its edges along that axis agree. Elsewhere it may turn. */
#ifndef EOS_DETAIL_MODEL_CUBIC_H
#define EOS_DETAIL_MODEL_CUBIC_H

#include "../grid/locate.h"

/* start + t (c1 + t (c2 + t c3)), continued below t = 0 by its tangent. */
typedef struct eos_detail_cubic {
    eos_lane start, c1, c2, c3;
} eos_detail_cubic;

EOS_INLINE eos_detail_cubic eos_detail_hermite(const eos_detail_coordinate *at, eos_lane start,
                                               eos_lane end, eos_lane start_slope,
                                               eos_lane end_slope) {
    const eos_lane rise = end - start;
    const eos_lane c1 = eos_lane_product(start_slope, at->factor[0]);
    const eos_lane c3 = eos_lane_fma(end_slope, at->factor[1], c1 - rise) - rise;
    const eos_detail_cubic cubic = {start, c1, (rise - c1) - c3, c3};
    return cubic;
}

/* The cubic's value less its start, over t. */
EOS_INLINE eos_lane eos_detail_cubic_chord(const eos_detail_cubic *cubic, eos_lane t) {
    t = eos_lane_max(t, eos_lane_of(0));
    return eos_lane_fma(eos_lane_fma(cubic->c3, t, cubic->c2), t, cubic->c1);
}

EOS_INLINE eos_lane eos_detail_cubic_slope(const eos_detail_cubic *cubic, eos_lane t) {
    t = eos_lane_max(t, eos_lane_of(0));
    /* Where t is known to be 1, the compiler is left with a sum. */
    const eos_lane thrice = eos_lane_product(cubic->c3, eos_lane_of(3));
    return eos_lane_fma(eos_lane_fma(thrice, t, cubic->c2 * 2.0), t, cubic->c1);
}

/* The weights at which a cubic turns, in order; one that is not in (0, 1) means no turn. */
EOS_INLINE void eos_detail_turns(const eos_detail_cubic *cubic, eos_lane end, eos_lane *first,
                                 eos_lane *second) {
    /* End slopes from 0 to 3 times the rise mean no turn (Fritsch and Carlson). The margin keeps
     * rounding from making one where the slope is meant to be exactly 0. */
    const eos_lane one = eos_lane_of(1), rise = end - cubic->start;
    const eos_lane sign = eos_lane_select(rise < 0.0, -one, one);
    const eos_lane start_slope = cubic->c1 * sign;
    const eos_lane end_slope = eos_detail_cubic_slope(cubic, one) * sign;
    const eos_lane margin = eos_lane_product(eos_detail_abs(cubic->start) + eos_detail_abs(end),
                                             eos_lane_of(16 * EOS_DETAIL_EPSILON));
    const eos_lane gentler = eos_lane_min(start_slope, end_slope),
                   steeper = eos_lane_max(start_slope, end_slope);
    const eos_lane steepest = eos_lane_fma(rise, sign * 3.0, margin);
    const eos_lane_mask steady = (gentler >= -margin) & (steeper <= steepest);

    /* The roots of a t^2 + 2 b t + k, scaled so that no square over- or underflows. */
    const eos_lane size = eos_detail_abs(cubic->c1) + eos_detail_abs(cubic->c2) +
                          eos_detail_abs(cubic->c3) + EOS_DETAIL_TINY;
    const eos_lane a = cubic->c3 / size * 3.0, b = cubic->c2 / size, k = cubic->c1 / size;
    const eos_lane discriminant = eos_lane_fma(b, b, -(a * k));
    const eos_lane root = eos_lane_sqrt(eos_lane_max(discriminant, eos_lane_of(0)));
    const eos_lane q = -(b + eos_lane_select(b < 0.0, -root, root));
    const eos_lane_mask turns = eos_lane_not(steady) & (discriminant > 0.0);
    const eos_lane_mask has_far = turns & (eos_detail_abs(q) < eos_detail_abs(a));
    const eos_lane_mask has_near = turns & (eos_detail_abs(k) < eos_detail_abs(q));
    const eos_lane t1 = eos_lane_select(has_far, q, one) / eos_lane_select(has_far, a, one);
    const eos_lane t2 = eos_lane_select(has_near, k, one) / eos_lane_select(has_near, q, one);
    *first = eos_lane_min(t1, t2);
    *second = eos_lane_max(t1, t2);
}

/* Newton's method needs about five; one that starts beside a level end needs up to sixty. */
#define EOS_DETAIL_MOST_ITERATIONS 128

/* Newton's method on a monotone piece of a cubic, kept inside a bracket. Each lane stops by its own
 * test, so that its result does not depend on its neighbours. */
EOS_INLINE eos_lane eos_detail_solve_cubic(const eos_detail_context *c,
                                           const eos_detail_cubic *cubic, eos_lane target,
                                           eos_lane from, eos_lane to) {
    const eos_lane rise = target - cubic->start;
    const eos_lane before = eos_lane_fma(eos_detail_cubic_chord(cubic, from), from, -rise);
    const eos_lane after = eos_lane_fma(eos_detail_cubic_chord(cubic, to), to, -rise);
    const eos_lane_mask rising = after > before;
    const eos_lane secant = eos_detail_clamp(eos_detail_ratio(before, before - after), 0, 1);
    eos_lane t = eos_lane_min(eos_lane_fma(secant, to - from, from), to);
    eos_lane_mask active = from < to;
    EOS_KEEP_LOOP
    for (int i = 0; i < EOS_DETAIL_MOST_ITERATIONS && eos_lane_any(active); i++) {
        eos_detail_keep_in_memory(c, cubic);
        const eos_lane miss = eos_lane_fma(eos_detail_cubic_chord(cubic, t), t, -rise);
        const eos_lane_mask past = (miss > 0.0) == rising;
        from = eos_lane_select(past, from, t);
        to = eos_lane_select(past, t, to);
        const eos_lane newton = t - eos_detail_ratio(miss, eos_detail_cubic_slope(cubic, t));
        const eos_lane middle = (from + to) * 0.5;
        active &= (eos_detail_abs(miss) > eos_detail_abs(rise) * EOS_DETAIL_EPSILON) &
                  (newton != t) & (middle > from) & (middle < to);
        t = eos_lane_select(active,
                            eos_lane_select((newton > from) & (newton < to), newton, middle), t);
    }
    return t;
}

#endif
