// Copies what a user's surface kernel wrote into packed points, with NaN for each one that it did not write.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "kernel/checks.h"
#include "shared.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) readonly buffer Checks { uint checks[]; };
layout(binding = 2) writeonly buffer Points { uint points[]; };

layout(push_constant) uniform Layout {
    uvec3 offsets; // of x, y and z in element 0, in words
    uint stride;
    uint resolution;
    uint slot;
};

const uint EXPONENT_BITS = 0x7F800000u;

void main() {
    uvec2 id = gl_GlobalInvocationID.xy;
    if (id.x >= resolution || id.y >= resolution)
        return;
    uint element = id.x + id.y * resolution;
    uint marks = checks[checks[slot + SLOT_MARKS] + element / 32];
    bool written = (marks >> element % 32 & 1) != 0 || checks[slot + SLOT_WRITTEN_WHOLE] != 0;

    uvec3 at = offsets + element * stride;
    uvec3 bits = uvec3(source[at.x], source[at.y], source[at.z]);
    bool finite = all(notEqual(bits & EXPONENT_BITS, uvec3(EXPONENT_BITS)));
    for (uint axis = 0; axis < 3; axis++)
        points[3 * element + axis] = written && finite ? bits[axis] : HOLE_BITS;
}
