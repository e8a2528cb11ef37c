// Sets aside the opaque objects and the backdrop, so that see-through layers can be drawn without them.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "blend.glsl"

void main() {
    ivec2 pixel;
    uint slot;
    if (!find_pixel(pixel, slot))
        return;
    imageStore(opaque_colors, pixel, imageLoad(latest, pixel));
    imageStore(opaque_depths, pixel, vec4(depths[slot]));
    imageStore(peeled, pixel, vec4(0.0));
}
