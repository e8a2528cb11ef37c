// Bounds of the smooth functions. Each clamps its argument to its domain, since the rest is holes.
#ifndef FORMULA_SMOOTH_GLSL
#define FORMULA_SMOOTH_GLSL

#include "formula/curves.glsl"

// ---- Waves ----

// A sinusoid of the phase x, from its value and its slope per radian at the centre:
//     value cos(d) + slope sin(d)
// with cos(d) from 1 - d^2/2 to d^4/24 above that, and never above 1; and sin(d) near the line that is best over
// the whole reach of d.
Form form_wave(const Form x, const float value, const float slope) {
    const float reach = F_PI * form_radius(x.plane), square = reach * reach;
    const float gain = slope * fma(square, -0.125 * F_PI, F_PI);
    const Form wave = form_parabola(x, vec3(value, gain, -0.5 * F_PI * F_PI * value), form_swing_squared(x.plane));
    const float of_sine = fma(abs(slope) * square, fma(square, 1.0 / 120.0, 1.0 / 24.0) * FORM_GROWTH, 1.2e-6);
    const float rounding = 2.0 * FORM_WAVE + FORM_ROUNDING;
    const float of_cosine = FORM_HAS_BENDS ? fma(square * square, 1.0 / 23.0, rounding) : rounding;
    const Form padded = form_thicken(wave, fma(abs(value), of_cosine, fma(reach, of_sine, FORM_TINY)));
    const float peak = 1.0000002;
    const Form level = form_planar(vec4(0.0, 0.0, 0.0, peak), FORM_EVERYTHING);
    return form_within(form_choose(f_size_bits(padded.plane.w) < f_size_bits(0.8), padded, level), vec2(-peak, peak));
}

Form form_sin_pi(const Form x) {
    return form_wave(x, sin_pi(x.plane.x), f_cos_pi(x.plane.x));
}

Form form_cos_pi(const Form x) {
    return form_wave(x, f_cos_pi(x.plane.x), -sin_pi(x.plane.x));
}

// These three hold only give or take whole turns, which is all that a wave needs.
Form form_turns(const Form x, const vec3 k) {
    const Form phase = form_times(x, k.x + (k.y + k.z));
    const float swing = form_radius(phase.plane), size = abs(phase.plane.x) + swing;
    const float centre = f_turns(x.plane.x, k);
    // Of all that f_turns adds up, only the last sum is large. It rounds at the centre, and at the point.
    const float lesser = min(size / 256.0, 6.0);
    const float rounded = form_half_ulp(min(abs(centre) + swing, 1.0) + lesser) +
                          FORM_ROUNDING * fma(size, 1.0 / 524288.0, 0.5 * lesser);
    const float rounding = fma(rounded, 2.0, fma(swing, 3.0 * FORM_ROUNDING, FORM_TINY));
    return form_within(form_thicken(form_centred(phase, centre), rounding), FORM_EVERYTHING);
}

Form form_add_turns(const Form a, const Form b) {
    const Form sum = form_plus(form_centred(a, f_wrap(a.plane.x)), form_centred(b, f_wrap(b.plane.x)));
    return form_within(form_thicken(sum, FORM_ROUNDING * form_with_slopes(2.0, sum.plane)), FORM_EVERYTHING);
}

Form form_shift_turns(const Form x, const float k) {
    precise float centre = f_wrap(x.plane.x) + k;
    return form_within(form_thicken(form_centred(x, centre), 2.0 * FORM_ROUNDING), FORM_EVERYTHING);
}

// ---- Roots, powers and logarithms ----

Form form_sqrt(const Form x) {
    const vec2 span = max(form_span(x), 0.0);
    const vec2 ends = vec2(f_sqrt(span.x), f_sqrt(span.y));
    const float sum = max(ends.x + ends.y, F_LEAST), rise = (span.y - span.x) / sum;
    // The parabolas through both ends and a point beside either one.
    precise vec2 shares = rise / ends, heights = 0.125 * rise * shares;
    const vec2 arch = ends.x > 0.0 ? form_close_arch(heights, FORM_OF_POINTS, shares.x) : FORM_NO_ARCH;
    return form_curve(x, Curve(span, ends, FORM_REFINED, vec2(0.0, 0.25 * rise * (rise / sum)), arch));
}

