// A sheet's key in the visibility buffer, as its low and high word. A sheet hides no faces just behind itself, so it
// can spare nine bits of the depth. With those, the key holds either a normal and a colour, or a place in the grid.
#include "octahedral.glsl"

const uint KEY_SPARE_BITS = 0x1FF;
const uint KEY_IS_PLACE = 1u << 31;

uvec2 key_of_look(ivec2 pixel, float depth, vec3 normal, vec3 color) {
    uvec2 bytes = normal_to_bytes(normal, spread_evenly(pixel_seed(pixel) + 0x8000));
    return uvec2((bytes.y >> 1) << 24 | packUnorm4x8(vec4(color, 0.0)),
                 (floatBitsToUint(depth) & ~KEY_SPARE_BITS) | bytes.x << 1 | bytes.y & 1);
}

vec3 key_normal(uvec2 key) {
    return bytes_to_normal(uvec2(key.y >> 1 & 0xFF, (key.x >> 24) << 1 | key.y & 1));
}

// A place has 20 bits for each axis. Those that a cell's index does not need are a fraction of the cell.
uint place_fraction_bits() {
    return 19 - findMSB(max(view.resolution, view.rows) - 1);
}

uvec2 key_of_place(float depth, uvec2 place) {
    return uvec2(KEY_IS_PLACE | (place.y & 0x7FF) << 20 | place.x,
                 (floatBitsToUint(depth) & ~KEY_SPARE_BITS) | place.y >> 11);
}

uvec2 key_place(uvec2 key) {
    return uvec2(key.x & 0xFFFFF, (key.y & KEY_SPARE_BITS) << 11 | key.x >> 20 & 0x7FF);
}
