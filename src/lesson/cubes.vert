// Places one corner of one cube. It runs 36 times for each point: 6 faces, of 2 triangles, of 3 corners.
#version 450

// The buffer that wave.comp has just filled.
layout(binding = 0) readonly buffer Points { vec4 points[]; };

// These match `cube_constants` in cubes.c.
layout(push_constant) uniform Constants {
    mat4 camera;
    float step;
};

layout(location = 0) flat out vec3 color;
layout(location = 1) flat out vec3 normal;

const vec3 NORMALS[6] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
const vec2 SQUARE[6] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};

void main() {
    // gl_VertexIndex says which corner this is. Seen from outside, each triangle runs anticlockwise.
    normal = NORMALS[gl_VertexIndex / 6];
    vec2 on_face = SQUARE[gl_VertexIndex % 6];
    vec3 right = normal.zxy;
    vec3 corner = 0.5 * (normal + on_face.x * right + on_face.y * cross(normal, right));

    // gl_InstanceIndex says which cube. Its edge is one step of the grid, so neighbours just touch.
    vec3 point = points[gl_InstanceIndex].xyz;
    gl_Position = camera * vec4(point + step * corner, 1);
    color = clamp(0.5 * point + 0.5, 0, 1);
}
