// What every drawing shader starts with: the view, the lights, the object, the pass, and code
// made from formulas, if any.
#include "shared.h"

#ifdef GENERATED
#include "generated.glsl"
#endif

layout(binding = 2) uniform ViewBlock { View view; };
// These two share a binding because Mesa 22's lavapipe crashes on a branch that reads a fourth uniform buffer.
layout(binding = 3) uniform LookBlock { Lights lights; Object object; };
layout(push_constant) uniform Constants { DrawPass pass; };

// Returns its argument. Where a branch or a loop depends on uniforms alone, lavapipe compiles the shader again at
// every use, and never frees it. It cannot see through this load of a 0, as long as the index is not a constant.
layout(constant_id = 4) const bool IS_SOFTWARE = false;
uint opaque(uint value) {
    return IS_SOFTWARE ? value | floatBitsToUint(object.color_map[(value | view.width) >> 31].w) : value;
}

// Whether a point is beyond a wall of the box that was given.
layout(constant_id = 3) const bool IS_CUT = false;
bool is_cut_off(vec3 point) {
    return IS_CUT && point != clamp(point, object.cut_lower.xyz, object.cut_upper.xyz);
}

bool has_perspective() {
    return opaque(uint(view.perspective)) != 0u;
}

vec3 from_eye(vec3 point) {
    precise vec3 offset = (point - view.eye.xyz) - view.eye_rest.xyz;
    return offset;
}

// Pixels from the picture's middle times depth, and depth.
vec3 to_camera(vec3 offset) {
    return vec3(dot(offset, view.to_x.xyz), dot(offset, view.to_y.xyz), dot(offset, view.to_depth.xyz));
}

// What perspective divides by.
float divisor(float depth) {
    return has_perspective() ? depth : 1.0;
}

// The direction, of any length, in which a point is seen.
vec3 sight_at(vec3 offset) {
    return has_perspective() ? offset : view.forward.xyz;
}

// What the rasteriser keeps for a depth, and back.
float stored_depth(float depth) {
    return (view.z_base + view.z_slope * depth) / divisor(depth);
}

float plain_depth(float stored) {
    return has_perspective() ? view.z_base / stored : (stored - view.z_base) / view.z_slope;
}

// Depth is reversed, and perspective has no far plane: floats then resolve the nearest cube and the farthest alike.
vec4 to_clip(vec3 offset) {
    vec3 camera = to_camera(offset);
    return vec4(camera.xy / vec2(view.half_width, view.half_height), view.z_base + view.z_slope * camera.z,
                divisor(camera.z));
}

// The faces of a cube are numbered 2 axis + (1 on the negative side).
vec3 face_normal(uint face) {
    return vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2))) * ((face & 1u) == 0u ? 1.0 : -1.0);
}
