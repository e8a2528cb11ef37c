// The numbers that a surface's GLSL reads. shaders/shared.h names their places.
#pragma once

#include "scene/surface/reference.h"
#include "shaders/shared.h"

// Where each group starts, counted in floats. The surface's own floats come first. A group that the surface
// does not need is empty.
typedef struct uniform_layout {
    size_t placement;
    size_t doubles; // a header, and then the surface's uniforms again
    size_t color;   // a colour formula's, in floats or in doubles
} uniform_layout;

uniform_layout surface_uniform_layout(const surface *surface);

// The floats that they all take, rounded up to whole vectors. `color` may be NULL.
size_t surface_uniform_floats(const surface *surface, const formula *color);

// Fills them all. `color` is set to the moment's time, or NULL. `uniforms` must be aligned for doubles.
void surface_uniforms(const surface_moment *moment, const formula_evaluator *color, void *uniforms);

// What grid_coordinate needs of an axis: its index nearest zero, the coordinate there, and its step.
uint32_t axis_origin(double first, double step, uint32_t last);
float4 axis_uniforms(uint32_t origin, double coordinate, double step, uint32_t resolution);
