// Bounds of the smooth functions. Each clamps its argument to its domain, since the rest is holes.
#ifndef FORMULA_SMOOTH_GLSL
#define FORMULA_SMOOTH_GLSL

#include "formula/forms.glsl"

// ---- Waves ----

// A sinusoid of the phase x, from its value and its slope per radian at the centre:
//     value cos(d) + slope sin(d)
// with cos(d) from 1 - d^2/2 to 1, and sin(d) near the line that is best over the whole reach of d.
Form form_wave(const Form x, const float value, const float slope) {
    const float reach = F_PI * form_radius(x.plane), square = reach * reach;
    const float sag = 0.25 * square * value;
    const float gain = F_PI * slope * (1.0 - 0.125 * square);
    const float bend = abs(sag) + abs(slope) * reach * square * fma(square, 1.0 / 120.0, 1.0 / 24.0);
    const float rounding = fma(abs(value), 5.5e-7, fma(reach, 1.2e-6, FORM_TINY));
    const vec4 plane =
        vec4(value - sag, gain * x.plane.yz, fma(fma(abs(gain), x.plane.w, bend), FORM_GROWTH, rounding));
    const float peak = 1.0000002;
    return form_within(f_size_bits(plane.w) < f_size_bits(0.8) ? plane : vec4(0.0, 0.0, 0.0, peak),
                       vec2(-peak, peak));
}

Form form_sin_pi(const Form x) {
    return form_wave(x, sin_pi(x.plane.x), f_cos_pi(x.plane.x));
}

Form form_cos_pi(const Form x) {
    return form_wave(x, f_cos_pi(x.plane.x), -sin_pi(x.plane.x));
}

// These three hold only give or take whole turns, which is all that a wave needs.
Form form_turns(const Form x, const vec3 k) {
    vec4 plane = form_times(x.plane, k.x + (k.y + k.z));
    const float size = abs(plane.x) + form_radius(plane);
    const float rounded =
        min(size, 1.0) + min(size / 256.0, 6.0) + size / 524288.0; // all that f_turns adds up
    plane = form_pad(vec4(0.0, plane.yzw), 3.0 * FORM_ROUNDING);
    return form_variable(vec4(f_turns(x.plane.x, k), plane.yz, fma(rounded, 2.0 * FORM_ROUNDING, plane.w)));
}

Form form_add_turns(const Form a, const Form b) {
    precise float centre = f_wrap(a.plane.x) + f_wrap(b.plane.x);
    const vec4 plane = form_pad(vec4(0.0, a.plane.yzw + b.plane.yzw), FORM_ROUNDING);
    return form_variable(vec4(centre, plane.yz, plane.w + 2.0 * FORM_ROUNDING));
}

Form form_shift_turns(const Form x, const float k) {
    precise float centre = f_wrap(x.plane.x) + k;
    return form_variable(vec4(centre, x.plane.yz, fma(x.plane.w, FORM_GROWTH, 2.0 * FORM_ROUNDING)));
}

// ---- Roots, powers and logarithms ----

Form form_sqrt(const Form x) {
    const vec2 span = max(form_span(x), 0.0);
    const vec2 ends = vec2(f_sqrt(span.x), f_sqrt(span.y));
    const float rise = ends.y - ends.x;
    return form_curve(x, span, ends, vec2(0.0, 0.25 * rise * f_quotient(rise, max(ends.x + ends.y, F_LEAST))),
                      FORM_REFINED);
}

Form form_hypot(const Form a, const Form b) {
    const vec2 first = form_sizes(form_span(a)), second = form_sizes(form_span(b));
    const vec2 range = form_range(f_hypot(first.x, second.x), f_hypot(first.y, second.y));
    const vec4 plane = form_sqrt(form_add(form_square(a), form_square(b))).plane;
    // Here the squares may underflow, as those of f_hypot do not.
    return form_thinner(plane + vec4(0.0, 0.0, 0.0, 1e-18), form_widen(range, 5.0 * FORM_REFINED));
}

Form form_cbrt(const Form x) {
    const vec2 span = form_span(x);
    const vec2 ends = vec2(f_cbrt(span.x), f_cbrt(span.y));
    const float least = form_sizes(span).x;
    const float bulge =
        least < F_LEAST ? F_INFINITY : (2.0 / 9.0) * min(abs(ends.x), abs(ends.y)) * form_bulge(span, least);
    return form_curve(x, span, ends, vec2(-bulge, bulge), FORM_SERIES);
}

