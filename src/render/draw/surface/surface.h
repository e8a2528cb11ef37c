// A grid of points, drawn as cubes or as a sheet, by the rasteriser or by compute shaders.
#pragma once

#include "render/draw/drawable.h"
#include "sim/slot.h"

extern const drawable_type surface_drawable_type;

// NULL unless the drawable holds a running simulation.
const kernel_slot *drawable_simulation(drawable *self);
