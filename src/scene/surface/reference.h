// A surface in doubles: the reference that the GPU is checked against.
#pragma once

#include "scene/surface/surface.h"

// u or v at a grid index.
double surface_coordinate(const surface *surface, size_t axis, uint32_t index);
// The other way round. The index need not be whole.
double surface_index_of(const surface *surface, size_t axis, double coordinate);
double surface_step(const surface *surface, size_t axis);

// How many steps cross a range, and how many of them lie before an index.
double surface_step_count(const surface *surface, size_t axis);
double surface_steps_done(const surface *surface, uint32_t index);

// The surface at one time. It shares the surface's evaluators, so only the latest one is good.
typedef struct surface_moment {
    const surface *surface;
    double weights[BASIC_FUNCTIONS];
} surface_moment;

surface_moment surface_at(const surface *surface, double time);

// Writes `count` points (u[k], v) as x, y, z. A hole is three NaNs.
void surface_evaluate_row(const surface_moment *moment, const double *u, double v, size_t count,
                          double *points);
formula_allowance surface_allowance(const surface_moment *moment, double u, double v);

// A box that holds the true point, whatever the reference has lost to rounding. Its corners are infinite at a
// hole.
box surface_rounding(const surface_moment *moment, double u, double v);
