// The pass of wave.comp, for any formula.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.h"
#include "generated.glsl"

layout(local_size_x = GRID_GROUP_SIDE, local_size_y = GRID_GROUP_SIDE) in;

layout(push_constant) uniform Constants { EvaluatePass pass; };

// As bits, because a compiler may assume that no float is NaN.
layout(binding = 1) writeonly buffer Points { uint points[]; };

void main() {
    uvec2 place = gl_GlobalInvocationID.xy;
    if (place.x >= pass.columns || place.y >= pass.rows)
        return;

    vec3 point;
    bool defined = surface_point(uvec2(pass.first_column, pass.first_row) + place * pass.stride, point);
    uvec3 bits = defined ? floatBitsToUint(point) : uvec3(HOLE_BITS);

    uint element = place.x + place.y * pass.columns;
    points[3 * element + 0] = bits.x;
    points[3 * element + 1] = bits.y;
    points[3 * element + 2] = bits.z;
}
