// One cell of the smooth sheet. Corner k is the point at cell + (k & 1u, k >> 1), and the cell's triangles are
// corners 0 1 3 and 0 3 2.

uvec2 corner_index(uvec2 cell, uint k) {
    return cell + uvec2(k & 1u, k >> 1);
}

// Gives a bit for each corner that is not a hole.
const uint ALL_CORNERS = 15u;
uint cell_corners(uvec2 cell, out vec3 corners[4]) {
    uint defined = 0u;
    for (uint k = 0u; k < 4u; k++)
        defined |= uint(grid_point(corner_index(cell, k), corners[k])) << k;
    return defined;
}

// A guess at whether an edge leaps a jump or a pole: it dwarfs the edges before and after it, or runs against both.
bool edge_is_break(vec3 before, vec3 edge, vec3 after) {
    float size = length(edge);
    float beside = max(length(before), length(after));
    bool reverses = dot(edge, before) <= 0.0 && dot(edge, after) <= 0.0 && size >= beside;
    return size > 3.0 * view.half_edge.w && beside > 0.0 && (size > 4.0 * beside || reverses);
}

// The direction of the grid line through a corner, leaving out an outer edge that may be a break.
vec3 tangent(vec3 edge, vec3 outer) {
    return dot(outer, outer) > 16.0 * dot(edge, edge) ? edge : edge + outer;
}

// Where a grid line shrinks to a point, as at a sphere's pole, its direction is only rounding.
bool is_pinched(vec3 u, vec3 v) {
    return min(dot(u, u), dot(v, v)) < 1e-8 * max(dot(u, u), dot(v, v));
}

vec3 unit_or(vec3 v, vec3 otherwise) {
    float largest = max(abs(v.x), max(abs(v.y), abs(v.z)));
    return largest > 1e-30 ? normalize(v / largest) : otherwise;
}

// The edge that leads out of the cell from a corner along an axis, pointing the way the index grows, or zero.
vec3 outer_edge(uvec2 cell, uint k, uint axis, uint steps, vec3 corner) {
    int way = (k >> axis & 1u) == 1u ? 1 : -1;
    ivec2 index = ivec2(corner_index(cell, k));
    index += way * int(steps) * ivec2(1u - axis, axis);
    vec3 point;
    bool defined = grid_point(uvec2(clamp(index, ivec2(0), ivec2(view.resolution, view.rows) - 1)), point);
    return defined ? float(way) * (point - corner) * view.to_radii.xyz : vec3(0.0);
}

// The corners' normals, in the picture's proportions. False if the cell is guessed to be broken.
bool cell_normals(uvec2 cell, vec3 corners[4], out vec3 normals[4]) {
#ifdef HAS_SURFACE
    // In so fine a grid, rounding would show in the direction from one point to the next.
    uint wide_steps = opaque(view.resolution) >> 14;
#else
    uint wide_steps = 0u;
#endif
    vec3 outer[12];
    for (uint n = wide_steps > 1u ? 8u : 0u; n < (wide_steps > 1u ? 12u : 8u); n++) {
        uint k = n < 8u ? n >> 1 : 3u * (n >> 1 & 1u);
        outer[n] = outer_edge(cell, k, n & 1u, n < 8u ? 1u : wide_steps, corners[k]);
    }
    vec3 along_u[2], along_v[2];
    bool whole = true;
    for (uint k = 0u; k < 2u; k++) {
        along_u[k] = (corners[2u * k + 1u] - corners[2u * k]) * view.to_radii.xyz;
        along_v[k] = (corners[k + 2u] - corners[k]) * view.to_radii.xyz;
        whole = whole && !edge_is_break(outer[4u * k], along_u[k], outer[4u * k + 2u]) &&
                !edge_is_break(outer[2u * k + 1u], along_v[k], outer[2u * k + 5u]);
    }
    vec3 flat_normal = unit_or(cross(along_u[0] + along_u[1], along_v[0] + along_v[1]), lights.up.xyz);
    for (uint k = 0u; k < 4u; k++) {
        vec3 u = wide_steps > 1u ? outer[8] + outer[10] : tangent(along_u[k >> 1], outer[2u * k]);
        vec3 v = wide_steps > 1u ? outer[9] + outer[11] : tangent(along_v[k & 1u], outer[2u * k + 1u]);
        vec3 normal = unit_or(cross(u, v), flat_normal);
        bool pinched = is_pinched(u, v);
        normals[k] = pinched && wide_steps <= 1u ? flat_normal : normal;
    }
#if defined(HAS_SURFACE) || defined(HAS_EDGES)
    return true;
#else
    return whole || opaque(view.guesses_breaks) == 0u;
#endif
}

// The sheet has two sides: this gives the normal of the one that the eye sees.
vec3 toward_eye(vec3 normal, vec3 offset) {
    normal = unit_or(normal, lights.up.xyz);
    return dot(normal, sight_at(offset) * view.to_radii.xyz) > 0.0 ? -normal : normal;
}

#ifdef HAS_EDGES
#include "runtime/sheet_edges.glsl"
#endif
