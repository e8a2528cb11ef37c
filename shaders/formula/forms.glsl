// Affine arithmetic: what a value can be over a patch of the grid.
//
// Each result holds the float that the point function computes, so it allows for that rounding and for its
// own. Sums and products are taken to round to nearest.
#ifndef FORMULA_FORMS_GLSL
#define FORMULA_FORMS_GLSL

#include "formula/math.glsl"

// The value obeys both parts. The plane is tight on small patches. The range is tight on wide ones, and can
// be open at one end; where nothing reads it, the compiler drops it.
struct Form {
    vec4 plane; // (c, a, b, r): within r of c + a s + b t. It says nothing if a part is not finite.
    vec2 range; // its low end may be minus infinity, and its high end infinity
};

// Relative errors, as in src/formula/graph/operations.c.
const float FORM_ROUNDING = 6e-8;  // one rounding
const float FORM_REFINED = 1.3e-7; // f_div and f_sqrt
const float FORM_SERIES = 1e-6;    // the other elementary functions
const float FORM_SPECIAL = 4e-6;   // gamma and Bessel functions

const float FORM_GROWTH = 1.000002;    // covers the roundings of a radius
const float FORM_TINY = 8.0 * F_LEAST; // covers underflow

#define FORM_EVERYTHING vec2(-F_INFINITY, F_INFINITY)

// ---- Ranges ----

// An end that overflowed inwards is brought back, so that a sum of ranges is never NaN.
vec2 form_range(const float low, const float high) {
    return vec2(min(low, F_MOST), max(high, -F_MOST));
}

vec2 form_sorted(const vec2 ends) {
    return form_range(min(ends.x, ends.y), max(ends.x, ends.y));
}

// Neither end changes its sign.
vec2 form_widen(const vec2 range, const float error) {
    const vec2 moved = range * (1.0 + vec2(-error, error) * sign(range)) + vec2(-FORM_TINY, FORM_TINY);
    return vec2(range.x >= 0.0 ? max(moved.x, 0.0) : moved.x, range.y <= 0.0 ? min(moved.y, 0.0) : moved.y);
}

// The least and greatest absolute value.
vec2 form_sizes(const vec2 range) {
    return vec2(max(max(range.x, -range.y), 0.0), max(-range.x, range.y));
}

// Zero times an open end is zero.
vec2 form_products(const vec2 range, const float k) {
    precise vec2 products = range * k;
    return mix(products, vec2(0.0), bvec2(k == 0.0 || range.x == 0.0, k == 0.0 || range.y == 0.0));
}

// ---- Planes ----

// Along a line b is always 0. If nothing reads it, the compiler drops all work on it.
float form_with_slopes(const float size, const vec4 plane) {
#ifdef FORM_ALONG_LINE
    return size + abs(plane.y);
#else
    return size + abs(plane.y) + abs(plane.z);
#endif
}

float form_radius(const vec4 plane) {
    return form_with_slopes(plane.w, plane);
}

// Allows for a relative error in each part. If one is not finite, nor is the radius.
vec4 form_pad(const vec4 plane, const float error) {
    const float size = form_with_slopes(abs(plane.x), plane);
    return vec4(plane.xyz, fma(plane.w, FORM_GROWTH + error, fma(size, error, FORM_TINY)));
}

vec4 form_times(const vec4 plane, const float k) {
    precise vec4 scaled = vec4(plane.xyz * k, plane.w * abs(k));
    return scaled;
}

vec4 form_flat(const vec2 range) {
    const float width = range.y - range.x;
    const float middle = 0.5 * range.x + 0.5 * range.y;
    return vec4(middle, 0.0, 0.0,
                0.5 * FORM_GROWTH * width + min(width, FORM_ROUNDING * abs(middle) + FORM_TINY));
}

// ---- Forms ----

// The values that both parts allow.
vec2 form_span(const Form x) {
    const float radius = form_radius(x.plane) * 1.0000003;
    precise vec2 reach = x.plane.x + vec2(-radius, radius);
    const float low = max(reach.x, x.range.x);
    return f_is_finite(abs(x.plane.x) + radius) ? vec2(low, max(low, min(reach.y, x.range.y))) : x.range;
}

