// What generated code stands on: its uniforms, and the grid's coordinates.
#include "formula/math.glsl"

#ifdef UNIFORMS_IN_STORAGE
#define FORMULA_BLOCK readonly buffer
#else
#define FORMULA_BLOCK uniform
#endif
layout(binding = 0) FORMULA_BLOCK FormulaUniforms { vec4 formula_uniforms[FORMULA_VECTORS]; };
// FOR_SOFTWARE adds a 0 that the compiler cannot see, for the reason given at opaque() in draw.glsl.
#ifdef FOR_SOFTWARE
#define FIRST_VECTOR (floatBitsToUint(formula_uniforms[0].x) >> 31)
#else
#define FIRST_VECTOR 0
#endif
#define FORMULA_VECTOR(index) formula_uniforms[FIRST_VECTOR + (index)]
#define FORMULA_UNIFORM(index) FORMULA_VECTOR((index) >> 2)[(index) & 3]

// An axis is the index nearest zero, the coordinate there, and the step in two parts. The first part is so
// short that its product is exact, so 0, 1/2 and 1 come out as themselves and 1/x has its hole.
float grid_coordinate(vec4 axis, uint index) {
    precise float steps = float(index) - axis.x;
    precise float coordinate = steps * axis.z + (steps * axis.w + axis.y);
    return coordinate;
}

vec2 grid_uv(uvec2 index) {
    return vec2(grid_coordinate(formula_uniforms[0], index.x), grid_coordinate(formula_uniforms[1], index.y));
}
