// What rays.comp does for the true surface.

// How closely a root is pinned down along its ray, in pixels.
#ifdef SHADOW_MAP
const float TOLERANCE = 1.0 / 4.0;
#else
const float TOLERANCE = 1.0 / 64.0;
#endif

struct Hit {
    float depth;
    vec3 wall; // the axis of the wall at which a solid is cut; or 0
};

uint trace(Ray ray, Line line, float limit, inout Search search, out Hit hit) {
    // From inside a solid its boundary shows, as the surface of an equation does, and beyond that the far wall.
    bool starts_inside = line.end >= 0.0 && is_inside(line.origin);
    hit = Hit(line.depth, line.entry_wall);
    if (starts_inside && line.entry_wall != vec3(0.0))
        return FOUND;

    vec2 pixel = vec2(pixel_length(line, 0.0), view.pixel_size * view.perspective);
    uint outcome = search_surface(line, limit, TOLERANCE * pixel, IS_SOLID && !starts_inside, search);
    hit = Hit(line_depth(line, search.near), vec3(0.0));
    if (outcome != MISSED || !starts_inside)
        return outcome;
    hit = Hit(line_depth(line, line.end), line.exit_wall);
    return FOUND;
}

#ifndef SHADOW_MAP
vec4 lit_hit(ivec2 pixel, Ray ray, Line line, Search search, Hit hit) {
    vec3 normal = hit.wall != vec3(0.0) ? hit.wall : surface_normal(line, search) * lattice.per_size.xyz;
    normal *= dot(normal, line.direction) > 0.0 ? -1.0 : 1.0;
    vec3 point = line_point(line, (hit.depth - line.depth) / line.depth_per_unit);
    vec2 index = max((point.xy - lattice.lower.xy) / lattice.cell.xy, 0.0);
    return lit_sheet(pixel, along_ray(ray, hit.depth), unit(normal / view.to_radii.xyz), point_color(index, point));
}
#endif