Form form_hypot(const Form a, const Form b) {
    const vec2 first = form_sizes(form_span(a)), second = form_sizes(form_span(b));
    const vec2 range = form_range(f_hypot(first.x, second.x), f_hypot(first.y, second.y));
    const Form root = form_sqrt(form_add(form_square(a), form_square(b)));
    // Here the squares may underflow, as those of f_hypot do not.
    return form_thinner(form_thicken(root, 1e-18), form_widen(range, 5.0 * FORM_REFINED));
}

Form form_cbrt(const Form x) {
    const vec2 span = form_span(x);
    const vec2 ends = vec2(f_cbrt(span.x), f_cbrt(span.y));
    const bool has_zero = form_sizes(span).x < F_LEAST;
    const vec2 bulges = (2.0 / 9.0) * ends * vec2(form_bulge(span, span.x), form_bulge(span, span.y));
    const vec2 bulge = vec2(min(bulges.y, 0.0), max(bulges.x, 0.0));
    return form_curve(x, Curve(span, ends, FORM_SERIES, has_zero ? FORM_EVERYTHING : bulge,
                               has_zero ? FORM_NO_ARCH : form_arch(bulges)));
}

Form form_exp(const Form x) {
    const vec2 span = form_span(x);
    const vec2 ends = vec2(f_exp(span.x), f_exp(span.y)), bulges = -ends * form_bulge(span, 1.0);
    const vec2 arch = form_close_arch(bulges, FORM_OF_BENDS, 0.25 * (span.y - span.x));
    return form_curve(x, Curve(span, ends, FORM_REFINED, vec2(bulges.y, 0.0), arch));
}

// Of x^y, or for a y of 0, of the logarithm.
vec2 form_power_arch(const vec2 span, const vec2 bulges, const float y) {
    return form_close_arch(bulges, FORM_OF_BENDS, 0.25 * (abs(y - 3.0) + 1.0) * f_quotient(span.y - span.x, span.x));
}

Form form_ln(const Form x) {
    const vec2 span = max(form_span(x), F_LEAST);
    const vec2 ends = vec2(span.x == F_LEAST ? -F_INFINITY : f_ln(span.x), f_ln(span.y));
    const vec2 bulges = vec2(form_bulge(span, span.x), form_bulge(span, span.y));
    return form_curve(x, Curve(span, ends, FORM_SHORT, vec2(0.0, bulges.x), form_power_arch(span, bulges, 0.0)));
}

Form form_log2(const Form x) {
    return form_loosen(form_mul(form_ln(x), F_LOG2E), 0.5 * FORM_SERIES);
}

Form form_log10(const Form x) {
    return form_loosen(form_mul(form_ln(x), 0.434294482), 0.5 * FORM_SERIES);
}

bool form_has_whole_number(const vec2 span) {
    return ceil(span.x) <= span.y;
}

bool form_pow_exists(const Form x, const Form y) {
    const vec2 base = form_span(x), exponent = form_span(y);
    const bool has_whole = form_has_whole_number(exponent);
    return base.y > 0.0 || (base.y == 0.0 && exponent.y >= 0.0) || (base.x < 0.0 && has_whole);
}

float form_pow_error(const float largest_exponent) {
    return 1.6e-7 + 1.3e-7 * min(largest_exponent, 300.0);
}

// |x|, or where no exponent is whole, the part of x that is not negative.
Form form_pow_base(const Form x, const vec2 exponent) {
    return form_choose(form_has_whole_number(exponent), form_abs(x), form_ranged(x, max(form_span(x), 0.0)));
}

// x^y from |x|^y.
Form form_pow_signed(const Form size, const vec2 base, const vec2 exponent) {
    const float whole = ceil(exponent.x);
    const bool is_one_whole = whole == floor(exponent.y), is_odd = f_is_odd(whole);
    const bool is_positive = base.x >= 0.0 || whole > exponent.y || (is_one_whole && !is_odd);
    const vec2 either = vec2(-size.range.y, size.range.y);
    return form_choose(
        is_positive, size,
        form_choose(is_one_whole && base.y < 0.0, form_neg(size), form_planar(form_flat(either), either)));
}

