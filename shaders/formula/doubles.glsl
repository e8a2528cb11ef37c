// The functions of math.glsl again, for doubles, so that the same generated code runs in either type.
//
// GLSL has no sine, exponential or logarithm in doubles. Each is a Taylor series here, after a reduction that
// keeps it short. Vulkan promises a quotient and a root no better than a float's, so they get a correcting step.
#ifndef FORMULA_DOUBLES_GLSL
#define FORMULA_DOUBLES_GLSL

#define D_INFINITY packDouble2x32(uvec2(0u, 0x7FF00000u))
const double D_PI = 3.141592653589793LF;
const double D_LN2 = 0.6931471805599453LF;
const double D_LOG2E = 1.4426950408889634LF;
const double D_SQRT3 = 1.7320508075688772LF;

// ---- Bits ----

// The exponent and the first 20 bits of the fraction. Arithmetic makes no NaN in which those are all zero.
uint f_size_bits(const double x) {
    return unpackDouble2x32(x).y & 0x7FFFFFFFu;
}

bool f_is_finite(const double x) {
    return f_size_bits(x) < 0x7FF00000u;
}

bool f_is_finite(const dvec3 p) {
    return all(bvec3(f_is_finite(p.x), f_is_finite(p.y), f_is_finite(p.z)));
}

bool f_is_number(const double x) {
    return f_size_bits(x) <= 0x7FF00000u;
}

bool f_is_number(const double x, const double y) {
    return all(bvec2(f_is_number(x), f_is_number(y)));
}

// For n from -1022 to 1023.
double d_power_of_two(const int n) {
    return packDouble2x32(uvec2(0u, uint(1023 + n) << 20));
}

// The first 26 bits of x, and the other 27.
dvec2 f_halves(const double x) {
    const double high = packDouble2x32(unpackDouble2x32(x) & uvec2(0xF8000000u, 0xFFFFFFFFu));
    precise double low = x - high;
    return dvec2(high, low);
}

// ---- Arithmetic ----

// x - a b, where that nearly cancels. fma() would do, if it were sure to be fused.
double d_residual(const double x, const double a, const double b) {
    const dvec2 p = f_halves(a), q = f_halves(b);
    precise double rest = x - p.x * q.x - p.x * q.y - p.y * q.x - p.y * q.y;
    return rest;
}

// A device may take numbers below 2^-1022 for zero, as Mesa 26 does. Scaling by 2 to this even power keeps the
// parts of a residual above that.
int d_lift(const double smallest) {
    return f_size_bits(smallest) < (1023u - 900u) << 20 ? 128 : 0;
}

double f_div(const double a, const double b) {
    precise dvec2 lifted = dvec2(a, b) * d_power_of_two(max(d_lift(a), d_lift(b)));
    precise double rough = a / b;
    precise double better = rough + d_residual(lifted.x, rough, lifted.y) / lifted.y;
    return f_is_finite(better) ? better : rough;
}

double f_sqrt(const double x) {
    const int lift = d_lift(x);
    precise double lifted = x * d_power_of_two(lift), rough = sqrt(max(lifted, 0.0LF));
    precise double better = rough + d_residual(lifted, rough, rough) / (2.0 * rough);
    precise double root = (f_is_finite(better) ? better : rough) * d_power_of_two(-lift / 2);
    return root;
}

double f_hypot(const double a, const double b) {
    const double larger = max(abs(a), abs(b));
    const int power = larger > 1e150LF ? -600 : larger < 1e-140LF ? 600 : 0;
    precise dvec2 scaled = dvec2(a, b) * d_power_of_two(power);
    precise double size = f_sqrt(scaled.x * scaled.x + scaled.y * scaled.y) * d_power_of_two(-power);
    return size;
}

// On a processor without AVX-512, Mesa 22's lavapipe does not round doubles above 2^24. So GLSL's own rounding
// is used only on small numbers, and this clears the bits below the point.
double f_trunc(const double x) {
    const int below = 1075 - int(f_size_bits(x) >> 20);
    const uint low = below < 32 ? ~0u << clamp(below, 0, 31) : 0u;
    const uint high = ~0u << (below > 52 ? 31 : max(below - 32, 0));
    return packDouble2x32(unpackDouble2x32(x) & uvec2(low, high));
}

