// How an object that a compute shader draws joins the picture: each pixel goes to the nearest object.

layout(binding = 6, rgba8) uniform writeonly image2D picture;
layout(binding = 7) buffer Depths { float depths[]; }; // of the rows from pass.top to pass.bottom

#define NO_DEPTH uintBitsToFloat(NOTHING_BITS)

bool merge_has(uint flag) {
    return (opaque(pass.merge) & flag) != 0;
}

uint depth_slot(ivec2 pixel) {
    return uint(pixel.x) + (uint(pixel.y) - pass.top) * view.width;
}

// Of the objects drawn so far.
float earlier_depth(ivec2 pixel) {
    return merge_has(MERGE_TEST_DEPTH) ? depths[depth_slot(pixel)] : NO_DEPTH;
}

// Whether the object is the nearest so far. Call it once for every pixel, with NO_DEPTH where the object is not.
bool merge_depth(ivec2 pixel, float depth) {
    float earlier = earlier_depth(pixel);
    if (merge_has(MERGE_KEEP_DEPTH))
        depths[depth_slot(pixel)] = min(depth, earlier);
    return depth < earlier;
}
