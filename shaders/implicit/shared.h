// What the shaders of implicit surfaces share with C.
#ifndef IMPLICIT_SHARED_H
#define IMPLICIT_SHARED_H

// The box and its cells. This is what the formula's uniforms start with.
SHARED_STRUCT(Lattice) {
    float4 axes[3]; // for grid_coordinate
    float4 lower, upper;
    float4 size; // w is how often one thread may evaluate the formula in one dispatch
    float4 per_size;
    float4 cell; // its sides; w is the resolution
};

#define LATTICE_FLOATS 32

    // ---- Rays ----

#define BEAM_SIDE 8 // in pixels
#define BEAM_GROUP_WIDTH 8
#define BEAM_GROUP_HEIGHT 4
#define BEAM_STEPS 40 // that a beam takes at most
#define WALK_CELLS 4  // a stretch this short is walked cell by cell
#define ARC_STEPS 13
#define GRADIENT_TRIES 3

// A ray may evaluate the formula this often for nothing, and as often again for each grant that it gets.
#define STEPS_PER_GRANT 32

// DrawPass.write_mode
#define RAYS_AT_ONCE 0 // a ray that runs out of steps is lost, and the picture is started again
#define RAYS_BEGIN 1   // it is kept,
#define RAYS_RESUME 2  // and taken up by this

// A ray that is kept takes this many floats.
#define SEARCH_FLOATS 3

SHARED_STRUCT(RayControl) {
    uint unfinished; // the host reads and clears this
    uint grants;     // asked for in this dispatch
};

    // ---- Instances ----

#define BLOCK_SIDE 4 // in cells
#define BLOCKS_PER_GROUP 64
#define MOST_INSTANCED_CELLS 256 // each way, so that a cell is three bytes

// As vkCmdDrawIndexedIndirect reads it.
SHARED_STRUCT(SlabDraw) {
    uint index_count, instance_count, first_index, vertex_offset, first_instance;
};

// A run of blocks. Their cells are listed from the place that the first would have if all were there.
SHARED_STRUCT(SlabPass) {
    uint slab;
    uint first_block, blocks;
    uint blocks_across;
    uint first_index, index_count; // of one cube
};

    // ---- Validation ----

#define PROBE_GROUP_SIZE 64

SHARED_STRUCT(LatticeProbe) {
    uint corner[3];
    float value; // comes back; a hole is HOLE_BITS
};

// A line from wall to wall.
SHARED_STRUCT(RayProbe) {
    float4 origin;    // w is where the line ends
    float4 direction; // w is the tolerance
    float4 search;    // where it has got to; w is MISSED, FOUND or SUSPENDED
};

#define MISSED 0
#define FOUND 1
#define SUSPENDED 2

#endif
