// What every drawing shader starts with: the view, the pass, and code made from formulas, if any.
#include "shared.h"

#ifdef GENERATED
#include "generated.glsl"
#endif

layout(binding = 2) uniform ViewBlock { View view; };
layout(binding = 3) uniform LookBlock { Look look; };
layout(push_constant) uniform Constants { DrawPass pass; };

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
    return view.perspective != 0.0 ? depth : 1.0;
}

// Depth is reversed, with no far plane: floats then resolve the nearest cube and the farthest alike.
vec4 to_clip(vec3 offset) {
    vec3 camera = to_camera(offset);
    return vec4(camera.xy / vec2(view.half_width, view.half_height), view.z_base + view.z_slope * camera.z,
                divisor(camera.z));
}

// The faces of a cube are numbered 2 axis + (1 on the negative side).
vec3 face_normal(uint face) {
    return vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2))) * ((face & 1) == 0 ? 1.0 : -1.0);
}
