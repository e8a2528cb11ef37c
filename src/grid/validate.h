// Comparing the GPU's points with the reference.
#pragma once

#include "grid/grid.h"

// The description's tolerance must be set.
wg_status grid_validate(grid *grid, const surface *surface, const wg_validate_desc *desc,
                        wg_validation *result, wg_error *error);

// Adds one tile's findings to `result`, whose tolerance must be set.
wg_status grid_check_tile(grid *grid, const surface *surface, const wg_validate_desc *desc,
                          const grid_tile *tile, wg_validation *result, wg_error *error);
