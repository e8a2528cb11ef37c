// Telling, where there are samples but no formula, where a surface runs off to infinity and comes back from
// the other side, as 1/x and tan x do. A triangle across such a place would be a wall that is no part of the
// surface.
#pragma once

#include "mesh/grid/grid.h"

enum { ASYMPTOTE_SAMPLES = 6 };

// Whether that happens between the middle two of six points in a line. Points beyond the grid are NULL.
// If `doubtful`, one of the two must also lie well outside the grid's box.
bool crosses_asymptote(const point_grid *grid, bool doubtful, const vec3 *const points[ASYMPTOTE_SAMPLES]);
