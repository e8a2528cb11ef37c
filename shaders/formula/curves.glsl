// Bounds of a function of one value, from its chord; and with that, of quotients.
#ifndef FORMULA_CURVES_GLSL
#define FORMULA_CURVES_GLSL

#include "formula/arithmetic.glsl"

// What is known of a function over the span of its argument.
struct Curve {
    vec2 span;
    vec2 ends;   // its values at the ends of the span
    float error; // of those and of the point function, relative
    // Between the ends it is from bulge.x to bulge.y above the chord: at most f'' (width / 2)^2 / 2, which is
    // why a plane gets four times thinner on a patch of half the size.
    vec2 bulge;
    // It is also within arch.y of a parabola that rises arch.x above the chord. Affine forms do not read this.
    vec2 arch;
};

#define FORM_NO_ARCH vec2(0.0, F_INFINITY)

// The greatest bulge where the second derivative is at most 1 / scale^2. As a ratio, it does not underflow.
float form_bulge(const vec2 span, const float scale) {
    const float share = f_quotient(span.y - span.x, scale);
    return 0.125 * share * share;
}

// From the bulges that the least and the greatest second derivative would give, in either order.
vec2 form_arch(const vec2 bulges) {
    return vec2(0.5 * bulges.x + 0.5 * bulges.y, 0.5 * abs(bulges.y - bulges.x));
}

// The same where the bulges are those at the two ends, and change evenly between them. What the parabola leaves is
// then a cubic, which reaches only a small share of their spread. `uneven` is the share to add since they do not.
vec2 form_close_arch(const vec2 bulges, const float cubic, const float uneven) {
    const vec2 arch = form_arch(bulges);
    return vec2(arch.x, arch.y * min(cubic + uneven, 1.0));
}

const float FORM_OF_BENDS = 0.13;   // the cubic's share, for bulges from the second derivative
const float FORM_OF_POINTS = 0.385; // and for those of a parabola through both ends and a third point

float form_middle(const vec2 span) {
    precise float middle = 0.5 * span.x + 0.5 * span.y;
    return middle;
}

// The same from the value at the middle, where the third derivative is at most 1 / scale^3. The middle is off
// by a rounding, and there the parabola is lower. `error` is that of one value, and absolute.
vec2 form_arch_through(const Curve curve, const float value, const float scale, const float error) {
    const float width = curve.span.y - curve.span.x, share = f_quotient(width, scale);
    precise float before = form_middle(curve.span) - curve.span.x;
    const float place = f_quotient(before, width), off = abs(2.0 * place - 1.0) + 1e-6;
    precise float height = (value - curve.ends.x) - place * (curve.ends.y - curve.ends.x);
    const float size = max(max(abs(curve.ends.x), abs(curve.ends.y)), abs(value));
    return vec2(height, (0.0081 + 0.021 * off) * share * share * share + 2.0 * error +
                            off * max(-curve.bulge.x, curve.bulge.y) + 20.0 * FORM_ROUNDING * size);
}

#ifdef FORM_QUADRATIC
// The chord with its parabola. `start` is where the centre of x lies in the span.
Form form_arched(const Form x, const Curve curve, const Form chord, const float start) {
    const float scale = f_quotient(2.0, curve.span.y - curve.span.x);
    const vec3 swing = scale * x.plane.yzw;
    const float blur = fma(swing.z + abs(start * scale - 1.0), 1.00001, 2e-6);
    const Form square = form_swing_squared(vec4(0.0, swing.xy, blur));
    precise float top = chord.plane.x + curve.arch.x;
    const float slack = abs(curve.arch.x) * (8.0 * curve.error + 4e-6) + FORM_ROUNDING * abs(top);
    const Form arched = form_parabola(chord, vec3(top, 1.0, -curve.arch.x), square);
    return form_thicken(arched, 1.001 * curve.arch.y + slack + FORM_ROUNDING * abs(arched.plane.x));
}
#endif

