// All that the bounds of a formula need. See forms.glsl for the method.
#ifndef FORMULA_BOUNDS_GLSL
#define FORMULA_BOUNDS_GLSL

// The radius of a result that has no bound.
const float FORM_UNBOUNDED = 3e38;

#include "formula/flags.glsl"
#include "formula/forms.glsl"
#include "formula/jumps.glsl"
#include "formula/smooth.glsl"

// A coordinate as the renderer gets it: finite in every part, and with no negative radius even at a hole.
vec4 form_result(const Form x) {
    const bool is_bounded = f_size_bits(abs(x.plane.x) + form_radius(x.plane)) < f_size_bits(FORM_UNBOUNDED);
    return is_bounded ? vec4(x.plane.xyz, abs(x.plane.w)) : vec4(0.0, 0.0, 0.0, FORM_UNBOUNDED);
}

#endif
