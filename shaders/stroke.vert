// A rectangle around each line, patch and letter of the figure.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "stroke.h"

layout(push_constant) uniform Constants { vec2 picture_size; };
layout(binding = 0) readonly buffer Strokes { Stroke strokes[]; };

layout(location = 0) out vec2 place;      // along and across it, in pixels from its middle
layout(location = 1) flat out vec2 reach; // half its length and width
layout(location = 2) flat out vec4 ink;
layout(location = 3) flat out uvec2 source; // its kind, and its first byte

void main() {
    Stroke stroke = strokes[gl_InstanceIndex];
    vec2 run = stroke.ends.zw - stroke.ends.xy;
    bool is_turned = stroke.kind == STROKE_TURNED_GLYPH;
    vec2 along = is_turned ? vec2(0.0, -1.0) : vec2(1.0, 0.0);
    reach = 0.5 * (is_turned ? run.yx : run);
    vec2 corner = reach;
    if (stroke.kind == STROKE_LINE) {
        along = length(run) > 1e-3 ? normalize(run) : along;
        reach = vec2(0.5 * length(run), stroke.half_width);
        corner = vec2(reach.x, 0.0) + reach.y + 1.0;
    }
    ink = unpackUnorm4x8(stroke.color);
    source = uvec2(stroke.kind, stroke.first_byte);

    const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
    place = corners[gl_VertexIndex] * corner;
    vec2 pixel = 0.5 * (stroke.ends.xy + stroke.ends.zw) + place.x * along + place.y * vec2(-along.y, along.x);
    gl_Position = vec4(2.0 * pixel / picture_size - 1.0, 0.0, 1.0);
}
