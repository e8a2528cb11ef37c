// The compute renderer's second pass: lights whatever won each pixel of the visibility buffer.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "ray.glsl"
#include "light.glsl"
#include "merge.glsl"
#include "sheet_key.glsl"

layout(constant_id = 2) const bool SHEET = false;

layout(local_size_x = PIXEL_GROUP_WIDTH, local_size_y = PIXEL_GROUP_HEIGHT) in;

layout(binding = 5) readonly buffer Visibility { uvec2 keys[]; }; // payload, depth

vec4 lit_key(ivec2 pixel, uvec2 key) {
    vec3 offset = along_ray(ray_through(sample_place(pixel)), uintBitsToFloat(key.y));
    if (!SHEET)
        return lit_cube(pixel, offset, key.x);
    // Only the preview of a slow picture sees a place that is not yet resolved.
    if (key.x >= KEY_IS_PLACE)
        return vec4(0.5, 0.5, 0.5, 1.0);
    return lit_sheet(pixel, offset, key_normal(key), unpackUnorm4x8(key.x).rgb);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, pass.top);
    if (pixel.x >= view.width || pixel.y >= pass.bottom)
        return;
    uvec2 key = keys[gl_GlobalInvocationID.x + gl_GlobalInvocationID.y * view.width];
    bool is_nearest = merge_depth(pixel, uintBitsToFloat(key.y));
    if (is_nearest || merge_has(MERGE_BACKGROUND))
        imageStore(picture, pixel, is_nearest ? lit_key(pixel, key) : lights.background);
}
