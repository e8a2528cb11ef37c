// Follows a pixel's ray to an implicit surface or its first cube, and lights it. Unlike implicit/rays.comp it
// has no beams to start from, and gives up where that would go on in another dispatch.
#include "draw.glsl"
#include "ray.glsl"
#include "color.glsl"
#include "light.glsl"
#include "layers.glsl"

uint steps_spent = 0u;

bool may_take_step() {
    return steps_spent++ < MOST_STEPS;
}

#include "implicit/entry.glsl"
#include "implicit/stretch.glsl"
#include "implicit/breaks.glsl"

out vec4 color;

#ifdef CUBES
#include "implicit/cells.glsl"
#include "implicit/walk.glsl"

// Moves the search to the first hit, and sets the colour.
bool trace(Ray ray, Line line, inout Search search) {
    CellLine cells = cell_line(ray, line);
    line.origin = lattice_point(cells.anchor) + cells.origin * lattice.cell.xyz;
    float stretch = float(WALK_CELLS) / lattice.cell.w;
    float first_entry = line.entry_wall != vec3(0.0) && search.near == 0.0 ? -F_MOST : search.near;
    uint outcome = MISSED;
    CellHit hit;
    while (outcome == MISSED && approach_cells(line, line.end, stretch, search, outcome)) {
        outcome = walk_cells(cells, search.near, search.near + 1.001 * stretch, first_entry, hit) ? FOUND : MISSED;
        search = Search(search.near + stretch, stretch, 0.0);
    }
    if (outcome != FOUND)
        return false;
    search.near = max(hit.at, 0.0);
    uint payload = packed_color(vec2(hit.cell.xy) + 0.5, cell_centre(hit.cell)) | hit.face << 24;
    color = lit_cube(ivec2(gl_FragCoord.xy), along_ray(ray, line_depth(line, search.near)), payload);
    return true;
}
#else
#include "implicit/smooth.glsl"
#include "implicit/normal.glsl"

// How closely a root is pinned down along its ray, in pixels.
const float TOLERANCE = 1.0 / 16.0;

bool trace(Ray ray, Line line, inout Search search) {
    bool starts_inside = is_inside(line_point(line, search.near));
    vec3 normal = starts_inside && search.near == 0.0 ? line.entry_wall : vec3(0.0);
    if (normal == vec3(0.0)) {
        vec2 pixel = vec2(pixel_length(line, 0.0), view.pixel_size * view.perspective);
        if (search_surface(line, line.end, TOLERANCE * pixel, IS_SOLID && !starts_inside, search) == FOUND) {
            normal = surface_normal(line, search) * lattice.per_size.xyz;
        } else if (starts_inside) {
            normal = line.exit_wall;
            search.near = line.end;
        } else {
            return false;
        }
    }
    normal *= dot(normal, line.direction) > 0.0 ? -1.0 : 1.0;
    vec3 point = line_point(line, search.near);
    vec2 index = max((point.xy - lattice.lower.xy) / lattice.cell.xy, 0.0);
    vec3 offset = along_ray(ray, line_depth(line, search.near));
    normal = unit(normal / view.to_radii.xyz);
    vec3 paint = point_color(index, point);
#ifdef LINES
    mat2x3 steps = pixel_steps(offset, normal);
    paint = sheet_with_lines(paint, index, point, mat2(steps[0].xy / lattice.cell.xy, steps[1].xy / lattice.cell.xy), steps);
#endif
    color = lit_sheet(ivec2(gl_FragCoord.xy), offset, normal, paint);
    return true;
}
#endif

// Where on the line to start, so as not to find the layer before again.
float past_peeled(Line line) {
    float t = (min(peeled_depth(ivec2(gl_FragCoord.xy)), 1e9) - line.depth) / line.depth_per_unit;
    return max(t + pixel_length(line, clamp(t, 0.0, line.end)) / 4.0, 0.0);
}

void main() {
    Ray ray = ray_through(sample_place(ivec2(gl_FragCoord.xy)));
    Line line = line_of_sight(ray, vec3(0.0));
    Search search = Search(past_peeled(line), 0.125, 0.0);
    if (search.near >= line.end || !trace(ray, line, search))
        discard;
    gl_FragDepth = stored_depth(line_depth(line, search.near));
}
