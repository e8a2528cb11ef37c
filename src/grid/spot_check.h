// A quick look at a formula as it loads, so that a surface is never wrong or missing in silence.
#pragma once

#include "grid/grid.h"

typedef struct spot_check {
    double time;
    wg_evaluation evaluation;
    field_of_view field;
    bool is_for_picture; // other callers count the holes themselves, and take any resolution in doubles
    const wg_notes *notes;
} spot_check;

typedef enum precision { FLOATS_SUFFICE, NEEDS_DOUBLES, NEEDS_HOST_DOUBLES, QUICKER_ON_HOST } precision;

// What the last check found, and what has been said. Start from {0}.
typedef struct spot_history {
    precision precision;
    uint64_t checked_id;
    uint64_t floats_remark_id, doubles_remark_id, holes_remark_id;
} spot_history;

// Compares a sample of the device's floats with the reference, and leaves a note if the difference would
// show. It does nothing for a surface and parameters that it has just seen, and makes each remark once for a
// formula.
wg_status grid_spot_check(grid *grid, const surface *surface, const spot_check *check, spot_history *history,
                          wg_error *error);

// For all the functions that the surface uses.
bool device_has_doubles(const gpu *gpu, const surface *surface);

// Settles WG_EVALUATE_AUTO by the last check, and sets the surface's `in_doubles` to match.
wg_evaluation choose_evaluation(const gpu *gpu, const spot_history *history, wg_evaluation asked,
                                surface *surface);
