/* Up to 19 digits are multiplied by a 128-bit power of ten, in integers. That settles the rounding
 * unless the product lies within its own error of halfway between two doubles; those few numbers,
 * and the subnormal ones, go to strtod. The idea is that of D. Lemire, "Number parsing at a
 * gigabyte per second" (2021), here with each power made from two short tables. */
#include "text/number.h"

#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 uint128;

enum { MAX_DIGITS = 19, STEP = 27, LEAST_POWER = -13 * STEP, GREATEST_POWER = 308 };

/* 5^(LEAST_POWER + STEP * i): its leading 128 bits, and the floor of its base-2 logarithm. */
static const struct {
    uint64_t high, low;
    int exponent;
} coarse_powers[] = {
    {0x8049A4AC0C5811AE, 0x205B896D777D6278, -815}, {0xCF42894A5DCE35EA, 0x52064CAC828675B9, -753},
    {0xA76C582338ED2621, 0xAF2AF2B80AF6F24E, -690}, {0x873E4F75E2224E68, 0x5A7744A6E804A291, -627},
    {0xDA7F5BF590966848, 0xAF39A475506A899E, -565}, {0xB080392CC4349DEC, 0xBD8D794D96AACFB3, -502},
    {0x8E938662882AF53E, 0x547EB47B7282EE9C, -439}, {0xE65829B3046B0AFA, 0x0CB4A5A3112A5112, -377},
    {0xBA121A4650E4DDEB, 0x92F34D62616CE413, -314}, {0x964E858C91BA2655, 0x3A6A07F8D510F86F, -251},
    {0xF2D56790AB41C2A2, 0xFAE27299423FB9C3, -189}, {0xC428D05AA4751E4C, 0xAA97E14C3C26B886, -126},
    {0x9E74D1B791E07E48, 0x775EA264CF55347D, -63},  {0x8000000000000000, 0x0000000000000000, 0},
    {0xCECB8F27F4200F3A, 0x0000000000000000, 62},   {0xA70C3C40A64E6C51, 0x999090B65F67D924, 125},
    {0x86F0AC99B4E8DAFD, 0x69A028BB3DED71A3, 188},  {0xDA01EE641A708DE9, 0xE80E6F4820CC9495, 250},
    {0xB01AE745B101E9E4, 0x5EC05DCFF72E7F8F, 313},  {0x8E41ADE9FBEBC27D, 0x14588F13BE847307, 376},
    {0xE5D3EF282A242E81, 0x8F1668C8A86DA5FA, 438},  {0xB9A74A0637CE2EE1, 0x6D953E2BD7173692, 501},
    {0x95F83D0A1FB69CD9, 0x4ABDAF101564F98E, 564},  {0xF24A01A73CF2DCCF, 0xBC633B39673C8CEC, 626},
    {0xC3B8358109E84F07, 0x0A862F80EC4700C8, 689},
};

/* 5^i */
static const uint64_t fine_powers[STEP] = {1U,
                                           5U,
                                           25U,
                                           125U,
                                           625U,
                                           3125U,
                                           15625U,
                                           78125U,
                                           390625U,
                                           1953125U,
                                           9765625U,
                                           48828125U,
                                           244140625U,
                                           1220703125U,
                                           6103515625U,
                                           30517578125U,
                                           152587890625U,
                                           762939453125U,
                                           3814697265625U,
                                           19073486328125U,
                                           95367431640625U,
                                           476837158203125U,
                                           2384185791015625U,
                                           11920928955078125U,
                                           59604644775390625U,
                                           298023223876953125U,
                                           1490116119384765625U};

