// Follows each pixel's ray from where its beam stopped to the surface or its first cube, and lights what it finds.
// With SHADOW_MAP it only keeps the depth.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "ray.glsl"
#include "implicit/sight.glsl"
#include "implicit/breaks.glsl"

#ifdef SHADOW_MAP
layout(binding = 4) buffer ShadowMap { uint shadow_map[]; };
#else
#include "color.glsl"
#include "light.glsl"
#include "merge.glsl"
#endif

#ifdef CUBES
#include "implicit/cells.glsl"
#include "implicit/cubes.glsl"
#include "implicit/trace_cubes.glsl"
#else
#include "implicit/smooth.glsl"
#ifndef SHADOW_MAP
#include "implicit/normal.glsl"
#endif
#include "implicit/trace_smooth.glsl"
#endif

layout(local_size_x = BEAM_SIDE, local_size_y = BEAM_SIDE) in;

// A ray that has finished keeps a negative width.
layout(binding = 5) buffer KeptSearches { Search kept[]; };

#ifdef SHADOW_MAP
float depth_to_beat(ivec2 pixel) {
    return uintBitsToFloat(shadow_map[uint(pixel.x) + uint(pixel.y) * view.width]);
}

void finish(ivec2 pixel, Ray ray, Line line, Search search, Hit hit) {
    if (hit.depth < depth_to_beat(pixel))
        shadow_map[uint(pixel.x) + uint(pixel.y) * view.width] = floatBitsToUint(hit.depth);
}
#else
float depth_to_beat(ivec2 pixel) {
    return earlier_depth(pixel);
}

void finish(ivec2 pixel, Ray ray, Line line, Search search, Hit hit) {
    if (merge_depth(pixel, hit.depth))
        imageStore(picture, pixel, lit_hit(pixel, ray, line, search, hit));
    else if (merge_has(MERGE_BACKGROUND))
        imageStore(picture, pixel, lights.background);
}
#endif

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, pass.first_row / BEAM_SIDE * BEAM_SIDE);
    if (pixel.x >= view.width || uint(pixel.y) - pass.first_row >= pass.rows)
        return;
    uint slot = uint(pixel.x) + (uint(pixel.y) - pass.first_row) * view.width;
    uint mode = opaque(pass.write_mode);
    if (mode == RAYS_RESUME && kept[slot].width < 0.0)
        return;

    Ray ray;
    Line line;
    Search search;
    Hit hit;
    uint outcome = MISSED;
    float beam = beams[beam_of(pixel)], nearest = depth_to_beat(pixel);
    if (beam < nearest) {
        ray = ray_through(sample_place(pixel));
        line = line_of_sight(ray, vec3(0.0));
        float start = max((beam - line.depth) / line.depth_per_unit, 0.0);
        search = Search(start, 4.0 * BEAM_SIDE * pixel_length(line, start), 0.0);
        if (mode == RAYS_RESUME)
            search = kept[slot];
        outcome = trace(ray, line, min((nearest - line.depth) / line.depth_per_unit, line.end), search, hit);
    }

    if (mode != RAYS_AT_ONCE)
        kept[slot] = outcome == SUSPENDED ? search : Search(0.0, -1.0, 0.0);
    hit.depth = outcome == FOUND ? hit.depth : uintBitsToFloat(NOTHING_BITS);
    if (outcome == SUSPENDED)
        control.unfinished = 1;
    else
        finish(pixel, ray, line, search, hit);
}
