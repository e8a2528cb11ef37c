// The colour of a point before it is lit.

// `index` is the place in the grid; it is whole for a cube. The result is sRGB.
vec3 point_color(vec2 index, vec3 point) {
    // A colour formula sees the true coordinates, not the placed ones.
#if defined(COLORS_IN_DOUBLES)
    dvec3 color;
    dvec3 true_point = point * header_vector(DOUBLE_UNIT) + header_vector(DOUBLE_ORIGIN);
    return color_formula(exact_uv(index), true_point, color) ? vec3(color) : vec3(0.5);
#elif defined(HAS_COLOR)
#ifdef PLACEMENT_AT
    point = point * FORMULA_VECTOR(PLACEMENT_AT + PLACEMENT_UNIT).xyz + FORMULA_VECTOR(PLACEMENT_AT + PLACEMENT_ORIGIN).xyz;
#endif
    uvec2 whole = uvec2(index);
    vec3 color;
    bool defined = color_formula(mix(grid_uv(whole), grid_uv(whole + 1u), fract(index)), point, color);
    return defined ? color : vec3(0.5);
#else
    vec3 place = (point - object.color_lower.xyz) * object.color_scale.xyz;
    if (opaque(object.has_color_map) != 0u) {
        float stop = clamp(dot(place, object.height_axis.xyz), 0.0, 0.99999) * float(COLOR_MAP_STOPS - 1);
        place = mix(object.color_map[int(stop)].rgb, object.color_map[int(stop) + 1].rgb, fract(stop));
    }
    return place;
#endif
}

// The low 24 bits of a payload.
uint packed_color(vec2 index, vec3 point) {
    return packUnorm4x8(vec4(point_color(index, point), 0.0));
}
