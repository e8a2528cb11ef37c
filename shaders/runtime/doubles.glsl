// What generated code in doubles stands on. Its uniforms lie among the floats, in the same buffer.
#include "formula/doubles.glsl"

layout(binding = 0) FORMULA_BLOCK FormulaDoubles { dvec2 formula_doubles[FORMULA_VECTORS]; };
#define FORMULA_DOUBLE(index) formula_doubles[FIRST_VECTOR + ((index) >> 1)][(index) & 1]
#define HEADER_DOUBLE(index) FORMULA_DOUBLE(DOUBLES_AT + (index))

dvec3 header_vector(int first) {
    return dvec3(HEADER_DOUBLE(first), HEADER_DOUBLE(first + 1), HEADER_DOUBLE(first + 2));
}

// The same steps as the reference takes, so that both land on the same side of a jump.
double exact_coordinate(double first, double last, double index) {
    const double steps = HEADER_DOUBLE(DOUBLE_STEPS);
    precise double done = index + HEADER_DOUBLE(DOUBLE_STEPS + 1);
    precise double from_start = first * (steps - done), sum = from_start + last * done;
    const double inside = abs(sum) <= 4.440892098500626e-16LF * abs(from_start) ? 0.0LF : f_div(sum, steps);
    return done == 0.0 ? first : done == steps ? last : inside;
}

dvec2 exact_uv(dvec2 index) {
    return dvec2(exact_coordinate(HEADER_DOUBLE(DOUBLE_RANGES), HEADER_DOUBLE(DOUBLE_RANGES + 1), index.x),
                 exact_coordinate(HEADER_DOUBLE(DOUBLE_RANGES + 2), HEADER_DOUBLE(DOUBLE_RANGES + 3), index.y));
}
