// The colour of a point before it is lit. `index` is its place in the grid, which is whole for a cube.

#ifdef HAS_COLOR
// Gives a colour; or a value, less the low end of its range. False at a hole. The formula sees the true coordinates, not
// the placed ones.
bool run_color_formula(vec2 index, vec3 point, out vec3 result) {
    vec2 low = object.value_span.xy * float(object.shows_value);
#ifdef COLORS_IN_DOUBLES
    dvec3 exact;
    dvec3 true_point = point * header_vector(DOUBLE_UNIT) + header_vector(DOUBLE_ORIGIN);
    bool defined = color_formula(exact_uv(index), true_point, exact);
    result = vec3(exact - low.x - low.y);
#else
#ifdef PLACEMENT_AT
    point = point * FORMULA_VECTOR(PLACEMENT_AT + PLACEMENT_UNIT).xyz + FORMULA_VECTOR(PLACEMENT_AT + PLACEMENT_ORIGIN).xyz;
#endif
    uvec2 whole = uvec2(max(index, 0.0));
    bool defined = color_formula(mix(grid_uv(whole), grid_uv(whole + 1u), index - vec2(whole)), point, result);
    result -= low.x;
#endif
    return defined;
}
#endif

// Places on the colour map run from 0 to 1.
float height_place(vec3 point) {
    return (dot(point, object.height_axis.xyz) - object.value_span.x) * object.value_span.z;
}

vec3 map_color(float place) {
    float stop = clamp(place - object.value_span.w * floor(place), 0.0, 0.99999) * float(COLOR_MAP_STOPS - 1);
    return mix(object.color_map[int(stop)].rgb, object.color_map[int(stop) + 1].rgb, fract(stop));
}

// The result is sRGB.
vec3 point_color(vec2 index, vec3 point) {
#if defined(STORED_VALUES)
    return map_color((uintBitsToFloat(stored_paint(index)) - object.value_span.x) * object.value_span.z);
#elif defined(STORED_COLORS)
    return unpackUnorm4x8(stored_paint(index)).rgb;
#elif defined(HAS_COLOR)
    vec3 color;
    bool defined = run_color_formula(index, point, color);
    if (defined && opaque(object.shows_value) != 0u)
        color = map_color(color.x * object.value_span.z);
    return defined ? color : vec3(0.5);
#else
    vec3 color = (point - object.color_lower.xyz) * object.color_scale.xyz;
    if (opaque(object.has_color_map) != 0u)
        color = map_color(height_place(point));
    return color;
#endif
}

#include "lines.glsl"

// A cube's colour, as the low 24 bits of its payload.
uint packed_color(vec2 index, vec3 centre) {
    vec3 color = point_color(index, centre);
#ifdef LINES
    color = cube_with_lines(color, index, centre);
#endif
    return packUnorm4x8(vec4(color, 0.0));
}
