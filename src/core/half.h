// Floats of 16 bits.
#pragma once

#include <math.h>
#include <stdint.h>

static inline double half_decode(uint32_t bits) {
    const int exponent = (int)(bits >> 10 & 31);
    const uint32_t fraction = bits & 1023;
    const double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                        : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                       : ldexp(fraction, -24);
    return bits & 0x8000 ? -size : size;
}

// A fraction that rounds up carries into the exponent by itself.
static inline uint32_t half_encode(double value) {
    const double size = fabs(value);
    const uint32_t sign = signbit(value) ? 0x8000 : 0;
    if (!(size < 65520))
        return sign | (isnan(value) ? 0x7E00 : 0x7C00);
    const int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    return sign | (((uint32_t)(exponent + 14) << 10) + (uint32_t)nearbyint(ldexp(size, 10 - exponent)));
}
