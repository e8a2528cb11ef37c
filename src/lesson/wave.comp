// Computes the wave. Each thread works out one point, and the threads come in groups of 8 x 8.
#version 450

layout(local_size_x = 8, local_size_y = 8) in;

// The storage buffer. Each point is x, y, z and a spare float: an array of vec3 would be padded to this anyway.
layout(binding = 0) writeonly buffer Points { vec4 points[]; };

// These match `wave_constants` in wave.c.
layout(push_constant) uniform Constants {
    uint resolution;
    float step;
    float time;
};

const float PI = 3.14159265;

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint j = gl_GlobalInvocationID.y;

    // Groups come whole, so some threads lie outside the grid unless the resolution is a multiple of 8.
    if (i >= resolution || j >= resolution)
        return;

    float u = i * step - 1;
    float v = j * step - 1;

    // Vulkan promises an accurate sine only from -PI to PI, so whole periods come off first.
    float phase = mod(u + v + time + 1, 2) - 1;
    points[i + j * resolution] = vec4(u, sin(PI * phase), v, 1);
}
