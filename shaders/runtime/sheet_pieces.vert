// sheet.vert for a formula with a rim or a jump. Each instance has four vertices for each of a cell's six pieces.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "points.glsl"
#include "ray.glsl"
#include "sheet.glsl"
#include "sheet_vertex.glsl"

void main() {
    uvec2 cell = cell_at(uint(gl_InstanceIndex));
    uint number = uint(gl_VertexIndex) / 4u, k = uint(gl_VertexIndex) % 4u;
    vec3 corners[4], normals[4];
    uint defined = cell_corners(cell, corners);
    if (cut_cell(cell, corners, defined)) {
        Piece piece;
        bool exists = cell_piece(number, corners, defined, piece);
        emit_vertex(exists, piece.points[k], piece_normal(piece), vec2(cell) + piece.places[k]);
    } else {
        cell_normals(cell, corners, normals);
        emit_vertex(number == 0u, corners[k], normals[k], vec2(corner_index(cell, k)));
    }
}
