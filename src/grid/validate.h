// Comparing the GPU's points with the reference.
#pragma once

#include "grid/grid.h"

// The description's tolerance must be set.
wg_status grid_validate(grid *grid, const surface *surface, const field_of_view *field,
                        const wg_validate_desc *desc, wg_validation *result, wg_error *error);

// One point from both sides. The allowance is asked for only where they differ.
typedef struct point_check {
    uint32_t index[2];
    const float *stored;
    const double *exact;
    formula_allowance (*allowance)(const void *user);
    const void *user;
} point_check;

// Counts it in the result, but for the total.
void validation_compare(wg_validation *result, const point_check *check);

// Sets `passed` and `inconclusive` from the counts, and from what any other check has found.
void validation_conclude(wg_validation *result, bool has_other_fault, bool has_other_doubt);
