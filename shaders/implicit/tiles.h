// What the shaders of a pruned formula share with C. The box is cut into coarse tiles, and each of those into
// fine ones. A tile has its own list of the tape's instructions: those that matter within it.
#ifndef IMPLICIT_TILES_H
#define IMPLICIT_TILES_H

// A thread goes through a list in order, so a level with fewer tiles would only leave the GPU idle for
// longer.
#define COARSE_TILES 4096u // 16x16x16
#define TILE_CHILDREN 64u  // 4x4x4
#define FINE_TILES (COARSE_TILES * TILE_CHILDREN)
#define TILE_GROUP_SIZE 64u

// A tile's list holds for at least this share of the box beyond its sides, as far as break_distance looks.
#define TILE_MARGINS_ACROSS 512.0

// The room for lists, in entries. That of the whole tape comes first.
#define COARSE_ENTRIES (1u << 21)
#define FINE_ENTRIES (1u << 22)

SHARED_STRUCT(TilesHead) {
    float4 margin; // by which a tile's list holds beyond its sides
    uint tape_length;
    uint step_length;       // so many instructions count as one step of a ray
    uint entries_wanted[2]; // by the coarse tiles and by the fine ones
    uint was_cut_short;     // by lavapipe; the host reads this
    uint unused[3];
};

SHARED_STRUCT(TilePass) {
    uint level; // 0 for the coarse tiles, and 1 for the fine ones
    uint first_tile;
};

#endif
