// The lattice in blocks of 4x4x4 cells, numbered with x changing fastest. A thread has one block of a slab.

layout(local_size_x = BLOCKS_PER_GROUP) in;

layout(push_constant) uniform Constants { SlabPass pass; };

layout(binding = 2) buffer Marks { uvec2 marks[]; };    // for each block, a bit for each cell on the surface
layout(binding = 3) buffer Counts { uint counts[]; };   // of those bits, for each group

ivec3 first_cell(uint block) {
    uint across = pass.blocks_across;
    return BLOCK_SIDE * ivec3(block % across, block / across % across, block / across / across);
}

ivec3 cell_in_block(uint bit) {
    return ivec3(bit, bit >> 2, bit >> 4) & 3;
}

uint marked_cells(uvec2 bits) {
    return uint(bitCount(bits.x) + bitCount(bits.y));
}
