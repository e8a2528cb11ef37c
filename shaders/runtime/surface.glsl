// The surface as shaders see it: by grid index, and in the coordinates of src/scene/placement.h. Without
// PLACEMENT_AT those are its own.
#include "runtime/blend.glsl"

#ifdef PLACEMENT_AT
#define PLACED_AXIS(k) FORMULA_VECTOR(PLACEMENT_AT + PLACEMENT_AXES + (k))
#define PER_UNIT FORMULA_VECTOR(PLACEMENT_AT + PLACEMENT_PER_UNIT).xyz
#endif

// A height field's other two coordinates come straight from the index, since a float u may be too coarse.
#if defined(PLACEMENT_AT) && defined(HEIGHT_AXIS)
#define HAS_PLACED_GRID
const int U_AXIS = HEIGHT_AXIS == 0 ? 1 : 0, V_AXIS = HEIGHT_AXIS == 2 ? 1 : 2;
#endif

float coordinate_between(vec4 axis, uint index, float fraction, bool is_between) {
    precise float coordinate = grid_coordinate(axis, index);
    return is_between ? coordinate + fraction * (axis.z + axis.w) : coordinate;
}

// `is_between` is a constant, so that a grid point costs nothing for the fraction.
bool placed_point(uvec2 index, vec2 fraction, bool is_between, out vec3 point) {
#ifdef IN_DOUBLES
    dvec3 exact;
    bool defined = blend_point(exact_uv(dvec2(index) + fraction), exact);
    precise dvec3 placed = (exact - header_vector(DOUBLE_ORIGIN)) * header_vector(DOUBLE_PER_UNIT);
    point = vec3(placed);
#else
    bool defined = blend_point(vec2(coordinate_between(formula_uniforms[0], index.x, fraction.x, is_between),
                                    coordinate_between(formula_uniforms[1], index.y, fraction.y, is_between)), point);
#ifdef PLACEMENT_AT
    precise vec3 placed = point * PER_UNIT;
    point = placed;
#endif
#ifdef HAS_PLACED_GRID
    point[U_AXIS] = coordinate_between(PLACED_AXIS(0), index.x, fraction.x, is_between);
    point[V_AXIS] = coordinate_between(PLACED_AXIS(1), index.y, fraction.y, is_between);
#endif
#endif
#if defined(IN_DOUBLES) || defined(PLACEMENT_AT)
    defined = all(bvec2(defined, f_is_finite(point)));
#endif
    return defined;
}

// False at a hole.
bool surface_point(uvec2 index, out vec3 point) {
    return placed_point(index, vec2(0.0), false, point);
}

// The same, a fraction of a step further along each axis.
bool surface_between(uvec2 index, vec2 fraction, out vec3 point) {
    return placed_point(index, fraction, true, point);
}

#ifdef HAS_BOUNDS
// The coordinates from one grid index to another, as an affine form in s (variable 0) or t (variable 1).
vec4 coordinate_form(vec4 axis, uint variable, uvec2 first, uvec2 last) {
    float a = grid_coordinate(axis, first[variable]);
    float b = grid_coordinate(axis, last[variable]);
    float slope = 0.5 * (b - a);
    // A coordinate between them rounds, and so do the ends and the centre.
    float steps = max(abs(float(first[variable]) - axis.x), abs(float(last[variable]) - axis.x));
    float of_parts = 2.0 * FORM_ROUNDING * (abs(axis.y) + 2.0 * steps * abs(axis.w) + abs(slope));
    float of_sums = 3.0 * form_half_ulp(1.000001 * max(abs(a), abs(b)));
    float rounding = first[variable] == last[variable] ? 0.0 : of_sums + of_parts;
    return vec4(a + slope, variable == 0 ? slope : 0.0, variable == 1 ? slope : 0.0, rounding);
}

// A power of two does not round. What has no bound keeps none, however small the factor. Its new radius is
// far beyond all that is drawn, and leaves room for sums.
mat2x4 scale_form(mat2x4 form, float factor) {
    const float beyond = 1e30;
    const vec4 none = vec4(0.0, 0.0, 0.0, beyond);
    mat2x4 scaled = form * factor;
    bool is_bounded = form[0].w < FORM_UNBOUNDED && f_size_bits(dot(abs(scaled[0]), vec4(1.0))) < f_size_bits(beyond);
    return mat2x4(is_bounded ? scaled[0] : none, is_bounded ? scaled[1] : none);
}

// The planes and bends of x, y and z over a rectangle of the grid, as in shaders/formula/forms.glsl. False if it
// is all holes.
bool surface_bounds(uvec2 first, uvec2 last, out mat3x4 planes, out mat3x4 bends) {
    mat2x4 forms[3];
    bool defined = blend_bounds(coordinate_form(formula_uniforms[0], 0, first, last),
                                coordinate_form(formula_uniforms[1], 1, first, last), forms[0], forms[1], forms[2]);
#ifdef PLACEMENT_AT
    forms = mat2x4[](scale_form(forms[0], PER_UNIT.x), scale_form(forms[1], PER_UNIT.y), scale_form(forms[2], PER_UNIT.z));
#endif
#ifdef HAS_PLACED_GRID
    forms[U_AXIS] = form_unbent(coordinate_form(PLACED_AXIS(0), 0, first, last));
    forms[V_AXIS] = form_unbent(coordinate_form(PLACED_AXIS(1), 1, first, last));
#endif
    planes = mat3x4(forms[0][0], forms[1][0], forms[2][0]);
    bends = mat3x4(forms[0][1], forms[1][1], forms[2][1]);
    return defined;
}

// The same as affine forms.
bool surface_bounds(uvec2 first, uvec2 last, out mat3x4 forms) {
    mat3x4 planes, bends;
    bool defined = surface_bounds(first, last, planes, bends);
    forms = mat3x4(form_flatten(planes[0], bends[0]), form_flatten(planes[1], bends[1]), form_flatten(planes[2], bends[2]));
    return defined;
}
#endif
