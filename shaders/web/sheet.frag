// Colours and lights the smooth sheet.
#include "draw.glsl"
#include "points.glsl"
#include "ray.glsl"
#include "color.glsl"
#include "light.glsl"
#include "sheet.glsl"
#include "web/layer.glsl"

in vec3 offset;
in vec3 normal;
in vec2 index;
out vec4 color;

void main() {
    vec3 point = view.eye.xyz + (offset + view.eye_rest.xyz);
    color = lit_sheet(ivec2(gl_FragCoord.xy), offset, toward_eye(normal, offset), point_color(index, point));
    if (is_cut_off(point) || is_peeled(gl_FragCoord.z))
        discard;
}