Form form_pow(const Form x, const float y) {
    const Form base = form_pow_base(x, vec2(y));
    const vec2 span = base.range;
    const vec2 ends = vec2(f_pow_positive(span.x, y), f_pow_positive(span.y, y));
    // The second derivative is y (y - 1) x^(y - 2), which is greatest at one end.
    const vec2 units = ends * vec2(form_bulge(span, span.x), form_bulge(span, span.y));
    const bool is_steep = y < 2.0 && min(span.x, ends.x) < F_LEAST;
    const float by_bend = is_steep ? F_INFINITY : abs(y * (y - 1.0)) * (y >= 2.0 ? units.y : units.x);
    // Nor does it bulge more than it would from 0 up, where t^y is within |y - 1| t^min(y, 1) ln(1 / t) of t.
    const float by_size = y > 1e-6 ? ends.y * (0.368 * abs(y - 1.0) / min(y, 1.0)) : F_INFINITY;
    const float bulge = f_size_bits(by_bend) < f_size_bits(by_size) ? by_bend : by_size;
    const vec2 arch = is_steep ? FORM_NO_ARCH : form_power_arch(span, -y * (y - 1.0) * units, y);
    const Form size = form_curve(base, Curve(span, ends, form_pow_error(abs(y)),
                                             y > 0.0 && y < 1.0 ? vec2(0.0, bulge) : vec2(-bulge, 0.0), arch));
    return form_pow_signed(size, form_span(x), vec2(y));
}

Form form_pow(const Form x, const Form y) {
    const vec2 exponent = form_span(y);
    const Form size = form_exp(form_mul(y, form_ln(form_pow_base(x, exponent))));
    return form_pow_signed(form_loosen(size, form_pow_error(form_sizes(exponent).y)), form_span(x), exponent);
}

// ---- Inverse trigonometric functions ----

// The second derivative only rises or only falls, and is `bends` at the ends.
Form form_bent(const Form x, const vec2 span, const vec2 ends, const vec2 bends, const float error) {
    const vec2 bulges = -bends * form_bulge(span, 1.0);
    const vec2 bulge = vec2(min(min(bulges.x, bulges.y), 0.0), max(max(bulges.x, bulges.y), 0.0));
    const bool is_bounded = f_is_finite(abs(bulges.x) + abs(bulges.y));
    return form_curve(x, Curve(span, ends, error, is_bounded ? bulge : FORM_EVERYTHING, form_arch(bulges)));
}

// `values` are at the start, the middle and the end. The second derivative is at most 1 / scales.x^2, and the
// third 1 / scales.y^3.
Form form_winding(const Form x, const vec2 span, const vec3 values, const vec2 scales) {
    const float bulge = form_bulge(span, scales.x);
    Curve curve = Curve(span, values.xz, FORM_SERIES, vec2(-bulge, bulge), FORM_NO_ARCH);
    curve.arch = form_arch_through(curve, values.y, scales.y, FORM_SERIES * max(abs(values.x), abs(values.z)));
    return form_curve(x, curve);
}

#define FORM_VALUES(f, span) vec3(f(span.x), f(form_middle(span)), f(span.y))

float form_asin_bend(const float x) {
    const float side = f_other_side(x);
    return side > 0.0 ? f_quotient(x, side * side * side) : F_INFINITY;
}

Form form_asin(const Form x) {
    const vec2 span = clamp(form_span(x), -1.0, 1.0), bends = vec2(form_asin_bend(span.x), form_asin_bend(span.y));
    return form_bent(x, span, vec2(f_asin(span.x), f_asin(span.y)), bends, FORM_SERIES);
}

Form form_acos(const Form x) {
    const vec2 span = clamp(form_span(x), -1.0, 1.0), bends = vec2(form_asin_bend(span.x), form_asin_bend(span.y));
    return form_bent(x, span, vec2(f_acos(span.x), f_acos(span.y)), -bends, FORM_SERIES);
}

// The second derivative is at most 0.65, and 2 / x^3. The third is at most 2, and 6 / x^4.
Form form_atan(const Form x) {
    const vec2 span = form_span(x);
    const float least = min(form_sizes(span).x, 1e12);
    const vec2 scales = max(vec2(0.707 * least * sqrt(least), 0.55 * least), vec2(1.24, 0.79));
    return form_winding(x, span, FORM_VALUES(f_atan, span), scales);
}

