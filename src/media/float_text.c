#include "media/float_text.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { DIGITS = 9, LOWEST_POWER = -31 };

// Enough to bring any float to nine digits before the point.
static const double powers_of_ten[] = {
    1e-31, 1e-30, 1e-29, 1e-28, 1e-27, 1e-26, 1e-25, 1e-24, 1e-23, 1e-22, 1e-21, 1e-20, 1e-19, 1e-18, 1e-17,
    1e-16, 1e-15, 1e-14, 1e-13, 1e-12, 1e-11, 1e-10, 1e-9,  1e-8,  1e-7,  1e-6,  1e-5,  1e-4,  1e-3,  1e-2,
    1e-1,  1e0,   1e1,   1e2,   1e3,   1e4,   1e5,   1e6,   1e7,   1e8,   1e9,   1e10,  1e11,  1e12,  1e13,
    1e14,  1e15,  1e16,  1e17,  1e18,  1e19,  1e20,  1e21,  1e22,  1e23,  1e24,  1e25,  1e26,  1e27,  1e28,
    1e29,  1e30,  1e31,  1e32,  1e33,  1e34,  1e35,  1e36,  1e37,  1e38,  1e39,  1e40,  1e41,  1e42,  1e43,
    1e44,  1e45,  1e46,  1e47,  1e48,  1e49,  1e50,  1e51,  1e52,  1e53,  1e54};

// The number `digits` times ten to the `exponent`.
typedef struct decimal {
    uint32_t digits;
    int exponent;
} decimal;

static float previous_float(float positive) {
    uint32_t bits = 0;
    memcpy(&bits, &positive, sizeof bits);
    bits--;
    memcpy(&positive, &bits, sizeof bits);
    return positive;
}

// Any decimal nearer to a float than half the gap to its neighbours reads back as that float. Nine digits are
// always near enough, and we drop digits while that holds. Doubles have bits to spare for this arithmetic.
static decimal shorten(float positive) {
    const double log10_of_2 = 0.30102999566398120;
    int power = DIGITS - 1 - (int)floor(ilogbf(positive) * log10_of_2);
    if (positive * powers_of_ten[power - LOWEST_POWER] >= 1e9)
        power--;
    const double scale = powers_of_ten[power - LOWEST_POWER];
    const double scaled = positive * scale;
    const double reach = 0.49999 * ((double)positive - previous_float(positive)) * scale;

    decimal best = {(uint32_t)llrint(scaled), -power};
    for (int dropped = 1; dropped <= DIGITS; dropped++) {
        const uint32_t fewer = (uint32_t)llrint(scaled * powers_of_ten[-dropped - LOWEST_POWER]);
        if (fabs(fewer * powers_of_ten[dropped - LOWEST_POWER] - scaled) >= reach)
            break;
        best = (decimal){fewer, dropped - power};
    }
    return best;
}

static char *put(char *out, const char *characters, int count) {
    for (int k = 0; k < count; k++)
        *out++ = characters[k];
    return out;
}

// `whole` digits come before the point. It may be more than there are, or below zero.
static char *put_fixed(char *out, const char *digits, int count, int whole) {
    if (whole <= 0)
        return put(put(out, "0.000", 2 - whole), digits, count);
    if (whole >= count)
        return put(put(out, digits, count), "00000000", whole - count);
    return put(put(put(out, digits, whole), ".", 1), digits + whole, count - whole);
}

static char *put_decimal(char *out, decimal number) {
    char buffer[DIGITS + 1];
    char *digits = buffer + sizeof buffer;
    int count = 0;
    for (uint32_t rest = number.digits; rest > 0; rest /= 10, count++)
        *--digits = (char)('0' + rest % 10);
    const int whole = count + number.exponent;
    if (whole >= -3 && whole <= DIGITS)
        return put_fixed(out, digits, count, whole);
    const int size = whole > 0 ? whole - 1 : 1 - whole;
    const char exponent[] = {'e', whole > 0 ? '+' : '-', (char)('0' + size / 10), (char)('0' + size % 10)};
    return put(put_fixed(out, digits, count, 1), exponent, sizeof exponent);
}

char *float_text(float value, char *out) {
    if (isnan(value))
        return put(out, "nan", 3);
    if (signbit(value))
        *out++ = '-';
    if (isinf(value))
        return put(out, "inf", 3);
    return value == 0 ? put(out, "0", 1) : put_decimal(out, shorten(fabsf(value)));
}

char *float_text_triple(const float values[3], char separator, char *out) {
    for (int axis = 0; axis < 3; axis++) {
        out = float_text(values[axis], out);
        *out++ = separator;
    }
    out[-1] = '\n';
    return out;
}
