// What instanced.vert and plain.vert share: placing one corner of a cube.

// Set when samples roam their pixels: see cubes_traced.frag.
layout(constant_id = 1) const bool TRACED = false;

layout(location = 0) flat out uint payload;
layout(location = 1) flat out vec3 cube_centre;

// Outside the clip volume, so a cube whose corners all go here is not drawn.
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

// `corner` is -1 or 1 on each axis.
void emit_corner(vec3 centre, vec3 corner, uint face) {
    vec3 offset = from_eye(centre);
    vec3 half_edge = view.half_edge.xyz;
    if (TRACED) {
        // Grown by a pixel, the cube covers the centre of every pixel that it touches.
        float farthest = max(to_camera(offset).z, 0.0) + 2.0 * view.cube_reach.z;
        half_edge += view.pixel_size * divisor(farthest) / view.to_radii.xyz;
    }
    gl_Position = to_clip(offset + corner * half_edge);
    payload = packed_color(vec2(stored_index(uint(gl_InstanceIndex))), centre) | face << 24;
    cube_centre = centre;
}
