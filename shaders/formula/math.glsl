// The functions of formulas, at one point.
//
// GLSL's own are undefined or loose in many places, so these rest only on sums, products, and a quotient and
// root that get one correcting step. They are right whether or not fma() is fused, and `precise` keeps their
// bits the same in every shader. Outside its domain a function gives any value: the caller tracks holes.
// These and their bounds choose with ?: and never with `if`, for the reason in src/web/branchless.h.
#ifndef FORMULA_MATH_GLSL
#define FORMULA_MATH_GLSL

#include "formula/sine.glsl"

#define F_INFINITY uintBitsToFloat(0x7F800000u)
const float F_PI = 3.14159265;
const float F_LN2 = 0.693147181;
const float F_LOG2E = 1.44269504;
const float F_MOST = 3.40282346e38;
const float F_LEAST = 1.17549435e-38; // below this a device may see zero

// Where there is no `precise`, this can keep a compiler from undoing a sum.
#ifndef F_ROUNDED
#define F_ROUNDED(x) (x)
#endif

// ---- Overflow. A compiler may assume that there is none, so these look at the bits. ----

uint f_size_bits(const float x) {
    return floatBitsToUint(x) & 0x7FFFFFFFu;
}

bool f_is_finite(const float x) {
    return f_size_bits(x) < 0x7F800000u;
}

bool f_is_finite(const vec3 p) {
    return max(max(f_size_bits(p.x), f_size_bits(p.y)), f_size_bits(p.z)) < 0x7F800000u;
}

bool f_is_number(const float x) {
    return f_size_bits(x) <= 0x7F800000u;
}

bool f_is_number(const float x, const float y) {
    return max(f_size_bits(x), f_size_bits(y)) <= 0x7F800000u;
}

// ---- Arithmetic ----

// Vulkan promises nothing of a divisor above 2^126, and NVIDIA's quotient is then zero.
float f_quotient(const float a, const float b) {
    const float scale = abs(b) > 8e37 ? 0.25 : 1.0;
    precise float quotient = (a * scale) / (b * scale);
    return quotient;
}

// The first 12 bits of x, and the other 12. Products of such halves are exact.
vec2 f_halves(const float x) {
    const float high = uintBitsToFloat(floatBitsToUint(x) & 0xFFFFF000u);
    precise float low = x - high;
    return vec2(high, low);
}

// Mends an estimate of a / b. The residual is taken in halves, since not every chip fuses fma().
float f_corrected_quotient(const float a, const float b, const float rough) {
    const vec2 q = f_halves(rough), d = f_halves(b);
    precise float residual = fma(-q.y, d.y, fma(-q.y, d.x, fma(-q.x, d.y, fma(-q.x, d.x, a))));
    precise float better = rough + residual / b;
    return f_is_finite(better) ? better : rough;
}

// 6 / 3 is exactly 2, which Vulkan does not promise. The scale keeps the divisor below 2^126, and the
// residual from underflowing.
float f_div(const float a, const float b) {
    precise vec2 scaled = vec2(a, b) * (max(abs(a), abs(b)) < 1e19 ? 4294967296.0 : 0.25);
    precise float rough = scaled.x / scaled.y;
    return f_corrected_quotient(scaled.x, scaled.y, rough);
}

float f_sqrt(const float x) {
    precise float rough = sqrt(max(x, 0.0));
    precise float better = rough + 0.5 * fma(-rough, rough, x) / rough;
    return f_is_finite(better) ? better : rough;
}

float f_hypot(const float a, const float b) {
    const float larger = max(abs(a), abs(b));
    const float power = larger > 1e18 ? -70.0 : larger < 1e-15 ? 80.0 : 0.0;
    precise vec2 scaled = vec2(a, b) * intBitsToFloat(int(127.0 + power) << 23);
    precise float sum = scaled.x * scaled.x + scaled.y * scaled.y;
    precise float size = f_sqrt(sum) * intBitsToFloat(int(127.0 - power) << 23);
    return size;
}

// These have names of their own because doubles.glsl cannot use GLSL's.
float f_trunc(const float x) {
    return trunc(x);
}

float f_floor(const float x) {
    return floor(x);
}

float f_ceil(const float x) {
    return ceil(x);
}

// Halves go away from zero.
float f_round(const float x) {
    const float whole = trunc(x);
    precise float rounded = whole + (abs(x - whole) >= 0.5 ? sign(x) : 0.0);
    return rounded;
}

