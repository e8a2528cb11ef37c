// Lights a cube's face. Where samples roam their pixels, it follows the sample's own ray to the cube.
#include "draw.glsl"
#include "ray.glsl"
#include "light.glsl"
#include "web/layer.glsl"

flat in uint payload;
flat in vec3 cube_centre;
out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Ray ray = ray_through(sample_place(pixel));
    CubeHit hit;
    bool meets = ray_meets_cube(ray, cube_centre, hit);
    vec3 offset = ray.start + (hit.coarse + hit.fine) * ray.direction;
    vec4 clip = to_clip(offset);
    float depth = 0.5 * clip.z / clip.w + 0.5;
    if (!meets || is_peeled(depth))
        discard;
    gl_FragDepth = depth;
    color = lit_cube(pixel, offset, payload & 0xFFFFFFu | hit.face << 24);
}
