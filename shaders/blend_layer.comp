// Depth peeling. Puts the layer just drawn behind the earlier ones, in linear colour, and notes its depth, beyond which
// see-through objects draw the next. It leaves the picture so far in the layer's place, with the opaque objects' depths.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "blend.glsl"
#include "srgb.glsl"

// Beyond all that is drawn.
const float FINISHED = 1e30;

// Less light than this cannot change a byte, even of a dark colour.
const float LEAST_LIGHT = 1.0 / 4096.0;

vec4 add_behind(vec4 sum, vec4 color) {
    return vec4(sum.rgb + sum.a * color.a * srgb_to_linear(color.rgb), sum.a * (1.0 - color.a));
}

void main() {
    ivec2 pixel;
    uint slot;
    if (!find_pixel(pixel, slot))
        return;
    float before = imageLoad(peeled, pixel).x;
    vec4 sum = before > 0.0 ? imageLoad(blended, pixel) : vec4(0.0, 0.0, 0.0, 1.0);
    uvec2 behind = imageLoad(opaque, pixel).xy;
    float depth = depths[slot], farthest = uintBitsToFloat(behind.y);
    if (before < FINISHED) {
        bool shows = depth < farthest;
        if (shows)
            sum = add_behind(sum, imageLoad(latest, pixel));
        bool goes_on = shows && sum.a > LEAST_LIGHT;
        imageStore(blended, pixel, sum);
        imageStore(peeled, pixel, vec4(goes_on ? depth : FINISHED));
        if (goes_on)
            last_open_layer = pass.layer;
    }
    sum = add_behind(sum, unpackUnorm4x8(behind.x));
    float coverage = 1.0 - sum.a;
    imageStore(latest, pixel, vec4(linear_to_srgb(sum.rgb / max(coverage, 1e-6)), coverage));
    depths[slot] = farthest;
}
