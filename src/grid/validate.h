// Comparing the GPU's points with the reference.
#pragma once

#include "grid/grid.h"

// The description's tolerance must be set.
wg_status grid_validate(grid *grid, const surface *surface, const wg_validate_desc *desc,
                        wg_validation *result, wg_error *error);

// Compares a few points, and leaves a note if floats cannot hold this formula. It does nothing for a surface
// and parameters that it has just seen.
wg_status grid_spot_check(grid *grid, const surface *surface, double time, wg_error *error);