float form_least(const Form x) {
    return form_sizes(form_span(x)).x;
}

Form form_exact(const float value) {
    return Form(vec4(value, 0.0, 0.0, 0.0), form_range(value, value));
}

// A plane that lies within `limits`.
Form form_within(const vec4 plane, const vec2 limits) {
    return Form(plane, form_span(Form(plane, limits)));
}

Form form_variable(const vec4 plane) {
    return form_within(plane, FORM_EVERYTHING);
}

// Takes the range in place of the plane where that is thinner. As bits, a NaN is thicker than any number.
Form form_thinner(const vec4 plane, const vec2 range) {
    const vec4 level = form_flat(range);
    return Form(f_size_bits(plane.w) < f_size_bits(level.w) ? plane : level, range);
}

Form form_choose(const bool first, const Form a, const Form b) {
    return Form(first ? a.plane : b.plane, first ? a.range : b.range);
}

// Allows for one more relative error.
Form form_loosen(const Form x, const float error) {
    return Form(form_pad(x.plane, error), form_widen(x.range, error + 2.0 * FORM_ROUNDING));
}

// Exactly `value` if the arguments a and b are constant.
Form form_plateau(const Form x, const float value, const Form a, const Form b) {
    const bool is_level = all(bvec3(a.range.x == a.range.y, b.range.x == b.range.y, f_is_finite(value)));
    return form_choose(is_level, form_exact(value), x);
}

// ---- Sums and products. Rounding keeps order, so their ranges need no allowance. ----

float form_neg(const float k) {
    return -k;
}

Form form_neg(const Form x) {
    return Form(vec4(-x.plane.xyz, x.plane.w), -x.range.yx);
}

Form form_add(const Form a, const Form b) {
    precise vec4 plane = a.plane + b.plane;
    precise vec2 range = a.range + b.range;
    return Form(form_pad(plane, 2.0 * FORM_ROUNDING), form_range(range.x, range.y));
}

Form form_add(const Form x, const float k) {
    precise float centre = x.plane.x + k;
    precise vec2 range = x.range + form_range(k, k);
    return Form(form_pad(vec4(centre, x.plane.yzw), 2.0 * FORM_ROUNDING), form_range(range.x, range.y));
}

Form form_add(const float k, const Form x) {
    return form_add(x, k);
}

// k is a power of two.
Form form_scale(const Form x, const float k) {
    precise vec2 range = x.range * k;
    return Form(form_times(x.plane, k) + vec4(0.0, 0.0, 0.0, FORM_TINY), form_sorted(range));
}

Form form_mul(const Form x, const float k) {
    return Form(form_pad(form_times(x.plane, k), 2.0 * FORM_ROUNDING),
                form_sorted(form_products(x.range, k)));
}

Form form_mul(const float k, const Form x) {
    return form_mul(x, k);
}

Form form_mul(const Form a, const Form b) {
    const vec2 centres = vec2(a.plane.x, b.plane.x);
    const vec2 radii = vec2(form_radius(a.plane), form_radius(b.plane));
    const vec2 sizes = abs(centres) + radii;
    precise vec3 linear = vec3(centres.x * centres.y, centres.x * b.plane.yz + centres.y * a.plane.yz);
    const float rest = abs(centres.x) * b.plane.w + abs(centres.y) * a.plane.w + radii.x * radii.y;
    precise float size = sizes.x * sizes.y;
    const float radius = fma(rest, FORM_GROWTH, fma(size, 2.0 * FORM_ROUNDING, FORM_TINY)) +
                         FORM_ROUNDING * (abs(centres.x) * radii.y + abs(centres.y) * radii.x);

    const vec2 low = form_sorted(form_products(a.range, b.range.x));
    const vec2 high = form_sorted(form_products(a.range, b.range.y));
    return Form(vec4(linear, radius), vec2(min(low.x, high.x), max(low.y, high.y)));
}

