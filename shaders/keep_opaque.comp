// Sets aside the opaque objects and the backdrop, so that see-through layers can be drawn without them.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "blend.glsl"

void main() {
    ivec2 pixel;
    uint slot;
    if (!find_pixel(pixel, slot))
        return;
    imageStore(opaque, pixel, uvec4(packUnorm4x8(imageLoad(latest, pixel)), floatBitsToUint(depths[slot]), 0, 0));
    imageStore(peeled, pixel, vec4(0.0));
}
