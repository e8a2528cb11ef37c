// A flat patch of cubes, for the shadow map alone. Its cubes are far smaller than a texel, so all that shows is the
// share of the light that passes between them. A ray is tested against the patch's lattice of cubes, at a random shift.

// The lattice's two steps and a cube's reach, as in Slabs. The light's rays are parallel, so they share these.
struct Flat {
    vec3 along_row, to_next_row, width;
};

Flat flat_of(Patch bounds, uvec2 first, uvec2 size) {
    vec3 direction = view.forward.xyz * view.to_radii.xyz;
    vec2 per_step = 2.0 / (vec2(size - 1) * view.half_edge.w);
    vec3 a = cross(bounds.along_u, direction) * per_step.x, b = cross(bounds.along_v, direction) * per_step.y;
    // Gauss's reduction finds the lattice's shortest steps as the light sees them. Then only two rows can be near a ray.
    for (int k = 0; k < 4; k++) {
        bool is_longer = dot(a, a) > dot(b, b);
        vec3 shorter = is_longer ? b : a, longer = is_longer ? a : b;
        a = shorter;
        b = longer - round(dot(longer, shorter) / max(dot(shorter, shorter), 1e-6)) * shorter;
    }
    return Flat(a, b, cross_reach(view.half_edge.xyz * view.to_radii.xyz / view.half_edge.w, direction));
}

bool flat_will_do(Plane plane, uvec2 size) {
    return min(size.x, size.y) > 1;
}

// Neighbouring patches overlap a little, and must agree there. Layers at other depths must not.
void flat_write(Flat lattice, ivec2 pixel, vec2 at, float depth) {
    uint layer = uint(depth / (32.0 * view.pixel_size));
    vec2 shift = spread_evenly(scramble(pixel_seed(pixel)) + layer);
    bool is_blocked = false;
    for (int row = 0; row < 2; row++) {
        vec3 offset = shift.x * lattice.along_row + (shift.y - float(row)) * lattice.to_next_row;
        vec2 range = within_slabs(vec2(-1e4, 1e4), offset, lattice.along_row, lattice.width);
        is_blocked = is_blocked || ceil(range.x) <= range.y;
    }
    if (is_blocked)
        write_key(pixel, floatBitsToUint(depth), 0);
}
