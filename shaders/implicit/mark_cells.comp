// Marks and counts the cells that lie on the surface. Bounds rule out most blocks at once.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.h"
#include "generated.glsl"
#include "implicit/blocks.glsl"
#include "implicit/breaks.glsl"
#include "implicit/cells.glsl"

const uint CORNERS_ACROSS = BLOCK_SIDE + 1;

// The signs of a layer of corners, at bits x + 5 y.
uvec2 layer_signs(ivec3 first) {
    uvec2 signs = uvec2(0);
    for (uint k = 0; k < rolled(CORNERS_ACROSS * CORNERS_ACROSS); k++)
        signs |= signs_at(lattice_point(first + ivec3(k % CORNERS_ACROSS, k / CORNERS_ACROSS, 0))) << k;
    return signs;
}

// Those of one cell's four corners in a layer.
uvec2 square_signs(uvec2 layer, ivec2 cell) {
    uvec2 rows = layer >> (cell.x + CORNERS_ACROSS * cell.y);
    return rows & 3 | (rows >> CORNERS_ACROSS & 3) << 2;
}

uvec2 mark_block(ivec3 first) {
    vec3 lower = lattice_point(first), upper = lattice_point(first + BLOCK_SIDE);
    vec3 middle = 0.5 * lower + 0.5 * upper, reach = 0.5 * upper - 0.5 * lower, rest = lattice_rounding();
#ifdef PRUNED
    bounded_tile = tile_at(middle);
#endif
    Form f;
    uint flags;
    bool exists = implicit_bounds(vec4(middle.x, reach.x, 0.0, rest.x), vec4(middle.y, 0.0, reach.y, rest.y),
                                  vec4(middle.z, 0.0, 0.0, reach.z + rest.z), f, flags);
    vec2 values = form_span(f);
    uvec2 bits = uvec2(0), below = uvec2(0);
    for (int z = 0; z <= BLOCK_SIDE && exists && values.x < 0.0 && values.y >= 0.0; z++) {
        uvec2 above = layer_signs(first + ivec3(0, 0, z));
        for (uint bit = 16 * z - 16; z > 0 && bit < 16 * z; bit++) {
            ivec3 place = cell_in_block(bit);
            uvec2 signs = square_signs(below, place.xy) | square_signs(above, place.xy) << 4;
            bool is_in_lattice = all(lessThan(first + place, ivec3(lattice_resolution())));
            if (is_in_lattice && is_surface_cell(first + place, signs, flags))
                bits |= uvec2(bit < 32, bit >= 32) << (bit & 31);
        }
        below = above;
    }
    return bits;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= pass.blocks)
        return;
    uvec2 bits = mark_block(first_cell(pass.first_block + index));
    check_trips();
    marks[index] = bits;
    if (bits != uvec2(0))
        atomicAdd(counts[gl_WorkGroupID.x], marked_cells(bits));
}
