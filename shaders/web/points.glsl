// The page keeps the grid's points in a texture, as bits. This file takes the place of ../points.glsl.

// False at a hole.
bool grid_point(uvec2 index, out vec3 point) {
    uvec3 bits = texelFetch(points, ivec2(index), 0).xyz;
    point = uintBitsToFloat(bits);
    return all(notEqual(bits & 0x7F800000u, uvec3(0x7F800000u)));
}

uvec2 stored_index(uint element) {
    return uvec2(element % view.resolution, element / view.resolution);
}

bool stored_point(uint element, out vec3 point) {
    return grid_point(stored_index(element), point);
}

// The colour of the nearest point; or with STORED_VALUES, its value for the colour map.
uint stored_paint(vec2 index) {
    return texelFetch(points, clamp(ivec2(index + 0.5), ivec2(0), textureSize(points, 0) - 1), 0).w;
}