Form form_exp(const Form x) {
    const vec2 span = form_span(x);
    const vec2 ends = vec2(f_exp(span.x), f_exp(span.y));
    return form_curve(x, span, ends, vec2(-ends.y * form_bulge(span, 1.0), 0.0), 0.25 * FORM_SERIES);
}

Form form_ln(const Form x) {
    const vec2 span = max(form_span(x), F_LEAST);
    const bool has_pole = span.x == F_LEAST;
    const vec2 ends = vec2(f_ln(span.x), f_ln(span.y));
    return form_curve(x, span, vec2(has_pole ? -F_INFINITY : ends.x, ends.y),
                      vec2(0.0, form_bulge(span, span.x)), 0.5 * FORM_SERIES);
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
    return FORM_SERIES * (0.5 + 0.25 * min(largest_exponent, 300.0));
}

// |x|, or where no exponent is whole, the part of x that is not negative.
Form form_pow_base(const Form x, const vec2 exponent) {
    return form_choose(form_has_whole_number(exponent), form_abs(x), Form(x.plane, max(form_span(x), 0.0)));
}

// x^y from |x|^y.
Form form_pow_signed(const Form size, const vec2 base, const vec2 exponent) {
    const float whole = ceil(exponent.x);
    const bool is_one_whole = whole == floor(exponent.y), is_odd = f_is_odd(whole);
    const bool is_positive = base.x >= 0.0 || whole > exponent.y || (is_one_whole && !is_odd);
    const vec2 either = vec2(-size.range.y, size.range.y);
    return form_choose(
        is_positive, size,
        form_choose(is_one_whole && base.y < 0.0, form_neg(size), Form(form_flat(either), either)));
}

Form form_pow(const Form x, const float y) {
    const Form base = form_pow_base(x, vec2(y));
    const vec2 span = base.range;
    const vec2 ends = vec2(f_pow_positive(span.x, y), f_pow_positive(span.y, y));
    // The second derivative is y (y - 1) x^(y - 2), which is greatest at one end.
    const float unit = y >= 2.0 ? ends.y * form_bulge(span, span.y) : ends.x * form_bulge(span, span.x);
    const float bulge = y < 2.0 && min(span.x, ends.x) < F_LEAST ? F_INFINITY : -y * (y - 1.0) * unit;
    const Form size = form_curve(base, span, ends, bulge < 0.0 ? vec2(bulge, 0.0) : vec2(0.0, bulge),
                                 form_pow_error(abs(y)));
    return form_pow_signed(size, form_span(x), vec2(y));
}

Form form_pow(const Form x, const Form y) {
    const vec2 exponent = form_span(y);
    const Form size = form_exp(form_mul(y, form_ln(form_pow_base(x, exponent))));
    return form_pow_signed(form_loosen(size, form_pow_error(form_sizes(exponent).y)), form_span(x), exponent);
}

// ---- Inverse trigonometric functions ----

// The second derivative is at most `bend`.
Form form_bent(const Form x, const vec2 span, const vec2 ends, const float bend) {
    const float bulge = bend * form_bulge(span, 1.0);
    return form_curve(x, span, ends, vec2(-bulge, bulge), FORM_SERIES);
}

float form_asin_bend(const vec2 span) {
    const float most = form_sizes(span).y, side = f_other_side(most);
    return side > 0.0 ? f_quotient(most, side * side * side) : F_INFINITY;
}

Form form_asin(const Form x) {
    const vec2 span = clamp(form_span(x), -1.0, 1.0);
    return form_bent(x, span, vec2(f_asin(span.x), f_asin(span.y)), form_asin_bend(span));
}

Form form_acos(const Form x) {
    const vec2 span = clamp(form_span(x), -1.0, 1.0);
    return form_bent(x, span, vec2(f_acos(span.x), f_acos(span.y)), form_asin_bend(span));
}

Form form_atan(const Form x) {
    const vec2 span = form_span(x);
    const float least = clamp(form_sizes(span).x, 1.0, 1e12);
    return form_bent(x, span, vec2(f_atan(span.x), f_atan(span.y)), min(0.65, 2.0 / (least * least * least)));
}