float f_mod(const float x, const float m) {
    precise float count = roundEven(f_quotient(x, m));
    const vec2 c = f_halves(count), d = f_halves(m);
    precise float rest = x - c.x * d.x - c.x * d.y - c.y * d.x - c.y * d.y;
    rest -= m * roundEven(f_quotient(rest, m)); // a count of millions can be out by a few
    rest += rest * sign(m) < 0.0 ? m : 0.0;
    return f_is_finite(rest) ? clamp(rest, min(m, 0.0), max(m, 0.0)) : rest;
}

// ---- Angles. A phase is counted in half turns. ----

float f_wrap(const float phase) {
    precise float turn = fma(roundEven(0.5 * phase), -2.0, phase);
    return turn;
}

// x (k.x + k.y + k.z) give or take whole turns, where k.x and k.y have 12 bits each. The large products are
// exact, and lose their turns before they are added, so sin(20000) is as good as sin(2).
float f_turns(const float x, const vec3 k) {
    const vec2 h = f_halves(x);
    precise vec3 large = vec3(h.x * k.x, h.x * k.y, h.y * k.x);
    precise float small = h.y * k.y + x * k.z;
    precise float phase = f_wrap(large.x) + (f_wrap(large.y) + (f_wrap(large.z) + small));
    return phase;
}

float f_cos_pi(const float x) {
    precise float r = 0.5 - abs(f_wrap(x));
    return sin_pi_central(r);
}

// 0 at the origin, and pi on the negative x axis.
float f_atan2(const float y, const float x) {
    const float larger = max(abs(x), abs(y));
    const float r = f_div(min(abs(x), abs(y)), larger);
    precise float s = r * r;
    precise float tail =
        fma(fma(fma(fma(0.00290355, s, -0.01628301), s, 0.04303937), s, -0.07533676), s, 0.10654677);
    precise float angle = fma(r * s, fma(fma(fma(tail, s, -0.14207134), s, 0.19993054), s, -0.33333094), r);
    angle = abs(y) > abs(x) ? 0.5 * F_PI - angle : angle;
    angle = x < 0.0 ? F_PI - angle : angle;
    return larger == 0.0 ? 0.0 : y < 0.0 ? -angle : angle;
}

float f_atan(const float x) {
    return f_atan2(x, 1.0);
}

// The other side of a right triangle whose longest is 1.
float f_other_side(const float x) {
    precise float square = (1.0 - x) * (1.0 + x);
    return f_sqrt(square);
}

float f_asin(const float x) {
    return f_atan2(x, f_other_side(x));
}

float f_acos(const float x) {
    return f_atan2(f_other_side(x), x);
}

// ---- Powers and logarithms ----

// e^r 2^n, for r within about ln(2) / 2 of zero and a whole n.
float f_exp_reduced(const float r, const float n) {
    precise float tail = fma(fma(fma(1.0 / 5040.0, r, 1.0 / 720.0), r, 1.0 / 120.0), r, 1.0 / 24.0);
    precise float series = fma(fma(fma(fma(tail, r, 1.0 / 6.0), r, 0.5), r, 1.0), r, 1.0);
    // In two steps, so that the result overflows and underflows where it should.
    const int power = int(clamp(n, -250.0, 250.0)), first = power >> 1;
    precise float scaled =
        series * intBitsToFloat((127 + first) << 23) * intBitsToFloat((127 + power - first) << 23);
    return scaled;
}

// e^x 2^shift
float f_exp_shifted(const float x, const float shift) {
    const float limited = clamp(x, -150.0, 150.0);
    precise float n = roundEven(limited * F_LOG2E);
    precise float r = limited - n * 0.693359375 + n * 2.12194440e-4; // ln(2), in a short part and the rest
    return f_exp_reduced(r, n + shift);
}

float f_exp(const float x) {
    return f_exp_shifted(x, 0.0);
}

// (n, ln m) where x = m 2^n, and m lies between sqrt(1/2) and sqrt(2).
vec2 f_log_parts(const float x) {
    const int bits = floatBitsToInt(max(x, F_LEAST));
    const int n = (bits - 0x3F3504F3) >> 23;
    const float m = intBitsToFloat(bits - (n << 23));
    precise vec2 ratio = m + vec2(-1.0, 1.0);
    const float r = f_div(ratio.x, ratio.y);
    precise float s = r * r;
    precise float logarithm = fma(r * s, fma(fma(0.29929506, s, 0.39974646), s, 0.66666817), 2.0 * r);
    return vec2(f_is_finite(x) ? float(n) : x, logarithm);
}

float f_ln(const float x) {
    const vec2 parts = f_log_parts(x);
    precise float logarithm = fma(parts.x, F_LN2, parts.y);
    return logarithm;
}

float f_log2(const float x) {
    const vec2 parts = f_log_parts(x);
    precise float logarithm = fma(parts.y, F_LOG2E, parts.x);
    return logarithm;
}

