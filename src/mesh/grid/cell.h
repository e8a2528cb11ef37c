// The triangles of a cell that is cut or stitched.
#pragma once

#include "media/mesh_source.h"
#include "mesh/grid/cuts.h"
#include "mesh/grid/stitch.h"

enum { MAX_CELL_VERTICES = 4 * (3 + MAX_STITCHES) };

// From one corner to the next, anticlockwise.
typedef struct cell_side {
    uint32_t corner;
    bool is_hole; // the corner
    bool is_cut;
    uint32_t rims[2]; // of a cut, in the order of the side; or NO_ANCHOR
    size_t stitch_count;
    uint32_t stitches[MAX_STITCHES];
} cell_side;

// Corners, rims and stitches are indices into `vertices`, which starts with the anchors.
typedef struct grid_cell {
    const piece_vertex *vertices;
    uint32_t anchor_count;
    vec3 size; // of the grid's box
    cell_side sides[4];
    bool is_bridged; // opposite corners are holes, and the surface runs between them
} grid_cell;

// Returns their count. They run anticlockwise in (i, j), and some may have no area.
size_t cell_triangulate(const grid_cell *cell, piece_triangle triangles[MAX_CELL_VERTICES]);
