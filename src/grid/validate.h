// Comparing the GPU's points with the reference.
#pragma once

#include "grid/grid.h"

// The description's tolerance must be set.
wg_status grid_validate(grid *grid, const surface *surface, const field_of_view *field,
                        const wg_validate_desc *desc, wg_validation *result, wg_error *error);

// Sets `passed` and `inconclusive` from the counts, and from what any other check has found.
void validation_conclude(wg_validation *result, bool has_other_fault, bool has_other_doubt);
