// Draws cells of the smooth sheet, with four vertices for each.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "points.glsl"
#include "ray.glsl"
#include "sheet.glsl"
#include "sheet_vertex.glsl"

// An instance of just four vertices would leave most of a device's lanes idle. This is CELL_PIECES of meshes.h.
const uint INSTANCE_CELLS = 6u;

void main() {
    uint number = uint(gl_InstanceIndex) * INSTANCE_CELLS + uint(gl_VertexIndex) / 4u;
    uint k = uint(gl_VertexIndex) % 4u;
    bool is_spare = number >= pass.columns * pass.rows;
    uvec2 cell = cell_at(is_spare ? 0u : number);
    vec3 corners[4], normals[4];
    bool defined = cell_corners(cell, corners) == ALL_CORNERS;
    bool whole = cell_normals(cell, corners, normals);
    emit_vertex(defined && whole && !is_spare, corners[k], normals[k], vec2(corner_index(cell, k)));
}
