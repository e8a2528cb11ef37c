// A flat patch of a sheet. Its key holds a place in the grid, which resolve.comp turns into a colour and a normal once
// the nearest is known.

// The patch's corner, and half its sides, in steps of a key's place.
struct Flat {
    vec2 corner, half_size;
};

Flat flat_of(Patch bounds, uvec2 first, uvec2 size) {
    return Flat(vec2(first << place_fraction_bits()), 0.5 * vec2(size << place_fraction_bits()));
}

// In a close-up, the steps of a key's place would show.
bool flat_will_do(Plane plane, uvec2 size) {
    vec2 lengths = vec2(length(vec3(plane.along_u.xy, plane.along_u.z / view.pixel_size)),
                        length(vec3(plane.along_v.xy, plane.along_v.z / view.pixel_size)));
    vec2 steps = 2.0 * lengths / (vec2(size << place_fraction_bits()) * divisor(plane.centre.z));
    return max(steps.x, steps.y) <= 4.0 * pass.tolerance;
}

void flat_write(Flat flat_patch, ivec2 pixel, vec2 at, float depth) {
    vec2 inside = min((at + 1.0) * flat_patch.half_size, 2.0 * flat_patch.half_size - 1.0);
    uvec2 key = key_of_place(depth, uvec2(flat_patch.corner + floor(inside)));
    write_key(pixel, key.y, key.x);
}
