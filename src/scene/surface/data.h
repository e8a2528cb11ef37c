// Data as a surface, whose grid takes the file's points as they are.
#pragma once

#include "scene/surface/surface.h"

// `walls` spread a matrix that has no coordinates, unless the object has ranges of its own.
wg_status surface_of_data(surface *surface, const dataset *data, const object *object,
                          const optional_range walls[3], const wg_notes *notes, wg_error *error);

// NaN at a hole, and outside the grid.
vec3 surface_data_point(const surface *surface, uint32_t column, uint32_t row);

// The point whose u and v are nearest to these.
vec3 surface_data_near(const surface *surface, double u, double v);
