// Adds one sample to the sum, in linear colour weighted by coverage, and stores the mean so far.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.h"
#include "srgb.glsl"

layout(local_size_x = PIXEL_GROUP_WIDTH, local_size_y = PIXEL_GROUP_HEIGHT) in;

layout(push_constant) uniform Constants { AccumulatePass pass; };
layout(binding = 0, rgba8) uniform readonly image2D latest;
layout(binding = 1, rgba32f) uniform image2D sums;
layout(binding = 2, rgba8) uniform writeonly image2D picture;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(sums))))
        return;
    vec4 color = imageLoad(latest, pixel);
    vec4 sum = vec4(srgb_to_linear(color.rgb), 1.0) * color.a;
    // The group's z is 0. It is here for the reason given at opaque() in draw.glsl.
    if (pass.sample_index > gl_WorkGroupID.z)
        sum += imageLoad(sums, pixel);
    imageStore(sums, pixel, sum);
    if (pass.write_picture != gl_WorkGroupID.z) {
        float coverage = sum.a / float(pass.sample_index + 1);
        imageStore(picture, pixel, vec4(linear_to_srgb(sum.rgb / max(sum.a, 1e-6)), coverage));
    }
}
