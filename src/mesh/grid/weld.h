// Finding where a grid's outline meets itself: seams, as on a torus, and poles, as on a sphere.
#pragma once

#include "mesh/grid/outline.h"
#include "mesh/grid/stitch.h"

// Start from {0}.
typedef struct grid_welds {
    bool *collapsed; // for each row, then each column: it is all one point, as at the tip of a cone
    stitch_list stitches;
    bool closed;  // no border is left
    bool twisted; // a seam joins the front to the back, as on a Möbius strip
} grid_welds;

// Joins the outline's anchors, adds some, and leaves each with its root for a parent. Free it even if this
// fails.
wg_status welds_make(grid_welds *welds, grid_outline *outline, const point_grid *grid, wg_error *error);
void welds_free(grid_welds *welds);
