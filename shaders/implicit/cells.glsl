// Which cells of the lattice lie on the surface. A cell's corners are numbered with one bit an axis.

ivec3 corner_offset(uint corner) {
    return ivec3(corner, corner >> 1, corner >> 2) & 1;
}

// (1, 0) where f is below zero, (0, 1) where it is not, and (0, 0) at a hole.
uvec2 signs_at(vec3 point) {
    float value;
    bool exists = implicit_value(point, value);
    return exists ? uvec2(value < 0.0, value >= 0.0) : uvec2(0);
}

// The corners at the low end of an axis.
uint low_corners(uint axis) {
    return 0x0F3355u >> 8u * axis & 0xFFu;
}

#ifdef MAY_BREAK
// Halves the way from a point where f is below zero to one where it is not, as far as floats allow.
bool has_root_between(vec3 inside, vec3 outside) {
    float resolution = (largest(abs(inside) * lattice.per_size.xyz) + 0.25) / 4194304.0;
    vec3 aside = sign(outside - inside) * lattice.size.xyz * break_distance(resolution);
    vec2 sizes = vec2(0.0);
    // The first two turns take the values at the ends.
    for (uint k = 0u; k < 2u || largest(abs(outside - inside) * lattice.per_size.xyz) > resolution; k++) {
        vec3 point = k == 0u ? inside : k == 1u ? outside : 0.5 * inside + 0.5 * outside;
        float value;
        if (!implicit_value(point, value))
            return false;
        inside = value < 0.0 ? point : inside;
        outside = value < 0.0 ? outside : point;
        sizes = value < 0.0 ? vec2(-value, sizes.y) : vec2(sizes.x, value);
    }
    return is_dip(max(sizes.x, sizes.y), size_beside(inside, aside));
}

// True if the sign changes along some edges, and only ever at a pole or a jump.
bool has_only_breaks(ivec3 cell, uvec2 signs) {
    uint edges = 0u; // a byte for each axis, and a bit for each edge's low corner
    for (uint axis = 0u; axis < 3u; axis++) {
        uvec2 beyond = signs >> (1u << axis);
        edges |= ((signs.x & beyond.y | signs.y & beyond.x) & low_corners(axis)) << 8u * axis;
    }
    for (uint left = edges; left != 0u; left &= left - 1u) {
        uint edge = uint(findLSB(left)), low = edge & 7u, high = low | 1u << (edge >> 3);
        uint inside = (signs.x >> low & 1u) != 0u ? low : high;
        if (has_root_between(lattice_point(cell + corner_offset(inside)),
                             lattice_point(cell + corner_offset(low ^ high ^ inside))))
            return false;
    }
    return edges != 0u;
}
#endif

// `signs` has the signs_at each corner at its bit, and `flags` are those of any bounds around the cell.
bool is_surface_cell(ivec3 cell, uvec2 signs, uint flags) {
    bool is_mixed = signs.x != 0u && signs.y != 0u;
#ifdef MAY_BREAK
    if (is_mixed && flags != 0u)
        return !has_only_breaks(cell, signs);
#endif
    return is_mixed;
}
