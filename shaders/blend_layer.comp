// Depth peeling. Puts the layer just drawn behind the earlier ones, in linear colour, and notes its depth, beyond which
// see-through objects draw the next. A pixel is finished once it has met something opaque, or the background.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.h"
#include "srgb.glsl"

layout(local_size_x = PIXEL_GROUP_WIDTH, local_size_y = PIXEL_GROUP_HEIGHT) in;

layout(push_constant) uniform Constants { LayerPass pass; };
layout(binding = 0, rgba8) uniform image2D latest;    // the layer comes in, and all layers so far go out
layout(binding = 1, rgba32f) uniform image2D blended; // their light, and the share that passes through them
layout(binding = 2, r32f) uniform image2D peeled;
layout(binding = 3) readonly buffer Depths { float depths[]; };
layout(binding = 4) writeonly buffer Report { uint has_more; };

// Depths beyond all that is drawn.
const float OPAQUE_NEXT = 1e29, FINISHED = 1e30;

// Less light than this cannot change a byte, even of a dark colour.
const float LEAST_LIGHT = 1.0 / 4096.0;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, pass.top);
    int width = imageSize(latest).x;
    if (pixel.x >= width || pixel.y >= pass.bottom)
        return;
    float before = imageLoad(peeled, pixel).x;
    vec4 sum = before > 0.0 ? imageLoad(blended, pixel) : vec4(0.0, 0.0, 0.0, 1.0);
    if (before < FINISHED) {
        vec4 color = imageLoad(latest, pixel);
        sum = vec4(sum.rgb + sum.a * color.a * srgb_to_linear(color.rgb), sum.a * (1.0 - color.a));
        float depth = depths[gl_GlobalInvocationID.x + gl_GlobalInvocationID.y * width];
        bool goes_on = depth < OPAQUE_NEXT && sum.a > LEAST_LIGHT;
        // A comparison with the group's z, which is 0, is here for the reason given at opaque() in draw.glsl.
        float next = pass.is_last != gl_WorkGroupID.z ? OPAQUE_NEXT : depth;
        imageStore(blended, pixel, sum);
        imageStore(peeled, pixel, vec4(goes_on ? next : FINISHED));
        if (goes_on)
            has_more = 1;
    }
    float coverage = 1.0 - sum.a;
    imageStore(latest, pixel, vec4(linear_to_srgb(sum.rgb / max(coverage, 1e-6)), coverage));
}