// (c + d)^2 is c^2 + 2 c d, and from 0 to the square of the radius more.
Form form_square(const Form x) {
    const float c = x.plane.x, radius = form_radius(x.plane);
    const float bulge = 0.5 * radius * radius;
    precise vec4 plane = vec4(c * c + bulge, 2.0 * c * x.plane.yz, 2.0 * abs(c) * x.plane.w + bulge);
    const vec2 sizes = form_sizes(form_span(x));
    precise vec2 range = sizes * sizes;
    return form_thinner(form_pad(plane, 3.0 * FORM_ROUNDING), form_range(range.x, range.y));
}

// ---- Curves ----

// The chord of a function of x, which has the values `ends` at the ends of `span`, each with a relative
// `error`. Between them the function is from bulge.x to bulge.y above the chord: at most f'' (width / 2)^2 /
// 2, which is why a plane gets four times thinner on a patch of half the size.
vec4 form_chord(const Form x, const vec2 span, const vec2 ends, const vec2 bulge, const float error) {
    precise float width = span.y - span.x;
    precise float slope = f_quotient(ends.y - ends.x, max(width, F_LEAST));
    precise float start = x.plane.x - span.x;
    const vec4 rise = form_pad(form_times(vec4(start, x.plane.yzw), slope), 10.0 * FORM_ROUNDING);
    precise float centre = ends.x + (rise.x + 0.5 * (bulge.x + bulge.y));
    const float size = max(abs(ends.x), abs(ends.y));
    const float rounding = 2.0 * error * size + FORM_ROUNDING * abs(centre) + FORM_TINY * width;
    return vec4(centre, rise.yz, rise.w + 0.501 * (bulge.y - bulge.x) + rounding);
}

// The same for a function that only rises or only falls.
Form form_curve(const Form x, const vec2 span, const vec2 ends, const vec2 bulge, const float error) {
    const vec2 range = form_widen(form_sorted(ends), 2.0 * (error + FORM_ROUNDING));
    return form_thinner(form_chord(x, span, ends, bulge, error), range);
}

// The greatest bulge where the second derivative is at most 1 / scale^2. As a ratio, it does not underflow.
float form_bulge(const vec2 span, const float scale) {
    const float share = f_quotient(span.y - span.x, scale);
    return 0.125 * share * share;
}

Form form_abs(const Form x) {
    const vec2 span = form_span(x);
    const float dip = 2.0 * span.x * f_quotient(span.y, max(span.y - span.x, F_LEAST));
    const Form across = form_thinner(form_chord(x, span, abs(span), vec2(dip, 0.0), 0.0), form_sizes(span));
    const Form same = Form(x.plane, span);
    return form_choose(span.x >= 0.0, same, form_choose(span.y <= 0.0, form_neg(same), across));
}

Form form_reciprocal(const Form x) {
    const vec2 span = form_span(x);
    const bool is_negative = span.y <= 0.0;
    const vec2 sizes = min(form_sizes(span), vec2(1e37, F_INFINITY));
    const vec2 ends = vec2(sizes.x < F_LEAST ? F_INFINITY : f_div(1.0, sizes.x),
                           sizes.y > 1e37 ? 0.0 : f_div(1.0, sizes.y));
    const float gap = sqrt(ends.x) - sqrt(ends.y);
    const Form size = form_curve(form_choose(is_negative, form_neg(x), x), sizes, ends,
                                 vec2(sizes.y > 1e37 ? -F_INFINITY : -gap * gap, 0.0), FORM_REFINED);
    const Form pole = Form(vec4(0.0, 0.0, 0.0, F_INFINITY), FORM_EVERYTHING);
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
    const vec4 plane = form_pad(form_times(x.plane, f_div(1.0, k)), 2.0 * FORM_REFINED + FORM_ROUNDING);
    const vec2 ends = vec2(f_div(x.range.x, k), f_div(x.range.y, k));
    const vec2 range = f_is_number(ends.x, ends.y) ? form_sorted(ends) : FORM_EVERYTHING;
    return Form(abs(k) > 1e37 ? form_flat(range) : plane, form_widen(range, 3.0 * FORM_REFINED));
}

#endif
