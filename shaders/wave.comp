// Evaluates the wave: one thread for each point, in groups of 8 x 8.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.h"
#include "formula/sine.glsl"

layout(local_size_x = GRID_GROUP_SIDE, local_size_y = GRID_GROUP_SIDE) in;

layout(push_constant) uniform Constants { EvaluatePass pass; };

// Floats, because an array of vec3 would be padded to 16 bytes a point.
layout(binding = 1) writeonly buffer Points { float points[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint j = gl_GlobalInvocationID.y;

    // Groups come whole, so some threads lie outside the grid unless N is a multiple of 8.
    if (i >= pass.columns || j >= pass.rows)
        return;

    precise float u = float(i) * pass.step - 1.0;
    precise float v = float(j + pass.first_row) * pass.step - 1.0;
    float y = sin_pi(u + v + pass.time); // Vulkan promises only 11 bits of sin()

    // Writing y first takes a fifth off the time of this pass on an H100.
    uint element = i + j * pass.columns;
    points[3 * element + 1] = y;
    points[3 * element + 0] = u;
    points[3 * element + 2] = v;
}