double f_floor(const double x) {
    precise double whole = f_trunc(x), less = whole - 1.0;
    return whole > x ? less : whole;
}

double f_ceil(const double x) {
    precise double whole = f_trunc(x), more = whole + 1.0;
    return whole < x ? more : whole;
}

double f_round(const double x) {
    precise double whole = f_trunc(x), rest = x - whole;
    return abs(rest) >= 0.5 ? whole + sign(x) : whole;
}

double f_mod(const double number, const double period) {
    const int lift = d_lift(period);
    precise double x = number * d_power_of_two(lift), m = period * d_power_of_two(lift);
    precise double rest = d_residual(x, f_round(x / m), m);
    rest = d_residual(rest, f_round(rest / m), m); // the first count may be out
    rest += rest * sign(m) < 0.0 ? m : 0.0LF;
    rest = (f_is_finite(rest) ? clamp(rest, min(m, 0.0LF), max(m, 0.0LF)) : rest) * d_power_of_two(-lift);
    return rest;
}

// ---- Angles. A phase is counted in half turns. ----

double f_wrap(const double phase) {
    precise double turn = phase - 2.0 * f_round(0.5 * phase);
    return turn;
}

double f_turns(const double x, const dvec3 k) {
    precise double phase = x * (k.x + k.y + k.z);
    return phase;
}

// sin(pi (phase + quarters / 2)). Within an eighth of a turn of an axis, that is a sine or a cosine.
double d_wave(const double phase, const int quarters) {
    precise double turn = f_wrap(phase), nearest = roundEven(2.0 * turn);
    precise double x = D_PI * (turn - 0.5 * nearest), s = -x * x;
    const int quadrant = int(nearest) + quarters;
    const bool is_cosine = (quadrant & 1) != 0;
    precise double sum = is_cosine ? 1.0LF / 20922789888000.0LF : 1.0LF / 355687428096000.0LF;
    sum = fma(sum, s, is_cosine ? 1.0LF / 87178291200.0LF : 1.0LF / 1307674368000.0LF);
    sum = fma(sum, s, is_cosine ? 1.0LF / 479001600 : 1.0LF / 6227020800.0LF);
    sum = fma(sum, s, is_cosine ? 1.0LF / 3628800 : 1.0LF / 39916800);
    sum = fma(sum, s, is_cosine ? 1.0LF / 40320 : 1.0LF / 362880);
    sum = fma(sum, s, is_cosine ? 1.0LF / 720 : 1.0LF / 5040);
    sum = fma(sum, s, is_cosine ? 1.0LF / 24 : 1.0LF / 120);
    sum = fma(sum, s, is_cosine ? 1.0LF / 2 : 1.0LF / 6);
    const double first = is_cosine ? 1.0LF : x;
    sum = fma(sum * s, first, first);
    return (quadrant & 2) != 0 ? -sum : sum;
}

double sin_pi(const double x) {
    return d_wave(x, 0);
}

double f_cos_pi(const double x) {
    return d_wave(x, 1);
}

// r (1 + s/3 + s^2/5 + ...), for s within 0.072 of zero: atanh(r) if s is r^2, and atan(r) if it is -r^2.
double d_odd_series(const double r, const double s) {
    precise double sum = fma(fma(fma(1.0LF / 27, s, 1.0LF / 25), s, 1.0LF / 23), s, 1.0LF / 21);
    sum = fma(fma(fma(fma(sum, s, 1.0LF / 19), s, 1.0LF / 17), s, 1.0LF / 15), s, 1.0LF / 13);
    sum = fma(fma(fma(fma(sum, s, 1.0LF / 11), s, 1.0LF / 9), s, 1.0LF / 7), s, 1.0LF / 5);
    sum = fma(fma(sum, s, 1.0LF / 3), r * s, r);
    return sum;
}

