// What the two passes of depth peeling share.
#include "shared.h"

layout(local_size_x = PIXEL_GROUP_WIDTH, local_size_y = PIXEL_GROUP_HEIGHT) in;

layout(push_constant) uniform Constants { LayerPass pass; };
layout(binding = 0, rgba8) uniform image2D latest; // what has just been drawn
layout(binding = 1) buffer Depths { float depths[]; }; // of the pass's rows of it
layout(binding = 2, rg32ui) uniform uimage2D opaque; // the colour and depth of what lies behind all layers
layout(binding = 3, r32f) uniform image2D peeled; // the depth of the last layer; 0 before the first
layout(binding = 4, rgba32f) uniform image2D blended; // the layers' light, and the share that passes through them
layout(binding = 5) writeonly buffer Report { uint last_open_layer; }; // the last that some pixel can be seen through

bool find_pixel(out ivec2 pixel, out uint slot) {
    int width = imageSize(latest).x;
    pixel = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, pass.top);
    slot = gl_GlobalInvocationID.x + gl_GlobalInvocationID.y * width;
    return pixel.x < width && pixel.y < pass.bottom;
}
