// Bounds of the special functions.
#ifndef FORMULA_SPECIAL_BOUNDS_GLSL
#define FORMULA_SPECIAL_BOUNDS_GLSL

#include "formula/smooth.glsl"
#include "formula/special.glsl"

// A convex function from 1/2 up, which is `lowest` at gamma's minimum. `sag` is its greatest bulge.
Form form_gamma_like(const Form x, const vec2 span, const vec2 ends, const float lowest, const float sag) {
    const bool has_minimum = span.x < 1.4617 && span.y > 1.4616;
    const vec2 range = form_range(has_minimum ? lowest : min(ends.x, ends.y), max(ends.x, ends.y));
    const vec4 plane = form_chord(x, span, ends, vec2(-sag, 0.0), FORM_SPECIAL);
    return form_thinner(plane, form_widen(range, 2.1 * FORM_SPECIAL));
}

// The second derivative is greatest at one end, and at most gamma(x) (ln(x)^2 + 2.2 / x^2).
Form form_gamma(const Form x) {
    const vec2 span = max(form_span(x), 0.5);
    const vec2 ends = vec2(f_gamma(span.x), f_gamma(span.y));
    const vec2 logarithms = abs(log(min(span, 40.0))) + 0.001;
    const vec2 bends = ends * (logarithms * logarithms + 2.2 / (span * span));
    return form_gamma_like(x, span, ends, 0.885603, max(bends.x, bends.y) * form_bulge(span, 1.0));
}

// For an error that does not shrink with the result.
Form form_blur(const Form x, const float error) {
    return Form(x.plane + vec4(0.0, 0.0, 0.0, error), x.range + vec2(-error, error));
}

// The second derivative is at most 1 / x + 1 / x^2.
Form form_lgamma(const Form x) {
    const vec2 span = max(form_span(x), 0.5);
    const vec2 ends = vec2(f_lgamma(span.x), f_lgamma(span.y));
    const float sag = (span.x + 1.0) * form_bulge(span, span.x);
    return form_blur(form_gamma_like(x, span, ends, -0.121487, sag), 2.0 * FORM_SPECIAL);
}

// The second derivative is 4 x e^(-x^2) / sqrt(pi).
float form_erf_bend(const vec2 span) {
    const float least = clamp(form_sizes(span).x, 0.7071, 9.0);
    return 2.26 * least * f_exp(-least * least);
}

Form form_erf(const Form x) {
    const vec2 span = form_span(x);
    return form_bent(x, span, vec2(f_erf(span.x), f_erf(span.y)), form_erf_bend(span));
}

Form form_erfc(const Form x) {
    const vec2 span = form_span(x);
    return form_bent(x, span, vec2(f_erfc(span.x), f_erfc(span.y)), form_erf_bend(span));
}

// No order exceeds 1, or 0.786 x^(-1/3) (Landau's bound). The second derivative is a mean of three orders.
Form form_besselj(const float order, const Form x) {
    const vec2 span = form_span(x);
    const vec2 ends = vec2(f_besselj(order, span.x), f_besselj(order, span.y));
    const float peak = min(1.0, 0.79 * exp2(log2(clamp(form_sizes(span).x, 0.1, 1e20)) / -3.0));
    const float bulge = peak * form_bulge(span, 1.0);
    const vec2 range = clamp(form_sorted(ends) + vec2(-bulge, bulge), -peak, peak);
    const vec4 plane = form_chord(x, span, ends, vec2(-bulge, bulge), 0.0);
    return form_blur(form_thinner(plane, f_is_finite(bulge) ? range : vec2(-peak, peak)), 2.0 * FORM_SPECIAL);
}

#endif
