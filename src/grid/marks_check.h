// Comparing a device's marks with the reference.
#pragma once

#include "grid/marks.h"

// Whether a sample of the device's floats is so near to the reference that a picture would not show it.
wg_status marks_spot_check(grid *grid, const marks *marks, const field_of_view *field, double time,
                           bool *floats_suffice, wg_error *error);

// Checks both ends of every arrow. The worst index is the arrow's, and then 0 for its tail or 1 for its tip.
wg_status arrows_validate(grid *grid, const marks *marks, const wg_validate_desc *desc, wg_validation *result,
                          wg_error *error);