// Above 15 degrees, the angle is measured from 30.
double f_atan2(const double y, const double x) {
    const bool is_steep = abs(y) > abs(x);
    const double slope = f_div(is_steep ? abs(x) : abs(y), is_steep ? abs(y) : abs(x));
    const bool is_wide = slope > 0.268;
    precise double turned = f_div(D_SQRT3 * slope - 1.0, D_SQRT3 + slope), r = is_wide ? turned : slope;
    precise double angle = d_odd_series(r, -r * r) + (is_wide ? D_PI / 6 : 0.0LF);
    angle = is_steep ? D_PI / 2 - angle : angle;
    angle = x < 0.0 ? D_PI - angle : angle;
    return dvec2(x, y) == dvec2(0.0) ? 0.0LF : y < 0.0 ? -angle : angle;
}

double f_atan(const double x) {
    return f_atan2(x, 1.0LF);
}

double f_asin(const double x) {
    precise double other_side = f_sqrt((1.0 - x) * (1.0 + x));
    return f_atan2(x, other_side);
}

double f_acos(const double x) {
    precise double other_side = f_sqrt((1.0 - x) * (1.0 + x));
    return f_atan2(other_side, x);
}

// ---- Powers and logarithms ----

// e^r - 1, for r within about ln(2) / 2 of zero.
double d_exp_series(const double r) {
    precise double sum = fma(fma(1.0LF / 6227020800.0LF, r, 1.0LF / 479001600), r, 1.0LF / 39916800);
    sum = fma(fma(fma(fma(sum, r, 1.0LF / 3628800), r, 1.0LF / 362880), r, 1.0LF / 40320), r, 1.0LF / 5040);
    sum = fma(fma(fma(fma(sum, r, 1.0LF / 720), r, 1.0LF / 120), r, 1.0LF / 24), r, 1.0LF / 6);
    sum = fma(fma(sum, r, 0.5LF), r * r, r);
    return sum;
}

// x 2^n for a whole n. Two steps overflow and underflow where one would.
double d_scale(const double x, const double n) {
    const int power = int(clamp(n, -2000.0LF, 2000.0LF));
    precise double scaled = x * d_power_of_two(power >> 1) * d_power_of_two(power - (power >> 1));
    return scaled;
}

// (r, n) where e^x = e^r 2^n. The first part of ln(2) has 32 bits, so its product is exact.
dvec2 d_exp_parts(const double x) {
    const double limited = clamp(x, -800.0LF, 800.0LF);
    precise double n = roundEven(limited * D_LOG2E);
    precise double r = limited - n * (2977044471.0LF / 4294967296.0LF) - n * 1.9082149292705878e-10LF;
    return dvec2(r, n);
}

double f_exp(const double x) {
    const dvec2 parts = d_exp_parts(x);
    precise double power = d_scale(1.0 + d_exp_series(parts.x), parts.y);
    return power;
}

// (n, ln m) where x = m 2^n, and m lies between about sqrt(1/2) and sqrt(2).
dvec2 f_log_parts(const double x) {
    // The smallest doubles have no leading 1. One is put on and subtracted, since a product may take them for zero.
    const int lift = f_size_bits(x) < 1u << 20 ? 64 : 0;
    precise double raised = packDouble2x32(unpackDouble2x32(x) | uvec2(0u, 65u << 20)) - d_power_of_two(64 - 1022);
    const double lifted = lift == 0 ? x : raised;
    const uvec2 bits = unpackDouble2x32(lifted);
    const int n = (int(bits.y) - 0x3FE6A09E) >> 20;
    const double m = packDouble2x32(uvec2(bits.x, int(bits.y) - (n << 20)));
    precise double r = f_div(m - 1.0, m + 1.0), logarithm = 2.0 * d_odd_series(r, r * r);
    return dvec2(f_is_finite(x) ? double(n - lift) : x, logarithm);
}

double f_ln(const double x) {
    const dvec2 parts = f_log_parts(x);
    precise double logarithm = parts.x * D_LN2 + parts.y;
    return logarithm;
}

double f_log2(const double x) {
    const dvec2 parts = f_log_parts(x);
    precise double logarithm = parts.x + parts.y * D_LOG2E;
    return logarithm;
}

// x^n for n from 0 to 31.
double f_whole_power(const double x, const int n) {
    precise double power = (n & 16) != 0 ? x : 1.0LF;
    power *= power * ((n & 8) != 0 ? x : 1.0LF);
    power *= power * ((n & 4) != 0 ? x : 1.0LF);
    power *= power * ((n & 2) != 0 ? x : 1.0LF);
    power *= power * ((n & 1) != 0 ? x : 1.0LF);
    return power;
}

