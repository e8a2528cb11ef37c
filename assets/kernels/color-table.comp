// A 256 x 256 table of colours: red grows along x, and green along y. Each thread is a group of its own.
#version 450

layout(local_size_x = 1) in;

layout(binding = 0) writeonly buffer Table { vec3 colors[]; };

void main() {
    uvec2 id = gl_GlobalInvocationID.xy;
    colors[id.x + 256 * id.y] = vec3(vec2(id) / 255, 1);
}
