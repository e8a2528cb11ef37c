// Follows each pixel's ray from where its beam stopped, to the surface or to its first cube. It keeps the depth, which
// is all that a shadow map needs, and leaves a record of the ray for light_rays.comp.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "ray.glsl"
#include "merge.glsl"
#include "layers.glsl"
#include "implicit/sight.glsl"
#include "implicit/stretch.glsl"
#include "implicit/breaks.glsl"

layout(local_size_x = BEAM_SIDE, local_size_y = BEAM_SIDE) in;

#ifdef CUBES
#include "implicit/cells.glsl"
#include "implicit/cubes.glsl"

RayRecord trace(Ray ray, Line line, float from, float limit, Search search) {
    CellLine cells = cell_line(ray, line);
    // The bounds must follow the line that is walked.
    line.origin = lattice_point(cells.anchor) + cells.origin * lattice.cell.xyz;
    CellHit hit;
    uint outcome = search_cubes(line, cells, from, limit, search, hit);
    return outcome == FOUND ? record_cube(max(hit.at, 0.0), hit.cell, hit.face) : record_search(outcome, search);
}
#else
#include "implicit/smooth.glsl"

// How closely a root is pinned down along its ray, in pixels.
const float TOLERANCE = 1.0 / 64.0;

RayRecord trace(Ray ray, Line line, float from, float limit, Search search) {
    // From inside a solid its boundary shows, as the surface of an equation does, and beyond that the far wall.
    bool starts_inside = limit >= 0.0 && is_inside(line_point(line, from));
    if (starts_inside && from == 0.0 && line.entry_wall != vec3(0.0))
        return record_wall(0.0, line.entry_wall);
    vec2 pixel = vec2(pixel_length(line, 0.0), view.pixel_size * view.perspective);
    uint outcome = search_surface(line, limit, TOLERANCE * pixel, IS_SOLID && !starts_inside, search);
    return outcome == MISSED && starts_inside ? record_wall(line.end, line.exit_wall) : record_search(outcome, search);
}
#endif

// Where on the line this layer starts: past the root that the last layer found, however that was rounded.
float layer_start(ivec2 pixel, Line line) {
#ifdef SEE_THROUGH
    float peeled = (min(peeled_depth(pixel), 1e9) - line.depth) / line.depth_per_unit;
    return max(peeled + pixel_length(line, clamp(peeled, 0.0, line.end)) / 32.0, 0.0);
#else
    return 0.0;
#endif
}

void main() {
    ivec2 pixel = band_pixel();
    float beam = beams[beam_of(pixel)];
    bool has_ray = is_in_band(pixel);
    if (beam == F_MOST) {
        if (has_ray)
            merge_depth(pixel, NO_DEPTH);
        return;
    }

    Ray ray = ray_through(sample_place(pixel));
    Line line = line_of_sight(ray, vec3(0.0));
    float from = has_ray ? layer_start(pixel, line) : 0.0;
    float start = max((beam - line.depth) / line.depth_per_unit, from);
    Search search = Search(start, 4.0 * BEAM_SIDE * pixel_length(line, start), 0.0);
    if (has_ray && opaque(pass.write_mode) == RAYS_RESUME) {
        RayRecord kept = records[record_slot(pixel)];
        has_ray = kept.outcome == SUSPENDED;
        search = recorded_search(kept);
    }
    // Threads without a ray stay, to help the others.
    float limit = has_ray ? min((earlier_depth(pixel) - line.depth) / line.depth_per_unit, line.end) : -1.0;
    RayRecord record = trace(ray, line, from, limit >= from ? limit : -1.0, search);
    check_trips();
    if (!has_ray)
        return;

    if (record.outcome == SUSPENDED)
        control.unfinished = 1;
    else if (!merge_depth(pixel, record.outcome == MISSED ? NO_DEPTH : line_depth(line, record.at)))
        record.outcome = MISSED;
    records[record_slot(pixel)] = record;
}
