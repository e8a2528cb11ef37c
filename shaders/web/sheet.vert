// ../sheet.vert for one corner, and without arrays, which SwiftShader is slow to compile and to run. The cell is
// mirrored so that this vertex is its first corner.
#include "draw.glsl"
#include "points.glsl"
#include "ray.glsl"
#include "sheet.glsl"
#include "sheet_vertex.glsl"

layout(constant_id = 5) const bool MAY_GUESS = false; // at breaks

// One of the cell's edges, and the one that leads up to it. Both point the way the index grows.
struct Edge {
    vec3 inner, outer;
    bool is_break;
};

// From corner k, which is at `start`.
Edge edge_from(uvec2 cell, uint k, uint axis, vec3 start, vec3 end) {
    vec3 inner = (1.0 - 2.0 * float(k >> axis & 1u)) * (end - start) * view.to_radii.xyz;
    vec3 outer = outer_edge(cell, k, axis, 1u, start);
    return Edge(inner, outer, MAY_GUESS && edge_is_break(outer, inner, outer_edge(cell, k ^ 1u << axis, axis, 1u, end)));
}

void main() {
    uvec2 cell = cell_at(uint(gl_InstanceIndex));
    uint k = uint(gl_VertexIndex);
    vec3 own, next_u, next_v, far;
    bool defined = all(bvec4(grid_point(corner_index(cell, k), own), grid_point(corner_index(cell, k ^ 1u), next_u),
                             grid_point(corner_index(cell, k ^ 2u), next_v), grid_point(corner_index(cell, k ^ 3u), far)));
    Edge u = edge_from(cell, k, 0u, own, next_u), far_u = edge_from(cell, k ^ 2u, 0u, next_v, far);
    Edge v = edge_from(cell, k, 1u, own, next_v), far_v = edge_from(cell, k ^ 1u, 1u, next_u, far);
    bool is_broken = view.guesses_breaks != 0u && any(bvec4(u.is_break, far_u.is_break, v.is_break, far_v.is_break));
    vec3 flat_normal = unit_or(cross(u.inner + far_u.inner, v.inner + far_v.inner), lights.up.xyz);
    vec3 along_u = tangent(u.inner, u.outer), along_v = tangent(v.inner, v.outer);
    vec3 its_normal = is_pinched(along_u, along_v) ? flat_normal : unit_or(cross(along_u, along_v), flat_normal);
    emit_vertex(defined && !is_broken, own, its_normal, vec2(corner_index(cell, k)));
}
