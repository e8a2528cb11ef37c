// The sides that a plot's objects take where they were given no range: a plane, a cylinder or a function runs
// on without end, so something else must say how much of it is drawn.
#pragma once

#include "scene/model.h"

// Sets a shape's extent for the ranges and the walls that it has now.
typedef struct extent_finder {
    wg_status (*find)(const void *user, model *model, shape *shape, wg_error *error);
    const void *user;
} extent_finder;

// Changes the shapes' ranges and walls. Call it once for each build.
wg_status model_fit_open_sides(model *model, const extent_finder *finder, wg_error *error);

// Whether the shape is a sheet that is the same all along an axis, as a cylinder is.
bool shape_is_extruded(const shape *shape, size_t axis);
