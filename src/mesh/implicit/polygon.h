// Filling one loop of contours with triangles.
#pragma once

#include "mesh/implicit/brick.h"

// A cell has 12 edges, and each crossing leads to the next by way of at most one more vertex.
enum { MAX_LOOP = 26 };

typedef struct loop_corner {
    uint32_t vertex;
    unsigned faces; // a bit for each face of the cell that it belongs to
    bool is_crease;
} loop_corner;

// It runs anticlockwise, seen from outside.
typedef struct loop {
    cell_index cell;
    bool is_cap; // it lies in a wall
    size_t count;
    loop_corner corners[MAX_LOOP];
} loop;

// It may add a vertex and MAX_LOOP triangles, for which there must be room.
void loop_fill(brick_builder *b, const loop *loop);
