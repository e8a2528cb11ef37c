// Colours and lights the smooth sheet.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "points.glsl"
#include "ray.glsl"
#include "color.glsl"
#include "light.glsl"
#include "sheet.glsl"

layout(location = 0) in vec3 offset;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 index;
layout(location = 0) out vec4 color;

void main() {
    vec3 point = view.eye.xyz + (offset + view.eye_rest.xyz);
    if (is_cut_off(point))
        discard;
    color = lit_sheet(ivec2(gl_FragCoord.xy), offset, toward_eye(normal, offset), point_color(index, point));
}
