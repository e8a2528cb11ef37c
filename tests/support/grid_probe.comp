// Bounds a stretch of the grid, and gives one coordinate in it.
#version 450
#extension GL_GOOGLE_include_directive : require

layout(local_size_x = 64) in;

struct Stretch {
    vec4 axis, form;
    uint first, last, index;
    float coordinate;
};

layout(binding = 0) buffer Stretches { Stretch stretches[]; };

// No formula is read.
#define UNIFORMS_IN_STORAGE
#define FORMULA_VECTORS 2
#define HAS_BOUNDS
#define PART_COUNT 0
#define EACH_PART(DO)
#include "formula/bounds.glsl"
#include "runtime/uniforms.glsl"
#include "runtime/surface.glsl"

void main() {
    const uint k = gl_GlobalInvocationID.x;
    if (k < stretches.length()) {
        const Stretch s = stretches[k];
        stretches[k].form = coordinate_form(s.axis, 0, uvec2(s.first), uvec2(s.last));
        stretches[k].coordinate = grid_coordinate(s.axis, s.index);
    }
}