// The tangent plane at the middle of the box. No second derivative exceeds 1 / distance^2.
Form form_atan2(const Form y, const Form x) {
    const vec2 xs = form_span(x), ys = form_span(y);
    const vec2 middle = 0.5 * vec2(xs.x, ys.x) + 0.5 * vec2(xs.y, ys.y);
    const vec2 reach = max(vec2(xs.y, ys.y) - middle, middle - vec2(xs.x, ys.x));
    const float nearest = f_hypot(form_sizes(xs).x, form_sizes(ys).x), away = f_hypot(middle.x, middle.y);
    const vec2 share = reach / nearest, gradient = vec2(-middle.y, middle.x) / away / away;

    precise vec2 start = vec2(x.plane.x, y.plane.x) - middle;
    const vec4 along_x = form_pad(form_times(vec4(start.x, x.plane.yzw), gradient.x), 2.0 * FORM_SERIES);
    const vec4 along_y = form_pad(form_times(vec4(start.y, y.plane.yzw), gradient.y), 2.0 * FORM_SERIES);
    vec4 plane = along_x + along_y + vec4(f_atan2(middle.y, middle.x), 0.0, 0.0, 0.501 * dot(share, share));
    plane = form_pad(plane, FORM_SERIES);

    const bool is_cut = xs.x < 0.0 && ys.x < 0.0 && ys.y >= 0.0;
    plane.w = is_cut || nearest < 1e-30 || away > 1e30 ? F_INFINITY : plane.w;
    const float widest = (xs.x >= 0.0 ? 0.5 * F_PI : F_PI) * FORM_GROWTH;
    const vec2 limits = vec2(ys.x >= 0.0 ? 0.0 : -widest, ys.y < 0.0 ? 0.0 : widest);
    return form_thinner(plane, form_span(Form(plane, limits)));
}

// ---- Hyperbolic functions ----

Form form_sinh(const Form x) {
    const vec2 span = form_span(x);
    const vec2 ends = vec2(f_sinh(span.x), f_sinh(span.y));
    return form_bent(x, span, ends, max(-ends.x, ends.y));
}

Form form_cosh(const Form x) {
    const vec2 span = form_span(x);
    const vec2 ends = vec2(f_cosh(span.x), f_cosh(span.y));
    const vec2 range =
        form_range(span.x < 0.0 && span.y > 0.0 ? 1.0 : min(ends.x, ends.y), max(ends.x, ends.y));
    const vec4 plane =
        form_chord(x, span, ends, vec2(-range.y * form_bulge(span, 1.0), 0.0), 0.5 * FORM_SERIES);
    return form_thinner(plane, form_widen(range, FORM_SERIES));
}

Form form_tanh(const Form x) {
    const vec2 span = form_span(x);
    const float bend = min(0.77, 8.0 * f_exp(-2.0 * min(form_sizes(span).x, 20.0)));
    return form_bent(x, span, vec2(f_tanh(span.x), f_tanh(span.y)), bend);
}

Form form_asinh(const Form x) {
    const vec2 span = form_span(x);
    const float bulge = form_bulge(span, max(form_sizes(span).x, 1.6));
    return form_curve(x, span, vec2(f_asinh(span.x), f_asinh(span.y)), vec2(-bulge, bulge), FORM_SERIES);
}

Form form_acosh(const Form x) {
    const vec2 span = max(form_span(x), 1.0);
    // The second derivative, x / (x^2 - 1)^(3/2), is at most 1 / (x - 1)^2.
    const float bulge = span.x > 1.0 ? form_bulge(span, span.x - 1.0) : F_INFINITY;
    return form_curve(x, span, vec2(f_acosh(span.x), f_acosh(span.y)), vec2(0.0, bulge), FORM_SERIES);
}

Form form_atanh(const Form x) {
    const vec2 span = clamp(form_span(x), -0.99999994, 0.99999994);
    const float most = form_sizes(span).y, rest = (1.0 - most) * (1.0 + most);
    return form_bent(x, span, vec2(f_atanh(span.x), f_atanh(span.y)), 2.0 * most / (rest * rest));
}

#endif
