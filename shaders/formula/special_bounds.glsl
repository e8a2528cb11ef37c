// Bounds of the special functions.
#ifndef FORMULA_SPECIAL_BOUNDS_GLSL
#define FORMULA_SPECIAL_BOUNDS_GLSL

#include "formula/smooth.glsl"
#include "formula/special.glsl"

// A convex function from 1/2 up, which is `lowest` at gamma's minimum. `values` are at the start, the middle and
// the end. `sag` is its greatest bulge, and its third derivative is at most 1 / scale^3.
Form form_gamma_like(const Form x, const vec2 span, const vec3 values, const float lowest, const float sag,
                     const float scale) {
    const bool has_minimum = span.x < 1.4617 && span.y > 1.4616;
    const vec2 range = form_range(has_minimum ? lowest : min(values.x, values.z), max(values.x, values.z));
    Curve curve = Curve(span, values.xz, FORM_SPECIAL, vec2(-sag, 0.0), FORM_NO_ARCH);
    curve.arch = form_arch_through(curve, values.y, scale, FORM_SPECIAL * max(range.y, 1.0));
    return form_thinner(form_chord(x, curve), form_widen(range, 2.1 * FORM_SPECIAL));
}

// The second derivative is greatest at one end, and at most gamma(x) (ln(x)^2 + 2.2 / x^2). So is the third in
// size, which is at most gamma(x) (|ln(x)| + 2 / x)^3.
Form form_gamma(const Form x) {
    const vec2 span = max(form_span(x), 0.5);
    const vec3 values = FORM_VALUES(f_gamma, span);
    const vec2 logarithms = abs(log(min(span, 40.0))) + 0.001;
    const vec2 bends = values.xz * (logarithms * logarithms + 2.2 / (span * span));
    const vec2 rates = exp2(log2(min(values.xz, F_MOST)) / 3.0) * (logarithms + 2.0 / span);
    return form_gamma_like(x, span, values, 0.885603, max(bends.x, bends.y) * form_bulge(span, 1.0),
                           1.0 / max(rates.x, rates.y));
}

// For an error that does not shrink with the result.
Form form_blur(const Form x, const float error) {
    return form_ranged(form_thicken(x, error), x.range + vec2(-error, error));
}

// The second derivative is at most 1 / x + 1 / x^2, and the third 1 / x^2 + 2 / x^3 in size.
Form form_lgamma(const Form x) {
    const vec2 span = max(form_span(x), 0.5);
    const float sag = (span.x + 1.0) * form_bulge(span, span.x);
    const float scale = 0.999 * span.x * exp2(log2(span.x + 2.0) / -3.0);
    return form_blur(form_gamma_like(x, span, FORM_VALUES(f_lgamma, span), -0.121487, sag, scale), 2.0 * FORM_SPECIAL);
}

// The second derivative is 4 x e^(-x^2) / sqrt(pi). The third is at most 2.26 in size, and from 1.23 up it is
// less than 4.52 x^2 e^(-x^2).
vec2 form_erf_scales(const vec2 span) {
    const float least = clamp(form_sizes(span).x, 0.7071, 9.0), fall = f_exp(-least * least);
    const float third = least < 1.23 ? 2.26 : 4.52 * least * least * fall;
    return 0.999 * vec2(inversesqrt(2.26 * least * fall), exp2(log2(third) / -3.0));
}

Form form_erf(const Form x) {
    const vec2 span = form_span(x);
    return form_winding(x, span, FORM_VALUES(f_erf, span), form_erf_scales(span));
}

Form form_erfc(const Form x) {
    const vec2 span = form_span(x);
    return form_winding(x, span, FORM_VALUES(f_erfc, span), form_erf_scales(span));
}

// No order exceeds 1, or 0.786 x^(-1/3) (Landau's bound). Each derivative is a mean of several orders.
Form form_besselj(const float order, const Form x) {
    const vec2 span = form_span(x);
    const vec2 ends = vec2(f_besselj(order, span.x), f_besselj(order, span.y));
    const float power = min(0.0, log2(clamp(form_sizes(span).x, 0.1, 1e20)) / -3.0 - 0.34);
    const float peak = exp2(power), bulge = peak * form_bulge(span, 1.0);
    const vec2 range = clamp(form_sorted(ends) + vec2(-bulge, bulge), -peak, peak);
    Curve curve = Curve(span, ends, 0.0, vec2(-bulge, bulge), FORM_NO_ARCH);
#ifdef FORM_QUADRATIC
    curve.arch = form_arch_through(curve, f_besselj(order, form_middle(span)), exp2(power / -3.0), FORM_SPECIAL);
#endif
    const Form chord = form_chord(x, curve);
    return form_blur(form_thinner(chord, f_is_finite(bulge) ? range : vec2(-peak, peak)), 2.0 * FORM_SPECIAL);
}

#endif
