// Turns the rasteriser's reversed depths into plain ones, which compute shaders can go on from.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.h"

layout(local_size_x = PIXEL_GROUP_WIDTH, local_size_y = PIXEL_GROUP_HEIGHT) in;

layout(push_constant) uniform Constants { DepthPass pass; };
layout(binding = 0) buffer Depths { float depths[]; };

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (pixel.x >= pass.width || pixel.y >= pass.height)
        return;
    uint slot = pixel.x + pixel.y * pass.width;
    float stored = depths[slot];
    float depth = pass.base + pass.slope * stored + pass.numerator / max(stored, 1e-37);
    depths[slot] = stored > 0.0 ? depth : uintBitsToFloat(NOTHING_BITS);
}
