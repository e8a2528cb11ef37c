// A first look over the whole grid: its border, where the surface ends inside it, and which way it should
// face.
#pragma once

#include "mesh/grid/cuts.h"

// Start from {0}.
typedef struct grid_outline {
    anchor_list anchors; // the border, then the rims of the cuts
    cut_list cuts;
    // For each row, then each column: how far it strays from its first point on each axis. NaN with a hole.
    vec3 *spreads;
    uint64_t holes;
    bool inside_out; // triangles that run anticlockwise in (i, j) would face inward, or down
} grid_outline;

// Free it even if this fails.
wg_status outline_trace(grid_outline *outline, grid_rows *rows, const wg_progress *progress, wg_error *error);
void outline_free(grid_outline *outline);
