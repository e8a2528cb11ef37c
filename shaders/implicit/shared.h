// What the shaders of implicit surfaces share with C.
#ifndef IMPLICIT_SHARED_H
#define IMPLICIT_SHARED_H

// The box and its cells. This is what the formula's uniforms start with.
SHARED_STRUCT(Lattice) {
    float4 axes[3]; // for grid_coordinate
    float4 lower, upper;
    float4 size; // w is the most steps that a ray may take in one dispatch
    float4 per_size;
    float4 cell; // its sides; w is the resolution
};

#define LATTICE_FLOATS 32

    // ---- Rays ----

#define BEAM_SIDE 8 // in pixels
#define BEAM_GROUP_WIDTH 8
#define BEAM_GROUP_HEIGHT 4
#define BEAM_STEPS 40  // that a beam takes at most
#define WALK_CELLS 6   // a stretch this short is walked cell by cell,
#define WALK_STEPS 16u // which counts as this many steps
#define ARC_STEPS 13u
#define GRADIENT_TRIES 3u

// A ray may take this many steps for nothing, and as many again for each grant that it gets.
#define STEPS_PER_GRANT 32

// DrawPass.write_mode
#define RAYS_BEGIN 0
#define RAYS_RESUME 1 // only those that were suspended

// What has become of a search.
#define MISSED 0u
#define FOUND 1u
#define FOUND_WALL 2u // where it cuts a solid
#define SUSPENDED 3u  // for lack of steps

// record.glsl says what the details are.
SHARED_STRUCT(RayRecord) {
    uint outcome;
    float at;
    uint details[2];
};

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

#endif
