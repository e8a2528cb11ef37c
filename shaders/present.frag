// Shows the picture in the window, with the panel over it. All mixing is done here on sRGB values, not by
// the blender, so that SRGB and UNORM swapchains end with the same colours.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "srgb.glsl"
#extension GL_EXT_samplerless_texture_functions : require

// These are constants because a software device pays for a branch even when it is not taken.
layout(constant_id = 0) const bool target_encodes_srgb = false;
layout(constant_id = 1) const bool pixel_for_pixel = false;
layout(constant_id = 2) const bool has_overlay = false;

layout(binding = 0) uniform texture2D picture; // straight alpha
layout(binding = 1) uniform texture2D overlay; // premultiplied

layout(push_constant) uniform placement {
    vec2 corner; // of the picture, in the window
    vec2 texels_per_pixel;
    int taps; // along each side of a pixel: above 1 when the picture is shrunk, 0 for no picture
};

layout(location = 0) out vec4 color;

const vec3 margin = vec3(0.08);

// What shows through a transparent picture.
vec3 checkerboard(ivec2 pixel) {
    return vec3(((pixel.x ^ pixel.y) & 8) == 0 ? 0.2 : 0.28);
}

vec3 texel_over(vec3 behind, ivec2 at) {
    vec4 texel = texelFetch(picture, at, 0);
    return mix(behind, texel.rgb, texel.a);
}

vec3 fitted_picture(ivec2 pixel) {
    ivec2 size = textureSize(picture, 0);
    vec2 start = (vec2(pixel) - corner) * texels_per_pixel;
    vec2 middle = start + 0.5 * texels_per_pixel;
    if (taps == 0 || any(lessThan(middle, vec2(0))) || any(greaterThan(middle, vec2(size))))
        return margin;

    vec3 behind = checkerboard(pixel);
    vec3 sum = vec3(0);
    for (int y = 0; y < taps; y++) {
        for (int x = 0; x < taps; x++) {
            vec2 at = start + (vec2(x, y) + 0.5) / taps * texels_per_pixel;
            sum += texel_over(behind, min(ivec2(at), size - 1));
        }
    }
    return sum / (taps * taps);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 shown = pixel_for_pixel ? texel_over(checkerboard(pixel), max(pixel - ivec2(corner), 0))
                                 : fitted_picture(pixel);
    if (has_overlay && all(lessThan(pixel, textureSize(overlay, 0)))) {
        vec4 above = texelFetch(overlay, pixel, 0);
        shown = above.rgb + (1 - above.a) * shown;
    }
    // Rounding first leaves the target's own rounding no close calls.
    shown = round(shown * 255) / 255;
    color = vec4(target_encodes_srgb ? srgb_to_linear(shown) : shown, 1);
}
