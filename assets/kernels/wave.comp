// The wave as a surface kernel. Wavegrid sets the three uniforms, which it finds by their names.
#version 450

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) writeonly buffer Points { vec3 positions[]; };
layout(binding = 1) uniform Grid {
    uint resolution;
    float step;
    float time;
};

const float PI = 3.14159265;

void main() {
    uvec2 id = gl_GlobalInvocationID.xy;
    if (id.x >= resolution || id.y >= resolution)
        return;
    vec2 uv = vec2(id) * step - 1;
    positions[id.x + id.y * resolution] = vec3(uv.x, sin(PI * (uv.x + uv.y + time)), uv.y);
}
