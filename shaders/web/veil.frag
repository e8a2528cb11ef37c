// One see-through layer in linear colour, to be blended behind those before it.
#include "srgb.glsl"

uniform sampler2D layer, layer_depth, opaque_depth;
out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 seen = texelFetch(layer, pixel, 0);
    bool is_hidden = texelFetch(layer_depth, pixel, 0).x < texelFetch(opaque_depth, pixel, 0).x;
    color = is_hidden ? vec4(0.0) : seen.a * vec4(srgb_to_linear(seen.rgb), 1.0);
}
