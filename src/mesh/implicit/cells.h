// Cubical marching squares: the contours on a cell's six faces join into loops, and each loop is filled.
#pragma once

#include "mesh/implicit/brick.h"

// Meshes the cells of the present run, whose edges must have their vertices.
void cells_add_triangles(brick_builder *b);
