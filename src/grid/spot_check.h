// A quick look at a formula as it loads, so that a surface is never wrong or missing in silence.
#pragma once

#include "grid/grid.h"

typedef struct spot_check {
    double time;
    wg_evaluation evaluation;
    bool count_holes; // for a caller that does not see the points itself
    const wg_notes *notes;
} spot_check;

// What earlier checks have seen and said. Start from {0}.
typedef struct spot_history {
    uint64_t checked_id;
    uint64_t floats_remark_id, holes_remark_id;
} spot_history;

// Compares a sample of points with the reference, and leaves a note if floats cannot hold the formula. It
// does nothing for a surface and parameters that it has just seen, and makes each remark once for a formula.
wg_status grid_spot_check(grid *grid, const surface *surface, const spot_check *check, spot_history *history,
                          wg_error *error);
