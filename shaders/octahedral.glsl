// A unit vector in two bytes, by unfolding an octahedron into a square.

vec2 fold_corners(vec2 v) {
    return (1.0 - abs(v.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(v, vec2(0.0)));
}

// `dither`, from 0 to 1, hides the steps between codes.
uvec2 normal_to_bytes(vec3 normal, vec2 dither) {
    normal /= abs(normal.x) + abs(normal.y) + abs(normal.z);
    vec2 square = normal.z < 0.0 ? fold_corners(normal.xy) : normal.xy;
    return uvec2(clamp(square * 126.0 + 126.0 + dither, 0.0, 252.0));
}

vec3 bytes_to_normal(uvec2 bytes) {
    vec2 square = vec2(bytes) / 126.0 - 1.0;
    float z = 1.0 - abs(square.x) - abs(square.y);
    return normalize(vec3(z < 0.0 ? fold_corners(square) : square, z));
}