/* The bits of digits * 10^power, if they are certain. `cut` says that more digits followed. */
static inline bool multiply(uint64_t digits, int64_t power, bool cut, uint64_t *bits) {
    if (power < LEAST_POWER || power > GREATEST_POWER)
        return false;
    const unsigned index = (unsigned)(power - LEAST_POWER) / STEP;
    const uint64_t fine = fine_powers[(unsigned)(power - LEAST_POWER) % STEP];
    const int digits_shift = __builtin_clzll(digits), fine_shift = __builtin_clzll(fine);
    const uint128 exact = (uint128)(digits << digits_shift) * (fine << fine_shift);
    const uint64_t high = (uint64_t)(exact >> 64), low = (uint64_t)exact;
    /* At least 2^125, and short of the truth by less than 5. */
    uint128 product = (uint128)high * coarse_powers[index].high +
                      (((uint128)high * coarse_powers[index].low) >> 64) +
                      (((uint128)low * coarse_powers[index].high) >> 64);
    const int shift = __builtin_clzll((uint64_t)(product >> 64));
    product <<= shift;

    const uint64_t top = (uint64_t)(product >> 64);
    const uint64_t dropped = (uint64_t)(product >> 11); /* the 64 bits after the leading 53 */
    const uint64_t doubt = cut ? (uint64_t)1 << 58 : 1; /* a 20th digit weighs under 2^-59.7 */
    if (((uint64_t)1 << 63) - dropped <= doubt)
        return false;
    const int64_t biased =
        1023 + 128 + power + coarse_powers[index].exponent - digits_shift - fine_shift - shift;
    if (biased < 1 || biased > 2045)
        return false;
    /* The leading bit, and any carry from rounding, add to the exponent. */
    *bits = ((uint64_t)(biased - 1) << 52) + (top >> 11) + (dropped >> 63);
    return true;
}

/* Up to 15 digits and 10^22 are exact as doubles, so one operation rounds correctly, unless the
 * host has changed the rounding mode. */
static inline bool multiply_short(uint64_t digits, int64_t power, uint64_t *bits) {
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    static const volatile double tiny = 0x1p-60;
    if (FLT_EVAL_METHOD != 0 || power < -22 || power > 22 || 1 + tiny != 1 - tiny)
        return false;
    const double exact = (double)(int64_t)digits;
    const double value = power < 0 ? exact / tens[-power] : exact * tens[power];
    memcpy(bits, &value, sizeof value);
    return true;
}

/* Text with no decimal mark reads the same in every locale. */
static double convert_with_libc(char *digits, size_t count, size_t size, int64_t power) {
    (void)snprintf(digits + count, size - count, "e%lld", (long long)power);
    const int saved_errno = errno;
    fenv_t environment;
    feholdexcept(&environment);
    fesetround(FE_TONEAREST);
    const double value = strtod(digits, NULL);
    fesetenv(&environment);
    errno = saved_errno;
    return value;
}

__attribute__((noinline)) static uint64_t convert_any_length(eos_span whole, eos_span fraction,
                                                             int64_t power) {
    /* No halfway point has more than 768 digits, so later ones only count as zero or not. */
    enum { KEPT = 770 };
    char digits[KEPT + 32];
    size_t count = 0;
    uint64_t leading = 0;
    const eos_span parts[] = {whole, fraction};
    for (size_t part = 0; part < 2; part++) {
        for (const char *at = parts[part].begin; at < parts[part].end; at++) {
            if (count < MAX_DIGITS)
                leading = 10 * leading + (uint64_t)(*at - '0');
            if (count == KEPT) {
                power++;
                if (*at != '0')
                    digits[KEPT - 1] = '1';
            } else if (count || *at != '0') {
                digits[count++] = *at;
            }
        }
    }
    uint64_t bits = 0;
    const size_t cut = count > MAX_DIGITS ? count - MAX_DIGITS : 0;
    if (leading && !multiply(leading, power + (int64_t)cut, cut > 0, &bits)) {
        const double value = convert_with_libc(digits, count, sizeof digits, power);
        memcpy(&bits, &value, sizeof bits);
    }
    return bits;
}

static inline const char *read_digits(const char *at, const char *end, uint64_t *digits) {
    for (; at < end && eos_char_is_digit(*at); at++)
        *digits = 10 * *digits + (uint64_t)(*at - '0');
    return at;
}

/* As read_digits, up to eight at a time: a loop over a varying number of them is mispredicted. */
static inline const char *read_many_digits(const char *at, const char *end, uint64_t *digits) {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    while (end - at >= 8) {
        uint64_t lanes;
        memcpy(&lanes, at, 8);
        lanes ^= 0x3030303030303030;
        const uint64_t others = (lanes | (lanes + 0x7676767676767676)) & 0x8080808080808080;
        const int count = others ? __builtin_ctzll(others) / 8 : 8;
        lanes = lanes << (32 - 4 * count) << (32 - 4 * count);
        lanes = (lanes * 10 + (lanes >> 8)) & 0x00FF00FF00FF00FF;
        lanes = (lanes * 100 + (lanes >> 16)) & 0x0000FFFF0000FFFF;
        *digits =
            *digits * (fine_powers[count] << count) + (uint32_t)(lanes * 10000 + (lanes >> 32));
        if (others)
            return at + count;
        at += 8;
    }
#endif
    return read_digits(at, end, digits);
}

