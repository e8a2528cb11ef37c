// Draws one cell of the smooth sheet for each instance. A vertex's index is its corner.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "points.glsl"
#include "ray.glsl"
#include "sheet.glsl"
#include "sheet_vertex.glsl"

void main() {
    uvec2 cell = instance_cell();
    uint k = uint(gl_VertexIndex);
    vec3 corners[4], normals[4];
    bool defined = cell_corners(cell, corners) == ALL_CORNERS;
    bool whole = cell_normals(cell, corners, normals);
    emit_vertex(defined && whole, corners[k], normals[k], vec2(corner_index(cell, k)));
}
