// One sample of the whole picture: the backdrop, the opaque objects, and the veil of see-through ones. All are
// premultiplied, and all but the canvas have their top row first.
#include "srgb.glsl"

layout(constant_id = 6) const bool HAS_VEIL = false;

uniform sampler2D backdrop, opaque, veil;
out vec4 color;

void main() {
    vec2 place = gl_FragCoord.xy / vec2(textureSize(backdrop, 0));
    place.y = 1.0 - place.y;
    vec4 solid = texture(opaque, place), above = HAS_VEIL ? texture(veil, place) : vec4(0.0);
    color = solid + (1.0 - solid.a) * texture(backdrop, place);
    if (HAS_VEIL && above.a > 0.0) {
        vec4 sum = above + (1.0 - above.a) * color.a * vec4(srgb_to_linear(color.rgb / max(color.a, 1e-6)), 1.0);
        color = sum.a * vec4(linear_to_srgb(min(sum.rgb / sum.a, 1.0)), 1.0);
    }
}
