// The visibility buffer keeps the least key of each pixel. A key is a depth above a payload, so the nearest
// wins, and a tie is settled the same way whatever the order of the threads.

layout(binding = 5) buffer VisibilityWords { uint visibility_words[]; };
#ifdef ATOMICS_64
layout(binding = 5) buffer VisibilityKeys { uint64_t visibility_keys[]; };
#endif

uint pixel_slot(ivec2 pixel) {
    return uint(pixel.x) + (uint(pixel.y) - pass.top) * view.width;
}

uint depth_word(ivec2 pixel) {
    return (pixel_slot(pixel) + 1) * pass.words_per_pixel - 1;
}

// Keys only fall, so a stale value merely lets more work through. The margin covers the bits that a sheet's
// key takes from its depth.
bool is_hidden(ivec2 pixel, float depth) {
    return depth * 0.9998 > uintBitsToFloat(visibility_words[depth_word(pixel)]);
}

void write_key(ivec2 pixel, uint depth, uint payload) {
#ifdef ATOMICS_64
    if (opaque(pass.write_mode) == WRITE_KEY)
        atomicMin(visibility_keys[pixel_slot(pixel)], packUint2x32(uvec2(payload, depth)));
#else
    if (opaque(pass.write_mode) == WRITE_PAYLOAD && visibility_words[depth_word(pixel)] == depth)
        atomicMin(visibility_words[2 * pixel_slot(pixel)], payload);
#endif
    if (opaque(pass.write_mode) == WRITE_DEPTH)
        atomicMin(visibility_words[depth_word(pixel)], depth);
}

struct Pixels {
    ivec2 first, size; // the size may be 0
};

// Covers the rounding in to_camera, and in the exact tests that follow it.
vec3 rounding_reach(vec3 offset) {
    return view.rounding.xyz * dot(abs(offset), view.to_radii.xyz);
}

// The pixels whose samples may see a box in camera coordinates, even one that crosses the near plane.
Pixels pixels_of_box(vec3 lower, vec3 upper) {
    vec2 inverse = 1.0 / vec2(divisor(max(lower.z, view.near)), divisor(max(upper.z, view.near)));
    vec2 middle = vec2(view.half_width, view.half_height) - 0.5;
    vec2 least = min(lower.xy * inverse.x, lower.xy * inverse.y) + (middle - 0.5 * view.jitter - 0.002);
    vec2 most = max(upper.xy * inverse.x, upper.xy * inverse.y) + (middle + 0.5 * view.jitter + 0.002);

    vec2 begin = vec2(0.0, pass.top), end = vec2(view.width, pass.bottom);
    ivec2 first = ivec2(clamp(ceil(least), begin, end));
    ivec2 size = ivec2(clamp(floor(most) + 1.0, begin, end)) - first;
    return Pixels(first, upper.z >= view.near ? max(size, 0) : ivec2(0));
}

// Nothing farther from the eye than this many radii is drawn, so that products of distances stay finite.
const float FARTHEST = 1e9;

bool is_in_range(vec3 offset) {
    return dot(abs(offset), view.to_radii.xyz) < FARTHEST;
}