Form form_chord(const Form x, const Curve curve) {
    precise float width = curve.span.y - curve.span.x;
    precise float slope = f_quotient(curve.ends.y - curve.ends.x, max(width, F_LEAST));
    precise float start = x.plane.x - curve.span.x;
    const Form rise = form_pad(form_times(form_centred(x, start), slope), 10.0 * FORM_ROUNDING);
    const float size = max(abs(curve.ends.x), abs(curve.ends.y));
    const float rounding = 2.0 * curve.error * size + FORM_TINY * width;

    precise float centre = curve.ends.x + (rise.plane.x + 0.5 * (curve.bulge.x + curve.bulge.y));
    const float gap = 0.501 * (curve.bulge.y - curve.bulge.x) + FORM_ROUNDING * abs(centre);
    const Form straight = form_thicken(form_centred(rise, centre), gap + rounding);
#ifdef FORM_QUADRATIC
    precise float level = curve.ends.x + rise.plane.x;
    const Form chord = form_thicken(form_centred(rise, level), FORM_ROUNDING * abs(level) + rounding);
    const Form arched = form_arched(x, curve, chord, start);
    return form_choose(form_is_thinner(arched, straight), arched, straight);
#else
    return straight;
#endif
}

// The same with a range, for a function that only rises or only falls.
Form form_curve(const Form x, const Curve curve) {
    const vec2 range = form_widen(form_sorted(curve.ends), 2.0 * (curve.error + FORM_ROUNDING));
    return form_thinner(form_chord(x, curve), range);
}

Form form_abs(const Form x) {
    const vec2 span = form_span(x);
    const float dip = 2.0 * span.x * f_quotient(span.y, max(span.y - span.x, F_LEAST));
    const Form chord = form_chord(x, Curve(span, abs(span), 0.0, vec2(dip, 0.0), FORM_NO_ARCH));
    const Form across = form_thinner(chord, form_sizes(span));
    const Form same = form_ranged(x, span);
    return form_choose(span.x >= 0.0, same, form_choose(span.y <= 0.0, form_neg(same), across));
}

// ---- Quotients ----

// Within FORM_REFINED of 1 / x, for an x from 0 to 1e37. It is far shorter than f_div.
float form_inverse(const float x) {
    precise float rough = 1.0 / x;
    precise float better = fma(fma(-rough, x, 1.0), rough, rough);
    return x < F_LEAST ? F_INFINITY : better;
}

// At x, the parabola through both ends would sag by (width / 2)^2 / (low high x).
Form form_reciprocal(const Form x) {
    const vec2 span = form_span(x);
    const bool is_negative = span.y <= 0.0;
    const vec2 sizes = min(form_sizes(span), vec2(1e37, F_INFINITY));
    const bool is_open = sizes.y > 1e37;
    const vec2 ends = vec2(form_inverse(sizes.x), is_open ? 0.0 : form_inverse(sizes.y));
    const float gap = sqrt(ends.x) - sqrt(ends.y);
    precise vec2 shares = 0.5 * (sizes.y - sizes.x) * ends;
    precise vec2 sags = -shares.x * shares.y * ends;
    const Curve curve = Curve(sizes, ends, FORM_REFINED, vec2(is_open ? -F_INFINITY : -gap * gap, 0.0),
                              is_open ? FORM_NO_ARCH : form_close_arch(sags, FORM_OF_POINTS, shares.x));
    const Form size = form_curve(form_choose(is_negative, form_neg(x), x), curve);
    const Form pole = form_planar(vec4(0.0, 0.0, 0.0, F_INFINITY), FORM_EVERYTHING);
    return form_choose(is_negative, form_neg(size), form_choose(span.x < 0.0, pole, size));
}

// The reciprocal allows for the error of a quotient twice, and so for that of the point function.
Form form_div(const Form a, const Form b) {
    return form_loosen(form_mul(a, form_reciprocal(b)), FORM_ROUNDING);
}

Form form_div(const float k, const Form x) {
    return form_loosen(form_mul(form_reciprocal(x), k), FORM_ROUNDING);
}

Form form_div(const Form x, const float k) {
    const Form scaled = form_pad(form_times(x, f_div(1.0, k)), 2.0 * FORM_REFINED + FORM_ROUNDING);
    const vec2 ends = vec2(f_div(x.range.x, k), f_div(x.range.y, k));
    const vec2 range = f_is_number(ends.x, ends.y) ? form_sorted(ends) : FORM_EVERYTHING;
    return form_ranged(form_choose(abs(k) > 1e37, form_planar(form_flat(range), range), scaled),
                       form_widen(range, 3.0 * FORM_REFINED));
}

#endif
