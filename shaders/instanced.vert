// Draws one cube for each instance, at the point that the compute pass stored for it.
//
// The eye never sees more than three faces of a cube, and those meet at the corner nearest to it. So only
// they are drawn: 7 corners and 18 indices, with no vertex buffer. A vertex's index is its corner, one bit an
// axis, set on the side toward the eye.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "points.glsl"
#include "color.glsl"
#include "cube_vertex.glsl"

void main() {
    vec3 centre;
    bool defined = stored_point(uint(gl_InstanceIndex), centre);

    vec3 sight = sight_at(from_eye(centre));
    uint flipped = uint(sight.x > 0.0) | uint(sight.y > 0.0) << 1 | uint(sight.z > 0.0) << 2;
    uint corner = uint(gl_VertexIndex) ^ flipped;

    // Flat outputs come from a triangle's first vertex. That is corner 1, 2 or 4, which lies on one face only.
    uint axis = uint(gl_VertexIndex) >> 1;
    emit_corner(centre, vec3(uvec3(corner, corner >> 1, corner >> 2) & 1u) * 2.0 - 1.0,
                2u * axis + (flipped >> axis & 1u));

    bool eye_inside = has_perspective() && all(lessThan(abs(sight), view.half_edge.xyz));
    if (!defined || eye_inside || is_cut_off(centre))
        gl_Position = NOWHERE;
}
