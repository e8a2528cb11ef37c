// Lights a cube's face.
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
    float depth = fragment_depth();
#ifdef SEE_THROUGH
    if (is_peeled(pixel, depth))
        discard;
#endif
    color = lit_cube(pixel, along_ray(ray_through(sample_place(pixel)), depth), payload);
}
