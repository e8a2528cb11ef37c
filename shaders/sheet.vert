// Draws one cell of the smooth sheet for each instance. A vertex's index is its corner.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "points.glsl"
#include "ray.glsl"
#include "sheet.glsl"

layout(location = 0) out vec3 offset;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 index;

void main() {
    uvec2 cell = uvec2(gl_InstanceIndex % pass.columns, pass.first_row + gl_InstanceIndex / pass.columns);
    vec3 corners[4], normals[4];
    bool defined = cell_corners(cell, corners);
    bool whole = cell_normals(cell, corners, normals);

    offset = from_eye(corners[gl_VertexIndex]);
    normal = normals[gl_VertexIndex];
    index = vec2(corner_index(cell, gl_VertexIndex));

    // A sheet has no gaps to make moire, so all pixels can share each sample's shift.
    vec4 clip = to_clip(offset);
    clip.xy -= view.jitter * (spread_evenly(0) - 0.5) / vec2(view.half_width, view.half_height) * clip.w;
    gl_Position = defined && whole ? clip : vec4(2.0, 2.0, 2.0, 1.0);
}
