// A rectangle around each line of the axes and labels.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.h"

layout(push_constant) uniform Constants { vec2 picture_size; };
layout(binding = 0) readonly buffer Strokes { Stroke strokes[]; };

layout(location = 0) out vec2 place;      // along and across the line, in pixels from its middle
layout(location = 1) flat out vec2 reach; // half its length and width
layout(location = 2) flat out vec4 ink;

void main() {
    vec4 ends = strokes[gl_InstanceIndex].ends;
    vec2 run = ends.zw - ends.xy;
    vec2 along = length(run) > 1e-3 ? normalize(run) : vec2(1.0, 0.0);
    reach = vec2(0.5 * length(run), strokes[gl_InstanceIndex].half_width);
    ink = unpackUnorm4x8(strokes[gl_InstanceIndex].color);

    const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
    place = corners[gl_VertexIndex] * (vec2(reach.x, 0.0) + reach.y + 1.0);
    vec2 pixel = 0.5 * (ends.xy + ends.zw) + place.x * along + place.y * vec2(-along.y, along.x);
    gl_Position = vec4(2.0 * pixel / picture_size - 1.0, 0.0, 1.0);
}
