// The bounds of a rectangle of the grid, and what they say about one ray.

// Whatever is drawn at the place (s, t) of the rectangle, both from -1 to 1, lies within `thickness` of
// centre + s along_u + t along_v. All are in radii, from the eye.
struct Patch {
    vec3 centre, along_u, along_v, thickness;
};

// One coordinate's form, moved to the eye, cut to the range that is drawn, and scaled to radii.
vec4 form_from_eye(vec4 form, uint axis, inout bool in_range) {
    precise float offset = (form.x - view.eye[axis]) - view.eye_rest[axis];
    form.x = offset;
    float limit = FARTHEST / view.to_radii[axis];
    float reach = (abs(form.y) + abs(form.z) + form.w) * 1.000001;
    if (abs(form.x) + reach > limit) {
        float lower = max(form.x - reach, -limit), upper = min(form.x + reach, limit);
        in_range = in_range && lower <= upper;
        form = vec4(0.5 * (lower + upper), 0.0, 0.0, 0.5 * (upper - lower));
    }
    return form * view.to_radii[axis];
}

// False if nothing in the rectangle can be drawn.
bool patch_of(uvec2 first, uvec2 size, out Patch bounds) {
    uvec2 last = first + size - 1 + PRIMITIVE_OVERHANG;
    mat3x4 forms;
    bool defined = surface_bounds(first, last, forms);
    forms[0] = form_from_eye(forms[0], 0, defined);
    forms[1] = form_from_eye(forms[1], 1, defined);
    forms[2] = form_from_eye(forms[2], 2, defined);
    mat4x3 parts = transpose(forms);

    // The margin covers the rounding in narrow() and in the exact tests.
    vec3 extent = abs(parts[0]) + abs(parts[1]) + abs(parts[2]) + parts[3];
#ifdef SHEET
    vec3 margin = vec3(5e-7 * (extent.x + extent.y + extent.z));
#else
    vec3 cube = view.half_edge.xyz * view.to_radii.xyz;
    float sideways = (1.0 - view.perspective) * 2e-7 * (extent.x + extent.y + extent.z);
    vec3 margin = cube * 1.00001 + 5e-7 * extent + sideways;
#endif
    bounds = Patch(parts[0], parts[1], parts[2], parts[3] + margin);
    return defined;
}

// A patch's centre along one row of the camera's matrix, and its reach with and without its thickness.
vec3 patch_along(Patch bounds, vec3 row) {
    row /= view.to_radii.xyz;
    float flat_reach = abs(dot(bounds.along_u, row)) + abs(dot(bounds.along_v, row));
    return vec3(dot(bounds.centre, row), flat_reach + dot(bounds.thickness, abs(row)), flat_reach);
}

bool patch_is_hidden(Patch bounds, ivec2 pixel) {
    vec3 depth = patch_along(bounds, view.to_depth.xyz);
    return depth.x + depth.y < 0.0 || is_hidden(pixel, depth.x - depth.y);
}

vec3 cross_reach(vec3 a, vec3 b) {
    return a.yzx * abs(b.zxy) + a.zxy * abs(b.yzx);
}

// Cuts `range` to the s for which |offset + s slope| <= width holds in all three components.
vec2 within_slabs(vec2 range, vec3 offset, vec3 slope, vec3 width) {
    vec3 inverse = 1.0 / max(abs(slope), 1e-25);
    offset = mix(-offset, offset, lessThan(slope, vec3(0.0)));
    vec3 lower = (offset - width - 1e-24) * inverse, upper = (offset + width + 1e-24) * inverse;
    return vec2(max(max(range.x, lower.x), max(lower.y, lower.z)), min(min(range.y, upper.x), min(upper.y, upper.z)));
}

// A line meets a box if, and only if, their shadows overlap along the line's cross products with the three
// axes. For the box at (s, t), that is |offset + s along_u + t along_v| <= width in each component.
struct Slabs {
    vec3 offset, along_u, along_v, width;
};

Slabs slabs_of(Patch bounds, Ray ray) {
    vec3 direction = ray.direction * view.to_radii.xyz;
    return Slabs(cross(bounds.centre - ray.start * view.to_radii.xyz, direction), cross(bounds.along_u, direction),
                 cross(bounds.along_v, direction), cross_reach(bounds.thickness, direction));
}

// A quicker test than narrow(), which lets a few more rays through.
bool may_meet(Slabs slabs) {
    vec3 area = abs(cross(slabs.along_u, slabs.along_v));
    vec3 reach_u = area + cross_reach(slabs.width, slabs.along_u);
    vec3 reach_v = area + cross_reach(slabs.width, slabs.along_v);
    return all(lessThanEqual(abs(cross(slabs.offset, slabs.along_u)), 1.0001 * reach_u)) &&
           all(lessThanEqual(abs(cross(slabs.offset, slabs.along_v)), 1.0001 * reach_v));
}

// The s for which some t satisfies the slabs: t is eliminated from each of them, and from each pair.
vec2 solve_slabs(vec3 offset, vec3 along_s, vec3 along_t, vec3 width) {
    vec2 range = within_slabs(vec2(-1.0, 1.0), offset, along_s, width + abs(along_t));
    return within_slabs(range, cross(offset, along_t), cross(along_s, along_t), cross_reach(width, along_t));
}

// Shrinks a rectangle to the primitives that the ray may meet. This is a step of interval Newton: on a smooth
// surface each one squares the rectangle's relative size. False if none is left.
bool narrow(Slabs slabs, inout uvec2 first, inout uvec2 size) {
    vec2 s = solve_slabs(slabs.offset, slabs.along_u, slabs.along_v, slabs.width);
    vec2 t = solve_slabs(slabs.offset, slabs.along_v, slabs.along_u, slabs.width);
    vec2 half_span = 0.5 * vec2(size - 1 + PRIMITIVE_OVERHANG);
    vec2 slack = 1e-3 + 2e-6 * half_span;
    vec2 lower = min(vec2(s.x, t.x) + 1.0, 4.0) * half_span - slack;
    vec2 upper = max(vec2(s.y, t.y) + 1.0, -4.0) * half_span + slack;
    ivec2 begin = max(ivec2(ceil(lower)) - int(PRIMITIVE_OVERHANG), 0);
    ivec2 end = min(ivec2(floor(upper)) + 1, ivec2(size));
    first += uvec2(begin);
    size = uvec2(end - begin);
    return s.x <= s.y + 4e-6 && t.x <= t.y + 4e-6 && all(lessThan(begin, end));
}
