// Colours and lights the smooth sheet.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "points.glsl"
#include "ray.glsl"
#include "color.glsl"
#include "light.glsl"
#include "layers.glsl"
#include "sheet.glsl"

layout(location = 0) in vec3 offset;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 index;
layout(location = 0) out vec4 color;

void main() {
    vec3 point = view.eye.xyz + (offset + view.eye_rest.xyz);
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#ifdef LINES
    mat2 index_steps = mat2(dFdx(index), dFdy(index));
#endif
    if (is_cut_off(point) || is_peeled(pixel, fragment_depth()))
        discard;
    vec3 facing = toward_eye(normal, offset);
    vec3 paint = point_color(index, point);
#ifdef LINES
    paint = sheet_with_lines(paint, index, point, index_steps, pixel_steps(offset, facing));
#endif
    color = lit_sheet(pixel, offset, facing, paint);
}