// x^n for n from 0 to 31, by products alone.
float f_whole_power(const float x, const int n) {
    precise float x2 = x * x, x4 = x2 * x2, x8 = x4 * x4, x16 = x8 * x8;
    precise vec4 factors = mix(vec4(1.0), vec4(x, x2, x4, x8), notEqual(n & ivec4(1, 2, 4, 8), ivec4(0)));
    precise float power = factors.x * factors.y * factors.z * factors.w * (n >= 16 ? x16 : 1.0);
    return power;
}

// Exact at the powers of ten that a float holds.
float f_log10(const float x) {
    precise float logarithm = f_ln(x) * 0.434294482;
    const float whole = clamp(roundEven(logarithm), 0.0, 10.0);
    return f_whole_power(10.0, int(whole)) == x ? whole : logarithm;
}

// x^y for x that is not negative. The large part of y log2(x) is kept exact.
float f_pow_positive(const float x, const float y) {
    const vec2 parts = f_log_parts(min(x, F_MOST));
    const float limited = clamp(y, -1e30, 1e30);
    const vec2 h = f_halves(limited);
    precise float large = h.x * parts.x;
    precise float small = h.y * parts.x + limited * (parts.y * F_LOG2E);
    precise float n = roundEven(large + small);
    precise float r = clamp((large - n + small) * F_LN2, -0.4, 0.4);
    const float series = f_exp_reduced(r, n);

    const float product = f_whole_power(x, int(min(abs(y), 31.0)));
    const float inverse = f_div(1.0, product);
    const float at_end = (x < 1.0) == (y < 0.0) ? F_INFINITY : 0.0;
    const bool is_whole = abs(y) < 32.0 && y == floor(y);
    return is_whole ? (y < 0.0 ? inverse : product) : x < F_LEAST || x > F_MOST ? at_end : series;
}

bool f_is_odd(const float y) {
    return abs(f_wrap(y)) == 1.0;
}

bool f_pow_exists(const float x, const float y) {
    return x > 0.0 || (x == 0.0 ? y >= 0.0 : y == floor(y));
}

float f_pow(const float x, const float y) {
    const float size = f_pow_positive(abs(x), y);
    const bool is_odd = f_is_odd(y);
    return x < 0.0 && is_odd ? -size : size;
}

float f_cbrt(const float x) {
    precise float third = f_ln(abs(x)) * (1.0 / 3.0);
    const float rough = f_exp(third);
    precise float square = rough * rough;
    precise float better = rough + (f_div(abs(x), square) - rough) * (1.0 / 3.0);
    const bool is_finite = f_is_finite(x);
    return abs(x) < F_LEAST ? 0.0 : !is_finite ? x : x < 0.0 ? -better : better;
}

// ---- Hyperbolic functions ----

float f_sinh(const float x) {
    precise float s = x * x;
    precise float series =
        fma(x * s, fma(fma(fma(1.0 / 362880.0, s, 1.0 / 5040.0), s, 1.0 / 120.0), s, 1.0 / 6.0), x);
    const float rising = f_exp_shifted(abs(x), -1.0);
    precise float size = rising - 0.25 / rising;
    return s < 1.0 ? series : x < 0.0 ? -size : size;
}

float f_cosh(const float x) {
    const float rising = f_exp_shifted(abs(x), -1.0);
    precise float sum = rising + f_div(0.25, rising);
    return sum;
}

float f_tanh(const float x) {
    const float limited = clamp(x, -10.0, 10.0);
    return clamp(f_div(f_sinh(limited), f_cosh(limited)), -1.0, 1.0);
}

// ln(1 + x), corrected for the rounding of the sum.
float f_log1p(const float x) {
    precise float sum = F_ROUNDED(1.0 + x);
    precise float logarithm = f_ln(sum) + (x - (sum - 1.0)) / sum;
    return logarithm;
}

float f_asinh(const float x) {
    const float a = abs(x);
    precise float square = a * a;
    precise float sum = 1.0 + square;
    precise float excess = a + square / (1.0 + f_sqrt(sum));
    precise float far = f_ln(a) + F_LN2;
    const float near = f_log1p(excess);
    const float size = a > 1e9 ? far : near;
    return x < 0.0 ? -size : size;
}

float f_acosh(const float x) {
    precise float square = (x - 1.0) * (x + 1.0);
    precise float excess = (x - 1.0) + f_sqrt(square);
    precise float far = f_ln(x) + F_LN2;
    const float near = f_log1p(excess);
    return x > 1e9 ? far : near;
}

float f_atanh(const float x) {
    precise float rest = 1.0 - abs(x);
    precise float size = 0.5 * f_log1p(f_div(2.0 * abs(x), rest));
    return x < 0.0 ? -size : size;
}

#endif
