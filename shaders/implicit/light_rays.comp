// Colours and lights what rays.comp found. The two are apart so that they compile side by side.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "ray.glsl"
#include "color.glsl"
#include "light.glsl"
#include "merge.glsl"
#include "implicit/sight.glsl"

layout(local_size_x = BEAM_SIDE, local_size_y = BEAM_SIDE) in;

#ifdef CUBES
vec4 lit_record(ivec2 pixel, vec3 offset, Line line, RayRecord record) {
    ivec3 cell = recorded_cell(record);
    return lit_cube(pixel, offset, packed_color(vec2(cell.xy) + 0.5, cell_centre(cell)) | recorded_face(record) << 24);
}
#else
#include "implicit/normal.glsl"

vec4 lit_record(ivec2 pixel, vec3 offset, Line line, RayRecord record) {
    vec3 normal = recorded_wall(record);
    if (record.outcome != FOUND_WALL)
        normal = surface_normal(line, recorded_search(record)) * lattice.per_size.xyz;
    normal *= dot(normal, line.direction) > 0.0 ? -1.0 : 1.0;
    vec3 point = line_point(line, record.at);
    vec2 index = max((point.xy - lattice.lower.xy) / lattice.cell.xy, 0.0);
    normal = unit(normal / view.to_radii.xyz);
    vec3 color = point_color(index, point);
#ifdef LINES
    mat2x3 steps = pixel_steps(offset, normal);
    color = sheet_with_lines(color, index, point, mat2(steps[0].xy / lattice.cell.xy, steps[1].xy / lattice.cell.xy), steps);
#endif
    return lit_sheet(pixel, offset, normal, color);
}
#endif

void main() {
    ivec2 pixel = band_pixel();
    if (!is_in_band(pixel))
        return;
    RayRecord record = RayRecord(MISSED, 0.0, uint[](0, 0));
    if (beams[beam_of(pixel)] != F_MOST)
        record = records[record_slot(pixel)];
    if (record.outcome == FOUND || record.outcome == FOUND_WALL) {
        Ray ray = ray_through(sample_place(pixel));
        Line line = line_of_sight(ray, vec3(0.0));
        imageStore(picture, pixel, lit_record(pixel, along_ray(ray, line_depth(line, record.at)), line, record));
        check_trips();
    } else if (merge_has(MERGE_BACKGROUND)) {
        imageStore(picture, pixel, lights.background);
    }
}
