// Draws one mark for each instance, from the buffer that runtime/marks.comp filled. A vertex's index is a corner of the
// rectangle that covers it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "ray.glsl"
#include "marks.glsl"

// Two for each mark, as bits, because a compiler may assume that no float is NaN.
#ifndef MARK_END
layout(binding = 1) readonly buffer Marks { uvec4 ends[]; };
#define MARK_END(k) ends[k]
#endif

layout(location = 0) flat out vec4 origin;
layout(location = 1) flat out vec4 axis;
layout(location = 2) flat out vec4 sizes;
layout(location = 3) flat out vec4 from; // the w of these two are the place in the grid
layout(location = 4) flat out vec4 to;
layout(location = 5) flat out vec2 overhangs;

bool read_mark(uint index, out vec4 from, out vec4 to) {
    from = uintBitsToFloat(MARK_END(2u * index));
    to = uintBitsToFloat(MARK_END(2u * index + 1u));
    return (MARK_END(2u * index).x & 0x7F800000u) != 0x7F800000u;
}

// The round ends of a tube's pieces lie inside their neighbours, where a see-through tube must not show them. So each
// reaches only as far, in radii, as closes the gap on the outside of the bend.
float overhang(uint neighbour, vec3 joint, vec3 along, bool is_next) {
    vec4 a, b;
    bool defined = read_mark(neighbour % pass.columns, a, b); // a curve may close
    if (!defined || a.xyz == b.xyz || distance(is_next ? a.xyz : b.xyz, joint) >= 0.1 * length(along))
        return 2.0;
    return 0.03 + 2.0 * distance(normalize((b.xyz - a.xyz) * view.to_radii.xyz), normalize(along * view.to_radii.xyz));
}

void main() {
    // A field is stored from the bottom up, and the nearer layers should come first.
    uint index = uint(gl_InstanceIndex);
    if (IS_ARROW && opaque(uint(view.forward.z < 0.0)) != 0u && index < pass.columns)
        index = pass.columns - 1u - index;
    vec4 a, b;
    Outline outline;
    vec2 kept;
    bool is_drawn = read_mark(index, a, b);
    is_drawn = outline_mark(a.xyz, b.xyz, outline, kept) && is_drawn;
    gl_Position = is_drawn ? outline_corner(outline, uint(gl_VertexIndex)) : vec4(2.0, 2.0, 2.0, 1.0);
    origin = outline.origin;
    axis = outline.axis;
    sizes = outline.sizes;

    // An arrow has the one colour of its middle.
    vec2 colored = IS_ARROW ? vec2(0.5) : kept;
    from = vec4(a.xyz + colored.x * (b.xyz - a.xyz), a.w);
    to = vec4(a.xyz + colored.y * (b.xyz - a.xyz), b.w);
    overhangs = vec2(2.0);
#ifdef SEE_THROUGH
    if (!IS_ARROW)
        overhangs = vec2(kept.y < 1.0 ? 2.0 : overhang(index + 1u, b.xyz, b.xyz - a.xyz, true),
                         kept.x > 0.0 ? 2.0 : overhang(index + pass.columns - 1u, a.xyz, b.xyz - a.xyz, false));
#endif
}
