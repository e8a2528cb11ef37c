// The grid's points, read from the buffer that the compute pass filled, or evaluated on the spot.

#ifdef HAS_SURFACE
bool grid_point(uvec2 index, out vec3 point) {
    return surface_point(index, point);
}
#elif defined(LATTICE_FLOATS)
// An implicit surface's cubes are cells of its lattice, a byte for each axis.
layout(binding = 1) readonly buffer Cells { uint cells[]; };

bool stored_point(uint element, out vec3 point) {
    point = cell_centre(ivec3(uvec3(cells[element]) >> uvec3(0, 8, 16) & 0xFF));
    return true;
}

vec2 stored_index(uint element) {
    return vec2(uvec2(cells[element]) >> uvec2(0, 8) & 0xFF) + 0.5;
}
#else
layout(binding = 1) readonly buffer Points { uint points[]; };

// False at a hole. That is told by the bits, because a compiler may assume that no float is NaN.
bool stored_point(uint element, out vec3 point) {
    uvec3 bits = uvec3(points[3 * element], points[3 * element + 1], points[3 * element + 2]);
    point = uintBitsToFloat(bits);
    return all(notEqual(bits & 0x7F800000u, uvec3(0x7F800000u)));
}

uvec2 stored_index(uint element) {
    return uvec2(element % view.resolution, element / view.resolution + pass.stored_first_row);
}

bool grid_point(uvec2 index, out vec3 point) {
    return stored_point(index.x + (index.y - pass.stored_first_row) * view.resolution, point);
}

#ifdef STORED_COLORS
// The colour of the nearest point; or with STORED_VALUES, its value for the colour map.
uint stored_paint(vec2 index) {
    uvec2 place = min(uvec2(max(index + 0.5, 0.0)), uvec2(view.resolution, view.rows) - 1u);
    return points[pass.first_color + place.x + (place.y - pass.stored_first_row) * view.resolution];
}
#endif
#endif