// Where the point is 1 + a + ib times the middle of the box, the angle has grown by the imaginary part of that
// number's logarithm, which is b - a b and more. No derivative of order n exceeds (n - 1)! / distance^n.
Form form_atan2(const Form y, const Form x) {
    const vec2 xs = form_span(x), ys = form_span(y);
    const vec2 middle = vec2(form_middle(xs), form_middle(ys));
    const vec2 reach = max(vec2(xs.y, ys.y) - middle, middle - vec2(xs.x, ys.x));
    const float nearest = f_hypot(form_sizes(xs).x, form_sizes(ys).x), away = f_hypot(middle.x, middle.y);
    const vec2 share = reach / nearest, inverse = middle / away / away;
    const float square = dot(share, share), error = 2.0 * FORM_SERIES;

    precise vec2 start = vec2(x.plane.x, y.plane.x) - middle;
    const Form dx = form_centred(x, start.x), dy = form_centred(y, start.y);
    const Form b = form_plus(form_pad(form_times(dy, inverse.x), error), form_pad(form_times(dx, -inverse.y), error));
    Form turn = form_thicken(b, 0.501 * square);
#ifdef FORM_QUADRATIC
    const Form a = form_plus(form_pad(form_times(dx, inverse.x), error), form_pad(form_times(dy, inverse.y), error));
    const Form curved = form_thicken(form_add(b, form_neg(form_mul(a, b))), 0.334 * square * sqrt(square));
    turn = form_choose(form_is_thinner(curved, turn), curved, turn);
#endif
    precise float centre = turn.plane.x + f_atan2(middle.y, middle.x);

    const bool is_cut = xs.x < 0.0 && ys.x < 0.0 && ys.y >= 0.0;
    const float doubt = is_cut || nearest < 1e-30 || away > 1e30 ? F_INFINITY : 0.0;
    const float widest = (xs.x >= 0.0 ? 0.5 * F_PI : F_PI) * FORM_GROWTH;
    const vec2 limits = vec2(ys.x >= 0.0 ? 0.0 : -widest, ys.y < 0.0 ? 0.0 : widest);
    const Form angle = form_within(form_thicken(form_pad(form_centred(turn, centre), FORM_SERIES), doubt), limits);
    return form_thinner(angle, angle.range);
}

// ---- Hyperbolic functions ----

Form form_sinh(const Form x) {
    const vec2 span = form_span(x);
    const vec2 ends = vec2(f_sinh(span.x), f_sinh(span.y));
    return form_bent(x, span, ends, ends, FORM_SHORT);
}

Form form_cosh(const Form x) {
    const vec2 span = form_span(x);
    const vec2 ends = vec2(f_cosh(span.x), f_cosh(span.y));
    const vec2 range = form_range(span.x < 0.0 && span.y > 0.0 ? 1.0 : min(ends.x, ends.y), max(ends.x, ends.y));
    const vec2 bulges = -range * form_bulge(span, 1.0);
    const Curve curve = Curve(span, ends, FORM_WAVE, vec2(bulges.y, 0.0), form_arch(bulges));
    return form_thinner(form_chord(x, curve), form_widen(range, FORM_SERIES));
}

// The second derivative is at most 0.77, and 8 e^(-2x). The third is at most 2, and 16 e^(-2x).
Form form_tanh(const Form x) {
    const vec2 span = form_span(x);
    const vec2 rising = exp(min(form_sizes(span).x, 20.0) * vec2(1.0, 2.0 / 3.0));
    return form_winding(x, span, FORM_VALUES(f_tanh, span), max(vec2(0.353, 0.396) * rising, vec2(1.139, 0.79)));
}

// The second derivative is at most 0.39, and 1 / x^2. The third is at most 1, and 2 / x^3.
Form form_asinh(const Form x) {
    const vec2 span = form_span(x);
    const vec2 scales = max(form_sizes(span).x * vec2(1.0, 0.79), vec2(1.6, 1.0));
    return form_winding(x, span, FORM_VALUES(f_asinh, span), scales);
}

// The second derivative is -x / (x^2 - 1)^(3/2).
Form form_acosh(const Form x) {
    const vec2 span = max(form_span(x), 1.0);
    const vec2 ratios = vec2(f_quotient(span.x - 1.0, span.x + 1.0), f_quotient(span.y - 1.0, span.y + 1.0));
    const vec2 bulges = vec2(form_bulge(span, span.x - 1.0), form_bulge(span, span.y - 1.0)) * sqrt(ratios) *
                        (0.5 + 0.5 * ratios);
    return form_curve(x, Curve(span, vec2(f_acosh(span.x), f_acosh(span.y)), FORM_SERIES,
                               vec2(0.0, span.x > 1.0 ? bulges.x : F_INFINITY),
                               span.x > 1.0 ? form_arch(bulges) : FORM_NO_ARCH));
}

Form form_atanh(const Form x) {
    const vec2 span = clamp(form_span(x), -0.99999994, 0.99999994);
    precise vec2 rest = (1.0 - span) * (1.0 + span);
    return form_bent(x, span, vec2(f_atanh(span.x), f_atanh(span.y)), 2.0 * span / (rest * rest), FORM_SERIES);
}

#endif
