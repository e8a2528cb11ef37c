// Appends the marked cells to the list, and writes the draw that shows them. Each thread counts what comes before
// its own, so the order, and with it the picture, is the same on every run.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.h"
#include "implicit/shared.h"
#include "implicit/blocks.glsl"

layout(binding = 0) writeonly buffer Draws { SlabDraw draws[]; };
layout(binding = 1) writeonly buffer Cells { uint cells[]; };

shared uint in_earlier_groups[BLOCKS_PER_GROUP], in_block[BLOCKS_PER_GROUP];

void main() {
    uint index = gl_GlobalInvocationID.x, own = gl_LocalInvocationID.x;
    uvec2 bits = index < pass.blocks ? marks[index] : uvec2(0);
    uint earlier = 0;
    for (uint group = own; group < gl_WorkGroupID.x; group += BLOCKS_PER_GROUP)
        earlier += counts[group];
    in_earlier_groups[own] = earlier;
    in_block[own] = marked_cells(bits);
    barrier();

    bool is_last = index + 1 == pass.blocks;
    if (bits == uvec2(0) && !is_last)
        return;
    uint place = 0;
    for (uint k = 0; k < BLOCKS_PER_GROUP; k++)
        place += in_earlier_groups[k] + (k < own ? in_block[k] : 0);
    if (is_last)
        draws[pass.slab] = SlabDraw(pass.index_count, place + marked_cells(bits), pass.first_index, 0, 0);

    place += pass.first_block * (BLOCK_SIDE * BLOCK_SIDE * BLOCK_SIDE);
    ivec3 first = first_cell(pass.first_block + index);
    for (uint word = 0; word < 2; word++) {
        for (uint left = bits[word]; left != 0; left &= left - 1) {
            uvec3 cell = uvec3(first + cell_in_block(32 * word + uint(findLSB(left))));
            cells[place++] = cell.x | cell.y << 8 | cell.z << 16;
        }
    }
}
