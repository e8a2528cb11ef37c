// Takes all the rays of a square of pixels most of their way together, as one thick ray. Each then needs only a few
// steps of its own.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "ray.glsl"
#include "implicit/sight.glsl"
#include "implicit/stretch.glsl"

layout(local_size_x = BEAM_GROUP_WIDTH, local_size_y = BEAM_GROUP_HEIGHT) in;

// The depth before which no ray within half a beam's side of this one meets anything.
float follow_beam(Ray ray) {
    vec3 spread = (0.501 * BEAM_SIDE) * (abs(view.right.xyz) + abs(view.down.xyz));
    vec3 lower = from_eye(lattice.lower.xyz), upper = from_eye(lattice.upper.xyz);
    float deepest = max(dot(max(lower * view.to_depth.xyz, upper * view.to_depth.xyz), vec3(1.0)), 0.0);
    // Each ray rounds its own way to the box.
    vec3 margin = lattice_rounding() + 1e-6 * (abs(ray.start) + deepest * abs(ray.direction));
#ifdef CUBES
    margin += lattice.cell.xyz;
#endif
    vec3 widest = margin + spread * divisor(deepest);
    Line line = line_of_sight(ray, widest);

    Search search = Search(0.0, 0.25, 0.0);
#ifndef PRUNED // else a beam is too thick for the tiles, which do its work
    for (uint k = 0; k < min(BEAM_STEPS, MOST_STEPS) && search.near < line.end; k++) {
        float far = min(search.near + search.width, line.end);
        vec3 thickness = margin + spread * divisor(line_depth(line, far));
        float shortest = largest(thickness * lattice.per_size.xyz);
        Stretch stretch = examine(line, search.near, far, thickness, IS_SOLID);
        bool is_last = !stretch.is_clear && search.width <= 2.0 * shortest;
        search_advance(search, stretch, far);
        if (is_last)
            break;
        search.width = max(search.width, 2.0 * shortest);
    }
#endif
    return search.near < line.end ? line_depth(line, search.near) * 0.999999 : F_MOST;
}

void main() {
    if (gl_GlobalInvocationID == uvec3(0))
        control.grants = 0;
    ivec2 pixel = BEAM_SIDE * (ivec2(gl_GlobalInvocationID.xy) + ivec2(0, pass.first_row / BEAM_SIDE));
    if (pixel.x < view.width && pixel.y < pass.first_row + pass.rows)
        beams[beam_of(pixel)] =
            follow_beam(ray_through(vec2(pixel + BEAM_SIDE / 2) - vec2(view.half_width, view.half_height)));
}
