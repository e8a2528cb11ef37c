// Special functions at one point. Generated code includes this only where it needs it.
#ifndef FORMULA_SPECIAL_GLSL
#define FORMULA_SPECIAL_GLSL

#include "formula/math.glsl"

// ---- Gamma, from 1/2 up ----

// What Stirling's series adds to the logarithm, from 6 up.
float f_stirling(const float x) {
    precise float r = 1.0 / x, s = r * r;
    precise float sum = r * fma(fma(s, 1.0 / 1260.0, -1.0 / 360.0), s, 1.0 / 12.0);
    return sum;
}

// A small x moves up by 6. The power comes in two halves, so that only the result can overflow.
float f_gamma(const float x) {
    const bool is_small = x < 6.0;
    precise float y = is_small ? x + 6.0 : min(x, 40.0);
    precise float lost = is_small ? x - (y - 6.0) : 0.0; // by that sum's rounding
    precise float factors = x * (x + 1.0) * (x + 2.0) * (x + 3.0) * (x + 4.0) * (x + 5.0);
    precise float exponent = 0.5 * y - 0.25, small = f_stirling(y) + 2.1 * lost;
    precise float gain = fma(fma(fma(small, 1.0 / 6.0, 0.5), small, 1.0), small, 1.0) * 2.50662827;
    const float root = f_pow_positive(y, exponent);
    precise float value = root * f_exp(-y) * gain * root;
    return f_div(value, is_small ? factors : 1.0);
}

float f_lgamma(const float x) {
    const float logarithm = f_ln(x < 12.0 ? f_gamma(x) : x);
    precise float far = (x - 0.5) * (logarithm - 1.0) + (f_stirling(x) + 0.418938533);
    return x < 12.0 ? logarithm : far;
}

// ---- The error function. The polynomials are Chebyshev fits. ----

// For x from 0 up. erfc(x) e^(x^2) (x + 2) is smooth in (x - 2) / (x + 2). The square is taken in exact parts.
float f_erfc_positive(const float x) {
    const float a = min(x, 10.5);
    precise vec2 ends = a + vec2(-2.0, 2.0);
    const float u = f_div(ends.x, ends.y);
    precise float tail = fma(fma(fma(-6.43068464e-5, u, -5.48108848e-4), u, -7.05821086e-4), u, 3.06519223e-3);
    tail = fma(fma(fma(tail, u, 6.42706446e-3), u, -0.0215108841), u, -0.0364345924);
    tail = fma(fma(fma(tail, u, 0.279472439), u, -0.687160992), u, 1.0215827);
    const vec2 h = f_halves(a);
    precise float large = -h.x * h.x, small = -h.y * (a + h.x);
    precise float rest = fma(fma(fma(fma(small, 1.0 / 24.0, 1.0 / 6.0), small, 0.5), small, 1.0), small, 1.0);
    precise float value = f_div(tail, ends.y) * rest * f_exp(large);
    return value;
}

float f_erfc(const float x) {
    const float tail = f_erfc_positive(abs(x));
    precise float other = 2.0 - tail;
    return x < 0.0 ? other : tail;
}

float f_erf(const float x) {
    precise float s = x * x;
    precise float near = fma(fma(fma(7.87587506e-5, s, -8.01686429e-4), s, 5.18908742e-3), s, -0.026854212);
    near = x * fma(fma(fma(near, s, 0.112835947), s, -0.376126267), s, 1.12837917);
    precise float far = sign(x) * (1.0 - f_erfc_positive(abs(x)));
    return s < 1.0 ? near : far;
}

// ---- Bessel functions, by the methods of src/formula/graph/special.c ----

// Hankel's expansion gives J_0 and J_1, and the recurrence is stable upward while x is above the order.
float f_besselj_far(const float n, const float x) {
    precise float r = f_div(1.0, x), s = r * r;
    precise vec2 p = vec2(-0.572501421, 0.676592588) * s + vec2(0.1121521, -0.144195557);
    precise vec2 q = vec2(-0.227108002, 0.277576447) * s + vec2(0.0732421875, -0.102539063);
    p = (p * s + vec2(-0.0703125, 0.1171875)) * s + 1.0;
    q = (q * s + vec2(-0.125, 0.375)) * r;
    precise float phase = f_turns(x, vec3(0.318359375, -4.9486756e-5, -2.0598845e-9)) - 0.25;
    const float sine = sin_pi(phase), cosine = f_cos_pi(phase);
    precise vec2 pair = vec2(p.x * cosine - q.x * sine, p.y * sine + q.y * cosine) * (0.797884561 * f_sqrt(r));
    for (float k = 2.0; k <= 2.0 * n; k += 2.0)
        pair = vec2(pair.y, k * r * pair.y - pair.x);
    return pair.x;
}

// Miller's downward recurrence, two steps a trip, on J_k k! / (x/2)^k. Reciprocals and conversions from integers
// are slow, so a trip has one and none.
float f_besselj_near(const float n, const float x) {
    precise float h = 0.5 * x, q = h * h;
    precise float odd = 0.0, even = 1.0, evens = 1.0, wanted = 0.0;
    for (float k = 2.0 * floor(0.6 * max(n, 12.0) + 6.99); k >= 0.0; k -= 2.0) {
        precise vec2 steps = vec2(k + 1.0, k + 3.0) * (q * (1.0 / ((k + 1.0) * (k + 2.0) * (k + 3.0))));
        odd = fma(-steps.x, odd, even);
        even = fma(-steps.y, even, odd);
        evens = fma(steps.y, evens, even);
        wanted = k < n - 1.0 ? wanted * steps.y : k < n ? odd : even;
    }
    precise float scale = 2.0 * evens - even;
    precise float value = f_div(f_is_odd(n) ? wanted * h : wanted, f_is_odd(n) ? scale * n : scale);
    return value;
}

float f_besselj(const float order, const float x) {
    const float n = min(abs(order), 128.0);
    const float size = min(abs(x), 1e30);
    const float value = size > max(n, 12.0) ? f_besselj_far(n, size) : f_besselj_near(n, size);
    return f_is_odd(n) && (order < 0.0) != (x < 0.0) ? -value : value;
}

#endif
