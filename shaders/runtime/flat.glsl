// Flat patches. Where a patch's bounds are thinner than pass.tolerance, its plane is drawn in place of its cells or
// cubes, so the cost stops growing with the resolution.

// In camera coordinates, the place (s, t) of the patch is within `thickness` radii of centre + s along_u + t along_v.
struct Plane {
    vec3 centre, along_u, along_v;
    float thickness;
};

Plane plane_of(Patch bounds) {
    vec3 unscale = 1.0 / view.to_radii.xyz;
    return Plane(to_camera(bounds.centre * unscale), to_camera(bounds.along_u * unscale),
                 to_camera(bounds.along_v * unscale), length(min(bounds.thickness, 1e9)));
}

// The most that the thickness can move a point near a place of the picture, in pixels times depth.
float reach_at(Plane plane, vec2 place) {
    float focal = 1.0 / view.pixel_size;
    return plane.thickness * sqrt(focal * focal + view.perspective * dot(place, place));
}

// The thickness in units of the tolerance. A patch is flat if this is at most 1.
float roughness_of(Plane plane) {
    float depth_reach = abs(plane.along_u.z) + abs(plane.along_v.z) + plane.thickness;
    float nearest = divisor(plane.centre.z - depth_reach);
    bool is_clear_of_eye = nearest > 0.5 * divisor(plane.centre.z);
    return is_clear_of_eye ? reach_at(plane, plane.centre.xy / nearest) / (nearest * pass.tolerance) : 1e30;
}

// The patch's area, and the distance between its long sides, in pixels, were it facing the eye.
vec2 area_and_width(Plane plane) {
    vec3 scale = vec3(1.0, 1.0, 1.0 / view.pixel_size) * (2.0 / divisor(plane.centre.z));
    vec3 a = plane.along_u * scale, b = plane.along_v * scale;
    return length(cross(a, b)) / vec2(1.0, max(max(length(a), length(b)), 1e-20));
}

float cross_2d(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// Whether a ray passes within the plane's thickness, and the place (s, t) that is nearest to it. A ray that meets the
// true surface always does, so there are no cracks between patches of different sizes.
bool ray_meets_plane(Plane plane, vec2 place, out vec2 at, out float depth) {
    vec2 offset = place * divisor(plane.centre.z) - plane.centre.xy;
    vec2 a = plane.along_u.xy - view.perspective * plane.along_u.z * place;
    vec2 b = plane.along_v.xy - view.perspective * plane.along_v.z * place;
    float area = cross_2d(a, b);
    at.x = clamp(cross_2d(offset, b) * sign(area) / max(abs(area), 1e-30), -1.0, 1.0);
    at.y = clamp(dot(offset - at.x * a, b) / max(dot(b, b), 1e-30), -1.0, 1.0);
    at.x = clamp(dot(offset - at.y * b, a) / max(dot(a, a), 1e-30), -1.0, 1.0);
    depth = plane.centre.z + at.x * plane.along_u.z + at.y * plane.along_v.z;
    vec2 miss = offset - at.x * a - at.y * b;
    float reach = reach_at(plane, place);
    return dot(miss, miss) <= reach * reach && depth >= view.near;
}

#ifdef SHEET
#include "runtime/flat_sheet.glsl"
#else
#include "runtime/flat_cubes.glsl"
#endif

void draw_flat(Patch bounds, Plane plane, uvec2 first, uvec2 size, Pixels pixels) {
    Flat flat_patch = flat_of(bounds, first, size);
    ivec2 step = ivec2(0);
    for (int k = 0; k < pixels.size.x * pixels.size.y; k++) {
        ivec2 pixel = pixels.first + step;
        vec2 at;
        float depth;
        if (ray_meets_plane(plane, sample_place(pixel), at, depth)) {
            vec3 offset = (bounds.centre + at.x * bounds.along_u + at.y * bounds.along_v) / view.to_radii.xyz;
            if (!is_cut_off(view.eye.xyz + offset))
                flat_write(flat_patch, pixel, at, depth);
        }
        step = step.x + 1 < pixels.size.x ? ivec2(step.x + 1, step.y) : ivec2(0, step.y + 1);
    }
}