static inline const char *read_exponent(const char *at, const char *end, bool has_point,
                                        int64_t *exponent) {
    if (end - at < 2)
        return at;
    const int letter = *at | 0x20;
    /* Branches that are predicted let the next number start before this one is done. */
    if (letter == 'e' && end - at >= 5 && (at[1] == '+' || at[1] == '-') &&
        eos_char_is_digit(at[2]) && eos_char_is_digit(at[3]) && !eos_char_is_digit(at[4])) {
        const int size = 10 * (at[2] - '0') + at[3] - '0';
        *exponent = at[1] == '-' ? -size : size;
        return at + 4;
    }
    const bool has_letter = letter == 'e' || letter == 'd' || letter == 'q';
    if (!has_letter && *at != '+' && *at != '-')
        return at;
    const char *sign = at + has_letter;
    const char *first = sign + (*sign == '+' || *sign == '-');
    const char *last = first;
    int64_t size = 0;
    for (; last < end && eos_char_is_digit(*last); last++)
        if (size < 1000000000000)
            size = 10 * size + (*last - '0');
    if (has_letter ? last == first : !has_point || last - first != 3)
        return at;
    *exponent = *sign == '-' ? -size : size;
    return last;
}

__attribute__((noinline)) static const char *read_word(const char *at, const char *end,
                                                       bool negative, double *value) {
    /* Of two words that start alike, the longer is first. */
    static const char *const words[] = {"infinity", "inf", "nan(ind)", "nan(snan)", "nan()", "nan",
                                        "na",       "n/a", "#n/a",     "undefined", "null"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        const eos_span word = eos_span_cut((eos_span){at, end}, 0, strlen(words[i]));
        if (eos_span_equals_folded(word, words[i])) {
            const double infinite = negative ? -HUGE_VAL : HUGE_VAL;
            *value = words[i][0] == 'i' ? infinite : (double)NAN;
            return word.end;
        }
    }
    return NULL;
}

const char *eos_number_read(const char *at, const char *end, char point, double *value) {
    if (at == end)
        return NULL;
    bool negative = false;
    if (!eos_char_is_digit(*at)) {
        negative = *at == '-';
        at += negative || *at == '+';
    }

    uint64_t digits = 0, bits = 0;
    const eos_span whole = {at, read_digits(at, end, &digits)};
    const bool has_point = whole.end < end && *whole.end == point;
    eos_span fraction = {whole.end + has_point, whole.end + has_point};
    if (has_point)
        fraction.end = read_many_digits(fraction.begin, end, &digits);
    const size_t decimals = eos_span_length(fraction);
    const size_t count = eos_span_length(whole) + decimals;
    if (count == 0)
        return read_word(at, end, negative, value);
    int64_t exponent = 0;
    at = read_exponent(fraction.end, end, has_point, &exponent);

    const int64_t power = exponent - (int64_t)decimals;
    if (count > MAX_DIGITS || !((count <= 15 && multiply_short(digits, power, &bits)) ||
                                digits == 0 || multiply(digits, power, false, &bits)))
        bits = convert_any_length(whole, fraction, power);
    bits |= (uint64_t)negative << 63;
    memcpy(value, &bits, sizeof bits);
    return at;
}

bool eos_span_number(eos_span span, double *value) {
    const char *after =
        eos_number_read(eos_skip_blanks(span.begin, span.end), span.end, '.', value);
    return after && eos_skip_blanks(after, span.end) == span.end;
}

bool eos_span_integer(eos_span span, int64_t *value) {
    span = eos_span_trim(span);
    const bool negative = eos_span_starts_with(span, "-");
    span.begin += negative || eos_span_starts_with(span, "+");
    uint64_t digits = 0;
    if (span.begin == span.end || eos_span_length(span) > 18 ||
        read_digits(span.begin, span.end, &digits) != span.end)
        return false;
    *value = negative ? -(int64_t)digits : (int64_t)digits;
    return true;
}
