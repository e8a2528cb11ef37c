// All that the bounds of a formula need. See forms.glsl for the method.
#ifndef FORMULA_BOUNDS_GLSL
#define FORMULA_BOUNDS_GLSL

// The radius of a result that has no bound.
const float FORM_UNBOUNDED = 3e38;

#include "formula/flags.glsl"
#include "formula/jumps.glsl"
#include "formula/smooth.glsl"

// A surface's bounds add their flags to this. If nothing reads it, the compiler drops the work.
uint form_breaks = 0u;

// The thickness of an input is one and the same error wherever a formula uses it, but forms would add it up along
// each path. So a formula is bounded over a longer side without any, and its results allow for it once.
float form_longer(const float slope, const float thickness) {
    const float longer = fma(abs(slope) + thickness, 1.0000002, FORM_TINY);
    return thickness > 0.0 ? (slope < 0.0 ? -longer : longer) : slope;
}

Form form_side(const vec4 side, const vec2 axis) {
    return form_variable(vec4(side.x, axis * form_longer(side.y + side.z, side.w), 0.0));
}

// The place on the longer side is within y of x times the place on the given one.
vec2 form_shrinking(const vec4 side) {
    const float slope = side.y + side.z, longer = abs(form_longer(slope, side.w));
    const vec2 shares = vec2(abs(slope), side.w) * f_quotient(1.0, max(longer, F_LEAST));
    return side.w > 0.0 ? vec2(shares.x, fma(shares.y, FORM_GROWTH, 6e-7)) : vec2(1.0, 0.0);
}

// A form over the longer sides, as one over u and v. Its bend keeps its terms, at places that are off by up to
// twice as much.
Form form_shrink(const Form x, const vec4 u, const vec4 v) {
    const vec4 both = vec4(form_shrinking(u), form_shrinking(v));
    const vec2 scale = both.xz, slide = both.yw;
    const float of_slopes = dot(abs(x.plane.yz), slide);
    const vec4 bend = form_bend(x);
    const float of_bend = FORM_HAS_BENDS ? dot(8.0 * abs(bend.xy) + 2.0 * abs(bend.z), slide) : 0.0;
    return form_thicken(form_join(vec4(x.plane.x, x.plane.yz * scale, x.plane.w + of_bend), x.range,
                                  vec4(bend.xyz, bend.w + of_bend)), of_slopes);
}

// The renderer gets a coordinate as two columns, the plane and the bend of its Form. Without FORM_QUADRATIC the
// bend is this one.
mat2x4 form_unbent(const vec4 plane) {
    return mat2x4(plane, vec4(0.0, 0.0, 0.0, plane.w));
}

// It is finite in every part, and has no negative radius even at a hole.
mat2x4 form_result(const Form x) {
    const bool is_bounded = f_size_bits(abs(x.plane.x) + form_radius(x.plane)) < f_size_bits(FORM_UNBOUNDED);
    const vec4 bend = form_bend(x), none = vec4(0.0, 0.0, 0.0, FORM_UNBOUNDED);
    return mat2x4(is_bounded ? vec4(x.plane.xyz, abs(x.plane.w)) : none,
                  is_bounded ? vec4(bend.xyz, abs(bend.w)) : none);
}

// The thinnest plane with the same slopes. Less its constant, a bend is greatest at the middle of the patch, at
// a corner, or on an edge, where the other variable adds less than half of the cross term.
vec4 form_flatten(const vec4 plane, const vec4 bend) {
#ifdef FORM_QUADRATIC
    const float sum = bend.x + bend.y, twist = 0.5 * abs(bend.z);
    const float high = max(max(sum + twist, max(bend.x, bend.y) + 0.5 * twist), 0.0);
    const float low = min(min(sum - twist, min(bend.x, bend.y) - 0.5 * twist), 0.0);
    precise float shift = high + low - sum, centre = plane.x + shift;
    const float thickness = bend.w + FORM_GROWTH * (high - low) + min(abs(shift), FORM_ROUNDING * abs(centre));
    return f_size_bits(thickness) < f_size_bits(plane.w) ? vec4(centre, plane.yz, thickness) : plane;
#else
    return plane;
#endif
}

#endif
