// A line with round ends and a smooth edge, a plain patch, or a letter.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "stroke.h"

layout(binding = 1) readonly buffer Coverage { uint coverage[]; }; // a byte for each pixel of each glyph

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec2 reach;
layout(location = 2) flat in vec4 ink;
layout(location = 3) flat in uvec2 source;
layout(location = 0) out vec4 color;

float glyph_coverage() {
    uvec2 texel = uvec2(clamp(place + reach, vec2(0.5), 2.0 * reach - 0.5));
    uint at = source.y + texel.y * uint(2.0 * reach.x + 0.5) + texel.x;
    return float(coverage[at / 4u] >> 8u * (at % 4u) & 255u) / 255.0;
}

void main() {
    float covered = 1.0;
    if (source.x == STROKE_LINE)
        covered = clamp(reach.y + 0.5 - length(vec2(max(abs(place.x) - reach.x, 0.0), place.y)), 0.0, 1.0);
    else if (source.x != STROKE_PATCH)
        covered = glyph_coverage();
    color = vec4(ink.rgb, ink.a * covered);
}
