// Turning a grid into numbered vertices and triangles, a strip of cells at a time.
#pragma once

#include "mesh/grid/grid.h"
#include "mesh/mesh.h"

// Reads the grid twice, to weld it and to count what it makes, and again for each walk. The mesh keeps a
// pointer to `grid`. Destroy it even if this fails.
wg_status mesh_from_grid(mesh *made, const point_grid *grid, const mesh_allowance *allowance,
                         wg_error *error);
