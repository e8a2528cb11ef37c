// The surface's contour on one face of a cell. Both cells that share the face get the same one, which is what
// makes the mesh closed.
#pragma once

#include "mesh/implicit/brick.h"

// Its corners and sides run anticlockwise from `corner`, seen from the side that the axis points to.
typedef struct face {
    cell_index corner;
    int axis;
    uint32_t crossings[4]; // the vertex on each side, or NO_VERTEX
} face;

cell_index face_corner(const face *face, int k);

// It may add up to four vertices and a contour, for which there must be room.
face_contour face_find_contour(brick_builder *b, const face *face);
