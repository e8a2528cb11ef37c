// Where a sheet's flat patch has won a pixel, works out the colour and the normal of the true sheet at that place.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "runtime/extensions.glsl"
#include "runtime/search.glsl"

layout(local_size_x = PIXEL_GROUP_WIDTH, local_size_y = PIXEL_GROUP_HEIGHT) in;

// The corners' weights in whichever of the cell's two triangles holds the place.
vec4 weights_at(vec2 place) {
    float least = min(place.x, place.y);
    return vec4(1.0 - max(place.x, place.y), place - least, least);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, pass.top);
    if (pixel.x >= view.width || pixel.y >= pass.bottom)
        return;
    uint word = 2 * pixel_slot(pixel);
    uvec2 key = uvec2(visibility_words[word], visibility_words[word + 1]);
    if (key.x < KEY_IS_PLACE)
        return;
    uvec2 cell = key_place(key) >> place_fraction_bits();
    vec2 inside = (vec2(key_place(key) - (cell << place_fraction_bits())) + 0.5) / float(1 << place_fraction_bits());
    vec3 corners[4], normals[4];
    cell_corners(cell, corners);
    cell_normals(cell, corners, normals);
    vec4 weights = weights_at(inside);
    vec3 normal = blend_corners(normals, weights);
    key = key_of_hit(pixel, uintBitsToFloat(key.y), cell, corners, CELL_PLACES, weights, normal);
    visibility_words[word] = key.x;
    visibility_words[word + 1] = key.y;
}
