// Colours and lights a tube, a ball or an arrow.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "ray.glsl"
#include "color.glsl"
#include "light.glsl"
#include "layers.glsl"
#include "marks.glsl"

layout(location = 0) flat in vec4 origin;
layout(location = 1) flat in vec4 axis;
layout(location = 2) flat in vec4 sizes;
layout(location = 3) flat in vec4 from;
layout(location = 4) flat in vec4 to;
layout(location = 5) flat in vec2 overhangs;
layout(location = 0) out vec4 color;

#ifndef GL_ES
layout(depth_less) out float gl_FragDepth;
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Outline outline = Outline(origin, axis, sizes);
    vec2 place = mark_sample_place(gl_FragCoord.xy);
    MarkHit hit = meet_mark(outline, place);
    float depth = depth_at(outline, hit.at.z);
    float past_end = IS_ARROW ? 0.0 : dot(hit.normal.xz, axis.zw) / sizes.x;
    if (hit.at.z > 0.5 * MISSED || -past_end > overhangs.x || past_end > overhangs.y)
        discard;
    // Where a tube's pieces overlap, they are all but level, and count as one layer.
    if (is_peeled(pixel, IS_ARROW ? depth : depth - 0.1 * sizes.x * view.pixel_size * divisor(depth)))
        discard;
    gl_FragDepth = stored_depth(depth);
    vec3 point = IS_ARROW ? to.xyz : to.xyz + hit_share(outline, hit) * (from.xyz - to.xyz);
    color = lit_sheet(pixel, along_ray(ray_through(place), depth), hit_normal(outline, hit),
                      point_color(vec2(from.w, to.w), point));
}
