// cubes.frag for several samples a pixel. The rasteriser samples all pixels at the same place, which leaves
// moire, so it only proposes pixels here, and each tests the cube with a ray of its own.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "ray.glsl"
#include "light.glsl"
#include "layers.glsl"

layout(location = 0) flat in uint payload;
layout(location = 1) flat in vec3 cube_centre;
layout(location = 0) out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Ray ray = ray_through(sample_place(pixel));
    CubeHit hit;
    bool met = ray_meets_cube(ray, cube_centre, hit) && !is_peeled(pixel, hit.coarse + hit.fine);

    // A miss is put at the far end, where the depth test drops it.
    float depth = hit.coarse + hit.fine;
    gl_FragDepth = met ? stored_depth(depth) : 0.0;
    color = vec4(0.0);
    if (met)
        color = lit_cube(pixel, along_ray(ray, depth), (payload & 0xFFFFFFu) | hit.face << 24);
}
