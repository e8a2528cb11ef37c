// The panel's triangles, which come in pixels.
#version 450

layout(push_constant) uniform target {
    vec2 size;
};

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 atlas_position;
layout(location = 2) in vec4 vertex_color;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 tint;

void main() {
    uv = atlas_position;
    tint = vertex_color;
    gl_Position = vec4(2 * position / size - 1, 0, 1);
}
