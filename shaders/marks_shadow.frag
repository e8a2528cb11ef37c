// The depth of a tube, a ball or an arrow, as the light sees it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "ray.glsl"
#include "marks.glsl"

layout(location = 0) flat in vec4 origin;
layout(location = 1) flat in vec4 axis;
layout(location = 2) flat in vec4 sizes;

layout(depth_less) out float gl_FragDepth;

void main() {
    Outline outline = Outline(origin, axis, sizes);
    MarkHit hit = meet_mark(outline, mark_sample_place(gl_FragCoord.xy));
    if (hit.at.z > 0.5 * MISSED)
        discard;
    gl_FragDepth = stored_depth(depth_at(outline, hit.at.z));
}