// Exact at the powers of ten that a double holds.
double f_log10(const double x) {
    precise double logarithm = f_ln(x) * 0.4342944819032518LF;
    const double whole = clamp(roundEven(logarithm), 0.0LF, 22.0LF);
    return f_whole_power(10.0LF, int(whole)) == x ? whole : logarithm;
}

bool f_pow_exists(const double x, const double y) {
    return x == 0.0 ? y >= 0.0 : any(bvec2(x > 0.0, y == f_trunc(y)));
}

// Small whole powers are products, and so exact where they can be.
double f_pow(const double x, const double y) {
    const dvec2 parts = f_log_parts(abs(x));
    const double limited = clamp(y, -1e300LF, 1e300LF);
    precise double small = limited * (parts.y * D_LOG2E), n = roundEven(limited * parts.x + small);
    precise double r = clamp((small - d_residual(n, limited, parts.x)) * D_LN2, -0.4LF, 0.4LF);
    precise double size = d_scale(1.0 + d_exp_series(r), n);

    const double product = f_whole_power(abs(x), int(min(abs(y), 31.0LF))), inverse = f_div(1.0LF, product);
    const double at_end = (x == 0.0) == (y < 0.0) ? D_INFINITY : 0.0LF;
    size = any(bvec2(x == 0.0, !f_is_finite(x))) ? at_end : size;
    size = all(bvec2(abs(y) < 32.0, y == f_trunc(y))) ? (y < 0.0 ? inverse : product) : size;
    return all(bvec2(x < 0.0, abs(f_wrap(y)) == 1.0)) ? -size : size;
}

// Newton's step makes the root of a cube exact.
double f_cbrt(const double x) {
    precise double rough = sign(x) * f_exp(f_ln(abs(x)) * (1.0LF / 3));
    precise double better = rough + (f_div(x, rough * rough) - rough) * (1.0LF / 3);
    return f_is_finite(better) ? better : x;
}

// ---- Hyperbolic functions ----

// (sinh |x|, cosh x). With g = e^|x| - 1, the first is (g + g / (g + 1)) / 2, which does not cancel.
dvec2 d_hyperbolic(const double x) {
    const dvec2 parts = d_exp_parts(abs(x));
    precise double excess = d_exp_series(parts.x), rising = d_scale(1.0 + excess, parts.y - 1.0);
    precise double falling = f_div(0.25LF, rising);
    precise dvec2 both = dvec2(parts.y == 0.0 ? excess * (0.5 + falling) : rising - falling, rising + falling);
    return both;
}

double f_sinh(const double x) {
    const double size = d_hyperbolic(x).x;
    return x < 0.0 ? -size : size;
}

double f_cosh(const double x) {
    return max(d_hyperbolic(x).y, 1.0LF);
}

double f_tanh(const double x) {
    const dvec2 both = d_hyperbolic(min(abs(x), 20.0LF));
    return sign(x) * f_div(both.x, both.y);
}

// ln(1 + x), corrected for the rounding of the sum.
double f_log1p(const double x) {
    precise double sum = 1.0 + x, logarithm = f_ln(sum) + (x - (sum - 1.0)) / sum;
    return logarithm;
}

// Far out, where their squares would overflow, asinh and acosh are both ln(2x).
double f_asinh(const double x) {
    const bool is_far = abs(x) > 1e18LF;
    precise double excess = abs(x) + f_div(x * x, 1.0 + f_sqrt(1.0 + x * x));
    precise double size = f_log1p(is_far ? abs(x) : excess) + (is_far ? D_LN2 : 0.0LF);
    return f_is_finite(x) ? sign(x) * size : x;
}

double f_acosh(const double x) {
    const bool is_far = x > 1e18LF;
    precise double excess = (x - 1.0) + f_sqrt((x - 1.0) * (x + 1.0));
    precise double size = f_log1p(is_far ? x : excess) + (is_far ? D_LN2 : 0.0LF);
    return f_is_finite(x) ? size : x;
}

double f_atanh(const double x) {
    precise double size = 0.5 * f_log1p(f_div(2.0 * abs(x), 1.0 - abs(x)));
    return sign(x) * size;
}

#endif
