// A cube as the compute renderer's primitive.

// A primitive lies on this many grid points past its own.
const uint PRIMITIVE_OVERHANG = 0;

struct Primitive {
    uvec2 index;
    vec3 centre;
};

bool primitive_load(uvec2 index, bool is_whole, out Primitive cube) {
    cube.index = index;
    bool defined = grid_point(index, cube.centre);
    return defined && is_in_range(from_eye(cube.centre)) && !is_cut_off(cube.centre);
}

bool primitive_is_whole(Primitive cube) {
    return true;
}

Pixels primitive_pixels(Primitive cube) {
    vec3 offset = from_eye(cube.centre);
    vec3 reach = view.cube_reach.xyz + rounding_reach(offset);
    return pixels_of_box(to_camera(offset) - reach, to_camera(offset) + reach);
}

// Four more bits of a depth that was rounded to a float.
uint depth_fraction(CubeHit hit, float depth) {
    precise float lost = (hit.coarse - depth) + hit.fine;
    float per_ulp = uintBitsToFloat((277u << 23) - (floatBitsToUint(depth) & 0x7F800000u));
    precise float steps = 16.0 * (lost * per_ulp) + 8.0;
    return uint(clamp(steps, 0.0, 15.0));
}

void primitive_draw(Primitive cube, ivec2 pixel) {
    CubeHit hit;
    if (!ray_meets_cube(ray_through(sample_place(pixel)), cube.centre, hit))
        return;
    precise float depth = hit.coarse + hit.fine;
    if (is_hidden(pixel, depth) || is_peeled(pixel, depth))
        return;
    uint payload = depth_fraction(hit, depth) << 27 | hit.face << 24 | packed_color(vec2(cube.index), cube.centre);
    write_key(pixel, floatBitsToUint(depth), payload);
}
