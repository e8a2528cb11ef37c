// What a value can be over a patch of the grid, whose places (s, t) run from -1 to 1.
//
// A form is affine, and its thickness falls with the square of the patch's size. With FORM_QUADRATIC it also
// keeps its terms of the second order. Those can then cancel, and what is left over falls with the cube.
//
// Each result holds the float that the point function computes, so it allows for that rounding and for its
// own. Sums and products are taken to round to nearest.
#ifndef FORMULA_FORMS_GLSL
#define FORMULA_FORMS_GLSL

#include "formula/math.glsl"

// The value obeys each part. The plane is tight on small patches. The range is tight on wide ones, and can
// be open at one end; where nothing reads it, the compiler drops it.
struct Form {
    vec4 plane; // (c, a, b, r): within r of c + a s + b t. It says nothing if a part is not finite.
    vec2 range; // its low end may be minus infinity, and its high end infinity
#ifdef FORM_QUADRATIC
    // (p, q, w, e): within e of c + a s + b t + p (2 s^2 - 1) + q (2 t^2 - 1) + w s t. Their sizes add up to r.
    // e has room for a few more roundings of the other three.
    vec4 bend;
#endif
};

// Relative errors, to which tests/gpu/test_formula_points.c holds the functions.
const float FORM_ROUNDING = 6e-8;  // one rounding
const float FORM_REFINED = 1.3e-7; // f_div, f_sqrt and f_exp
const float FORM_WAVE = 1.9e-7;    // sin_pi, f_cos_pi and f_cosh
const float FORM_SHORT = 2.8e-7;   // f_ln and f_sinh
const float FORM_SERIES = 1e-6;    // the other elementary functions
const float FORM_SPECIAL = 4e-6;   // gamma and Bessel functions

const float FORM_GROWTH = 1.000002;     // covers the roundings of a radius
const float FORM_TINY = 32.0 * F_LEAST; // covers underflow

#define FORM_EVERYTHING vec2(-F_INFINITY, F_INFINITY)

// The most that a result of at most this size is rounded by.
float form_half_ulp(const float size) {
    return FORM_ROUNDING * uintBitsToFloat(floatBitsToUint(size) & 0x7F800000u);
}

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

vec4 form_flat(const vec2 range) {
    const float width = range.y - range.x;
    const float middle = 0.5 * range.x + 0.5 * range.y;
    return vec4(middle, 0.0, 0.0,
                0.5 * FORM_GROWTH * width + min(width, FORM_ROUNDING * abs(middle) + FORM_TINY));
}

// ---- Bends. An affine form has only their last part, as its thickness. ----

#ifdef FORM_QUADRATIC
const bool FORM_HAS_BENDS = true;

vec4 form_bend(const Form x) {
    return x.bend;
}

Form form_join(const vec4 plane, const vec2 range, const vec4 bend) {
    return Form(plane, range, bend);
}

float form_thickness(const vec4 bend) {
    return bend.w + abs(bend.x) + abs(bend.y) + abs(bend.z);
}
#else
const bool FORM_HAS_BENDS = false;

#define form_bend(x) vec4(0.0, 0.0, 0.0, (x).plane.w)
#define form_join(plane, range, bend) Form(plane, range)
#define form_thickness(bend) (bend).w
#endif

// ---- Making forms. Until it is padded, one makes no allowance for its own rounding. ----

Form form_planar(const vec4 plane, const vec2 range) {
    return form_join(plane, range, vec4(0.0, 0.0, 0.0, plane.w));
}

Form form_curved(const vec3 plane, const vec4 bend) {
    return form_join(vec4(plane, form_thickness(bend)), FORM_EVERYTHING, bend);
}

Form form_ranged(Form x, const vec2 range) {
    x.range = range;
    return x;
}

Form form_centred(Form x, const float centre) {
    x.plane.x = centre;
    return x;
}

Form form_choose(const bool first, const Form a, const Form b) {
    return form_join(first ? a.plane : b.plane, first ? a.range : b.range, first ? a.bend : b.bend);
}

// Allows for an absolute error, and for the roundings of the thickness.
Form form_thicken(const Form x, const float error) {
    return form_join(vec4(x.plane.xyz, fma(x.plane.w, FORM_GROWTH, error)), x.range,
                     vec4(x.bend.xyz, x.bend.w + fma(x.plane.w, FORM_GROWTH - 1.0, error)));
}

// Allows for a relative error in each part. If one is not finite, nor is the thickness.
Form form_pad(const Form x, const float error) {
    const float lost = fma(form_with_slopes(abs(x.plane.x), x.plane), error, FORM_TINY);
    return form_join(vec4(x.plane.xyz, fma(x.plane.w, FORM_GROWTH + error, lost)), x.range,
                     vec4(x.bend.xyz, x.bend.w + fma(x.plane.w, (FORM_GROWTH - 1.0) + error, lost)));
}

Form form_times(const Form x, const float k) {
    precise vec4 plane = vec4(x.plane.xyz * k, x.plane.w * abs(k));
    precise vec4 bend = form_bend(x) * vec4(k, k, k, abs(k));
    return form_join(plane, FORM_EVERYTHING, bend);
}

Form form_plus(const Form a, const Form b) {
    precise vec3 plane = a.plane.xyz + b.plane.xyz;
    precise vec4 bend = form_bend(a) + form_bend(b);
    return form_curved(plane, bend);
}

// For what varies with s alone, or with t alone. A compiler that sees the zeros drops all work on them.
Form form_of_s(const Form x) {
    return form_join(vec4(x.plane.xy, 0.0, x.plane.w), x.range, vec4(x.bend.x, 0.0, 0.0, x.bend.w));
}

Form form_of_t(const Form x) {
    return form_join(vec4(x.plane.x, 0.0, x.plane.zw), x.range, vec4(0.0, x.bend.y, 0.0, x.bend.w));
}

// ---- Planes and ranges together ----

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
    return form_planar(vec4(value, 0.0, 0.0, 0.0), form_range(value, value));
}

// A form that lies within `limits`.
Form form_within(Form x, const vec2 limits) {
    x.range = limits;
    x.range = form_span(x);
    return x;
}

Form form_variable(const vec4 plane) {
    return form_within(form_planar(plane, FORM_EVERYTHING), FORM_EVERYTHING);
}

// A bend counts half, since it may yet cancel. As bits, a NaN is thicker than any number.
bool form_is_thinner(const Form a, const Form b) {
#ifdef FORM_QUADRATIC
    return f_size_bits(a.plane.w + a.bend.w) < f_size_bits(b.plane.w + b.bend.w);
#else
    return f_size_bits(a.plane.w) < f_size_bits(b.plane.w);
#endif
}

// Takes the range in place of the rest where that is thinner.
Form form_thinner(Form x, const vec2 range) {
    const Form level = form_planar(form_flat(range), range);
    x = form_choose(form_is_thinner(x, level), x, level);
    x.range = range;
    return x;
}

// Allows for one more relative error.
Form form_loosen(const Form x, const float error) {
    return form_ranged(form_pad(x, error), form_widen(x.range, error + 2.0 * FORM_ROUNDING));
}

// Exactly `value` if the arguments a and b are constant.
Form form_plateau(const Form x, const float value, const Form a, const Form b) {
    const bool is_level = all(bvec3(a.range.x == a.range.y, b.range.x == b.range.y, f_is_finite(value)));
    return form_choose(is_level, form_exact(value), x);
}

#endif
